"""What a choice was worth, what a revoke changed, luck, ratings and computer players.

docs/analysis.md says what the figures assume. The names exported here are kept stable.
"""

from .advice import Advice, Worth, advise
from .computers import computer_move
from .effect import Effects
from .ratings import Rating, SeatResult, rate
from .review import Decision, GameAnalysis, HandAnalysis, SeatAnalysis, analyse, analyse_hand

__all__ = [
    "Advice",
    "Decision",
    "Effects",
    "GameAnalysis",
    "HandAnalysis",
    "Rating",
    "SeatAnalysis",
    "SeatResult",
    "Worth",
    "advise",
    "analyse",
    "analyse_hand",
    "computer_move",
    "rate",
]

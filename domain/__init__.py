"""The game of Loo, as a typed library with no server, no I/O and no clock.

docs/library.md shows it in use. The names exported here are the ones that are kept stable.
"""

from . import events, moves
from .audit import Verdict, audit
from .cards import UNKNOWN, read_card
from .decide import decide
from .evolve import evolve
from .findings import Finding
from .game import Game
from .hosting import host
from .players import Player
from .presets import PRESETS, rule_set
from .record import Record, Table
from .refusal import Refusal, with_names
from .rules import Rules
from .shuffle import commitment_to, shuffled
from .state import State
from .turn import next_turn
from .view import Sight, seen

__all__ = [
    "PRESETS",
    "UNKNOWN",
    "Finding",
    "Game",
    "Player",
    "Record",
    "Refusal",
    "Rules",
    "Sight",
    "State",
    "Table",
    "Verdict",
    "audit",
    "commitment_to",
    "decide",
    "events",
    "evolve",
    "host",
    "moves",
    "next_turn",
    "read_card",
    "rule_set",
    "seen",
    "shuffled",
    "with_names",
]

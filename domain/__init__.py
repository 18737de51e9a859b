"""The game of Loo, as a typed library with no server, no I/O and no clock.

docs/library.md shows it in use. The names exported here are the ones that are kept stable.
"""

from . import events, moves
from .cards import UNKNOWN, read_card
from .evolve import evolve
from .game import Game, decide
from .hosting.dealer import host
from .hosting.shuffle import commitment_to, shuffled
from .notices import Notice
from .play.turn import next_turn
from .record import Record
from .referee.audit import Verdict, audit
from .referee.findings import Finding
from .refusal import Refusal, with_names
from .rules.options import Rules
from .rules.presets import PRESETS, rule_set
from .sight import Sight, seen
from .state import State
from .table import Player, Table

__all__ = [
    "PRESETS",
    "UNKNOWN",
    "Finding",
    "Game",
    "Notice",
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

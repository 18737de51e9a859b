"""Moves: what a player, a scorer or a referee asks for."""

from dataclasses import dataclass
from typing import ClassVar, Literal, TypeAlias

from .cards import Card, Cards
from .table import Player

Choice: TypeAlias = Literal["stand", "pass", "miss", "defend"]
How: TypeAlias = Literal["played", "unopposed", "flush", "misdeal"]
RulingKind: TypeAlias = Literal["revoke", "misdeal", "irregularity", "adjust", "dismiss", "void"]
BySeat: TypeAlias = tuple[int, ...]
Seats: TypeAlias = tuple[int, ...]


@dataclass(frozen=True)
class Deal:
    """None is unknown, or the default. `host` fills in the cards and the last two fields."""

    type: ClassVar[str] = "deal"
    dealer: int | None = None
    hands: tuple[Cards | None, ...] | None = None
    miss: Cards | None = None
    turn_up: Card | None = None
    cut: str | None = None
    seed: str | None = None
    next_commitment: str | None = None


@dataclass(frozen=True)
class Declare:
    type: ClassVar[str] = "declare"
    seat: int
    choice: Choice


@dataclass(frozen=True)
class Exchange:
    type: ClassVar[str] = "exchange"
    seat: int
    discard: Cards = ()
    draw: Cards | None = None


@dataclass(frozen=True)
class Play:
    """With `as_played`, a card that is known to be illegal is kept, for a referee to rule on."""

    type: ClassVar[str] = "play"
    seat: int
    card: Card
    as_played: bool = False


@dataclass(frozen=True)
class Turn:
    """The dealer turns the late trump."""

    type: ClassVar[str] = "turn"
    card: Card


@dataclass(frozen=True)
class Show:
    type: ClassVar[str] = "show"
    seat: int
    cards: Cards


@dataclass(frozen=True)
class Settle:
    """Claims a flush or, in a record, repeats a settlement. Each figure given is checked."""

    type: ClassVar[str] = "settle"
    hand: int | None = None
    how: How | None = None
    tricks: BySeat | None = None
    won: BySeat | None = None
    paid: BySeat | None = None
    looed: Seats | None = None
    loo: int | None = None
    chalks: BySeat | None = None
    delta: BySeat | None = None
    pool: int | None = None


@dataclass(frozen=True)
class Report:
    """A whole hand from a score sheet: each seat's tricks, or None if it did not play."""

    type: ClassVar[str] = "report"
    tricks: tuple[int | None, ...]
    dealer: int | None = None
    miss: int | None = None
    defender: int | None = None


@dataclass(frozen=True)
class Join:
    type: ClassVar[str] = "join"
    player: Player
    after: int | None = None


@dataclass(frozen=True)
class Leave:
    type: ClassVar[str] = "leave"
    seat: int


@dataclass(frozen=True)
class Dispute:
    type: ClassVar[str] = "dispute"
    hand: int | None = None
    seat: int | None = None
    note: str | None = None


@dataclass(frozen=True)
class Ruling:
    """`dispute` is the version of the dispute that this ends; `delta` is for `adjust`."""

    type: ClassVar[str] = "ruling"
    kind: RulingKind
    hand: int | None = None
    seat: int | None = None
    dispute: int | None = None
    delta: BySeat | None = None
    note: str | None = None


@dataclass(frozen=True)
class Retract:
    type: ClassVar[str] = "retract"
    to: int


@dataclass(frozen=True)
class Close:
    """Each figure given is checked."""

    type: ClassVar[str] = "close"
    won: BySeat | None = None
    paid: BySeat | None = None
    winners: Seats | None = None
    delta: BySeat | None = None
    pool: int | None = None


Move: TypeAlias = (
    Deal
    | Declare
    | Exchange
    | Play
    | Turn
    | Show
    | Settle
    | Report
    | Join
    | Leave
    | Dispute
    | Ruling
    | Retract
    | Close
)

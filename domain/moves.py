"""Moves: what a player, a scorer or a referee asks for."""

from dataclasses import dataclass
from datetime import date
from typing import ClassVar, Literal, TypeAlias

from .cards import Card, Cards, Suit
from .table import Player

Choice: TypeAlias = Literal["stand", "pass", "miss", "defend"]
How: TypeAlias = Literal["played", "unopposed", "flush", "misdeal"]
RulingKind: TypeAlias = Literal[
    "revoke", "misdeal", "irregularity", "adjust", "dismiss", "void", "restore"
]
BySeat: TypeAlias = tuple[int, ...]
Seats: TypeAlias = tuple[int, ...]


@dataclass(frozen=True)
class Deal:
    """The start of a hand. By default the next in turn deals, and the cards dealt are unknown."""

    type: ClassVar[str] = "deal"
    dealer: int | None = None
    hands: tuple[Cards | None, ...] | None = None
    miss: Cards | None = None
    turn_up: Card | None = None
    cut: str | None = None  # a player's own text, which goes into a hosted game's shuffle
    seed: str | None = None  # `host` fills in this, the next field and the cards
    next_commitment: str | None = None
    trump: Suit | None = None  # in place of a turn-up that nobody remembers


@dataclass(frozen=True)
class Declare:
    """A player's choice after the deal: to stand, pass, take the miss or defend."""

    type: ClassVar[str] = "declare"
    seat: int
    choice: Choice


@dataclass(frozen=True)
class Exchange:
    """A player's swap of some cards for as many from the stock. `draw` is None if unknown."""

    type: ClassVar[str] = "exchange"
    seat: int
    discard: Cards = ()
    draw: Cards | None = None


@dataclass(frozen=True)
class Play:
    """A card played to a trick. With `as_played`, an illegal one is kept for a referee."""

    type: ClassVar[str] = "play"
    seat: int
    card: Card
    as_played: bool = False


@dataclass(frozen=True)
class Turn:
    """The dealer's turning of the late trump, in a hand that began without one."""

    type: ClassVar[str] = "turn"
    card: Card


@dataclass(frozen=True)
class Show:
    """A player's laying of cards face up without playing them, as before claiming a flush."""

    type: ClassVar[str] = "show"
    seat: int
    cards: Cards


@dataclass(frozen=True)
class Settle:
    """A claim of a flush or, in a record, a settlement written out. Its figures are checked."""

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
class Tally:
    """Chips won and lost between hands, from a sheet that keeps nothing else."""

    type: ClassVar[str] = "tally"
    delta: BySeat


@dataclass(frozen=True)
class Join:
    """A player's arrival or return between hands, on the left of the seat `after` if given."""

    type: ClassVar[str] = "join"
    player: Player
    after: int | None = None


@dataclass(frozen=True)
class Leave:
    """A player's leaving the table between hands. The seat keeps its number and its chips."""

    type: ClassVar[str] = "leave"
    seat: int


@dataclass(frozen=True)
class Dispute:
    """A complaint for a referee to rule on. It is about the latest hand, unless it names one."""

    type: ClassVar[str] = "dispute"
    hand: int | None = None
    seat: int | None = None
    note: str | None = None


@dataclass(frozen=True)
class Ruling:
    """A referee's decision. docs/rules.md says what each kind does."""

    type: ClassVar[str] = "ruling"
    kind: RulingKind
    hand: int | None = None
    seat: int | None = None
    dispute: int | None = None  # the version of the dispute that this ends
    delta: BySeat | None = None  # only for `adjust`
    note: str | None = None


@dataclass(frozen=True)
class Retract:
    """A scorer's undoing of every move made since version `to`.

    A `correction` is a referee's, and may go back any distance, past disputes and rulings too.
    """

    type: ClassVar[str] = "retract"
    to: int
    correction: bool = False


@dataclass(frozen=True)
class Amend:
    """A change to the details that it names, or else word of the `player` who had a `seat`."""

    type: ClassVar[str] = "amend"
    title: str | None = None  # an empty one removes the title
    played_on: date | None = None
    tags: tuple[str, ...] | None = None
    public: bool | None = None
    seat: int | None = None
    player: Player | None = None


@dataclass(frozen=True)
class Reseed:
    """A fresh start to the dealing after a restore, which throws in any hand in progress."""

    type: ClassVar[str] = "reseed"
    next_commitment: str | None = None  # given only in a hosted game


@dataclass(frozen=True)
class Close:
    """The end of the game, which shares out the pool. Each figure given is checked."""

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
    | Tally
    | Join
    | Leave
    | Dispute
    | Ruling
    | Retract
    | Amend
    | Reseed
    | Close
)


def needs_a_referee(move: Move) -> bool:
    """Say whether a move is a ruling, or counts as one."""
    return (
        type(move) is Ruling
        or (type(move) is Retract and move.correction)
        or (type(move) is Amend and move.seat is not None)
    )

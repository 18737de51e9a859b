"""Events: what happened. Each carries its outcome, so no later fix can change a stored game.

`delta` is the change in each seat's net chips, and `pool` is the pool after the event.
"""

from dataclasses import dataclass
from typing import ClassVar, Final, TypeAlias

from .cards import Card, Cards
from .moves import BySeat, Choice, How, RulingKind, Seats
from .rules.options import Remedy, Rules
from .table import Mode, Reveal

FORMAT: Final = 1


@dataclass(frozen=True)
class Opened:
    """`next_commitment`, here and in a deal, is the hash of the next hosted hand's seed."""

    type: ClassVar[str] = "open"
    format: int
    mode: Mode
    rules: Rules
    players: tuple[str, ...]
    pool: int
    follows_loo: bool
    starting_chips: int
    max_hands: int | None
    played_on: str | None
    title: str | None
    external_id: str | None
    public: bool
    reveal: Reveal
    next_commitment: str | None


@dataclass(frozen=True)
class Dealt:
    """`hands` has None for a seat that is away, and `miss` is None if none was dealt."""

    type: ClassVar[str] = "deal"
    hand: int
    dealer: int
    forced: bool
    hands: tuple[Cards | None, ...]
    miss: Cards | None
    turn_up: Card | None
    delta: BySeat
    pool: int
    cut: str | None
    seed: str | None
    next_commitment: str | None


@dataclass(frozen=True)
class Declared:
    """`cards` is the miss, if taken: its taker sees it here, and never in the deal."""

    type: ClassVar[str] = "declare"
    hand: int
    seat: int
    choice: Choice
    cards: Cards | None


@dataclass(frozen=True)
class Exchanged:
    """`reshuffled` says that the stock ran out during this draw."""

    type: ClassVar[str] = "exchange"
    hand: int
    seat: int
    discard: Cards
    draw: Cards
    reshuffled: bool


@dataclass(frozen=True)
class Played:
    """`winner` is set on the card that decides a trick."""

    type: ClassVar[str] = "play"
    hand: int
    seat: int
    card: Card
    winner: int | None


@dataclass(frozen=True)
class Turned:
    type: ClassVar[str] = "turn"
    hand: int
    card: Card
    winner: int


@dataclass(frozen=True)
class Shown:
    type: ClassVar[str] = "show"
    hand: int
    seat: int
    cards: Cards


@dataclass(frozen=True)
class Reported:
    type: ClassVar[str] = "report"
    hand: int
    dealer: int
    forced: bool
    tricks: tuple[int | None, ...]
    miss: int | None
    defender: int | None
    delta: BySeat
    pool: int


@dataclass(frozen=True)
class Settled:
    """`loo` is what one loo cost in this hand; `chalks` are those still up after it."""

    type: ClassVar[str] = "settle"
    hand: int
    how: How
    tricks: BySeat
    won: BySeat
    paid: BySeat
    looed: Seats
    loo: int
    chalks: BySeat | None
    delta: BySeat
    pool: int


@dataclass(frozen=True)
class Joined:
    """`after` is None for a player who is back in their old place."""

    type: ClassVar[str] = "join"
    player: str
    seat: int
    after: int | None


@dataclass(frozen=True)
class Left:
    type: ClassVar[str] = "leave"
    seat: int


@dataclass(frozen=True)
class Disputed:
    type: ClassVar[str] = "dispute"
    hand: int | None
    seat: int | None
    note: str | None


@dataclass(frozen=True)
class Ruled:
    """For a revoke, `answers` has the versions of the illegal plays, and `resume` that of the
    first card taken back. `winners` is set in a closed game."""

    type: ClassVar[str] = "ruling"
    kind: RulingKind
    hand: int | None
    seat: int | None
    dispute: int | None
    note: str | None
    remedy: Remedy | None
    answers: tuple[int, ...]
    resume: int | None
    delta: BySeat
    pool: int
    winners: Seats | None


@dataclass(frozen=True)
class Retracted:
    type: ClassVar[str] = "retract"
    to: int
    delta: BySeat
    pool: int


@dataclass(frozen=True)
class Closed:
    """`paid` is the fines for revokes in a hand that the close threw in."""

    type: ClassVar[str] = "close"
    won: BySeat
    paid: BySeat
    winners: Seats
    delta: BySeat
    pool: int


Event: TypeAlias = (
    Opened
    | Dealt
    | Declared
    | Exchanged
    | Played
    | Turned
    | Shown
    | Reported
    | Settled
    | Joined
    | Left
    | Disputed
    | Ruled
    | Retracted
    | Closed
)


# The events in the middle of a hand, which change nothing but that hand.
InHand: TypeAlias = Declared | Exchanged | Played | Turned | Shown

"""Events: what happened. Each carries its outcome, so no later fix can change a stored game.

`delta` is the change in each seat's net chips, and `pool` is the pool after the event.
"""

from dataclasses import dataclass
from typing import ClassVar, Final, TypeAlias

from .cards import Card, Cards, Suit
from .moves import BySeat, Choice, How, RulingKind, Seats
from .rules.options import Remedy, Rules
from .table import UNTIMED, Clock, Details, Level, Mode, Reveal, Timing

FORMAT: Final = 1


@dataclass(frozen=True)
class Opened:
    """The game was opened. `next_commitment` is the hash of the first hosted hand's seed.
    `computers` has each seat's level, and is empty unless the service plays for one of them.
    """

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
    tags: tuple[str, ...] = ()
    clock: Clock | None = None
    ends_at: str | None = None
    computers: tuple[Level | None, ...] = ()

    @property
    def timing(self) -> Timing:
        return Timing(self.clock, self.ends_at)

    @property
    def is_timed(self) -> bool:
        return self.timing != UNTIMED

    @property
    def details(self) -> Details:
        return Details(self.title, self.played_on, self.tags, self.public)


@dataclass(frozen=True)
class Dealt:
    """A hand was dealt. `hands` is null for a seat that is away, and `miss` if none was dealt.
    `next_commitment` is the hash of the next hosted hand's seed. `trump` is set only if the suit
    was recorded in place of the turn-up.
    """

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
    trump: Suit | None = None


@dataclass(frozen=True)
class Declared:
    """A seat declared. If it took the miss, it sees those `cards` here, and never in the deal."""

    type: ClassVar[str] = "declare"
    hand: int
    seat: int
    choice: Choice
    cards: Cards | None


@dataclass(frozen=True)
class Exchanged:
    """A seat threw cards away and drew as many. `reshuffled` says that the stock ran out."""

    type: ClassVar[str] = "exchange"
    hand: int
    seat: int
    discard: Cards
    draw: Cards
    reshuffled: bool


@dataclass(frozen=True)
class Played:
    """A seat played a card. If the card decides a trick, `winner` is the seat that took it."""

    type: ClassVar[str] = "play"
    hand: int
    seat: int
    card: Card
    winner: int | None


@dataclass(frozen=True)
class Turned:
    """The dealer turned the late trump, which decides the `winner` of the trick just played."""

    type: ClassVar[str] = "turn"
    hand: int
    card: Card
    winner: int


@dataclass(frozen=True)
class Shown:
    """A seat laid cards face up."""

    type: ClassVar[str] = "show"
    hand: int
    seat: int
    cards: Cards


@dataclass(frozen=True)
class Reported:
    """A whole hand was reported with no cards. `tricks` is null for a seat that did not play."""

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
class Tallied:
    """Chips changed hands outside any hand, and the pool took the difference."""

    type: ClassVar[str] = "tally"
    delta: BySeat
    pool: int


@dataclass(frozen=True)
class Settled:
    """A hand was settled. `loo` is what one loo cost, and `chalks` are those left afterwards."""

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
    """A player sat down on the left of seat `after`, or in their old place if that is null.
    `computer` is the level at which the service plays for them, if it does.
    """

    type: ClassVar[str] = "join"
    player: str
    seat: int
    after: int | None
    computer: Level | None = None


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
    """A referee made a ruling. For a revoke, `answers` has the versions of the illegal plays, and
    `resume` that of the first card taken back. `winners` is set in a closed game.
    """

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
    """The latest moves were undone, taking the game back to its state at version `to`.

    A `correction` is a referee's, and may have gone back any distance.
    """

    type: ClassVar[str] = "retract"
    to: int
    delta: BySeat
    pool: int
    correction: bool = False


@dataclass(frozen=True)
class Amended:
    """The details that are not null were changed, or else `seat` was found to be `player`'s."""

    type: ClassVar[str] = "amend"
    title: str | None = None
    played_on: str | None = None
    tags: tuple[str, ...] | None = None
    public: bool | None = None
    seat: int | None = None
    player: str | None = None


@dataclass(frozen=True)
class Reseeded:
    """The game was restored from a backup, and its next seed replaced: players may have seen it.

    `hand` is the hand that this threw in, if any. Its dealer deals again, with no fine or stake.
    """

    type: ClassVar[str] = "reseed"
    hand: int | None
    next_commitment: str | None


@dataclass(frozen=True)
class Closed:
    """The game ended. `paid` has the fines for revokes in any hand that this threw in."""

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
    | Tallied
    | Settled
    | Joined
    | Left
    | Disputed
    | Ruled
    | Retracted
    | Amended
    | Reseeded
    | Closed
)


# The events in the middle of a hand, which change nothing but that hand.
InHand: TypeAlias = Declared | Exchanged | Played | Turned | Shown

# The events that can prove a revoke, by making known a card that a seat has been holding.
Revealing: TypeAlias = Played | Shown

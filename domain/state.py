"""The state of a game: the totals, and the hand in progress. Nothing here is ever changed."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from .cards import Card, Cards, PlayedCard, Suit
from .events import Dealt, Exchanged, Opened, Reported, Ruled, Settled
from .moves import BySeat, Choice, Seats
from .rules.options import Rules
from .table import Details, Level

Phase: TypeAlias = Literal["declare", "exchange", "play", "turn", "settle"]


class TakeBack(NamedTuple):
    """A replay: the hand just before `ruling` took back the cards from version `resume` on."""

    hand: "Hand"
    resume: int
    ruling: int


class Hand(NamedTuple):
    """One deal, and all that has happened in it so far. `held` and `declared` are by seat."""

    number: int
    dealer: int
    order: Seats  # dealt in, from the eldest round to the dealer
    forced: bool
    deal: Dealt | Reported  # the event that began it
    phase: Phase
    actor: int  # whose turn it is
    playing: Seats  # those who are in the hand, from the eldest
    declared: tuple[Choice | None, ...]
    held: tuple[Cards, ...]
    known: Mapping[Card, int]  # each card seen so far, and the version that placed it
    miss: Cards | None = None  # until it is taken
    plays: tuple[PlayedCard, ...] = ()
    winners: Seats = ()  # of each trick
    turn_up: Card | None = None
    trump: Suit | None = None
    exchanges: tuple[Exchanged, ...] = ()
    turned: Card | None = None  # the late trump, even if a replay has put it back
    rulings: tuple[tuple[int, Ruled], ...] = ()  # on its revokes or a misdeal, with versions
    replays: tuple[TakeBack, ...] = ()
    seed: str | None = None
    cut: str | None = None
    shown: frozenset[tuple[int, Card]] = frozenset()  # each card laid face up, after its seat

    @property
    def trick(self) -> tuple[PlayedCard, ...]:
        """Give the cards played to the current trick, which nobody has won yet."""
        return self.plays[len(self.winners) * len(self.playing) :]

    @property
    def began_with_a_trump(self) -> bool:
        return self.turn_up is not None or self.turn_up_is_unknown

    @property
    def turn_up_is_unknown(self) -> bool:
        """Say whether a card was turned up, but only its suit was recorded."""
        return type(self.deal) is Dealt and self.deal.trump is not None

    @property
    def late_trumps(self) -> set[Card | None]:
        """Give each card turned as a late trump: after a replay, the dealer may turn another."""
        return {self.turned, *(replay.hand.turned for replay in self.replays)}

    @property
    def defender(self) -> int | None:
        return self.dealer if self.declared[self.dealer] == "defend" else None


class EndedHand(NamedTuple):
    """A hand as it ended, with any later rulings. A close or a reseed leaves no settlement."""

    hand: Hand
    settlement: Settled | None
    version: int  # of the event that ended it

    @property
    def was_thrown_in(self) -> bool:
        return self.settlement is None or self.settlement.how == "misdeal"


class State(NamedTuple):
    """A game at one version: its seats, their chips, the pool and any hand in progress."""

    version: int
    hand: Hand | None
    opening: Opened
    players: tuple[str, ...]
    present: tuple[bool, ...]
    order: Seats  # every seat, clockwise, present or not
    net: BySeat
    tricks: BySeat
    chalks: BySeat
    pool: int
    follows_loo: bool  # someone was looed in the last hand
    next_commitment: str | None
    dealer: int | None = None  # of the latest deal
    misdealt: bool = False  # the latest deal must be made again
    hands_dealt: int = 0
    hands_played: int = 0  # settled, misdeals aside
    most_dealt: int = 0  # the highest hand number reached, even if a scorer has retracted it
    disputes: tuple[int, ...] = ()  # the versions of those still open
    last_contested: int = 0  # the version of the latest dispute, ruling or amended seat
    winners: Seats | None = None  # set by the close
    voided: bool = False
    tallied: BySeat = ()  # the sum of the tallies, for the seats that there were at the last one
    last_corrected: int = 0  # the version of the latest correction
    amended: Details | None = None
    computers: tuple[Level | None, ...] = ()  # by seat, or empty if the game has none

    @property
    def details(self) -> Details:
        return self.amended or self.opening.details

    @property
    def rules(self) -> Rules:
        return self.opening.rules

    @property
    def closed(self) -> bool:
        return self.winners is not None

    @property
    def hands_ended(self) -> int:
        return self.hands_dealt - (self.hand is not None)

    @property
    def is_short_of_players(self) -> bool:
        return sum(self.present) < 3

    @property
    def has_only_computers(self) -> bool:
        """Say whether computers are at the table, and nobody else is."""
        seated = [level for level, here in zip(self.computers, self.present, strict=False) if here]
        return bool(seated) and all(seated)

    def computer_at(self, seat: int | None) -> Level | None:
        return self.computers[seat] if self.computers and seat is not None else None

    def present_after(self, seat: int) -> Seats:
        """Give the seats present, clockwise from the left of `seat` round to that seat."""
        place = self.order.index(seat) + 1
        return tuple(each for each in self.order[place:] + self.order[:place] if self.present[each])

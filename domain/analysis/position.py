"""A hand in progress, on bit sets: small enough to copy and play out thousands of times.

It is a second engine, and a test holds it to the domain's under random house rules. It trusts its
caller, so it judges nothing. Seats are numbered by place: the eldest is 0, and the dealer is last.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Final, Literal, NamedTuple, Self, TypeAlias

from ..cards import Card, Suit
from ..moves import Choice
from ..rules.options import Rules
from ..state import Hand
from .bits import PAM, Bits, above, each, highest, of_ranks, pack_for

Action: TypeAlias = Literal["declare", "exchange", "play"]
Places: TypeAlias = tuple[int, ...]

_COURTS: Final = of_ranks("KQJ") | PAM


class Flush(NamedTuple):
    holders: Places
    pam: int | None  # the place that holds it


class Position:
    """Every card of a hand, and whose turn it is. Its methods change it, so `copy` it first."""

    __slots__ = (
        *("rules", "pack", "turn_ups", "held", "stock", "discards", "shuffle_key", "action"),
        *("waiting", "playing", "miss_is_open", "defending", "flush"),
        *("trick", "lead", "suit_led", "laid", "gone", "winners"),
    )

    def __init__(self, rules: Rules, trump: Suit | None, seats: int, *, forced: bool) -> None:
        """Set up a hand before its first move. The caller then fills in the cards."""
        self.rules = rules
        self.pack = pack_for(rules.pack, rules.pam, trump)
        self.turn_ups: list[Bits] = []  # several, if only its suit is known
        self.held = [0] * seats
        self.stock: list[Bits] = []  # top first; the miss, the draws and a late trump come off it
        self.discards = 0
        self.shuffle_key: Callable[[Bits], float] = float
        self.action: Action | None = "play" if forced else "declare"  # None once the hand is over
        self.waiting: Places = tuple(range(seats))  # those yet to act in this round or trick
        self.playing: Places = self.waiting if forced else ()
        self.miss_is_open = rules.exchange == "miss"
        self.defending = False
        self.flush: Flush | None = None
        self.trick = self.lead = self.suit_led = 0
        self.laid = [0] * seats  # the `bit_length` of the last card that each played
        self.gone = 0  # in earlier tricks
        self.winners: Places = ()

    @classmethod
    def at_the_deal(cls, rules: Rules, hand: Hand) -> Self:
        """Set up a hand of the domain's as it began, with only its turn-up filled in."""
        trump = hand.trump if hand.began_with_a_trump else None
        position = cls(rules, trump, len(hand.order), forced=hand.forced)
        if hand.turn_up:
            position.turn_ups = [position.pack.bits([hand.turn_up])]
        return position

    def copy(self) -> "Position":
        new = object.__new__(Position)
        new.rules, new.pack, new.turn_ups = self.rules, self.pack, self.turn_ups
        new.held, new.laid = self.held.copy(), self.laid.copy()
        new.stock, new.discards, new.shuffle_key = self.stock, self.discards, self.shuffle_key
        new.action, new.waiting, new.playing = self.action, self.waiting, self.playing
        new.miss_is_open, new.defending, new.flush = self.miss_is_open, self.defending, self.flush
        new.trick, new.lead, new.suit_led = self.trick, self.lead, self.suit_led
        new.gone, new.winners = self.gone, self.winners
        return new

    def bit(self, card: Card) -> Bits:
        return self.pack.bits([card])

    def declarations(self) -> tuple[Choice, ...]:
        """Give the declarations that are open to the seat whose turn it is."""
        if self.may_pass():
            return ("stand", "pass", "miss") if self.miss_is_open else ("stand", "pass")
        if self.rules.defence == "stand_or_defend":
            return ("stand", "defend")
        return ("stand", "miss", "defend")

    def may_pass(self) -> bool:
        """Say whether passing is open. A defence bars it to a dealer who faces one who stood."""
        if self.rules.defence == "none" or not self.miss_is_open:
            return True
        return len(self.waiting) > 1 or len(self.playing) > 1

    def declare(self, choice: Choice) -> None:
        place, self.waiting = self.waiting[0], self.waiting[1:]
        if choice != "pass":
            self.playing += (place,)
            if choice != "stand":
                self.held[place] = self.draw(self.rules.hand_size)
                self.miss_is_open, self.defending = False, choice == "defend"
        if not self.waiting:
            self.waiting = self.playing
            if len(self.playing) == 1:
                self.action = None
            elif self.rules.exchange == "draw":
                self.action = "exchange"
            else:
                self.begin_play()
        elif not self.playing and len(self.waiting) == 1:
            self.action, self.playing = None, self.waiting

    def exchange(self, discard: Bits) -> None:
        place, self.waiting = self.waiting[0], self.waiting[1:]
        self.discards |= discard
        self.held[place] = self.held[place] & ~discard | self.draw(discard.bit_count())
        if not self.waiting:
            self.waiting = self.playing
            self.begin_play()

    def shuffle(self, key: Callable[[Bits], float]) -> None:
        """Sort the stock by `key`, and any stock that is later made of the discards."""
        self.stock, self.shuffle_key = sorted(self.stock, key=key), key

    def draw(self, count: int) -> Bits:
        stock = self.stock
        if count > len(stock):
            stock, self.discards = stock + sorted(each(self.discards), key=self.shuffle_key), 0
        self.stock = stock[count:]
        return sum(stock[:count])

    def begin_play(self) -> None:
        """Go on to the first lead, unless a flush ends the hand: every one is claimed."""
        self.action = "play"
        if self.rules.flush != "none":
            held, playing = self.held, self.playing
            if holders := tuple([place for place in playing if self.is_flush(held[place])]):
                pam = next((place for place in playing if held[place] & PAM), None)
                self.action, self.flush = None, Flush(holders, pam)

    def is_flush(self, held: Bits) -> bool:
        rules, pack, cards = self.rules, self.pack, held & ~PAM
        if rules.flush == "none" or not self.turn_ups or held.bit_count() < rules.hand_size:
            return False
        suit = pack.trumps if rules.flush == "trumps" else pack.suit[cards.bit_length()]
        return not cards & ~suit or (rules.blaze and not cards & ~_COURTS)

    def legal(self, held: Bits) -> Bits:
        """Give the cards that the seat whose turn it is could play, if it held these."""
        rules, trick, suit, trumps = self.rules, self.trick, self.suit_led, self.pack.trumps
        if not trick:
            return self._leads(held) if held & trumps else held
        if cards := held & suit:
            if rules.pam_civil and self.lead == self.pack.ace:
                cards = cards & ~PAM or cards
            if rules.head == "never":
                return cards
            must_head = suit == trumps or (rules.head == "always" and not trick & trumps)
            return (above(cards, trick & suit) or cards) if must_head else cards
        cards = held & trumps
        if not cards or rules.when_void == "free":
            return held
        if rules.when_void == "any_trump":
            return cards
        losing = cards if rules.when_void == "overtrump_else_trump" else held
        return above(cards, trick & trumps) or losing

    def _leads(self, held: Bits) -> Bits:
        rules, pack, trumps = self.rules, self.pack, held & self.pack.trumps
        cards = trumps if rules.trump_after_trick and self.winners else held
        if rules.lead == "free" or not self.turn_ups:
            return cards
        holds_two = rules.lead == "two_trumps" and trumps.bit_count() >= 2
        if holds_two or rules.lead == "any_trump":
            cards = trumps
        legal = 0
        for turn_up in self.turn_ups:  # A lead is legal if it would be with any of them.
            if ace := held & (pack.king if turn_up == pack.ace else pack.ace):
                legal |= ace
            elif holds_two and len(self.playing) == 2:
                out = pack.cards & pack.trumps & ~(held | self.gone | turn_up)
                legal |= above(trumps, out & (highest(trumps) - 1))
            else:
                legal |= cards
        return legal

    def best(self) -> int:
        """Give the `bit_length` of the card that is winning the trick."""
        return (self.trick & self.pack.masters or self.trick & self.suit_led).bit_length()

    def play(self, card: Bits) -> None:
        place, self.waiting = self.waiting[0], self.waiting[1:]
        self.held[place] &= ~card
        self.laid[place] = height = card.bit_length()
        if self.trick:
            self.trick |= card
        else:
            self.trick, self.lead, self.suit_led = card, card, self.pack.suit[height]
        if not self.waiting:
            self._end_trick()

    def turns_a_trump(self, card: Bits) -> bool:
        """Say whether playing this card would have the dealer turn the late trump."""
        if self.pack.trumps or len(self.waiting) > 1:
            return False
        return bool((self.trick | card) & ~self.suit_led)

    def _end_trick(self) -> None:
        if not self.pack.trumps and self.trick & ~self.suit_led:
            [turned] = self.pack.named(self.draw(1))
            self.pack = pack_for(self.rules.pack, self.rules.pam, turned[1])
        winner = self.laid.index(self.best())
        self.winners += (winner,)
        self.gone, self.trick = self.gone | self.trick, 0
        if len(self.winners) == self.rules.hand_size:
            self.action = None
        else:
            self.waiting = _starting_with(winner, self.playing)


@lru_cache(maxsize=4096)
def _starting_with(leader: int, playing: Places) -> Places:
    first = playing.index(leader)
    return playing[first:] + playing[:first]

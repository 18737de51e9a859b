"""Cards, written rank then suit (`AS`, `TH`, `2C`), and which of them beats which."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Final, Literal, NamedTuple, TypeAlias

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]
Suit: TypeAlias = str

UNKNOWN: Final = "??"  # a card that nobody wrote down, or that the viewer may not see
RANKS: Final = "AKQJT98765432"
SUIT_NAMES: Final = {"C": "club", "D": "diamond", "H": "heart", "S": "spade"}

FULL_PACK: Final = tuple(rank + suit for suit in SUIT_NAMES for rank in RANKS)
SHORT_PACK: Final = tuple(card for card in FULL_PACK if card[0] not in "34567")

IN_PACK: Final = {"full": frozenset(FULL_PACK), "short": frozenset(SHORT_PACK)}

_PLACE: Final = {card: place for place, card in enumerate((*FULL_PACK, UNKNOWN))}
_SYMBOLS: Final = str.maketrans("♣♧♦♢♥♡❤♠♤", "CCDDHHHSS")
# Phones follow a suit with a variation selector, which picks the emoji or the plain glyph.
_INVISIBLE: Final = re.compile(r"[\s\ufe0e\ufe0f\u200b-\u200d]")


def read_card(text: str) -> Card:
    """Give the card that a person means by `10h`, `T♥` or `th`, or raise ValueError."""
    if text in _PLACE:
        return text
    plain = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))
    card = plain.translate(_SYMBOLS).upper().replace("10", "T")
    if card not in _PLACE:
        raise ValueError("A card is a rank then a suit, such as AS, 10H or 2C; ?? is unknown.")
    return card


def in_pack_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=_PLACE.__getitem__))


def without(held: Cards, cards: Iterable[Card]) -> Cards:
    """Take `cards` out of `held`. A card that is not there was one of the unknown ones."""
    left = list(held)
    for card in cards:
        left.remove(card if card in left else UNKNOWN)
    return tuple(left)


def revealed(held: Cards, cards: Iterable[Card]) -> Cards:
    """Fill in `held` with `cards`: each one that it lacks takes the place of an unknown card."""
    known = list(held)
    for card in cards:
        if card not in known:
            known[known.index(UNKNOWN)] = card
    return tuple(known)


Pam: TypeAlias = Literal["none", "top_trump", "top_card", "trump_jack"]


class PlayedCard(NamedTuple):
    """A card that a seat played to a trick, with the version of the event that played it."""

    seat: int
    card: Card
    version: int
    trump: Suit | None  # as it then was: a late trump comes in mid-hand


class Ranking:
    """Which suit each card counts as, and which cards beat it, for one trump and rule on Pam."""

    def __init__(self, pam: Pam, trump: Suit | None) -> None:
        self.trump = trump
        self.suit = {card: card[1] for card in FULL_PACK}
        self.height = {card: -RANKS.index(card[0]) for card in FULL_PACK}
        self.pam: Card | None = None
        if pam != "none" and trump is not None:
            self.pam = "J" + (trump if pam == "trump_jack" else "C")
            self.suit[self.pam] = "C" if pam == "top_card" else trump
            self.height[self.pam] = 1
        self.of_suit = {
            suit: frozenset(card for card in FULL_PACK if self.suit[card] == suit)
            for suit in SUIT_NAMES
        }
        self.trumps = self.of_suit[trump] if trump else frozenset()
        self.above = {
            card: frozenset(
                other
                for other in self.of_suit[self.suit[card]]
                if self.height[other] > self.height[card]
            )
            for card in FULL_PACK
        }
        self.beating = {card: self._beating(card) for card in FULL_PACK}

    def highest(self, cards: frozenset[Card]) -> Card:
        """Give the highest of some cards, which must all be of one suit."""
        return max(cards, key=self.height.__getitem__)

    def over(self, trick: Sequence[PlayedCard], suit: frozenset[Card]) -> frozenset[Card]:
        """Give the cards of `suit` that beat every card of that suit in the trick."""
        for play in trick:
            if play.card in suit:
                suit = self.above[play.card]
        return suit

    def best(self, trick: Sequence[PlayedCard]) -> PlayedCard:
        """Give the play that is winning the trick so far."""
        best = trick[0]
        for play in trick:
            if play.card in self.beating[best.card]:
                best = play
        return best

    def _beating(self, card: Card) -> frozenset[Card]:
        if card == self.pam:
            return frozenset()
        trumping = () if card in self.trumps else self.trumps
        return self.above[card].union(trumping, [self.pam] if self.pam else ())


@cache
def ranking(pam: Pam, trump: Suit | None) -> Ranking:
    return Ranking(pam, trump)

"""Which suit each card counts as, and which card beats which, once trumps and Pam are known."""

from collections.abc import Sequence
from functools import cache

from .cards import FULL_PACK, RANKS, SUIT_NAMES, Card, Suit
from .rules import Pam
from .state import PlayedCard


class Ranking:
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
        """Of cards that are all of one suit."""
        return max(cards, key=self.height.__getitem__)

    def over(self, trick: Sequence[PlayedCard], suit: frozenset[Card]) -> frozenset[Card]:
        """The cards of `suit` that are higher than all of it in the trick."""
        for play in trick:
            if play.card in suit:
                suit = self.above[play.card]
        return suit

    def best(self, trick: Sequence[PlayedCard]) -> PlayedCard:
        """The play that is taking the trick."""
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

"""Cards as bits of an integer, so that a whole hand is tested in one step.

A card is one bit, and a higher rank is a higher bit. Pam has a bit of its own above the aces. So
the highest of some cards of one suit is their top bit, and the lowest is their bottom bit.
"""

from collections.abc import Iterable
from functools import cache
from typing import Final, Literal, TypeAlias

from ..cards import FULL_PACK, IN_PACK, RANKS, UNKNOWN, Card, Cards, Pam, Suit, ranking

Bits: TypeAlias = int  # one card, or any set of them

_PLAIN_BIT: Final = {
    card: 1 << (4 * RANKS[::-1].index(card[0]) + "CDHS".index(card[1])) for card in FULL_PACK
}
PAM: Final = 1 << len(FULL_PACK)


def of_ranks(ranks: str) -> Bits:
    return sum(bit for card, bit in _PLAIN_BIT.items() if card[0] in ranks)


def highest(cards: Bits) -> Bits:
    return 1 << cards.bit_length() >> 1


def lowest(cards: Bits) -> Bits:
    return cards & -cards


def above(cards: Bits, others: Bits) -> Bits:
    """Give those of `cards` that are higher than all the `others` of their suit."""
    height = others.bit_length()
    return cards >> height << height


def each(cards: Bits) -> list[Bits]:
    """Give the cards one by one, from the lowest."""
    found = []
    while cards:
        found.append(card := cards & -cards)
        cards ^= card
    return found


class Pack:
    """The domain's `Ranking` as bits, for one pack, trump and rule on Pam."""

    def __init__(self, size: Literal["full", "short"], pam: Pam, trump: Suit | None) -> None:
        ranks = ranking(pam, trump)
        self._bit = _PLAIN_BIT | {UNKNOWN: 0} | ({ranks.pam: PAM} if ranks.pam else {})
        self._card = {bit: card for card, bit in self._bit.items()}
        self.cards = self.bits(IN_PACK[size])
        self.trumps = self.bits(ranks.trumps)
        self.masters = self.trumps | PAM  # the cards that beat any plain one
        self.ace, self.king = (self.trumps & of_ranks(rank) for rank in "AK")
        # These two are looked up by a card's `bit_length`.
        by_length = [self._card.get(1 << length >> 1, "") for length in range(PAM.bit_length() + 1)]
        self.suit = [self.bits(ranks.of_suit.get(ranks.suit.get(c, ""), ())) for c in by_length]
        self.beating = [self.bits(ranks.beating.get(card, ())) for card in by_length]

    def bits(self, cards: Iterable[Card]) -> Bits:
        """Give some different cards as a set. Unknown ones are left out."""
        return sum(map(self._bit.__getitem__, cards))

    def named(self, cards: Bits) -> Cards:
        """Give a set's cards by name, from the highest rank."""
        return tuple(self._card[card] for card in reversed(each(cards)))


pack_for: Final = cache(Pack)

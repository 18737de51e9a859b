"""Cards, written rank then suit: `AS`, `TH`, `2C`."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Final, TypeAlias

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]
Suit: TypeAlias = str

UNKNOWN: Final = "??"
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
    """The card that a person means by `10h`, `T♥` or `th`. Raises ValueError if there is none."""
    if text in _PLACE:
        return text
    plain = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))
    card = plain.translate(_SYMBOLS).upper().replace("10", "T")
    if card not in _PLACE:
        raise ValueError("A card is a rank then a suit, such as AS, 10H or 2C; ?? is unknown.")
    return card


def in_pack_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=_PLACE.__getitem__))

"""What follows a line's colon: numbers, cards, words from a list, text and `name=value` fields."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from typing import Final, TypeVar

from ..cards import FULL_PACK, UNKNOWN, Card, Cards, read_card
from ..limits import MAX_CHIPS, MAX_SEATS
from ..refusal import listed
from ..spelling import suggestion
from .faults import Misread, cited
from .lines import DASHES, plain
from .quoting import unseal

_Word = TypeVar("_Word", bound=str)

NONE: Final = "none"
TRUTHS: Final = {"yes": True, "true": True, "no": False, "false": False}

_CARDS: Final = {card: card for card in (*FULL_PACK, UNKNOWN)}
_SUIT_SYMBOL: Final = re.compile(r" ?([♣♧♦♢♥♡❤♠♤][\ufe0e\ufe0f]?)")
_NUMBER: Final = re.compile(r"[-+]?(?:[0-9]{1,18}|[0-9]{1,3}(?:,[0-9]{3}){1,5})")
_MINUS: Final = str.maketrans(DASHES, "-" * len(DASHES))
_FIELD: Final = re.compile(r"(?<![^\s,])([^\s,=:]++)\s*+=")
_LARGEST: Final = 10**18


def citing(piece: str) -> str:
    return cited(unseal(piece))


def words_of(text: str) -> list[str]:
    return text.replace(",", " ").split()


def read_number(text: str, least: int = -_LARGEST, most: int = _LARGEST) -> int:
    digits = unicodedata.normalize("NFKC", text).strip().translate(_MINUS)
    if not _NUMBER.fullmatch(digits):
        raise Misread(f"A whole number is wanted here, not {citing(text)}.")
    number = int(digits.replace(",", ""))
    if not least <= number <= most:
        raise Misread(f"The number must be from {least:,} to {most:,}, not {number:,}.")
    return number


def read_chips(text: str) -> int:
    return read_number(re.sub(r"(?i)(?<=\d) chips?$", "", text), 0, MAX_CHIPS)


def read_numbers(text: str) -> tuple[int, ...]:
    """One for each seat."""
    if plain(text) == NONE:
        return ()
    return tuple(map(read_number, by_seat(words_of(text))))


def by_seat(pieces: list[str]) -> list[str]:
    if len(pieces) > MAX_SEATS:
        raise Misread(f"This list is longer than a game's {MAX_SEATS} seats.")
    return pieces


def read_cards(text: str) -> Cards:
    try:
        cards = tuple([_CARDS[word] for word in text.split()])
    except KeyError:
        if plain(text) == NONE:
            return ()
        # A suit's symbol ends a card, wherever the spaces fall: `A ♥`, `A♥9♣`.
        spaced = _SUIT_SYMBOL.sub(r"\1 ", " ".join(text.rstrip(".").split()))
        cards = tuple(map(_card, words_of(spaced)))
    if not cards:
        raise Misread("No card is given. Write ?? for a card that is not known.")
    if len(cards) > len(FULL_PACK):
        raise Misread("These are more cards than a pack has.")
    return cards


def read_one_card(text: str) -> Card:
    cards = read_cards(text)
    if len(cards) != 1:
        raise Misread(f"One card is wanted here, not {len(cards)}.")
    return cards[0]


def _card(word: str) -> Card:
    try:
        return read_card(word)
    except ValueError as error:
        raise Misread(f"{citing(word)} is not a card. {error}") from None


def read_word(text: str, words: Collection[_Word], noun: str) -> _Word:
    wanted = plain(unseal(text))
    for word in words:
        if plain(word) == wanted:
            return word
    hint = suggestion(wanted, words) or f" Write {listed(words, 'or')}."
    raise Misread(f"{citing(text)} is not {noun}.{hint}")


def read_truth(text: str) -> bool:
    return TRUTHS[read_word(text, TRUTHS, "yes or no")]


def read_fields(
    text: str, names: Collection[str], noun: str = "a field of this line"
) -> tuple[str, dict[str, str]]:
    """What comes before the first `name=`, and each field's value, which runs up to the next."""
    subject, *pieces = (piece.strip().strip(",").strip() for piece in _FIELD.split(text))
    fields: dict[str, str] = {}
    for written, value in zip(pieces[::2], pieces[1::2], strict=True):
        name = read_word(written, names, noun)
        if name in fields:
            raise Misread(f"{name} is given twice.")
        if not value:
            raise Misread(f"{name}= has no value after it.")
        fields[name] = value
    return subject, fields


def write_list(items: Iterable[object], between: str = " ") -> str:
    return between.join(map(str, items)) or NONE


def write_fields(*subjects: str | None, **fields: object) -> str:
    given = [f"{name}={value}" for name, value in fields.items() if value is not None]
    return ", ".join([*filter(None, subjects), *given])

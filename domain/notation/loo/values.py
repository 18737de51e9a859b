"""Reading and writing what follows a line's colon: numbers, cards, players, words and fields."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from typing import Final, TypeVar

from ...cards import FULL_PACK, SUIT_NAMES, UNKNOWN, Card, Cards, Suit, read_card
from ...limits import MAX_CHIPS, MAX_SEATS
from ...refusal import listed, suggestion
from ...table import Player, name_key, tags_fault
from ..faults import Misread, checked_label, checked_name, cited
from ..text import DASHES, plain
from .lines import ALSO_NAMES, KEYWORDS, is_quoted, quote, unseal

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
    """Read a list of numbers, one for each seat."""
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


def suit_in(text: str) -> Suit | None:
    """Give the suit that a text names, if it names one and no more."""
    word = plain(text).removesuffix("s") or "s"
    return next((suit for suit, name in SUIT_NAMES.items() if word in (suit.lower(), name)), None)


def read_tags(text: str) -> tuple[str, ...]:
    pieces = () if plain(text) == NONE else filter(str.strip, text.split(","))
    tags = tuple(map(unseal, pieces))
    if fault := tags_fault(tags):
        raise Misread(fault)
    return tags


def write_tags(tags: Iterable[str]) -> str:
    return write_list(map(quote, tags), ", ")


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
    """Split a text into what precedes its first `name=`, and the value after each name."""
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


SEAT: Final = re.compile(r"seat (-?[0-9]{1,18})")

_PLAYER: Final = re.compile(r"([^\[\]]*+)(?:\[([^\[\]]*+)\])?")
# Brackets are passed over whole, since they hold commas of their own.
_UP_TO_A_COMMA: Final = re.compile(r"(?:\[[^\[\]]*+\]|[^,])++")
_RESERVED_WORDS: Final = frozenset((*KEYWORDS, NONE, "pass")) - ALSO_NAMES
_RESERVED_MARKS: Final = re.compile(r"^#|[:=,;]|(?:^|\s)(?:and|&)\s", re.IGNORECASE)
_BARE_NAME: Final = re.compile(r"[\w'\u2019.-]++(?: [\w'\u2019.-]++)*+")
_BARE_ID: Final = re.compile(r"[\w.@/-]++")


def split_players(text: str) -> list[str]:
    return [piece for piece in _UP_TO_A_COMMA.findall(text) if not piece.isspace()]


def read_player(text: str) -> Player:
    match = _PLAYER.fullmatch(text.strip())
    stray, ids = read_fields(match[2] or "", ("id", "external_id")) if match else ("", {})
    if match is None or stray:
        raise Misread(
            f"Square brackets hold a player's id=… or external_id=…. If they are part of the "
            f"name, put {citing(text)} in quotes."
        )
    written = match[1].strip()
    if not written and not ids:
        raise Misread("A player's name is wanted here.")
    if not is_quoted(written) and _needs_quotes(written):
        raise Misread(
            f"{citing(written)} could be taken for part of the notation. Put commas between "
            "players, and put such a name in quotes wherever it is written."
        )
    name = checked_name(unseal(written)) if written else None
    return Player(name, **{field: read_id(value) for field, value in ids.items()})


def read_id(text: str) -> str:
    return checked_label(unseal(text), "An id")


def write_player(player: Player) -> str:
    ids = write_fields(id=write_id(player.id), external_id=write_id(player.external_id))
    name = "" if player.name is None else write_name(player.name)
    return f"{name} [{ids}]".lstrip() if ids else name


def write_name(name: str) -> str:
    is_plain = name[:1].isalpha() and _BARE_NAME.fullmatch(name) and not _needs_quotes(name)
    return name if is_plain and plain(name) not in ALSO_NAMES else quote(name)


def write_id(id: str | None) -> str | None:
    return id if id is None or _BARE_ID.fullmatch(id) else quote(id)


def _needs_quotes(name: str) -> bool:
    return bool(
        plain(name) in _RESERVED_WORDS
        or SEAT.fullmatch(name_key(name))
        or _RESERVED_MARKS.search(name)
    )

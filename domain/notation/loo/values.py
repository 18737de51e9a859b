"""Reading and writing what follows a line's colon: numbers, players, words and fields."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from typing import Final, TypeVar

from ...limits import MAX_CHIPS, MAX_SEATS
from ...refusal import listed, suggestion
from ...table import Player, name_key, tags_fault
from ..faults import Misread, checked_label, checked_name, cited
from ..text import DASHES, plain
from .lines import ALSO_NAMES, KEYWORDS, is_quoted, quote, unseal
from .names import SEAT

_Word = TypeVar("_Word", bound=str)

NONE: Final = "none"
PASSES: Final = frozenset((*DASHES, "pass"))  # in place of a count of tricks
NUMBERS: Final = {
    word: str(number)
    for number, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1
    )
}
TRUTHS: Final = {"yes": True, "true": True, "no": False, "false": False}

_NUMBER: Final = re.compile(r"[-+]?(?:[0-9]{1,18}|[0-9]{1,3}(?:,[0-9]{3}){1,5})")
_MINUS: Final = str.maketrans(DASHES, "-" * len(DASHES))
_FIELD: Final = re.compile(r"(?<![^\s,])([^\s,=:]++)\s*+=")
_BETWEEN_NAMES: Final = re.compile(r",|(?<!\S)(?:and|&)(?=\s)", re.IGNORECASE)
_LARGEST: Final = 10**18


def citing(piece: str) -> str:
    return cited(unseal(piece))


def words_of(text: str) -> list[str]:
    return text.replace(",", " ").split()


def split_list(text: str) -> list[str]:
    """Split a list of names at its commas, and at `and`."""
    return [piece.strip() for piece in _BETWEEN_NAMES.split(text) if piece.strip()]


def read_number(text: str, least: int = -_LARGEST, most: int = _LARGEST) -> int:
    digits = unicodedata.normalize("NFKC", text).strip().removesuffix(".").translate(_MINUS)
    if not _NUMBER.fullmatch(digits):
        raise Misread(f"A whole number is wanted here, not {citing(text)}.")
    number = int(digits.replace(",", ""))
    if not least <= number <= most:
        raise Misread(f"The number must be from {least:,} to {most:,}, not {number:,}.")
    return number


def is_a_figure(word: str) -> bool:
    """Say whether a word is a count of tricks or chips, or a pass in place of one."""
    return word.lstrip("+" + DASHES).isdigit() or word.lower() in PASSES


def read_chips(text: str) -> int:
    return read_number(re.sub(r"(?i)(?<=\d) chips?\.?$", "", text), 0, MAX_CHIPS)


def read_numbers(text: str) -> tuple[int, ...]:
    """Read a list of numbers, one for each seat."""
    if plain(text) == NONE:
        return ()
    return tuple(map(read_number, by_seat(words_of(text))))


def by_seat(pieces: list[str]) -> list[str]:
    if len(pieces) > MAX_SEATS:
        raise Misread(f"This list is longer than a game's {MAX_SEATS} seats.")
    return pieces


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


def before_fields(text: str) -> str:
    """Give what precedes a text's first `name=`."""
    return _FIELD.split(text, maxsplit=1)[0]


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
    given = {field: read_id(value) for field, value in ids.items()}
    return Player(name, given.get("id"), given.get("external_id"))


def read_id(text: str) -> str:
    return checked_label(unseal(text), "An id")


def write_player(player: Player) -> str:
    ids = write_fields(id=write_id(player.id), external_id=write_id(player.external_id))
    name = "" if player.name is None else write_name(player.name)
    return f"{name} [{ids}]".lstrip() if ids else name


def write_name(name: str) -> str:
    is_plain = name[:1].isalpha() and _BARE_NAME.fullmatch(name) and not _needs_quotes(name)
    is_mistakable = name.endswith(".") or plain(name) in ALSO_NAMES or "deal" in name.lower()
    return name if is_plain and not is_mistakable else quote(name)


def write_id(id: str | None) -> str | None:
    return id if id is None or _BARE_ID.fullmatch(id) else quote(id)


def _needs_quotes(name: str) -> bool:
    return bool(
        plain(name) in _RESERVED_WORDS
        or SEAT.fullmatch(name_key(name))
        or _RESERVED_MARKS.search(name)
    )

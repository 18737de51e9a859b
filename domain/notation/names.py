"""Players as they are written: `Ann`, `"Smith, J"`, `Ann [external_id=m17]`."""

import re
from typing import Final

from ..limits import MAX_LABEL, MAX_NAME
from ..players import Player, label_fault, name_key
from .faults import Misread
from .lines import KEYWORDS, plain
from .quoting import is_quoted, quote, unseal
from .values import NONE, citing, read_fields, write_fields

SEAT: Final = re.compile(r"seat (-?[0-9]{1,18})")

_PLAYER: Final = re.compile(r"([^\[\]]*+)(?:\[([^\[\]]*+)\])?")
# Brackets are passed over whole, since they hold commas of their own.
_UP_TO_A_COMMA: Final = re.compile(r"(?:\[[^\[\]]*+\]|[^,])++")
_RESERVED_WORDS: Final = frozenset((*KEYWORDS, NONE, "pass"))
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


def checked_name(name: str) -> str:
    return checked_label(name, "A name", MAX_NAME)


def checked_label(text: str, noun: str, most: int = MAX_LABEL) -> str:
    if fault := label_fault(text, most):
        raise Misread(f"{noun} {fault}.")
    return text


def read_id(text: str) -> str:
    return checked_label(unseal(text), "An id")


def write_player(player: Player) -> str:
    ids = write_fields(id=write_id(player.id), external_id=write_id(player.external_id))
    name = "" if player.name is None else write_name(player.name)
    return f"{name} [{ids}]".lstrip() if ids else name


def write_name(name: str) -> str:
    is_plain = name[:1].isalpha() and _BARE_NAME.fullmatch(name) and not _needs_quotes(name)
    return name if is_plain else quote(name)


def write_id(id: str | None) -> str | None:
    return id if id is None or _BARE_ID.fullmatch(id) else quote(id)


def _needs_quotes(name: str) -> bool:
    return bool(
        plain(name) in _RESERVED_WORDS
        or SEAT.fullmatch(name_key(name))
        or _RESERVED_MARKS.search(name)
    )

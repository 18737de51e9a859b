"""Reading the moves that take one line, with a keyword and `name=value` fields."""

from collections.abc import Callable
from typing import Any, Final, get_args

from ..limits import MAX_CHIPS, MAX_NOTE
from ..moves import (
    Close,
    Dispute,
    How,
    Join,
    Leave,
    Move,
    Report,
    Retract,
    Ruling,
    RulingKind,
    Seats,
    Settle,
)
from .faults import Misread
from .follower import Follower
from .lines import DASHES, plain
from .names import read_player, split_players
from .quoting import check_text, unseal
from .values import (
    NONE,
    by_seat,
    citing,
    read_fields,
    read_number,
    read_numbers,
    read_word,
    words_of,
)

_PASSES: Final = frozenset((*DASHES, "pass"))


def _settle(game: Follower, text: str) -> Settle:
    return Settle(**_only_fields(game, text, *vars(Settle())))


def _close(game: Follower, text: str) -> Close:
    return Close(**_only_fields(game, text, *vars(Close())))


def _report(game: Follower, text: str) -> Report:
    """By name, as `Ann 2, Cy 1`, or by seat, as `2 - 1`."""
    scores, fields = _fields(game, text, "dealer", "miss", "defender")
    if not scores:
        raise Misread('A report gives the tricks of those who played, as in "Ann 2, Cy 1".')
    words = [] if plain(scores) == NONE else words_of(scores)
    if all(word.lower() in _PASSES or word.lstrip(DASHES).isdigit() for word in words):
        return Report(tuple(map(_tricks, by_seat(words))), **fields)
    tricks: dict[int, int | None] = {}
    for score in filter(str.strip, scores.split(",")):
        *name, count = score.split()
        if not name:
            raise Misread(f'{citing(score)} should be a name and its tricks, as in "Ann 2".')
        seat = game.seat_of(" ".join(name).removesuffix(":"))
        if seat in tricks or not 0 <= seat < len(game.players):
            why = "is given twice" if seat in tricks else "is not at the table"
            raise Misread(f"{game.name_of(seat)} {why}.")
        tricks[seat] = _tricks(count)
    return Report(tuple(map(tricks.get, range(len(game.players)))), **fields)


def _tricks(word: str) -> int | None:
    return None if word.lower() in _PASSES else read_number(word)


def _join(game: Follower, text: str) -> Join:
    # A player's own fields are in brackets, so those of the line begin after them.
    player, *rest = split_players(text) or [""]
    return Join(read_player(player), **_only_fields(game, ",".join(rest), "after"))


def _leave(game: Follower, text: str) -> Leave:
    return Leave(game.seat_of(text))


def _dispute(game: Follower, text: str) -> Dispute:
    name, fields = _fields(game, text, "hand", "note")
    return Dispute(seat=_party(game, name), **fields)


def _ruling(game: Follower, text: str) -> Ruling:
    subject, fields = _fields(game, text, "hand", "dispute", "delta", "note")
    kind, *name = words_of(subject) or [""]
    if any(abs(chips) > MAX_CHIPS for chips in fields.get("delta", ())):
        raise Misread(f"A ruling moves at most {MAX_CHIPS:,} chips to or from a seat.")
    return Ruling(
        read_word(kind, get_args(RulingKind), "a kind of ruling"),
        seat=_party(game, " ".join(name)),
        **fields,
    )


def _party(game: Follower, name: str) -> int | None:
    try:
        return game.seat_of(name) if name else None
    except Misread as cause:
        raise Misread(f'{cause} Other words go in a field: hand=2, note="…".') from None


def _retract(game: Follower, text: str) -> Retract:
    fields = _only_fields(game, text, "to")
    if not fields:
        raise Misread('A retraction names the version to go back to, as in "retract: to=14".')
    return Retract(**fields)


def _only_fields(game: Follower, text: str, *names: str) -> dict[str, Any]:
    stray, fields = _fields(game, text, *names)
    if stray:
        raise Misread(
            f"{citing(stray)} is not a field. This line takes {'=…, '.join(names)}=… and no more."
        )
    return fields


def _fields(game: Follower, text: str, *names: str) -> tuple[str, dict[str, Any]]:
    subject, fields = read_fields(text, names)
    return subject, {name: _value(game, name, value) for name, value in fields.items()}


def _value(game: Follower, field: str, text: str) -> object:
    """A field means the same on every line that has it."""
    match field:
        case "dealer" | "miss" | "defender" | "after":
            return game.seat_of(text)
        case "looed" | "winners":
            return _seats(game, text)
        case "tricks" | "won" | "paid" | "chalks" | "delta":
            return read_numbers(text)
        case "how":
            return read_word(text, get_args(How), "a way for a hand to end")
        case "note":
            check_text(note := unseal(text), "A note", MAX_NOTE)
            return note
    return read_number(text)


def _seats(game: Follower, text: str) -> Seats:
    return () if plain(text) == NONE else tuple(map(game.seat_of, by_seat(text.split(","))))


TABLE_MOVES: Final[dict[str, Callable[[Follower, str], Move]]] = {
    "settle": _settle,
    "close": _close,
    "report": _report,
    "join": _join,
    "leave": _leave,
    "dispute": _dispute,
    "ruling": _ruling,
    "retract": _retract,
}

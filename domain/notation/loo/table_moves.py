"""Reading the moves that take one line and begin with a keyword, such as `report:` or `join:`."""

import re
from collections.abc import Callable
from typing import Any, Final, get_args

from ... import moves
from ...limits import MAX_CHIPS, MAX_NOTE
from ...moves import How, Move, RulingKind, Seats
from ..dates import read_date
from ..faults import Misread, check_text, checked_label
from ..text import plain
from .follower import Follower
from .lines import unseal
from .values import (
    NONE,
    PASSES,
    by_seat,
    citing,
    is_a_figure,
    read_fields,
    read_number,
    read_numbers,
    read_player,
    read_tags,
    read_truth,
    read_word,
    split_list,
    split_players,
    words_of,
)

_PLAYER_FIELD: Final = re.compile(r"(?<![^\s,])player\s*+=", re.IGNORECASE)


def _settle(game: Follower, text: str) -> moves.Settle:
    return moves.Settle(**_only_fields(game, text, *vars(moves.Settle())))


def _close(game: Follower, text: str) -> moves.Close:
    return moves.Close(**_only_fields(game, text, *vars(moves.Close())))


def read_report(game: Follower, text: str) -> moves.Report:
    """Read a report's tricks, given by name, as `Ann 2, Cy 1`, or by seat, as `2 - 1`."""
    scores, fields = _fields(game, text, "dealer", "miss", "defender")
    if not scores:
        raise Misread('A report gives the tricks of those who played, as in "Ann 2, Cy 1".')
    words = [] if plain(scores) == NONE else words_of(scores)
    if all(map(is_a_figure, words)):
        return moves.Report(tuple(map(_tricks, by_seat(words))), **fields)
    tricks = {seat: _tricks(count) for seat, count in _by_name(game, scores, "Ann 2").items()}
    return moves.Report(tuple(map(tricks.get, range(len(game.players)))), **fields)


def _tricks(word: str) -> int | None:
    return None if word.lower() in PASSES else read_number(word)


def _tally(game: Follower, text: str) -> moves.Tally:
    """Read each seat's chips, given by name, as `Ann -2, Cy +2`, or by seat, as `-2 0 +2`."""
    if not text:
        raise Misread('A tally gives the chips won and lost, as in "Ann -2, Cy +2".')
    if plain(text) == NONE or not any(mark.isalpha() or mark == '"' for mark in text):
        return moves.Tally(read_numbers(text))
    chips = _by_name(game, text, "Ann -2")
    seats = range(len(game.players))
    return moves.Tally(tuple(read_number(chips.get(seat, "0")) for seat in seats))


def _by_name(game: Follower, text: str, example: str) -> dict[int, str]:
    """Read a list of names, each with one word after it, and give each seat's word."""
    figures: dict[int, str] = {}
    for entry in filter(str.strip, text.split(",")):
        *name, figure = entry.split()
        if not name:
            raise Misread(f'{citing(entry)} should be a name and a number, as in "{example}".')
        try:
            seat = game.seat_of(" ".join(name).removesuffix(":"))
        except Misread as cause:
            raise Misread(f'{cause} Write each as "{example}", with commas between.') from None
        if seat in figures or not 0 <= seat < len(game.players):
            why = "is given twice" if seat in figures else "is not at the table"
            raise Misread(f"{game.name_of(seat)} {why}.")
        figures[seat] = figure
    return figures


def split_amend(text: str) -> tuple[str, str | None]:
    """Cut off an amend's `player=`. It comes last, as a player's brackets hold fields too."""
    text, *player = _PLAYER_FIELD.split(text, maxsplit=1)
    return text, player[0] if player else None


def _amend(game: Follower, text: str) -> moves.Amend:
    text, player = split_amend(text)
    name, fields = _fields(game, text, "title", "date", "played_on", "tags", "public")
    if "date" in fields:
        fields["played_on"] = fields.pop("date")
    return moves.Amend(
        seat=game.seat_of(name) if name else None,
        player=None if player is None else read_player(player),
        **fields,
    )


def _join(game: Follower, text: str) -> moves.Join:
    # A player's own fields are in brackets, so those of the line begin after them.
    player, *rest = split_players(text) or [""]
    return moves.Join(read_player(player), **_only_fields(game, ",".join(rest), "after"))


def _leave(game: Follower, text: str) -> moves.Leave:
    return moves.Leave(game.seat_of(text))


def _dispute(game: Follower, text: str) -> moves.Dispute:
    name, fields = _fields(game, text, "hand", "note")
    return moves.Dispute(seat=_party(game, name), **fields)


def _ruling(game: Follower, text: str) -> moves.Ruling:
    subject, fields = _fields(game, text, "hand", "dispute", "delta", "note")
    kind, *name = words_of(subject) or [""]
    if any(abs(chips) > MAX_CHIPS for chips in fields.get("delta", ())):
        raise Misread(f"A ruling moves at most {MAX_CHIPS:,} chips to or from a seat.")
    return moves.Ruling(
        read_word(kind, get_args(RulingKind), "a kind of ruling"),
        seat=_party(game, " ".join(name)),
        **fields,
    )


def _party(game: Follower, name: str) -> int | None:
    try:
        return game.seat_of(name) if name else None
    except Misread as cause:
        raise Misread(f'{cause} Other words go in a field: hand=2, note="…".') from None


def _retract(game: Follower, text: str) -> moves.Retract:
    fields = _only_fields(game, text, "to", "correction")
    if "to" not in fields:
        raise Misread('A retraction names the version to go back to, as in "retract: to=14".')
    return moves.Retract(**fields)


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
    """Read the value of a `field=`, which means the same on every line that has it."""
    match field:
        case "dealer" | "miss" | "defender" | "after":
            return game.seat_of(text)
        case "looed" | "winners":
            return _seats(game, text)
        case "tricks" | "won" | "paid" | "chalks" | "delta":
            return read_numbers(text)
        case "how":
            return read_word(text, get_args(How), "a way for a hand to end")
        case "public" | "correction":
            return read_truth(text)
        case "date" | "played_on":
            return read_date(unseal(text))
        case "tags":
            return read_tags(text)
        case "title":
            return unseal(text) and checked_label(unseal(text), "A title")
        case "note":
            check_text(note := unseal(text), "A note", MAX_NOTE)
            return note
    return read_number(text)


def _seats(game: Follower, text: str) -> Seats:
    return () if plain(text) == NONE else tuple(map(game.seat_of, by_seat(split_list(text))))


TABLE_MOVES: Final[dict[str, Callable[[Follower, str], Move]]] = {
    "settle": _settle,
    "close": _close,
    "report": read_report,
    "tally": _tally,
    "amend": _amend,
    "join": _join,
    "leave": _leave,
    "dispute": _dispute,
    "ruling": _ruling,
    "retract": _retract,
    "reseed": lambda _game, _text: moves.Reseed(),
}

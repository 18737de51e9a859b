"""Cutting a file into its games, each of which begins with its header."""

from collections.abc import Iterable, Iterator
from typing import Final

from ...refusal import Refusal
from ..text import plain
from .lines import HEADER_WORDS, Line
from .size import Size, weight_of
from .typed.lines import plain_lines
from .typed.title import as_a_title, is_heading

_OPENERS: Final = ("rules", "players")
_LONGEST_HEADER: Final = 30
_BETWEEN_HEADERS: Final = (
    "This line stands between two headers, and is taken to belong to the game above it. "
    "A blank line above it, and none below, would give it to the next game."
)


def split_games(texts: Iterable[str]) -> Iterator[list[Line] | Refusal]:
    """Give the lines of each game, or its refusal as soon as it is seen to be too large."""
    lines: list[Line] = []
    size, refusal = Size(), None
    for run in _runs(plain_lines(texts)):
        if openers := _openers(run):
            if lines and not refusal:
                yield lines
            lines, size, refusal = [], Size(), None
            top = min(openers.values())
            run[:top] = map(as_a_title, run[:top])
        for line in run:
            if not refusal:
                lines.append(line)
                if refusal := size.add(line.number, *weight_of(line)):
                    yield refusal
    if lines and not refusal:
        yield lines


def _runs(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """Give the lines in runs, so that all of a header comes together.

    Lines that may be a header are held back until it is clear whose they are. A run with `rules:`
    or `players:` in it begins a game. A stray `pool:` is a fault in the game that it is in.
    """
    held: list[Line] = []
    is_at_the_top = True
    for line in lines:
        if held and line.is_set_off and not (is_at_the_top or _may_go_on_below_a_gap(held)):
            yield held
            held = []
        if line.keyword in _OPENERS and (end := _end_of_game_with_no_moves(held, line)):
            yield held[:end]
            del held[:end]
        goes_on = line.keyword in (None, "hand", "deal") and (held or is_at_the_top)
        may_be_header = goes_on or line.keyword in HEADER_WORDS or _may_open(line)
        if may_be_header and len(held) < _LONGEST_HEADER:
            held.append(line)
        else:
            yield from (held, [line]) if held else ([line],)
            held, is_at_the_top = [], False
    yield held


def _openers(lines: list[Line]) -> dict[str | None, int]:
    """Give the place of the `rules:` line and the `players:` line, of those that are here."""
    return {line.keyword: place for place, line in enumerate(lines) if line.keyword in _OPENERS}


def _may_open(line: Line) -> bool:
    """Say whether a line among a game's moves may be the top of another header."""
    if not line.is_set_off:
        return False
    if line.keyword == "deal":
        return plain(line.head) != "deal"
    # Only words with no colon can be told from a mistyped move.
    return line.may_be_a_title or (line.rest is None and is_heading(line))


def _may_go_on_below_a_gap(held: list[Line]) -> bool:
    is_a_top = held[0].is_set_off and all(line.keyword != "deal" for line in held)
    return is_a_top or bool(_openers(held))


def _end_of_game_with_no_moves(held: list[Line], opener: Line) -> int:
    """Count the held lines that are a game of their own, if `opener` is of the next game.

    The next begins at the last gap, or at an earlier title or line of a kind that this game has.
    """
    openers = _openers(held)
    if opener.keyword not in openers:
        return 0
    below = max(openers.values()) + 1
    gaps = [place for place, line in enumerate([*held[below:], opener], below) if line.is_set_off]
    if not gaps and (len(openers) == 1 or opener.keyword not in ("rules", next(iter(openers)))):
        return 0  # The line is only repeated.
    end = gaps[-1] if gaps else len(held)
    for place in range(gaps[0] if gaps else below, end):
        line = held[place]
        is_repeated = line.keyword in HEADER_WORDS & {each.keyword for each in held[:place]}
        if is_repeated or is_heading(as_a_title(line)):
            end = max([gap for gap in gaps if gap <= place], default=place)
            break
    for place in range(gaps[0] if gaps else below, end):
        if held[place].keyword in HEADER_WORDS - {"dealer"}:
            held[place] = held[place]._replace(assumed=_BETWEEN_HEADERS)
    return end

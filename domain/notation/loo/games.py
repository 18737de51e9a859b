"""Cutting a file into its games, each of which begins with its header."""

from collections.abc import Iterable, Iterator
from typing import Final

from ...refusal import Refusal
from ..text import plain
from .lines import TABLE_WORDS, TERMS, Line
from .size import Size, weight_of
from .typed.lines import plain_lines
from .typed.title import is_heading

HEADER_WORDS: Final = frozenset((*TABLE_WORDS, *TERMS, "dealer"))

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
    for line, opens_a_game in _marked(plain_lines(texts)):
        if opens_a_game:
            if lines and not refusal:
                yield lines
            lines, size, refusal = [], Size(), None
        if not refusal:
            lines.append(line)
            if refusal := size.add(line.number, *weight_of(line)):
                yield refusal
    if lines and not refusal:
        yield lines


class _Held:
    """Lines that may be a header, held back until it is clear whose they are.

    Those with `rules:` or `players:` among them begin a game. A stray `pool:` is a fault in the
    game that it is in.
    """

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.gaps: list[int] = []  # the place of each line that has a gap above it

    def add(self, line: Line, after_a_gap: bool) -> None:
        if after_a_gap:
            self.gaps.append(len(self.lines))
        self.lines.append(line)

    def openers(self) -> dict[str | None, int]:
        """Give the place of the `rules:` line and the `players:` line, of those that are held."""
        keywords = (line.keyword for line in self.lines)
        return {keyword: place for place, keyword in enumerate(keywords) if keyword in _OPENERS}

    def may_head_a_game_below_a_gap(self) -> bool:
        is_set_off = self.gaps[:1] == [0] and all(line.keyword != "deal" for line in self.lines)
        return is_set_off or bool(self.openers())

    def release(self, end: int | None = None) -> list[tuple[Line, bool]]:
        """Give up the lines as far as `end`, each with whether a game begins with it."""
        opens_a_game, lines = bool(self.openers()), self.lines[:end]
        del self.lines[:end]
        self.gaps = [gap - len(lines) for gap in self.gaps if gap >= len(lines)]
        return [(line, opens_a_game and place == 0) for place, line in enumerate(lines)]

    def release_a_game_with_no_moves(
        self, opener: Line, after_a_gap: bool
    ) -> list[tuple[Line, bool]]:
        """Give up the header that is held if `opener` is another's, but for that one's lines."""
        openers = self.openers()
        if opener.keyword not in openers:
            return []
        below, end = max(openers.values()) + 1, len(self.lines)
        gaps = [gap for gap in self.gaps if gap >= below] + [end] * after_a_gap
        if not gaps and (len(openers) == 1 or opener.keyword not in ("rules", next(iter(openers)))):
            return []  # The line is only repeated.
        end = self._start_of_next_header(below, gaps)
        for place in range(gaps[0] if gaps else below, end):
            if self.lines[place].keyword in HEADER_WORDS - {"dealer"}:
                self.lines[place] = self.lines[place]._replace(assumed=_BETWEEN_HEADERS)
        return self.release(end)

    def _start_of_next_header(self, below: int, gaps: list[int]) -> int:
        """Find the last gap, or an earlier title or line of a kind that the game has already."""
        end = gaps[-1] if gaps else len(self.lines)
        for place in range(below, end):
            line, start = self.lines[place], max([gap for gap in gaps if gap <= place], default=0)
            is_repeated = line.keyword in HEADER_WORDS & {
                each.keyword for each in self.lines[:place]
            }
            if (is_repeated or is_heading(line)) and (start or not gaps):
                return start or place
        return end


def _marked(lines: Iterable[Line | None]) -> Iterator[tuple[Line, bool]]:
    """Give each line that says something, and whether a new game begins with it."""
    held = _Held()
    after_a_gap = is_at_the_top = True
    for line in lines:
        if line is None:
            if held.lines and not (is_at_the_top or held.may_head_a_game_below_a_gap()):
                yield from held.release()
            after_a_gap = True
            continue
        if line.keyword in _OPENERS:
            yield from held.release_a_game_with_no_moves(line, after_a_gap)
        if line.keyword in (None, "hand", "deal"):
            may_be_held = bool(held.lines) or is_at_the_top or (after_a_gap and _may_open(line))
        else:
            may_be_held = line.keyword in HEADER_WORDS
        if may_be_held and len(held.lines) < _LONGEST_HEADER:
            held.add(line, after_a_gap)
        else:
            if held.lines:
                yield from held.release()
            is_at_the_top = False
            yield line, False
        after_a_gap = False
    yield from held.release()


def _may_open(line: Line) -> bool:
    """Say whether a line that follows a game's moves and a gap may be the top of another header."""
    if line.keyword == "deal":
        return plain(line.head) != "deal"
    # Only words with no colon can be told from a mistyped move.
    return (line.rest is None or line.keyword == "hand") and is_heading(line)

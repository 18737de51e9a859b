"""Refusing a game that is too large, before the work of reading it."""

from functools import lru_cache
from typing import Final

from ...limits import MAX_EVENTS, MAX_HANDS
from ...refusal import Refusal
from ..faults import too_large
from ..text import count_lines, split_lines
from .actions import HOLDS
from .lines import MOVE_WORDS, Line, split_line
from .values import words_of

# A deal is one move, but may have a line for each of 17 hands, the miss and the turn-up.
_MOST_LINES: Final = MAX_EVENTS + 19 * MAX_HANDS
_MOST_LINES_OF_TEXT: Final = 1_000_000  # with blank lines and comments
_ALWAYS_MOVES: Final = frozenset((*MOVE_WORDS, "reseed")) - {"turn-up", "miss"}


class Size:
    """A running count of the fewest hands and events that a game's lines can hold."""

    def __init__(self) -> None:
        self._hands = self._moves = self._lines = 0
        self._has_dealt = False

    def add(self, number: int, keyword: str | None, moves: int) -> Refusal | None:
        if keyword == "correction":
            self._hands = 0
        elif keyword == "retract":
            self._hands -= 2  # the most that a scorer can take back
        elif keyword in ("deal", "report"):
            # A report may take the place of the deal above it.
            self._hands += keyword == "deal" or not self._has_dealt
            self._has_dealt = keyword == "deal"
        self._moves += moves
        self._lines += 1
        if self._hands > MAX_HANDS:
            return too_large(number, MAX_HANDS, "hands")
        if self._moves > MAX_EVENTS or self._lines > _MOST_LINES:
            return too_large(number, MAX_EVENTS, "events")
        return None


def weight_of(line: Line) -> tuple[str | None, int]:
    """Give a line's keyword, with `correction` for such a retraction, and its fewest moves."""
    is_a_correction = line.keyword == "retract" and "correction" in str(line.rest).lower()
    return "correction" if is_a_correction else line.keyword, _moves_in(line)


def _moves_in(line: Line) -> int:
    if line.keyword == "trick":
        return len(words_of(line.rest or "")) - str(line.rest).count(":")
    if line.keyword in (None, "player"):
        return bool(line.rest) and str(line.rest).split(None, 1)[0].lower() not in HOLDS
    return line.keyword in _ALWAYS_MOVES


def check_size(text: str) -> None:
    """Refuse a text whose first game is too large, sooner than `split_games` would."""
    lines = count_lines(text)
    if lines > _MOST_LINES_OF_TEXT:
        raise too_large(_MOST_LINES_OF_TEXT + 1, _MOST_LINES_OF_TEXT, "lines")
    if lines <= MAX_HANDS:
        return

    @lru_cache(maxsize=4096)  # Most lines are one of a few hundred.
    def weigh(written: str) -> tuple[str | None, int] | None:
        line = split_line(0, written)
        return line and weight_of(line)

    size, tables = Size(), 0
    for number, weight in enumerate(map(weigh, split_lines(text)), 1):
        if weight is None:
            continue
        if weight[0] == "players" and (tables := tables + 1) > 1:
            return
        if refusal := size.add(number, *weight):
            raise refusal

"""Reading notation: cutting a file into its games, and reading each into a record."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from typing import Final, get_args

from ...limits import MAX_EVENTS, MAX_HANDS
from ...moves import Move
from ...record import Record
from ...refusal import Refusal, suggestion
from ...rules.options import OPTIONS
from ...rules.presets import PRESETS
from ...table import Reveal
from ..faults import Faults, Misread, Unreadable, fault_at, too_large
from ..text import count_lines, plain, split_lines
from .header import read_header
from .lines import HOLDS, TABLE_WORDS, Line, split_line
from .moves import MoveReader, unknown_line
from .values import TRUTHS, words_of

_OR_A_TITLE: Final = ' If it is a title, put "title:" before it.'


def read_record(text: str, *, watch: Callable[[Move], None] | None = None) -> Record:
    """Read the one game in `text`. Raise Unreadable, or a Refusal if it is too large.

    `watch` is given each move as it is read, and may raise an error of its own to stop the work.
    """
    check_size(text)
    games = split_games(split_lines(text))
    lines = next(games, None)
    if lines is None:
        cause = "There is no game here. One begins with a rules: line and a players: line."
        raise Unreadable([fault_at(1, "", cause)])
    if isinstance(lines, Refusal):
        raise lines
    record = _read_game(lines, watch)
    second = next(games, None)
    if isinstance(second, Refusal):
        raise second
    if second:
        cause = "A second game begins here, and only one can be taken at a time."
        raise Unreadable([fault_at(second[0].number, second[0].text, cause)])
    return record


def read_records(lines: Iterable[str]) -> Iterator[Record | Unreadable | Refusal]:
    """Give each game of a file, or what is wrong with it, holding only one in memory at a time."""
    for game in split_games(lines):
        try:
            yield game if isinstance(game, Refusal) else _read_game(game)
        except (Unreadable, Refusal) as error:
            yield error


def _read_game(lines: list[Line], watch: Callable[[Move], None] | None = None) -> Record:
    faults = Faults()
    # The header runs to its last table line before a move, so a slip in it hides nothing below.
    above = list(takewhile(lambda line: line.keyword in (*TABLE_WORDS, None), lines[:100]))
    while above and above[-1].keyword is None:
        above.pop()
    heading = list(takewhile(is_heading, above))
    for line in above[len(heading) :]:
        if line.keyword is None:
            faults.add(line.number, line.text, unknown_line(line, TABLE_WORDS) + _OR_A_TITLE)
    header = read_header(heading, [line for line in above if line.keyword], lines[0], faults)
    if header is None:
        raise faults.error()
    reader = MoveReader(header.table)
    lines[:] = reversed(lines[len(above) :])
    while lines:
        line = lines.pop()  # Dropping each line as it is read frees memory for the game.
        read_before = len(reader.game.moves)
        try:
            reader.read(line)
        except Misread as cause:
            reader.game.lose_track()
            faults.add(line.number, line.text, cause)
        if watch:
            for move in reader.game.moves[read_before:]:
                watch(move)
        if len(reader.lines) > MAX_EVENTS:
            raise too_large(line.number, MAX_EVENTS, "events")
    faults.check()
    return replace(header, moves=tuple(reader.game.moves), lines=tuple(reader.lines))


_OPENERS: Final = {"rules", "players"}
_VALUES: Final = {*PRESETS, *TRUTHS, *get_args(Reveal)}
_LONGEST_HEADER: Final = 30
# A deal is one move, but may have a line for each of 17 hands, the miss and the turn-up.
_MOST_LINES: Final = MAX_EVENTS + 19 * MAX_HANDS
_MOST_LINES_OF_TEXT: Final = 1_000_000  # with blank lines and comments
# A retraction takes back two hands at most.
_HANDS: Final[dict[str | None, int]] = {"deal": 1, "report": 1, "retract": -2}


class _Size:
    """A running count of the fewest hands and events that a game's lines can hold."""

    def __init__(self) -> None:
        self._hands = self._moves = self._lines = 0

    def add(self, number: int, keyword: str | None, moves: int) -> Refusal | None:
        self._hands += _HANDS.get(keyword, 0)
        self._moves += moves
        self._lines += 1
        if self._hands > MAX_HANDS:
            return too_large(number, MAX_HANDS, "hands")
        if self._moves > MAX_EVENTS or self._lines > _MOST_LINES:
            return too_large(number, MAX_EVENTS, "events")
        return None


def _moves_in(line: Line) -> int:
    if line.keyword == "trick":
        return len(words_of(line.rest or ""))
    if line.keyword is None:
        return bool(line.rest) and str(line.rest).split(None, 1)[0].lower() not in HOLDS
    return line.keyword not in (*TABLE_WORDS, "turn-up", "miss")


class GameText:
    """The lines of one game, gathered until they pass a limit and it has a `refusal`."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.refusal: Refusal | None = None
        self._size = _Size()

    def add(self, line: Line) -> None:
        self.lines.append(line)
        self.refusal = self._size.add(line.number, line.keyword, _moves_in(line))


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
        return line and (line.keyword, _moves_in(line))

    size, tables = _Size(), 0
    for number, weight in enumerate(map(weigh, split_lines(text)), 1):
        if weight is None:
            continue
        if weight[0] == "players" and (tables := tables + 1) > 1:
            return
        if refusal := size.add(number, *weight):
            raise refusal


def split_games(texts: Iterable[str]) -> Iterator[list[Line] | Refusal]:
    """Give the lines of each game, or its refusal as soon as it is seen to be too large."""
    game = GameText()
    for line, opens_a_game in _marked(texts):
        if opens_a_game:
            if game.lines and not game.refusal:
                yield game.lines
            game = GameText()
        if not game.refusal:
            game.add(line)
            if game.refusal:
                yield game.refusal
    if game.lines and not game.refusal:
        yield game.lines


def is_heading(line: Line) -> bool:
    """Say whether a line above the header is a title, and not a mistyped line of notation."""
    if line.keyword or line.fault:
        return False
    words = plain(line.head)
    first, *others = words.split("-")
    if line.rest is not None:
        like_a_value = not (line.rest[:1].isalpha() and " " in line.rest)
        return not ((like_a_value and not others) or suggestion(words, (*TABLE_WORDS, *OPTIONS)))
    if first in TABLE_WORDS:  # `Pool night` is a title, and `pool 9` has lost its colon.
        only_words = bool(others) and all(word.isalpha() for word in others)
        return only_words and first != "title" and "-".join(others) not in _VALUES
    return not suggestion(words, ("close", "settle"))


def _marked(texts: Iterable[str]) -> Iterator[tuple[Line, bool]]:
    """Give each line that says something, and whether a new game begins with it.

    Header lines are held back until it is clear whose they are. Those with `rules:` or
    `players:` among them begin a game; a stray `pool:` is a fault in the game that it is in.
    """
    held: list[Line] = []
    openers: set[str] = set()
    after_a_gap = set_off = is_first = True
    for number, text in enumerate(texts, 1):
        line = split_line(number, text)
        if line is None:
            if not (set_off or openers):  # the held lines end the last game, and head no new one
                yield from _released(held, False)
                held = []
            after_a_gap = True
            continue
        if line.keyword == "rules" and openers == _OPENERS:  # the game before had no moves
            end = len(held) - is_heading(held[-1])
            yield from _released(held[:end], True)
            held, openers = held[end:], set()
        if not held:
            set_off = after_a_gap
        # Between games, only words set off by a gap and with no colon can be told from a move.
        may_be_a_title = is_first or (after_a_gap and line.rest is None and is_heading(line))
        if len(held) < _LONGEST_HEADER and (
            line.keyword in TABLE_WORDS or (line.keyword is None and (held or may_be_a_title))
        ):
            held.append(line)
            openers |= _OPENERS & {line.keyword}
        else:
            yield from _released(held, bool(openers))
            held, openers = [], set()
            yield line, False
        after_a_gap = is_first = False
    yield from _released(held, bool(openers))


def _released(lines: list[Line], opens_a_game: bool) -> list[tuple[Line, bool]]:
    return [(line, opens_a_game and line is lines[0]) for line in lines]

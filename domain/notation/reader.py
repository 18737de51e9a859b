"""Reading notation into records."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Final

from ..limits import MAX_EVENTS
from ..record import Record
from ..refusal import Refusal
from .decoding import split_lines
from .faults import Faults, Misread, Unreadable, fault_at
from .games import check_size, is_heading, split_games, too_large
from .header import read_table
from .lines import TABLE_WORDS, Line
from .move_lines import MoveReader, unknown_line

_OR_A_TITLE: Final = ' If it is a title, put "title:" before it.'


def read_record(text: str) -> Record:
    """The one game in `text`. Raises Unreadable, or a Refusal if it is too large."""
    check_size(text)
    games = split_games(split_lines(text))
    lines = next(games, None)
    if lines is None:
        cause = "There is no game here. One begins with a rules: line and a players: line."
        raise Unreadable([fault_at(1, "", cause)])
    if isinstance(lines, Refusal):
        raise lines
    record = _read_game(lines)
    second = next(games, None)
    if isinstance(second, Refusal):
        raise second
    if second:
        cause = "A second game begins here, and only one can be taken at a time."
        raise Unreadable([fault_at(second[0].number, second[0].text, cause)])
    return record


def read_records(lines: Iterable[str]) -> Iterator[Record | Unreadable | Refusal]:
    """Each game of a file, or what is wrong with it. Only one game is in memory at a time."""
    for game in split_games(lines):
        try:
            yield game if isinstance(game, Refusal) else _read_game(game)
        except (Unreadable, Refusal) as error:
            yield error


def _read_game(lines: list[Line]) -> Record:
    faults = Faults()
    # The header runs to its last table line before a move, so a slip in it hides nothing below.
    above = list(takewhile(lambda line: line.keyword in (*TABLE_WORDS, None), lines[:100]))
    while above and above[-1].keyword is None:
        above.pop()
    heading = list(takewhile(is_heading, above))
    for line in above[len(heading) :]:
        if line.keyword is None:
            faults.add(line.number, line.text, unknown_line(line, TABLE_WORDS) + _OR_A_TITLE)
    table = read_table(heading, [line for line in above if line.keyword], lines[0], faults)
    if table is None:
        raise faults.error()
    reader = MoveReader(table)
    lines[:] = reversed(lines[len(above) :])
    while lines:
        line = lines.pop()  # Letting each go makes room for the game that is built from them.
        try:
            reader.read(line)
        except Misread as cause:
            reader.game.lose()
            faults.add(line.number, line.text, cause)
        if len(reader.lines) > MAX_EVENTS:
            raise too_large(line.number, MAX_EVENTS, "events")
    faults.check()
    return Record(table, tuple(reader.game.moves), tuple(reader.lines))

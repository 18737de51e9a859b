"""Reading notation into records, one for each game of a text."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import takewhile

from ...limits import MAX_EVENTS
from ...moves import Move
from ...record import Record
from ...refusal import Refusal
from ..faults import Faults, Misread, Unreadable, fault_at, too_large
from ..text import split_lines
from .draft import GameSoFar
from .games import split_games
from .header import OR_A_TITLE, read_header
from .lines import HEADER_WORDS, TABLE_WORDS, TERMS, Line
from .moves import read_line, unknown_line
from .notes import Notes
from .size import check_size
from .typed.header import preset_in
from .typed.players import drop_full_stops
from .typed.title import title_and_lines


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
    faults, notes = Faults(), Notes()
    drop_full_stops(lines)
    header = _take_header(lines, faults, notes)
    draft = GameSoFar(header.table, notes, watch)
    lines.reverse()
    while lines:
        line = lines.pop()  # Dropping each line as it is read frees memory for the game.
        try:
            read_line(draft, line)
        except Misread as cause:
            draft.game.lose_track()
            faults.add(line.number, line.text, cause)
        if len(draft.lines) > MAX_EVENTS:
            raise too_large(line.number, MAX_EVENTS, "events")
    faults.check()
    draft.close_deal(is_over=False)
    moves, places = tuple(draft.game.moves), tuple(draft.lines)
    return replace(header, moves=moves, lines=places, notices=notes.notices())


def _take_header(lines: list[Line], faults: Faults, notes: Notes) -> Record:
    """Read a game's header and take it out of `lines`, but for any line that names the dealer."""
    # The header runs to its last table line before a move, so a slip in it hides nothing below.
    words = (*HEADER_WORDS, None, "hand", "deal")
    above = list(takewhile(lambda line: line.keyword in words, lines[:100]))
    while above and not (above[-1].keyword in HEADER_WORDS or preset_in(above[-1].sealed)):
        above.pop()
    start, length = lines[0], len(above)
    heading, above = title_and_lines(above)
    for line in above:
        if line.keyword is None:
            faults.add(line.number, line.text, unknown_line(line, TABLE_WORDS) + OR_A_TITLE)
    table_lines = [line for line in above if line.keyword in (*TABLE_WORDS, *TERMS)]
    header = read_header(heading, table_lines, start, faults, notes)
    if header is None:
        raise faults.error()
    dealers = (line for line in above if line.keyword in ("deal", "dealer"))
    lines[:length] = [line._replace(keyword="dealer") for line in dealers]
    return header

"""Reading a score sheet into a record for each of its games.

Each step brings the sheet nearer to a plain list of hands: `grid` finds the rows, `blocks` the
headers, `columns` the players, `pages` the tables that hold scores, `rows` and `hands` the hands,
and `games` which of them belong together. Then `tricks` or `chips` makes the moves.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Final

from ...limits import MAX_CHIPS
from ...moves import Move
from ...notices import Notice
from ...record import Record
from ...refusal import Refusal, counted
from ...table import Table
from ..dates import DateOrder
from ..faults import Faults, Misread, checked_label
from .chips import play_chips, read_winnings, who_has_chips
from .columns import Cells as Cells
from .columns import Options
from .games import SheetGame, games_of
from .grid import read_tabs
from .hands import HandReader, give_days
from .pages import PageReader
from .scorer import Scorer
from .totals import chips_notices
from .tricks import marks_passes, play_tricks, who_played

_MOST_NOTICES: Final = 20  # for one game
_LEAST_CHIP: Final = Decimal("0.0001")


def read_sheet(
    text: str,
    table: Table,
    date_order: DateOrder | None = None,
    *,
    watch: Callable[[Move], None] | None = None,
    cells: Cells = "tricks",
    chip: Decimal | None = None,
) -> list[Record]:
    """Read a score sheet into a record for each of its games, with row numbers for `lines`.

    Each game is played at `table`, with the sheet's players and date. `table.players` may be
    empty: a heading that names one of them takes that player's ids. `watch` is as in
    `read_record`. `cells` says what the players' cells hold, and `chip` is one chip's worth if
    they hold money.

    Raises Unreadable, also for rows that the rules refuse, or a Refusal if a game is too large.
    """
    if chip is not None and not (chip.is_finite() and _LEAST_CHIP <= chip <= MAX_CHIPS):
        detail = f"A chip's worth must be from {_LEAST_CHIP} to {MAX_CHIPS:,}."
        raise Refusal("invalid_request", detail)
    options, faults = Options(table, date_order, cells, chip), Faults("row")
    page_reader, hand_reader = PageReader(options), HandReader(options, faults)
    pages = page_reader.read(read_tabs(text))
    for page in pages:
        hand_reader.read(page)
    give_days(hand_reader.hands, options)
    games = games_of(hand_reader.hands, cells)
    records = list(_records(games, options, faults, watch, page_reader.notices))
    faults.check()
    if not records:
        raise pages[0].block.header.refusal("No hand follows this row of names.")
    return records


def _records(
    games: list[SheetGame],
    options: Options,
    faults: Faults,
    watch: Callable[[Move], None] | None,
    notices: list[Notice],
) -> Iterator[Record]:
    """Play each game. `notices` are of the whole sheet, and go with the first."""
    winnings = {} if options.cells == "tricks" else read_winnings(games, options, faults)
    sheet_marks_passes = not winnings and any(map(marks_passes, games))
    is_dated = any(game.hands[0].written_day for game in games)
    games_on: Counter[date | None] = Counter()
    season: Counter[str] = Counter()  # each player's net in the games so far
    for game in games:
        first, table, names = game.hands[0], options.table, game.names
        if (chips := winnings.get(game)) is None:
            seated = who_played(game, table, sheet_marks_passes=sheet_marks_passes)
        elif chips.rows:
            seated = who_has_chips(game, chips)
            table = replace(table, starting_chips=table.starting_chips or chips.starting_chips)
        else:  # It was only a row of starting chips.
            continue
        games_on[first.day] += 1
        table = replace(table, played_on=first.day, title=table.title or first.title)
        try:
            table = _with_its_id(table, games_on[first.day], is_dated=is_dated)
            scorer = Scorer(table, {each: names[each] for each in seated}, faults, watch)
        except Misread as cause:
            faults.add(first.row.number, str(first.row), cause)
            continue
        for hand in play_chips(chips, scorer, options) if chips else play_tricks(game, scorer):
            for line in hand.footers:
                hand.notices += chips_notices(line, hand.page.columns, scorer, season, options)
        season.update(scorer.net)
        yield Record(
            scorer.table, tuple(scorer.moves), tuple(scorer.lines), _notices(game, notices)
        )
        notices = []


def _with_its_id(table: Table, count: int, *, is_dated: bool) -> Table:
    """Add the date to a game's id, and a count to the ids of that date's later games."""
    if not table.external_id:
        return table
    day = f"/{table.played_on}" if is_dated and table.played_on else ""
    whole = table.external_id + day + (f"/{count}" if count > 1 else "")
    return replace(table, external_id=checked_label(whole, "An id with its date"))


def _notices(game: SheetGame, more: list[Notice]) -> tuple[Notice, ...]:
    """Give a game's notices in the order of their rows, and no more than anyone would read."""
    found = [each for header in game.headers for each in header.notices] + more
    found += [each for hand in game.hands for each in hand.notices]
    notices = sorted(dict.fromkeys(found), key=lambda notice: notice.line or 0)
    if len(notices) > _MOST_NOTICES:
        rest = notices[_MOST_NOTICES - 1 :]
        detail = f"From here on, {counted(len(rest), 'more notice')} are left out."
        notices[_MOST_NOTICES - 1 :] = [replace(rest[0], detail=detail)]
    return tuple(notices)

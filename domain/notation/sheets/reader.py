"""Reading a score sheet into a record for each of its games.

Each step brings the sheet nearer to a plain list of hands: `grid` finds the rows, `blocks` the
headers, `columns` the players, `pages` the tables that hold scores, `rows` and `hands` the hands,
and `games` which of them belong together. Then `tricks` or `chips` makes the moves.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Final

from ...limits import MAX_CHIPS
from ...moves import Move
from ...notices import Notice
from ...play.settlement import judge_close
from ...record import Record
from ...refusal import Refusal, counted
from ...table import Table
from ..dates import DateOrder
from ..faults import Faults, Misread, checked_label
from .chips import Winnings, play_chips, read_winnings, who_has_chips
from .columns import Cells as Cells
from .columns import Options
from .games import SheetGame, games_of
from .grid import read_tabs
from .hands import HandReader, SheetHand, give_days
from .pages import PageReader
from .scorer import Scorer
from .totals import chips_notice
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
    if games:
        games[0].notices += page_reader.notices
    records = list(_Season(games, options, faults, watch).records())
    faults.check()
    if not records:
        raise pages[0].block.header.refusal("No hand follows this row of names.")
    return records


class _Season:
    """All the games of a sheet, which share its ids and its totals of chips."""

    def __init__(
        self,
        games: list[SheetGame],
        options: Options,
        faults: Faults,
        watch: Callable[[Move], None] | None,
    ) -> None:
        self._games, self._options, self._faults, self._watch = games, options, faults, watch
        is_of_tricks = options.cells == "tricks"
        self._winnings = {} if is_of_tricks else read_winnings(games, options, faults)
        self._marks_passes = is_of_tricks and any(map(marks_passes, games))
        self._is_dated = any(game.hands[0].written_day for game in games)
        self._games_on: Counter[date | None] = Counter()
        self._net: Counter[str] = Counter()  # in the games so far

    def records(self) -> Iterator[Record]:
        for game in self._games:
            winnings = self._winnings.get(game)
            if winnings and not winnings.rows:  # It was only a row of starting chips.
                continue
            try:
                scorer = self._scorer(game, winnings)
            except Misread as cause:
                self._faults.add(game.hands[0].row.number, str(game.hands[0].row), cause)
                continue
            if winnings:
                hands = play_chips(winnings, scorer, self._options)
            else:
                hands = play_tricks(game, scorer)
            for hand in hands:
                self._check_footers(hand, scorer)
            self._net.update(scorer.net)
            yield Record(scorer.table, tuple(scorer.moves), tuple(scorer.lines), _notices(game))

    def _scorer(self, game: SheetGame, winnings: Winnings | None) -> Scorer:
        table, names = self._options.table, game.names
        if winnings:
            seated = who_has_chips(game, winnings)
            table = replace(table, starting_chips=table.starting_chips or winnings.starting_chips)
        else:
            seated = who_played(game, table, sheet_marks_passes=self._marks_passes)
        title = table.title or game.hands[0].title
        table = replace(table, played_on=game.day, title=title, external_id=self._id_for(game))
        return Scorer(table, {each: names[each] for each in seated}, self._faults, self._watch)

    def _id_for(self, game: SheetGame) -> str | None:
        self._games_on[game.day] += 1
        if not (given := self._options.table.external_id):
            return given
        dated = f"{given}/{game.day}" if self._is_dated and game.day else given
        count = self._games_on[game.day]
        return checked_label(dated if count == 1 else f"{dated}/{count}", "An id with its date")

    def _check_footers(self, hand: SheetHand, scorer: Scorer) -> None:
        if not hand.footers:
            return
        net, state = scorer.net, scorer.game.state
        season = {each: self._net[each] + net.get(each, 0) for each in hand.page.columns.players}
        nets: list[Mapping[str, int]] = [net, season]
        if not state.closed:  # The sheet may have shared out the pool.
            shares = zip(net, judge_close(state).delta, strict=True)
            nets.append({player: net[player] + share for player, share in shares})
        for line in hand.footers:
            if notice := chips_notice(line, hand.page.columns, nets, self._options):
                hand.notices.append(notice)


def _notices(game: SheetGame) -> tuple[Notice, ...]:
    """Give a game's notices in the order of their rows, and no more than anyone would read."""
    headers = {id(hand.page.columns): hand.page.columns for hand in game.hands}
    found = [each for columns in headers.values() for each in columns.notices] + game.notices
    found += [each for hand in game.hands for each in hand.notices]
    notices = sorted(dict.fromkeys(found), key=lambda notice: notice.line or 0)
    if len(notices) > _MOST_NOTICES:
        rest = notices[_MOST_NOTICES - 1 :]
        detail = f"From here on, {counted(len(rest), 'more notice')} are left out."
        notices[_MOST_NOTICES - 1 :] = [replace(rest[0], detail=detail)]
    return tuple(notices)

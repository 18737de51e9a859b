"""The hands of a score sheet, each with what the lines and columns around it say of it."""

from dataclasses import dataclass, field
from datetime import date, time
from functools import cache
from itertools import zip_longest

from ...notices import Notice
from ...refusal import counted
from ...table import name_key
from ..dates import AmbiguousDate, days_meant, is_date, order_of, read_date, time_in
from ..faults import Faults, Misread, checked_label, cited
from .captions import Caption, Wording, begins_a_game, read_caption
from .columns import Columns, Options
from .grid import Row
from .marks import is_score
from .pages import SheetPage
from .rows import SortedRow, number_in, sorted_rows
from .totals import RunningSums


@dataclass(slots=True, eq=False)
class SheetHand:
    """One row of scores: a hand, or in a sheet of chips perhaps a whole evening."""

    row: Row
    page: SheetPage
    title: str | None
    written_day: Wording | None
    group: tuple[object, ...]  # hands that differ in this are never of one game
    section: int  # hands that differ in this are of one game only if their numbers go on
    number: tuple[int, ...] | None  # its round, if it has one, and its hand
    clock: time | None
    is_blank: bool
    day: date | None = None
    start: Row | None = None  # the row of starting chips next to it
    footers: list[SortedRow] = field(default_factory=list)  # the totals of chips below it
    notices: list[Notice] = field(default_factory=list)

    def cell(self, player: str) -> str:
        """Give a player's cell. One who has no column on this page is away."""
        column = self.page.columns.players.get(player)
        return "away" if column is None else self.row.cell(column)

    def assume(self, detail: str) -> None:
        self.notices.append(self.row.notice("assumed", detail))


class HandReader:
    """A reader of pages in their order, which carries titles, dates and totals along."""

    def __init__(self, options: Options, faults: Faults) -> None:
        self._options, self._faults = options, faults
        self._sums = RunningSums(options, faults)
        self.hands: list[SheetHand] = []
        self._last: SheetHand | None = None  # that has scores
        self._title: str | None = None
        self._day: Wording | None = None
        self._part = self._section = 0
        self._labels: dict[int, str] = {}  # of the game, by column
        self._round = 0
        self._start: Row | None = None
        self._asides: list[Row] = []
        self._notices: list[Notice] = []  # that wait for a hand
        self._has_totals = False
        self._days_meant = cache(days_meant)

    def read(self, page: SheetPage) -> None:
        self._turn_to(page)
        lines = sorted_rows(page.block.rows, page.columns, self._options)
        for line, below in zip_longest(lines, lines[1:]):
            row, figures = line.row, self._sums.figures(line.row, page.columns)
            if line.kind == "hand" and self._sums.are_in(row, figures, below, page.columns):
                line = line._replace(kind="totals")
            if line.kind != "aside":
                self._pass_over_asides()
            match line.kind:
                case "hand" | "blank":
                    self._take_hand(line, page, figures)
                case "totals":
                    self._take_totals(line, page.columns)
                case "start":
                    self._take_start(row, page.columns)
                case "date" | "game":
                    self._take_caption(read_caption([row], takes_date=True))
                    self._part += line.kind == "game"
                case _:
                    self._asides.append(row)
        self._pass_over_asides()
        if self._start and self._last:  # It is at the foot of a sheet that runs backwards.
            self._last.start, self._start = self._start, None

    def _turn_to(self, page: SheetPage) -> None:
        top = (*page.block.caption, page.block.header)[0]
        if page.begins_a_tab or top.begins_a_file:
            self._day = None
        if page.begins_a_tab:
            self._title = None
        title, caption = self._title, page.block.caption
        self._take_caption(page.caption)
        self._part += page.begins_a_tab or (
            title != self._title and any(map(begins_a_game, caption))
        )
        self._section += bool(top.begins_a_file or caption or self._has_totals)
        if caption and self._day and not page.caption.date and "date" not in page.columns.others:
            detail = f"This table has no date, so it is given the last, {cited(self._day.text)}."
            self._notices.append(top.notice("assumed", detail))
        self._sums.begin("page")

    def _take_caption(self, caption: Caption) -> None:
        self._day = caption.date or self._day
        self._notices += caption.notices
        if (title := caption.title) and name_key(title.text) and not self._options.table.title:
            try:
                self._title = checked_label(title.text, "A title")
            except Misread as cause:
                raise title.row.refusal(cause) from None

    def _take_start(self, row: Row, columns: Columns) -> None:
        if is_date(columns.read(row, "date")):
            self._take_place(row, columns)
        if self._options.cells == "running":
            self._start = row
        else:
            self._asides.append(row)

    def _take_place(self, row: Row, columns: Columns) -> bool:
        """Take a row's date and game, which hold for the rows below. Say if the date is another."""
        written = columns.read(row, "date")
        is_a_new_day = bool(written) and (self._day is None or written != self._day.text)
        if is_a_new_day:
            self._day = Wording(row, written)
        games = columns.others.get("game", ())
        self._labels = {at: name_key(row.cell(at)) or self._labels.get(at, "") for at in games}
        return is_a_new_day

    def _take_hand(self, line: SortedRow, page: SheetPage, figures: dict[str, int]) -> None:
        row, columns = line.row, page.columns
        is_a_new_day = self._take_place(row, columns)
        number = self._number(row, columns)
        if line.kind == "blank" and (is_a_new_day or not (number or columns.read(row, "date"))):
            return
        clock = columns.read(row, "time").replace(".", ":", 1) or columns.read(row, "date")
        hand = SheetHand(
            row,
            page,
            self._title,
            self._day,
            (self._part, *self._labels.values()),
            self._section,
            number,
            time_in(clock) if clock else None,
            is_blank=line.kind == "blank",
        )
        self.hands.append(hand)
        if line.is_odd:
            hand.assume(f"{cited(row.words)} is read as a hand, not a footer.")
        if "(" in columns.read(row, "hand")[1:]:
            detail = "Remarks beside the hands' numbers are passed over. Give a dealer a column."
            hand.notices.append(columns.header.notice("passed_over", detail))
        if not hand.is_blank:
            self._take_scores(hand, figures)

    def _take_scores(self, hand: SheetHand, figures: dict[str, int]) -> None:
        last = self._last
        self._check_unheaded(hand)
        # A row of starting chips is next to hand 1, which is above it if the sheet runs backwards.
        if self._start and last and last.number == (1,) and (hand.number or ()) > (1,):
            last.start = self._start
        else:
            hand.start = self._start
        hand.notices += self._notices
        self._last, self._start, self._notices, self._has_totals = hand, None, [], False
        if hand.number and hand.number[-1] <= 1:
            self._sums.begin("game")
        day = self._day and self._days_meant(self._day.text)
        self._sums.add(figures, hand.page.columns, {"game": hand.group, "day": day})

    def _number(self, row: Row, columns: Columns) -> tuple[int, ...] | None:
        hand, round_ = number_in(columns.read(row, "hand")), number_in(columns.read(row, "round"))
        if "hand" not in columns.others:
            return None if round_ is None else (round_,)
        self._round = self._round if round_ is None else round_
        if hand is None:
            return None
        return (self._round, hand) if "round" in columns.others else (hand,)

    def _check_unheaded(self, hand: SheetHand) -> None:
        """Refuse a score that is nobody's. Words beside the table are only passed over."""
        row, columns = hand.row, hand.page.columns
        for at in (*columns.others.get("unused", ()), *range(len(columns.roles), len(row.cells))):
            if (cell := row.cell(at)) and is_score(cell):
                cause = f"{cited(cell)} is in column {at + 1}, which has no heading."
                self._faults.add(row.number, str(row), f"{cause} Head it with a name, or Notes.")
                return
            if cell:
                detail = f"Column {at + 1} has no heading, so its words are passed over."
                hand.notices.append(columns.header.notice("passed_over", detail))
                return

    def _take_totals(self, line: SortedRow, columns: Columns) -> None:
        self._has_totals = not line.label.lower().startswith(("sub", "page"))
        if self._sums.check(line, columns):
            if not line.label and self._options.cells != "tricks":
                self._note(line.row.notice("assumed", "This row is taken for the totals."))
        elif self._last and self._last.page.columns is columns:
            self._last.footers.append(line)
        else:
            self._asides.append(line.row)

    def _pass_over_asides(self) -> None:
        if self._asides:
            first, more = self._asides[0], len(self._asides) - 1
            below = f", with {counted(more, 'row')} below it" if more else ""
            detail = f"{cited(first.words)} is no hand, so it is passed over{below}."
            self._note(first.notice("passed_over", detail))
            self._asides = []

    def _note(self, notice: Notice) -> None:
        (self._last.notices if self._last else self._notices).append(notice)


def give_days(hands: list[SheetHand], options: Options) -> None:
    """Read each hand's date. Dates tend to be wrong alike, so the first fault is the only one."""
    texts = {hand.written_day.text for hand in hands if hand.written_day}
    order = options.date_order or order_of(texts)
    day_of = cache(lambda text: read_date(text, order))
    for hand in hands:
        hand.day = options.table.played_on
        if hand.written_day:
            row, text = hand.written_day
            try:
                hand.day = day_of(text)
            except AmbiguousDate as cause:
                raise row.refusal(f"{cause} Or give the sheet's date order: dmy or mdy.") from None
            except Misread as cause:
                raise row.refusal(cause) from None
        elif texts and not hand.day and "date" in hand.page.columns.others and not hand.is_blank:
            raise hand.row.refusal("This row has no date, and no row above it has one.")

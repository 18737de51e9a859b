"""Finding a sheet's pages of scores, and telling them from tables of other kinds."""

from typing import Final, NamedTuple

from ...notices import Notice
from ...table import name_key
from ..dates import days_meant
from ..faults import Unreadable, cited
from .blocks import SIDEWAYS, Block, blocks_of, holds_scores, is_sideways
from .captions import Caption, Wording, date_lines, read_caption
from .columns import Columns, Options, read_columns
from .grid import Row, Tab
from .headings import players_measured, role_named
from .marks import is_score, read_amount, read_mark, tricks_in

_SAY_WHAT_CELLS_HOLD: Final = (
    "give cells=chips for what each row won or lost, or cells=running for the totals so far"
)


class SheetPage(NamedTuple):
    """A block that is understood, and the rows of which are ready to be read."""

    block: Block
    caption: Caption
    columns: Columns
    begins_a_tab: bool


class PageReader:
    """A reader of tabs. It passes over a tab or a table of another kind, such as a summary."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self.notices: list[Notice] = []
        self._pages: list[SheetPage] = []
        self._refusal: Unreadable | None = None  # to raise if nothing else can be read

    def read(self, tabs: list[Tab]) -> list[SheetPage]:
        for tab in tabs:
            self._read_tab(tab)
        if not self._pages:
            raise self._refusal or Row(1, []).refusal("Every tab that has cells is hidden.")
        self._prefer_the_given_date()
        return self._pages

    def _read_tab(self, tab: Tab) -> None:
        named = date_lines(Row(1, [tab.name.replace("_", "-")]))
        day = (
            Wording(Row(1, [f"the tab's name, {tab.name}"]), named[0].date.text) if named else None
        )
        blocks = [block for block in self._blocks(tab, day) if self._is_of_scores(block, day)]
        alike: dict[tuple[str, ...], list[Block]] = {}
        for block in blocks:
            alike.setdefault(_headings(block), []).append(block)
        columns: dict[tuple[str, ...], Columns | None] = {}
        is_first = True
        for block in blocks:
            if (headings := _headings(block)) not in columns:
                columns[headings] = self._columns(alike[headings], day)
            if found := columns[headings]:
                has_own_dates = is_first and block.rows and found.read(block.rows[0], "date")
                caption = read_caption(block.caption, takes_date=not has_own_dates)
                if is_first and not has_own_dates and len(named) == 1:
                    caption = caption._replace(date=caption.date or day)
                self._pages.append(SheetPage(block, caption, found, is_first))
                is_first = False

    def _blocks(self, tab: Tab, day: Wording | None) -> list[Block]:
        cause = "It is hidden."
        if not tab.is_hidden:
            try:
                return blocks_of(tab)
            except Unreadable as refusal:
                if day and any(map(holds_scores, tab.rows)):
                    raise
                self._refusal, cause = self._refusal or refusal, refusal.faults[0].cause
        detail = f"The tab {cited(tab.name)} is passed over. {cause}"
        self.notices.append(Notice("passed_over", detail))
        return []

    def _is_of_scores(self, block: Block, day: Wording | None) -> bool:
        if cause := _other_kind(block, self._options):
            self._pass_over(block, day, cause)
        return not cause

    def _columns(self, blocks: list[Block], day: Wording | None) -> Columns | None:
        header = blocks[0].header
        signs_of_hands = {"hand", "dealer", "date"}
        try:
            columns = read_columns(blocks, self._options)
            if not (cause := _why_nothing_adds_up(blocks, columns, self._options)):
                return columns
            if header.tab:  # It may hold each evening's totals.
                signs_of_hands.remove("date")
        except Unreadable as refusal:
            cause = refusal.faults[0].cause
        is_of_hands = signs_of_hands & set(map(role_named, header.cells)) or len(blocks) > 1
        if is_of_hands or not (self._pages or header.tab):
            raise header.refusal(
                cause + (" If this tab holds no hands, hide it." if header.tab else "")
            )
        self._pass_over(blocks[0], day, cause)
        return None

    def _pass_over(self, block: Block, day: Wording | None, cause: str) -> None:
        self._refusal = block.header.refusal(cause)
        if block.sample and (day or any(map(date_lines, block.caption))):
            raise self._refusal  # To pass over it would lose an evening.
        detail = f"The table headed {cited(block.header.words)} is passed over. {cause}"
        self.notices.append(block.header.notice("passed_over", detail))

    def _prefer_the_given_date(self) -> None:
        """Let `played_on` stand in place of a date at the top, if that is the sheet's only date."""
        (first, *rest), given = self._pages, self._options.table.played_on
        caption, written = first.caption, first.caption.date
        if given and written and not any(page.caption.date for page in rest):
            if given not in days_meant(written.text):
                caption = read_caption(first.block.caption, takes_date=False)
                detail = f"The date is taken to be {given}, as was asked, and not"
                caption.notices.append(
                    written.row.notice("assumed", f"{detail} {cited(written.text)}.")
                )
            self._pages[0] = first._replace(caption=caption._replace(date=None))


def _headings(block: Block) -> tuple[str, ...]:
    return tuple(map(name_key, block.header.cells))


def _other_kind(block: Block, options: Options) -> str | None:
    """Say why a block is not a table of the kind that was asked for, if it is not."""
    rows, header, size = block.sample, block.header, options.table.rules.hand_size
    if not rows:
        return "No hand follows this row of names." if header.tab else None
    if is_sideways(header, rows):
        return SIDEWAYS
    measured = players_measured(header.cells, options.cells)
    named = [
        [row.cell(at) for row in rows]
        for at, heading in enumerate(header.cells)
        if measured.get(at, heading and not role_named(heading))
    ]
    tricks = [map(tricks_in, cells) for cells in named if all(map(read_mark, cells))]
    adding_up = list(map(sum, zip(*tricks, strict=True))).count(size)
    if options.cells == "chips" and len(tricks) == len(named) and adding_up == len(rows) > 1:
        return f"Each row adds up to {size}, so these are tricks: leave out cells=chips."
    if options.cells != "tricks" or (len(tricks) >= 3 and 2 * adding_up > len(rows)):
        return None
    if 2 * sum(map(_is_of_chips, zip(*named, strict=True))) < len(rows):
        return None
    if any(each and each.is_money for cells in named for each in map(read_amount, cells)):
        worth = "and one chip's worth, such as chip=0.10"
        return f"These figures are money, not tricks: {_SAY_WHAT_CELLS_HOLD}, {worth}."
    return f"These figures are chips, not tricks: {_SAY_WHAT_CELLS_HOLD}."


def _is_of_chips(cells: tuple[str, ...]) -> bool:
    amounts = [amount for cell in cells if not read_mark(cell) and (amount := read_amount(cell))]
    return len(amounts) > 1 or any(each.has_currency or each.values[0] < 0 for each in amounts)


def _why_nothing_adds_up(blocks: list[Block], columns: Columns, options: Options) -> str | None:
    """Give the one cause that most rows of tricks share, if they do not add up."""
    rows = [columns.scores(row) for block in blocks for row in block.sample]
    cells, size = {cell for row in rows for cell in row}, options.table.rules.hand_size
    if options.cells != "tricks" or not all(map(is_score, cells)):
        return None
    figures = {c: each.values[0] if (each := read_amount(c)) else tricks_in(c) for c in cells}
    wrong = [
        total for row in rows if (total := sum(map(figures.__getitem__, row))) not in (0, size)
    ]
    if len(wrong) < 2 or 2 * len(wrong) <= len(rows):
        return None
    if set(wrong) in ({3}, {5}):
        return f"The tricks add up to {wrong[0]:.0f}, but under these rules a hand has {size}."
    return (
        f"Most rows do not add up to the {size} tricks of a hand. If a column is no player's, "
        f"head it Notes. If the figures are chips, {_SAY_WHAT_CELLS_HOLD}."
    )

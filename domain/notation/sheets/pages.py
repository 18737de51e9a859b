"""Bringing a sheet's tabs and blocks to pages of scores, and leaving out whatever is not one."""

from ...notices import Notice
from ...table import name_key
from ..dates import days_meant
from ..faults import Unreadable, cited
from .blocks import Block, blocks_of, holds_scores
from .captions import Written, date_lines, read_caption
from .columns import Columns, Options, read_columns
from .grid import Row, Tab
from .hands import Page
from .headings import role_named
from .kinds import other_kind, why_nothing_adds_up


class PageReader:
    """A reader of tabs. It passes over a tab or a table of another kind, such as a summary."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self.notices: list[Notice] = []
        self._has_scores = False
        self._refusal: Unreadable | None = None  # to raise if nothing else can be read

    def read(self, tabs: list[Tab]) -> list[Page]:
        pages = [page for tab in tabs for page in self._pages(tab)]
        if not pages:
            raise self._refusal or Row(1, []).refusal("Every tab that has cells is hidden.")
        return pages

    def _pages(self, tab: Tab) -> list[Page]:
        blocks = self._blocks(tab)
        alike: dict[tuple[str, ...], list[Block]] = {}
        for block in blocks:
            alike.setdefault(_headings(block), []).append(block)
        pages: list[Page] = []
        columns: dict[tuple[str, ...], Columns | None] = {}
        for block in blocks:
            if (headings := _headings(block)) not in columns:
                columns[headings] = self._columns(alike[headings], tab)
            if found := columns[headings]:
                pages.append(self._page(block, found, tab, is_first=not pages))
        return pages

    def _blocks(self, tab: Tab) -> list[Block]:
        if tab.is_hidden:
            detail = f"The tab {cited(tab.name)} is hidden, so it is passed over."
            self.notices.append(Notice("passed_over", detail))
            return []
        try:
            blocks = blocks_of(tab)
        except Unreadable as refusal:
            if _date_in_name(tab) and any(map(holds_scores, tab.rows)):
                raise
            self._refusal = self._refusal or refusal
            detail = f"The tab {cited(tab.name)} is passed over. {refusal.faults[0].cause}"
            self.notices.append(Notice("passed_over", detail))
            return []
        return [block for block in blocks if self._is_of_scores(block, tab)]

    def _is_of_scores(self, block: Block, tab: Tab) -> bool:
        cause = other_kind(block, self._options)
        if cause is None and block.header.tab and not block.sample:
            cause = "No hand follows this row of names."
        if cause:
            self._pass_over(block, tab, cause)
        return cause is None

    def _columns(self, blocks: list[Block], tab: Tab) -> Columns | None:
        try:
            columns = read_columns(blocks, self._options)
            if self._options.cells == "tricks":
                rows = [row for block in blocks for row in block.sample]
                if cause := why_nothing_adds_up(rows, columns, self._options.table.rules.hand_size):
                    raise columns.header.refusal(cause)
        except Unreadable as refusal:
            first, cause = blocks[0], refusal.faults[0].cause
            is_of_hands = {"hand", "date", "dealer"} & set(map(role_named, first.header.cells))
            if is_of_hands or len(blocks) > 1 or not (self._has_scores or first.header.tab):
                hint = " If this tab holds no hands, hide it." if first.header.tab else ""
                raise first.header.refusal(cause + hint) from None
            self._pass_over(first, tab, cause)
            return None
        self._has_scores = True
        return columns

    def _pass_over(self, block: Block, tab: Tab, cause: str) -> None:
        self._refusal = block.header.refusal(cause)
        if block.sample and (_date_in_name(tab) or any(map(date_lines, block.caption))):
            raise self._refusal  # To pass over it would lose an evening.
        detail = f"The table headed {cited(block.header.words)} is passed over. {cause}"
        self.notices.append(block.header.notice("passed_over", detail))

    def _page(self, block: Block, columns: Columns, tab: Tab, *, is_first: bool) -> Page:
        top = block.rows[0] if block.rows else block.header
        has_own_dates = is_first and bool(block.rows and columns.read(top, "date"))
        caption = read_caption(block.caption, takes_date=not has_own_dates)
        if is_first and not caption.date and not has_own_dates and (text := _date_in_name(tab)):
            caption = caption._replace(date=Written(Row(1, [f"the tab's name, {tab.name}"]), text))
        return Page(block, caption, columns, begins_a_tab=is_first)


def with_the_given_date(pages: list[Page], options: Options) -> list[Page]:
    """Let `played_on` stand in place of a date at the top, if that is the sheet's only date."""
    first, given = pages[0], options.table.played_on
    if not given or not (written := first.caption.date):
        return pages
    if any(page.caption.date for page in pages[1:]):
        return pages
    caption = first.caption
    if given not in days_meant(written.text):
        caption = read_caption(first.block.caption, takes_date=False)
        detail = f"The date is taken to be {given}, as was asked, and not {cited(written.text)}."
        caption.notices.append(written.row.notice("assumed", detail))
    return [first._replace(caption=caption._replace(date=None)), *pages[1:]]


def _headings(block: Block) -> tuple[str, ...]:
    return tuple(map(name_key, block.header.cells))


def _date_in_name(tab: Tab) -> str | None:
    dates = date_lines(Row(1, [tab.name.replace("_", "-")]))
    return dates[0].date.text if len(dates) == 1 else None

"""The grid of a score sheet: its tabs, its separator, and its rows of cells."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import Final, NamedTuple

from ...limits import MAX_EVENTS
from ...notices import Notice, NoticeCode
from ...refusal import Refusal
from ..faults import Unreadable, cited, fault_at
from ..text import LONGEST_LINE, RULED, split_lines
from .marks import is_figure
from .unpacker import HIDDEN_TAB, TAB

_SEPARATOR_LINE: Final = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)
_LONE_QUOTE: Final = r'"(?= ?(?:[,;\t|\r\n]|\Z))'
_QUOTES: Final = re.compile(rf'(?<![^,;\t|\r\n \ufeff])(?:({_LONE_QUOTE})|"(?:[^"]|"")*+")|(")')
_SEPARATORS: Final = ",;\t|"
_DITTO: Final = "\u3003"
_BYTE_ORDER_MARK: Final = "\ufeff"
_ROWS_TO_LOOK_AT: Final = 50


class Row(NamedTuple):
    """A sheet's row, numbered as a spreadsheet shows it, less the empty cells at its end."""

    number: int
    cells: list[str]
    tab: str = ""  # its name, if there are several
    follows_a_gap: bool = False
    begins_a_file: bool = False

    def __str__(self) -> str:
        return (f"tab {self.tab}: " if self.tab else "") + ", ".join(self.cells)

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def words(self) -> str:
        return " ".join(" ".join(self.cells).split())

    def notice(self, code: NoticeCode, detail: str) -> Notice:
        where = f" This is in the tab {cited(self.tab)}." if self.tab else ""
        return Notice(code, detail + where, self.number)

    def refusal(self, cause: object) -> Unreadable:
        return Unreadable([fault_at(self.number, str(self), cause)], "row")


class Tab(NamedTuple):
    """A tab of a workbook or, with no name, the whole of a CSV file."""

    name: str
    rows: list[Row]
    is_hidden: bool = False


def read_tabs(text: str) -> list[Tab]:
    text = _with_plain_dittos(text.removeprefix(_BYTE_ORDER_MARK).rstrip("\x1a"))
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda mark: _fit(text, mark))
    tabs, top = [Tab("", [])], 0
    for row in _unglued(_rows(text, separator)):
        if row.cells[0] in (TAB, HIDDEN_TAB):
            tabs.append(Tab(row.cell(1), [], is_hidden=row.cells[0] == HIDDEN_TAB))
            top = row.number
        else:
            tabs[-1].rows.append(row._replace(number=row.number - top) if top else row)
    tabs = [tab for tab in tabs if tab.rows or tab.is_hidden] or tabs[:1]
    if len(tabs) > 1:
        for tab in tabs:
            tab.rows[:] = [row._replace(tab=tab.name) for row in tab.rows]
    return tabs


def _with_plain_dittos(text: str) -> str:
    """Respell the quotation marks that stand alone in their cells, if they can be ditto marks.

    They can if all the others are in pairs, and each is in a line of three cells or more.
    """
    if '"' not in text or any(found[2] for found in _QUOTES.finditer(text)):
        return text
    plain = _QUOTES.sub(lambda found: _DITTO if found[1] else found[0], text)
    lines = (line for line in split_lines(plain) if _DITTO in line)
    return plain if all(sum(map(line.count, _SEPARATORS)) >= 2 for line in lines) else text


def _unglued(rows: Iterator[Row]) -> Iterator[Row]:
    """Part a file's last row from the next file's header, where no line end came between them."""
    top: list[str] = []
    for row in rows:
        top = top or row.cells
        at = len(top) - 1
        is_glued = at >= 2 and len(row.cells) >= at + 3 and row.cells[at].endswith(top[0])
        if is_glued and top[0] and any(map(is_figure, row.cells[:at])):
            last = row.cells[at].removesuffix(top[0]).rstrip(_BYTE_ORDER_MARK)
            yield row._replace(cells=[*row.cells[:at], last])
            yield Row(row.number, [top[0], *row.cells[at + 1 :]], "", True, True)
        else:
            yield row


def _rows(text: str, separator: str, *, strict: bool = True) -> Iterator[Row]:
    length, begins_a_file = 0, False

    def lines() -> Iterator[str]:
        """Give the lines, but stop at an overlong row: `csv` bounds only the size of a cell."""
        nonlocal length, begins_a_file
        for line in split_lines(text):
            if (length := length + len(line)) > LONGEST_LINE:
                raise csv.Error
            begins_a_file |= line.startswith(_BYTE_ORDER_MARK)
            line = line.lstrip(_BYTE_ORDER_MARK + "\x1a")
            yield "\n" if _SEPARATOR_LINE.fullmatch(line) else line

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=strict)
    number = last = 0
    try:
        for number, written in enumerate(reader, 1):
            if number > MAX_EVENTS:
                raise Refusal("too_large", f"A score sheet has at most {MAX_EVENTS:,} rows.")
            length = 0
            cells = [cell.strip() for cell in written]
            while cells and not cells[-1]:
                cells.pop()
            if not all(RULED.fullmatch(cell.strip(":")) for cell in cells if cell):
                yield Row(number, cells, "", begins_a_file or number > last + 1, begins_a_file)
                last, begins_a_file = number, False
    except csv.Error:
        cause = "A quotation mark is unclosed or out of place, or the row is far too long."
        raise Unreadable([fault_at(number + 1, "", cause)], "row") from None


def _fit(text: str, separator: str) -> tuple[int, int]:
    """Score a possible separator: the right one sets the most figures, and then cells, apart."""
    rows = islice(_rows(text[:20_000], separator, strict=False), _ROWS_TO_LOOK_AT)
    cells = [cell for row in rows for cell in row.cells]
    return sum(map(is_figure, cells)), len(cells)

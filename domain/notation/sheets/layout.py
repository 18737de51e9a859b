"""The layout of a score sheet: its separator, its rows, its header and what each column holds."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import Final, Literal, NamedTuple, TypeAlias

from ...limits import MAX_EVENTS
from ...refusal import Refusal
from ..dates import is_date
from ..faults import Unreadable, fault_at
from ..text import DASHES, LONGEST_LINE, RULED, plain, split_lines

Role: TypeAlias = Literal["player", "date", "dealer", "miss", "defender", "hand", "note", "unused"]

_HEADINGS: Final[dict[Role, tuple[str, ...]]] = {
    "date": ("date", "played-on"),
    "dealer": ("dealer", "dealt-by"),
    "miss": ("miss", "widow"),
    "defender": ("defender",),
    "hand": ("hand", "hand-no", "hand-number", "hand-#", "deal", "round", "no", "number", "#"),
    "note": ("note", "notes", "comment", "comments", "remarks", "total", "sum"),
}
_ROLES: Final = {heading: role for role, headings in _HEADINGS.items() for heading in headings}
_SEPARATOR_LINE: Final = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)
_LIKE_A_SCORE: Final = re.compile(rf"[{DASHES}]|\d(?:[.,]\d+)?|one|two|three|pass", re.IGNORECASE)
_ROWS_TO_LOOK_AT: Final = 50
_MOST_COLUMNS: Final = 100


class Row(NamedTuple):
    """A sheet's row, numbered as a spreadsheet shows it, less the empty cells at its end."""

    number: int
    cells: list[str]

    def __str__(self) -> str:
        return ", ".join(self.cells)

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Sheet(NamedTuple):
    """A score sheet's text, with its header found and a role given to each column."""

    title: list[Row]
    header: Row
    roles: list[Role]
    text: str
    separator: str

    def rows(self) -> Iterator[Row]:
        """Give the rows below the header, less comments and its repeats on later pages."""
        for row in _rows(self.text, self.separator):
            is_a_comment = row.cells[0].startswith("# ")
            if (
                row.number > self.header.number
                and row.cells != self.header.cells
                and not is_a_comment
            ):
                yield row

    def columns(self, role: Role) -> list[int]:
        return [column for column, each in enumerate(self.roles) if each == role]


def read_layout(text: str) -> Sheet:
    text = text.removeprefix("\ufeff").rstrip("\x1a")
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(",;\t|", key=lambda mark: _fit(text, mark))
    rows = list(islice(_rows(text, separator), _ROWS_TO_LOOK_AT))
    place = _header_place(rows)
    header, below = rows[place], rows[place + 1 :]
    if len(header.cells) > _MOST_COLUMNS:
        raise Refusal("too_large", f"A score sheet has at most {_MOST_COLUMNS} columns.")
    roles = [_role(header, column, below) for column in range(len(header.cells))]
    return Sheet(rows[:place], header, roles, text, separator)


def _rows(text: str, separator: str, *, strict: bool = True) -> Iterator[Row]:
    length = 0

    def lines() -> Iterator[str]:
        """Give the lines, but stop at an overlong row: `csv` bounds only the size of a cell."""
        nonlocal length
        for line in split_lines(text):
            if (length := length + len(line)) > LONGEST_LINE:
                raise csv.Error
            yield line

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=strict)
    number = 0
    try:
        for number, written in enumerate(reader, 1):
            if number > MAX_EVENTS:
                raise Refusal("too_large", f"A score sheet has at most {MAX_EVENTS:,} rows.")
            length = 0
            cells = [cell.strip() for cell in written]
            while cells and not cells[-1]:
                cells.pop()
            if cells and not (len(cells) == 1 and RULED.fullmatch(cells[0])):
                yield Row(number, cells)
    except csv.Error:
        cause = "A quotation mark is unclosed or out of place, or the row is far too long."
        raise Unreadable([fault_at(number + 1, "", cause)], "row") from None


def _fit(text: str, separator: str) -> tuple[int, int]:
    """Score a possible separator: the right one sets the most scores, and then cells, apart."""
    rows = islice(_rows(text[:20_000], separator, strict=False), _ROWS_TO_LOOK_AT)
    cells = [cell for row in rows for cell in row.cells]
    return sum(map(_is_like_a_score, cells)), len(cells)


def _header_place(rows: list[Row]) -> int:
    """Find the header: the last wide row above the scores, or the last with a known heading."""
    wide: list[int] = []
    for place, row in enumerate(rows):
        filled = [cell for cell in row.cells if cell]
        scores = sum(map(_is_like_a_score, filled))
        if scores and (wide or scores > max(len(filled) - 3, 1)):
            break
        if len(filled) >= 3:
            wide.append(place)
    if not wide:
        first = rows[0] if rows else Row(1, [])
        cause = "Above the scores there must be a row with the names of three players or more."
        raise Unreadable([fault_at(first.number, str(first), cause)], "row")
    return max(wide, key=lambda place: (any(map(_named_role, rows[place].cells)), place))


def _role(header: Row, column: int, rows: list[Row]) -> Role:
    heading = header.cells[column]
    if role := _named_role(heading):
        return role
    if is_date(next((cell for row in rows if (cell := row.cell(column))), "")):
        return "date"
    # A first column with no heading numbers the rows, as pandas writes them.
    return "player" if heading else "unused" if column else "hand"


def _named_role(heading: str) -> Role | None:
    return _ROLES.get(plain(heading.rstrip(":")))


def _is_like_a_score(cell: str) -> bool:
    return _LIKE_A_SCORE.fullmatch(cell) is not None

"""Sorting the rows of a block into hands, totals, date lines, and what is passed over."""

import re
from typing import Final, Literal, NamedTuple, TypeAlias

from ...table import name_key
from ..dates import is_date
from .captions import begins_a_game, date_lines
from .columns import Columns, Options
from .grid import Row
from .headings import Role, label_in
from .marks import PARTS, is_figure, is_score, read_mark, tricks_in

Kind: TypeAlias = Literal["hand", "blank", "start", "totals", "date", "game", "aside", "doubt"]

_NUMBERING: Final[tuple[Role, ...]] = ("hand", "round", "date", "time")
_ROW_IN_ONE_CELL: Final = re.compile(r"\d[,;\t|]{1,9}[-\d][^ ]{0,9}[,;\t|]")
_PLAIN_NUMBER: Final = re.compile(r"^\D{0,8}\d++[a-z]{0,2}\b(?![ -]?[a-z]{3})", re.IGNORECASE)
_DIGIT: Final = re.compile(r"\d")
_NUMBER: Final = re.compile(r"\D{0,8}?([0-9]{1,9})")


class SortedRow(NamedTuple):
    """A row, with what it is and any words that label it."""

    row: Row
    kind: Kind
    label: str = ""
    is_odd: bool = False  # a hand that is labelled or placed as a footer would be


def number_in(cell: str) -> int | None:
    """Give the number in a cell such as `3`, `3.` or `Hand 3`."""
    return int(found[1]) if (found := _NUMBER.match(cell)) else None


def sorted_rows(rows: list[Row], columns: Columns, options: Options) -> list[SortedRow]:
    """Say what each row of a block is. None is left in doubt."""
    lines: list[SortedRow] = []
    last_hand: SortedRow | None = None
    is_below_totals = False
    for row in rows:
        line = _line(row, columns, options, last_hand, is_below_totals)
        if line.kind == "hand":
            could_be_anything = line.label or options.cells != "tricks"
            is_odd = is_below_totals or (could_be_anything and _has_a_number(last_hand, columns))
            if is_odd and (line.label or not _is_numbered(row, columns)):
                line = line._replace(is_odd=True)
            last_hand = line
        if line.kind == "totals":
            is_below_totals = last_hand is not None
        elif line.kind in ("hand", "date", "game", "start"):
            is_below_totals = False
        lines.append(line)
    return _settled(lines, columns)


def _settled(lines: list[SortedRow], columns: Columns) -> list[SortedRow]:
    """Decide the rows that are told by what comes below them."""
    below: SortedRow | None = None
    for place, line in reversed(list(enumerate(lines))):
        if line.kind == "doubt":  # It is a footer, unless the hands go on. Then it has a fault.
            line = line._replace(kind="hand" if below and below.kind == "hand" else "aside")
        elif line.kind in ("date", "game"):  # It heads no hands if another date comes first.
            is_dated = below and (below.kind == "date" or is_date(columns.read(below.row, "date")))
            if below is None or (line.kind == "date" and is_dated):
                line = line._replace(kind="aside")
        lines[place] = line
        below = below if line.kind == "aside" else line
    return lines


def _line(
    row: Row, columns: Columns, options: Options, last_hand: SortedRow | None, is_below_totals: bool
) -> SortedRow:
    label = _label(row, columns, is_below_totals)
    cells = [cell for cell in columns.scores(row) if cell]
    if len(row.cells) == 1 and _ROW_IN_ONE_CELL.search(row.cells[0]):
        raise row.refusal("This row has another separator than the rest. Use one throughout.")
    if known := label_in(label):
        if label in cells and len(row.cells) > len(columns.roles):
            row = row._replace(cells=row.cells[1:])  # The label has pushed the figures along.
        if known == "totals" and options.cells == "running" and last_hand is None:
            known = "start"
        if known == "totals" or (known == "start" and any(map(is_figure, cells))):
            return SortedRow(row, known, label)
        return SortedRow(row, "date" if date_lines(row) else "aside", label)
    marks = list(map(read_mark, cells))
    if options.cells != "tricks" and marks and all(m and isinstance(m.score, str) for m in marks):
        return SortedRow(row, "blank")
    if begins_a_game(row) and not any(map(is_score, cells[1:])):
        return SortedRow(row, "game")
    if not any(map(is_score, cells)):
        return SortedRow(row, _without_scores(row, columns, is_below_totals), label)
    if is_below_totals and label:
        return SortedRow(row, "aside", label)
    if not is_below_totals and not label:
        return SortedRow(row, "hand")
    if options.cells == "tricks":
        is_a_hand = all(marks) and sum(map(tricks_in, cells)) == options.table.rules.hand_size
    else:  # Any figures could be chips, so the row must be labelled as the hands are.
        is_a_hand = last_hand is None or bool(last_hand.label) == bool(label)
    if is_below_totals and _is_numbered(row, columns):
        is_a_hand = 2 * sum(map(is_score, cells)) > len(cells)
    elif is_below_totals and last_hand and _is_numbered(last_hand.row, columns):
        is_a_hand &= options.cells == "tricks" and not _has_a_number(last_hand, columns)
    return SortedRow(row, "hand" if is_a_hand else "doubt", label)


def _without_scores(row: Row, columns: Columns, is_below_totals: bool) -> Kind:
    has_words = any(columns.scores(row))
    if not has_words and is_date(columns.read(row, "date")):
        return "blank"
    notes = columns.others.get("note", ())
    words = [cell for at, cell in enumerate(row.cells) if at not in notes and not is_score(cell)]
    if date_lines(row._replace(cells=words)):
        return "date"
    if _is_numbered(row, columns) and not is_below_totals and len(row.filled[0].split()) < 3:
        return "hand" if has_words else "blank"
    return "aside" if words else "blank"


def _has_a_number(hand: SortedRow | None, columns: Columns) -> bool:
    return hand is not None and not hand.label and bool(columns.read(hand.row, "hand"))


def _is_numbered(row: Row, columns: Columns) -> bool:
    """Say whether a row has a number, a date or a time in the column for one."""
    return any(_DIGIT.search(columns.read(row, role)) for role in _NUMBERING)


def _label(row: Row, columns: Columns, is_below_totals: bool) -> str:
    """Find any words that say what a row is. They stand where a number or a score should."""
    for at, (cell, role) in enumerate(zip(row.cells, (*columns.roles, "unused"), strict=False)):
        if not cell or is_figure(cell) or (role == "player" and is_score(cell)):
            continue
        known, is_first = label_in(cell), not any(row.cells[:at])
        is_label: object
        if role in _NUMBERING:  # Below the totals, `1st places` is no hand's number.
            number = _PLAIN_NUMBER if is_below_totals and role in ("hand", "round") else _DIGIT
            is_label = known or (is_first and not number.search(cell))
        elif role == "player":
            is_pushed = is_first and len(row.cells) > len(columns.roles)
            is_label = is_pushed or (known and cell == next(filter(None, columns.scores(row))))
        elif role in PARTS and (known or name_key(cell) in columns.players):
            is_label = name_key(cell) not in columns.players
        elif _is_numbered(row, columns):
            continue
        elif role == "note":  # A note may begin with any word.
            is_alone = known == "totals" and " " not in cell
            is_label = is_first and known and (is_below_totals or is_alone)
        else:
            is_placed = is_first or (role == "unused" and (is_below_totals or known == "totals"))
            is_label = is_placed and (known or (is_below_totals and len(cell) > 3))
        if is_label:
            return cell
    return ""

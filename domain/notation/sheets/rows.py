"""Sorting the rows of a block into hands, totals, date lines, and what is passed over."""

import re
from typing import Final, Literal, NamedTuple, TypeAlias

from ...table import name_key
from ..dates import is_date
from .captions import begins_a_game, date_lines
from .columns import Columns, Options
from .grid import Row
from .headings import label_in
from .marks import PARTS, is_figure, is_score, read_amount, read_mark, tricks_in

Kind: TypeAlias = Literal["hand", "blank", "start", "totals", "date", "game", "aside", "doubt"]

_ROW_IN_ONE_CELL: Final = re.compile(r"\d[,;\t|]{1,9}[-\d][^ ]{0,9}[,;\t|]")
_PLAIN_NUMBER: Final = re.compile(r"\D{0,8}\d++[a-z]{0,2}\b(?![ -]?[a-z]{3})", re.IGNORECASE)
_NUMBER: Final = re.compile(r"\D{0,8}?([0-9]{1,9})")


class Line(NamedTuple):
    """A row, with what it is and any words that label it."""

    row: Row
    kind: Kind
    label: str = ""
    is_odd: bool = False  # a hand that is labelled or placed as a footer would be


def number_in(cell: str) -> int | None:
    """Give the number in a cell such as `3`, `3.` or `Hand 3`."""
    return int(found[1]) if (found := _NUMBER.match(cell)) else None


def sorted_rows(rows: list[Row], columns: Columns, options: Options) -> list[Line]:
    """Say what each row of a block is. None is left in doubt."""
    lines: list[Line] = []
    last_hand: Line | None = None
    is_below_totals = False
    for row in rows:
        line = _line(row, columns, options, last_hand, is_below_totals)
        if line.kind == "hand":
            was_numbered = last_hand and columns.read(last_hand.row, "hand") and not last_hand.label
            is_unnumbered = bool(line.label) or not _is_numbered(row, columns)
            stands_out = was_numbered and (line.label or options.cells != "tricks")
            is_odd = is_unnumbered and bool(is_below_totals or stands_out)
            last_hand = line = line._replace(is_odd=is_odd)
        if line.kind == "totals":
            is_below_totals = last_hand is not None
        elif line.kind in ("hand", "date", "game", "start"):
            is_below_totals = False
        lines.append(line)
    return _settled(lines, columns)


def _settled(lines: list[Line], columns: Columns) -> list[Line]:
    """Decide the rows that are told by what comes below them."""
    below: Line | None = None
    for place, line in reversed(list(enumerate(lines))):
        if line.kind == "doubt":  # It is a footer, unless the hands go on. Then it has a fault.
            line = line._replace(kind="hand" if below and below.kind == "hand" else "aside")
        elif line.kind in ("date", "game") and not _heads(line, below, columns):
            line = line._replace(kind="aside")
        lines[place] = line
        below = below if line.kind == "aside" else line
    return lines


def _heads(line: Line, below: Line | None, columns: Columns) -> bool:
    """Say whether a date or a line such as `Game 2` has any hands to speak for."""
    if below is None or line.kind == "game":
        return below is not None
    return below.kind != "date" and not is_date(columns.read(below.row, "date"))


def _line(
    row: Row, columns: Columns, options: Options, last_hand: Line | None, is_below_totals: bool
) -> Line:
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
            return Line(row, known, label)
        return Line(row, "date" if date_lines(row) else "aside", label)
    scores = sum(map(is_score, cells))
    if options.cells != "tricks" and cells and all(map(_is_without_chips, cells)):
        return Line(row, "blank")
    if scores < 2 and (kind := _without_scores(row, columns, cells, is_below_totals)):
        return Line(row, kind, label)
    if not is_below_totals and not label:
        return Line(row, "hand")
    if options.cells == "tricks":
        adds_up = sum(map(tricks_in, cells)) == options.table.rules.hand_size
        reads_as_a_hand = adds_up and all(map(read_mark, cells))
    else:  # Any figures could be chips, so the row must be labelled as the hands are.
        is_like_the_last = last_hand is None or bool(last_hand.label) == bool(label)
        reads_as_a_hand = is_like_the_last and any(map(read_amount, cells))
    if not is_below_totals:
        return Line(row, "hand" if reads_as_a_hand else "doubt", label)
    if label:
        return Line(row, "aside", label)
    if _is_numbered(row, columns):
        return Line(row, "hand" if 2 * scores > len(cells) else "doubt")
    should_be_numbered = last_hand is not None and (
        columns.read(last_hand.row, "hand")
        or (options.cells != "tricks" and _is_numbered(last_hand.row, columns))
    )
    return Line(row, "hand" if reads_as_a_hand and not should_be_numbered else "doubt")


def _without_scores(
    row: Row, columns: Columns, cells: list[str], is_below_totals: bool
) -> Kind | None:
    """Sort a row with one score or none. Give None for what may be a hand even so."""
    if not cells and is_date(columns.read(row, "date")):
        return "blank"
    if begins_a_game(row) and not any(map(is_score, cells[1:])):
        return "game"
    if any(map(is_score, cells)):
        return None
    notes = columns.others.get("note", ())
    words = [cell for at, cell in enumerate(row.cells) if at not in notes and not is_score(cell)]
    if date_lines(row._replace(cells=words)):
        return "date"
    if _is_numbered(row, columns) and not is_below_totals and len(row.filled[0].split()) < 3:
        return None if cells else "blank"
    if not cells and any(columns.read(row, part) for part in PARTS):
        return "blank" if row.words in columns.names.values() else "aside"
    return "aside" if words or cells else "blank"


def _is_without_chips(cell: str) -> bool:
    mark = read_mark(cell)
    return mark is not None and not isinstance(mark.score, int)


def _is_numbered(row: Row, columns: Columns) -> bool:
    """Say whether a row has a number, a date or a time in the column for one."""
    cells = (columns.read(row, role) for role in ("hand", "round", "date", "time"))
    return any(character.isdecimal() for cell in cells for character in cell[:60])


def _label(row: Row, columns: Columns, is_below_totals: bool) -> str:
    """Find any words that say what a row is. They stand where a number or a score should."""
    is_first, is_numbered = True, _is_numbered(row, columns)
    could_be_a_footer = is_below_totals and not is_numbered
    for at, cell in enumerate(row.cells[: len(columns.roles) + 1]):
        role = columns.roles[at] if at < len(columns.roles) else "unused"
        if not cell:
            continue
        was_first, is_first = is_first, False
        if is_figure(cell) or (role == "player" and is_score(cell)):
            continue
        if role in PARTS and name_key(cell) in columns.players:
            continue
        if role == "unused" and could_be_a_footer:
            return cell
        if role in ("hand", "round") and is_below_totals and not _PLAIN_NUMBER.match(cell):
            return cell
        if known := label_in(cell):
            is_free_text = role in ("note", "other", "looed", "unused")
            is_alone = role == "unused" or (was_first and " " not in cell)
            if is_alone and known == "totals" and not is_numbered:
                return cell
            if not is_free_text or (was_first and (role != "note" or could_be_a_footer)):
                return cell
        elif was_first and not any(map(str.isdecimal, cell[:60])):
            is_pushed = role == "player" and len(row.cells) > len(columns.roles)
            if role in ("hand", "round", "date", "time") or is_pushed:
                return cell
            if role in ("dealer", "game", "other") and could_be_a_footer and len(cell) > 3:
                return cell
    return ""

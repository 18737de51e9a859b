"""The blocks of a score sheet. Each is a header, with the caption above it and the rows below."""

import re
from itertools import islice
from typing import Final, NamedTuple

from ...refusal import Refusal
from ...table import name_key
from ..dates import dates_in, is_date
from .captions import begins_a_game, date_lines
from .grid import Row, Tab
from .headings import is_certain, joined, label_in, role_named
from .marks import DITTOS, is_figure, is_score, read_mark

SIDEWAYS: Final = (
    "The players' names run down the side. Give each player a column and each hand a row: "
    "in a spreadsheet, copy the table and paste it transposed."
)
NO_NAMES: Final = "Above the scores there must be a row with the names of three players or more."

_SERIAL: Final = re.compile(
    r"(?:(?:hand|deal|round|game|week|wk|h|r|g)\W{0,3}|#)?\d\d?(?:st|nd|rd|th)?"
    r"|first|second|third|fourth|fifth|jan|feb|mar|sept?|(?:octo|novem|decem)ber|oct|nov|dec",
    re.IGNORECASE,
)
_ROWS_TO_LOOK_AT: Final = 50
MOST_COLUMNS: Final = 100


class Block(NamedTuple):
    """A header with the rows around it. A repeat of the header on a later page starts another."""

    caption: list[Row]
    header: Row
    rows: list[Row]
    sample: list[Row]  # the rows that look like hands, by which its columns are told


def blocks_of(tab: Tab) -> list[Block]:
    """Cut a tab at each of its headers. Raises Unreadable if it has none."""
    place = _first_header(tab.rows[:_ROWS_TO_LOOK_AT])
    blocks = [_block(tab.rows[:place], tab.rows[place])]
    is_dated = any(map(date_lines, blocks[0].caption))
    waiting: list[Row] = []  # the rows since the last that held scores
    for row in tab.rows[place + 1 :]:
        if row.cells[0].startswith("# "):
            continue
        if not holds_scores(row) or row.cells == blocks[-1].header.cells:
            waiting.append(row)
            continue
        if (at := _later_header(waiting, row, blocks[-1].header)) is not None:
            start = _start_of_caption(waiting[: at + 1], dates_are_above=is_dated)
            blocks[-1].rows.extend(waiting[:start])
            blocks.append(_block(waiting[start:at], waiting[at]))
            del waiting[: at + 1]
        blocks[-1].rows.extend([*waiting, row])
        waiting.clear()
    blocks[-1].rows.extend(waiting)
    return list(map(_made_plain, blocks))


def holds_scores(row: Row) -> bool:
    """Say whether a row has scores in it, and is neither a footer nor a line such as `Week, 3`."""
    figures = list(islice(filter(is_figure, row.cells), 2))
    if not figures or not (len(figures) > 1 or read_mark(figures[0])):
        return False
    first = row.filled[0]
    if is_score(first):
        return True
    if sum(map(is_score, row.filled)) >= 3:
        return label_in(first) not in ("totals", "footer")
    return not (first.endswith(":") or role_named(first) or label_in(first))


def is_sideways(header: Row, rows: list[Row]) -> bool:
    """Say whether a table has a row for each player, and hands or dates across the top."""
    headings = [cell for cell in header.filled if not is_certain(cell)]
    names = [cell for cell in headings if not (_SERIAL.fullmatch(cell) or dates_in(cell))]
    is_of_names = name_key(header.filled[0]) in ("player", "players", "name", "names")
    return (is_of_names or len(names) < 3) and len(_down_the_side(rows) - set(header.cells)) >= 3


def _down_the_side(rows: list[Row]) -> set[str]:
    """Give what may be names at the starts of some rows."""
    sides = (next((cell for cell in row.cells if not is_score(cell)), "") for row in rows)
    return {cell for cell in sides if cell and not dates_in(cell) and not label_in(cell)}


def _first_header(rows: list[Row]) -> int:
    """Find the last row of names above the scores, preferring one that stands over them all."""
    places: list[int] = []
    scores = Row(0, [])
    for place, row in enumerate(rows):
        if places and holds_scores(row):
            scores = row
            break
        if _could_head(row):
            places.append(place)
        elif _is_mostly_figures(row) and holds_scores(row) and not date_lines(row):
            break
    if not places:
        first = rows[0] if rows else Row(1, [])
        sideways = len(_down_the_side([row for row in rows if holds_scores(row)])) >= 3
        raise first.refusal(SIDEWAYS if sideways else NO_NAMES)

    def rank(place: int) -> tuple[int, ...]:
        row = rows[place]
        is_of_words = sum(map(is_figure, row.cells)) < 3
        nearness = place if scores.cells else -place
        is_varied = 2 * len(set(row.filled)) > len(row.filled)  # as a row of units is not
        return (
            not row.cells[0].startswith("# "),
            is_of_words,
            _covers(row, scores),
            is_varied,
            nearness,
        )

    header = rows[max(places, key=rank)].cells
    return next(place for place in places if rows[place].cells == header)


def _is_mostly_figures(row: Row) -> bool:
    figures = sum(map(is_figure, row.cells))
    return figures >= 3 and 3 * figures >= 2 * len(row.filled)


def _later_header(rows: list[Row], scores: Row, last: Row) -> int | None:
    for place, row in reversed(list(enumerate(rows))):
        if row.cells == last.cells:
            return place
        if _could_head(row) and not any(map(is_figure, row.cells)) and _covers(row, scores):
            header = (joined(rows[place - 1], row) if place else None) or row
            if len(set(map(name_key, header.filled))) >= 3 and label_in(row.filled[0]) != "footer":
                return place
    return None


def _could_head(row: Row) -> bool:
    """Say whether a row might be names. They may be initials, or numbers too large to be tricks."""
    filled = [cell for cell in row.filled if cell not in DITTOS]
    figures = [cell for cell in filled if is_figure(cell)]
    if len(filled) < 3 or any(read_mark(cell) or not cell.isdecimal() for cell in figures):
        return False
    words = {cell for cell in filled if not read_mark(cell)}
    initials = {cell for cell in filled if len(cell) == 1 and cell.isalpha()}
    return len(words) >= 2 or len(words | initials) >= 3 or any(map(is_certain, filled))


def _covers(header: Row, scores: Row) -> bool:
    """Say whether there is a heading over each figure of a row, but for a number at its start."""
    start = header.cells.index(header.filled[0])
    figures = [at for at, cell in enumerate(scores.cells) if at >= start and is_figure(cell)]
    return bool(figures) and all(map(header.cell, figures))


def _start_of_caption(rows: list[Row], *, dates_are_above: bool) -> int:
    """Find where one block's footers end, in some rows that end with the next block's header."""
    header = len(rows) - 1
    footers = (at for at, row in enumerate(rows[:header]) if _is_a_footer(row))
    lines = range(max(footers, default=-1) + 1, header)
    dated = [at for at in lines if date_lines(rows[at])]
    starts = [at for at in (*lines, header) if rows[at].follows_a_gap]
    if dates_are_above or not starts:
        headings = dated[-1:] or [at for at in lines if begins_a_game(rows[at])][-1:]
        starts += [at for at in headings if all(gap > at for gap in starts)]
    latest = dated[-1] if dated and starts and dated[-1] >= min(starts) else header - 1
    return max((at for at in starts if at <= latest), default=header)


def _is_a_footer(row: Row) -> bool:
    is_labelled = label_in(row.filled[0]) is not None and not date_lines(row)
    return is_labelled or sum(map(is_figure, row.cells)) > 1


def _block(caption: list[Row], header: Row) -> Block:
    if len(header.cells) > MOST_COLUMNS:
        raise Refusal("too_large", f"A score sheet has at most {MOST_COLUMNS} columns.")
    caption = [row for row in caption if row.cells != header.cells]
    if caption and (both := joined(caption[-1], header)):
        caption, header = caption[:-1], both
    # A date in a corner of the header belongs to the caption.
    dates = [
        cell
        for cell in header.filled
        if any(is_date(found[0]) or cell == header.cells[0] for found in dates_in(cell))
    ]
    if len(dates) == 1:
        caption = [*caption, header._replace(cells=dates)]
        header = header._replace(cells=["" if cell in dates else cell for cell in header.cells])
    return Block(caption, header, [], [])


def _made_plain(block: Block) -> Block:
    """Write out a block's ditto marks, drop any copy of its header, and take its sample."""
    header, above_totals = block.header.cells, 0
    rows: list[Row] = []
    sample: list[Row] = []
    above: dict[int, str] = {}
    dittos = DITTOS - set(map(str.lower, header))
    for row in block.rows:
        if above and not dittos.isdisjoint(map(str.lower, row.cells)):
            cells = [
                above.get(at, "") if c.lower() in dittos else c for at, c in enumerate(row.cells)
            ]
            row = row._replace(cells=cells)
        if row.cells == header or not (filled := row.filled):
            continue
        rows.append(row)
        if has_scores := holds_scores(row):
            above = dict(enumerate(row.cells))
        else:
            above |= {at: cell for at, cell in enumerate(row.cells) if is_date(cell)}
        if "totals" in map(label_in, (*filled[:2], *row.cells[len(header) :][-1:])):
            above_totals = len(sample)  # What is below the last totals is no sample of hands.
        elif has_scores and label_in(filled[0]) != "start" and row.cells[1:]:
            sample.append(row)
    sample = sample[:above_totals] or sample
    # A row that is only made ready, with its number and its pot, shows nothing.
    named = [at for at, heading in enumerate(header) if heading and not role_named(heading)]
    played = [row for row in sample if any(map(row.cell, named))]
    return block._replace(rows=rows, sample=played or sample)

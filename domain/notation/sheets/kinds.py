"""Telling a table of another kind from one with slips in it, so that one message can say so."""

from typing import Final

from ..faults import cited
from .blocks import SIDEWAYS, Block, is_sideways
from .columns import Columns, Options
from .grid import Row
from .headings import players_measured, role_named
from .marks import is_score, read_amount, read_mark, tricks_in

_SAY_WHAT_CELLS_HOLD: Final = (
    "give cells=chips for what each row won or lost, or cells=running for the totals so far"
)


def other_kind(block: Block, options: Options) -> str | None:
    """Say why a block is not a table of the kind that was asked for, if it is not."""
    rows, header, size = block.sample, block.header, options.table.rules.hand_size
    if is_sideways(header, rows):
        return SIDEWAYS
    measured = players_measured(header.cells, options.cells)
    named = [
        at
        for at, heading in enumerate(header.cells)
        if measured.get(at, heading and not role_named(heading))
    ]
    of_marks = [at for at in named if all(read_mark(row.cell(at)) for row in rows)]
    adding_up = sum(sum(tricks_in(row.cell(at)) for at in of_marks) == size for row in rows)
    of_chips = sum(_is_of_chips([row.cell(at) for at in named]) for row in rows)
    if options.cells == "chips" and not of_chips and adding_up == len(rows) > 1:
        return f"Each row adds up to {size}, so these are tricks: leave out cells=chips."
    are_tricks = len(of_marks) >= 3 and 2 * adding_up > len(rows)
    if options.cells == "tricks" and not are_tricks and of_chips and 2 * of_chips >= len(rows):
        amounts = (read_amount(row.cell(at)) for row in rows for at in named)
        if any(amount and amount.is_money for amount in amounts):
            worth = "and one chip's worth, such as chip=0.10"
            return f"These figures are money, not tricks: {_SAY_WHAT_CELLS_HOLD}, {worth}."
        return f"These figures are chips, not tricks: {_SAY_WHAT_CELLS_HOLD}."
    return None


def _is_of_chips(cells: list[str]) -> bool:
    amounts = [amount for cell in cells if not read_mark(cell) and (amount := read_amount(cell))]
    return len(amounts) > 1 or any(each.has_currency or each.values[0] < 0 for each in amounts)


def why_nothing_adds_up(rows: list[Row], columns: Columns, size: int) -> str | None:
    """Give the one cause that most rows of tricks share, if they do not add up."""
    if not all(is_score(cell) for row in rows for cell in columns.scores(row)):
        return None
    tricks = [[_figure(cell) for cell in columns.scores(row)] for row in rows]
    wrong = [total for total in map(sum, tricks) if total not in (0, size)]
    if len(wrong) < 2 or 2 * len(wrong) <= len(rows):
        return None
    for seat, name in enumerate(columns.names.values()):
        if len(columns.names) > 3 and all(sum(row) - row[seat] == size for row in tricks):
            return (
                f"The tricks add up only without {cited(name)}. "
                "If that column is no player's, head it Notes."
            )
    if set(wrong) in ({3}, {5}):
        return f"The tricks add up to {wrong[0]}, but under these rules a hand has {size}."
    return (
        f"Most rows do not add up to the {size} tricks of a hand. "
        f"If the figures are chips, {_SAY_WHAT_CELLS_HOLD}."
    )


def _figure(cell: str) -> int:
    return int(amount.values[0]) if (amount := read_amount(cell)) else tricks_in(cell)

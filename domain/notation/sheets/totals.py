"""The rows of totals in a score sheet, checked against the hands above them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from statistics import median_low
from typing import Final, Literal, TypeAlias, get_args

from ...notices import Notice
from ...refusal import listed
from ..faults import Faults, Misread, cited
from ..text import DASHES
from .columns import Columns, Options
from .grid import Row
from .headings import OF_CHIPS
from .marks import chips_in, read_amount, read_mark, tricks_in
from .rows import Line

Span: TypeAlias = Literal["totals", "game", "page", "day", "sheet"]

_SIGNED: Final = re.compile(rf"[{DASHES}+(]\D?\d")
_OF_SOMETHING_ELSE: Final = re.compile(r"\b(?:loo|pass|hand|miss|paid|point|per\b|av)", re.I)
_MOST_TRICKS: Final = 5


class Sums:
    """Each player's figures so far, over every span of rows that a scorer might add up."""

    def __init__(self, options: Options, faults: Faults) -> None:
        self._options, self._faults = options, faults
        self._sums: dict[Span, Counter[str]] = {span: Counter() for span in get_args(Span)}
        self._rows_since_totals = 0
        self._are_sure = True
        self._labels: dict[Span, object] = {}

    def begin(self, span: Span) -> None:
        self._sums[span] = Counter()

    def add(self, row: Row, columns: Columns, labels: dict[Span, object]) -> None:
        """Add a hand. A span begins afresh where its label, such as the date, changes."""
        for span, label in labels.items():
            if label != self._labels.get(span):
                self.begin(span)
        self._labels = labels
        if self._options.cells == "running":  # Each row holds the totals itself.
            self.begin("totals")
        self._rows_since_totals += 1
        for player, figure in zip(columns.players, self._figures(row, columns), strict=True):
            self._are_sure &= figure is not None
            if figure:
                for sums in self._sums.values():
                    sums[player] += figure

    def are_in(self, row: Row, below: Line | None, columns: Columns) -> bool:
        """Say whether a row with no label holds the sums above it, and can hardly be a hand."""
        slips_allowed = 0
        if self._options.cells == "tricks":
            figures = {player: int(total) for player, total in _totals(row, columns).items()}
            is_no_hand = sum(figures.values()) > _MOST_TRICKS
        else:
            figures = _in_chips(row, columns, self._options.chip)
            goes_on = below and below.kind == "hand" and not columns.read(below.row, "date")
            is_numbered = columns.read(row, "hand") or columns.read(row, "date")
            is_a_foot = self._rows_since_totals > 1 and not (is_numbered or goes_on)
            is_no_hand = self._options.cells == "chips" and is_a_foot and any(figures.values())
            slips_allowed = len(figures) // 3 if "hand" in columns.others else 0
        every = {player: figures.get(player, 0) for player in columns.players}
        return is_no_hand and any(
            len(_slips(every, sums)) <= slips_allowed for sums in self._sums.values()
        )

    def check(self, line: Line, columns: Columns) -> bool:
        """Check a row of totals. Give False if it counts something other than the cells do."""
        is_checked = self._check(line, columns)
        self.begin("totals")
        self._rows_since_totals = 0
        return is_checked

    def _check(self, line: Line, columns: Columns) -> bool:
        if self._options.cells != "tricks":
            chips = _in_chips(line.row, columns, self._options.chip)
            return bool(chips) and not _slips(chips, _nearest(chips, self._sums.values()))
        totals = _totals(line.row, columns)
        if not self._are_sure or not totals:
            return True
        if _is_of_chips(line) or _OF_SOMETHING_ELSE.search(line.label):
            return False
        sums = _nearest(totals, self._sums.values())
        wrong = _slips(totals, sums)
        all_tricks = sum(sums[player] for player in columns.players)
        of_tricks = (
            "trick" in line.label.lower()
            or 2 * len(wrong) <= len(totals)
            or sum(totals.values()) == all_tricks
        )
        if wrong and of_tricks:
            causes = (
                f"{columns.names[each]} has {sums[each]}, not {totals[each]}" for each in wrong
            )
            cause = f"The totals disagree with the tricks above them: {'; '.join(causes)}."
            self._faults.add(line.row.number, str(line.row), cause)
        return of_tricks

    def _figures(self, row: Row, columns: Columns) -> Iterable[int | None]:
        for cell in columns.scores(row):
            if self._options.cells == "tricks":
                yield tricks_in(cell) if read_mark(cell) else None
            else:
                try:
                    yield chips_in(cell, self._options.chip) or 0
                except Misread:
                    yield None


def chips_notice(
    line: Line, columns: Columns, nets: list[Mapping[str, int]], options: Options
) -> Notice | None:
    """Compare a row of chips with `nets`, any of which it may give. The first is the usual."""
    row = line.row
    chips = _in_chips(row, columns, options.chip)
    is_plain = not _OF_SOMETHING_ELSE.search(line.label) and "trick" not in line.label.lower()
    if not _totals(row, columns) or not is_plain:
        return row.notice("passed_over", f"{cited(row.words)} is no hand, so it is passed over.")
    if not chips:
        detail = f"{cited(row.words)} is not in whole chips, so it is passed over."
        return row.notice("passed_over", detail)
    if any(_agree(chips, net) for net in nets):
        return None
    if options.cells == "tricks" and not _is_of_chips(line):
        detail = f"{cited(row.words)} is neither the tricks nor the chips, so it is passed over."
        return row.notice("passed_over", detail)
    is_held = min(chips.values()) >= 0  # It counts the chips that everyone began with.
    starts = [chips[each] - nets[0].get(each, 0) for each in chips]
    began = (options.table.starting_chips or median_low(starts)) if is_held else 0
    due = {player: began + nets[0].get(player, 0) for player in chips}
    causes = [f"{columns.names[p]} has {due[p]}, not {chips[p]}" for p in _slips(chips, due)]
    if not causes:
        return None
    source = "the rules give" if options.cells == "tricks" else "its rows add up to"
    detail = f"The sheet's chips are not what {source}: {listed(causes)}."
    return row.notice("chips_differ", detail)


def _agree(chips: Mapping[str, int], net: Mapping[str, int]) -> bool:
    """Say whether some chips are the nets, with or without the same start for everyone."""
    starts = {chips[each] - net.get(each, 0) for each in chips}
    return starts == {0} or (len(starts) == 1 and len(chips) > 2 and min(starts) > 0)


def _is_of_chips(line: Line) -> bool:
    amounts = filter(None, map(read_amount, line.row.cells))
    is_signed = any(map(_SIGNED.match, line.row.cells))
    return bool(OF_CHIPS.search(line.label)) or is_signed or any(each.is_money for each in amounts)


def _totals(row: Row, columns: Columns) -> dict[str, Decimal]:
    amounts = {player: read_amount(row.cell(at)) for player, at in columns.players.items()}
    return {player: each.values[-1].normalize() + 0 for player, each in amounts.items() if each}


def _in_chips(row: Row, columns: Columns, chip: Decimal | None) -> dict[str, int]:
    """Give the chips in a row, or nothing if it cannot be read as chips."""
    cells = {player: row.cell(at) for player, at in columns.players.items()}
    with suppress(Misread):
        return {
            each: chips_in(cell, chip) or 0 for each, cell in cells.items() if read_amount(cell)
        }
    return {}


def _slips(totals: Mapping[str, Decimal | int], sums: Mapping[str, int]) -> list[str]:
    return [player for player, total in totals.items() if total != sums.get(player, 0)]


def _nearest(totals: Mapping[str, Decimal | int], spans: Iterable[Counter[str]]) -> Counter[str]:
    return min(spans, key=lambda sums: len(_slips(totals, sums)))

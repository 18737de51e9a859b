"""The rows of totals in a score sheet, checked against the hands above them."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from statistics import median_low
from typing import Final, Literal, TypeAlias, get_args

from ...notices import Notice
from ...play.settlement import judge_close
from ...refusal import listed
from ..faults import Faults, Misread, cited
from ..text import DASHES
from .columns import Columns, Options
from .grid import Row
from .headings import OF_CHIPS
from .marks import MOST_TRICKS, chips_in, read_amount, read_mark, tricks_in
from .rows import SortedRow
from .scorer import Scorer

Span: TypeAlias = Literal["totals", "game", "page", "day", "sheet"]

_SIGNED: Final = re.compile(rf"[{DASHES}+(]\D?\d")
_OF_SOMETHING_ELSE: Final = re.compile(
    r"\b(?:loo|pass|hand|miss|paid|point|per\b|av|season|so far|to date)", re.I
)


class RunningSums:
    """Each player's figures so far, over every span of rows that a scorer might add up."""

    def __init__(self, options: Options, faults: Faults) -> None:
        self._options, self._faults = options, faults
        self._sums: dict[Span, Counter[str]] = {span: Counter() for span in get_args(Span)}
        self._rows_since_totals = 0
        self._are_sure = True
        self._labels: dict[Span, object] = {}

    def begin(self, span: Span) -> None:
        self._sums[span] = Counter()

    def add(self, figures: dict[str, int], columns: Columns, labels: dict[Span, object]) -> None:
        """Add a hand. A span begins afresh where its label, such as the date, changes."""
        for span, label in labels.items():
            if label != self._labels.get(span):
                self.begin(span)
        self._labels = labels
        if self._options.cells == "running":  # Each row holds the totals itself.
            self.begin("totals")
        self._rows_since_totals += 1
        if self._options.cells == "tricks":
            self._are_sure &= len(figures) == len(columns.players)
        for player, figure in figures.items():
            for sums in self._sums.values() if figure else ():
                sums[player] += figure

    def are_in(
        self, row: Row, figures: dict[str, int], below: SortedRow | None, columns: Columns
    ) -> bool:
        """Say whether a row with no label holds the sums above it, and can hardly be a hand."""
        cells, slips_allowed = self._options.cells, 0
        if cells == "tricks":
            is_no_hand = sum(figures.values()) > MOST_TRICKS
        else:
            goes_on = below and below.kind == "hand" and not columns.read(below.row, "date")
            is_numbered = columns.read(row, "hand") or columns.read(row, "date")
            is_a_foot = self._rows_since_totals > 1 and not (is_numbered or goes_on)
            is_no_hand = is_a_foot and any(figures.values())
            slips_allowed = len(figures) // 3 if "hand" in columns.others else 0
        if not is_no_hand:
            return False
        if cells == "running":  # It gives the last totals, less the starting chips.
            starts = {self._sums["totals"][player] - each for player, each in figures.items()}
            could_be_nets = len(set(figures.values())) > 1 and sum(figures.values()) <= 0
            return could_be_nets and len(starts) == 1 and min(starts) > 0
        every = dict.fromkeys(columns.players, 0) | figures
        return len(_slips(every, self._nearest(every))) <= slips_allowed

    def check(self, line: SortedRow, columns: Columns) -> bool:
        """Check a row of totals. Give False if it counts something other than the cells do."""
        is_of_tricks = self._options.cells == "tricks"
        totals = _in_chips(line.row, columns, None if is_of_tricks else self._options.chip)
        sums = self._nearest(totals)
        wrong = _slips(totals, sums)
        self.begin("totals")
        self._rows_since_totals = 0
        if not self._are_sure or not any(map(read_amount, columns.scores(line.row))):
            return True
        if not (is_of_tricks and totals):
            return bool(totals) and not wrong
        if _is_of_chips(line) or (wrong and _OF_SOMETHING_ELSE.search(line.label)):
            return False
        is_same_sum = sum(totals.values()) == sum(sums[player] for player in columns.players)
        of_tricks = is_same_sum or 2 * len(wrong) <= len(totals) or "trick" in line.label.lower()
        if wrong and of_tricks:
            causes = (
                f"{columns.names[each]} has {sums[each]}, not {totals[each]}" for each in wrong
            )
            cause = f"The totals disagree with the tricks above them: {'; '.join(causes)}."
            self._faults.add(line.row.number, str(line.row), cause)
        return of_tricks

    def _nearest(self, totals: Mapping[str, int]) -> Counter[str]:
        return min(self._sums.values(), key=lambda sums: len(_slips(totals, sums)))

    def figures(self, row: Row, columns: Columns) -> dict[str, int]:
        """Give a row's tricks or its chips. Tricks too many for a hand are read as numbers."""
        if self._options.cells != "tricks":
            return _in_chips(row, columns, self._options.chip)
        if all(map(read_mark, scores := columns.scores(row))):
            return dict(zip(columns.players, map(tricks_in, scores), strict=True))
        return _in_chips(row, columns, None)


def chips_notices(
    line: SortedRow, columns: Columns, scorer: Scorer, season: Counter[str], options: Options
) -> list[Notice]:
    """Compare a row of chips with the game's nets. It may add the last pool, or earlier games."""
    row, chips = line.row, _in_chips(line.row, columns, options.chip)
    net, state = Counter(scorer.net), scorer.game.state
    shares = Counter({} if state.closed else dict(zip(net, judge_close(state).delta, strict=True)))
    is_compared = chips and not _OF_SOMETHING_ELSE.search(line.label)
    for more in (Counter[str](), shares, season) if is_compared else ():
        starts = {chips[each] - net[each] - more[each] for each in chips}
        if starts == {0} or (len(starts) == 1 and len(chips) > 2 and min(starts) > 0):
            return []
    if not is_compared or (options.cells == "tricks" and not _is_of_chips(line)):
        detail = f"{cited(row.words)} is not this game's tricks or chips, so it is passed over."
        return [row.notice("passed_over", detail)]
    began = 0
    if min(chips.values()) >= 0:  # It counts the chips that everyone began with.
        began = options.table.starting_chips or median_low(chips[p] - net[p] for p in chips)
    due = {player: began + net[player] for player in chips}
    causes = [f"{columns.names[p]} has {due[p]}, not {chips[p]}" for p in _slips(chips, due)]
    if not causes:
        return []
    source = "the rules give" if options.cells == "tricks" else "its rows add up to"
    detail = f"The sheet's chips are not what {source}: {listed(causes)}."
    return [row.notice("chips_differ", detail)]


def _is_of_chips(line: SortedRow) -> bool:
    amounts = filter(None, map(read_amount, line.row.cells))
    is_signed = any(map(_SIGNED.match, line.row.cells))
    return bool(OF_CHIPS.search(line.label)) or is_signed or any(each.is_money for each in amounts)


def _in_chips(row: Row, columns: Columns, chip: Decimal | None) -> dict[str, int]:
    """Give the chips in a row, or nothing if it cannot be read as chips."""
    cells = {player: row.cell(at) for player, at in columns.players.items()}
    with suppress(Misread):
        return {
            each: chips_in(cell, chip) or 0 for each, cell in cells.items() if read_amount(cell)
        }
    return {}


def _slips(totals: Mapping[str, int], sums: Mapping[str, int]) -> list[str]:
    return [player for player, total in totals.items() if total != sums.get(player, 0)]

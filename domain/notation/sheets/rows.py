"""The rows of a score sheet, read into evenings of hands."""

import re
import unicodedata
from datetime import date
from functools import cache
from typing import Final, Literal, NamedTuple, TypeAlias

from ...limits import MAX_HANDS
from ..dates import AmbiguousDate, DateOrder, order_of, read_date
from ..faults import Faults, Misread, cited, too_large
from ..text import DASHES
from .layout import Row, Sheet

Score: TypeAlias = int | Literal["blank", "pass", "away"]

_MARKS: Final[dict[str, Score]] = {
    "": "blank",
    **{str(tricks): tricks for tricks in range(6)},
    **dict.fromkeys((*DASHES, "--", "p", "pass", "passed", "fold"), "pass"),
    **dict.fromkeys(("away", "absent"), "away"),
    **dict.fromkeys(("loo", "looed"), 0),
}
_WHOLE_NUMBER: Final = re.compile(r"([0-9]{1,9})(?:[.,]0{1,2})?(?:[eE]\+?00?)?")
_TOTALS: Final = re.compile(r"(?:grand |sub-? ?)?(?:totals?|sum|tricks|chips|net)\b", re.IGNORECASE)
_OF_CHIPS: Final = re.compile(rf"chips|net|[{DASHES}+(]\d", re.IGNORECASE)


class SheetHand(NamedTuple):
    """One hand of a score sheet: its row, and the score in each player's column."""

    row: Row
    scores: tuple[Score, ...] | None  # None for a row with a fault

    @property
    def is_blank(self) -> bool:
        return self.scores is not None and set(self.scores) == {"blank"}


class RowReader:
    """A reader of a sheet's rows, which groups the hands by date and checks any totals."""

    def __init__(
        self, sheet: Sheet, day: date | None, order: DateOrder | None, faults: Faults
    ) -> None:
        self._sheet, self._day, self._faults = sheet, day, faults
        self._players = sheet.columns("player")
        self._unused = sheet.columns("unused")
        self._dates = sheet.columns("date")
        self._labels = [column for column, role in enumerate(sheet.roles) if role != "note"]
        written = {row.cell(column) for column in self._dates for row in sheet.rows()} - {""}
        order = order or order_of(written)
        self.is_dated = bool(written)
        self._read_date = cache(lambda text: read_date(text, order))
        self._lacks_a_date = self.is_dated and day is None
        # Tricks so far: since the last totals row, this evening, and in the whole sheet.
        self._sums = [[0] * len(self._players) for _ in range(3)]
        self._sums_are_sure = True

    def evenings(self) -> dict[date | None, list[SheetHand]]:
        evenings: dict[date | None, list[SheetHand]] = {}
        for row in self._sheet.rows():
            try:
                if self._is_totals(row):
                    continue
                is_a_new_day = self._take_date(row)
                hand = SheetHand(row, self._scores(row))
                if hand.is_blank and (is_a_new_day or not self._is_begun(row)):
                    continue
            except Misread as cause:
                self._faults.add(row.number, str(row), cause)
                self._sums_are_sure = False
                hand = SheetHand(row, None)
            hands = evenings.setdefault(self._day, [])
            hands.append(hand)
            if len(hands) > MAX_HANDS and not hand.is_blank:
                raise too_large(row.number, MAX_HANDS, "hands", "row")
        for hands in evenings.values():
            # Rows may be numbered and dated ahead of the play, and never used.
            while hands and hands[-1].is_blank:
                hands.pop()
        return {day: hands for day, hands in evenings.items() if hands}

    def _is_begun(self, row: Row) -> bool:
        """Say whether a row with no scores has more in it than a note."""
        return any(map(row.cell, self._labels))

    def _take_date(self, row: Row) -> bool:
        written = row.cell(self._dates[0]) if self._dates else ""
        lacks_a_date, self._lacks_a_date = self._lacks_a_date, False
        if not written:
            if lacks_a_date:
                raise Misread("This row has no date, and no row above it has one.")
            return False
        try:
            day = self._read_date(written)
        except AmbiguousDate as cause:
            raise Misread(f"{cause} Or give the sheet's date order: dmy or mdy.") from None
        if day == self._day:
            return False
        self._day, self._sums[1] = day, [0] * len(self._players)
        return True

    def _scores(self, row: Row) -> tuple[Score, ...]:
        for column in (*self._unused, *range(len(self._sheet.roles), len(row.cells))):
            if cell := row.cell(column):
                raise Misread(f"{cited(cell)} is in column {column + 1}, which has no heading.")
        scores = tuple([self._score(row, column) for column in self._players])
        for player, score in enumerate(scores):
            if isinstance(score, int):
                for sums in self._sums:
                    sums[player] += score
        return scores

    def _score(self, row: Row, column: int) -> Score:
        cell, heading = row.cell(column), self._sheet.header.cells[column]
        score = _MARKS.get(cell.lower())
        if score is None:
            score = _MARKS.get(str(_number(cell)))
        if score is None:
            raise Misread(
                f"{cited(cell)} under {cited(heading)} is not a number of tricks, or - for a "
                "pass. If the column is no player's, head it Notes."
            )
        return score

    def _is_totals(self, row: Row) -> bool:
        """Say whether a row holds totals and not a hand, and check any totals of tricks."""
        label = next((c for c in self._labels if _TOTALS.match(row.cell(c))), None)
        if label is not None and self._sheet.roles[label] in ("dealer", "miss", "defender"):
            label = None if row.cells[label] in self._sheet.header.cells else label
        # With no column of its own, a label may follow the figures or push them all along.
        pushed = label in self._players and len(row.cells) > len(self._sheet.roles)
        if label is None and _TOTALS.match(row.cell(len(self._sheet.roles))):
            label = len(self._sheet.roles)
        totals = [_number(row.cell(column + pushed)) for column in self._players]
        if label is None:
            # No hand has more than five tricks, so a larger row that is the sums is their total.
            figures = [total or 0 for total in totals]
            if sum(figures) <= 5 or figures not in self._sums:
                return False
        elif self._sums_are_sure and not any(_OF_CHIPS.search(row.cell(c)) for c in self._players):
            self._check_totals(row, totals, row.cells[label])
        self._sums[0] = [0] * len(self._players)
        return True

    def _check_totals(self, row: Row, totals: list[int | None], label: str) -> None:
        given = [(player, total) for player, total in enumerate(totals) if total is not None]

        def slips(sums: list[int]) -> list[tuple[int, int]]:
            return [(player, total) for player, total in given if total != sums[player]]

        sums = min(self._sums, key=lambda sums: len(slips(sums)))
        wrong = slips(sums)
        of_tricks = "trick" in label.lower() or (
            not _OF_CHIPS.search(label)
            and (2 * len(wrong) <= len(given) or sum(total for _, total in given) == sum(sums))
        )
        if wrong and of_tricks:
            names = [self._sheet.header.cells[column] for column in self._players]
            causes = (f"{names[each]} has {sums[each]}, not {total}" for each, total in wrong)
            cause = f"The totals disagree with the tricks above them: {'; '.join(causes)}."
            self._faults.add(row.number, str(row), cause)


def _number(cell: str) -> int | None:
    match = _WHOLE_NUMBER.fullmatch(unicodedata.normalize("NFKC", cell))
    return int(match[1]) if match else None

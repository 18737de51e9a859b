"""Reading dates, in any spelling that can mean only one day."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from typing import Final, Literal, TypeAlias, get_args

from ..refusal import listed
from .faults import Misread, cited

DateOrder: TypeAlias = Literal["dmy", "mdy", "ymd"]  # of day, month and year, as in 03/04/26

# The calendar module's names follow the locale, and a record must read the same everywhere.
_MONTHS: Final = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_WEEKDAYS: Final = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_TIME: Final = re.compile(
    r"(?:t|,? (?:at )?)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m)? ?(?:z|utc|gmt|[-+][\d:]+)?$"
)
_FILLER: Final = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b|\b(?:of|the)\b")
_PART: Final = re.compile(r"[0-9]+|[^\W\d_]+|[^\s,./'\u2019\u2010-\u2014-]")


class AmbiguousDate(Misread):
    """A date that could be read as more than one day."""


def read_date(text: str, order: DateOrder | None = None) -> date:
    """Read a date, or raise Misread. `order` settles one that could mean more than one day."""
    readings = _readings(text)
    if order in readings:
        return readings[order]
    days = sorted(set(readings.values()))
    if not days and re.fullmatch(r"[0-9]{5}", text):
        raise Misread(f"{text} is a spreadsheet's count of days. Format the column as dates.")
    if not days:
        raise Misread(f"{cited(text)} is not a date. Write one as 2026-03-06 or 6 March 2026.")
    if len(days) > 1:
        spelt = (f"{day.day} {_MONTHS[day.month - 1].title()} {day.year}" for day in days)
        raise AmbiguousDate(
            f"{cited(text)} could be {listed(spelt, 'or')}. Write {listed(days, 'or')}."
        )
    return days[0]


def order_of(texts: Iterable[str]) -> DateOrder | None:
    """Find the one order, if any, that fits all the dates: 25/03/2026 explains 03/04/2026."""
    orders = set(get_args(DateOrder))
    for text in texts:
        # A date that names its month or leads with its year says nothing about the others.
        if re.match(r"\s*\d\d?\W+\d\d?\W+\d", text) and (readings := _readings(text)):
            orders &= readings.keys()
    return orders.pop() if len(orders) == 1 else None


def is_date(text: str) -> bool:
    return bool(_readings(text))


def _readings(text: str) -> dict[DateOrder, date]:
    if len(text) > 60:
        return {}
    spelling = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    parts = _PART.findall(_FILLER.sub(" ", _TIME.sub("", spelling)))
    weekdays = {_number_of(part, _WEEKDAYS) for part in parts} - {None}
    parts = [part for part in parts if not _number_of(part, _WEEKDAYS)]
    if len(parts) == 1 and len(digits := parts[0]) == 8:
        parts = [digits[:4], digits[4:6], digits[6:]]
    if len(parts) != 3:
        return {}
    readings = {}
    for order in get_args(DateOrder):
        day = _day(*(parts[order.index(letter)] for letter in "ymd"))
        if day and weekdays <= {day.isoweekday()}:
            readings[order] = day
    if "dmy" in readings and parts[1].isalpha():
        return {"dmy": readings["dmy"]}  # 06-Mar-26, as spreadsheets write it
    return readings


def _day(year: str, month: str, day: str) -> date | None:
    if len(year) in (2, 4) and len(day) <= 2 and (month.isalpha() or len(month) <= 2):
        with suppress(ValueError):
            century = 0 if len(year) == 4 else 1900 if int(year) >= 69 else 2000
            return date(century + int(year), _number_of(month, _MONTHS) or int(month), int(day))
    return None


def _number_of(word: str, names: tuple[str, ...]) -> int | None:
    """Give a word's place in `names`, from 1. It may be cut to as few as three letters."""
    matches = (number for number, name in enumerate(names, 1) if name.startswith(word))
    return next(matches, None) if len(word) >= 3 else None

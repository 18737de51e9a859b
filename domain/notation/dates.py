"""Reading dates, in any spelling that can mean only one day."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, time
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
_CLOCK: Final = (
    r"(?P<hour>[0-9]{1,2})"
    r"(?:(?::|h|\.(?=\d\d ?[ap])|(?<=\d{4} \d\d)\.)(?P<minute>[0-9]{2})|(?= ?[ap]\.?m))"
    r"(?::(?P<second>[0-9]{2})(?:[.,]\d+)?)? ?(?:(?P<half>[ap])\.?m\.?)?"
    r" ?(?:z|utc|gmt|[a-z]{1,3}[sde]t)? ?(?:[-+][\d:]+)?$"
)
_TIME: Final = re.compile(rf"(?:t|,? (?:at )?){_CLOCK}")
_TIME_OR_ALONE: Final = re.compile(rf"(?:^|[t ]){_CLOCK}")
_FILLER: Final = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b|\b(?:of|the)\b")
_PART: Final = re.compile(r"[0-9]+|[^\W\d_]+|[^\s,./'\u2019\u2010-\u2014-]")
_LONGEST: Final = 60


def _any_of(names: tuple[str, ...]) -> str:
    spellings = {name[:length] for name in names for length in range(3, len(name) + 1)}
    return rf"(?:{'|'.join(sorted(spellings, reverse=True))})(?![a-z])\.?"


_GAP: Final = r"[ ,./\u2010-\u2014-]{0,3}"
_DAY: Final = r"\d\d?(?:st|nd|rd|th)?(?!\d)"
_MONTH: Final = _any_of(_MONTHS)
_YEAR: Final = rf"(?:{_GAP}['\u2019]?(?:\d{{4}}|\d\d)(?![\w:]|\.\d))?"
_IN_A_LINE: Final = re.compile(
    rf"(?<![\w/.])(?:{_any_of(_WEEKDAYS)}{_GAP})?(?:the )?(?:"
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.] ?\d\d?[-/.] ?(?:\d{4}|\d\d)"
    rf"|\d{{4}}{_GAP}{_MONTH}{_GAP}{_DAY}"
    rf"|{_DAY}{_GAP}(?:of )?{_MONTH}{_YEAR}|{_MONTH}{_GAP}{_DAY}{_YEAR}"
    r")(?![./]?\d)(?:(?:t|,? (?:at )?)\d\d?:\d\d[\d:.+z]*(?: ?[ap]m)?)?(?!\w)",
    re.IGNORECASE,
)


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
    if not days and lacks_a_year(text):
        raise Misread(f"{cited(text)} has no year. Write a date as 2026-03-06 or 6 March 2026.")
    if not days and _readings(text, any_weekday=True):
        raise Misread(f"{cited(text)} is not a date: that day falls on another day of the week.")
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


def days_meant(text: str) -> frozenset[date]:
    """Give every day that a text could mean."""
    return frozenset(_readings(text).values())


def lacks_a_year(text: str) -> bool:
    """Say whether a text gives only a day and a month, as `5 Nov` and `5/11` do."""
    parts, _ = _parts(text)
    return len(parts) == 2 and bool(_day("2000", *parts) or _day("2000", *reversed(parts)))


def dates_in(line: str) -> list[re.Match[str]]:
    """Find what is written like a date, with or without its year, among the words of a line."""
    return list(_IN_A_LINE.finditer(line))


def time_in(text: str) -> time | None:
    """Give the time of day that a text ends with, if it does."""
    if clock := _TIME_OR_ALONE.search(_spelling(text)):
        hour, minute, second = (int(clock[part] or 0) for part in ("hour", "minute", "second"))
        if clock["half"]:
            hour = hour % 12 + 12 * (clock["half"] == "p")
        with suppress(ValueError):
            return time(hour, minute, second)
    return None


def _spelling(text: str) -> str:
    if len(text) > _LONGEST:
        return ""
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def _parts(text: str) -> tuple[list[str], set[int]]:
    """Give the parts of a date that tell its day, month and year, and any weekdays named."""
    parts = _PART.findall(_FILLER.sub(" ", _TIME.sub("", _spelling(text))))
    weekdays = {part: day for part in parts if (day := _number_of(part, _WEEKDAYS))}
    return [part for part in parts if part not in weekdays], set(weekdays.values())


def _readings(text: str, *, any_weekday: bool = False) -> dict[DateOrder, date]:
    parts, weekdays = _parts(text)
    if len(parts) == 1 and len(digits := parts[0]) == 8:
        parts = [digits[:4], digits[4:6], digits[6:]]
    if len(parts) != 3:
        return {}
    readings = {}
    for order in get_args(DateOrder):
        day = _day(*(parts[order.index(letter)] for letter in "ymd"))
        if day and (any_weekday or weekdays <= {day.isoweekday()}):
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

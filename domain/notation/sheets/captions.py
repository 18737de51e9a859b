"""The lines around a table of scores, which may give its title, its date and who dealt first."""

import re
from typing import Final, NamedTuple

from ...notices import Notice
from ..dates import dates_in, days_meant, is_date, lacks_a_year
from ..faults import cited
from ..text import DASHES
from .grid import Row
from .marks import is_figure

_OTHER_DAY: Final = re.compile(
    r"\b(?:next|printed|updated|revised|exported|saved|signed|checked|due|until|since|as of|as at"
    r"|founded|carried|owe[sd]|previous|last (?:week|time|meeting))\b"
    r"(?:[$\u00a3\u20ac][\d.]++|\D){0,40}$",
    re.IGNORECASE,
)
_DATE_LABEL: Final = re.compile(r"(?:date played|played on|played|dated?)\W*", re.IGNORECASE)
_LEADING_TO_A_DATE: Final = re.compile(r"\b(?:date played|played on|dated?|on|for|of)$", re.I)
_DEALER: Final = re.compile(r"(?:first )?dealer ?:? (.+)|(.+) (?:deals|dealt) first", re.IGNORECASE)
_TERMS: Final = re.compile(r"\b(?:pot|pool|kitty|stakes?|ante)\W{1,4}\d", re.IGNORECASE)
_NEW_GAME: Final = re.compile(
    r"\W*(?:(?:game|table|session|week|evening|night|rubber)\W{0,3}"
    r"(?:\d+|[a-z]|one|two|three|four|five)"
    r"|(?:new|next|first|second|third|fourth|\d+(?:st|nd|rd|th)) (?:game|session|rubber))\b",
    re.IGNORECASE,
)
_PUNCTUATION: Final = f" ,;:.|{DASHES}"


class Wording(NamedTuple):
    """Some words of a sheet that are yet to be read, with the row to blame if they cannot be."""

    row: Row
    text: str


class DateLine(NamedTuple):
    """A date outside the table, and what else its line says."""

    date: Wording
    rest: str


class Caption(NamedTuple):
    """What the lines above some hands say."""

    title: Wording | None
    date: Wording | None
    first_dealer: str | None
    notices: list[Notice]


def date_lines(row: Row) -> list[DateLine]:
    """Find the dates in a line, but not one that it says is of something other than play."""
    line = row.words
    alone = line[label.end() :] if (label := _DATE_LABEL.match(line)) else line
    if is_date(alone) or lacks_a_year(alone) or (label and alone.isdecimal()):
        return [DateLine(Wording(row, alone), "")]
    found = []
    for match in dates_in(line)[:2]:
        if _OTHER_DAY.search(line, 0, match.start()):
            continue
        before = line[: match.start()].rstrip(_PUNCTUATION + "([")
        before = _LEADING_TO_A_DATE.sub("", before).rstrip(_PUNCTUATION)
        after = line[match.end() :].lstrip(_PUNCTUATION + ")]")
        found.append(DateLine(Wording(row, match[0]), f"{before} {after}".strip()))
    return found


def begins_a_game(row: Row) -> bool:
    """Say whether a line is such as `Game 2` or `Table B`."""
    return bool(_NEW_GAME.match(row.words)) and not any(map(is_figure, row.cells[2:]))


def read_caption(rows: list[Row], *, takes_date: bool) -> Caption:
    """Read the lines above some hands. A date that is not taken from them stays in the title."""
    dates = [each for row in rows for each in date_lines(row)] if takes_date else []
    dates = [each for each in dates if not each.rest] or dates
    notices, dealer, title = [], None, []
    if len({days_meant(each.date.text) or each.date.text for each in dates}) > 1:
        detail = "There are several dates above the scores, so none is taken for the day of play."
        notices.append(dates[0].date.row.notice("passed_over", detail))
        dates = []
    elif dates and dates[0].rest:
        detail = f"{cited(dates[0].date.text)} is taken for the day of play."
        notices.append(dates[0].date.row.notice("assumed", detail))
    undated = {each.date.row.number: each.rest for each in dates}
    for row in rows:
        line = undated.get(row.number, row.words)
        if named := _DEALER.fullmatch(line):
            dealer = named[1] or named[2]
        elif line:
            title.append(line)
        if _TERMS.search(line):
            detail = f"{cited(line)} is only a title. Give a pool as pool, a stake in the rules."
            notices.append(row.notice("passed_over", detail))
    written = Wording(rows[0], " ".join(title)) if title else None
    return Caption(written, dates[0].date if dates else None, dealer, notices)

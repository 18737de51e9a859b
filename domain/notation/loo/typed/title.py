"""Telling a game's title from the other lines of its header."""

import re
from itertools import takewhile
from typing import Final

from ....limits import MAX_LABEL
from ....refusal import suggestion
from ....rules.options import OPTIONS
from ...dates import dates_in, days_meant
from ...faults import cited
from ...text import plain
from ..lines import DASH, TABLE_WORDS, TERMS, THEN, Line, seal, unseal
from ..names import Roll
from ..values import split_players
from .header import plain_rules, preset_in, taken_for
from .moves import dealer_in
from .words import unadorned

_LONGEST_LIST: Final = 2000
_PHRASE: Final = re.compile(rf"^(?:game|playing){THEN}|[,.] | [{DASH}] | at ", re.IGNORECASE)
_OF_CHIPS: Final = re.compile(r"\b(?:pot|pool|kitty|stakes?|ante|chips?|loo:? [0-9]{1,3})\b", re.I)


def is_heading(line: Line) -> bool:
    """Say whether a line above the header is a title, and not a mistyped line of notation."""
    if line.keyword or line.fault:
        return False
    words = plain(line.head)
    first, *others = words.split("-")
    if line.rest is not None:
        like_a_value = not (line.rest[:1].isalpha() and " " in line.rest)
        return not ((like_a_value and not others) or suggestion(words, (*TABLE_WORDS, *OPTIONS)))
    if first in TABLE_WORDS:  # `Pool night` is a title, and `pool 9x` is a slip.
        return first != "title" and "".join(others).isalpha()
    return not suggestion(words, ("close", "settle"))


def as_a_title(line: Line) -> Line:
    """Take a line such as `Round 3` or `Tom leaves` for a title, since a header follows it."""
    if not line.may_be_a_title:
        return line
    assumed = f"{cited(line.text)} is taken for the title. If it is a move, give it a colon."
    is_clear = line.keyword == "hand"
    return Line(line.number, line.text, head=seal(line.text), assumed=None if is_clear else assumed)


def title_and_lines(header: list[Line]) -> tuple[list[Line], list[Line]]:
    """Split a header into its title and its other lines, which gain what the title gives."""
    players = next((line.rest or "" for line in header if line.keyword == "players"), "")
    roll = Roll(split_players(players[:_LONGEST_LIST]))
    header = [_naming_the_dealer(line, roll) for line in header]
    if all(line.keyword != "rules" for line in header):
        header = [each for line in header for each in _naming_the_rules(line)]
    heading = list(filter(is_heading, takewhile(_may_be_on_top, header)))
    lines = [line for line in header if line not in heading]
    title = [_titled(line, lines) for line in heading]
    return title, [line for line in lines if not _is_dated_again(line, lines)]


def _may_be_on_top(line: Line) -> bool:
    """Say whether a line is a title, or a date, a pot or a dealer that may come before one."""
    is_a_term = line.assumed and line.keyword in ("date", "pool", "rules", *TERMS)
    return bool(is_a_term) or line.keyword in ("deal", "dealer") or is_heading(line)


def _naming_the_dealer(line: Line, roll: Roll) -> Line:
    """Read `Len deals` above the `players:` line, where Len was not yet known to be a player."""
    dealer = None if line.keyword else dealer_in(unadorned(line.sealed[:MAX_LABEL]), roll)
    return line.meaning("dealer", dealer) if dealer else line


def _naming_the_rules(line: Line) -> list[Line]:
    """Read `3 card loo` on a top line. With other words beside it, the line is also the title."""
    text = "" if line.keyword else unadorned(line.sealed[:MAX_LABEL])
    if preset_in(text) and "=" in plain_rules(text):
        return [taken_for(line, "rules", plain_rules(text))]
    phrases = list(filter(None, _PHRASE.split(text)))
    presets = list(filter(None, map(preset_in, phrases)))
    if len(presets) != 1:
        return [line]
    rules = taken_for(line, "rules", presets[0])
    return [line, rules] if len(phrases) > 1 else [rules]


def _titled(line: Line, lines: list[Line]) -> Line:
    """Give a line of the title, with word of any chips in it. Add its date to `lines`."""
    dates = [found[0] for found in dates_in(line.text[:MAX_LABEL])]
    if dates and all(each.keyword != "date" for each in lines):
        if len(dates) > 1 or len(days_meant(dates[0])) != 1:
            return line._replace(assumed="The title gives no one day of play. Add a date: line.")
        lines.append(taken_for(line, "date", dates[0]))
    if _OF_CHIPS.search(line.text) and re.search(r"\b[0-9]{1,3}p?\b", line.text):
        return line._replace(
            assumed=f"{cited(line.text)} is taken for the title. Chips in the pool go on a pool: "
            "line, and a stake or a loo on the rules: line."
        )
    return line


def _is_dated_again(line: Line, lines: list[Line]) -> bool:
    """Say whether this is a date on the top line, perhaps a vague one, that a `date:` line fits."""
    if line.keyword != "date" or not line.assumed:
        return False
    written = (each for each in lines if each.keyword == "date" and not each.assumed)
    days = {day for each in written for day in days_meant(unseal(each.rest or ""))}
    return any(
        day in days_meant(f"{line.rest}") | days_meant(f"{line.rest} {day.year}") for day in days
    )

"""JSON as people's scripts and spreadsheets write it, brought to the form that the schemas take."""

import re
from typing import Any, Final

from ..errors import Problem
from ..http.fields import parse_json

# Files that are joined end to end each bring their own.
_BYTE_ORDER_MARKS: Final = re.compile("^[ \t]*+\ufeff+", re.MULTILINE)
_BEFORE_THE_RECORD: Final = re.compile(r"(\s*+)[^\s{\[][^{]*+\{")
_TIMESTAMP: Final = re.compile(
    r"(\d{4}-\d\d-\d\d)[T ](?:[01]?\d|2[0-3]):[0-5]\d(?::[0-6]\d(?:[.,]\d++)?)?(?: ?[AP]M)?"
    r" ?(?:Z|UTC|GMT)?(?:[-+]\d\d(?::?\d\d)?)?(?:\[[\w/+-]++\])?",
    re.IGNORECASE,
)
_LARGEST_EXACT: Final = 2**53


def parse_records(text: str, first_line: int = 1) -> Any:
    """Parse the JSON of a record or a list of them, with 2 for `2.0` and a date for a timestamp."""
    if "\ufeff" in text:
        text = _BYTE_ORDER_MARKS.sub("", text)
    if before := _BEFORE_THE_RECORD.match(text):
        detail = (
            "This is JSON with something else before it, such as a ``` fence, a comment or a "
            "sentence. Keep only the JSON."
        )
        raise Problem("malformed", detail, line=first_line + before[1].count("\n"))
    whole = [parse_json(text, first_line)]
    _make_plain(whole)
    return whole[0]


def _make_plain(outermost: list[Any]) -> None:
    """Mend values in place. It does not recurse, as JSON may nest deeper than Python's stack."""
    holders: list[Any] = [outermost]
    while holders:
        holder = holders.pop()
        for key, value in holder.items() if type(holder) is dict else enumerate(holder):
            kind = type(value)
            if kind is list or kind is dict:
                holders.append(value)
            elif kind is float and value.is_integer() and abs(value) < _LARGEST_EXACT:
                holder[key] = int(value)
            elif key == "played_on" and kind is str:
                holder[key] = _date_of(value)


def _date_of(text: str) -> str:
    """Give a timestamp's date as it is written, whatever its zone. Leave other text as it is."""
    return match[1] if (match := _TIMESTAMP.fullmatch(text)) else text

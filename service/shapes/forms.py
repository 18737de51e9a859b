"""Reading records from bytes, in whichever form they come: for HTTP and the command line alike."""

import re
from typing import Any, Final, Literal, NamedTuple, TypeAlias

from marshmallow import ValidationError, fields

from lanterloo.domain.notation import DateOrder, Unreadable, decode, read_record, read_sheet
from lanterloo.domain.notation.text import count_lines
from lanterloo.domain.rules.options import Rules
from lanterloo.domain.table import Table

from ..errors import Problem, invalid
from .fields import Line, parse_json, read
from .records import JsonRecord, Written

Form: TypeAlias = Literal["json", "loo", "csv"]

_JSON_RECORD: Final = JsonRecord()
_JSON_START: Final = re.compile(r'\s*+(\{\s*+(["}]|\Z)|\[\s*+[{\]])')
_HEADER_LINE: Final = re.compile(
    r"(?:\A|[\r\n])[^\S\r\n]*+(rules|players|deal)\s*+:", re.IGNORECASE
)
_ROW_OF_TRICKS: Final = re.compile(r'[,;\t|][ "]*+\d[ "]*+[,;\t|]|[,;\t|]{2}\d|\d[,;\t|]{2}')
# Of a score sheet in a request, all of whose games are in memory at once.
_MOST_ROWS: Final = 50_000
_MOST_GAMES: Final = 1000


class Sheet(NamedTuple):
    """What a score sheet does not say for itself. Empty, it suits any other form."""

    rules: Rules | None = None
    date_order: DateOrder | None = None
    table: tuple[tuple[str, Any], ...] = ()  # further fields of each game's table

    @classmethod
    def of(cls, **given: Any) -> "Sheet":
        rules, date_order = given.pop("rules", None), given.pop("date_order", None)
        return cls(rules, date_order, tuple(each for each in given.items() if each[1] is not None))


class WrittenRules(fields.String):
    """A preset and any options, as the notation's `rules:` line has them."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        text = Line(1000).deserialize(value)
        try:
            return read_record(f"rules: {text}\nplayers: A, B, C").table.rules
        except Unreadable as error:
            raise ValidationError(error.faults[0].cause) from None


def form_of(text: str) -> Form:
    """Going by how the text starts. What looks like nothing is left for the notation to explain."""
    start = text[:65536]
    if _JSON_START.match(start):
        return "json"
    if _HEADER_LINE.search(start):
        return "loo"
    if start.lstrip().startswith("{"):
        return "json"
    return "csv" if _ROW_OF_TRICKS.search(start) else "loo"


def read_body(
    data: bytes, media_type: str, charset: str | None, sheet: Sheet
) -> tuple[Form, list[Written]]:
    """One record, or the games of one score sheet."""
    text = decode(data, charset)
    form = form_of(text)
    if media_type.endswith(("/json", "+json")):
        form = "json"
    elif media_type == "text/csv":
        form = "csv"
    if form == "csv":
        _check_at_most(_MOST_ROWS, count_lines(text), "lines")
        games = sheet_games(text, sheet, "?rules=classic")
        _check_at_most(_MOST_GAMES, len(games), "games")
        return form, games
    if sheet != Sheet():
        given = "rules" if sheet.rules else "date_order" if sheet.date_order else sheet.table[0][0]
        raise invalid({f"/{given}": "Is for a score sheet, sent as text/csv."})
    return form, [json_record(parse_json(text)) if form == "json" else Written(read_record(text))]


def _check_at_most(most: int, count: int, what: str) -> None:
    if count > most:
        detail = f"A request takes a score sheet of {most:,} {what} at most."
        raise Problem("too_large", f"{detail} Use `lanterloo import`.")


def sheet_games(text: str, sheet: Sheet, example: str) -> list[Written]:
    if sheet.rules is None:
        detail = f"A score sheet needs its rules, such as {example}."
        raise Problem("invalid_request", detail, errors=[{"pointer": "/rules", "detail": detail}])
    table = Table(sheet.rules, (), **dict(sheet.table))
    return [Written(record) for record in read_sheet(text, table, sheet.date_order)]


def json_record(body: Any) -> Written:
    written: Written = read(_JSON_RECORD.load, body)
    return written

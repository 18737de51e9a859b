"""Reading records from a request's body or a file, in whichever form they come."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any, BinaryIO, Final, Literal, NamedTuple, Self, TypeAlias

from marshmallow import ValidationError, fields

from lanterloo.domain.moves import Move
from lanterloo.domain.notation import (
    DateOrder,
    Unreadable,
    decode,
    read_record,
    read_records,
    read_sheet,
)
from lanterloo.domain.notation.text import count_lines, split_lines
from lanterloo.domain.record import Record
from lanterloo.domain.refusal import Refusal
from lanterloo.domain.rules.options import Rules
from lanterloo.domain.table import Table

from ..errors import Problem, invalid
from ..http.fields import Label, parse_json, read
from .limits import RecordLimits
from .schemas import JsonRecord, Written

RecordForm: TypeAlias = Literal["json", "loo", "csv"]

_JSON_RECORD: Final = JsonRecord()
_JSON_START: Final = re.compile(r'\s*+(\{\s*+(["}]|\Z)|\[\s*+[{\]])')
_HEADER_LINE: Final = re.compile(
    r"(?:\A|[\r\n])[^\S\r\n]*+(rules|players|deal)\s*+:", re.IGNORECASE
)
_ROW_OF_TRICKS: Final = re.compile(r'[,;\t|][ "]*+\d[ "]*+[,;\t|]|[,;\t|]{2}\d|\d[,;\t|]{2}')


class SheetOptions(NamedTuple):
    """What a score sheet does not say for itself. For any other form, it must be empty."""

    rules: Rules | None = None
    date_order: DateOrder | None = None
    table: tuple[tuple[str, Any], ...] = ()  # further fields of each game's table

    @classmethod
    def of(cls, **given: Any) -> Self:
        rules, date_order = given.pop("rules", None), given.pop("date_order", None)
        return cls(rules, date_order, tuple(each for each in given.items() if each[1] is not None))


class WrittenRules(fields.String):
    """A preset and any options, as the notation's `rules:` line has them."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        text = Label(1000).deserialize(value)
        try:
            return read_record(f"rules: {text}\nplayers: A, B, C").table.rules
        except Unreadable as error:
            raise ValidationError(error.faults[0].cause) from None


def form_of(text: str) -> RecordForm:
    """Guess a text's form from its start. In doubt, say notation: its reader explains faults."""
    start = text[:65536]
    if _JSON_START.match(start):
        return "json"
    if _HEADER_LINE.search(start):
        return "loo"
    if start.lstrip().startswith("{"):
        return "json"
    return "csv" if _ROW_OF_TRICKS.search(start) else "loo"


def read_body(
    data: bytes, media_type: str, charset: str | None, sheet: SheetOptions, limits: RecordLimits
) -> tuple[RecordForm, list[Written]]:
    """Read a request's body, and give its form and its games: one, or those of a score sheet."""
    text = decode(data, charset)
    form = form_of(text)
    if media_type.endswith(("/json", "+json")):
        form = "json"
    elif media_type == "text/csv":
        form = "csv"
    if form == "csv":
        limits.check(count_lines(text), limits.sheet_lines, "lines of a score sheet")
        games = sheet_games(text, sheet, "?rules=classic", limits.meter())
        limits.check(len(games), limits.sheet_games, "games in a score sheet")
        return form, games
    if sheet != SheetOptions():
        given = "rules" if sheet.rules else "date_order" if sheet.date_order else sheet.table[0][0]
        raise invalid({f"/{given}": "Is for a score sheet, sent as text/csv."})
    if form == "json":  # It spends so many bytes on a move that its size is limit enough.
        return form, [json_record(parse_json(text))]
    return form, [Written(read_record(text, watch=limits.meter()))]


def sheet_games(
    text: str, sheet: SheetOptions, example: str, watch: Callable[[Move], None] | None = None
) -> list[Written]:
    if sheet.rules is None:
        detail = f"A score sheet needs its rules, such as {example}."
        raise Problem("invalid_request", detail, errors=[{"pointer": "/rules", "detail": detail}])
    table = Table(sheet.rules, (), **dict(sheet.table))
    return [Written(record) for record in read_sheet(text, table, sheet.date_order, watch=watch)]


def json_record(body: Any) -> Written:
    written: Written = read(_JSON_RECORD.load, body)
    return written


Failure: TypeAlias = Problem | Refusal | Unreadable
FAILURES: Final = (Problem, Refusal, Unreadable)

SUFFIXES: Final = (".loo", ".txt", ".json", ".jsonl", ".ndjson", ".csv", ".tsv")

_BLOCK_BYTES: Final = 64 * 1024


class Found(NamedTuple):
    """A record or what is wrong with it, and where in its file it is if there may be others."""

    result: Written | Failure
    where: str = ""


def read_file(stream: BinaryIO, suffix: str, sheet: SheetOptions) -> Iterator[Found]:
    """Read each record of a file, going on past a bad one if the next can be told from it."""
    try:
        blocks = _blocks(stream)
        first = next(blocks, "")
        form = "csv" if suffix in (".csv", ".tsv") else form_of(first)
        lines = (
            line.rstrip("\r\n") for block in chain([first], blocks) for line in split_lines(block)
        )
        if suffix in (".jsonl", ".ndjson"):
            yield from _json_lines(lines)
        elif form == "json" or suffix == ".json":
            yield from _json(lines)
        elif form == "csv":
            for game in sheet_games("".join([first, *blocks]), sheet, "--rules classic"):
                yield Found(game, str(game.record.table.played_on or ""))
        else:
            yield from _notation(lines)
    except FAILURES as failure:
        yield Found(failure)


def _blocks(stream: BinaryIO) -> Iterator[str]:
    """Give a file's text, some whole lines at a time."""
    lines_before = 0
    while block := stream.read(_BLOCK_BYTES):
        # In UTF-16 and UTF-32 a line cannot be told from its bytes, so those are read whole.
        block += stream.read() if b"\0" in block else stream.readline()
        try:
            text = decode(block)
        except Unreadable as error:
            faults = (replace(fault, line=fault.line + lines_before) for fault in error.faults)
            raise Unreadable(faults) from None
        yield text
        lines_before += text.count("\n")


def _notation(lines: Iterator[str]) -> Iterator[Found]:
    number = 0
    for number, game in enumerate(read_records(lines), 1):
        where = f"game {number}" if number > 1 else ""
        yield Found(Written(game) if isinstance(game, Record) else game, where)
    if not number:
        read_record("")  # This raises the error that says what a game begins with.


def _json(lines: Iterator[str]) -> Iterator[Found]:
    """Read a JSON file that holds one record, a list of them, or one on each line."""
    start, written = [], []
    for line in lines:
        start.append(line)
        written += [line.strip()] if line.strip() else []
        if len(written) == 2:
            break
    if len(written) > 1 and any(map(_is_a_whole_record, written)) and written[0][0] != "[":
        yield from _json_lines(chain(start, lines))
        return
    text = "\n".join(chain(start, lines))
    if not text.lstrip().startswith("["):
        yield Found(json_record(parse_json(text)))
        return
    for number, each in enumerate(parse_json(text), 1):
        yield _found(json_record, each, f"record {number}")


def _is_a_whole_record(line: str) -> bool:
    return line[0] == "{" and line[-1] == "}" and '"players"' in line


def _json_lines(lines: Iterator[str]) -> Iterator[Found]:
    for number, line in enumerate(lines, 1):
        if line and not line.isspace():
            yield _found(partial(_json_line, number), line, f"line {number}")


def _json_line(number: int, line: str) -> Written:
    return json_record(parse_json(line, number))


def _found(reader: Callable[[Any], Written], source: object, where: str) -> Found:
    try:
        return Found(reader(source), where)
    except FAILURES as failure:
        # Its traceback would keep the whole record alive.
        return Found(failure.with_traceback(None), where)

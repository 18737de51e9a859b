"""Reading records from a request's body or a file, in whichever form they come."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import partial
from io import BytesIO
from itertools import chain
from typing import Any, BinaryIO, Final, NamedTuple, Self, TypeAlias

from lanterloo.domain.notation import DateOrder, Unreadable, read_record, read_records, read_sheet
from lanterloo.domain.notation.sheets.reader import Cells
from lanterloo.domain.notation.text import count_lines, split_lines
from lanterloo.domain.record import Record
from lanterloo.domain.refusal import Refusal
from lanterloo.domain.rules.options import Rules
from lanterloo.domain.table import Table, distinct_tags, tags_fault

from ..errors import Problem, invalid
from ..http.fields import read
from .decoding import FileText
from .forms import SUFFIXES, FormLabel, RecordForm, form_of, label_of
from .json_text import parse_records
from .limits import BATCH_LINES, BATCH_MOVES, IN_A_FILE, RecordLimits
from .schemas import JsonRecord, Written

Failure: TypeAlias = Problem | Refusal | Unreadable
FAILURES: Final = (Problem, Refusal, Unreadable)

_JSON_RECORD: Final = JsonRecord()


class SheetOptions(NamedTuple):
    """What a score sheet does not say for itself, and the encoding and tags of any record."""

    encoding: str | None = None
    rules: Rules | None = None
    date_order: DateOrder | None = None
    cells: Cells | None = None
    chip: Decimal | None = None
    tag: tuple[str, ...] | None = None
    table: tuple[tuple[str, Any], ...] = ()  # further fields of each game's table
    terms: Table | None = None  # those of the game that the sheet is sent to, as defaults

    @classmethod
    def of(cls, **options: Any) -> Self:
        given = {name: value for name, value in options.items() if value not in (None, ())}
        own = {name: given.pop(name) for name in cls._fields if name in given}
        return cls(**own, table=tuple(given.items()))

    def check_unused(self) -> None:
        """Refuse any option that only a score sheet takes, so that none is ignored in silence."""
        for name, value in (*self._asdict().items(), *self.table):
            if value is not None and name not in ("encoding", "tag", "table", "terms"):
                raise invalid({f"/{name}": "Is for a score sheet, sent as text/csv."})

    def tagged(self, written: Written) -> Written:
        """Give a record with these tags, as well as any of its own."""
        if not self.tag:
            return written
        table = written.record.table
        if fault := tags_fault(tags := distinct_tags((*table.tags, *self.tag))):
            raise _bad_option("tag", fault)
        return written._replace(record=replace(written.record, table=replace(table, tags=tags)))


class Body(NamedTuple):
    """What a request sent, and what it says of it."""

    data: bytes
    media_type: str
    charset: str | None


class Found(NamedTuple):
    """A record or what is wrong with it, and where in its file it is if there may be others."""

    result: Written | Failure
    where: str = ""


def read_body(
    body: Body, sheet: SheetOptions, limits: RecordLimits
) -> tuple[RecordForm, list[Written]]:
    """Read a request's body, and give its form and its games: one, or those of a score sheet."""
    source, text, form = _opened(body, sheet, limits)
    if form == "csv":
        games = _sheet_games(text, sheet, limits)
    elif form == "json":  # It spends so many bytes on a move that its size is limit enough.
        if type(parsed := parse_records(text)) is list:
            raise invalid({"": "Must be one record. POST /v1/imports/batch takes a list of them."})
        games = [json_record(parsed)]
    else:
        games = [Written(read_record(text, watch=limits.meter()))]
    return form, [sheet.tagged(source.with_notice(game)) for game in games]


def read_batch(body: Body, sheet: SheetOptions, limits: RecordLimits) -> list[Found]:
    """Read each record of a request's body. Raise a failure that is no one record's."""
    source, text, form = _opened(body, sheet, limits)
    limits.check(count_lines(text), BATCH_LINES, "lines")
    batch, count_move = [], limits._replace(moves=min(limits.moves, BATCH_MOVES)).meter()
    for found in _records(source, iter([text]), form, label_of(body.media_type), sheet, limits):
        batch.append(found)
        limits.check(len(batch), limits.games, "games")
        for move in found.result.record.moves if isinstance(found.result, Written) else ():
            count_move(move)
    return batch


def read_file(stream: BinaryIO, suffix: str, sheet: SheetOptions) -> Iterator[Found]:
    """Read each record of a file, going on past a bad one if the next can be told from it."""
    source, label = FileText(stream, IN_A_FILE.bytes, sheet.encoding, None), SUFFIXES.get(suffix)
    try:
        blocks = source.blocks()
        first = next(blocks, "")
        form = "csv" if source.is_a_workbook else form_of(first, label)
        yield from _records(source, chain([first], blocks), form, label, sheet, IN_A_FILE)
    except FAILURES as failure:
        yield Found(failure)


def json_record(body: Any) -> Written:
    written: Written = read(_JSON_RECORD.load, body)
    return written


def _opened(
    body: Body, sheet: SheetOptions, limits: RecordLimits
) -> tuple[FileText, str, RecordForm]:
    source = FileText(BytesIO(body.data), limits.bytes, sheet.encoding, body.charset)
    text = "".join(source.blocks())
    form = "csv" if source.is_a_workbook else form_of(text, label_of(body.media_type))
    if form != "csv":
        sheet.check_unused()
    return source, text, form


def _records(
    source: FileText,
    blocks: Iterator[str],
    form: RecordForm,
    label: FormLabel,
    sheet: SheetOptions,
    limits: RecordLimits,
) -> Iterator[Found]:
    def finished(written: Written) -> Written:
        return sheet.tagged(source.with_notice(written))

    lines = (line.rstrip("\r\n") for block in blocks for line in split_lines(block))
    if form == "csv":
        every = _by_date(_sheet_games("".join(blocks), sheet, limits))
    else:
        every = _json(lines, label) if form == "json" else _notation(lines)
    for result, where in every:
        is_read = isinstance(result, Written)
        yield _found(finished, result, where) if is_read else Found(result, where)


def _sheet_games(text: str, sheet: SheetOptions, limits: RecordLimits) -> list[Written]:
    limits.check(count_lines(text), limits.sheet_lines, "lines of a score sheet")
    rules = sheet.rules or (sheet.terms.rules if sheet.terms else None)
    if rules is None:
        example = "--rules classic" if limits is IN_A_FILE else "?rules=classic"
        raise _bad_option("rules", f"A score sheet needs its rules, such as {example}.")
    cells = sheet.cells or "tricks"
    if sheet.chip and cells == "tricks":
        detail = "The option chip is for a sheet of money, so give cells as chips or running too."
        raise _bad_option("chip", detail)
    given = dict(sheet.table)
    table = replace(sheet.terms or Table(rules, ()), rules=rules, **given)
    records = read_sheet(
        text, table, sheet.date_order, watch=limits.meter(), cells=cells, chip=sheet.chip
    )
    limits.check(len(records), limits.games, "games in a score sheet")
    return [Written(replace(each, stated=frozenset(given)), on_a_sheet=True) for each in records]


def _by_date(games: list[Written]) -> Iterator[Found]:
    """Place each of a sheet's games by its date, and by its number if an earlier one has that."""
    so_far: Counter[date | None] = Counter()
    for game in games:
        day = game.record.table.played_on
        so_far[day] += 1
        number = f"game {so_far[day]}" if so_far[day] > 1 else ""
        yield Found(game, f"{day or ''} {number}".strip())


def _bad_option(name: str, detail: str) -> Problem:
    return Problem("invalid_request", detail, errors=[{"pointer": f"/{name}", "detail": detail}])


def _notation(lines: Iterator[str]) -> Iterator[Found]:
    number = 0
    for number, game in enumerate(read_records(lines), 1):
        where = f"game {number}" if number > 1 else ""
        yield Found(Written(game) if isinstance(game, Record) else game, where)
    if not number:
        read_record("")  # This raises the error that says what a game begins with.


def _json(lines: Iterator[str], label: FormLabel) -> Iterator[Found]:
    """Read JSON that holds one record, a list of them, or one on each line."""
    start: list[str] = []
    written: list[str] = []
    for line in lines:
        start.append(line)
        if bare := _bare(line):
            written.append(bare)
        if len(written) == 2:
            break
    if _has_a_record_a_line(written, label):
        for number, line in enumerate(chain(start, lines), 1):
            if _bare(line):
                yield _found(partial(_json_line, number), line, f"line {number}")
    elif type(whole := parse_records("\n".join(chain(start, lines)))) is list:
        for number, each in enumerate(whole, 1):
            yield _found(json_record, each, f"record {number}")
    else:
        yield _found(json_record, whole, "")


def _bare(line: str) -> str:
    return line.lstrip("\ufeff").strip()


def _has_a_record_a_line(written: list[str], label: FormLabel) -> bool:
    """Tell JSON Lines by the first two lines that are not blank, either of which may be broken."""
    first = written[0] if written else ""
    if first.startswith(("[", "```")):
        return False
    if label == "jsonl" and first != "{":
        return True
    return len(written) > 1 and first[0] == "{" and any(map(_is_a_whole_record, written))


def _is_a_whole_record(line: str) -> bool:
    return line[0] == "{" and line[-1] == "}" and '"players"' in line


def _json_line(number: int, line: str) -> Written:
    return json_record(parse_records(line, number))


def _found(reader: Callable[[Any], Written], source: object, where: str) -> Found:
    try:
        return Found(reader(source), where)
    except FAILURES as failure:
        # Its traceback would keep the whole record alive.
        return Found(failure.with_traceback(None), where)

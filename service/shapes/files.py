"""Reading a file that may hold many records, with only one of them in memory at a time."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any, BinaryIO, Final, NamedTuple, TypeAlias

from lanterloo.domain.notation import Unreadable, decode, read_record, read_records
from lanterloo.domain.notation.text import split_lines
from lanterloo.domain.record import Record
from lanterloo.domain.refusal import Refusal

from ..errors import Problem
from .fields import parse_json
from .forms import Sheet, form_of, json_record, sheet_games
from .records import Written

Failure: TypeAlias = Problem | Refusal | Unreadable
FAILURES: Final = (Problem, Refusal, Unreadable)

SUFFIXES: Final = (".loo", ".txt", ".json", ".jsonl", ".ndjson", ".csv", ".tsv")

_BLOCK_BYTES: Final = 64 * 1024


class Found(NamedTuple):
    """A record or what is wrong with it, and where in its file it is if there may be others."""

    result: Written | Failure
    where: str = ""


def read_file(stream: BinaryIO, suffix: str, sheet: Sheet) -> Iterator[Found]:
    """Goes on past a bad record, as long as the next can be told from it."""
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
        read_record("")  # for its account of what a game begins with


def _json(lines: Iterator[str]) -> Iterator[Found]:
    """One record, a list of them, or one on each line."""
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


def _found(read: Callable[[Any], Written], source: object, where: str) -> Found:
    try:
        return Found(read(source), where)
    except FAILURES as failure:
        # Its traceback would keep the whole record alive.
        return Found(failure.with_traceback(None), where)

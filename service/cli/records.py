"""The command `validate`, with the reading of files that `import` shares."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from textwrap import indent
from typing import Any, BinaryIO, Final, TypeVar, get_args

import click
import orjson

from lanterloo.domain.analysis import Effects
from lanterloo.domain.limits import MAX_CHIPS, MAX_TAG
from lanterloo.domain.notation import DateOrder
from lanterloo.domain.notation.sheets.reader import Cells
from lanterloo.domain.refusal import Refusal, listed

from ..errors import Problem
from ..games.answers import FindingJson, VerdictJson, WrongSettlementJson
from ..http.fields import Day, Label
from ..http.problems import problem_document
from ..records.files import (
    FAILURES,
    Failure,
    Found,
    SheetOptions,
    read_file,
)
from ..records.forms import SUFFIXES
from ..records.options import ChipWorth, Encoding, WrittenRules
from ..records.schemas import Written
from ..records.validating import validate
from .context import checked_by
from .understood import placed, understood

_Command = TypeVar("_Command", bound=Callable[..., Any])

_CONTROL: Final = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_CHIPS: Final = {"type": click.IntRange(0, MAX_CHIPS), "metavar": "CHIPS"}
_SHEET_OPTIONS: Final[dict[str, tuple[str, dict[str, Any]]]] = {
    "--rules": (
        'their rules, such as "classic, loo=pool".',
        {"type": checked_by(WrittenRules()), "metavar": "RULES"},
    ),
    "--cells": (
        "what a player's cell holds: tricks (the default), chips won or lost, or a running total.",
        {"type": click.Choice(get_args(Cells))},
    ),
    "--chip": (
        "the cells are money, and one chip is worth this, such as 0.10.",
        {"type": checked_by(ChipWorth()), "metavar": "AMOUNT"},
    ),
    "--date-order": ("how they write 03/04/2026.", {"type": click.Choice(get_args(DateOrder))}),
    "--played-on": (
        "the date, if they have none.",
        {"type": checked_by(Day()), "metavar": "YYYY-MM-DD"},
    ),
    "--title": ("the games' title.", {"type": checked_by(Label()), "metavar": "TEXT"}),
    "--external-id": (
        "your id for the game; with dates, /DATE is added.",
        {"type": checked_by(Label()), "metavar": "ID"},
    ),
    "--pool": ("chips in the pool as each game opens.", _CHIPS),
    "--starting-chips": ("what each seat starts with.", _CHIPS),
    "--public": ("anybody may watch the games.", {"is_flag": True, "default": None}),
}


def reads_records(command: _Command) -> _Command:
    """Add the `files` argument to a command, and the options that `SheetOptions.of` takes."""
    command = click.option(
        "--encoding",
        type=checked_by(Encoding()),
        metavar="NAME",
        help="For any text that is not Unicode: its encoding, such as cp1250 or mac-roman.",
    )(command)
    command = click.option(
        "--tag",
        type=checked_by(Label(MAX_TAG)),
        metavar="TEXT",
        multiple=True,
        help="A tag for the games, such as a season. It may be repeated.",
    )(command)
    for flag, (meaning, options) in reversed(_SHEET_OPTIONS.items()):
        command = click.option(flag, help=f"For score sheets: {meaning}", **options)(command)
    return click.argument("files", nargs=-1, required=True, metavar="FILE...")(command)


def files_named(names: Sequence[str]) -> list[str]:
    """Give the files named, with each folder replaced by its record files in order of name."""
    found = []
    for name in names:
        if name == "-" or not Path(name).is_dir():
            found.append(name)
            continue
        for path in sorted(Path(name).rglob("*")):
            if path.is_dir() or any(map(_is_hidden, path.relative_to(name).parts)):
                continue
            if path.suffix.lower() in SUFFIXES:
                found.append(str(path))
            else:
                say(f"{path}: passed over, as it is not {', '.join(SUFFIXES)}.", err=True)
    return found


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$"))  # Excel keeps a ~$ file beside a workbook that is open.


def records_in(
    name: str, sheet: SheetOptions, watch: Callable[[BinaryIO], object] = id
) -> Iterator[tuple[str, Found]]:
    """Give each record of a file, with what to call it. `watch` is shown the file after each."""
    called = "standard input" if name == "-" else name
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as stream:
            for found in read_file(stream, Path(name).suffix.lower(), sheet):
                yield f"{called}, {found.where}" if found.where else called, found
                watch(stream)
    except OSError as error:
        yield called, Found(Problem("malformed", f"It cannot be read: {error.strerror}."))


def every_record(
    files: Sequence[str], sheet: SheetOptions
) -> Iterator[tuple[str, Written | Failure]]:
    """Give each record of these files and folders, with what to call it. There must be one."""
    called = None
    for name in files_named(files):
        for called, found in records_in(name, sheet):
            yield called, found.result
    if called is None:
        raise click.UsageError("There is no record there.")


def cause_of(failure: Failure) -> str:
    """Say why a record failed, led by its line or move if the failure does not say that itself."""
    facts = failure.facts if isinstance(failure, Problem | Refusal) else {}
    return placed(facts) + str(failure)


def say(text: str, err: bool = False) -> None:
    """Print text with control characters escaped, so that no file can drive the terminal."""
    click.echo(_CONTROL.sub(lambda match: ascii(match[0])[1:-1], text), err=err)


_UNREADABLE: Final = 2
_STATUS: Final = {"legal": 0, "undecided": 0, "illegal": 1, "invalid": 2}


@click.command("validate")
@click.option("--json", "as_json", is_flag=True, help="Print the API's answer, a line for each.")
@click.option("--effect", is_flag=True, help="With --json, add what each revoke changed.")
@reads_records
def validate_command(files: Sequence[str], as_json: bool, effect: bool, **options: Any) -> None:
    """Judge records, with no server or database.

    FILE is notation, JSON, JSON Lines, a score sheet as CSV or a workbook, a folder of them, or -
    for standard input. Exits with 0 if all are legal or undecided, 1 if one is illegal, and 2 if
    one is invalid or cannot be read.
    """
    status = 0
    for called, read in every_record(files, SheetOptions.of(**options)):
        verdict = _judged(read, effect or not as_json)
        if isinstance(verdict, dict):
            status = max(status, _STATUS[verdict["verdict"]])
            word, lines = str(verdict["verdict"]), "\n".join(_report(verdict))
        else:
            status, word, lines = _UNREADABLE, "unreadable", cause_of(verdict)
        if not as_json:
            say(f"{called}: {word}\n{indent(lines, '  ')}")
        elif isinstance(verdict, dict):
            click.echo(orjson.dumps(verdict))
        else:
            click.echo(orjson.dumps(problem_document(verdict)))
    raise SystemExit(status)


def _judged(read: Written | Failure, effect: bool) -> VerdictJson | Failure:
    if not isinstance(read, Written):
        return read
    try:
        return validate(read.record, effects=Effects() if effect else None)
    except FAILURES as failure:
        return failure


def _report(verdict: VerdictJson) -> Iterator[str]:
    for finding in verdict["findings"]:
        yield f"{placed(finding['event'])}In hand {finding['hand']}, {finding['detail']}"
        yield from (f"  {line}" for line in _consequences(finding))
    if error := verdict.get("error"):
        yield placed(error["event"]) + error["detail"]
        yield "  Nothing from there on can be judged."
    elif verdict["verdict"] == "undecided":
        yield "No fault so far, but a card that is not yet known could still show one."
    yield from understood(verdict)


def _consequences(finding: FindingJson | WrongSettlementJson) -> Iterator[str]:
    if finding["rule"] == "wrong_settlement":
        return
    proof = placed(finding["proved_by"]).lower().removesuffix(": ")
    if finding["proved_by"] != finding["event"]:
        yield f"{finding['proving_card']} proved it, at {proof}."
    yield f"The duty is {finding['rule']}, and {listed(finding['legal'], 'or')} would have met it."
    if effect := finding.get("effect"):
        yield effect["detail"]
    yield f"{'It was ruled on' if finding['ruling'] else 'If it is ruled on'}: {finding['remedy']}"
    if finding["legal_under"]:
        yield f"The card would be legal under {listed(finding['legal_under'])}."

"""What `validate` and `import` share: the files named, and a score sheet's options."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any, BinaryIO, Final, TypeVar, get_args

import click

from lanterloo.domain.limits import MAX_CHIPS
from lanterloo.domain.notation import DateOrder

from ..errors import Problem
from ..shapes.fields import Day, Line
from ..shapes.files import SUFFIXES, Failure, Found, read_file
from ..shapes.forms import Sheet, WrittenRules
from .context import checked_by

_Command = TypeVar("_Command", bound=Callable[..., Any])

_CONTROL: Final = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_CHIPS: Final = {"type": click.IntRange(0, MAX_CHIPS), "metavar": "CHIPS"}
_SHEET_OPTIONS: Final[dict[str, tuple[str, dict[str, Any]]]] = {
    "--rules": (
        'their rules, such as "classic, loo=pool".',
        {"type": checked_by(WrittenRules()), "metavar": "RULES"},
    ),
    "--date-order": ("how they write 03/04/2026.", {"type": click.Choice(get_args(DateOrder))}),
    "--played-on": (
        "the date, if they have none.",
        {"type": checked_by(Day()), "metavar": "YYYY-MM-DD"},
    ),
    "--title": ("the games' title.", {"type": checked_by(Line()), "metavar": "TEXT"}),
    "--external-id": (
        "your id for the game; with dates, /DATE is added.",
        {"type": checked_by(Line()), "metavar": "ID"},
    ),
    "--pool": ("chips in the pool as each game opens.", _CHIPS),
    "--starting-chips": ("what each seat starts with.", _CHIPS),
    "--public": ("anybody may watch the games.", {"is_flag": True, "default": None}),
}


def reads_records(command: _Command) -> _Command:
    """Gives a command `files`, and keyword arguments for `Sheet.of`."""
    for flag, (meaning, options) in reversed(_SHEET_OPTIONS.items()):
        command = click.option(flag, help=f"For score sheets: {meaning}", **options)(command)
    return click.argument("files", nargs=-1, required=True, metavar="FILE...")(command)


def files_named(names: Sequence[str]) -> list[str]:
    """With each folder's files of records in its place, in order of name."""
    found = []
    for name in names:
        if name == "-" or not Path(name).is_dir():
            found.append(name)
            continue
        for path in sorted(Path(name).rglob("*")):
            if path.is_dir() or any(part[0] == "." for part in path.relative_to(name).parts):
                continue
            if path.suffix.lower() in SUFFIXES:
                found.append(str(path))
            else:
                say(f"{path}: passed over, as it is not {', '.join(SUFFIXES)}.", err=True)
    return found


def records_in(
    name: str, sheet: Sheet, watch: Callable[[BinaryIO], object] = id
) -> Iterator[tuple[str, Found]]:
    """Each record of a file, with what to call it. `watch` is shown the file after each."""
    called = "standard input" if name == "-" else name
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as stream:
            for found in read_file(stream, Path(name).suffix.lower(), sheet):
                yield f"{called}, {found.where}" if found.where else called, found
                watch(stream)
    except OSError as error:
        yield called, Found(Problem("malformed", f"It cannot be read: {error.strerror}."))


def cause_of(failure: Failure) -> str:
    """With its place in the record, if it does not say that itself."""
    facts = failure.facts if isinstance(failure, Problem) else {}
    return placed(facts) + str(failure)


def placed(place: Any) -> str:
    if "line" in place:
        return f"Line {place['line']}: "
    return f"Move {place['position']}: " if "position" in place else ""


def say(text: str, err: bool = False) -> None:
    """Names and notes come from files, and must not be able to drive the terminal."""
    click.echo(_CONTROL.sub(lambda match: ascii(match[0])[1:-1], text), err=err)

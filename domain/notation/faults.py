"""Faults, which say what is wrong with a text and where, and the checks that both readers share."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final, Literal, TypeAlias

from ..limits import MAX_LABEL, MAX_NAME, MAX_SEATS
from ..play.seating import judge_opening
from ..refusal import Refusal, with_names
from ..table import Table, label_fault, text_fault

Unit: TypeAlias = Literal["line", "row"]

MOST_FAULTS: Final = 100

_UNPRINTABLE: Final = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(frozen=True)
class Fault:
    """One thing that is wrong with a text: where it is, what is written there, and why."""

    line: int  # from 1; in a score sheet, the row
    text: str
    cause: str


class Unreadable(Exception):
    """A text that cannot be read, with its faults in order. Reading stops at the hundredth."""

    def __init__(self, faults: Iterable[Fault], unit: Unit = "line") -> None:
        self.faults = sorted(faults, key=lambda fault: fault.line)
        self.unit = unit
        super().__init__(self.faults, unit)

    def __str__(self) -> str:
        lines = [
            f"{self.unit.title()} {fault.line}"
            + (f" ({fault.text})" if fault.text else "")
            + f": {fault.cause}"
            for fault in self.faults
        ]
        if len(lines) >= MOST_FAULTS:
            lines.append(f"Reading stopped after {MOST_FAULTS} faults.")
        return "\n".join(lines)


class Misread(Exception):
    """The cause of a fault, raised by code that does not know which line it is reading."""


class Faults:
    """The faults found so far, gathered so that a person can mend them all at one go."""

    def __init__(self, unit: Unit = "line") -> None:
        self._unit = unit
        self._found: list[Fault] = []

    def add(self, line: int, text: str, cause: object) -> None:
        self._found.append(fault_at(line, text, cause))
        if len(self._found) >= MOST_FAULTS:
            self.check()

    def check(self) -> None:
        if self._found:
            raise self.error() from None

    def error(self) -> Unreadable:
        return Unreadable(self._found, self._unit)


def fault_at(line: int, text: str, cause: object) -> Fault:
    return Fault(line, _excerpt(text.strip(), 200), _excerpt(str(cause), 600))


def cited(text: str) -> str:
    """Quote a piece of the writer's text, cut short and made safe, for use in a fault's cause."""
    return f'"{_excerpt(text.strip(), 60)}"'


def _excerpt(text: str, most: int) -> str:
    """Shorten a text, and escape what is unsafe in a terminal, a log or a JSON answer."""
    short = text if len(text) <= most else text[:most] + "…"
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", short)


def check_text(text: str, noun: str, most: int) -> None:
    if fault := text_fault(text, most):
        raise Misread(f"{noun} {fault}.")


def checked_name(name: str) -> str:
    return checked_label(name, "A name", MAX_NAME)


def checked_label(text: str, noun: str, most: int = MAX_LABEL) -> str:
    if fault := label_fault(text, most):
        raise Misread(f"{noun} {fault}.")
    return text


def check_table(table: Table) -> None:
    try:
        judge_opening(table, "recorded", None)
    except Refusal as refusal:
        names = [str(player) for player in table.players]
        raise Misread(with_names(refusal.detail, names)) from None


def check_seat_count(count: int) -> None:
    if count > MAX_SEATS:
        raise Refusal("too_large", f"A game has at most {MAX_SEATS} seats.")


def too_large(line: int, most: int, what: str, unit: Unit = "line") -> Refusal:
    detail = f"A game holds at most {most:,} {what}, and this one has more by {unit} {line:,}."
    return Refusal("too_large", detail, line=line)

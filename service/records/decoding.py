"""The text of a file or a body, whether it is a workbook or is in any encoding."""

from collections.abc import Iterator
from dataclasses import replace
from typing import BinaryIO, Final

from lanterloo.domain.moves import Join
from lanterloo.domain.notation import Unreadable
from lanterloo.domain.notation.faults import cited
from lanterloo.domain.notation.sheets.workbook import is_workbook, workbook_text
from lanterloo.domain.notation.text import decoded
from lanterloo.domain.notices import Notice
from lanterloo.domain.record import Record
from lanterloo.domain.refusal import listed

from .schemas import Written

_BLOCK_BYTES: Final = 64 * 1024
_NAMES_TO_SHOW: Final = 20
_WAY_OUT: Final = (
    " If any letter is wrong, save the whole file as UTF-8, or name its encoding with the option "
    "encoding, such as cp1250, cp850 or mac-roman."
)


class FileText:
    """A file's text, decoded as it is read, which remembers any encoding that was assumed.

    `charset` is a body's label for its own bytes, and is believed. `encoding` is an option, which
    may be given for a whole folder, so it holds only for bytes that are not Unicode.
    """

    def __init__(
        self, stream: BinaryIO, most_unpacked: int, encoding: str | None, charset: str | None
    ) -> None:
        self._stream, self._most_unpacked = stream, most_unpacked
        self._encoding, self._charset = encoding, None if encoding else charset
        self._assumed: str | None = None
        self.is_a_workbook = False

    def blocks(self) -> Iterator[str]:
        """Give the text, some whole lines at a time."""
        lines_before = 0
        while block := self._stream.read(_BLOCK_BYTES):
            # Workbooks, UTF-16 and UTF-32 have zeros. No line can be told from their bytes.
            block += self._stream.read() if b"\0" in block else self._stream.readline()
            if not lines_before and is_workbook(block):
                self.is_a_workbook = True
                yield workbook_text(block, self._most_unpacked)
            else:
                yield (text := self._decoded(block, lines_before))
                lines_before += text.count("\n")

    def _decoded(self, block: bytes, lines_before: int) -> str:
        try:
            text, encoding = decoded(block, self._charset, self._encoding)
        except Unreadable as error:
            faults = (replace(fault, line=fault.line + lines_before) for fault in error.faults)
            raise Unreadable(faults) from None
        if not (self._charset or block.isascii() or encoding == (self._encoding or "utf-8")):
            self._assumed = encoding
        return text

    def with_notice(self, written: Written) -> Written:
        """Give a record of this text, with a notice if its encoding has had to be assumed."""
        if self._assumed is None:
            return written
        record = written.record
        detail = (
            f"The file's encoding was taken to be {self._assumed}, not "
            f"{self._encoding or 'UTF-8'}, which gives {_names_in(record)}."
        )
        if not self._assumed.startswith("utf"):
            detail += _WAY_OUT
        notices = (Notice("encoding", detail), *record.notices)
        return written._replace(record=replace(record, notices=notices))


def _names_in(record: Record) -> str:
    """List a record's names, or only those that another encoding would change, if there are any."""
    joined = (move.player for move in record.moves if isinstance(move, Join))
    names = list(dict.fromkeys(map(str, (*record.table.players, *joined))))
    shown = ([name for name in names if not name.isascii()] or names)[:_NAMES_TO_SHOW]
    return f"these names: {listed(map(cited, shown))}" if shown else "no names"

"""Workbooks (.xlsx, .xls and .ods), turned into the text that `read_sheet` reads."""

import io
import subprocess
import sys
from typing import Final
from zipfile import BadZipFile, ZipFile

from ...refusal import Refusal
from ..faults import Unreadable, fault_at
from . import unpacker

_ZIP: Final = b"PK\x03\x04"
_COMPOUND_FILE: Final = b"\xd0\xcf\x11\xe0"
_LOCKED_PART: Final = "EncryptedPackage".encode("utf-16-le")  # what Excel saves under a password
_MARKUP: Final = 32  # A workbook spends up to so many bytes on each byte of its CSV.


def is_workbook(data: bytes) -> bool:
    """Say whether a file begins as workbooks do. So do some documents, which are refused later."""
    return data.startswith((_ZIP, _COMPOUND_FILE))


def workbook_text(data: bytes, most_bytes: int) -> str:
    """Give a workbook's tabs as CSV of at most `most_bytes`, each below a row that names it.

    Raises Unreadable, or a Refusal if the workbook unpacks to too much.
    """
    if data.startswith(_ZIP) and _unpacked_size(data) > _MARKUP * most_bytes:
        raise _too_large(most_bytes)
    try:
        done = subprocess.run(
            [sys.executable, "-P", unpacker.__file__, str(most_bytes)],
            input=data,
            capture_output=True,
            timeout=30 * unpacker.seconds_for(most_bytes),
        )
    except subprocess.TimeoutExpired:
        raise _too_large(most_bytes) from None
    # A signal ends a process that runs out of memory or of time.
    is_cut_short = done.returncode < 0 or done.returncode == unpacker.TOO_LARGE
    if is_cut_short or len(done.stdout) > most_bytes:
        raise _too_large(most_bytes)
    if done.returncode and _LOCKED_PART in data:
        cause = "This workbook has a password. Save a copy without one, or save it as CSV."
        raise Unreadable([fault_at(1, "", cause)], "row")
    if done.returncode:
        raise _no_workbook()
    return "sep=,\n" + done.stdout.decode()


def _unpacked_size(data: bytes) -> int:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            return sum(part.file_size for part in archive.infolist())
    except (BadZipFile, NotImplementedError, ValueError):
        raise _no_workbook() from None


def _too_large(most_bytes: int) -> Refusal:
    return Refusal(
        "too_large",
        f"This workbook unpacks to more than {most_bytes:,} bytes of cells, counting the empty "
        "ones among them. Delete any cells far from the scores, or save the scores as CSV.",
    )


def _no_workbook() -> Unreadable:
    cause = (
        "This file is a damaged workbook, or a document of another kind. Save the scores as CSV, "
        "or as .xlsx, .xls or .ods with no password. Save a typed record as plain text."
    )
    return Unreadable([fault_at(1, "", cause)], "row")

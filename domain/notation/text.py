"""Text handling for both notation and score sheets: decoding, lines, and the spelling of words."""

import codecs
import io
import re
from collections.abc import Iterator
from math import inf
from typing import Final, NamedTuple

from charset_normalizer import from_bytes
from charset_normalizer.utils import identify_sig_or_bom

from ..table import name_key
from .faults import Unreadable, cited, fault_at

LONGEST_LINE: Final = 50_000

DASHES: Final = "-\u2010\u2011\u2012\u2013\u2014\u2212"
# A line drawn across the page, or the fence round a block that was pasted from a chat.
RULED: Final = re.compile(rf"[{DASHES}=_* ]{{3,}}|```\w*")

_JOINERS: Final = str.maketrans(DASHES + "_", " " * (len(DASHES) + 1))

_UNICODE: Final = ["utf_8", "utf_16", "utf_32"]
# UTF-16 with no byte-order mark. A record's digits and line ends give it zero bytes.
_UNMARKED: Final = ["utf_16_le", "utf_16_be"]
# Python also has codecs that are no character set, such as punycode and unicode_escape.
_CHARSETS: Final = re.compile(r"utf-(8|16|32)|ascii|cp\d|iso8859|mac-|koi8|shift_jis|euc|gb|big5")
_LINE_END: Final = re.compile(r"\r\n?|\n")
_BLOCK: Final = 64 * 1024
_NOT_TEXT: Final = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf")


class Decoded(NamedTuple):
    text: str
    encoding: str  # as `encoding_named` spells it


def decode(data: bytes, charset: str | None = None) -> str:
    """Turn a file's bytes into text, or raise Unreadable.

    A byte-order mark decides the encoding. With none, `charset` does, or else the bytes themselves.
    """
    return decoded(data, charset).text


def decoded(data: bytes, charset: str | None = None, otherwise: str | None = None) -> Decoded:
    """Do as `decode` does, and also say which encoding it was.

    Bytes that are not Unicode are taken to be in `otherwise`, by default Windows-1252.
    """
    if data.startswith(_NOT_TEXT):
        cause = "This is a workbook or a document, not text. Save it as CSV or as plain text."
        raise Unreadable([fault_at(1, "", cause)])
    encoding = encoding_named(_unicode_in(data, charset) or charset or otherwise or "cp1252")
    try:
        return Decoded(data.decode(encoding).removeprefix("\ufeff"), encoding)
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding, "replace")
        line = before[max(before.rfind("\n"), before.rfind("\r")) + 1 :]
        cause = (
            f"The byte {data[error.start]:#04x} that comes next is not {encoding} text. "
            "Save the whole file as UTF-8, or name its encoding."
        )
        raise Unreadable([fault_at(count_lines(before + "?"), line, cause)]) from None


def split_lines(text: str) -> Iterator[str]:
    """Give each line with its end. Unlike `str.splitlines`, break only where an editor does."""
    start = 0
    while start < len(text):
        # A StringIO takes four bytes a character, so it is given a block at a time.
        cut = _LINE_END.search(text, start + _BLOCK)
        end = cut.end() if cut else len(text)
        yield from io.StringIO(text[start:end], newline="")
        start = end


def count_lines(text: str) -> int:
    """Count the lines that `split_lines` would give, without making them."""
    ends = text.count("\n") + text.count("\r") - text.count("\r\n")
    return ends + (text[-1:] not in "\r\n")


def _unicode_in(data: bytes, charset: str | None) -> str | None:
    """Find the form of Unicode that bytes are marked with or, if `charset` leaves it open, fit."""
    marked, _ = identify_sig_or_bom(data)
    if marked in _UNICODE:
        return marked
    if charset and encoding_named(charset) != "utf-16":  # which leaves the order of its bytes open
        return None
    has_zeros = b"\0" in data
    encodings = _UNICODE + _UNMARKED if has_zeros else _UNICODE
    fits = from_bytes(data, cp_isolation=encodings, threshold=inf, preemptive_behaviour=False)
    best = fits.best()
    return best.encoding if best else None


def encoding_named(charset: str) -> str:
    """Give Python's name for a character set, or raise Unreadable if it is none."""
    try:
        name = codecs.lookup(charset).name
    except (LookupError, ValueError):
        name = ""
    if not _CHARSETS.match(name):
        cause = f"The character set {cited(charset)} is not known. Use UTF-8, or one like cp1250."
        raise Unreadable([fault_at(1, "", cause)])
    # What is labelled Latin-1 is Windows-1252 in practice, curly quotes and all.
    return "cp1252" if name == "iso8859-1" else name


def plain(words: str) -> str:
    """Reduce words to one spelling, so that `Turn up`, `turn_up` and `TURN-UP` are the same."""
    if words.isascii() and words.isalpha():
        return words.lower()
    return "-".join(name_key(words).translate(_JOINERS).rstrip(".!").split())

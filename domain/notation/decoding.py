"""From a file's bytes to its text."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import Final

from .faults import Unreadable, cited, fault_at

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_MARKS: Final = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
# Python also has codecs that are no character set, such as punycode and unicode_escape.
_CHARSETS: Final = re.compile(r"utf-(8|16|32)|ascii|cp\d|iso8859|mac-|koi8|shift_jis|euc|gb|big5")
# Accented letters, punctuation, suits and emoji in UTF-8. Windows-1252 text never looks so.
_SIGNS_OF_UTF8: Final = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2[\x80-\xbf]{2}|\xf0\x9f")
_LINE_END: Final = re.compile(r"\r\n?|\n")
_BLOCK: Final = 64 * 1024
_NOT_TEXT: Final = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf")


def decode(data: bytes, charset: str | None = None) -> str:
    """Goes by a byte-order mark, else by `charset`, else by the bytes. Raises Unreadable."""
    if data.startswith(_NOT_TEXT):
        cause = "This is a workbook or a document, not text. Save it as CSV or as plain text."
        raise Unreadable([fault_at(1, "", cause)])
    marked = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    encoding = marked or (_declared(charset, data) if charset else _detected(data))
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding, "replace")
        line = before[max(before.rfind("\n"), before.rfind("\r")) + 1 :]
        cause = (
            f"The byte {data[error.start]:#04x} that comes next is not {encoding} text. "
            "Save the whole file as UTF-8."
        )
        raise Unreadable([fault_at(count_lines(before + "?"), line, cause)]) from None


def split_lines(text: str) -> Iterator[str]:
    """Each line with its end. Unlike `str.splitlines`, this counts lines as an editor does."""
    start = 0
    while start < len(text):
        # A StringIO takes four bytes a character, so it is given a block at a time.
        cut = _LINE_END.search(text, start + _BLOCK)
        end = cut.end() if cut else len(text)
        yield from io.StringIO(text[start:end], newline="")
        start = end


def count_lines(text: str) -> int:
    """As many as `split_lines` gives, but at once."""
    ends = text.count("\n") + text.count("\r") - text.count("\r\n")
    return ends + (text[-1:] not in "\r\n")


def _declared(charset: str, data: bytes) -> str:
    try:
        name = codecs.lookup(charset).name
    except (LookupError, ValueError):
        name = ""
    if not _CHARSETS.match(name):
        cause = f"The character set {cited(charset)} is not known. Use UTF-8."
        raise Unreadable([fault_at(1, "", cause)])
    if name == "utf-16":
        return _unmarked_utf16(data) or "utf-16-le"
    # What is labelled Latin-1 is Windows-1252 in practice, curly quotes and all.
    return "cp1252" if name == "iso8859-1" else name


def _detected(data: bytes) -> str:
    if utf16 := _unmarked_utf16(data):
        return utf16
    try:
        data.decode()
    except UnicodeDecodeError:
        return "utf-8" if _SIGNS_OF_UTF8.search(data) else "cp1252"
    return "utf-8"


def _unmarked_utf16(data: bytes) -> str | None:
    """In any script, a record's digits, marks and line ends leave many high bytes zero."""
    start = data[:4096]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) <= max(len(start) // 10, 1):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"

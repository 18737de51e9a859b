"""A line of notation: its keyword or name, the rest of it, and any quoted text or comment.

`seal` turns what stands between quotes into hex digits. The rest of the reader can then split
a line at its colon, commas and spaces with no thought for quotes, and `unseal` each piece.
"""

import re
from typing import Final, NamedTuple

from ..faults import Misread, check_text
from ..text import DASHES, LONGEST_LINE, RULED, plain

TABLE_WORDS: Final = (
    *("rules", "players", "date", "title", "pool", "follows-loo", "starting-chips"),
    *("max-hands", "external-id", "public", "reveal", "tags"),
)
MOVE_WORDS: Final = (
    *("deal", "turn-up", "miss", "trick", "turn", "settle", "report", "tally"),
    *("join", "leave", "dispute", "ruling", "retract", "amend", "close"),
)
KEYWORDS: Final = {word: word for word in TABLE_WORDS + MOVE_WORDS} | {
    "played-on": "date",
    "dealer": "deal",
    "turnup": "turn-up",
    "trump": "turn-up",
    "trumps": "turn-up",
    "widow": "miss",
}
# Options that the top line may give, apart from the rules.
TERMS: Final = ("stake", "loo")
HEADER_WORDS: Final = frozenset((*TABLE_WORDS, *TERMS, "dealer"))
# These keywords may also be names with no quotes, and then give way to their players.
ALSO_NAMES: Final = frozenset(("tags", "tally", "amend"))
# The writer puts this line above a move that cannot be followed, so that no reader mends it.
AS_WRITTEN: Final = "as-written"
DASH: Final = re.escape(DASHES)  # for use between a pattern's square brackets
THEN: Final = rf"(?: ?[:=;,] ?| ?[{DASH}] | )"  # what people type in place of a colon
# Marks that an editor does not show: a joined file's byte-order mark, a DOS end of file.
_UNSEEN: Final = "\ufeff\u200b\u200e\u200f\x1a"


class Line(NamedTuple):
    """A line of notation, split at its colon. `head` and `rest` are sealed."""

    number: int
    text: str
    keyword: str | None = None
    head: str = ""
    rest: str | None = None  # None if there is no colon
    fault: str | None = None  # why it cannot be read, if that is known already
    assumed: str | None = None  # what was taken for granted in bringing it to its plain form
    is_set_off: bool = False  # by a gap above it
    may_be_a_title: bool = False  # of the next game, though it reads as a move

    @property
    def sealed(self) -> str:
        return self.head if self.rest is None else f"{self.head}: {self.rest}"

    def meaning(self, keyword: str, rest: str = "", head: str = "") -> "Line":
        """Give a line at the same place that says something in its plain form."""
        return Line(self.number, self.text, keyword, head, rest, assumed=self.assumed)


def split_line(number: int, text: str) -> Line | None:
    """Split a line at its colon. Give None for a blank, a comment or a rule across the page."""
    text = text.strip().strip(_UNSEEN).strip()
    try:
        sealed = seal(text)
    except Misread as cause:
        return Line(number, text[:500], fault=str(cause))
    return split_sealed(number, text, sealed) if sealed and not RULED.fullmatch(sealed) else None


def split_sealed(number: int, text: str, sealed: str) -> Line:
    head, colon, rest = sealed.partition(":")
    keyword = KEYWORDS.get(head) or KEYWORDS.get(plain(head))
    if not (keyword or rest) and plain(head) == "reseed":
        keyword = "reseed"  # With anything after it, the word is a player's name.
    return Line(number, text, keyword, head, rest.strip() if colon else None)


_QUOTES: Final = '"\u201c\u201d\u201e'
_SPECIAL: Final = re.compile(f"[#\u2018{_QUOTES}]")
# Straight quotes may hold curly ones. Otherwise any quote ends any other, as phones mix them.
# A quote after a backslash opens nothing, so no search for a closing one can fail twice.
_QUOTE_OR_COMMENT: Final = re.compile(
    rf'(?<!\\)"(?P<straight>(?:[^"\\]|\\.)*+)"'
    rf"|(?<!\\)[{_QUOTES}](?P<curly>(?:[^{_QUOTES}\\]|\\.)*+)[{_QUOTES}]"
    # Single quotes are also apostrophes, so they count only round a whole name or value.
    rf"|(?<![^\s:,=])\u2018(?P<single>[^\u2018{_QUOTES}\\]*?)\u2019(?=\s*+(?:[:,\[]|$))"
    rf"|(?P<comment>(?:^#|(?<=\s)#(?!\d)).*)"
    rf"|[{_QUOTES}]",
    re.DOTALL,
)
_SEALED: Final = re.compile(r'"([0-9a-f]*+)"')
_ESCAPE: Final = re.compile(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)
_ESCAPED: Final = {"n": "\n", "r": "\r", "t": "\t", "\\": "\\"} | {mark: mark for mark in _QUOTES}
_ESCAPES: Final = {char: "\\" + letter for letter, char in _ESCAPED.items()}
_NEEDS_ESCAPE: Final = re.compile(r'["\\\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]')


def seal(line: str) -> str:
    """Drop a line's comment, and turn its quoted text into hex so that no split can cut it."""
    check_text(line, "A line", LONGEST_LINE)
    return _QUOTE_OR_COMMENT.sub(_sealed, line).rstrip() if _SPECIAL.search(line) else line


def is_quoted(piece: str) -> bool:
    return _SEALED.fullmatch(piece.strip()) is not None


def unseal(piece: str) -> str:
    """Turn a sealed piece back into text: exactly if it is all quoted, else with even spacing."""
    piece = " ".join(piece.split())
    if '"' not in piece:
        return piece
    text = _SEALED.sub(lambda match: f'"{bytes.fromhex(match[1]).decode()}"', piece)
    return text[1:-1] if is_quoted(piece) else text


def quote(text: str) -> str:
    def escape(match: re.Match[str]) -> str:
        return _ESCAPES.get(match[0]) or f"\\u{ord(match[0]):04x}"

    return f'"{_NEEDS_ESCAPE.sub(escape, text)}"'


def _sealed(match: re.Match[str]) -> str:
    if match.lastgroup == "comment":
        return ""
    if match.lastgroup is None:
        raise Misread("A quotation mark is opened and never closed.")
    text = _ESCAPE.sub(_unescaped, match[match.lastgroup])
    check_text(text, "Quoted text", LONGEST_LINE)
    return f'"{text.encode().hex()}"'


def _unescaped(match: re.Match[str]) -> str:
    code = match[1]
    if len(code) > 1:
        return chr(int(code[1:], 16))
    if code not in _ESCAPED:
        raise Misread(f"\\{code} means nothing between quotes. Write \\\\ for a backslash.")
    return _ESCAPED[code]

"""A line of notation, split into its head and the rest; and the words that can be a head."""

import re
from typing import Final, NamedTuple

from ..players import name_key
from .faults import Misread
from .quoting import seal

TABLE_WORDS: Final = (
    *("rules", "players", "date", "title", "pool", "follows-loo", "starting-chips"),
    *("max-hands", "external-id", "public", "reveal"),
)
MOVE_WORDS: Final = (
    *("deal", "turn-up", "miss", "trick", "turn", "settle", "report"),
    *("join", "leave", "dispute", "ruling", "retract", "close"),
)
KEYWORDS: Final = {word: word for word in TABLE_WORDS + MOVE_WORDS} | {
    "played-on": "date",
    "dealer": "deal",
    "turnup": "turn-up",
    "trump": "turn-up",
    "trumps": "turn-up",
    "widow": "miss",
}
HOLDS: Final = ("holds", "hold", "has")

DASHES: Final = "-\u2010\u2011\u2012\u2013\u2014\u2212"
# A line drawn across the page, or the fence round a block that was pasted from a chat.
RULED: Final = re.compile(rf"[{DASHES}=_* ]{{3,}}|```\w*")

_JOINERS: Final = str.maketrans(DASHES + "_", " " * (len(DASHES) + 1))
# Marks that an editor does not show: a joined file's byte-order mark, a DOS end of file.
_UNSEEN: Final = "\ufeff\u200b\u200e\u200f\x1a"


class Line(NamedTuple):
    """`head` and `rest` are sealed. A line that cannot be split has only a `fault`."""

    number: int
    text: str
    keyword: str | None = None
    head: str = ""
    rest: str | None = None  # None if there is no colon
    fault: str | None = None


def split_line(number: int, text: str) -> Line | None:
    """None for a line that says nothing: a blank, a comment, or one ruled across the page."""
    text = text.strip().strip(_UNSEEN).strip()
    try:
        head, colon, rest = seal(text).partition(":")
    except Misread as cause:
        return Line(number, text[:500], fault=str(cause))
    if not colon and (not head or RULED.fullmatch(head)):
        return None
    keyword = KEYWORDS.get(head) or KEYWORDS.get(plain(head))
    return Line(number, text, keyword, head, rest.strip() if colon else None)


def plain(words: str) -> str:
    """One spelling for `Turn up`, `turn_up` and `TURN-UP`."""
    if words.isascii() and words.isalpha():
        return words.lower()
    return "-".join(name_key(words).translate(_JOINERS).rstrip(".!").split())

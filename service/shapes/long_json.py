"""Parsing a long record a piece at a time.

Parsed at one go, 16 MiB would stop every other thread for a fifth of a second, and take twenty
times its size in memory.
"""

import re
from collections.abc import Iterator
from typing import Any, Final

import orjson

from ..errors import Problem

_PIECE: Final = 64 * 1024
# A piece, with the largest move or table that the limits allow, has fewer.
_MOST_ITEMS: Final = 100_000
_EVENTS: Final = re.compile(r'"events"\s*+:\s*+\[')
# This cannot match inside a string, since no letter follows a closing quote.
_BETWEEN_MOVES: Final = re.compile(r'\}(\s*+,\s*+)(?=\{\s*+"[\w\\])')


class LongList:
    """A JSON array that stays as text, and is parsed afresh each time that it is gone through."""

    def __init__(self, text: str, start: int) -> None:
        self._text = text
        self._pieces: list[slice] = []
        self._length = 0
        self.rest: list[Any] = []  # the items from `end` on
        self.end = start
        while cut := _BETWEEN_MOVES.search(text, self.end + _PIECE):
            piece = slice(self.end, cut.start(1))
            try:
                self._length += len(self._items(piece))
            except orjson.JSONDecodeError:
                return  # The array ended before the cut, or has a fault. The rest will show which.
            self._pieces.append(piece)
            self.end = cut.end()

    def __len__(self) -> int:
        return self._length + len(self.rest)

    def __iter__(self) -> Iterator[Any]:
        for piece in self._pieces:
            yield from self._items(piece)
        yield from self.rest

    def _items(self, piece: slice) -> Any:
        return _at_one_go(f"[{self._text[piece]}]")


def loads(text: str) -> Any:
    """Gives and raises what `orjson.loads` does, though a record's `events` may be a LongList.

    Raises a Problem for what could only be parsed at one go, and is too large to be.
    """
    events = _EVENTS.search(text) if len(text) > 2 * _PIECE else None
    if events is None or not _ends_a_heading(heading := text[: events.end()]):
        return _at_one_go(text)
    moves = LongList(text, events.end())
    if not moves:
        return _at_one_go(text)
    # The mark shows that the list is still this one, and not a second of the same name.
    heading += '"rest",'
    try:
        body = _at_one_go(heading + text[moves.end :])
    except orjson.JSONDecodeError as error:
        place = error.pos - len(heading) + moves.end
        raise orjson.JSONDecodeError(error.msg, text, place) from None
    if isinstance(body["events"], list) and body["events"][:1] == ["rest"]:
        moves.rest, body["events"] = body["events"][1:], moves
    return body


def _ends_a_heading(text: str) -> bool:
    try:
        _at_one_go(text + "]}")
    except orjson.JSONDecodeError:
        return False
    return True


def _at_one_go(text: str) -> Any:
    if len(text) <= _MOST_ITEMS or sum(map(text.count, ",[{")) <= _MOST_ITEMS:
        return orjson.loads(text)
    # A slip in a long record leaves all that follows it uncut, and is the thing to report.
    try:
        orjson.loads(text[:_MOST_ITEMS])
    except orjson.JSONDecodeError as error:
        if error.pos < _MOST_ITEMS - len(r"\ud83c\udca1"):  # not a token that was cut short
            raise
    detail = f"A record is one object, with under {_MOST_ITEMS:,} items in its table or in a move."
    raise Problem("too_large", detail)

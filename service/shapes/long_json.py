"""Parsing a long record a piece at a time.

Parsed at one go, 16 MiB would stop every other thread for a fifth of a second, and take twenty
times its size in memory.
"""

import re
from contextlib import suppress
from typing import Any, Final

import orjson

_PIECE: Final = 256 * 1024
_EVENTS: Final = re.compile(r'"events"\s*+:\s*+\[')
_BETWEEN_MOVES: Final = re.compile(r"\}(\s*+,\s*+)(?=\{)")


def loads(text: str) -> Any:
    """Gives and raises what `orjson.loads` does, though moves that are alike are one object."""
    if len(text) > 2 * _PIECE and (events := _EVENTS.search(text, 0, _PIECE)):
        # The patterns only guess where to cut. A wrong guess leaves a piece that does not parse.
        with suppress(orjson.JSONDecodeError):
            return _in_pieces(text, events.end())
    return orjson.loads(text)


def _in_pieces(text: str, start: int) -> Any:
    heading = text[:start]
    orjson.loads(heading + "]}")
    moves: list[Any] = []
    alike: dict[object, Any] = {}
    while cut := _BETWEEN_MOVES.search(text, start + _PIECE):
        piece = orjson.loads(f"[{text[start : cut.start(1)]}]")
        moves += [_shared(alike, move) for move in piece]
        start = cut.end()
    # The mark shows that the list is still this one, and not a second of the same name.
    body = orjson.loads(f'{heading}"rest",{text[start:]}')
    if not isinstance(body["events"], list) or body["events"][:1] != ["rest"]:
        return body
    body["events"][:1] = moves
    return body


def _shared(alike: dict[object, Any], move: Any) -> Any:
    """Most moves are one of a few hundred plays and declarations."""
    if type(move) is dict and len(move) == 3 and type(move.get("seat")) is int:
        said = move.get("card") or move.get("choice")
        if type(said) is str and type(move.get("type")) is str:
            return alike.setdefault(tuple(move.items()), move)
    return move

"""Events copied from a game's log into a record, as they stand."""

from dataclasses import fields
from typing import Any, Final, get_args

from lanterloo.domain.events import Event

from .events import Envelope
from .moves import MOVE_SHAPES

_ASKED_FOR: Final = {shape.move.type: set(shape().fields) for shape in MOVE_SHAPES}
# What the service adds to a move. It is all worked out again, and a cut is of no use without it.
_ADDED: Final = {
    kind.type: {field.name for field in fields(kind)} - _ASKED_FOR[kind.type]
    | Envelope.__required_keys__
    | {"cut"}
    for kind in get_args(Event)
    if kind.type in _ASKED_FOR
}


def as_a_move(body: Any) -> Any:
    """The move behind a stored event, which its `version` marks as one. Anything else is kept."""
    if type(body) is not dict or "version" not in body or str(body.get("type")) not in _ADDED:
        return body
    move = {name: value for name, value in body.items() if name not in _ADDED[body["type"]]}
    if move["type"] == "ruling" and move.get("kind") != "adjust":
        move.pop("delta", None)
    elif move["type"] == "join" and isinstance(move.get("player"), str):
        move["player"] = {"id": move["player"]}
    return move

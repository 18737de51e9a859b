"""The body of a POST to a game's log: one move, or several to store together."""

from typing import Any, Final, NamedTuple

from marshmallow import ValidationError

from lanterloo.domain.limits import MAX_EVENTS
from lanterloo.domain.moves import Move

from .fields import MAX_VERSION, Several, Shape, Whole, about
from .moves import MoveField, load_move

EXPECTED_VERSION: Final = Whole(
    0, MAX_VERSION, allow_none=True, metadata=about("Store only if the game is at this version.")
)


class Batch(NamedTuple):
    moves: tuple[Move, ...]
    expected_version: int | None = None


class MoveBatch(Shape):
    """Moves that are stored all or nothing."""

    events = Several(MoveField(), MAX_EVENTS, required=True, metadata={"minItems": 1})
    expected_version = EXPECTED_VERSION


_BATCH: Final = MoveBatch()


def load_batch(body: Any) -> Batch:
    if isinstance(body, dict) and "events" in body and "type" not in body:
        loaded = _BATCH.load(body)
        if not loaded["events"]:
            raise ValidationError({"events": ["Must hold at least one move."]})
        return Batch(loaded["events"], loaded.get("expected_version"))
    if not isinstance(body, dict) or "expected_version" not in body:
        return Batch((load_move(body),))
    move = dict(body)
    try:
        expected = EXPECTED_VERSION.deserialize(move.pop("expected_version"))
    except ValidationError as error:
        raise ValidationError({"expected_version": error.messages}) from None
    return Batch((load_move(move),), expected)

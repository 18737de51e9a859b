"""A short cut through the shapes of moves, for the many that are written plainly.

It is made from the shapes' own fields. Whatever it does not take as it stands goes the long way,
which mends it or says what is wrong.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Final, TypeAlias

from marshmallow import fields, validate

from lanterloo.domain.cards import FULL_PACK, UNKNOWN
from lanterloo.domain.moves import Move

from .fields import Card, Several
from .moves import DealMove, ExchangeMove, MoveShape, ReportMove, SettleMove, load_move

# Raises a LookupError or a TypeError for a value that is not plain.
_Reader: TypeAlias = Callable[[Any], Any]


def quick_move(body: Any) -> Move:
    """The same as `load_move`."""
    try:
        kind = body["type"]
        if kind in _SAID and len(body) == 3:
            return _common(kind, body["seat"], body[_SAID[kind]])
        move: Move = _READERS[kind](body)
    except (LookupError, TypeError):
        return load_move(body)
    return move


@lru_cache(maxsize=4096, typed=True)
def _common(kind: str, seat: object, said: object) -> Move:
    return load_move({"type": kind, "seat": seat, _SAID[kind]: said})


def _move_reader(shape: type[MoveShape]) -> _Reader:
    readers = {name: _reader(field) for name, field in shape().fields.items()}

    def read(body: dict[str, Any]) -> Any:
        given = {name: readers[name](value) for name, value in body.items() if name != "type"}
        return shape.move(**given)

    return read


def _reader(field: fields.Field[Any]) -> _Reader:
    match field, field.validators:
        case Card(), []:
            return {card: card for card in (*FULL_PACK, UNKNOWN)}.__getitem__
        case _, [validate.OneOf(choices=choices)]:
            return {choice: choice for choice in choices}.__getitem__
        case fields.Integer(), [validate.Range(min=int(least), max=int(most))]:
            return lambda value: value if type(value) is int and least <= value <= most else _no()
        case Several(inner=inner), [validate.Length(max=int(most))]:
            plain = _reader(inner)
            item = (
                (lambda value: None if value is None else plain(value))
                if inner.allow_none
                else plain
            )
            return lambda value: (
                tuple(map(item, value)) if type(value) is list and len(value) <= most else _no()
            )
        case _:
            return _no


def _no(_: object = None) -> Any:
    raise TypeError


_SAID: Final = {"play": "card", "declare": "choice"}
_READERS: Final = {
    shape.move.type: _move_reader(shape)
    for shape in (DealMove, ExchangeMove, SettleMove, ReportMove)
}

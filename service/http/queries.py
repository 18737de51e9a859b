"""The query parameters that several routes share: numbers, views, paging and filters."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Generic, Literal, TypedDict, TypeVar

import orjson
from marshmallow import ValidationError, fields, validate, validates_schema

from lanterloo.domain.limits import MAX_SEATS
from lanterloo.domain.rules.presets import PRESETS

from ..shapes.fields import Day, Id, Line, OneOf, Shape, Whole, about
from ..storage.games import GameFilter

_T = TypeVar("_T")


class Number(Whole):
    """A whole number, written in a URL."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        if not re.fullmatch(r"-?[0-9]{1,18}", value):
            raise self.make_error("invalid")
        return super()._deserialize(int(value), *args, **kwargs)


class Switch(fields.Boolean):
    def __init__(self, **options: Any) -> None:
        super().__init__(
            truthy={"true", "True", "1"},
            falsy={"false", "False", "0"},
            error_messages={"invalid": "Must be true or false."},
            **options,
        )


class Cursor(fields.String):
    """The sort key of the last item of a page, loaded as a tuple through the fields given."""

    def __init__(self, *key: fields.Field[Any]) -> None:
        super().__init__(metadata=about("The `next` of the page before."))
        self._key = key

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        try:
            parts = orjson.loads(urlsafe_b64decode(value + "=="))
            if isinstance(parts, list):
                return tuple(f.deserialize(part) for f, part in zip(self._key, parts, strict=True))
        except (ValueError, ValidationError):
            pass
        raise ValidationError("Is not a cursor of this list. Send the `next` of the page before.")


class Page(TypedDict, Generic[_T]):
    items: list[_T]
    next: Annotated[str | None, "The `cursor` of the next page; null on the last."]


def page(items: Sequence[_T], limit: int, key: Callable[[_T], Sequence[object]]) -> Page[_T]:
    """Fetch one more item than `limit`: that is how a further page is told from none."""
    if len(items) <= limit:
        return {"items": list(items), "next": None}
    cursor = urlsafe_b64encode(orjson.dumps(key(items[limit - 1]))).decode().rstrip("=")
    return {"items": list(items[:limit]), "next": cursor}


class Paged(Shape):
    limit = Number(1, 1000, load_default=100, metadata=about("The most items in a page."))


class Viewing(Shape):
    seat: Whole = Number(0, MAX_SEATS - 1, metadata=about("See the game as this seat does."))
    view = OneOf(Literal["public"], metadata=about("See it as a spectator does. Not with `seat`."))

    @validates_schema
    def _one_view(self, loaded: dict[str, Any], **_: Any) -> None:
        if "seat" in loaded and "view" in loaded:
            raise ValidationError("Ask for a seat's view or the public one, not both.", "view")


class Period(Shape):
    preset = fields.String(
        validate=validate.OneOf(list(PRESETS)),
        metadata=about("The preset that a game was opened with, whatever it overrode."),
    )
    since = Day(metadata=about("Played on or after this date."))
    until = Day(metadata=about("Played on or before this date."))


class GameFilters(Period):
    player = Id(metadata=about("Games in which this player has a seat."))
    status = OneOf(Literal["open", "closed"])
    external_id = Line()
    disputed = Switch(metadata=about("Games with, or without, an open dispute."))


def game_filter(query: dict[str, Any]) -> GameFilter:
    return GameFilter(**{name: query.get(name) for name in GameFilter.__dataclass_fields__})

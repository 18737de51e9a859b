"""Answering with a list: a page at a time as JSON, or all of it as CSV."""

import csv
import io
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import (
    Annotated,
    Any,
    Final,
    Generic,
    Literal,
    TypedDict,
    TypeVar,
    get_type_hints,
    is_typeddict,
)

import orjson
from marshmallow import ValidationError, fields

from .fields import OneOf, QueryInteger, RequestSchema, about

_T = TypeVar("_T")
_Column = tuple[str, str]  # a field of an item, and any field within that one

# The start of a cell that a spreadsheet would run as a formula. Where the decimal mark is a comma,
# Excel starts a cell after each semicolon too, and drops the quotation marks that open it.
_FORMULA: Final = re.compile(r'(?:^|(?<=[;\t\r\n]))(?=["\s]*[-=+@\t\r\n\uff1d\uff0b\uff0d\uff20])')


class Cursor(fields.String):
    """A place in a list: the sort key of a page's last item, loaded through the fields given."""

    def __init__(self, *key: fields.Field[Any], description: str = "") -> None:
        super().__init__(metadata=about(description or "The `next` of the page before."))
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
    """Make a page of `limit` items. Pass one more if there is one, to show that a page follows."""
    if len(items) <= limit:
        return {"items": list(items), "next": None}
    return {"items": list(items[:limit]), "next": cursor_of(key(items[limit - 1]))}


def cursor_of(key: Sequence[object]) -> str:
    return urlsafe_b64encode(orjson.dumps(key)).decode().rstrip("=")


class Paged(RequestSchema):
    limit = QueryInteger(1, 1000, load_default=100, metadata=about("The most items in a page."))


class Ordered(Paged):
    order = OneOf(
        Literal["earliest", "latest"],
        load_default="earliest",
        metadata=about("Which come first. Send the same with each `cursor`."),
    )


def csv_pieces(shape: Any, parts: Iterable[Sequence[Any]]) -> Iterator[bytes]:
    """Write items of the TypedDict `shape` as a CSV file, with a piece for each part."""
    # The byte order mark is what tells Excel that the file is UTF-8.
    columns = list(_columns(shape))
    names = [name if field in ("", "value") else f"{name}_{field}" for name, field in columns]
    heading = "\ufeff".encode() + _lines([names])
    for items in parts:
        yield heading + _lines(_cells(columns, item) for item in items)
        heading = b""


def _columns(shape: Any) -> Iterator[_Column]:
    """Give the CSV columns. A nested object has one for each field that it always has."""
    for name, kind in get_type_hints(shape).items():
        if is_typeddict(kind):
            yield from (
                (name, key) for key in get_type_hints(kind) if key in kind.__required_keys__
            )
        else:
            yield name, ""


def _cells(columns: Sequence[_Column], item: dict[str, Any]) -> list[object]:
    values = [item[name][field] if field else item[name] for name, field in columns]
    return [_FORMULA.sub("'", value) if type(value) is str else value for value in values]


def _lines(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()

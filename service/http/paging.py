"""Answering with a list: a page at a time as JSON, or all of it as CSV."""

import csv
import io
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Annotated, Any, Final, Generic, TypedDict, TypeVar, get_type_hints, is_typeddict

import orjson
from flask import Response
from marshmallow import ValidationError, fields

from .fields import QueryInteger, RequestSchema, about

_T = TypeVar("_T")

# A spreadsheet runs a cell that starts with one of these, full-width or not, as a formula. Where
# the decimal mark is a comma, Excel also starts a cell after each semicolon.
_SIGNS: Final = (*"=+-@\t\r\n", *"\uff1d\uff0b\uff0d\uff20")


class Cursor(fields.String):
    """A place in a list: the sort key of a page's last item, loaded through the fields given."""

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
    """Make a page of `limit` items. Pass one more if there is one, to show that a page follows."""
    if len(items) <= limit:
        return {"items": list(items), "next": None}
    cursor = urlsafe_b64encode(orjson.dumps(key(items[limit - 1]))).decode().rstrip("=")
    return {"items": list(items[:limit]), "next": cursor}


class Paged(RequestSchema):
    limit = QueryInteger(1, 1000, load_default=100, metadata=about("The most items in a page."))


def csv_response(name: str, shape: Any, parts: Iterable[Sequence[Any]]) -> Response:
    """Stream items of the TypedDict `shape` as a CSV file.

    The first part is read at once, so that a refusal can still have its own status.
    """
    rest = iter(parts)
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return Response(_text(shape, chain([next(rest)], rest)), headers=headers, mimetype="text/csv")


def _text(shape: Any, parts: Iterable[Sequence[Any]]) -> Iterator[bytes]:
    # The byte order mark is what tells Excel that the file is UTF-8.
    yield "\ufeff".encode() + _lines([_columns(shape)])
    for items in parts:
        yield _lines(map(_cells, items))


def _columns(shape: Any) -> list[str]:
    """Name the CSV columns. A nested object has one for each field: `loo_rate`, `loo_rate_low`."""
    columns = []
    for name, kind in get_type_hints(shape).items():
        inner = get_type_hints(kind) if is_typeddict(kind) else ["value"]
        columns += [name if field == "value" else f"{name}_{field}" for field in inner]
    return columns


def _cells(item: dict[str, Any]) -> list[object]:
    cells: list[object] = []
    for value in item.values():
        if type(value) is dict:
            cells += _cells(value)
        elif type(value) is str and (value.startswith(_SIGNS) or ";" in value):
            cells.append(";".join(map(_as_text, value.split(";"))))
        else:
            cells.append(value)
    return cells


def _as_text(cell: str) -> str:
    return "'" + cell if cell.startswith(_SIGNS) else cell


def _lines(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()

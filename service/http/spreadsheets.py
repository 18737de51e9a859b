"""Lists as CSV, for Excel and pandas alike."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, Final, get_type_hints, is_typeddict

from flask import Response

# A spreadsheet runs a cell that starts with one of these, full-width or not, as a formula. Where
# the decimal mark is a comma, Excel also starts a cell after each semicolon.
_SIGNS: Final = (*"=+-@\t\r\n", *"\uff1d\uff0b\uff0d\uff20")


def csv_response(name: str, shape: Any, parts: Iterable[Sequence[Any]]) -> Response:
    """Streams items of a TypedDict. The first part is read now, so that it can still be refused."""
    rest = iter(parts)
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return Response(_text(shape, chain([next(rest)], rest)), headers=headers, mimetype="text/csv")


def _text(shape: Any, parts: Iterable[Sequence[Any]]) -> Iterator[bytes]:
    # The byte order mark is what tells Excel that the file is UTF-8.
    yield "\ufeff".encode() + _lines([_columns(shape)])
    for items in parts:
        yield _lines(map(_cells, items))


def _columns(shape: Any) -> list[str]:
    """A nested object has a column for each field: `loo_rate` for its value, `loo_rate_low`..."""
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

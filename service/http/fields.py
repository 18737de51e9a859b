"""The marshmallow fields that requests are made of, and notes on types for openapi.yaml.

A field of a JSON body is strict about its type: `"3"` and `true` are not numbers.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from datetime import UTC, date, datetime
from itertools import islice
from typing import Annotated, Any, ClassVar, Final, TypeAlias, get_args

import orjson
from marshmallow import Schema, ValidationError, fields, validate

from lanterloo.domain.cards import read_card
from lanterloo.domain.limits import MAX_CHIPS, MAX_LABEL, MAX_NAME, MAX_SEATS
from lanterloo.domain.refusal import suggestion
from lanterloo.domain.table import label_fault, text_fault

from ..errors import MOST_FAULTS, Problem, invalid
from ..ids import ID

MAX_VERSION: Final = 2**31 - 1

_UNKNOWN_FIELD: Final = "Unknown field."
# What to do about the character at which JSON could not be parsed.
_JSON_HINTS: Final = {
    **dict.fromkeys("'\u2018\u2019\u201c\u201d", ' JSON takes only straight double quotes: ".'),
    **dict.fromkeys("/#", " JSON takes no comments."),
    "`": " Take away the ``` fence.",
}


class RequestSchema(Schema):
    """The base of request schemas. It refuses an unknown field, and suggests the one meant."""

    error_messages = {"type": "Must be a JSON object.", "unknown": _UNKNOWN_FIELD}  # noqa: RUF012

    def load(self, data: Any, **options: Any) -> Any:
        if type(data) is dict and len(data) > 2 * MOST_FAULTS:
            # Each unknown field costs a message, so drop those that no answer would list.
            kept = (*islice(data, 2 * MOST_FAULTS), *self.load_fields)
            data = {name: data[name] for name in kept if name in data}
        return super().load(data, **options)

    def handle_error(self, error: ValidationError, data: Any, **_: Any) -> None:
        if isinstance(error.messages, dict):
            for name in list(error.messages)[:20]:
                if error.messages[name] == [_UNKNOWN_FIELD]:
                    error.messages[name] = [_UNKNOWN_FIELD + suggestion(name, self.load_fields)]


def parse_json(text: str | bytes, first_line: int = 1) -> Any:
    """Parse JSON, or raise a Problem that gives the line and column at fault."""
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        detail = f"This is not JSON as it stands: {error.msg}, at column {error.colno}."
        at_fault = error.doc[error.pos : error.pos + 1]
        detail += _JSON_HINTS.get(at_fault, "")
        if at_fault == "{" and "after document" in error.msg:
            detail += " A second object starts there. Send one at a time, or send a batch."
        raise Problem("malformed", detail, line=first_line - 1 + error.lineno) from None


def read(load: Callable[[Any], Any], value: object) -> Any:
    """Load a value with `load`, and raise all its faults as one `invalid_request`."""
    try:
        return load(value)
    except ValidationError as error:
        raise invalid(dict(_faults(error.messages, ""))) from None


def _faults(messages: Any, pointer: str) -> Iterator[tuple[str, str]]:
    if not isinstance(messages, Mapping):
        yield pointer, " ".join(messages)
        return
    for name, inner in messages.items():
        step = str(name)[:MAX_NAME].replace("~", "~0").replace("/", "~1")
        yield from _faults(inner, pointer if name == "_schema" else f"{pointer}/{step}")


def about(description: str, **schema: Any) -> dict[str, Any]:
    """Make a field's metadata: its description, and any more JSON Schema, for openapi.yaml."""
    return {"description": description, **schema}


class Integer(fields.Integer):
    def __init__(self, least: int, most: int, **options: Any) -> None:
        within = validate.Range(least, most, error="Must be from {min:,} to {max:,}.")
        messages: dict[str, Any] = {"invalid": "Must be a whole number."}
        super().__init__(strict=True, validate=within, error_messages=messages, **options)


class Seat(Integer):
    def __init__(self, **options: Any) -> None:
        super().__init__(0, MAX_SEATS - 1, **options)


class Chips(Integer):
    def __init__(self, **options: Any) -> None:
        super().__init__(0, MAX_CHIPS, **options)


class Boolean(fields.Boolean):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value


class OneOf(fields.String):
    """One of the strings of a `Literal`."""

    def __init__(self, literal: object, **options: Any) -> None:
        super().__init__(validate=validate.OneOf(get_args(literal)), **options)


class Text(fields.String):
    """Any text that PostgreSQL can hold."""

    _fault_in = staticmethod(text_fault)

    def __init__(self, longest: int, shortest: int = 0, **options: Any) -> None:
        self._longest = longest
        super().__init__(validate=validate.Length(shortest, longest), **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        text = super()._deserialize(value, *args, **kwargs)
        if fault := self._fault_in(text, self._longest):
            raise ValidationError(f"{fault[0].upper()}{fault[1:]}.")
        return text


class Label(Text):
    """Text on one line that is not blank: a name, a title or an external id."""

    _fault_in = staticmethod(label_fault)

    def __init__(self, longest: int = MAX_LABEL, **options: Any) -> None:
        super().__init__(longest, 1, **options)


class Name(Label):
    def __init__(self, **options: Any) -> None:
        super().__init__(MAX_NAME, **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        spaced = " ".join(value.split(None, MAX_NAME)) if isinstance(value, str) else value
        return super()._deserialize(spaced, *args, **kwargs)


class Id(fields.UUID):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        if not (isinstance(value, str) and ID.fullmatch(value.lower())):
            raise ValidationError("Must be an id, as the service gave it.")
        return value.lower()


class Day(fields.Date):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> date:
        try:
            if re.fullmatch(r"\d{4}-\d\d-\d\d", value):
                return date.fromisoformat(value)
        except (TypeError, ValueError):
            pass
        raise ValidationError("Must be a date, written as 2026-03-06.")


class Moment(fields.DateTime):
    """A time with its offset from UTC, loaded as UTC to the millisecond."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> datetime:
        with suppress(AttributeError, OverflowError, ValueError):
            moment = datetime.fromisoformat(value.upper())
            if moment.tzinfo:
                return moment.astimezone(UTC).replace(microsecond=moment.microsecond // 1000 * 1000)
        raise ValidationError("Must be a time with its zone, written as 2026-03-06T22:30:00Z.")


def check_is_to_come(moment: datetime | None, field: str) -> None:
    """Refuse a time that has passed. No schema does, or a request could not be repeated later."""
    if moment and moment <= datetime.now(UTC):
        raise invalid({f"/{field}": "Must be in the future."})


class CardField(fields.String):
    def __init__(self, **options: Any) -> None:
        description = "Rank then suit, in any case; `10` and suit symbols do too. `??` is unknown."
        options.setdefault("metadata", about(description, examples=["AH"]))
        unknown: dict[str, Any] = {"null": "Must be a card. Write ?? for one that is not known."}
        super().__init__(error_messages=unknown, **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        text = super()._deserialize(value, *args, **kwargs)
        try:
            return read_card(text if len(text) <= 20 else "")
        except ValueError as error:
            raise ValidationError(f"{text[:20]!r} is not a card. {error}") from None


class List(fields.List[Any]):
    """A JSON array, loaded as a tuple. Its length is checked before any item is."""

    def __init__(self, inner: fields.Field[Any], most: int = MAX_SEATS, **options: Any) -> None:
        self._most = validate.Length(max=most, error="Must have at most {max:,} items.")
        super().__init__(inner, validate=self._most, **options)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        if not isinstance(value, list):
            raise ValidationError("Must be a list.")
        self._most(value)
        items, faults = [], {}
        for place, item in enumerate(value):
            try:
                items.append(self.inner.deserialize(item))
            except ValidationError as error:
                faults[place] = error.messages
                if len(faults) == MOST_FAULTS:
                    break
        if faults:
            raise ValidationError(faults)
        return tuple(items)


class Either(fields.Field[Any]):
    """A field that takes several forms. `forms` lists their fields or schemas for openapi.yaml."""

    forms: ClassVar[tuple[object, ...]] = ()


class QueryInteger(Integer):
    """A whole number, written in a URL."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        if not re.fullmatch(r"-?[0-9]{1,18}", value):
            raise self.make_error("invalid")
        return super()._deserialize(int(value), *args, **kwargs)


class QueryBoolean(fields.Boolean):
    def __init__(self, **options: Any) -> None:
        super().__init__(
            truthy={"true", "True", "1"},
            falsy={"false", "False", "0"},
            error_messages={"invalid": "Must be true or false."},
            **options,
        )


class Keywords:
    """Extra JSON Schema for an `Annotated` type. Unions hash their members, so it is no dict."""

    def __init__(self, **schema: Any) -> None:
        self.schema = schema


def component(name: str) -> Keywords:
    return Keywords(**{"$ref": f"#/components/schemas/{name}"})


Timestamp: TypeAlias = Annotated[str, Keywords(format="date-time")]
IsoDate: TypeAlias = Annotated[str, Keywords(format="date")]

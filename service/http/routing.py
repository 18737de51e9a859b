"""Declaring a route once, for Flask and for openapi.yaml, and reading what a request sent."""

import codecs
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Final, TypeAlias, TypeVar

import orjson
from flask import Response, g, request
from marshmallow import EXCLUDE, fields

from ..errors import Problem, invalid
from .fields import RequestSchema, parse_json, read

Handler: TypeAlias = Callable[..., Any]
_H = TypeVar("_H", bound=Handler)

_JSON_BYTES: Final = 64 * 1024


class NoQuery(RequestSchema):
    pass


class AnyQuery(RequestSchema):
    """Allows any parameters: a page reads its own, and chat programs and monitors add theirs."""

    class Meta:
        unknown = EXCLUDE


@dataclass(frozen=True)
class Operation:
    """One route: what Flask needs to serve it, and what openapi.yaml says of it.

    The handler takes a `Call` and the path's values. Its docstring describes the route to clients.
    """

    method: str
    path: str  # in Flask's form. `<game>`, `<player>` and `<webhook>` are ids
    handler: Handler
    who: Sequence[str] = ()  # the roles that may call it, or none if anybody may
    query: type[RequestSchema] = NoQuery
    # A JSON body, which is loaded into `call.body`: by this schema, or else by `load`.
    body: type[RequestSchema] | None = None
    load: Callable[[Any], Any] | None = None
    body_is_optional: bool = False
    # For openapi.yaml: other bodies and answers, by media type, as `Schemas.of` takes them.
    takes: Mapping[str, object] = field(default_factory=dict)
    gives: Mapping[str, object] = field(default_factory=dict)
    answer: object = None  # the type of the JSON answer, if the handler returns a Response
    status: int = 200
    also: Mapping[int, str] = field(default_factory=dict)  # other successes, and when
    meanwhile: object = None  # the type of the 202 that it gives until its answer is ready
    headers: Sequence[str] = ()  # the request headers that it heeds
    errors: Sequence[str] = ()  # error codes beyond those that the fields above imply
    listed: bool = True  # false for a page or its files, which are no part of the API
    open_to_probes: bool = False  # no credential is read, and no rate limit or quota applies


class Routes:
    """A group of routes, which openapi.yaml lists under one tag."""

    def __init__(self, tag: str, description: str) -> None:
        self.tag = tag
        self.description = description
        self.operations: list[Operation] = []

    def route(self, method: str, path: str, **options: Any) -> Callable[[_H], _H]:
        """Declare the decorated function as a route. `options` are fields of `Operation`."""

        def declare(handler: _H) -> _H:
            self.operations.append(Operation(method, path, handler, **options))
            return handler

        return declare


def json_response(answer: object, status: int = 200, **headers: str) -> Response:
    return Response(orjson.dumps(answer), status, headers, content_type="application/json")


def read_query(schema: RequestSchema) -> dict[str, Any]:
    """Load the request's query parameters, or raise a Problem that names each fault.

    Only a parameter whose field is a list may be repeated.
    """
    given: dict[str, str | list[str]] = {}
    for name, values in request.args.lists():
        repeats = isinstance(schema.fields.get(name), fields.List)
        if len(values) > 1 and name in schema.fields and not repeats:
            raise invalid({f"/{name}": "Must be given only once."})
        given[name] = values if repeats else values[0]
    query: dict[str, Any] = read(schema.load, given)
    return query


def read_bytes(most: int, hint: str = "") -> bytes:
    """Read the request's body. One that says that it is too long is refused without being read."""
    if (request.content_encoding or "identity").strip().lower() != "identity":
        detail = "The service takes no Content-Encoding. Send the body uncompressed."
        raise Problem("unsupported_encoding", detail)
    length = request.content_length or 0
    # A chunked body is cut off at this length, so one byte more shows that it was too long.
    request.max_content_length = length or most + 1
    body = request.get_data() if length <= most else b""
    if max(length, len(body)) > most:
        raise Problem("too_large", f"The body is over the limit of {most:,} bytes.{hint}")
    # The server reports a broken connection as the body's end.
    if len(body) < length:
        raise Problem("malformed", "The body ended before its Content-Length.")
    g.body_is_read = True
    return body


def read_json(*, optional: bool) -> Any:
    """Parse the request's body whatever its Content-Type, since `curl -d` calls anything a form."""
    data = read_bytes(_JSON_BYTES)
    return {} if optional and not data else parse_json(data.removeprefix(codecs.BOM_UTF8))


def idempotency_key() -> str | None:
    """Give the request's Idempotency-Key, quoted or bare, if it has one."""
    if (key := request.headers.get("Idempotency-Key")) is None:
        return None
    key = key.strip()
    if len(key) > 1 and key[0] == key[-1] == '"':
        key = re.sub(r'\\(["\\])', r"\1", key[1:-1])
    if not re.fullmatch(r"[ -~]{1,255}", key):
        raise invalid({"": "An Idempotency-Key is 1 to 255 printable ASCII characters."})
    return key

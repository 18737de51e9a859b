"""Declaring a route once, for Flask to serve and for openapi.yaml to describe."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeAlias, TypeVar

import orjson
from flask import Blueprint, Request, Response, request

from ..errors import Problem
from ..ids import ID
from ..shapes.fields import Shape, read
from ..usecases.access import ANYONE, Caller, Role
from ..usecases.service import Service
from .calls import Call
from .limits import Limits

Handler: TypeAlias = Callable[..., Any]
_H = TypeVar("_H", bound=Handler)


class NoQuery(Shape):
    pass


@dataclass(frozen=True)
class Operation:
    """The handler takes a `Call` and the path's values, and its docstring is the description."""

    method: str
    path: str  # in Flask's form. `<game>` and `<player>` are ids
    handler: Handler
    who: Sequence[Role] = ANYONE
    query: type[Shape] = NoQuery
    # A JSON body, which is loaded into `call.body`: by this shape, or else by `load`.
    body: type[Shape] | None = None
    load: Callable[[Any], Any] | None = None
    body_is_optional: bool = False
    # For openapi.yaml: other bodies and answers, by media type, as a Shape, a type or a schema.
    takes: Mapping[str, object] = field(default_factory=dict)
    gives: Mapping[str, object] = field(default_factory=dict)
    answer: object = None  # the type of the JSON answer, if the handler returns a Response
    status: int = 200
    also: Mapping[int, str] = field(default_factory=dict)  # other successes, and when
    headers: Sequence[str] = ()  # the request headers that it heeds
    errors: Sequence[str] = ()  # codes beyond those that follow from the above
    listed: bool = True  # false for a page or its files, which are no part of the API
    open_to_probes: bool = False  # no credential is read, and no rate limit applies


class Routes:
    """The routes of one resource."""

    def __init__(self, tag: str, description: str) -> None:
        self.tag = tag
        self.description = description
        self.operations: list[Operation] = []

    def route(self, method: str, path: str, **options: Any) -> Callable[[_H], _H]:
        """`options` are the fields of `Operation`."""

        def declare(handler: _H) -> _H:
            self.operations.append(Operation(method, path, handler, **options))
            return handler

        return declare

    def blueprint(self, service: Service, limits: Limits, name: str) -> Blueprint:
        blueprint = Blueprint(name, __name__)
        for operation in self.operations:
            view = partial(_serve, service, limits, operation, *_loaders(operation))
            endpoint = operation.handler.__name__
            blueprint.add_url_rule(operation.path, endpoint, view, methods=[operation.method])
        return blueprint


def json_response(answer: object, status: int = 200, **headers: str) -> Response:
    return Response(orjson.dumps(answer), status, headers, content_type="application/json")


def _loaders(operation: Operation) -> tuple[Shape, Callable[[Any], Any] | None]:
    return operation.query(), operation.body().load if operation.body else operation.load


def _serve(
    service: Service,
    limits: Limits,
    operation: Operation,
    query: Shape,
    load: Callable[[Any], Any] | None,
    /,
    **path: Any,
) -> Response:
    """The checks come in a fixed order: the credential, the shape, then the caller's right."""
    sent: Request = request._get_current_object()  # type: ignore[attr-defined]
    caller = Caller() if operation.open_to_probes else _admit(service, limits, sent, query)
    call = Call(service, sent, caller)
    if call.caller.role == "anonymous":
        call.caller.require(operation.who)
    for name in ("game", "player"):
        if name in path:
            path[name] = path[name].lower()
            if not ID.fullmatch(path[name]):
                raise Problem("not_found", f"There is no such {name}.")
    call.read_query(query)
    if load is not None:
        call.body = read(load, call.read_json(optional=operation.body_is_optional))
    call.caller.require(operation.who)
    answer = operation.handler(call, **path)
    return answer if isinstance(answer, Response) else json_response(answer, operation.status)


def _admit(service: Service, limits: Limits, sent: Request, query: Shape) -> Caller:
    header = sent.environ.get("HTTP_AUTHORIZATION")
    if header is not None:
        scheme, _, token = header.strip().partition(" ")
        if scheme.lower() == "bearer" and token:
            return limits.admit(token.strip(), service.credentials.identify, sent.environ)
        limits.admit_keyless(sent.environ)
        raise Problem("unauthenticated", "The Authorization header must be `Bearer …`.")
    # A browser's EventSource can send no header.
    share = sent.args.get("share") if "share" in query.fields else None
    if share is not None and share.startswith("share_"):
        return limits.admit(share, service.credentials.identify, sent.environ)
    limits.admit_keyless(sent.environ)
    if share is not None:
        raise Problem("unauthenticated", "Only a share link's token may go in a URL.")
    return Caller()

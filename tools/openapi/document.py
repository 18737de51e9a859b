"""The whole document: a path for each route, with its parameters, answers and errors."""

import inspect
import re
from collections import defaultdict
from importlib.metadata import version
from typing import Any, Final, get_args, get_type_hints

import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from flask import Response

from lanterloo.domain.events import Event, Settled
from lanterloo.service.errors import KINDS
from lanterloo.service.http.app import all_routes
from lanterloo.service.http.problems import ProblemDocument
from lanterloo.service.http.routing import Operation
from lanterloo.service.shapes.events import Envelope
from lanterloo.service.usecases.access import ANYONE

from .schemas import JsonSchema, Schemas

_INTRODUCTION: Final = """\
The system of record for the card game Loo: play, store, replay and validate hands.

Send a key, a seat token or a share link's token as `Authorization: Bearer …`. Every error is a
problem document with a stable `code`. Ignore fields, event types and enum values that you do not
know: later releases add them.
"""

_HEADERS: Final = {
    "Idempotency-Key": "A repeat with this key gets the first answer, and stores nothing.",
    "If-Match": "The state's ETag: make the move only on that version.",
    "If-None-Match": "An ETag that the client already has.",
    "Last-Event-ID": "The version of the last event received.",
}
_PATH_VALUE: Final = re.compile(r"<(?:(\w+):)?(\w+)>")


def document_text() -> str:
    class Dumper(yaml.SafeDumper):
        def ignore_aliases(self, data: Any) -> bool:
            return True

    return yaml.dump(document(), Dumper=Dumper, sort_keys=False, allow_unicode=True, width=100)


def document() -> dict[str, Any]:
    plugin = MarshmallowPlugin()
    info = {"description": _INTRODUCTION}
    spec = APISpec("Lanterloo", version("lanterloo"), "3.1.0", [plugin], info=info)
    spec.components.security_scheme("bearer", {"type": "http", "scheme": "bearer"})
    schemas = Schemas(spec, plugin.converter)
    _register_events(schemas)
    for routes in all_routes().values():
        listed = [operation for operation in routes.operations if operation.listed]
        if listed:
            spec.tag({"name": routes.tag, "description": routes.description})
        for operation in listed:
            described = {operation.method.lower(): _operation(schemas, operation, routes.tag)}
            spec.path(_PATH_VALUE.sub(r"{\2}", operation.path), operations=described)
    return spec.to_dict()


def _register_events(schemas: Schemas) -> None:
    def typed(kind: Any) -> JsonSchema:
        schema = schemas.fields_of(kind)
        schema["properties"] = {"type": {"const": kind.type}} | schema["properties"]
        schema["required"] = ["type", *schema["required"]]
        return schema

    envelope = schemas.of(Envelope)
    events = [
        schemas.register(f"{kind.type.title()}Event", typed(kind) | {"allOf": [envelope]})
        for kind in get_args(Event)
    ]
    schemas.register("Event", {"oneOf": events})
    schemas.register("Settlement", typed(Settled))


def _operation(schemas: Schemas, operation: Operation, tag: str) -> dict[str, Any]:
    summary, _, description = (inspect.getdoc(operation.handler) or "").partition("\n\n")
    if operation.who != ANYONE:
        description += f"\n\nFor these roles: {', '.join(operation.who)}."
    described: dict[str, Any] = {
        "tags": [tag],
        "operationId": operation.handler.__name__,
        "summary": summary,
        "description": description.strip() or summary,
        "security": [{"bearer": []}, *([{}] if "anonymous" in operation.who else [])],
        "parameters": _parameters(schemas, operation),
    }
    if takes := _bodies(operation):
        described["requestBody"] = {"required": True, "content": _content(schemas, takes)}
    described["responses"] = _answers(schemas, operation) | _errors(schemas, operation)
    return described


def _bodies(operation: Operation) -> dict[str, object]:
    return ({"application/json": operation.body} if operation.body else {}) | dict(operation.takes)


def _content(schemas: Schemas, kinds: dict[str, object]) -> dict[str, Any]:
    return {media: {"schema": schemas.of(kind)} for media, kind in kinds.items()}


def _parameters(schemas: Schemas, operation: Operation) -> list[dict[str, Any]]:
    def path_schema(converter: str, name: str) -> JsonSchema:
        if name in ("game", "player"):
            return {"type": "string", "format": "uuid"}
        return {"type": "integer", "minimum": 0} if converter == "int" else {"type": "string"}

    in_path = [
        {"in": "path", "name": name, "required": True, "schema": path_schema(converter, name)}
        for converter, name in _PATH_VALUE.findall(operation.path)
    ]
    in_headers = [
        {"in": "header", "name": name, "description": _HEADERS[name], "schema": {"type": "string"}}
        for name in operation.headers
    ]
    in_query = schemas.converter.schema2parameters(operation.query(), location="query")
    return [*in_path, *in_query, *in_headers]


def _answers(schemas: Schemas, operation: Operation) -> dict[str, Any]:
    answer = operation.answer or get_type_hints(operation.handler, include_extras=True)["return"]
    gives = ({} if answer is Response else {"application/json": answer}) | dict(operation.gives)
    content = {"content": _content(schemas, gives)} if gives else {}
    return {
        str(status): {"description": when} | ({} if status == 304 else content)
        for status, when in {operation.status: "Success.", **operation.also}.items()
    }


def _errors(schemas: Schemas, operation: Operation) -> dict[str, Any]:
    codes = {"unauthenticated", "invalid_request", "rate_limited", "unavailable", *operation.errors}
    if _bodies(operation):
        codes |= {"malformed", "too_large"}
    if operation.who != ANYONE or "seat" in operation.query().fields:
        codes.add("forbidden")
    if "<" in operation.path:
        codes.add("not_found")
    if "Idempotency-Key" in operation.headers:
        codes.add("idempotency_key_reused")
    by_status = defaultdict(list)
    for code, kind in KINDS.items():
        if code in codes:
            by_status[kind.status].append(code)
    if "If-Match" in operation.headers:
        by_status[412].append("version_conflict")
    content = _content(schemas, {"application/problem+json": ProblemDocument})
    return {
        str(status): {
            "description": " ".join(f"`{code}`: {KINDS[code].title}." for code in listed),
            "content": content,
        }
        for status, listed in sorted(by_status.items())
    }

"""An operation's parameters: in its path, its query and its headers."""

import re
from collections.abc import Sequence
from typing import Final

from lanterloo.domain.limits import MAX_HANDS, MAX_SEATS
from lanterloo.domain.rules.presets import PRESETS
from lanterloo.service.http.routing import Operation

from .schemas import Json, Schemas

_PATH_VALUE: Final = re.compile(r"<(?:\w+:)?(\w+)>")
_IN_PATH: Final[dict[str, tuple[str, Json]]] = {
    "game": ("A game's id.", {"type": "string", "format": "uuid"}),
    "player": ("A player's id.", {"type": "string", "format": "uuid"}),
    "key": ("A key's id.", {"type": "string", "pattern": "^key-[0-9a-f]{12}$"}),
    "webhook": ("A webhook's id.", {"type": "string", "format": "uuid"}),
    "seat": ("A seat's number.", {"type": "integer", "minimum": 0, "maximum": MAX_SEATS - 1}),
    "hand": ("A hand's number.", {"type": "integer", "minimum": 1, "maximum": MAX_HANDS}),
    "name": ("A preset's name.", {"type": "string", "enum": list(PRESETS)}),
}
_IN_HEADERS: Final[dict[str, tuple[str, Json]]] = {
    "Idempotency-Key": (
        "1 to 255 printable ASCII characters, quoted or bare. A repeat of a success with this "
        "key gets the first answer, and stores nothing.",
        {"type": "string", "minLength": 1},
    ),
    "If-Match": ("The state's ETag: make the move only on that version.", {"type": "string"}),
    "If-None-Match": ("An ETag that the client already has.", {"type": "string"}),
    "Last-Event-ID": ("The version of the last event received.", {"type": "integer", "minimum": 0}),
}


def path_of(operation: Operation) -> str:
    return _PATH_VALUE.sub(r"{\1}", operation.path)


def path_names(operation: Operation) -> list[str]:
    return _PATH_VALUE.findall(operation.path)


def parameters(schemas: Schemas, operations: Sequence[Operation]) -> list[list[Json]]:
    """Describe each operation's parameters. One that several take becomes a shared component."""
    described = [_parameters(schemas, operation) for operation in operations]
    every = [parameter for each in described for parameter in each]

    def shared(parameter: Json) -> Json:
        place, name = parameter["in"], parameter["name"]
        namesakes = [each for each in every if (each["in"], each["name"]) == (place, name)]
        if every.count(parameter) == 1 or parameter != max(namesakes, key=every.count):
            return parameter
        return schemas.share("parameters", f"{place}.{name}", parameter)

    return [[shared(parameter) for parameter in each] for each in described]


def _parameters(schemas: Schemas, operation: Operation) -> list[Json]:
    in_path = [
        {"name": name, "in": "path", "required": True, "description": text, "schema": schema}
        for name in path_names(operation)
        for text, schema in [_IN_PATH[name]]
    ]
    in_query = [
        {"name": name, "in": "query"}
        | ({"description": schema.pop("description")} if "description" in schema else {})
        | {"schema": schema}
        for name, field in operation.query().fields.items()
        for schema in [schemas.of(field)]
    ]
    in_headers = [
        {"name": name, "in": "header", "description": text, "schema": schema}
        for name in operation.headers
        for text, schema in [_IN_HEADERS[name]]
    ]
    return [*in_path, *in_query, *in_headers]

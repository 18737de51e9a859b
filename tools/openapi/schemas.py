"""Making JSON Schema for requests (from marshmallow, through apispec) and answers (from types)."""

import inspect
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import fields as fields_in
from dataclasses import is_dataclass
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Final,
    Literal,
    NotRequired,
    TypeAlias,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from marshmallow import Schema, fields

from lanterloo.service.http.fields import Either

Json: TypeAlias = dict[str, Any]

PLAIN: Final = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}
NULL: Final = {"type": "null"}


class Schemas:
    """Turns marshmallow schemas and types into JSON Schema, and keeps the document's components."""

    def __init__(self) -> None:
        plugin = MarshmallowPlugin()
        APISpec("", "", "3.1.0", [plugin])
        self._converter = cast("Any", plugin.converter)
        self._converter.attribute_functions.append(self._either)
        self._converter.resolve_nested_schema = self._nested
        self._components: dict[str, Json] = defaultdict(dict)
        self._named: dict[str, object] = {}

    def of(self, kind: Any, bound: dict[Any, Any] | None = None) -> Json:
        """Give the JSON Schema of a type, a marshmallow schema or field, or a tuple of choices.

        A dictionary is taken to be JSON Schema already. `bound` gives each type variable its type.
        """
        origin, arguments = get_origin(kind), get_args(kind)
        if isinstance(kind, dict):
            return kind
        if isinstance(kind, tuple):
            return _any_of([self.of(each) for each in kind])
        if isinstance(kind, fields.Field):
            return dict(self._converter.field2property(kind))
        if isinstance(kind, TypeVar):
            return self.of((bound or {})[kind])
        if origin is Annotated:
            return self._annotated(arguments[0], arguments[1:], bound)
        if origin is NotRequired:
            return self.of(arguments[0], bound)
        if origin is Literal:
            return {"enum": list(arguments)}
        if origin in (Union, UnionType):
            return self._union(arguments, bound)
        if origin in (list, tuple, Sequence):
            return {"type": "array", "items": self.of(arguments[0], bound)}
        if origin is dict:
            return {"type": "object", "additionalProperties": self.of(arguments[1], bound)}
        if is_typeddict(origin):
            return self._generic(origin, [self.of(each, bound) for each in arguments])
        if is_typeddict(kind) or is_dataclass(kind) or issubclass(kind, Schema):
            return self._reference(kind)
        return {} if kind is Any else {"type": PLAIN[kind]}

    def fields_of(self, kind: Any, bound: dict[Any, Any] | None = None) -> Json:
        if issubclass(kind, Schema):
            return _described(kind) | dict(self._converter.schema2jsonschema(kind()))
        hints = get_type_hints(kind, include_extras=True)
        names = [f.name for f in fields_in(kind)] if is_dataclass(kind) else list(hints)
        optional = getattr(kind, "__optional_keys__", ())
        properties = {name: self.of(hints[name], bound) for name in names}
        if len(properties.get("type", {}).get("enum", ())) == 1:
            # Type checkers tell the forms of a union apart by a constant, but not by an enum.
            properties["type"] = constant(*properties["type"].pop("enum")) | properties["type"]
        schema = {"type": "object", "properties": properties}
        required = [name for name in names if name not in optional]
        return _described(kind) | schema | ({"required": required} if required else {})

    def content(
        self, kinds: Mapping[str, object], examples: Sequence[tuple[str | None, str, object]]
    ) -> Json:
        """Describe a body for each media type. An example is a media type, a name and a value."""
        return {
            media: {
                "schema": self.of(kind),
                "examples": {name: {"value": value} for of, name, value in examples if of == media},
            }
            for media, kind in kinds.items()
        }

    def share(self, section: str, name: str, component: Json) -> Json:
        """Keep a component, and give the reference to it."""
        self._components[section][name] = component
        return {"$ref": f"#/components/{section}/{name}"}

    def components(self) -> Json:
        return {name: dict(sorted(each.items())) for name, each in sorted(self._components.items())}

    def _reference(self, kind: Any) -> Json:
        name = kind.__name__.removesuffix("Json")  # The ending only avoids the domain's names.
        if self._named.setdefault(name, kind) is not kind:
            raise ValueError(f"Two shapes are called {name}.")
        return self.share("schemas", name, self.fields_of(kind))

    def _generic(self, origin: Any, arguments: list[Json]) -> Json:
        """Describe a type such as `Page[RuleSet]`, which is called `RuleSetPage`."""
        title = "".join(_name_of(each) or _plain_name_of(each) for each in arguments)
        bound = dict(zip(origin.__parameters__, arguments, strict=True))
        return {"title": title + origin.__name__} | self.fields_of(origin, bound)

    def _union(self, members: tuple[Any, ...], bound: dict[Any, Any] | None) -> Json:
        values = [v for each in members if get_origin(each) is Literal for v in get_args(each)]
        others = [self.of(each, bound) for each in members if get_origin(each) is not Literal]
        return _any_of([{"enum": values}, *others] if values else others)

    def _annotated(self, kind: Any, notes: tuple[Any, ...], bound: dict[Any, Any] | None) -> Json:
        extra: Json = {}
        for note in notes:
            extra |= {"description": note} if isinstance(note, str) else note.schema
        if "$ref" not in extra:
            return self.of(kind, bound) | extra
        is_nullable = get_origin(kind) in (Union, UnionType) and NoneType in get_args(kind)
        return _any_of([{"$ref": extra.pop("$ref")}, NULL]) | extra if is_nullable else extra

    def _nested(self, schema: Schema) -> Json:
        one = self.of(type(schema))
        return {"type": "array", "items": one} if schema.many else one

    def _either(self, field: fields.Field[Any], **_: Any) -> Json:
        if not isinstance(field, Either):
            return {}
        return self.of((*field.forms, NoneType) if field.allow_none else field.forms)


def constant(value: str) -> Json:
    return {"type": "string", "const": value}


def _any_of(schemas: list[Json]) -> Json:
    """Describe a union. One of named forms has a name too, such as `TakenOrRefused`."""
    forms = [each for each in schemas if each != NULL]
    names = [_name_of(each) for each in forms]
    if len(forms) > 1 and not all(names):
        return {"anyOf": schemas}
    one = {"title": "Or".join(names), "anyOf": forms} if len(forms) > 1 else forms[0]
    if NULL not in schemas:
        return one
    if isinstance(one.get("type"), str) and "enum" not in one:
        return one | {"type": [one["type"], "null"]}
    return {"anyOf": [one, NULL]}


def _name_of(schema: Json) -> str:
    name: str = schema.get("title") or schema.get("$ref", "").rpartition("/")[2]
    return name


def _plain_name_of(schema: Json) -> str:
    kind = schema.get("type")
    return kind.title() if isinstance(kind, str) else "Value"


def _described(kind: type) -> Json:
    text = kind.__dict__.get("__doc__")
    # A dataclass with no docstring is given its signature as one.
    if not text or text.startswith(f"{kind.__name__}("):
        return {}
    return {"description": " ".join(inspect.cleandoc(text).split())}

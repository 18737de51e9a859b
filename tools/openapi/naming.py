"""Rewriting the document's schemas into the forms that generators of clients name and type well.

A schema with a `title` becomes a component of that name. So does an enum or an object inside a
union, which a generator would number. It is named for its place, as `NewGameReveal` is, which is
the name that a generator gives it outside a union. So making a field nullable renames nothing.
"""

import json
from collections.abc import Iterator
from typing import Final

from .schemas import NULL, PLAIN, Json, Schemas

# These speak of one use of a schema, so they stay where it is used.
_OF_THE_USE: Final[tuple[str, ...]] = ("description", "default")


def name_schemas(schemas: Schemas, paths: Json) -> None:
    """Rewrite every schema of the components and of the paths, in place."""
    namer, components = _Namer(schemas), schemas.components()
    for name, schema in components["schemas"].items():
        schemas.share("schemas", name, namer.rewritten(schema, name))
    for name, holder in _holders(paths, components.get("parameters", {})):
        holder["schema"] = namer.rewritten(holder["schema"], name)


def _holders(paths: Json, shared_parameters: Json) -> Iterator[tuple[str, Json]]:
    """Give each parameter, body and answer that has a schema, with a name for its place."""
    for key, parameter in shared_parameters.items():
        yield _capitalised(key), parameter
    for operation in (each for methods in paths.values() for each in methods.values()):
        name = _capitalised(operation["operationId"])
        for parameter in operation.get("parameters", ()):
            if "schema" in parameter:
                yield name + _capitalised(parameter["name"]), parameter
        for content in operation.get("requestBody", {}).get("content", {}).values():
            yield f"{name}Body", content
        for response in operation["responses"].values():
            for content in response.get("content", {}).values():
                yield f"{name}Answer", content


class _Namer:
    def __init__(self, schemas: Schemas) -> None:
        self._schemas = schemas

    def rewritten(self, schema: Json, place: str, in_a_union: bool = False) -> Json:
        schema = _typed(_with_null_apart(schema))
        if "title" not in schema and not (in_a_union and _makes_a_class(schema)):
            return self._with_parts_rewritten(schema, place, in_a_union)
        use, shape = _parted(schema)
        name = shape.pop("title", place)
        shape = self._with_parts_rewritten(shape, name, in_a_union=False)
        if self._schemas.components()["schemas"].get(name, shape) != shape:
            raise ValueError(f"Two shapes are called {name}. Give one of them another title.")
        return self._schemas.share("schemas", name, shape) | use

    def _with_parts_rewritten(self, schema: Json, place: str, in_a_union: bool) -> Json:
        schema = dict(schema)
        in_a_union = in_a_union or isinstance(schema.get("type"), list)
        if "properties" in schema:
            schema["properties"] = {
                name: self.rewritten(_with_default_in_words(each), place + _capitalised(name))
                for name, each in schema["properties"].items()
            }
        for key, ending in (("items", "Item"), ("additionalProperties", "Value")):
            if isinstance(schema.get(key), dict):
                schema[key] = self.rewritten(schema[key], place + ending, in_a_union)
        if "anyOf" in schema:
            forms = [self.rewritten(each, place, in_a_union=True) for each in schema.pop("anyOf")]
            schema |= self._union(forms)
        return schema

    def _union(self, forms: list[Json]) -> Json:
        """Describe a union, with a discriminator if each form has a `type` of its own."""
        mapping = {self._type_of(form): form.get("$ref") for form in forms}
        if None in mapping or len(mapping) < len(forms):
            return {"anyOf": forms}
        return {"oneOf": forms, "discriminator": {"propertyName": "type", "mapping": mapping}}

    def _type_of(self, form: Json) -> str | None:
        name = form.get("$ref", "").rpartition("/")[2]
        shape = self._schemas.components()["schemas"].get(name, {})
        is_typed = "type" in shape.get("required", ())
        return shape["properties"]["type"].get("const") if is_typed else None


def _makes_a_class(schema: Json) -> bool:
    return "enum" in schema or schema.get("type") == "object"


def _parted(schema: Json) -> tuple[Json, Json]:
    """Part what a schema says of its use from what it says of the shape."""
    use = {key: schema[key] for key in _OF_THE_USE if key in schema}
    return use, {key: value for key, value in schema.items() if key not in use}


def _with_null_apart(schema: Json) -> Json:
    """Write a nullable enum or object as a union with null, so that the rest can have a name."""
    use, shape = _parted(schema)
    if None in schema.get("enum", ()):
        shape["enum"] = [value for value in schema["enum"] if value is not None]
    elif schema.get("type") == ["object", "null"]:
        shape["type"] = "object"
    else:
        return schema
    return use | {"anyOf": [shape, NULL]}


def _typed(schema: Json) -> Json:
    """Give an enum the type of its values. One of `false` and `true` is just a boolean."""
    if "enum" not in schema:
        return schema
    [kind] = {PLAIN[type(value)] for value in schema["enum"]}
    typed = {"type": kind} | schema | {"type": kind}
    if kind == "boolean" and len(schema["enum"]) == 2:
        del typed["enum"]
    return typed


def _with_default_in_words(schema: Json) -> Json:
    """Move a field's default to its description, or openapi-typescript would require the field."""
    rest = dict(schema)
    if (default := rest.pop("default", None)) is not None:
        said = f"{rest.get('description', '')} By default, `{json.dumps(default)}`."
        rest["description"] = said.lstrip()
    return rest


def _capitalised(name: str) -> str:
    return "".join(filter(str.isalnum, name.title()))

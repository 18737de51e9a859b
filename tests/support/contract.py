"""openapi.yaml, as something to check requests and answers against."""

import re
from functools import cache
from pathlib import Path

import jsonschema_rs
import yaml

FILE = Path(__file__).parents[2] / "openapi.yaml"


@cache
def contract():
    return yaml.load(FILE.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def resolved(part):
    if "$ref" not in part:
        return part
    _, _, section, name = part["$ref"].split("/")
    return contract()["components"][section][name]


def operations():
    for path, methods in contract()["paths"].items():
        for method, operation in methods.items():
            yield method.upper(), path, operation


_validators = {}


def faults(schema, value):
    """What is wrong with a value, by a schema that is part of the contract."""
    if id(schema) not in _validators:
        whole = schema | {"components": {"schemas": contract()["components"]["schemas"]}}
        _validators[id(schema)] = jsonschema_rs.Draft202012Validator(whole, validate_formats=True)
    return [str(error) for error in _validators[id(schema)].iter_errors(value)]


def operation_for(request):
    for method, path, operation in operations():
        pattern = re.sub(r"{\w+}", "[^/]+", path)
        if method == request.method and re.fullmatch(pattern, request.url.path):
            return operation
    return None


def check_answer(response):
    """The answer must be one that the contract lists for its operation."""
    if (operation := operation_for(response.request)) is None:
        return
    response.read()
    answer = resolved(operation["responses"][str(response.status_code)])
    if response.is_error:
        assert f"`{response.json()['code']}`" in answer["description"], response.text
    if "content" in answer:
        media = response.headers["Content-Type"].partition(";")[0]
        value = response.json() if media.endswith(("/json", "+json")) else response.text
        assert faults(answer["content"][media]["schema"], value) == []

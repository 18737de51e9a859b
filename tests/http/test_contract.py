"""openapi.yaml is what the code gives: valid, complete, and with examples that are true to it."""

import json
import re

import pytest
from openapi_spec_validator import OpenAPIV31SpecValidator

from lanterloo.service.app import create_app
from lanterloo.service.errors import KINDS
from tests.support.contract import FILE, contract, faults, operations, resolved
from tests.support.moves import play
from tools.openapi.document import document_text

ROOT = FILE.parent
WORD = re.compile(r"(?<![\w-])\w+(?![\w-])")  # `If-None-Match` has none.
PYTHON = {
    *("None", "True", "False", "tuple", "tuples", "dict", "dicts", "str", "int", "bool"),
    *("dataclass", "TypedDict", "Literal", "marshmallow", "kwargs"),
}
RECAPTURE = "Add a call to tools/openapi/tour.py if need be, and run it."


def contents():
    """Each body and answer that the contract describes, in each of its media types."""
    parts = list(contract()["components"]["responses"].items())
    for _, _, operation in operations():
        name = operation["operationId"]
        parts.append((name, operation.get("requestBody", {})))
        parts += [(f"{name} {status}", each) for status, each in operation["responses"].items()]
    for where, part in parts:
        for media, content in part.get("content", {}).items():
            yield f"{where} {media}", content


def parts_of(value):
    """Every object in a part of the contract, but for those in its examples."""
    if isinstance(value, dict):
        yield value
        value = [each for key, each in value.items() if key != "examples"]
    if isinstance(value, list):
        for each in value:
            yield from parts_of(each)


def test_the_file_is_what_the_code_gives():
    up_to_date = FILE.read_text(encoding="utf-8") == document_text()
    assert up_to_date, "Run `python -m tools.openapi`."


def test_the_file_is_valid_openapi():
    OpenAPIV31SpecValidator(contract()).validate()


def test_every_released_name_is_still_there():
    released = json.loads((ROOT / "tests/data/released-names.json").read_text())
    assert set(released["operations"]) - {each["operationId"] for *_, each in operations()} == set()
    for section, names in released["components"].items():
        assert set(names) - set(contract()["components"][section]) == set()


def test_a_record_is_still_described_under_each_of_its_media_types():
    paths = contract()["paths"]
    for path in ("/v1/validations", "/v1/imports"):
        assert {"text/plain", "text/csv"} < set(paths[path]["post"]["requestBody"]["content"])
    batch = paths["/v1/imports/batch"]["post"]["requestBody"]["content"]
    assert set(batch) == {"application/json", "application/x-ndjson", "text/plain"}


def test_no_description_speaks_python():
    parts = list(parts_of(contract()))
    prose = [part.get(key) for part in parts for key in ("description", "summary")]
    said = {word for text in prose if isinstance(text, str) for word in WORD.findall(text)}
    # The names of our classes and functions, where they could not be plain English.
    source = "".join(
        path.read_text() for top in ("domain", "service") for path in (ROOT / top).rglob("*.py")
    )
    ours = set(re.findall(r"(?:class|def) (\w*_\w+|[A-Z]\w*[a-z][A-Z]\w*)[(:]", source))
    in_the_api = {name for part in parts for name in [*part, *part.get("enum", ())]}
    in_the_api |= {part["name"] for part in parts if "in" in part}
    assert said & (PYTHON | (ours - in_the_api)) == set()


def test_the_service_gives_the_file_and_a_page_that_needs_no_other_host(anonymous):
    assert anonymous.request("GET", "/openapi.yaml").content == FILE.read_bytes()
    page = anonymous.request("GET", "/docs")
    links = re.findall(r'(?:src|href)="([^"]+)"', page.text)
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert all(re.match(r"/(?!/)|#", link) for link in links)
    links = [link for link in links if not link.startswith("#")]
    assert {anonymous.request("GET", link).status_code for link in links} == {200}


def test_every_route_of_the_api_is_in_it(service):
    served = {
        (method, re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule))
        for rule in create_app(service).url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    described = {(method, path) for method, path, _ in operations()}
    assert described <= served
    assert [path for _, path in served - described if path.startswith("/v1/")] == []


def test_every_body_and_answer_has_examples_that_fit_its_schema():
    for where, content in contents():
        is_a_file = content["schema"].get("format") == "binary"  # which YAML cannot show
        assert content["examples"] or is_a_file, f"{where} has no example. {RECAPTURE}"
        for example in map(resolved, content["examples"].values()):
            assert faults(content["schema"], example["value"]) == [], f"{where}: {RECAPTURE}"


def test_every_error_code_has_an_example():
    examples = contract()["components"]["examples"].values()
    assert {example["value"]["code"] for example in examples} == set(KINDS)


@pytest.mark.parametrize(
    ("body", "fits"),
    [
        (play(0, "AH", expected_version=1), True),
        ({"events": [play(0, "AH")], "expected_version": 1}, True),
        ({"type": "join", "player": {"name": "Eve"}, "after": None}, True),
        ({"type": "settle", "how": None}, True),
        ({"events": [play(0, "AH", expected_version=1)]}, False),
        ({"events": []}, False),
        (play(0, "AH", colour="red"), False),
        ({"type": "join", "player": {"nickname": "Eve"}}, False),
        ({"type": "play", "seat": 0}, False),
    ],
)
def test_the_contract_allows_just_the_shapes_that_the_service_does(club, body, fits):
    content = contract()["paths"]["/v1/games/{game}/events"]["post"]["requestBody"]["content"]
    assert (faults(content["application/json"]["schema"], body) == []) == fits
    assert (club.open().send(body).json().get("code") != "invalid_request") == fits

"""The types that openapi-typescript makes are whole, and allow just what the service does."""

import json
import re

import pytest

from tests.support.contract import contract, operations, resolved

pytestmark = pytest.mark.slow

IMPORT = 'import type { components, operations } from "./loo.js";\n'


def test_the_generator_has_nothing_to_warn_of(typescript):
    banner, done = typescript.said.splitlines()
    assert "openapi-typescript" in banner
    assert "openapi.yaml → loo.d.ts" in done


def test_every_operation_and_every_schema_is_there(typescript):
    types = [f'operations["{each["operationId"]}"]' for *_, each in operations()]
    types += [f'components["schemas"]["{name}"]' for name in contract()["components"]["schemas"]]
    assert typescript.check(f"{IMPORT}export type All = [{', '.join(types)}];") == ""


def test_every_example_of_json_has_its_type(typescript):
    lines = []
    for *_, operation in operations():
        parts = {f'["responses"][{n}]': each for n, each in operation["responses"].items()}
        for place, part in (parts | {'["requestBody"]': operation.get("requestBody", {})}).items():
            content = resolved(part).get("content", {}).get("application/json", {})
            kind = f'NonNullable<operations["{operation["operationId"]}"]{place}>["content"]'
            lines += [
                f'({json.dumps(example["value"])}) satisfies {kind}["application/json"];'
                for example in content.get("examples", {}).values()
            ]
    assert len(lines) > 50
    assert typescript.check(IMPORT + "\n".join(lines)) == ""


def test_wrong_shapes_do_not_compile_and_right_ones_do(typescript):
    shapes = [
        ("NewShareLink", {}, True),
        ("MoveBatch", {"events": [{"type": "play", "seat": 0, "card": "AH"}]}, True),
        ("MoveBatch", {"events": [{"type": "play", "seat": 0}]}, False),
        ("MoveBatch", {"events": [{"type": "ListedMove"}]}, False),
        ("RuleChoices", {"blaze": "yes"}, False),
        ("NewGame", {"mode": "hosted", "players": [], "reveal": None}, True),
        ("NewGame", {"mode": "hosted", "players": [], "reveal": "soon"}, False),
    ]
    lines = [f'({json.dumps(v)}) satisfies components["schemas"]["{n}"];' for n, v, _ in shapes]
    said = typescript.check(IMPORT + "\n".join(lines), status=2)
    refused = {int(line) for line in re.findall(r"^play\.mts\((\d+),", said, re.MULTILINE)}
    assert refused == {line for line, (*_, fits) in enumerate(shapes, 2) if not fits}

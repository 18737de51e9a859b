"""The client that openapi-python-client makes is whole, well named, and true to the service."""

import importlib
import json
import pkgutil
import re
import sys
from io import BytesIO
from uuid import UUID

import attrs
import httpx
import openpyxl
import pytest

from tests.clients.generating import numbered
from tests.support.contract import FILE, contract, operations, resolved

pytestmark = pytest.mark.slow

NOTATION = b"rules: three-card\nplayers: Ann, Ben, Cy\nreport: 2 1 0\n"
SHEET = [["Date", "Ann", "Ben", "Cy"], ["2026-03-20", 2, 1, 0]]


@pytest.fixture(scope="module")
def loo(python):
    """The generated package, with every one of its modules imported."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(python.folder)
        package = importlib.import_module("loo")
        for module in pkgutil.walk_packages(package.__path__, "loo."):
            importlib.import_module(module.name)
    return package


@pytest.fixture
def client(loo, server, served_club):
    token, direct = served_club.writer.token, {"trust_env": False}
    with loo.AuthenticatedClient(server.url, token, httpx_args=direct) as connected:
        yield connected


def module_of(operation):
    package = re.sub(r"\W+", "_", operation["tags"][0].lower())
    return sys.modules[f"loo.api.{package}.{operation['operationId']}"]


def left_over(value):
    """The fields of a parsed answer that its classes had no place for."""
    if isinstance(value, list):
        return [name for each in value for name in left_over(each)]
    if not attrs.has(type(value)):
        return list(value) if isinstance(value, dict) else []
    typed = [f for f in attrs.fields(type(value)) if f.name != "additional_properties"]
    inner = [getattr(value, field.name) for field in typed if "Any" not in str(field.type)]
    return left_over([getattr(value, "additional_properties", {}), *inner]) if typed else []


def test_the_generator_warns_only_of_the_media_types_that_it_cannot_send(python):
    warnings = re.findall(r"^WARNING.*\n\n(.*)", python.said, re.MULTILINE)
    assert len(warnings) == python.said.count("WARNING")
    assert {warning.rpartition(" ")[0] for warning in warnings} == {"Unsupported content type"}
    assert "Unable" not in python.said


def test_every_operation_and_every_object_is_there(loo):
    assert all(module_of(operation).sync for *_, operation in operations())
    schemas = contract()["components"]["schemas"]
    classes = {name for name, each in schemas.items() if "properties" in each or "enum" in each}
    assert classes - set(loo.models.__all__) == set()


def test_no_class_is_named_by_counting(loo):
    assert numbered(loo.models.__all__) == []


def test_every_released_class_is_still_there(loo):
    released = json.loads((FILE.parent / "tests/data/released-names.json").read_text())
    assert set(released["python_classes"]) - set(loo.models.__all__) == set()


def test_only_the_generators_own_code_has_type_errors(python):
    said = python.shell("mypy --strict loo", status=1)
    # It gives `Verdict` and that class's field `verdict` one variable, and both names are released.
    assert set(re.findall(r"^(\S+):\d+: error", said, re.MULTILINE)) == {
        "loo/client.py",
        "loo/models/verdict.py",
    }


def test_every_example_of_a_json_answer_is_read_into_classes(loo):
    client = loo.Client("", raise_on_unexpected_status=True)
    answers = [
        (operation, httpx.Response(int(status), json=resolved(example)["value"]))
        for *_, operation in operations()
        for status, answer in operation["responses"].items()
        for media, content in resolved(answer).get("content", {}).items()
        if media.endswith(("/json", "+json"))
        for example in content["examples"].values()
    ]
    assert len(answers) > 100
    for operation, answer in answers:
        parsed = module_of(operation)._parse_response(client=client, response=answer)
        assert attrs.has(type(parsed)), operation["operationId"]
        assert left_over(parsed) == [], operation["operationId"]


def test_a_score_sheet_and_a_workbook_are_sent_as_files(loo, client):
    book, workbook = openpyxl.Workbook(), BytesIO()
    for row in SHEET:
        book.active.append(row)
    book.save(workbook)
    text = "".join(",".join(map(str, row)) + "\n" for row in SHEET).encode()
    for data, created in (text, True), (workbook.getvalue(), False):
        file = loo.types.File(BytesIO(data))
        sheet = loo.api.records.import_record.sync(client=client, body=file, rules="three-card")
        [game] = sheet.games
        assert (game.hands_played, game.created) == (1, created)


def test_an_export_can_be_sent_back_as_a_batch(loo, client):
    records = loo.api.records
    game = records.import_record.sync(client=client, body=loo.types.File(BytesIO(NOTATION)))
    export = records.export_records.sync(client=client)
    lines = [loo.models.JsonRecord.from_dict(json.loads(line)) for line in export.payload]
    [taken] = records.import_batch.sync(client=client, body=lines).games
    assert (taken.status, taken.game.id) == (200, game.id)


def test_a_downloaded_record_can_be_extended_and_put_back(loo, client):
    records = loo.api.records
    game = records.import_record.sync(client=client, body=loo.types.File(BytesIO(NOTATION)))
    record = records.read_record.sync(UUID(game.id), client=client)
    record.events.append(loo.models.ReportMove("report", [1, 1, 1]))
    assert records.put_record.sync(UUID(game.id), client=client, body=record).hands_played == 2


def test_the_contract_itself_can_be_downloaded(loo, client):
    assert loo.api.reference.read_contract.sync(client=client).payload.read() == FILE.read_bytes()

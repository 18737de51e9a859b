"""What `lanterloo validate` says that it understood, and the files and flags that it takes."""

import json

import pytest
from click.testing import CliRunner

from lanterloo.service.cli import main
from tests.records.samples import record, report
from tests.records.workbooks import ods

WORKBOOK = ods([["Ann", "Ben", "Cy"], [2, 1, 0]])


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def validate(*arguments, stdin=None, status=0):
    result = CliRunner().invoke(main, ["validate", *arguments], stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def games(*arguments, **options):
    printed = validate("--json", *arguments, **options).stdout
    return [json.loads(line)["game"] for line in printed.splitlines()]


def test_it_prints_the_game_as_it_was_understood():
    game = record(
        report(2, 1, 0),
        report(None, 3, None),
        {"type": "tally", "delta": [10, -10, 0]},
        {"type": "deal", "turn_up": "7H"},
        {"type": "ruling", "kind": "misdeal"},
        {"type": "deal", "trump": "D"},
        title="Plough night",
        played_on="2206-03-06",
    )
    assert validate("-", stdin=json.dumps(game)).stdout.splitlines()[1:] == [
        "  Title: Plough night",
        "  Date: 2206-03-06",
        "  Players: Ann, Ben, Cy",
        "  Hand 1: Ann dealt. Tricks: Ann 2, Ben 1. Looed: Cy.",
        "  Hand 2: Ben dealt. It was unopposed. Looed: nobody.",
        "  Hand 3: Cy dealt. It was thrown in.",
        "  Hand 4: Cy dealt. It was not played out.",
        "  3 hands settled. Chips: Ann +8, Ben -5, Cy -9. Pool: 6.",
        "  Notice: The date 2206-03-06 is in the future. Check it.",
    ]


def test_the_flags_for_sheets_spoil_no_other_file_in_a_folder(tmp_path):
    money = "Paweł;Ben;Cy\n-0,20;0,50;-0,30\n"
    (tmp_path / "a.csv").write_bytes(money.encode("cp1250"))
    (tmp_path / "b.json").write_text(json.dumps(record(players=["Zoë", "B", "C"])), "utf-8")
    (tmp_path / "c.loo").write_text("rules: three-card\nplayers: Zoë, B, C\nreport: 2 1 0", "utf-8")
    flags = "--rules irish --cells chips --chip 0,10 --encoding cp1250 --tag a --tag b --pool 5"
    assert [(game["players"][0], game["net"]) for game in games(".", *flags.split())] == [
        ("Paweł", [-2, 5, -3]),
        ("Zoë", [-2, 1, -3]),
        ("Zoë", [-2, 1, -3]),
    ]


def test_a_workbook_is_read_from_a_folder_under_any_name_or_from_standard_input(tmp_path):
    for name in ("a.ods", "b.XLSX", "c.xls", "d.json"):
        (tmp_path / name).write_bytes(WORKBOOK)
    (tmp_path / "~$b.xlsx").write_bytes(b"\x03Ann")
    read = games(".", "-", "--rules", "three-card", stdin=WORKBOOK)
    assert [game["net"] for game in read] == [[-2, 1, -3]] * 5


def test_a_document_that_is_no_workbook_is_refused():
    assert "document" in validate("-", stdin=b"PK\x03\x04\0\0", status=2).stdout


def test_an_encoding_that_only_shows_far_down_a_file_has_its_notice():
    lines = [json.dumps(record())] * 1000
    lines.append(json.dumps(record(players=["Zoë", "B", "C"]), ensure_ascii=False))
    printed = validate("--json", "-", stdin="\n".join(lines).encode("cp1252")).stdout.splitlines()
    assert json.loads(printed[0])["notices"] == []
    assert '"Zoë"' in json.loads(printed[-1])["notices"][0]["detail"]


@pytest.mark.parametrize("flag", [("--chip", "0"), ("--encoding", "hex"), ("--tag", " ")])
def test_a_bad_flag_is_named(flag):
    assert flag[0] in validate("-", *flag, stdin="", status=2).stderr

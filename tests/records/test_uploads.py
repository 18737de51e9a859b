"""A score sheet's options, workbooks, and bodies of many games."""

import json

import pytest

from lanterloo.domain.notation import Unreadable
from lanterloo.service.errors import Problem
from lanterloo.service.records.files import Body, SheetOptions, read_batch
from lanterloo.service.records.limits import WITH_A_KEY
from lanterloo.service.records.schemas import Written
from tests.domain.notation.samples import CROWN
from tests.records.samples import SHEET, record, send
from tests.records.workbooks import ods
from tests.support.clients import refusal

GAME = json.dumps(record())
MONEY = "Date,Ann,Ben,Cy\n2026-03-06,-£0.40,£0.60,-£0.20\n"
ROWS = [["Ann", "Ben", "Cy"], [2, 1, 0]]


def validate(client, body, headers=None, **params):
    return send(client, body, "/v1/validations", headers, **{"rules": "three-card"} | params)


def batch(text, media_type="", limits=WITH_A_KEY, **options):
    found = read_batch(Body(text.encode(), media_type, None), SheetOptions.of(**options), limits)
    return [type(each.result) for each in found]


@pytest.mark.parametrize("chip", ["0.20", "0,20", "£0.20", ".2", "0,2 €"])
def test_a_chips_worth_turns_money_into_chips(anonymous, chip):
    [game] = validate(anonymous, MONEY, cells="chips", chip=chip).json()["games"]
    assert game["net"] == [-2, 3, -1]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *(("chip", {"cells": "chips", "chip": chip}) for chip in ("0", "-1", "NaN", "1,000", "5p")),
        ("chip", {"chip": "0.10"}),
        ("cells", {"cells": "money"}),
        ("encoding", {"encoding": "rot13"}),
        ("tag", {"tag": "x" * 51}),
        ("tag", {"tag": list(map(str, range(21)))}),
    ],
)
def test_a_bad_option_is_named(anonymous, name, options):
    [error] = refusal(validate(anonymous, MONEY, **options), 422, "invalid_request")["errors"]
    assert error["pointer"].split("/")[1] == name


@pytest.mark.parametrize("option", [{"cells": "chips"}, {"chip": "1"}])
def test_a_sheets_option_is_not_ignored_for_another_form(anonymous, option):
    problem = refusal(send(anonymous, CROWN, "/v1/validations", **option), 422, "invalid_request")
    assert "score sheet" in problem["detail"]


def test_each_game_of_a_sheet_gets_its_tags(club):
    answer = send(club.writer, SHEET, rules="three-card", tag=["Spring", "Division 1", "spring"])
    assert [game["tags"] for game in answer.json()["games"]] == [["Spring", "Division 1"]] * 2


def test_an_idempotency_key_covers_the_options_by_their_meaning(club):
    def sent(**options):
        key = {"Idempotency-Key": "1"}
        return send(club.writer, MONEY, headers=key, rules="three-card", cells="chips", **options)

    assert sent(chip="0.10").json() == sent(chip="£0.1").json()
    refusal(sent(chip="0.20"), 422, "idempotency_key_reused")
    refusal(sent(chip="0.10", tag="spring"), 422, "idempotency_key_reused")


@pytest.mark.parametrize(
    "media_type",
    ["application/vnd.oasis.opendocument.spreadsheet", "application/json", "text/csv; charset=x"],
)
def test_a_workbook_is_known_by_its_content(anonymous, media_type):
    [game] = validate(anonymous, ods(ROWS), {"Content-Type": media_type}).json()["games"]
    assert game["net"] == [-2, 1, -3]


def test_csv_under_a_workbooks_label_is_read(anonymous):
    assert validate(anonymous, SHEET, {"Content-Type": "application/vnd.ms-excel"}).is_success


def test_a_workbook_may_unpack_to_as_much_as_its_sender_could_send(club):
    notes = [[*ROWS[0], "Notes"], *[[1, 1, 1, "x" * 1000]] * 300]
    refusal(validate(club.anonymous, ods(notes)), 413, "too_large")
    assert len(validate(club.reader, ods(notes)).json()["games"][0]["hands"]) == 300


@pytest.mark.parametrize(
    ("text", "failure"),
    [
        (f"{GAME}\n{{broken\n\n{GAME}\n", Problem),
        (f"[{GAME}, 7, {GAME}]", Problem),
        (f"{CROWN}\n{CROWN.replace('7H', '7X')}\n{CROWN}", Unreadable),
    ],
    ids=["lines", "list", "notation"],
)
def test_each_game_of_a_batch_stands_or_falls_alone(text, failure):
    assert batch(text) == [Written, failure, Written]


def test_a_batch_may_be_one_game_or_none():
    assert (batch(GAME), batch('{"pool": 1}'), batch("[]")) == ([Written], [Problem], [])
    assert batch("{broken", "application/x-ndjson") == [Problem]


@pytest.mark.parametrize(("text", "options"), [(f"[{GAME}", {}), ("", {}), (GAME, {"pool": 1})])
def test_a_fault_that_is_no_one_games_fails_the_batch(text, options):
    with pytest.raises((Problem, Unreadable)):
        batch(text, **options)


@pytest.mark.parametrize(
    ("text", "limits", "cause"),
    [
        (f"{GAME}\n" * 1001, WITH_A_KEY, "1,000 games"),
        (CROWN + "\n" * 1_000_000, WITH_A_KEY, "1,000,000 lines"),
        (f"{GAME}\n" * 3, WITH_A_KEY._replace(moves=10), "10 moves"),
    ],
    ids=["games", "lines", "moves"],
)
def test_a_batch_has_limits_as_a_whole(text, limits, cause):
    with pytest.raises(Problem, match=cause):
        batch(text, limits=limits)

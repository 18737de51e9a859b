"""A text is read as the form that it plainly has, whatever it is called."""

import json
from io import BytesIO

import pytest

from lanterloo.service.records.files import SheetOptions, read_file
from lanterloo.service.records.forms import form_of
from tests.domain.notation.samples import CROWN
from tests.records.samples import SHEET, record, report, send
from tests.support.clients import refusal

GAME = json.dumps(record())
SPREAD = json.dumps(record(), indent=1)
LABELS = [None, "json", "jsonl", "csv"]
NEARLY_JSON = {
    "fence": (f"```json\n{GAME}\n```\n", "fence"),
    "spread in a fence": (f"```\n{SPREAD}\n```", "fence"),
    "lines in a fence": (f"```\n{GAME}\n{GAME}\n```", "fence"),
    "end of a fence": (f"{SPREAD}\n```", "fence"),
    "comment": (f"// Friday\n{GAME}", "comment"),
    "comment within": (SPREAD.replace("\n", " # Friday\n", 1), "comment"),
    "sentence": (f"Here it is, all 3, as asked: {GAME}", "sentence"),
    "sentence, then spread": (f"Here it is: {SPREAD}", "sentence"),
    "in a string": (json.dumps(GAME), "Keep only the JSON"),
    "joined end to end": (f"{SPREAD}\n\ufeff{SPREAD}", "second object"),
    "single quotes": (GAME.replace('"', "'"), "double quotes"),
    "curly quotes": (GAME.replace('"', "\u201d"), "double quotes"),
    "trailing comma": (GAME.replace("0]", "0,]"), "trailing comma"),
    "bare names": ('{\n players: ["A", "B", "C"],\n events: []\n}', "column 2"),
}


def validate(client, body, media_type="text/plain", **params):
    return send(client, body, "/v1/validations", {"Content-Type": media_type}, **params)


def results(text, suffix):
    return [found.result for found in read_file(BytesIO(text.encode()), suffix, SheetOptions())]


@pytest.mark.parametrize("label", LABELS)
@pytest.mark.parametrize(
    "text",
    [
        SHEET,
        "Ann,Ben,Cy\n-12,+15,-3\n",
        "Ann,Ben,Cy\n-£1.20,£1.50,(£0.30)\n",
        "Ann;Ben;Cy\n-1,20 €;1,50 €;-0,30 €\n",
        "Ann\tBen\tCy\n2*\t1 (miss)\tx\n",
        "Ann,Ben,Cy\n3,x,out\n",
        "Players of the Plough,,\nRules: classic\nAnn,Ben,Cy\n2,1,0\n",
        "Players: Ann, Ben and Cy\nAnn,Ben,Cy\n2,1,0\n",
        "Ann,Ben,Cy\n2,1,0\nPlayers: 3\n",
    ],
)
def test_a_sheet_is_a_sheet_under_any_label(text, label):
    assert form_of(text, label) == "csv"


def test_a_sheet_that_is_called_one_may_have_a_typed_header_above_its_table():
    assert form_of("Rules: classic\nPlayers: Ann, Ben and Cy\nAnn,Ben,Cy\n2,1,0\n", "csv") == "csv"


@pytest.mark.parametrize("label", LABELS)
@pytest.mark.parametrize(
    "text",
    [
        CROWN,
        '# from {"players": ["A"]}\nplayers: A, B, C\nreport: 2, 1, 0',
        "3 card loo\nplayers: A, B, C\ntags: Spring, 2026, Away\n",
        "3 card loo\nPlayers A, B, C, D\nHand 1: 1, 2, -, 0\n",
        "players Ann, Ben, Cy\nreport 2, 1, 0\n",
        "- Players: Ann, Ben, Cy\n- Cy deals\nA♠, 7♠, 10♠\n",
    ],
)
def test_notation_is_notation_under_any_label(text, label):
    assert form_of(text, label) == "loo"


@pytest.mark.parametrize("media_type", ["application/json", "text/plain"])
def test_a_mislabelled_sheet_is_read_or_asked_for_its_rules(anonymous, media_type):
    assert len(validate(anonymous, SHEET, media_type, rules="three-card").json()["games"]) == 2
    detail = refusal(validate(anonymous, SHEET, media_type), 422, "invalid_request")["detail"]
    assert "score sheet" in detail
    assert "JSON" not in detail


def test_mislabelled_json_is_read(anonymous):
    assert validate(anonymous, GAME, "text/csv").json()["net"] == [-2, 1, -3]
    assert results(GAME, ".csv") == results(GAME, ".json")


@pytest.mark.parametrize("suffix", [".json", ".txt", ".csv"])
@pytest.mark.parametrize(("text", "cause"), NEARLY_JSON.values(), ids=NEARLY_JSON)
def test_a_file_that_is_nearly_json_gets_one_message_that_says_so(text, cause, suffix):
    [failure] = results(text, suffix)
    assert "JSON" in failure.detail
    assert cause in failure.detail


@pytest.mark.parametrize(("text", "cause"), NEARLY_JSON.values(), ids=NEARLY_JSON)
def test_a_body_that_is_nearly_json_is_told_so(anonymous, text, cause):
    assert cause in refusal(validate(anonymous, text, "text/csv"), 400, "malformed")["detail"]


def test_a_whole_number_may_have_a_decimal_point_anywhere_in_a_record(anonymous):
    body = record(report(2.0, 1.0, 0.0) | {"dealer": 1e0}, rules={"stake": 6.0}, title="2.0")
    verdict = validate(anonymous, body).json()
    assert (verdict["net"], verdict["game"]["title"]) == ([3, -3, -6], "2.0")


@pytest.mark.parametrize("tricks", [2.5, 1e300])
def test_any_other_number_is_refused(anonymous, tricks):
    problem = refusal(validate(anonymous, record(report(tricks, 1, 0))), 422, "invalid_request")
    assert [error["pointer"] for error in problem["errors"]] == ["/events/0/tricks/0"]


@pytest.mark.parametrize(
    "stamp",
    [
        "2026-03-06T23:30:00-08:00",
        "2026-03-06T00:00:00.000Z",
        "2026-03-06 19:30",
        "2026-03-06 19:30:00 UTC",
        "2026-03-06 7:30 pm",
        "2026-03-06T19:30+01:00[Europe/Paris]",
    ],
)
def test_a_timestamp_gives_the_date_that_it_has_written(anonymous, stamp):
    amended = record({"type": "amend", "played_on": stamp}, played_on="2020-01-01")
    for body in (record(played_on=stamp), amended):
        assert validate(anonymous, body).json()["game"]["played_on"] == "2026-03-06"


@pytest.mark.parametrize("stamp", ["2026-03-06T25:00", "2026-02-30T10:00", "2026-03-06 or so"])
def test_what_only_begins_as_a_timestamp_is_refused(anonymous, stamp):
    refusal(validate(anonymous, record(played_on=stamp)), 422, "invalid_request")


@pytest.mark.parametrize("suffix", [".jsonl", ".json", ""])
def test_any_line_of_json_may_have_a_byte_order_mark(suffix):
    [game] = results(GAME, suffix)
    assert results(f"\ufeff{GAME}\n\ufeff\n\ufeff{GAME}\n", suffix) == [game, game]
    assert results(f"[\n\ufeff{GAME},\n\ufeff{GAME}\n]", suffix) == [game, game]
    assert results(SPREAD.replace("\n", "\n\ufeff"), suffix) == [game]

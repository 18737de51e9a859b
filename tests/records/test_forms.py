"""Telling a body's form, and the limits on its size."""

import json
import re
import sys
import tracemalloc
from contextlib import ExitStack

import pytest

from lanterloo.domain.limits import MAX_LABEL
from lanterloo.service.access.crowding import Party
from tests.domain.notation.samples import CROWN
from tests.records.samples import SHEET, download, record, report, send
from tests.support.clients import refusal

FORM = {"Content-Type": "application/x-www-form-urlencoded"}
ZOE = json.dumps(record(players=["Zoë", "Ben", "Cy"]), ensure_ascii=False)


def validate(client, body, headers=None, **params):
    return send(client, body, "/v1/validations", headers, **params)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("headers", [FORM, {"Content-Type": "application/json"}, None])
def test_json_is_read_in_any_encoding_and_under_any_label(anonymous, encoding, headers):
    verdict = validate(anonymous, ZOE.encode(encoding), headers).json()
    assert (verdict["players"][0], verdict["net"]) == ("Zoë", [-2, 1, -3])


def test_notation_and_score_sheets_are_told_apart_under_the_label_that_curl_gives(anonymous):
    assert validate(anonymous, "{Final} 1,2,3\n" + CROWN, FORM).json()["verdict"] == "illegal"
    games = validate(anonymous, SHEET, FORM, rules="three-card").json()["games"]
    assert [game["net"] for game in games] == [[-1, 1, 1, -2], [-6, 0, 1, 1]]


@pytest.mark.parametrize(
    ("body", "params", "pointer", "words"),
    [
        (SHEET, {}, "/rules", "needs its rules"),
        (SHEET, {"rules": "clasic"}, "/rules", "Did you mean classic?"),
        (SHEET, {"rules": "classic\npool: 3"}, "/rules", "one line"),
        (CROWN, {"pool": 3}, "/pool", "score sheet"),
        (record(players=["Ann", "Ben", {"id": "7"}]), {}, "/players/2/id", "Must be an id"),
        (record(report(2, 1, 0), {"type": "pley"}), {}, "/events/1/type", "Did you mean play?"),
    ],
)
def test_a_wrong_option_or_field_is_named(anonymous, body, params, pointer, words):
    [error] = refusal(validate(anonymous, body, **params), 422, "invalid_request")["errors"]
    assert error["pointer"] == pointer
    assert words in error["detail"]


def test_the_order_of_a_date_is_asked_for_and_never_guessed(anonymous):
    sheet = "Date,Ann,Ben,Cy\n03/04/2026,2,1,0\n"
    assert refusal(validate(anonymous, sheet, rules="irish"), 400, "malformed")["line"] == 2
    assert validate(anonymous, sheet, rules="irish", date_order="dmy").is_success


def test_broken_json_is_placed(anonymous):
    assert refusal(validate(anonymous, '{\n"players": [,'), 400, "malformed")["line"] == 2


@pytest.mark.parametrize(
    "moves",
    [[{"type": "deal", "unread": 1}] * 10_001, [{"a": 0}] * 500_001],
    ids=["hands", "events"],
)
def test_a_record_past_a_limit_is_refused_before_any_move_is_read(club, moves):
    refusal(validate(club.reader, record(*moves)), 413, "too_large")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "params"),
    [
        (CROWN + "\r" * 1_000_000, {}),
        (CROWN + "Ann: 9C\n" * 500_000, {}),
        (SHEET + ";1;1;-;1\n" * 50_000, {"rules": "three-card"}),
    ],
    ids=["blank lines", "lines of moves", "rows"],
)
def test_a_body_of_very_many_small_things_is_refused_without_building_them(club, body, params):
    data, reader = body.encode(), club.reader
    tracemalloc.start()
    try:
        refusal(validate(reader, data, **params), 413, "too_large")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 6 * len(data) + 4_000_000


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        (record(*[[[[]]]] * 500_000), "/events/0"),
        (record(x=["ab"] * 400_000), "/x"),
        (record({"type": "deal", "hands": ["ab"] * 400_000}), "/events/0/hands"),
        (record(**dict.fromkeys(map(str, range(200_000)))), "/0"),
    ],
    ids=["brackets", "a field", "a move", "names"],
)
def test_json_of_very_many_small_things_gets_a_short_list_of_faults(club, body, pointer):
    errors = refusal(validate(club.reader, body), 422, "invalid_request")["errors"]
    assert len(errors) <= 100
    assert re.sub(r"\d+", "0", errors[0]["pointer"]) == pointer


@pytest.mark.parametrize("seat", [True, 1.5, "1", [1]])
def test_a_play_that_was_read_before_does_not_let_a_lookalike_through(anonymous, seat):
    play = {"type": "play", "seat": 1, "card": "AH"}
    problem = refusal(
        validate(anonymous, record(play, play | {"seat": seat})), 422, "invalid_request"
    )
    assert [error["pointer"] for error in problem["errors"]] == ["/events/1/seat"]


def test_a_slip_early_in_a_long_record_is_placed(club):
    text = json.dumps(record(*[{"type": "close"}] * 200_000), indent=0).split("\n")
    text[30_000] += "x"
    assert refusal(validate(club.reader, "\n".join(text)), 400, "malformed")["line"] == 30_001


def test_commas_and_brackets_in_notes_are_no_items(club):
    rulings = [{"type": "ruling", "kind": "void", "note": '},{"a' * 400}] * 500
    assert validate(club.reader, record(*rulings)).is_success


def test_a_row_of_endless_cells_is_a_fault(club):
    sheet = SHEET + '1;"\n";' * 20_000
    problem = refusal(validate(club.reader, sheet, rules="three-card"), 400, "malformed")
    assert "far too long" in problem["detail"]


@pytest.mark.parametrize("field", ["title", "external_id"])
def test_a_title_or_an_id_has_one_limit_in_every_form(club, field):
    def answers(text):
        return [
            validate(club.reader, record(**{field: text})),
            validate(club.reader, f"{field}: {text}\n{CROWN}"),
            validate(club.reader, "A,B,C\n2,1,0", rules="three-card", **{field: text}),
        ]

    longest = "x" * MAX_LABEL
    assert [each.status_code for each in answers(longest)] == [200, 200, 200]
    assert [each.status_code for each in answers(longest + "x")] == [422, 400, 422]


@pytest.mark.parametrize("form", ["json", "loo"])
@pytest.mark.parametrize("written", ["x" * MAX_LABEL, '" a  # \\"b "', r'"a\u2028b"', r'"a\tb"'])
def test_any_title_that_is_stored_can_be_read_back(club, written, form):
    stored = send(club.writer, f"title: {written}\n{CROWN}")
    if r"\t" in written:
        refusal(stored, 400, "malformed")
    else:
        text = download(club.reader, stored.headers["Location"] + "/record", format=form)
        assert send(club.writer, text).json()["title"] == stored.json()["title"]


def test_a_record_that_names_too_many_players_is_refused_before_any_is_looked_up(club):
    joins = ({"type": "join", "player": f"P{number}"} for number in range(1000))
    refusal(send(club.writer, record(*joins)), 413, "too_large")


def test_a_key_raises_the_limit_on_bytes(club):
    padded = CROWN + "\n" * 256 * 1024
    refusal(validate(club.anonymous, padded), 413, "too_large")
    assert validate(club.reader, padded).is_success
    refusal(validate(club.reader, " " * (16 * 1024 * 1024 + 1)), 413, "too_large")


def test_a_worker_busy_with_large_records_turns_only_their_like_away(crowded):
    club, crowd = crowded
    padded, interval = CROWN + "\n" * 256 * 1024, sys.getswitchinterval()
    with ExitStack() as busy:
        for _ in range(2):
            busy.enter_context(crowd.long_work(Party("key", "one club", "one club")))
        assert validate(club.reader, padded).is_success
        busy.enter_context(crowd.long_work(Party("key", "another", "another")))
        refusal(validate(club.reader, padded), 503, "unavailable")
        assert validate(club.reader, CROWN).is_success
        assert validate(club.anonymous, padded[:100_000]).is_success
    assert validate(club.reader, padded).is_success
    assert sys.getswitchinterval() == interval


@pytest.mark.parametrize(
    ("body", "most", "cause"),
    [
        (lambda n: "rules: irish\nplayers: A, B, C\n" + "report: A 3\n" * n, 4000, "20,000 moves"),
        (lambda n: "A,B,C\n" + "1,1,1\n" * n, 4000, "20,000 moves"),
        (lambda n: "A,B,C\n1,1,1" + "\n" * n, 9998, "10,000 lines"),
        (
            lambda n: "Date,A,B,C\n" + "".join(f"{1800 + y}-01-01,1,1,1\n" for y in range(n)),
            200,
            "200 games",
        ),
    ],
    ids=["notation", "rows", "lines", "games"],
)
def test_a_caller_with_no_key_gets_less_work_done(club, body, most, cause):
    rules = {} if body(1).startswith("rules") else {"rules": "three-card"}
    assert validate(club.anonymous, body(most), **rules).status_code == 200
    assert (
        cause
        in refusal(validate(club.anonymous, body(most + 2), **rules), 413, "too_large")["detail"]
    )
    assert validate(club.reader, body(most + 2), **rules).status_code == 200

"""Bad input gets a problem document, never a 500, and stores nothing."""

import gzip
import json
from base64 import urlsafe_b64encode
from http import HTTPStatus

import pytest

from lanterloo.service.errors import KINDS, Problem
from lanterloo.service.http.problems import problem_response
from tests.support.clients import PLAYERS, refusal
from tests.support.moves import FRIDAY, deal, play, report, ruling

HAND = report(2, 1, 0, None)
TABLE = {"mode": "recorded", "players": PLAYERS}
KEY = {"Idempotency-Key": "1"}
NESTED = json.loads("[" * 300 + "]" * 300)
# No field takes any of these.
NONSENSE = [1.5, 1e300, 2**63, -(2**63), 10**30, "a\x00b", {"\x00": 1}, [{"x": 1}], NESTED]
ENVELOPE = {"version": 1, "at": "", "by": "", "hash": "", "retracted": False}
EVERY_FIELD = [
    FRIDAY[0] | {"miss": None, "cut": None, "expected_version": 1},
    FRIDAY[1],
    play(0, "AH", as_played=True),
    report(3, 0, 0, 0, dealer=0, miss=0, defender=0),
    ruling("adjust", hand=1, seat=0, dispute=1, delta=[0], note=""),
    {"type": "exchange", "seat": 0, "discard": [], "draw": []},
    {"type": "show", "seat": 0, "cards": []},
    {"type": "join", "player": "Eve", "after": 0},
    {"type": "retract", "to": 1},
    {"type": "settle", "hand": 1, "how": "flush", "tricks": [], "looed": [], "loo": 0},
    {"type": "close", "won": [], "paid": [], "delta": [], "winners": [], "pool": 0} | ENVELOPE,
    {"events": [HAND], "expected_version": 1},
]


def pointers(response):
    return [error["pointer"] for error in refusal(response, 422, "invalid_request")["errors"]]


def cursor(*key):
    return urlsafe_b64encode(json.dumps(key).encode()).decode()


@pytest.fixture
def game(club):
    """Whatever the test sends, the club is left with this one game, as it was opened."""
    opened = club.open()
    yield opened
    assert [each["version"] for each in club.reader.items("/v1/games")] == [1]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b'{"type": "close"',
        b"type=close",
        b'{"type": "dispute", "note": "\xff"}',
        rb'{"type": "dispute", "note": "\ud800"}',
        b'{"type": "leave", "seat": NaN}',
        b'{"type": "leave", "seat": 1e999}',
        b"[" * 30_000 + b"]" * 30_000,
    ],
    ids=lambda body: repr(body[:36]),
)
def test_a_body_that_is_not_json_is_malformed(club, game, body):
    for path in ("/v1/games", f"{game.path}/events"):
        refusal(club.writer.request("POST", path, content=body), 400, "malformed")


@pytest.mark.parametrize("body", ["null", "3", '"close"', "[]", "{}", '{"events": []}'])
def test_a_body_of_the_wrong_kind_is_an_invalid_request(club, game, body):
    for path in ("/v1/games", f"{game.path}/events"):
        assert pointers(club.writer.request("POST", path, content=body))


@pytest.mark.parametrize("move", EVERY_FIELD, ids=lambda move: move.get("type", "batch"))
def test_a_wrong_value_in_any_field_of_a_move_is_pointed_at(game, move):
    for field in move:
        for value in NONSENSE:
            found = pointers(game.send(move | {field: value}, headers=KEY))
            assert {pointer.split("/")[1] for pointer in found} == {field}


def test_a_wrong_value_in_any_field_of_a_table_is_pointed_at(club, game):
    optional = ["rules", "pool", "follows_loo", "starting_chips", "max_hands", "played_on"]
    for field in (*TABLE, *optional, "title", "external_id", "public", "reveal"):
        for value in NONSENSE:
            found = pointers(club.writer.request("POST", "/v1/games", json=TABLE | {field: value}))
            assert {pointer.split("/")[1] for pointer in found} == {field}


def test_a_wrong_value_for_an_option_is_invalid_rules(club, game):
    for value in (*NONSENSE, True, "3", 0):
        body = TABLE | {"rules": {"stake": value}}
        refusal(club.writer.request("POST", "/v1/games", json=body), 422, "invalid_rules")


@pytest.mark.parametrize("seat", ["1", True, 1.0, None, [1]])
def test_nothing_is_taken_for_a_number_that_is_not_one(game, seat):
    assert pointers(game.send(play(seat, "AH"))) == ["/seat"]


def test_a_card_with_more_after_it_is_not_a_card(game):
    assert pointers(game.send(play(0, "AH" + " " * 30 + "KH"))) == ["/card"]


def test_an_unknown_field_is_refused_with_the_one_that_was_meant(game):
    answer = game.send(HAND, deal(turnup="7H") | {"a/b~": 1})
    assert sorted(pointers(answer)) == ["/events/1/a~1b~0", "/events/1/turnup"]
    assert "Did you mean turn_up?" in answer.json()["detail"]


def test_only_the_first_hundred_faults_of_a_list_are_looked_for(game):
    answer = game.send(*[{"type": "x"}] * 4000)
    assert len(pointers(answer)) == 100
    assert answer.json()["detail"].endswith("And 97 more.")


@pytest.mark.parametrize("name", ["", " \u00a0", "A\x00", "A\x1b[2J", {}, {"id": "1"}])
def test_a_player_needs_a_name_that_can_be_shown(game, name):
    [pointer] = pointers(game.send({"type": "join", "player": name}))
    assert pointer.startswith("/player")


def test_odd_text_comes_back_as_it_was_sent(club):
    text = '\\u0000 %s \'); -- "🂡" \\ \uffff'
    game = club.open(title=text, external_id=text, players=[text, "Ben", "Cy"])
    game.make({"type": "dispute", "note": f"{text}\r\n\x01"})
    [listed] = club.reader.items("/v1/games", external_id=text)
    assert listed["title"] == listed["players"][0]["name"] == text
    assert game.events()[1]["note"] == f"{text}\r\n\x01"


@pytest.mark.parametrize(
    "query",
    [
        *("limit=0", "limit=x", "limit=", "limit=1&limit=2", "limit=٣", "limit=" + "9" * 5000),
        *("player=1", "preset=x", "status=%00", "external_id=%00", "disputed=maybe", "%00=1"),
        *("since=2026-02-30", "since=0000-01-01", "until=20260306", "colour=red"),
        *("cursor=", "cursor=%ff", "cursor=e30", "cursor=" + cursor(1), "cursor=" + cursor(1, 2)),
        "cursor=" + cursor("2026-03-06", "\x00"),
    ],
    ids=lambda query: query[:30],
)
def test_a_bad_parameter_or_cursor_is_an_invalid_request(club, query):
    assert len(pointers(club.reader.request("GET", f"/v1/games?{query}"))) == 1


@pytest.mark.parametrize(
    "route",
    [
        *("?at=0", "?at=2147483648", "?seat=64", "?seat=0&view=public", "?view=all"),
        *("/events?after=-1", "/audit?hand=10001", "/hands?cursor=" + cursor(10**30)),
    ],
)
def test_a_number_out_of_range_is_an_invalid_request(club, game, route):
    assert pointers(club.reader.request("GET", game.path + route))


@pytest.mark.parametrize(
    "path",
    [
        *("/v1/games/1", "/v1/games/%00", "/v1/games/%ff", "/v1/games/", "/v1//games", "/v2"),
        *("/v1/rulesets/%00", "/docs/%00", "/docs/..%2f__init__.py", "/docs/" + "x" * 5000),
        *("{}/hands/-1", "{}/hands/" + "9" * 30, "{}/hands/" + "9" * 5000, "{}/hands/1.0"),
    ],
    ids=lambda path: path[:30],
)
def test_a_path_that_names_nothing_is_not_found(served_club, path):
    path = path.format(served_club.open().path)
    refusal(served_club.reader.request("GET", path), 404, "not_found")


@pytest.mark.parametrize("seat", ["4", "9" * 30, "9" * 5000], ids=len)
def test_a_seat_that_is_not_there_has_no_token(club, hosted, seat):
    refusal(club.writer.request("POST", f"{hosted.path}/seats/{seat}/token"), 404, "not_found")


@pytest.mark.parametrize("token", [b"\xff\xfe", b"a\tb", b"seat_", b"seat_0_0", b"share_\xe9"])
def test_a_token_of_odd_bytes_is_unauthenticated(server, token):
    answer = server.client.request("GET", "/v1/me", {"Authorization": b"Bearer " + token})
    refusal(answer, 401, "unauthenticated")


def test_a_token_with_a_nul_in_it_is_unauthenticated(anonymous):
    for token in ("\x00", "seat_\x00_0"):
        refusal(anonymous.using(token).request("GET", "/v1/me"), 401, "unauthenticated")


@pytest.mark.parametrize(
    "header", ["Authorization", "If-Match", "If-None-Match", "Idempotency-Key", "Content-Type"]
)
def test_odd_bytes_in_a_header_never_fail_a_real_server(served_club, header):
    game = served_club.open()
    for value in (b"\xff\xfe", b'"', b"9" * 5000):
        assert game.send(HAND, headers={header: value}).status_code < 500
        assert served_club.reader.request("GET", game.path, {header: value}).status_code < 500


def test_a_chunked_body_is_read_and_held_to_the_limit(served_club):
    def chunked(*chunks):
        return served_club.writer.request("POST", f"{game.path}/events", content=iter(chunks))

    game = served_club.open()
    refusal(chunked(b'{"type": "close"}', *[b" " * 1024] * 64), 413, "too_large")
    assert chunked(b'{"type": ', b'"close"}').status_code == 201


def test_head_and_options_are_answered_and_other_methods_are_refused(served_club):
    game, reader = served_club.open(), served_club.reader
    head, whole = reader.request("HEAD", game.path), reader.request("GET", game.path)
    assert (head.status_code, head.content) == (200, b"")
    assert head.headers["ETag"] == whole.headers["ETag"]
    assert served_club.anonymous.request("HEAD", game.path).status_code == 401
    assert "POST" in reader.request("OPTIONS", f"{game.path}/events").headers["Allow"]
    deleted = reader.request("DELETE", game.path)
    refusal(deleted, 405, "method_not_allowed")
    assert deleted.headers["Allow"] == "GET, HEAD, OPTIONS"


@pytest.mark.parametrize("path", ["/v1/games", "/v1/imports"])
def test_a_compressed_body_is_named_as_the_cause(club, path):
    body = gzip.compress(b'{"mode": "hosted", "players": ["Ann", "Ben", "Cy"]}')
    answer = club.writer.request("POST", path, {"Content-Encoding": "gzip"}, content=body)
    refusal(answer, 415, "unsupported_encoding")
    assert answer.headers["Accept-Encoding"] == "identity"


@pytest.mark.parametrize("asked", ["bytes=999999999-", "bytes=9-1"])
def test_a_range_that_a_file_lacks_is_a_416(served_club, asked):
    path, client = "/docs/swagger-ui.css", served_club.anonymous
    answer = client.request("GET", path, {"Range": asked})
    refusal(answer, 416, "range_not_satisfiable")
    assert answer.headers["Content-Range"] == f"bytes */{len(client.request('GET', path).content)}"


@pytest.mark.parametrize(
    ("code", "title"),
    [("invalid_request", "Unprocessable Entity"), ("too_large", "Request Entity Too Large")],
)
def test_a_problems_title_does_not_follow_the_interpreter(monkeypatch, code, title):
    monkeypatch.setattr(HTTPStatus(KINDS[code].status), "phrase", "As a later Python has it")
    assert problem_response(Problem(code, "Why.")).json["title"] == title
    assert all(problem_response(Problem(each, "Why.")).json["title"] for each in KINDS)

"""A repeat of a success gets the first answer, and stores nothing."""

import json

import pytest

from tests.support.clients import PLAYERS, refusal
from tests.support.moves import FRIDAY, FRIDAY_TABLE, declare, play, report, ruling

KEY = {"Idempotency-Key": "one"}
HAND = report(2, 1, 0, None)


def test_a_repeat_gets_the_first_answer_however_far_the_game_has_gone(club):
    game = club.open(**FRIDAY_TABLE)
    later = [{"type": "join", "player": "Eve"}, *[report(2, 1, 0, 0, 0)] * 4]
    later += [ruling("revoke", hand=1, seat=3), {"type": "close"}]
    sent = [(move, {"Idempotency-Key": str(n)}) for n, move in enumerate([*FRIDAY, *later])]
    first = [game.make(move, headers=key) for move, key in sent]
    repeats = [game.send(move, headers=key) for move, key in sent]
    assert [repeat.json() for repeat in repeats] == first
    assert {repeat.status_code for repeat in repeats} == {201}
    assert game.get()["version"] == first[-1]["version"]


def test_a_repeat_is_not_held_to_its_expected_version(club):
    game, move = club.open(), HAND | {"expected_version": 1}
    assert game.make(move, headers=KEY) == game.make(move, headers=KEY)


def test_a_retracted_move_is_not_made_again_by_its_repeat(club):
    game, undo = club.open(), {"type": "retract", "to": 3}
    game.make(HAND)
    first, undone = game.make(HAND, headers=KEY), game.make(undo, headers={"Idempotency-Key": "2"})
    game.make(report(0, 0, 3, None), HAND, HAND)
    assert game.make(HAND, headers=KEY) == first
    assert game.make(undo, headers={"Idempotency-Key": "2"}) == undone
    assert game.get()["hands_played"] == 4


def test_a_key_is_the_same_quoted_or_bare_and_a_body_however_it_is_spaced(club):
    game = club.open()
    first = game.make(HAND, headers={"Idempotency-Key": 'a "b"'})
    body, key = json.dumps(HAND, indent=2, sort_keys=True), {"Idempotency-Key": r'"a \"b\""'}
    assert club.referee.request("POST", f"{game.path}/events", key, content=body).json() == first


def test_a_key_with_another_body_is_refused(club):
    game = club.open()
    game.make(HAND, headers=KEY)
    refusal(game.send(report(3, 0, 0, 0), headers=KEY), 422, "idempotency_key_reused")


def test_a_key_is_scoped_to_the_credential_and_the_path(club):
    game, other = club.open(), club.open()
    game.make(HAND, headers=KEY)
    assert game.make(HAND, headers=KEY, by=club.with_key("referee"))["version"] == 5
    assert other.make(HAND, headers=KEY)["receipt"]["game"] == other.id


def test_a_seat_cannot_get_a_rivals_answer_by_using_their_key(hosted):
    ann, ben = hosted.seats[:2]
    first = hosted.make(declare(0, "miss"), by=ann, headers=KEY)
    refusal(hosted.send(declare(0, "miss"), by=ben, headers=KEY), 403, "forbidden")
    assert hosted.make(declare(1, "pass"), by=ben, headers=KEY)["version"] == 4
    assert hosted.make(declare(0, "miss"), by=ann, headers=KEY) == first


def test_refusals_and_dry_runs_are_not_remembered(club):
    game = club.open()
    refusal(game.send(play(0, "AH"), headers=KEY), 409, "wrong_phase")
    game.make(report(3, 0, 0, 0), headers=KEY, dry_run=True)
    assert game.make(HAND, headers=KEY)["version"] == game.get()["version"] == 3


def test_a_repeated_opening_gives_the_same_game_players_and_tokens(club):
    body = {"mode": "hosted", "players": PLAYERS, "external_id": "week 1"}
    first = club.writer.post("/v1/games", body, KEY)
    club.writer.post(f"/v1/games/{first['id']}/events", {"type": "close"})
    assert club.writer.post("/v1/games", body, KEY) == first
    assert len(club.reader.items("/v1/games")) == 1
    other = club.writer.request("POST", "/v1/games", KEY, json=body | {"pool": 1})
    refusal(other, 422, "idempotency_key_reused")


def test_a_repeated_replacement_gives_the_same_token(club, hosted):
    first, again = (club.writer.post(f"{hosted.path}/seats/0/token", None, KEY) for _ in range(2))
    assert first == again
    assert club.anonymous.using(first["token"]).get(hosted.path)["id"] == hosted.id


def test_another_server_gives_the_first_answer(club, server):
    game = club.open()
    first = game.make(HAND, headers=KEY)
    assert game.make(HAND, headers=KEY, by=server.client.using(club.referee.token)) == first


@pytest.mark.parametrize("key", [b"", b'""', b"x" * 256, b"caf\xe9", b"a\tb"])
def test_a_key_that_is_not_short_printable_text_is_refused(served_club, key):
    game = served_club.open()
    problem = refusal(game.send(HAND, headers={"Idempotency-Key": key}), 422, "invalid_request")
    assert "Idempotency-Key" in problem["detail"]

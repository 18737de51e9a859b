"""Requests that race, most of them through a real server with two workers."""

from collections import Counter

from lanterloo.service.games import moves
from tests.support.clients import PLAYERS
from tests.support.moves import declare, report
from tests.support.races import at_once

HAND = report(2, 1, 0, None)
KEY = {"Idempotency-Key": "twin"}


def outcomes(responses):
    return Counter(each.json().get("code", each.status_code) for each in responses)


def test_of_racing_moves_for_one_turn_just_one_is_stored(served_club):
    game = served_club.open("hosted")
    game.make({"type": "deal", "dealer": 3})
    for seat in range(3):
        sent = at_once(8, lambda _, seat=seat: game.send(declare(seat, "stand")))
        assert outcomes(sent) == {201: 1, "out_of_turn": 7}
    assert game.get()["version"] == 5


def test_of_racing_moves_on_one_version_just_one_is_stored(served_club):
    game = served_club.open()
    game.get()
    sent = at_once(8, lambda _: game.send(HAND | {"expected_version": 1}))
    assert outcomes(sent) == {201: 1, "version_conflict": 7}


def test_a_move_that_loses_a_race_is_judged_again_on_the_latest_state(served_club):
    raced, alone = served_club.open(), served_club.open()
    alone.make(*[HAND] * 32)
    answers = at_once(8, lambda _: [raced.make(HAND) for _ in range(4)])
    stored = [event for each in answers for answer in each for event in answer["events"]]
    assert sorted(stored, key=lambda event: event["version"]) == raced.events(after=1)
    assert raced.get("/audit") == alone.get("/audit")
    assert raced.get()["seats"] == alone.get()["seats"]


def test_racing_twins_store_once_and_get_the_same_answer(served_club, anonymous):
    game, remote = served_club.open(), served_club.referee
    servers = [remote, anonymous.using(remote.token)]
    body = {"mode": "hosted", "players": ["Eve", "Fay", "Gus"], "external_id": "once"}
    for path, sent in ((f"{game.path}/events", HAND), ("/v1/games", body)):
        answers = at_once(8, lambda n, path=path, sent=sent: servers[n % 2].post(path, sent, KEY))
        assert answers == answers[:1] * 8
    assert [each["version"] for each in remote.items("/v1/games")] == [1, 3]


def test_racing_first_uses_of_a_name_make_one_player(served_club):
    tables = [served_club.open(players=["Eve", "Fay", "Gus"]) for _ in range(4)]
    tables[0].get()

    def use_the_names(number):
        if number < 4:
            return tables[number].make({"type": "join", "player": PLAYERS[number]})
        return served_club.open(players=PLAYERS if number % 2 else PLAYERS[::-1]).opened

    made = [player for each in at_once(8, use_the_names) for player in each["created_players"]]
    assert sorted(player["name"] for player in made) == PLAYERS
    assert served_club.open().opened["created_players"] == []


def test_racing_openings_with_one_external_id_make_one_game(served_club):
    writer, body = served_club.writer, {"mode": "recorded", "players": PLAYERS, "external_id": "1"}
    sent = at_once(8, lambda _: writer.request("POST", "/v1/games", json=body))
    assert outcomes(sent) == {201: 1, "external_id_taken": 7}


def test_reads_that_race_with_retractions_see_whole_states(served_club):
    game = served_club.open()
    game.make(HAND)

    def undo_or_read(number):
        for _ in range(10):
            if number == 0:
                game.make(HAND, HAND)
                game.make({"type": "retract", "to": 3})
            else:
                yield len(game.get("/hands")["items"])
                yield len(game.get("/audit")["hands"])
                yield game.get()["hands_dealt"]

    seen = at_once(4, lambda number: list(undo_or_read(number)))
    assert {hands for each in seen for hands in each} <= {1, 3}


def test_a_repeat_that_is_overtaken_by_its_twin_gets_the_twins_answer(club, monkeypatch):
    game, recall, twins = club.open(), moves.recall, []

    def recall_once_overtaken(*arguments):
        monkeypatch.setattr(moves, "recall", recall)
        at_once(1, lambda _: game.make({"type": "deal", "dealer": 3, "turn_up": "7H"}))
        twins.extend(at_once(1, lambda _: game.make(declare(0, "stand"), headers=KEY)))
        return recall(*arguments)

    monkeypatch.setattr(moves, "recall", recall_once_overtaken)
    assert [game.make(declare(0, "stand"), headers=KEY)] == twins
    assert game.get()["version"] == 3

"""Clocks as real servers keep them: racing players and each other, and being killed."""

import time
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

from lanterloo.service import standing_in
from tests.support.clients import refusal
from tests.support.load import assert_sound
from tests.support.moves import declare
from tests.support.probes import locked
from tests.support.races import at_once
from tests.support.servers import sleep_until, wait_until

pytestmark = pytest.mark.fault

SECOND = {"seconds": 1}


def moment(text):
    return datetime.fromisoformat(text)


def assert_each_turn_had_its_time(game, seconds=1):
    turns = [event for event in game.events() if event["type"] not in ("leave", "close")]
    for before, event in pairwise(turns):
        if event["by"] == "clock":
            assert moment(event["at"]) - moment(before["at"]) >= timedelta(seconds=seconds)


def test_abandoned_games_end_by_themselves_with_each_move_made_once(installation, two_servers):
    club, *servers = two_servers
    games = [club.open("hosted", players=["Ann", "Ben", "Cy"], clock=SECOND) for _ in range(20)]
    ending = club.open("hosted", ends_at=(datetime.now(UTC) + timedelta(seconds=2)).isoformat())
    with club.service.database.connection() as connection:
        wait_until(lambda: not connection.execute("SELECT FROM jobs").rowcount)
    hand = ["deal", "declare", "declare", "settle"]
    for game in games:
        assert [e["type"] for e in game.events()] == ["open", *hand * 3, *["leave"] * 3, "close"]
        assert_each_turn_had_its_time(game)
    assert ending.events()[-1]["at"] >= ending.opened["ends_at"]
    assert [server.logged(level="error") for server in servers] == [[], []]
    assert_sound(installation)


def test_of_a_player_and_the_clock_at_the_deadline_just_one_moves(two_servers):
    club, *servers = two_servers
    assert club.referee

    def race(number):
        game = club.open("hosted", clock={"seconds": 2})
        turn = game.make({"type": "deal"})["turn"]
        seat = servers[number % 2].client.using(game.seats[turn["seat"]].token)
        sleep_until(moment(turn["deadline"]) + timedelta(milliseconds=8 * number - 60))
        answer = game.send(declare(turn["seat"], "stand"), by=seat)
        time.sleep(0.5)
        game.make({"type": "close"})
        [made] = [event for event in game.events(after=2) if event.get("seat") == turn["seat"]]
        if answer.is_success:
            assert (made["by"], made["choice"]) == (f"seat:{turn['seat']}", "stand")
        else:
            refusal(answer, 409, "out_of_turn")
            assert (made["by"], made["choice"]) == ("clock", "pass")
        assert_each_turn_had_its_time(game, 2)

    at_once(24, race)


def test_a_move_stored_while_the_clock_makes_up_its_mind_stands_alone(configured, monkeypatch):
    club, meekest_move = configured(), standing_in.meekest_move
    game = club.open("hosted", clock=SECOND)
    sleep_until(moment(game.make({"type": "deal"})["turn"]["deadline"]))

    def overtaken(state):
        game.make(declare(1, "stand"), by=game.seats[1])
        return meekest_move(state)

    monkeypatch.setattr(standing_in, "meekest_move", overtaken)
    assert standing_in.run_clock(club.service, game.id) <= datetime.now(UTC)
    assert [event["by"] for event in game.events(after=2)] == ["seat:1"]


def test_a_server_killed_between_the_deadline_and_the_move_leaves_it_to_another(installation):
    with installation.club() as club:
        game = club.open("hosted", clock=SECOND)
        with (
            locked(installation.url, game) as until_a_move_waits,
            installation.serving("--workers", "1") as doomed,
        ):
            until_a_move_waits()
            doomed.kill()
        time.sleep(3)  # Long enough for several turns to have run out.
        assert game.get()["version"] == 1
        with installation.serving("--workers", "1"), installation.serving("--workers", "1"):
            wait_until(lambda: game.get()["version"] >= 4)
        assert [event["type"] for event in game.events()][:4] == ["open", "deal", *["declare"] * 2]
        assert_each_turn_had_its_time(game)
    assert_sound(installation)

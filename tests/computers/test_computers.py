"""Computer players in hosted games."""

import random
from datetime import UTC, datetime

import pytest

from lanterloo.service import standing_in
from lanterloo.service.backups.reseeding import reseed_games
from lanterloo.service.proofs.check import check_game
from lanterloo.service.proofs.verify import verify
from tests.support.clients import Club, refusal
from tests.support.load import assert_sound
from tests.support.probes import example
from tests.support.servers import Tomorrow, wait_until

NOVICE, STEADY, EXPERT = ({"computer": level} for level in ("novice", "steady", "expert"))


@pytest.fixture
def club(configured):
    """A club that no runner serves, so that a test decides when the computers move."""
    return configured()


def let_computers_move(game):
    """Runs the job for as long as it is asked for, and gives the events."""
    service, version = game.club.service, game.get()["version"]
    taken = "DELETE FROM jobs WHERE kind = 'computer' AND subject = %s"
    with service.database.connection() as connection:
        while connection.execute(taken, [game.id]).rowcount:
            standing_in.run_computer(service, game.id)
    return game.events(after=version)


def seated(game):
    return [(s["player"]["name"], s["player"].get("computer")) for s in game.get()["seats"]]


def test_computers_get_names_and_no_tokens(club):
    game = club.open("hosted", players=["Ann", STEADY, STEADY, EXPERT | {"name": "Hal"}])
    joined = game.make({"type": "join", "player": STEADY})
    assert seated(game) == [
        *(("Ann", None), ("Steady computer", "steady"), ("Steady computer 2", "steady")),
        *(("Hal", "expert"), ("Steady computer 3", "steady")),
    ]
    assert game.opened["seat_tokens"][1:] == ["", "", ""]
    assert joined["seat_tokens"] == [None, None, None, None, ""]
    hal = f"/v1/players/{game.players[3]}"
    assert club.reader.get(hal)["computer"] == "expert"
    fed = [item["player"] for item in club.reader.get("/v1/feed")["items"] if "player" in item]
    assert [player.get("computer") for player in fed] == [level for _, level in seated(game)]
    for path in (f"{game.path}/seats/4/token", f"{hal}/token"):
        assert (
            "computer"
            in refusal(club.writer.request("POST", path), 422, "invalid_request")["detail"]
        )


def test_a_computer_is_matched_by_level_and_name_and_a_plain_name_never_finds_one(club):
    hals = ["Hal", EXPERT | {"name": "Hal"}, NOVICE | {"name": "Hal"}]
    first = club.open("hosted", players=hals)
    club.writer.request("PATCH", f"/v1/players/{first.players[1]}", json={"name": "Deep Loo"})
    again = club.open("hosted", players=["hal", EXPERT | {"name": "HAL"}, hals[2], "Deep Loo"])
    assert len(set(again.players)) == 4
    assert again.players[:3] == first.players
    listed = club.reader.get(f"/v1/players/{first.players[1]}")
    assert seated(club.open("hosted", players=["A", "B", listed]))[2] == ("Deep Loo", "expert")
    spare = club.writer.post("/v1/players", {"name": "Spare"})["id"]
    merge = club.referee.request("POST", f"/v1/players/{spare}/merge", json={"into": listed["id"]})
    refusal(merge, 422, "invalid_request")
    for mode, wrong in (("hosted", listed | NOVICE), ("recorded", {"id": listed["id"]})):
        table = {"mode": mode, "players": ["A", "B", wrong]}
        refusal(club.writer.request("POST", "/v1/games", json=table), 422, "invalid_request")


def test_a_computer_in_a_record_needs_a_name(anonymous):
    answer = anonymous.request("POST", "/v1/validations", json={"players": ["A", "B", STEADY]})
    assert "needs a name" in refusal(answer, 422, "invalid_request")["detail"]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"mode": "recorded", "players": ["Ann", "Ben", STEADY]}, "only in a hosted game"),
        ({"players": [NOVICE, STEADY, EXPERT]}, "needs max_hands"),
        ({"players": ["Ann", "Ben", {"computer": "genius"}]}, "novice"),
        ({"players": ["Ann", "Ben", STEADY | {"external_id": "u-1"}]}, "level and name"),
        ({"players": ["Ann", *[STEADY | {"name": "Hal"}] * 2]}, "listed twice"),
    ],
)
def test_a_table_that_cannot_be_opened_makes_nobody(club, table, cause):
    answer = club.writer.request("POST", "/v1/games", json={"mode": "hosted"} | table)
    assert cause in refusal(answer, 422, "invalid_request")["detail"]
    assert club.reader.items("/v1/players") == []


def test_computers_deal_and_move_in_their_turns_and_then_wait_for_the_person(club):
    game = club.open("hosted", players=[STEADY, "Ann", NOVICE], clock={"seconds": 30})
    assert game.opened["turn"]["deadline"] is None
    assert [(e["type"], e["by"]) for e in let_computers_move(game)] == [("deal", "computer")]
    assert game.get()["turn"]["deadline"]
    assert standing_in.run_computer(club.service, game.id) is None
    rng = random.Random(1)
    while game.get()["hands_played"] < 4:
        assert game.get()["turn"]["seat"] == 1
        game.play_turn(rng)
        let_computers_move(game)
    moves = [e for e in game.events() if e["type"] in ("declare", "play")]
    assert {(e["seat"], e["by"]) for e in moves} == {
        (0, "computer"),
        (1, "seat:1"),
        (2, "computer"),
    }
    assert check_game(club.service, game.id) == []


def test_a_move_stored_while_a_computer_thinks_stands_alone(club, monkeypatch):
    game, computer_move = (
        club.open("hosted", players=["Ann", STEADY, "Cy"]),
        standing_in.computer_move,
    )
    game.make({"type": "deal"})

    def overtaken(*arguments):
        monkeypatch.undo()
        standing_in.run_computer(club.service, game.id)
        return computer_move(*arguments)

    monkeypatch.setattr(standing_in, "computer_move", overtaken)
    assert standing_in.run_computer(club.service, game.id) <= datetime.now(UTC)
    assert [event["seat"] for event in game.events(after=2)] == [1]


def test_after_a_restore_a_computer_deals_again(club):
    game = club.open("hosted", players=[STEADY, "Ann", "Ben"])
    let_computers_move(game)
    with club.service.database.connection() as connection:
        reseed_games(connection, club.service.log)
    assert [event["type"] for event in let_computers_move(game)] == ["deal"]


def test_the_game_closes_when_the_clock_leaves_nobody_but_computers(club, monkeypatch):
    monkeypatch.setattr(standing_in, "datetime", Tomorrow)
    for more in ({}, {"max_hands": 50}):
        game = club.open("hosted", players=["Ann", *[STEADY] * 3], clock={"seconds": 5}, **more)
        while game.get()["status"] == "open":
            standing_in.run_clock(club.service, game.id)
            let_computers_move(game)
        assert [event["type"] for event in game.events()[-2:]] == ["leave", "close"]
        assert game.get()["hands_played"] <= 3


def test_a_game_of_computers_verifies_and_they_are_ranked_only_when_asked_for(club):
    game = club.open("hosted", "pam-loo", [NOVICE, STEADY, "Ann"], max_hands=2, reveal="hand")
    game.make({"type": "join", "player": EXPERT}, {"type": "leave", "seat": 2})
    assert let_computers_move(game)[-1]["type"] == "close"
    verify(club.reader.request("GET", f"{game.path}/proof").json())

    def ranked(of, **filters):
        return {
            entry["player"].get("computer")
            for entry in of.reader.items("/v1/leaderboard", **filters)
        }

    assert ranked(club) == {None}
    assert ranked(club, computers=True) == {None, "novice", "steady", "expert"}
    csv = club.reader.request("GET", "/v1/leaderboard?computers=true&format=csv").text
    assert len({line.count(",") for line in csv.splitlines()}) == 1

    record, other = game.get("/record"), Club(club.service, club.anonymous, "The Plough")
    assert club.referee.post("/v1/imports", record)["created_players"] == []
    other.referee.post("/v1/imports", record)
    assert ranked(other, computers=True) == ranked(club, computers=True)


@pytest.mark.slow
@pytest.mark.fault
def test_two_servers_make_each_move_once_and_go_on_when_one_is_killed(installation, two_servers):
    club, first, second = two_servers
    players = [NOVICE, STEADY, STEADY, EXPERT]
    games = [club.open("hosted", "irish", players, max_hands=5) for _ in range(4)]
    wait_until(lambda: games[0].get()["hands_played"])
    first.kill()
    wait_until(lambda: all(game.get()["status"] == "closed" for game in games))
    for game in games:
        assert {event["by"] for event in game.events(after=1)} == {"computer", "service"}
        assert game.get("/audit")["verdict"] == "legal"
    assert second.logged(level="error") == []
    assert_sound(installation)


@pytest.mark.slow
def test_a_turn_that_fell_due_with_no_server_running_is_taken_by_the_next(installation):
    with installation.club() as club:
        game = club.open("hosted", players=["Ann", STEADY, "Cy"])
        game.make({"type": "deal"})
        with installation.serving("--workers", "1"):
            wait_until(lambda: game.get()["turn"]["seat"] == 2)
        assert [event["by"] for event in game.events(after=2)] == ["computer"]


def test_the_manuals_table_can_be_opened(club):
    answer = club.writer.request("POST", "/v1/games", content=example("json", "computers.md"))
    assert answer.json()["seat_tokens"][1:] == ["", "", ""]

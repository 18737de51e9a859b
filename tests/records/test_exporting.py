"""A game's record and a club's export: nothing is lost, and nothing hidden is shown."""

import json
from random import Random

import pytest

from lanterloo.domain.notation import write_record
from tests.records.samples import (
    REVOKE,
    VOID,
    as_json,
    download,
    game_ids,
    record,
    report,
    send,
    states,
)
from tests.support.clients import Game, refusal
from tests.support.random_games import random_record

SWITCHES = ("illegal", "reports", "joins", "rulings", "void", "retractions", "unfinished", "close")


def copy(source, target):
    """The status that each line of the export gets."""
    return [
        send(target.referee, line).status_code for line in download(source.referee).split("\n")[:-1]
    ]


def assert_nothing_is_lost(club, new_club):
    other, games = new_club(), len(game_ids(club))
    assert copy(club, other) == [201] * games
    assert states(other) == states(club)
    for source, target in ((club, other), (club, club), (other, club)):
        assert copy(source, target) == [200] * games
    return other


def log_of(game):
    """Without what differs from one club's copy to another's."""
    own = ("at", "by", "hash", "player", "players")
    return [{k: v for k, v in event.items() if k not in own} for event in game.events()]


@pytest.mark.parametrize("seed", range(40))
def test_a_random_game_goes_through_json_notation_and_the_store_unchanged(new_club, seed):
    rng = Random(seed)
    switches = {name: rng.random() < 0.6 for name in SWITCHES}
    made = random_record(rng, cards=rng.choice(("known", "unknown", "partly")), **switches)
    written = [json.dumps(as_json(made)), "\n".join(write_record(made))]
    rng.shuffle(written)
    club = new_club()
    game = Game(club, send(club.referee, written[0]).json())
    assert send(club.referee, written[1]).json()["id"] == game.id
    for form in ("json", "loo"):
        other, text = new_club(), download(club.reader, f"{game.path}/record", format=form)
        copied = Game(other, send(other.referee, text).json())
        assert log_of(copied) == log_of(game)
        assert states(other) == states(club)
        assert download(other.reader, f"{copied.path}/record", format=form) == text


@pytest.mark.parametrize("preset", ["classic", "pam-loo", "lanterloo", "beginner"])
def test_a_hosted_game_is_imported_as_a_recorded_one_from_any_view(club, new_club, preset):
    rng, game = Random(preset), club.open("hosted", preset, players=list("ABCDEFG"))
    for _ in range(2):
        game.play_hand(rng)
    assert_nothing_is_lost(club, new_club)
    game.play_turn(rng)
    assert copy(club, club) == [200]
    for view in ({}, {"seat": 1}, {"view": "public"}):
        copied = new_club().writer.post("/v1/imports", game.get("/record", **view))
        state = game.get(**view)
        assert copied["mode"] == "recorded"
        assert (copied["version"], copied["hand"]) == (state["version"], state["hand"])


def test_identical_games_and_void_ones_are_each_copied_once(club, new_club):
    for moves, table in [
        *[([report(2, 1, 0, None)], {})] * 3,
        *[([report(2, 1, 0, None), VOID], {})] * 2,
        *[([report(2, 1, 0, None), VOID], {"external_id": "a"})] * 2,
        ([report(2, 1, 0, None)], {"external_id": "a"}),
    ]:
        club.open(**table).make(*moves)
    assert_nothing_is_lost(club, new_club)


def test_a_game_imported_by_itself_is_not_doubled_by_the_export_that_holds_it(club, new_club):
    other = new_club()
    for each in (club, other):
        send(each.writer, REVOKE)
    assert copy(club, other) == [200]


def test_namesakes_keep_apart_and_other_players_are_plain_names(club, new_club):
    ann = club.open(players=["Ann", "Ben", "Cy"]).opened["seats"][0]["player"]["id"]
    club.open(players=[{"name": "Ann", "external_id": "m1"}, {"id": ann}, "Smith, J"])
    assert json.loads(download(club.reader).split("\n")[1])["players"] == [
        {"name": "Ann", "external_id": "m1"},
        {"name": "Ann", "id": ann},
        "Smith, J",
    ]
    assert_nothing_is_lost(club, new_club)


def test_the_huge_figures_of_unlimited_loo_survive(club, new_club):
    game = club.open(rules="unlimited", players=list("ABCDEFGH"))
    game.make(*[report(3, 0, 0, 0, 0, 0, 0, 0)] * 30)
    assert game.get()["seats"][0]["net"] > 10**11
    assert_nothing_is_lost(club, new_club)
    notation = download(club.reader, f"{game.path}/record", format="loo")
    assert send(new_club().writer, notation).json()["pool"] == game.get()["pool"]


def test_a_record_shows_only_what_its_viewer_may_see(club, new_club):
    players = [{"name": "Ann", "external_id": "ann@example.org"}, "Ben", "Cy"]
    game = club.open("hosted", players=players, public=True)
    game.make({"type": "deal"})
    held = game.get(seat=1)["hand"]["cards"][1]
    assert game.get("/record", by=game.seats[1])["events"][0]["hands"] == [None, held, None]
    for viewer in (club.anonymous, club.reader, club.referee):
        assert game.get("/record", by=viewer)["events"][0].keys() == {"type", "dealer", "turn_up"}
    assert "hands" not in json.loads(download(club.referee))["events"][0]
    assert game.get("/record", by=club.anonymous)["players"] == ["Ann", "Ben", "Cy"]
    private = club.open().path
    refusal(new_club().referee.request("GET", f"{private}/record"), 404, "not_found")
    refusal(game.seats[0].request("GET", "/v1/exports"), 403, "forbidden")


def test_a_record_comes_as_notation_when_asked_under_a_name_that_holds_no_users_text(club):
    game = club.open(title='"; x=../é', played_on="2026-03-06")
    response = club.reader.request("GET", f"{game.path}/record", {"Accept": "text/plain"})
    assert response.text.startswith("rules: three-card\nplayers: Ann, Ben, Cy, Di\n")
    assert response.headers["content-type"] == "text/plain; charset=utf-8"
    name = f"loo-2026-03-06-{game.id[-8:]}.loo"
    assert response.headers["content-disposition"] == f'attachment; filename="{name}"'


def test_an_export_takes_the_filters_of_the_list_and_runs_past_a_page(club):
    for pool in range(103):
        club.writer.post(
            "/v1/imports", record(pool=pool + 1, played_on=f"2026-03-0{pool // 102 + 1}")
        )
    pools = [json.loads(line)["pool"] for line in download(club.reader).splitlines()]
    assert pools == list(range(1, 104))
    assert json.loads(download(club.reader, since="2026-03-02"))["pool"] == 103
    assert download(club.reader, preset="irish") == ""

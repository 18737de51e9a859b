"""A game's record and a club's export: nothing is lost, and nothing hidden is shown."""

import json
from random import Random

import pytest

from lanterloo.domain import Player, rule_set
from lanterloo.domain.notation import write_record
from lanterloo.service.ids import ID
from tests.domain.notation.samples import CROWN
from tests.records.samples import VOID, as_json, download, game_ids, record, report, send, states
from tests.support.clients import Game, refusal
from tests.support.random_games import random_record, random_table

SWITCHES = (
    "illegal",
    "reports",
    "joins",
    "rulings",
    "void",
    "retractions",
    "unfinished",
    "close",
    "reseeds",
)


def copy(source, target):
    """The status that each line of the export gets."""
    return [
        send(target.referee, line).status_code for line in download(source.referee).split("\n")[:-1]
    ]


def assert_nothing_is_lost(club, new_club):
    other, games = new_club(), len(game_ids(club))
    assert copy(club, other) == [201] * games
    assert states(other) == states(club)
    assert copy(club, other) == copy(club, club) == [200] * games
    return other


def log_of(game):
    """Without what differs from one club's copy to another's."""
    own = ("at", "by", "hash", "player", "players")
    return [{k: v for k, v in event.items() if k not in own} for event in game.events()]


@pytest.mark.slow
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


@pytest.mark.slow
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
    other = assert_nothing_is_lost(club, new_club)
    assert copy(other, club) == [200] * 8


def test_a_game_imported_by_itself_is_not_doubled_by_the_export_that_holds_it(club, new_club):
    other = new_club()
    for each in (club, other):
        send(each.writer, CROWN)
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


def statistics(club):
    """Each player's figures and breakdowns, less the ids that lead to their hands."""
    found = [
        json.dumps(club.reader.get(f"/v1/players/{player['id']}/stats"))
        for player in club.reader.items("/v1/players")
    ]
    return sorted(ID.sub("", each) for each in found)


def player_ids(game):
    return [seat["player"]["id"] for seat in game.get()["seats"]]


def test_renamed_merged_and_erased_players_keep_their_statistics(club, new_club):
    games = []
    for seed, names in enumerate(["ABCD", "EFCG", "ABGH", "HEDF"]):
        rng = Random(seed)
        table = random_table(rng, rule_set("classic"), players=tuple(map(Player, names)))
        made = random_record(rng, table=table, illegal=True, rulings=True, retractions=True)
        games.append(Game(club, club.referee.post("/v1/imports", as_json(made))))
    (a, b, c, d), (e, _, _, g) = player_ids(games[0]), player_ids(games[1])
    club.referee.post(f"/v1/players/{a}/merge", {"into": e})
    for player, name in ((b, "C"), (c, "Cyril")):
        assert club.referee.request(
            "PATCH", f"/v1/players/{player}", json={"name": name}
        ).is_success
    for player in (d, g):
        assert club.referee.request("DELETE", f"/v1/players/{player}").is_success

    other = assert_nothing_is_lost(club, new_club)
    assert statistics(other) == statistics(club)
    third = new_club()
    for game in games:
        notation = download(club.reader, f"{game.path}/record", format="loo")
        assert send(third.referee, notation).status_code == 201
        assert send(club.referee, notation).json()["id"] == game.id
    assert statistics(third) == statistics(club)


def test_importing_a_file_again_does_not_bring_an_erased_name_back(club):
    game = Game(club, club.writer.post("/v1/imports", record()))
    club.referee.request("DELETE", f"/v1/players/{player_ids(game)[0]}")
    assert send(club.writer, record()).json()["id"] == game.id
    assert club.reader.items("/v1/players", name="Ann") == []


def test_a_retracted_join_survives_a_merge_with_a_player_at_the_table(club, new_club):
    game = club.open()
    [eve] = game.make({"type": "join", "player": "Eve"})["created_players"]
    game.make({"type": "retract", "to": 1})
    club.referee.post(f"/v1/players/{eve['id']}/merge", {"into": player_ids(game)[0]})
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

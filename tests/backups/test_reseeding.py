"""Fresh seeds, and the `reseed` event."""

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

from lanterloo.domain.notation import read_record
from lanterloo.service.backups.reseeding import reseed_games
from lanterloo.service.proofs.verify import verify
from tests.records.samples import download, send
from tests.support.clients import Game, refusal
from tests.support.load import assert_sound
from tests.support.servers import Installation

DEAL = {"type": "deal"}


def reseed(club):
    with club.service.database.connection() as connection:
        return reseed_games(connection, club.service.log)


def test_a_hand_in_progress_is_dealt_again_with_no_fine_and_no_second_stake(installation, rng):
    with installation.club() as club:
        game = club.open("hosted", "classic")
        game.make({"type": "deal", "dealer": 2})
        before = game.get()
        assert reseed(club) == (1, 1, [])
        after, event = game.get(), game.events()[-1]
        assert (event["type"], event["hand"], event["by"]) == ("reseed", 1, "operator")
        assert before["next_commitment"] != after["next_commitment"] == event["next_commitment"]
        assert (after["hand"], after["seats"], after["pool"]) == (
            None,
            before["seats"],
            before["pool"],
        )

        dealt = game.play_hand(rng)[0]["events"][0]
        assert (dealt["dealer"], dealt["delta"]) == (2, [0] * 4)
        assert game.get()["hands_played"] == 1
        assert [bool(hand["settlement"]) for hand in game.get("/hands")["items"]] == [False, True]
        assert game.get("/hands/1")["frames"][-1]["event"] == event
        for viewer in (club.referee, game.seats[0]):
            assert verify(game.get("/proof", by=viewer)).replay.reseeds == [3]
    assert_sound(installation)


def test_only_open_hosted_games_are_reseeded_and_a_damaged_one_is_named(installation):
    with installation.club() as club:
        between, damaged, closed = (club.open("hosted") for _ in range(3))
        club.open()
        closed.make({"type": "close"})
        damaged.make(DEAL)
        with psycopg.connect(installation.url) as superuser:
            superuser.execute("SET session_replication_role = replica")
            superuser.execute("DELETE FROM events WHERE game_id = %s AND version = 2", [damaged.id])
        told = installation.run("reseed", "--yes", status=1).stdout
        assert "1 open hosted game, throwing in 0 hands" in told and damaged.id in told
        assert between.make(DEAL)["events"][0]["delta"] == [-3, 0, 0, 0]


@pytest.mark.parametrize("form", ["json", "loo"])
def test_an_export_keeps_the_reseed(installation, new_club, rng, form):
    with installation.club() as club:
        game = club.open("hosted")
        game.make(DEAL)
        reseed(club)
        game.play_hand(rng)
        text, other = download(club.referee, f"{game.path}/record", format=form), new_club()
        copy = Game(other, send(other.writer, text).json())
        assert [each["type"] for each in copy.events()] == [each["type"] for each in game.events()]
        assert copy.get()["pool"] == game.get()["pool"]
        assert send(club.referee, download(club.referee)).status_code == 200


def test_no_client_can_reseed_a_hosted_game(hosted):
    refusal(hosted.send({"type": "reseed"}), 422, "invalid_request")
    refusal(hosted.send({"type": "reseed"}, by=hosted.seats[0]), 403, "forbidden")


def test_a_player_may_still_be_called_reseed():
    text = "rules: irish\nplayers: A, Reseed, C\ndeal:\nturn-up: 2C\nReseed: pass\nreseed"
    assert [move.type for move in read_record(text).moves] == ["deal", "declare", "reseed"]


def test_a_failover_repeats_only_the_hand_that_was_committed_to(
    cluster, installation, rng, tmp_path
):
    with installation.club() as club:
        opened = club.open("hosted", reveal="hand").opened
    seeds = []
    for _ in range(2):
        with (
            cluster.database(conninfo_to_dict(installation.url)["dbname"]) as url,
            Installation(url, tmp_path).club() as club,
        ):
            game = Game(club, opened)
            for _ in range(3):
                game.play_hand(rng)
            seeds.append([event["seed"] for event in game.events() if event["type"] == "deal"])
    assert [one == other for one, other in zip(*seeds, strict=True)] == [True, False, False]


def test_a_server_that_knows_nothing_of_fresh_seeds_cannot_append(service, hosted):
    with service.database.connection() as connection, pytest.raises(psycopg.errors.CheckViolation):
        connection.execute("UPDATE games SET version = version + 1 WHERE id = %s", [hosted.id])

"""An audit of a long game shares the worker: its connections, its memory and its time."""

import random
from contextlib import ExitStack, contextmanager

import pytest

from lanterloo.domain.game import Game
from lanterloo.service.access.crowding import Party
from lanterloo.service.games import limits, replays
from tests.records.samples import as_json, record, report, send
from tests.support.clients import refusal, succeeded
from tests.support.random_games import random_record


def imported(club, body):
    return "/v1/games/" + succeeded(send(club.referee, body | {"public": True}))["id"]


@pytest.mark.parametrize("seed", range(8))
def test_an_audit_in_batches_is_the_audit_at_one_go(club, monkeypatch, seed):
    switches = dict.fromkeys(["illegal", "joins", "rulings", "retractions", "reports"], True)
    played = random_record(random.Random(seed), hands=9, unfinished=seed % 2, **switches)
    path = imported(club, as_json(played)) + "/audit"
    whole = club.referee.get(path), club.anonymous.get(path)
    monkeypatch.setattr(replays, "_HANDS_AT_ONCE", 1 + seed % 3)
    assert (club.referee.get(path), club.anonymous.get(path)) == whole


@pytest.mark.parametrize("route", ["audit", "audit?hand=2", "hands", "hands/2"])
def test_no_connection_is_held_while_a_log_is_folded(club, monkeypatch, route):
    path = imported(club, record(*[report(1, 1, 1)] * 3))
    database, held, held_at_each_event = club.service.database, [], []
    connect, apply = database.connection, Game.apply

    @contextmanager
    def counted():
        with connect() as connection:
            held.append(connection)
            yield connection
            held.remove(connection)

    def watched(game, event):
        held_at_each_event.append(len(held))
        return apply(game, event)

    monkeypatch.setattr(database, "connection", counted)
    monkeypatch.setattr(Game, "apply", watched)
    club.anonymous.get(f"{path}/{route}")
    assert set(held_at_each_event) == {0}


@pytest.mark.parametrize("route", ["audit", "hands"])
def test_long_folds_with_no_key_queue_apart_from_everything_else(crowded, monkeypatch, route):
    club, crowd = crowded
    path = imported(club, record(*[report(1, 1, 1)] * 30))
    monkeypatch.setattr(replays, "EVENTS_TO_A_PAGE", 20)
    with ExitStack() as busy:
        for address in "abc":
            busy.enter_context(crowd.long_work(Party("nothing", address, None)))
        refusal(club.anonymous.request("GET", f"{path}/{route}"), 503, "unavailable")
        assert club.reader.get(f"{path}/{route}")
        assert club.anonymous.get(f"{path}/audit", hand=1)
        assert club.anonymous.get(f"{path}/hands", limit=2)


@pytest.mark.parametrize("route", ["audit", "proof", "record"])
@pytest.mark.parametrize(("limit", "most"), [("EVENTS", 59), ("BYTES", 5000)])
def test_a_very_long_game_is_read_whole_only_with_a_credential(
    club, monkeypatch, route, limit, most
):
    path = imported(club, record(*[report(1, 1, 1)] * 30))
    assert club.anonymous.get(f"{path}/{route}")
    monkeypatch.setattr(limits, f"_MOST_{limit}_FOR_ANYONE", most)
    refusal(club.anonymous.request("GET", f"{path}/{route}"), 413, "too_large")
    assert club.anonymous.using(club.writer.post(f"{path}/shares")["token"]).get(f"{path}/{route}")
    assert club.anonymous.get(f"{path}/audit", hand=30)


@pytest.mark.parametrize("most", [1, 25])
def test_a_page_of_hands_is_cut_short_for_a_caller_with_no_credential(club, monkeypatch, most):
    path = imported(club, record(*[report(1, 1, 1)] * 30)) + "/hands"
    monkeypatch.setattr(limits, "_MOST_EVENTS_FOR_ANYONE", most)
    assert 1 <= len(club.anonymous.get(path)["items"]) <= max(most // 2, 1)
    assert club.anonymous.items(path) == club.reader.get(path)["items"]

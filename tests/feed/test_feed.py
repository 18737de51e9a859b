"""What the feed holds, and how it is read."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from lanterloo.service.feed.waiting import WaitingRoom
from tests.records.samples import record
from tests.support.clients import Game, refusal, succeeded
from tests.support.feeds import assert_mirrors, read_on, told, whole_feed
from tests.support.frozen import DATA, frozen_installation
from tests.support.moves import amend, report


@pytest.fixture
def busy(club, friday, rng):
    """A club with every kind of game and of change."""
    hosted, revealed = club.open("hosted", "irish"), club.open("hosted", reveal="hand")
    for game in (hosted, revealed, hosted):
        game.play_hand(rng)
        game.play_turn(rng)
    friday.make({"type": "join", "player": "Eve"}, report(3, 0, 0, 0, 0))
    friday.make({"type": "retract", "to": 17}, amend(title="Friday"), amend(seat=1, player="Flo"))
    imported = Game(club, club.writer.post("/v1/imports", record(players=["Gus", "Hal", "Ann"])))
    imported.make({"type": "close"})
    return club


@pytest.mark.parametrize("role", ["reader", "writer", "referee", "owner"])
def test_every_event_comes_once_as_that_key_sees_it(busy, role):
    client = getattr(busy, role)
    assert_mirrors(whole_feed(client), client)
    assert_mirrors(whole_feed(client, view="public"), client, view="public")


def test_no_card_of_a_hand_in_progress_is_shown(club, hosted):
    dealt = whole_feed(club.owner)[-1]["event"]
    assert {card for cards in [*dealt["hands"], dealt["miss"]] for card in cards} == {"??"}
    assert dealt["seed"] is None


def test_the_order_is_the_same_whatever_the_page_and_any_items_cursor_resumes_it(busy):
    items = whole_feed(busy.reader, limit=1000)
    assert whole_feed(busy.reader, limit=1) == whole_feed(busy.reader, limit=7) == items
    for place in range(0, len(items), 5):
        assert read_on(busy.reader, items[place]["cursor"])[0] == items[place + 1 :]


def test_moves_at_different_tables_come_in_the_order_made(club):
    one, other = club.open(), club.open()
    _, cursor = read_on(club.reader)
    for game in (order := [other, one, other, other, one]):
        game.make(amend(title="Friday"))
    assert [item["game"] for item in read_on(club.reader, cursor)[0]] == [g.id for g in order]


def test_an_empty_feed_has_a_next_and_now_skips_the_past(club, new_club):
    start = club.reader.get("/v1/feed")
    assert start["items"] == []
    game = club.open()
    now = club.reader.get("/v1/feed", cursor="now")
    new_club().open()
    game.make(report(3, 0, 0, 0))
    assert now["items"] == []
    assert told(read_on(club.reader, now["next"])[0]) == ["report", "settle"]
    assert read_on(club.reader, start["next"]) == read_on(club.reader)


def test_what_stores_nothing_is_no_news(club, friday):
    club.writer.post("/v1/imports", record())
    _, cursor = read_on(club.reader)
    friday.make({"type": "join", "player": "Eve"}, dry_run=True)
    refusal(friday.send({"type": "join", "player": "Eve"}, report(9)), 422, "invalid_deal")
    club.writer.post("/v1/imports", record())
    club.writer.request("PATCH", f"/v1/players/{friday.players[0]}", json={"name": "Ann"})
    assert read_on(club.reader, cursor) == ([], cursor)


def test_a_player_comes_at_each_change_and_always_as_they_are_now(club):
    ann = club.open().players[0]
    twin = club.writer.post("/v1/players", {"name": "Annie", "external_id": "u-1"})["id"]
    _, cursor = read_on(club.reader)

    def news():
        nonlocal cursor
        items, cursor = read_on(club.reader, cursor)
        return [tuple(item["player"].values()) for item in items]

    succeeded(club.writer.request("PATCH", f"/v1/players/{ann}", json={"name": "Ann Lee"}))
    assert news() == [(ann, "Ann Lee", None, None)]
    club.referee.post(f"/v1/players/{twin}/merge", {"into": ann})
    assert set(news()) == {(twin, "Ann Lee", "u-1", ann), (ann, "Ann Lee", None, None)}
    succeeded(club.writer.request("PATCH", f"/v1/players/{ann}", json={"name": "Anna"}))
    assert set(news()) == {(twin, "Anna", "u-1", ann), (ann, "Anna", None, None)}
    club.referee.delete(f"/v1/players/{ann}")
    assert set(news()) == {(twin, None, None, ann), (ann, None, None, None)}
    everything = json.dumps([item.get("player") for item in whole_feed(club.reader)])
    assert "Ben" in everything
    assert "Ann" not in everything
    assert "u-1" not in everything


def test_a_cursor_from_elsewhere_is_refused(club, new_club):
    other = new_club()
    club.open(), other.open()
    theirs = other.reader.get("/v1/feed")["next"]
    listed = club.reader.get("/v1/players", limit=1)["next"]
    for cursor in (theirs, listed, "", "Now", "WzAsMCw3XQ", "Wzk5LDAsMF0"):
        answer = club.reader.request("GET", "/v1/feed", params={"cursor": cursor})
        assert refusal(answer, 422, "invalid_request")["errors"][0]["pointer"] == "/cursor"
    refusal(club.reader.request("GET", "/v1/feed?wait=31"), 422, "invalid_request")


def test_a_wait_ends_with_the_clubs_own_news_or_else_when_its_time_is_up(club, new_club):
    game = club.open()
    _, cursor = read_on(club.reader)
    began = time.monotonic()
    assert club.reader.get("/v1/feed", cursor=cursor, wait=1) == {"items": [], "next": cursor}
    assert time.monotonic() - began >= 1
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(club.reader.get, "/v1/feed", cursor=cursor, wait=30)
        new_club().open()
        time.sleep(0.4)
        assert not waiting.done()
        game.make(amend(title="Friday"))
        assert told(waiting.result()["items"]) == ["amend"]


def test_a_wait_ends_before_the_server_would_cut_it_off(configured, monkeypatch):
    waits = []
    monkeypatch.setattr(WaitingRoom, "wait", lambda *arguments: waits.append(arguments[-1]))
    club = configured(request_timeout_seconds=10)
    assert club.reader.get("/v1/feed", wait=30)["items"] == []
    assert 0 < max(waits) <= 10


def test_a_key_that_is_revoked_while_it_waits_hears_nothing_more(club):
    game, reader = club.open(), club.reader
    with ThreadPoolExecutor() as threads:
        cursor = reader.get("/v1/feed")["next"]
        waiting = threads.submit(reader.request, "GET", f"/v1/feed?cursor={cursor}&wait=30")
        time.sleep(0.3)
        club.owner.delete(f"/v1/keys/{reader.token[:16]}")
        game.make(amend(title="Friday"))
        refusal(waiting.result(), 401, "unauthenticated")


@pytest.mark.slow
def test_the_feed_starts_with_what_the_first_release_stored(cluster, tmp_path):
    with frozen_installation(cluster, DATA / "format-1", tmp_path) as old:
        old.run("migrate")
        with old.club() as club:
            frozen = json.loads((DATA / "format-1/expected.json").read_text())
            referee = club.anonymous.using(frozen["key"])
            path = f"/v1/games/{frozen['hosted']['id']}"
            referee.post(f"{path}/events", amend(title="Still going"))
            items, turn = whole_feed(referee), referee.get(path)["turn"]
            assert told(items)[-1] == "amend"
            assert_mirrors(items, referee)
            del turn["options"]
            assert [game["turn"] for game in referee.items("/v1/games", status="open")] == [turn]

"""One caller can fill their own share of a worker, and no more."""

import resource
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from lanterloo.service.access.clubs import club_named
from lanterloo.service.access.crowding import Party
from lanterloo.service.access.tokens import caller_with
from lanterloo.service.errors import Problem
from tests.support.clients import Club, refusal
from tests.support.moves import report
from tests.support.probes import locked, raw_request, unavailable
from tests.support.servers import wait_until

HAND = report(3, 0, 0, 0)


@pytest.mark.slow
@pytest.mark.parametrize("target", ["POST /v1/validations", "POST /v1/games", "GET /healthz"])
def test_uploads_that_stall_hold_few_threads_and_block_nobody(installation, target):
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    lines = (f"{target} HTTP/1.1", "Host: x", "Content-Length: 1000", "")
    with (
        installation.club() as club,
        installation.serving("--workers", "1") as server,
        ExitStack() as stalled,
    ):
        game = club.open()
        for _ in range(2700):
            stalled.enter_context(raw_request(server, *lines, body=b"x"))
        assert server.client.get("/healthz")
        assert server.client.get("/v1/rulesets")
        assert game.make(HAND, by=server.client.using(club.writer.token))["version"] == 3
        wait_until(lambda: len(server.logged(route=target.split()[1])) >= 2700 - 32)


@pytest.mark.fault
@pytest.mark.parametrize("games", [1, 25])
def test_a_clubs_locked_games_leave_the_connections_to_others(configured, installation, games):
    club = configured(lock_timeout_seconds=60, pool_timeout_seconds=1)
    other = Club(club.service, club.anonymous, "The Plough")
    stuck, free, theirs = [club.open() for _ in range(games)], club.open(), other.open()
    assert club.referee and other.referee
    with ThreadPoolExecutor(25) as threads, ExitStack() as locks:
        waits = [locks.enter_context(locked(installation.url, game)) for game in stuck]
        sent = [threads.submit(stuck[n % games].send, HAND) for n in range(25)]
        waits[0]()
        time.sleep(0.5)
        assert theirs.send(HAND).status_code == 201
        assert free.get()["version"] == 1
        if games == 1:
            assert free.send(HAND).status_code == 201
    assert {answer.result().status_code for answer in sent} == {201}


def test_one_clubs_reports_leave_connections_for_anothers(configured):
    club = configured(pool_size=2, lock_timeout_seconds=1)
    other = Club(club.service, club.anonymous, "The Plough")
    assert club.reader
    with club.service.database.reporting(club_named(club.service, club.name).id):
        assert "share" in unavailable(club.reader.request("GET", "/v1/leaderboard"))
        assert other.reader.items("/v1/leaderboard") == []


@pytest.mark.parametrize("route", ["/proof", "/record", "/v1/exports", "/v1/hands?format=csv"])
def test_a_caller_has_three_downloads_at_once(crowded, route):
    club, _ = crowded
    game = club.open(public=True)
    path = route if route.startswith("/v1") else game.path + route
    with ExitStack() as unread:
        for _ in range(3):
            unread.enter_context(club.reader.http.stream("GET", path, headers=club.reader.headers))
        assert refusal(club.reader.request("GET", path), 429, "rate_limited")
        assert game.get("/proof", by=club.anonymous)
    for method in ("GET", "HEAD") * 4:
        assert club.reader.request(method, path).status_code == 200


@pytest.mark.parametrize("uploads", [False, True])
def test_a_seat_and_its_links_are_one_caller_who_leaves_room_for_other_links(crowded, uploads):
    club, crowd = crowded
    game = club.open("hosted")
    links = [seat.post(f"{game.path}/shares")["token"] for seat in game.seats[:2]]
    with club.service.database.connection() as connection:
        tokens = (game.seats[0].token, *links)
        seat, its_link, another = (Party.of(caller_with(connection, each), "") for each in tokens)
    with ExitStack() as held:
        with pytest.raises(Problem, match="too many"):
            for _ in range(1000):
                held.enter_context(crowd.request(its_link, uploads=uploads))
        with pytest.raises(Problem, match="too many"):
            held.enter_context(crowd.request(seat, uploads=uploads))
        held.enter_context(crowd.request(another, uploads=uploads))

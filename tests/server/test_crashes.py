"""Whatever dies in mid-load, no acknowledged move is lost or doubled."""

import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.support.clients import PLAYERS, Club
from tests.support.load import assert_sound, playing
from tests.support.moves import report
from tests.support.probes import unavailable
from tests.support.relay import relay_to, relayed_database
from tests.support.servers import wait_until

pytestmark = pytest.mark.fault


def test_moves_outlive_a_killed_worker_and_then_a_killed_server(installation):
    with (
        installation.club() as club,
        installation.serving("--workers", "1") as first,
        playing(club, first.url) as load,
    ):
        os.kill(first.workers(1)[0], signal.SIGKILL)
        first.workers(2)
        load.goes_on()

        os.killpg(first.process.pid, signal.SIGKILL)
        load.stalls()
        assert first.leaves_no_process()
        with installation.serving("--workers", "2", port=first.port):
            load.finish()
        load.assert_stored_once()
    assert_sound(installation)


def test_moves_outlive_a_killed_postgresql(own_cluster, fragile):
    with fragile.club() as club, fragile.serving("--workers", "2") as server:
        game, referee = club.open(), server.client.using(club.referee.token)
        with playing(club, server.url) as load:
            own_cluster.kill()
            load.stalls()
            assert "cannot be reached" in unavailable(server.client.request("GET", "/readyz"))
            unavailable(game.send(report(3, 0, 0, 0), by=referee))
            assert referee.get("/healthz") == {"status": "ok"}

            own_cluster.server.start()
            assert game.send(report(3, 0, 0, 0), by=referee).status_code == 201
        load.assert_stored_once()
    assert_sound(fragile)


def test_moves_outlive_cut_connections_to_clients_and_to_the_database(installation):
    with (
        installation.club() as club,
        relayed_database(installation.url) as (behind, url),
        installation.serving("--workers", "2", DATABASE_URL=url) as server,
        relay_to(socket.AF_INET, ("127.0.0.1", server.port)) as before,
        playing(club, f"http://127.0.0.1:{before.port}") as load,
    ):
        for relay in (before, behind) * 3:
            relay.cut()
            load.goes_on()
            relay.answers_to_lose = 5
            wait_until(lambda relay=relay: relay.answers_to_lose <= 0)
            load.goes_on()
        load.finish()
        load.assert_stored_once()
    assert sum(table.retries for table in load.tables) >= 10
    assert_sound(installation)


def test_moves_outlive_an_exhausted_pool_and_a_database_that_refuses_writes(own_cluster, fragile):
    settings = {"LANTERLOO_POOL_SIZE": "2", "LANTERLOO_POOL_TIMEOUT_SECONDS": "1"}
    with (
        fragile.club() as club,
        fragile.serving(
            "--workers", "1", LANTERLOO_LOCK_TIMEOUT_SECONDS="60", **settings
        ) as server,
        playing(club, server.url) as load,
    ):

        def is_unready_for(cause):
            response = server.client.request("GET", "/readyz")
            return response.status_code != 200 and cause in unavailable(response)

        other = Club(club.service, server.client, "The Plough").writer
        with ThreadPoolExecutor(1) as thread, psycopg.connect(fragile.url) as connection:
            connection.execute("LOCK games IN EXCLUSIVE MODE")
            # One club can hold only half of the pool, so another takes the rest.
            thread.submit(other.post, "/v1/games", {"mode": "hosted", "players": PLAYERS})
            wait_until(lambda: is_unready_for("came free"))
        load.goes_on()

        try:
            own_cluster.configure(default_transaction_read_only="on")
            load.stalls()
            wait_until(lambda: is_unready_for("refusing writes"))
        finally:
            own_cluster.configure(default_transaction_read_only="off")
        load.finish()
        load.assert_stored_once()
    assert_sound(fragile)

"""Requests are let in one at a time, and none keeps its turn while it waits for the database."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from threading import Event

import pytest

from lanterloo.service.http.limits import Limits


@contextmanager
def held_in(monkeypatch, owner, method, client, path):
    """A request stands still at its call of that method, until the block ends."""
    usual, arrived, go_on = getattr(owner, method), Event(), Event()

    def hold(*arguments):
        if not arrived.is_set():
            arrived.set()
            go_on.wait()
        return usual(*arguments)

    monkeypatch.setattr(owner, method, hold)
    with ThreadPoolExecutor(2) as threads:
        held = threads.submit(client.request, "GET", path)
        try:
            assert arrived.wait(30)
            yield threads
        finally:
            go_on.set()
    assert held.result().status_code < 500


def test_a_request_waits_until_the_one_before_is_admitted(anonymous, monkeypatch):
    with held_in(monkeypatch, Limits, "admit_keyless", anonymous, "/v1/rulesets") as threads:
        second = threads.submit(anonymous.get, "/healthz")
        assert wait([second], timeout=0.5).not_done
    assert second.result() == {"status": "ok"}


@pytest.mark.parametrize("waits_for", ["its key", "its game", "readiness"])
def test_a_request_that_waits_for_the_database_holds_nobody_up(club, monkeypatch, waits_for):
    client, path = {
        "its key": (club.with_key("reader"), "/v1/games"),
        "its game": (club.anonymous, club.open().path),
        "readiness": (club.anonymous, "/readyz"),
    }[waits_for]
    with held_in(monkeypatch, club.service.database, "connection", client, path) as threads:
        assert threads.submit(club.anonymous.get, "/healthz").result(30) == {"status": "ok"}

"""Streams, when the database is not as it should be."""

from contextlib import closing

import psycopg
import pytest

from lanterloo.service.access.callers import Caller
from lanterloo.service.access.calls import Call
from lanterloo.service.access.crowding import Crowd, Party
from lanterloo.service.games import streams
from lanterloo.service.games.watcher import Watcher

pytestmark = pytest.mark.fault


def test_a_stream_that_is_catching_up_waits_for_the_database(club, service, monkeypatch):
    def away(*_):
        raise psycopg.OperationalError

    game = club.open(public=True)
    watcher = Watcher(service.database, service.stopping)
    call = Call(service, Caller(), Crowd(service.settings), Party.of(Caller(), "::1"), {})
    with closing(streams.Stream(call, watcher, call.viewed(game.id)[0], 0)) as stream:
        messages = iter(stream)
        with monkeypatch.context() as outage:
            outage.setattr(streams, "events_after", away)
            assert next(messages) == []
        assert [event["type"] for event in next(messages)] == ["open"]


def test_a_stream_ends_when_its_keys_row_is_deleted(served_club, service, listen):
    doomed = served_club.with_key("writer")
    game = served_club.open()
    key_id = game.make({"type": "dispute"}, by=doomed)["events"][0]["by"]
    stream = listen(game, doomed, after=2)
    with service.database.connection() as connection:
        connection.execute("DELETE FROM keys WHERE id = %s", [key_id])
    assert stream.rest() == []

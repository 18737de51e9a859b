"""Tables in steady play, whose clients retry as the manual tells them to."""

import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import cycle
from threading import Event

import httpx

from tests.support.clients import succeeded
from tests.support.moves import declare, report
from tests.support.servers import wait_until


class Table:
    """A scorer's reports are legal however often they come, so a doubled one would be stored."""

    def __init__(self, club, mode):
        self.game = club.open(mode)
        self.acknowledged = []
        self.retries = 0
        self._turn = self.game.opened["turn"]
        self._reports = cycle([report(2, 1, 0, None), report(None, 1, 1, 1), report(0, 3, 0, 0)])

    def play(self, url, enough):
        headers = self.game.club.writer.headers
        with httpx.Client(base_url=url, headers=headers, timeout=30, trust_env=False) as http:
            while not enough.is_set():
                answer = self._send(http, self._next_move())
                self._turn = answer["turn"]
                self.acknowledged += answer["events"]

    def _next_move(self):
        if not self.game.seats:
            return next(self._reports)
        if self._turn["action"] == "deal":
            return {"type": "deal"}
        return declare(self._turn["seat"], "pass")

    def _send(self, http, move):
        headers = {"Idempotency-Key": str(uuid.uuid4())}
        deadline = time.monotonic() + 60
        while True:
            with suppress(httpx.TransportError):
                response = http.post(f"{self.game.path}/events", json=move, headers=headers)
                if response.status_code not in (502, 503):
                    return succeeded(response)
            assert time.monotonic() < deadline, "The service did not come back."
            self.retries += 1
            time.sleep(0.05)


class Load:
    def __init__(self, tables, players, enough):
        self.tables = tables
        self._players = players
        self._enough = enough

    def goes_on(self):
        """Waits until every table has had more moves acknowledged."""
        wanted = {table: len(table.acknowledged) + 6 for table in self.tables}
        self._wait(lambda: all(len(table.acknowledged) >= n for table, n in wanted.items()))

    def stalls(self):
        """Waits until every table has had to send a move again."""
        before = {table: table.retries for table in self.tables}
        self._wait(lambda: all(table.retries > n for table, n in before.items()))

    def finish(self):
        """Play goes on a little, and ends with every move answered."""
        if not self._enough.is_set():
            self.goes_on()
            self._enough.set()
            for player in self._players:
                player.result()

    def assert_stored_once(self):
        for table in self.tables:
            stored = table.game.events(after=1, limit=1000)
            assert _marks(stored) == _marks(table.acknowledged)

    def _wait(self, condition):
        def happened():
            for player in self._players:
                if player.done():
                    player.result()
            return condition()

        wait_until(happened)


def _marks(events):
    return [(event["version"], event["hash"]) for event in events]


@contextmanager
def playing(club, url):
    """Four tables play at `url`, from before the block until after it."""
    tables = [Table(club, mode) for mode in ("hosted", "recorded") * 2]
    enough = Event()
    with ThreadPoolExecutor(len(tables)) as threads:
        players = [threads.submit(table.play, url, enough) for table in tables]
        load = Load(tables, players, enough)
        try:
            load.goes_on()
            yield load
            load.finish()
        finally:
            enough.set()


def assert_sound(installation):
    assert "none damaged" in installation.run("check").stdout

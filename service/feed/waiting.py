"""Waiting for news: one thread in each worker polls the database for all the readers who wait."""

from contextlib import suppress
from threading import Event, Lock, Thread
from typing import Final

import psycopg

from ..db.database import Database

_SECONDS_BETWEEN_POLLS: Final = 0.1
# News that is still in the queue counts, since a reader numbers it.
_ENDS: Final = """
    SELECT club, coalesce((SELECT max(number) FROM feed WHERE club_id = club), 0)
        + (club IN (SELECT club_id FROM feed_queue))::integer
    FROM unnest(%s::uuid[]) AS club
"""


class WaitingRoom:
    """The readers who have reached the end of their club's feed. They hold no connection."""

    def __init__(self, database: Database, stopping: Event) -> None:
        self._database = database
        self._stopping = stopping
        self._lock = Lock()
        self._readers: dict[Event, tuple[str, int]] = {}  # each one's club, and last number read
        self._polling = False

    def wait(self, club_id: str, number: int, seconds: float) -> bool:
        """Wait for a club's feed to pass a number. Give up after a time, or if the server stops."""
        with self._lock:
            self._readers[woken := Event()] = club_id, number
            if not self._polling:
                self._polling = True
                Thread(target=self._poll, name="waiting room", daemon=True).start()
        try:
            return woken.wait(seconds) and not self._stopping.is_set()
        finally:
            with self._lock:
                del self._readers[woken]

    def _poll(self) -> None:
        while True:
            is_stopping = self._stopping.wait(_SECONDS_BETWEEN_POLLS)
            with self._lock:
                if not (readers := dict(self._readers)):
                    self._polling = False
                    return
            ends = {} if is_stopping else self._ends({club_id for club_id, _ in readers.values()})
            for woken, (club_id, number) in readers.items():
                # A feed that is shorter than it was has been restored, which its reader must hear.
                if is_stopping or ends.get(club_id, number) != number:
                    woken.set()

    def _ends(self, club_ids: set[str]) -> dict[str, int]:
        # Readers go on waiting while the database is away.
        with suppress(psycopg.Error), self._database.connection() as connection:
            return dict(connection.execute(_ENDS, [list(club_ids)]).fetchall())
        return {}

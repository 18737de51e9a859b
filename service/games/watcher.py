"""The watcher: one thread in each worker, which looks for new events for all its streams.

It polls the database. NOTIFY would make every move's commit queue for one global lock, watched or
not, and a poll misses nothing across a lost connection or a failover.
"""

import logging
import time
from collections.abc import Collection
from dataclasses import dataclass, field
from threading import Event, Lock, Semaphore, Thread
from typing import Final, NamedTuple

import psycopg

from ..access.clubs import revoked_keys
from ..db.database import Database
from ..db.sessions import Connection
from ..errors import Problem
from ..log.chain import Link
from ..log.games import GAME_COLUMNS, GameRow, game_row
from ..log.reading import links

logger = logging.getLogger("lanterloo")

_SHORTEST_PAUSE: Final = 0.1
_LONGEST_PAUSE: Final = 1.0
# The watcher rests this many times as long as it worked, so many idle streams cost moves little.
_REST: Final = 50
_ENTRIES_KEPT: Final = 50


class News(NamedTuple):
    """The latest that the watcher knows of a game: its row, and its last few events up to then."""

    game: GameRow
    links: list[Link]


@dataclass(eq=False)
class Subscription:
    game_id: str
    key_id: str | None  # the key whose revocation ends it
    woken: Event = field(default_factory=Event)
    ended: bool = False


class Watcher:
    def __init__(self, database: Database, stopping: Event) -> None:
        self._database = database
        self._stopping = stopping
        self._lock = Lock()
        self._subscriptions: dict[str, set[Subscription]] = {}
        self._news: dict[str, News] = {}
        self._polling = False
        # Streams that are behind take turns at the database, and leave the pool to the API.
        self.catching_up = Semaphore(2)

    def subscribe(self, game: GameRow, key_id: str | None) -> Subscription:
        subscription = Subscription(game.id, key_id)
        with self._lock:
            if self._stopping.is_set():
                raise Problem("unavailable", "The server is stopping.", retry_after=5)
            self._subscriptions.setdefault(game.id, set()).add(subscription)
            if not self._polling:
                self._polling = True
                Thread(target=self._run, name="watcher", daemon=True).start()
        self._announce(News(game, []))
        return subscription

    def unsubscribe(self, subscription: Subscription) -> None:
        with self._lock:
            subscriptions = self._subscriptions.get(subscription.game_id, set())
            if subscription in subscriptions:
                subscriptions.remove(subscription)
                if not subscriptions:
                    del self._subscriptions[subscription.game_id], self._news[subscription.game_id]

    def news_for(self, subscription: Subscription) -> News:
        return self._news[subscription.game_id]

    def _run(self) -> None:
        pause = _SHORTEST_PAUSE
        while not self._stopping.wait(pause):
            started = time.monotonic()
            try:
                self._poll()
            except (psycopg.OperationalError, Problem):
                pass  # Streams wait for the database; the requests that it fails are logged.
            except Exception:
                logger.exception("The watcher could not read the log")
            pause = min(max((time.monotonic() - started) * _REST, _SHORTEST_PAUSE), _LONGEST_PAUSE)
        for subscription in self._everyone():
            _end(subscription)

    def _poll(self) -> None:
        with self._lock:
            known = dict(self._news)
        if not known:
            return
        subscriptions = self._everyone()
        with self._database.connection() as connection:
            games = changed_games(connection, [news.game for news in known.values()])
            # Asked second, so that no event stored after a revocation is sent on that key.
            revoked = revoked_keys(
                connection, {each.key_id for each in subscriptions if each.key_id}
            )
            for subscription in subscriptions:
                if subscription.key_id in revoked:
                    _end(subscription)
            for game in games:
                before, last = known[game.id], game.head.version
                first = max(before.game.head.version, last - _ENTRIES_KEPT) + 1
                kept = [*before.links, *links(connection, game.id, first, last)]
                self._announce(News(game, kept[-_ENTRIES_KEPT:]))

    def _announce(self, news: News) -> None:
        with self._lock:
            subscriptions, old = self._subscriptions.get(news.game.id), self._news.get(news.game.id)
            if subscriptions and (old is None or changes_to(news.game) > changes_to(old.game)):
                self._news[news.game.id] = news
                for subscription in subscriptions:
                    subscription.woken.set()

    def _everyone(self) -> list[Subscription]:
        with self._lock:
            return [
                subscription
                for subscriptions in self._subscriptions.values()
                for subscription in subscriptions
            ]


def _end(subscription: Subscription) -> None:
    subscription.ended = True
    subscription.woken.set()


def changes_to(game: GameRow) -> int:
    """Give a number that grows with each of a game's events, and with each token replaced."""
    return game.head.version + sum(game.generations)


def changed_games(connection: Connection, known: Collection[GameRow]) -> list[GameRow]:
    """Read afresh those of these games that have changed since their rows were read."""
    # The lists go as text: PostgreSQL splits a long one far faster than psycopg adapts it.
    rows = connection.execute(
        f"""
        SELECT {GAME_COLUMNS} FROM games g JOIN unnest(
            string_to_array(%s, ' ')::uuid[], string_to_array(%s, ' ')::bigint[]
        ) known (id, changes) USING (id)
        WHERE known.changes <> g.version + CASE WHEN g.generations = '{{}}' THEN 0
            ELSE (SELECT sum(each) FROM unnest(g.generations) each) END
        """,
        [
            " ".join([game.id for game in known]),
            " ".join([str(changes_to(game)) for game in known]),
        ],
    )
    return [game_row(row) for row in rows]

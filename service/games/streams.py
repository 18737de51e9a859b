"""Following a game live: each event once and in order, as the viewer may see it."""

import time
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Final

import psycopg

from lanterloo.domain.events import Retracted

from ..access.callers import view_for
from ..access.calls import Call
from ..errors import Problem
from ..log.games import GameRow, seat_of
from .answers import StoredEvent, stored_event
from .reading import events_after
from .watcher import News, Watcher

# Small, since a client that stops reading keeps a few pages in memory until it is cut.
_PAGE: Final = 100


class Stream:
    """One client's stream of a game, as lists of events. An empty list is a heartbeat.

    It takes up one of the worker's places for streams until it is closed.
    """

    def __init__(self, call: Call, watcher: Watcher, game: GameRow, after: int) -> None:
        self._service = call.service
        self._caller = call.caller
        self._view = view_for(call.caller, game, call.asked)
        self._sent = after
        self._watcher = watcher
        with ExitStack() as held:
            held.enter_context(call.crowd.stream(call.party, game.club_id))
            self._subscription = watcher.subscribe(game, call.caller.key_id)
            held.callback(watcher.unsubscribe, self._subscription)
            self.close = held.pop_all().close

    def __iter__(self) -> Iterator[list[StoredEvent]]:
        subscription, caller = self._subscription, self._caller
        while True:
            subscription.woken.clear()
            news = self._watcher.news_for(subscription)
            if not self._may_go_on(news):
                return
            if self._sent < news.game.head.version:
                try:
                    if not self._keeps_its_seat(news.game):
                        return
                    events = self._next_events(news)
                    self._sent = events[-1]["version"]
                except (psycopg.OperationalError, Problem):  # The database is unavailable.
                    events = []
                    subscription.woken.wait(1)
                yield events
                continue
            wait: float = self._service.settings.heartbeat_seconds
            if caller.expires is not None:
                wait = min(wait, caller.expires - time.time())
            if not subscription.woken.wait(wait):
                yield []

    def _may_go_on(self, news: News) -> bool:
        caller = self._caller
        if self._subscription.ended or caller.has_expired(time.time()):
            return False
        try:
            return caller.belongs_to(news.game) or news.game.details.public
        except Problem:  # The seat's token has been replaced.
            return False

    def _keeps_its_seat(self, game: GameRow) -> bool:
        """Say whether a player still has the seat shown: a recorded game's can be amended."""
        caller = self._caller
        if not caller.player or game.opening.mode == "hosted":
            return True
        with self._watcher.catching_up, self._service.database.connection() as connection:
            return seat_of(connection, game.id, caller.player) == caller.own_seat

    def _next_events(self, news: News) -> list[StoredEvent]:
        """Give the next unsent events: from the watcher's news if it will do, else the log."""
        game, sight = news.game, self._view.sight_of(news.game)
        entries = [link.entry for link in news.links if link.version > self._sent]
        whole = len(entries) == game.head.version - self._sent
        if whole and not any(isinstance(entry.event, Retracted) for entry in entries):
            return [stored_event(entry, sight) for entry in entries]
        with self._watcher.catching_up, self._service.database.connection() as connection:
            return events_after(connection, game, sight, self._sent, _PAGE)

"""Storing a new game with its log, whether that is one event or a whole record."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lanterloo.domain.events import Event, Settled

from ..ids import timestamp
from ..proof.chain import Entry, genesis, new_entry
from ..storage import log
from ..storage.database import Connection
from ..storage.derived import Derived
from ..storage.games import GameRow, insert_game
from ..storage.imports import set_head_hash
from .roster import Roster


class Unstored(NamedTuple):
    """The hash in `row` is not yet known, and may be anything."""

    row: GameRow
    events: Sequence[Event]
    derived: Derived
    import_key: bytes | None = None


def store_games(
    connection: Connection, games: Sequence[Unstored], author: str, roster: Roster
) -> bool:
    """In a transaction, which must be abandoned if this is false: the club has such a game."""
    # In one order, or two score sheets that share evenings could each wait for the other.
    for game in sorted(games, key=lambda game: str(game.row.opening.played_on)):
        if not insert_game(connection, game.row, game.import_key):
            return False
        chain = _Chain(game, author)
        log.copy_entries(connection, game.row.id, chain)
        set_head_hash(connection, game.row.id, chain.hash)
    # This takes the club's lock, so only what needs the players comes after it.
    roster.commit(connection)
    for game in games:
        game.derived.write(connection, game.row)
    return True


class _Chain:
    """Hashes each event as it is sent, so that a long log is never in memory whole."""

    def __init__(self, game: Unstored, author: str) -> None:
        self.hash = genesis(game.row.id)
        self._events = game.events
        self._author = author

    def __iter__(self) -> Iterator[Entry]:
        now = timestamp()
        for version, event in enumerate(self._events, 1):
            by = "service" if type(event) is Settled and event.how != "flush" else self._author
            entry = new_entry(self.hash, version, now, by, event)
            self.hash = entry.hash
            yield entry

"""Storing a new game with its log, whether that is one event or a whole record."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lanterloo.domain.events import Event, Settled

from ..ids import timestamp
from ..proof.chain import Entry, genesis, new_entry
from ..storage import log
from ..storage.derived import Derived
from ..storage.games import GameRow, insert_game
from ..storage.imports import set_head_hash
from ..storage.pool import Connection
from .history import pages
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
        _write_log(connection, game, author)
        game.derived.write_figures(connection, game.row)
    # This takes the club's lock, so only what needs the players comes after it.
    roster.commit(connection)
    for game in games:
        game.derived.write_seats(connection, game.row)
    return True


def _write_log(connection: Connection, game: Unstored, author: str) -> None:
    """A page at a time: neither memory nor a statement's time grows with the game."""
    digest, now = genesis(game.row.id), timestamp()

    def entries(first: int, last: int) -> Iterator[Entry]:
        nonlocal digest
        for version, event in enumerate(game.events[first - 1 : last], first):
            by = "service" if type(event) is Settled and event.how != "flush" else author
            entry = new_entry(digest, version, now, by, event)
            digest = entry.hash
            yield entry

    for page in pages(1, len(game.events)):
        log.copy_entries(connection, game.row.id, entries(*page))
    set_head_hash(connection, game.row.id, digest)

"""Reading a log back, a page at a time, as far as the head that its row was read with."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Final, TypeAlias

from lanterloo.domain.events import Ruled
from lanterloo.domain.game import Game, Step
from lanterloo.domain.view import Sight, seen

from ..proof.chain import Entry
from ..storage import log
from ..storage.database import Database
from ..storage.games import GameRow
from ..storage.pool import Connection

# Waits until the worker has room for long work.
Turn: TypeAlias = Callable[[], AbstractContextManager[None]]

_PAGE: Final = 2000


def pages(first: int, last: int) -> Iterator[tuple[int, int]]:
    return ((start, min(start + _PAGE - 1, last)) for start in range(first, last + 1, _PAGE))


def walk(database: Database, game: GameRow) -> Iterator[Entry]:
    """The whole log. No connection is held between pages, so a slow reader costs nothing."""
    for first, last in pages(1, game.head.version):
        with database.connection() as connection:
            entries = log.entries(connection, game.id, first, last)
        yield from entries


def turn_to_fold(row: GameRow, hands: range, turn: Turn) -> AbstractContextManager[None]:
    """Only a fold that is likely to pass a page waits for its turn."""
    share = min(len(hands) / (row.head.hands_ended + 1), 1)
    return turn() if share * row.head.version > _PAGE else nullcontext()


def fold_hands(
    source: Database | Connection,
    row: GameRow,
    hands: range,
    sight: Sight,
    watch: Callable[[Entry, Step], None] | None = None,
) -> Game:
    """A game that has folded `hands` as the viewer sees them, and knows later rulings on them.

    Given the database, it holds a connection only while it reads a page.
    """
    connect = source.connection if isinstance(source, Database) else lambda: nullcontext(source)
    with connect() as connection:
        game = Game(log.state_after_hand(connection, row, hands[0] - 1))
        end = log.state_after_hand(connection, row, hands[-1])
        last = end.version if end.hands_dealt == hands[-1] else row.head.version
        rulings = log.entries_that_look_back(connection, row, last, ["ruling"], hands)
    for page in pages(game.state.version + 1, last):
        with connect() as connection:
            entries = log.entries(connection, row.id, *page)
        for entry in entries:
            step = game.apply(seen(entry.event, sight))
            if watch:
                watch(entry, step)
    for entry in rulings:
        if isinstance(ruling := entry.event, Ruled):
            game.note_ruling(entry.version, ruling)
    return game

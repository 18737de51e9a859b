"""Reading a game's log back: its events, its snapshots, and the fold of some of its hands."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Final, TypeAlias

import orjson

from lanterloo.domain.codec import snapshot_from_json
from lanterloo.domain.events import Ruled
from lanterloo.domain.evolve import opening_state
from lanterloo.domain.game import Game, Step
from lanterloo.domain.sight import Sight, seen
from lanterloo.domain.state import State

from ..db.sessions import Connection
from .chain import Entry, Link
from .games import GameRow

# A connection to use, or a function that lends one for each page.
Source: TypeAlias = Connection | Callable[[], AbstractContextManager[Connection]]

LATEST: Final = 2**31 - 1
EVENTS_TO_A_PAGE: Final = 2000

_LINKS: Final = """
    SELECT version, to_char(at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'),
        by, body::text, salts, hash
    FROM events
"""


def state_after_hand(
    connection: Connection, row: GameRow, hand: int, version: int = LATEST
) -> State:
    """Give the last snapshot no later than that hand and version, or else the opening state."""
    found = connection.execute(
        """
        SELECT state FROM snapshots WHERE game_id = %s AND hand <= %s AND version <= %s
        ORDER BY hand DESC LIMIT 1
        """,
        [row.id, hand, min(version, row.head.version)],
    ).fetchone()
    return snapshot_from_json(row.opening, found[0]) if found else opening_state(row.opening)


def links(source: Source, game_id: str, first: int, last: int) -> Iterator[Link]:
    """Read the log from version `first` to `last`, a page at a time, exactly as it is stored."""
    query = f"{_LINKS} WHERE game_id = %s AND version BETWEEN %s AND %s ORDER BY version LIMIT %s"
    while first <= last:
        with borrowed(source) as connection:
            rows = connection.execute(query, [game_id, first, last, EVENTS_TO_A_PAGE]).fetchall()
        yield from map(_link, rows)
        first = rows[-1][0] + 1 if rows else last + 1


def entries(source: Source, game_id: str, first: int, last: int) -> Iterator[Entry]:
    """Read the events from version `first` to `last`."""
    return (link.entry for link in links(source, game_id, first, last))


def borrowed(source: Source) -> AbstractContextManager[Connection]:
    return source() if callable(source) else nullcontext(source)


def _link(row: tuple[Any, ...]) -> Link:
    version, at, by, body, salts, digest = row
    return Link(version, at, by, orjson.loads(body), salts, digest)


def disputes_and_rulings(
    connection: Connection, row: GameRow, after: int, hands: range
) -> list[Entry]:
    """Read the disputes and rulings about some hands that come after a version."""
    query = f"""
        {_LINKS} WHERE game_id = %s AND version > %s AND version <= %s
        AND body ->> 'type' IN ('dispute', 'ruling')
        AND (body ->> 'hand')::integer BETWEEN %s AND %s ORDER BY version
    """
    rows = connection.execute(query, [row.id, after, row.head.version, hands[0], hands[-1]])
    return [_link(each).entry for each in rows]


def furthest_retraction(connection: Connection, row: GameRow, after: int) -> int:
    """Give the earliest version that any retraction after `after` goes back to, or else LATEST."""
    if after >= row.head.version:
        return LATEST
    [[to]] = connection.execute(
        """
        SELECT min((body ->> 'to')::integer) FROM events
        WHERE game_id = %s AND version > %s AND version <= %s AND body ->> 'type' = 'retract'
        """,
        [row.id, after, row.head.version],
    )
    return to or LATEST


def fold_hands(
    source: Source,
    row: GameRow,
    hands: range,
    sight: Sight,
    watch: Callable[[Entry, Step], None] | None = None,
) -> Game:
    """Fold some hands into a Game as a viewer sees them, and add the later rulings on them."""
    with borrowed(source) as connection:
        game = Game(state_after_hand(connection, row, hands[0] - 1))
        end = state_after_hand(connection, row, hands[-1])
        last = end.version if end.hands_dealt == hands[-1] else row.head.version
        rulings = disputes_and_rulings(connection, row, last, hands)
    for entry in entries(source, row.id, game.state.version + 1, last):
        step = game.apply(seen(entry.event, sight))
        if watch:
            watch(entry._replace(event=step.event), step)
    for entry in rulings:
        if isinstance(ruling := entry.event, Ruled):
            game.note_ruling(entry.version, ruling)
    return game

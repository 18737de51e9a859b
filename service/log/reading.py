"""Reading a game's log back: its events, its snapshots, and the fold of some of its hands."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Final, NamedTuple, TypeAlias

import orjson

from lanterloo.domain.codec import snapshot_from_json
from lanterloo.domain.events import Amended, Disputed, Ruled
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

LINK_COLUMNS: Final = """
    version, to_char(at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'),
    by, body::text, salts, hash
"""
_LINKS: Final = f"SELECT {LINK_COLUMNS} FROM events"


def contests_that_stand(where: str) -> str:
    """Give the query for some of a game's disputes and rulings, less any that were retracted."""
    return f"""
        SELECT * FROM (
            SELECT *, min((body ->> 'to')::integer) OVER (ORDER BY version DESC) AS stands_to
            FROM events WHERE {where} AND body ->> 'type' IN ('dispute', 'ruling', 'retract')
        ) looking_back WHERE version <= coalesce(stands_to, version)
    """


_ABOUT_HANDS: Final = f"""
    SELECT {LINK_COLUMNS}
    FROM ({contests_that_stand("game_id = %s AND version > %s AND version <= %s")}) standing
    WHERE coalesce(body ->> 'hand', (
        SELECT d.body ->> 'hand' FROM events d
        WHERE (d.game_id, d.version) = (standing.game_id, (standing.body ->> 'dispute')::integer)
    ))::integer BETWEEN %s AND %s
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
        yield from map(link_from, rows)
        first = rows[-1][0] + 1 if rows else last + 1


def entries(source: Source, game_id: str, first: int, last: int) -> Iterator[Entry]:
    """Read the events from version `first` to `last`."""
    return (link.entry for link in links(source, game_id, first, last))


def entries_back_from(connection: Connection, game_id: str, last: int) -> Iterator[Entry]:
    """Read the log backwards from version `last`, a little at a time."""
    for end in range(last, 0, -100):
        yield from reversed([*entries(connection, game_id, end - 99, end)])


def bytes_in(connection: Connection, game_id: str, versions: range) -> int:
    query = """
        SELECT coalesce(sum(octet_length(body::text)), 0) FROM events
        WHERE game_id = %s AND version >= %s AND version < %s
    """
    [(size,)] = connection.execute(query, [game_id, versions.start, versions.stop])
    return int(size)


def borrowed(source: Source) -> AbstractContextManager[Connection]:
    return source() if callable(source) else nullcontext(source)


def link_from(row: tuple[Any, ...]) -> Link:
    version, at, by, body, salts, digest = row
    return Link(version, at, by, orjson.loads(body), salts, digest)


def disputes_and_rulings(
    connection: Connection, row: GameRow, after: int, hand: int, limit: int
) -> list[Entry]:
    """Read the disputes and rulings about a hand that come after a version."""
    query = f"{_ABOUT_HANDS} ORDER BY version LIMIT %s"
    rows = connection.execute(query, [row.id, after, row.head.version, hand, hand, limit])
    return [link_from(each).entry for each in rows]


def _revoke_rulings(connection: Connection, row: GameRow, after: int, hands: range) -> list[Entry]:
    query = f"{_ABOUT_HANDS} AND body ->> 'kind' = 'revoke' ORDER BY version"
    rows = connection.execute(query, [row.id, after, row.head.version, hands[0], hands[-1]])
    return [link_from(each).entry for each in rows]


def disputes_at(connection: Connection, game_id: str, versions: list[int]) -> dict[int, Disputed]:
    query = f"{_LINKS} WHERE game_id = %s AND version = ANY(%s::integer[])"
    found = (link_from(each).entry for each in connection.execute(query, [game_id, versions]))
    return {entry.version: entry.event for entry in found if isinstance(entry.event, Disputed)}


class Run(NamedTuple):
    """Some versions of one game's log, from `first` to `last`."""

    game: GameRow
    first: int
    last: int


_RUNS: Final = """
    unnest(%s::uuid[], %s::integer[], %s::integer[], %s::integer[]) AS run (id, first, last, head)
"""


def _columns_of(runs: Sequence[Run]) -> list[list[object]]:
    rows = [(game.id, first, last, game.head.version) for game, first, last in runs]
    return [[row[column] for row in rows] for column in range(4)]


def entries_in(connection: Connection, runs: Sequence[Run]) -> dict[str, list[Entry]]:
    """Read a short run of each of several games at once, by game."""
    query = f"""
        SELECT run.id, found.* FROM {_RUNS}, LATERAL (
            SELECT {LINK_COLUMNS} FROM events
            WHERE game_id = run.id AND version BETWEEN run.first AND run.last ORDER BY version
        ) found ORDER BY found.version
    """
    found: dict[str, list[Entry]] = {run.game.id: [] for run in runs}
    for row in connection.execute(query, _columns_of(runs)):
        found[row[0]].append(link_from(row[1:]).entry)
    return found


def furthest_retractions(connection: Connection, runs: Sequence[Run]) -> dict[str, int]:
    """Give the earliest version that a later retraction goes back to, for each run that has one.

    A retraction that does not reach back into the run may be left out.
    """
    # No retraction has gone back past a snapshot that is still there, so the search ends at one.
    query = f"""
        SELECT run.id, furthest FROM {_RUNS}, LATERAL (
            SELECT min((body ->> 'to')::integer) AS furthest FROM events
            WHERE game_id = run.id AND body ->> 'type' = 'retract' AND version > run.last
            AND version <= least(run.head, (
                SELECT version FROM snapshots WHERE game_id = run.id AND version >= run.last
                ORDER BY hand LIMIT 1
            ))
        ) later WHERE furthest IS NOT NULL
    """
    followed = [run for run in runs if run.last < run.game.head.version]
    retractable = [run for run in followed if run.game.opening.mode == "recorded"]
    if not retractable:
        return {}
    return dict(connection.execute(query, _columns_of(retractable)).fetchall())


def standing_versions(retractions: Sequence[tuple[int, int]], last: int) -> list[range]:
    """Give the versions after the opening that stand, from each retraction's version and `to`."""
    spans = []
    for version, to in reversed(retractions):
        if version <= last:
            spans.append(range(version + 1, last + 1))
            last = to
    return [range(2, last + 1), *reversed(spans)]


def standing_entries(source: Source, row: GameRow, first: int, last: int) -> Iterator[Entry]:
    """Read the play from version `first` on, as it stood at `last`: no retraction and no amend."""
    query = """
        SELECT version, (body ->> 'to')::integer FROM events
        WHERE game_id = %s AND version <= %s AND body ->> 'type' = 'retract' ORDER BY version
    """
    with borrowed(source) as connection:
        retractions = connection.execute(query, [row.id, last]).fetchall()
    for span in standing_versions(retractions, last):
        for entry in entries(source, row.id, max(span.start, first), span.stop - 1):
            if type(entry.event) is not Amended:
                yield entry


def span_of(connection: Connection, row: GameRow, hands: range) -> tuple[State, range]:
    """Give the state before some hands, and the versions from there to their end."""
    start, end = (state_after_hand(connection, row, hand) for hand in (hands[0] - 1, hands[-1]))
    last = end.version if end.hands_dealt == hands[-1] else row.head.version
    return start, range(start.version + 1, last + 1)


def fold_hands(
    source: Source,
    row: GameRow,
    hands: range,
    sight: Sight,
    watch: Callable[[Entry, Step], None] | None = None,
) -> Game:
    """Fold some hands into a Game as a viewer sees them, and add the later rulings on them."""
    with borrowed(source) as connection:
        start, versions = span_of(connection, row, hands)
        game, last = Game(start), versions.stop - 1
        rulings = _revoke_rulings(connection, row, last, hands)
    for entry in entries(source, row.id, versions.start, last):
        step = game.apply(seen(entry.event, sight))
        if watch:
            watch(entry._replace(event=step.event), step)
    for entry in rulings:
        if isinstance(ruling := entry.event, Ruled):
            game.note_ruling(entry.version, ruling)
    return game

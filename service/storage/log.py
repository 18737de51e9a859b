"""The event log: loading a game from it, reading it, and appending to it."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, Final, NamedTuple

import orjson

from lanterloo.domain.codec import event_from_json, snapshot_from_json
from lanterloo.domain.events import Event
from lanterloo.domain.evolve import opening_state
from lanterloo.domain.limits import MAX_HANDS
from lanterloo.domain.state import State

from ..proof.chain import Entry
from .derived_tables import Inserts
from .games import GAME_COLUMNS, GAME_WIDTH, GameRow, Head, game_row
from .idempotency import Idempotency, Raced
from .pool import Connection, cursor_for

LATEST: Final = 2**31 - 1

_AT: Final = """to_char(at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')"""
_ENTRIES: Final = f"SELECT version, {_AT}, by, body, salts, hash FROM events"

_LOAD: Final = f"""
    SELECT {GAME_COLUMNS}, s.state, i.fingerprint, i.outcome, (
        SELECT json_agg(json_build_array({_AT}, body) ORDER BY version) FROM events
        WHERE game_id = g.id AND version BETWEEN coalesce(s.version, 1) AND %(version)s
    )
    FROM games g
    LEFT JOIN LATERAL (
        SELECT version, state FROM snapshots
        WHERE game_id = g.id AND hand <= %(hand)s AND version <= %(version)s
        ORDER BY hand DESC LIMIT 1
    ) s ON true
    LEFT JOIN idempotency i ON i.scope = %(scope)s
    WHERE g.id = %(game)s
"""

# The head moves only from the very hash that the move was judged on, and only while the seats'
# tokens are those that the caller was checked against. Nothing else is stored unless it does.
_APPEND: Final = """
    WITH game AS (
        UPDATE games SET (version, hash, hands_ended, open_disputes, closed, voided) = (
            %(version)s, %(hash)s, %(hands_ended)s, %(open_disputes)s, %(closed)s, %(voided)s
        )
        WHERE id = %(game)s AND hash = %(judged_on)s AND generations = %(generations)s::integer[]
        {unless_repeated} RETURNING id
    ) {more}
    INSERT INTO events (game_id, version, at, by, body, salts, hash)
    SELECT id, version, at, by, body, decode(salts, 'hex'), decode(hash, 'hex')
    FROM game, json_to_recordset(%(entries)s::json)
        AS entry (version integer, at timestamptz, by text, body json, salts text, hash text)
"""
_UNLESS_REPEATED: Final = "AND NOT EXISTS (SELECT FROM idempotency WHERE scope = %(scope)s)"
_REMEMBER: Final = """, remembered AS (
    INSERT INTO idempotency SELECT %(scope)s, %(fingerprint)s, %(outcome)s::json FROM game
)"""


class Loaded(NamedTuple):
    """A state between hands and the events since. `times` starts with that of the state."""

    row: GameRow
    start: State
    events: list[Event]
    times: list[str]
    remembered: tuple[bytes, dict[str, Any]] | None  # a request's fingerprint and outcome


def load(
    connection: Connection,
    game_id: str,
    *,
    version: int = LATEST,
    from_hand: int = MAX_HANDS,
    request: Idempotency | None = None,
) -> Loaded | None:
    """The game up to `version`, from its last snapshot no later than the end of `from_hand`.

    It is one statement, so all its parts are of one moment.
    """
    scope = request.scope if request else None
    parameters = {"game": game_id, "version": version, "hand": from_hand, "scope": scope}
    found = connection.execute(_LOAD, parameters, prepare=True).fetchone()
    if found is None:
        return None
    row = game_row(found)
    snapshot, fingerprint, outcome, timed = found[GAME_WIDTH:]
    start = _start(row, snapshot)
    if start.version + len(timed) - 1 != min(version, row.head.version):
        raise LookupError(f"The log of game {game_id} has a gap. Run `lanterloo check`.")
    events = [event_from_json(body) for _, body in timed[1:]]
    remembered = (fingerprint, outcome) if fingerprint else None
    return Loaded(row, start, events, [at for at, _ in timed], remembered)


def state_after_hand(connection: Connection, row: GameRow, hand: int) -> State:
    """The last snapshot no later than the end of that hand, or else the opening state."""
    found = connection.execute(
        """
        SELECT state FROM snapshots WHERE game_id = %s AND hand <= %s AND version <= %s
        ORDER BY hand DESC LIMIT 1
        """,
        [row.id, hand, row.head.version],
    ).fetchone()
    return _start(row, found[0] if found else None)


def _start(row: GameRow, snapshot: dict[str, Any] | None) -> State:
    return snapshot_from_json(row.opening, snapshot) if snapshot else opening_state(row.opening)


def entries(connection: Connection, game_id: str, first: int, last: int) -> list[Entry]:
    query = f"{_ENTRIES} WHERE game_id = %s AND version BETWEEN %s AND %s ORDER BY version"
    return [Entry(*row) for row in connection.execute(query, [game_id, first, last])]


def entries_that_look_back(
    connection: Connection, row: GameRow, after: int, types: list[str], hands: range | None = None
) -> list[Entry]:
    """The disputes, rulings or retractions after a version, or only those about `hands`."""
    query = f"""
        {_ENTRIES} WHERE game_id = %s AND version > %s AND version <= %s
        AND body ->> 'type' IN ('dispute', 'ruling', 'retract') AND body ->> 'type' = ANY(%s)
    """
    parameters: list[object] = [row.id, after, row.head.version, types]
    if hands is not None:
        query += " AND (body ->> 'hand')::integer BETWEEN %s AND %s"
        parameters += [hands[0], hands[-1]]
    return [Entry(*each) for each in connection.execute(query + " ORDER BY version", parameters)]


def furthest_retraction(connection: Connection, row: GameRow, after: int) -> int:
    """The earliest version that a retraction after `after` goes back to, or else LATEST."""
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


def append(
    connection: Connection,
    row: GameRow,
    new: Sequence[Entry],
    head: Head,
    request: Idempotency | None,
    outcome: dict[str, Any],
    derived: Inserts,
) -> None:
    """One statement, so atomic by itself.

    Raises Raced if the game is no longer as `row` has it, or if `request` has been stored before.
    """
    parameters = {
        **derived.parameters,
        **head._asdict(),
        "game": row.id,
        "judged_on": row.head.hash,
        "generations": f"{{{','.join(map(str, row.generations))}}}",
        "entries": orjson.dumps([entry._asdict() for entry in new], default=bytes.hex).decode(),
    }
    if request:
        parameters |= {**request._asdict(), "outcome": orjson.dumps(outcome).decode()}
    statement = _append_statement(request is not None, derived.clauses)
    if not cursor_for(connection, statement).execute(statement, parameters, prepare=True).rowcount:
        raise Raced


@cache
def _append_statement(once: bool, derived: str) -> str:
    if once:
        return _APPEND.format(unless_repeated=_UNLESS_REPEATED, more=_REMEMBER + derived)
    return _APPEND.format(unless_repeated="", more=derived)


def copy_entries(connection: Connection, game_id: str, new: Iterable[Entry]) -> None:
    """Write the log of a game whose row this transaction has just inserted."""
    statement = "COPY events (game_id, version, at, by, body, salts, hash) FROM STDIN"
    with connection.cursor().copy(statement) as copy:
        for version, at, by, body, salts, digest in new:
            copy.write_row((game_id, version, at, by, orjson.dumps(body).decode(), salts, digest))

"""The queries that only the checking and rebuilding of games need."""

from collections.abc import Sequence
from typing import NamedTuple

from psycopg.types.json import Jsonb

from lanterloo.domain.state import State

from ..db.sessions import Connection
from ..log.games import GameRow, head_of, set_details
from ..log.projections import DerivedTable
from ..log.turns import KeptTurn


def every_game(connection: Connection, derived: Sequence[DerivedTable]) -> list[str]:
    """Give the id of each game of which anything is left, even if its own row is gone."""
    tables = ["events", *(table.name for table in derived)]
    others = "".join(f" UNION SELECT game_id FROM {table}" for table in tables)
    return [each for (each,) in connection.execute(f"SELECT id FROM games {others} ORDER BY 1")]


def answered_beyond_the_head(connection: Connection) -> list[tuple[str, int, int]]:
    """Find the games whose idempotency records name a version that they lack.

    Each is given with its head and that version. One pass serves all, as there is no index by game.
    """
    return connection.execute(
        """
        WITH answers (game, version) AS (
            SELECT outcome ->> 'game', coalesce(outcome ->> 'last', '1') FROM idempotency
            UNION ALL SELECT imported ->> 0, imported ->> 1
            FROM idempotency, json_array_elements(outcome -> 'games') imported
            WHERE json_typeof(outcome -> 'games') = 'array'
        )
        SELECT game, coalesce(g.version, 0), answered FROM (
            SELECT game, max(version::integer) answered FROM answers
            WHERE game ~ '^[0-9a-f-]{36}$' AND version ~ '^[0-9]{1,9}$' GROUP BY game
        ) latest LEFT JOIN games g ON g.id::text = game
        WHERE answered > coalesce(g.version, 0)
        """
    ).fetchall()


class Ends(NamedTuple):
    """Where a game's log ends according to its row, and how far its other rows reach."""

    head: int
    hash: bytes
    first_event: int
    last_event: int
    last_derived: int


def ends_of_log(
    connection: Connection, game_id: str, derived: Sequence[DerivedTable]
) -> Ends | None:
    latest = (f"(SELECT max(version) FROM {each.name} WHERE game_id = g.id)" for each in derived)
    row = connection.execute(
        f"""
        SELECT g.version, g.hash, coalesce(first, 1), coalesce(last, 0),
            greatest(0, {", ".join(latest)})
        FROM games g, LATERAL (
            SELECT min(version), max(version) FROM events WHERE game_id = g.id
        ) stored (first, last)
        WHERE id = %s
        """,
        [game_id],
    ).fetchone()
    return Ends(*row) if row else None


def players_of_its_club(connection: Connection, game: GameRow, ids: Sequence[str]) -> set[str]:
    query = "SELECT id FROM players WHERE id = ANY(%s::uuid[]) AND club_id = %s"
    return {player for (player,) in connection.execute(query, [list(ids), game.club_id])}


def listed_columns(connection: Connection, game_id: str) -> tuple[object, ...]:
    """Read the columns that a game's row copies from its log, for lists to filter on."""
    query = """
        SELECT preset, external_id, played_on::text, tags, amended, turn FROM games WHERE id = %s
    """
    [row] = connection.execute(query, [game_id])
    return row


def mend_game_row(
    connection: Connection, game_id: str, state: State, turn: KeptTurn | None
) -> None:
    """Set all that a game's row copies from its log, except the version and the hash."""
    _, _, *head = head_of(state, b"")
    opening = state.opening
    connection.execute(
        """
        UPDATE games SET (hands_ended, open_disputes, closed, voided, preset, external_id, turn)
            = (%s, %s, %s, %s, %s, %s, %s) WHERE id = %s
        """,
        [*head, opening.rules.preset, opening.external_id, Jsonb(turn), game_id],
    )
    set_details(connection, game_id, state)


def stale_games(connection: Connection) -> list[str]:
    """Give the games that a migration has asked to have rebuilt."""
    return [game_id for (game_id,) in connection.execute("SELECT game_id FROM stale_games")]


def mark_fresh(connection: Connection, game_id: str) -> None:
    connection.execute("DELETE FROM stale_games WHERE game_id = %s", [game_id])

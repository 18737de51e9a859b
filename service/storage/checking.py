"""What `lanterloo check` reads that no other use case does."""

from typing import Any

from .database import Connection


def every_game(connection: Connection) -> list[str]:
    """The id of each game of which anything is left, even if its own row is gone."""
    rows = connection.execute(
        """
        SELECT id FROM games UNION SELECT game_id FROM seats
        UNION SELECT game_id FROM events WHERE version = 1 ORDER BY 1
        """
    )
    return [game_id for (game_id,) in rows]


def read_at_one_moment(connection: Connection) -> None:
    """For a transaction that has just begun: moves stored meanwhile will not look like damage."""
    connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")


def game_columns(connection: Connection, game_id: str) -> dict[str, Any] | None:
    """The game's row as it stands, and the highest version in its log."""
    cursor = connection.execute(
        """
        SELECT secret, hash, version, hands_ended, open_disputes, closed, voided,
            preset, played_on::text, external_id,
            (SELECT coalesce(max(version), 0) FROM events WHERE game_id = g.id) AS last_event
        FROM games g WHERE id = %s
        """,
        [game_id],
    )
    row, columns = cursor.fetchone(), cursor.description or ()
    return dict(zip((column.name for column in columns), row, strict=True)) if row else None

"""What `lanterloo check` reads that no other use case does."""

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


def ends_of_log(connection: Connection, game_id: str) -> tuple[int, bytes, int] | None:
    """The version and hash that the game's row names, and the highest version stored."""
    return connection.execute(
        """
        SELECT version, hash, (SELECT coalesce(max(version), 0) FROM events WHERE game_id = g.id)
        FROM games g WHERE id = %s
        """,
        [game_id],
    ).fetchone()


def listed_columns(connection: Connection, game_id: str) -> tuple[object, ...]:
    """What the game's row copies from its opening, for lists to filter on."""
    query = "SELECT preset, played_on::text, external_id FROM games WHERE id = %s"
    [row] = connection.execute(query, [game_id])
    return row

"""What has changed, for those who follow games live."""

from collections.abc import Collection

from .games import GAME_COLUMNS, GameRow, game_row
from .pool import Connection


def changes_to(game: GameRow) -> int:
    """Grows with each event, and each time that a seat's token is replaced."""
    return game.head.version + sum(game.generations)


def changed_games(connection: Connection, known: Collection[GameRow]) -> list[GameRow]:
    """The games that have changed since these rows were read."""
    # As text, because psycopg takes far longer to adapt long lists than PostgreSQL to split them.
    rows = connection.execute(
        f"""
        SELECT {GAME_COLUMNS} FROM games g JOIN unnest(
            string_to_array(%s, ' ')::uuid[], string_to_array(%s, ' ')::integer[]
        ) known (id, changes) USING (id)
        WHERE known.changes <> g.version + CASE WHEN g.generations = '{{}}' THEN 0
            ELSE (SELECT sum(each) FROM unnest(g.generations) each) END
        """,
        [
            " ".join([game.id for game in known]),
            " ".join([str(changes_to(game)) for game in known]),
        ],
    )
    return [game_row(row) for row in rows]


def revoked_keys(connection: Connection, key_ids: Collection[str]) -> set[str]:
    """A key whose row is gone counts too."""
    query = "SELECT id FROM keys WHERE id = ANY(%s) AND revoked_at IS NULL"
    return set(key_ids) - {key_id for (key_id,) in connection.execute(query, [list(key_ids)])}

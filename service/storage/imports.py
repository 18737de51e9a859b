"""Finding the games that an imported record may already be."""

from typing import NamedTuple

from .database import Connection
from .games import GAME_COLUMNS, GAME_WIDTH, GameRow, game_row


class Candidate(NamedTuple):
    row: GameRow
    import_key: bytes | None


def candidates(
    connection: Connection,
    club_id: str,
    ids: tuple[str, str] | None,
    external_id: str | None,
    key_starts: list[bytes],
) -> list[Candidate]:
    """The games with an id in the range, or that are not void and have the external id or an
    import key that starts in one of these ways."""
    standing = "club_id = %(club)s AND NOT voided"
    rows = connection.execute(
        f"""
        SELECT {GAME_COLUMNS}, g.import_key FROM games g
        WHERE g.club_id = %(club)s AND g.id = ANY(ARRAY(
            SELECT id FROM games WHERE id BETWEEN %(first)s AND %(last)s
            UNION ALL
            SELECT id FROM games WHERE {standing} AND external_id = %(external)s
            UNION ALL
            SELECT keyed.id FROM unnest(%(starts)s::bytea[]) start, LATERAL (
                SELECT id FROM games WHERE {standing}
                AND import_key BETWEEN start AND start || %(highest)s OFFSET 0
            ) keyed
        )) ORDER BY g.id
        """,
        {
            "club": club_id,
            "first": ids and ids[0],
            "last": ids and ids[1],
            "external": external_id,
            "starts": key_starts,
            "highest": b"\xff" * 32,
        },
    )
    return [Candidate(game_row(row), row[GAME_WIDTH]) for row in rows]


def set_head_hash(connection: Connection, game_id: str, digest: bytes) -> None:
    """For a game whose row and log this transaction has just written."""
    connection.execute("UPDATE games SET hash = %s WHERE id = %s", [digest, game_id])

"""Finding the games that an imported record may already be."""

from collections.abc import Sequence
from typing import NamedTuple

from .games import GameRow, find_game
from .pool import Connection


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
    standing = "NOT voided AND"
    wanted: list[tuple[str, Sequence[object]]] = [
        (f"{standing} import_key BETWEEN %s AND %s", (start, start + b"\xff" * 32))
        for start in key_starts
    ]
    if ids:
        wanted.append(("id BETWEEN %s AND %s", ids))
    if external_id is not None:
        wanted.append((f"{standing} external_id = %s", [external_id]))
    # There is seldom one, so this query is kept plain, and their rows are read afterwards.
    query = " UNION ".join(
        f"SELECT id, import_key FROM games WHERE club_id = %s AND {test}" for test, _ in wanted
    )
    found = connection.execute(query, [v for _, values in wanted for v in (club_id, *values)])
    return [
        Candidate(row, key)
        for game_id, key in sorted(found.fetchall())
        if (row := find_game(connection, game_id))
    ]


def outwait_twins(connection: Connection) -> None:
    """For this transaction. Storing a long record can outlast the usual patience for a lock."""
    connection.execute("SET LOCAL lock_timeout = 0")

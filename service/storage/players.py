"""Finding and making players. Whoever was merged away is found as the player who remains."""

from collections.abc import Sequence
from hashlib import sha256

from lanterloo.domain.players import Player, name_key

from .database import Connection

_REMAINING = "JOIN players kept ON kept.id = coalesce(p.merged_into, p.id)"


def name_digest(name: str) -> bytes:
    return sha256(name_key(name).encode()).digest()


def players_by_id(connection: Connection, ids: Sequence[str]) -> dict[str, Player]:
    rows = connection.execute(
        f"""
        SELECT p.id, kept.name, kept.id, kept.external_id
        FROM players p {_REMAINING} WHERE p.id = ANY(%s::uuid[])
        """,
        [list(ids)],
    )
    return {row[0]: Player(*row[1:]) for row in rows}


def matching_players(connection: Connection, club_id: str, wanted: Player) -> list[Player]:
    """The club's players with that id, else that external id, else that name now or before."""
    value: str | bytes
    if wanted.id is not None:
        condition, value = "p.id = %(value)s", wanted.id
    elif wanted.external_id is not None:
        condition, value = "p.external_id = %(value)s", wanted.external_id
    else:
        condition = """p.id IN (
            SELECT player_id FROM player_names WHERE club_id = %(club)s AND name_key = %(value)s
        )"""
        value = name_digest(wanted.name or "")
    rows = connection.execute(
        f"""
        SELECT DISTINCT kept.name, kept.id, kept.external_id
        FROM players p {_REMAINING} WHERE p.club_id = %(club)s AND {condition} ORDER BY kept.id
        """,
        {"club": club_id, "value": value},
    )
    return [Player(*row) for row in rows]


def insert_player(connection: Connection, club_id: str, player: Player) -> None:
    """Hold the club's lock."""
    connection.execute(
        "INSERT INTO players (id, club_id, name, external_id) VALUES (%s, %s, %s, %s)",
        [player.id, club_id, player.name, player.external_id],
    )
    if player.name is not None:
        connection.execute(
            "INSERT INTO player_names (club_id, name_key, player_id) VALUES (%s, %s, %s)",
            [club_id, name_digest(player.name), player.id],
        )

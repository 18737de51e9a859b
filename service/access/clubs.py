"""Clubs and their keys. A player's own token is a key too, whose role is `player`."""

import os
import re
from collections.abc import Collection
from datetime import UTC, datetime
from hashlib import sha256
from secrets import token_hex
from typing import Final, Literal, NamedTuple, TypeAlias

from lanterloo.domain.table import name_key

from ..context import Service
from ..db.sessions import Connection
from ..errors import Problem
from ..ids import new_id

KeyRole: TypeAlias = Literal["reader", "writer", "referee", "owner"]

KEY_ID: Final = re.compile(r"key-[0-9a-f]{12}\Z")  # of a club's key, and not a player's


class Club(NamedTuple):
    id: str
    name: str
    secret: bytes


class Key(NamedTuple):
    id: str
    role: KeyRole | Literal["player"]
    club: Club
    created_at: datetime
    revoked_at: datetime | None
    expires_at: datetime | None
    label: str | None
    player_id: str | None

    @property
    def status(self) -> Literal["active", "expired", "revoked"]:
        if self.revoked_at:
            return "revoked"
        return "expired" if self.expires_at and self.expires_at <= datetime.now(UTC) else "active"


_KEYS = """
    SELECT k.id, k.role, c.id, c.name, c.secret,
        k.created_at, k.revoked_at, k.expires_at, k.label, k.player_id
    FROM keys k JOIN clubs c ON c.id = k.club_id
"""


def find_club(connection: Connection, name: str) -> Club | None:
    query = "SELECT id, name, secret FROM clubs WHERE name_key = %s"
    row = connection.execute(query, [name_key(name)]).fetchone()
    return Club(*row) if row else None


def ensure_club(connection: Connection, name: str) -> Club:
    [row] = connection.execute(
        """
        INSERT INTO clubs (id, name, name_key, secret) VALUES (%s, %s, %s, %s)
        ON CONFLICT (name_key) DO UPDATE SET name = clubs.name
        RETURNING id, name, secret
        """,
        [new_id(), name, name_key(name), os.urandom(32)],
    )
    return Club(*row)


def lock_club(connection: Connection, club_id: str) -> None:
    """Lock a club until the transaction ends. Take it after any game's lock, never before."""
    connection.execute("SELECT FROM clubs WHERE id = %s FOR NO KEY UPDATE", [club_id])


def find_key(
    connection: Connection, *, digest: bytes | None = None, key_id: str | None = None
) -> Key | None:
    found = _keys(connection, "WHERE k.digest = %s OR k.id = %s", [digest, key_id])
    return found[0] if found else None


def keys_of_club(
    connection: Connection, club_id: str, revoked: bool, after: str | None, limit: int
) -> list[Key]:
    """List a club's revoked keys or its others, in the order made, after the key with that id."""
    clause = """
        WHERE k.club_id = %s AND k.player_id IS NULL AND (k.revoked_at IS NOT NULL) = %s
        AND (k.created_at, k.id) > ALL (SELECT created_at, id FROM keys WHERE id = %s)
        ORDER BY k.created_at, k.id LIMIT %s
    """
    return _keys(connection, clause, [club_id, revoked, after, limit])


def _keys(connection: Connection, clause: str, parameters: list[object]) -> list[Key]:
    rows = connection.execute(_KEYS + clause, parameters)
    return [Key(row[0], row[1], Club(*row[2:5]), *row[5:]) for row in rows]


def club_of_game(connection: Connection, game_id: str) -> Club:
    [row] = connection.execute(
        "SELECT c.id, c.name, c.secret FROM games g JOIN clubs c ON c.id = g.club_id"
        " WHERE g.id = %s",
        [game_id],
    )
    return Club(*row)


def revoked_keys(connection: Connection, key_ids: Collection[str]) -> set[str]:
    """Give those of these keys that have been revoked, or whose rows are gone."""
    query = "SELECT id FROM keys WHERE id = ANY(%s) AND revoked_at IS NULL"
    return set(key_ids) - {key_id for (key_id,) in connection.execute(query, [list(key_ids)])}


def key_digest(key: str) -> bytes:
    """Hash a key for storage. A key is 256 random bits, so a slow hash would add nothing."""
    return sha256(key.encode()).digest()


def new_key_id(kind: Literal["key", "player"] = "key") -> str:
    """Make a key's id. The key starts with it, so whoever holds one can find it in a list."""
    return f"{kind}-{token_hex(6)}"


def insert_key(
    connection: Connection,
    club_id: str,
    key: str,
    role: KeyRole | Literal["player"],
    label: str | None = None,
    expires_at: datetime | None = None,
    player_id: str | None = None,
) -> None:
    """Store a key's id and digest, and never the key."""
    connection.execute(
        """
        INSERT INTO keys (id, digest, club_id, role, label, expires_at, player_id)
        VALUES (%s, %s, %s, %s, %s, %s, %s)
        """,
        [key.rpartition("-")[0], key_digest(key), club_id, role, label, expires_at, player_id],
    )


def end_key(connection: Connection, key_id: str) -> None:
    query = "UPDATE keys SET revoked_at = now() WHERE id = %s AND revoked_at IS NULL"
    connection.execute(query, [key_id])


def end_token_of(connection: Connection, player_id: str) -> bool:
    """Revoke a player's own token, and say whether they had one."""
    query = "UPDATE keys SET revoked_at = now() WHERE player_id = %s AND revoked_at IS NULL"
    return bool(connection.execute(query, [player_id]).rowcount)


def create_key(service: Service, club_name: str, role: KeyRole) -> str:
    """Make a key for the operator to hand out, and its club if that is new."""
    key = f"{new_key_id()}-{token_hex(32)}"
    with service.database.connection() as connection, connection.transaction():
        insert_key(connection, ensure_club(connection, club_name).id, key, role)
    return key


def list_keys(service: Service, club_name: str | None = None) -> list[Key]:
    with service.database.connection() as connection:
        keys = _keys(connection, "WHERE player_id IS NULL ORDER BY c.name_key, k.created_at", [])
    if club_name is None:
        return keys
    wanted = club_named(service, club_name)
    return [key for key in keys if key.club.id == wanted.id]


def revoke_key(service: Service, key_or_id: str) -> Key:
    with service.database.connection() as connection:
        text = key_or_id.encode(errors="replace").decode()  # an argument may be any bytes
        key = find_key(connection, digest=key_digest(text), key_id=text)
        if key is None:
            raise Problem("not_found", "There is no such key. `lanterloo keys list` shows the ids.")
        end_key(connection, key.id)
    return key


def club_named(service: Service, name: str) -> Club:
    with service.database.connection() as connection:
        club = find_club(connection, name)
    if club is None:
        detail = f"There is no club named {name!r}. `lanterloo keys list` shows the clubs."
        raise Problem("not_found", detail)
    return club

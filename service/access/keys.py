"""Making, listing and revoking a club's keys."""

from secrets import token_hex

from ..context import Service
from ..errors import Problem
from . import clubs
from .clubs import Club, Key, KeyRole, key_digest


def create_key(service: Service, club_name: str, role: KeyRole) -> str:
    """Makes the club if it is new. The key is given this once: only its digest is stored."""
    # The key starts with its id, so that whoever holds one can tell which it is in a list.
    key_id = f"key-{token_hex(6)}"
    key = f"{key_id}-{token_hex(32)}"
    with service.database.connection() as connection, connection.transaction():
        club = clubs.ensure_club(connection, club_name)
        clubs.insert_key(connection, key_id, club.id, role, key_digest(key))
    return key


def list_keys(service: Service, club_name: str | None = None) -> list[Key]:
    with service.database.connection() as connection:
        keys = clubs.list_keys(connection)
    if club_name is None:
        return keys
    wanted = club_named(service, club_name)
    return [key for key in keys if key.club.id == wanted.id]


def revoke_key(service: Service, key_or_id: str) -> Key:
    with service.database.connection() as connection:
        text = key_or_id.encode(errors="replace").decode()  # an argument may be any bytes
        key = clubs.find_key(connection, digest=key_digest(text), key_id=text)
        if key is None:
            raise Problem("not_found", "There is no such key. `lanterloo keys list` shows the ids.")
        clubs.revoke_key(connection, key.id)
    return key


def club_named(service: Service, name: str) -> Club:
    with service.database.connection() as connection:
        club = clubs.find_club(connection, name)
    if club is None:
        detail = f"There is no club named {name!r}. `lanterloo keys list` shows the clubs."
        raise Problem("not_found", detail)
    return club

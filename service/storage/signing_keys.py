"""The public half of every key that has signed, kept for ever."""

from datetime import datetime

from .pool import Connection


def publish_key(connection: Connection, key_id: str, public_key: str) -> None:
    query = "INSERT INTO signing_keys (id, public_key) VALUES (%s, %s) ON CONFLICT DO NOTHING"
    connection.execute(query, [key_id, public_key])


def published_keys(connection: Connection) -> list[tuple[str, str, datetime]]:
    """Id, public key and time of first use, the newest first."""
    query = "SELECT id, public_key, created_at FROM signing_keys ORDER BY created_at DESC, id"
    return connection.execute(query).fetchall()

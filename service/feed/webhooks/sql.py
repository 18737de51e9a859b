"""The webhooks table. Each row says how far its club's feed has been delivered."""

import hmac
from datetime import datetime
from typing import Any, Final, NamedTuple

from ...access.clubs import Club
from ...db.sessions import Connection


class Webhook(NamedTuple):
    id: str
    club: Club
    url: str
    types: list[str] | None
    created_at: datetime
    cursor: str
    sending: int | None = None  # how many items after the cursor the unanswered delivery covers
    failing_since: datetime | None = None
    last_error: str | None = None
    retry_at: datetime | None = None
    given_up: bool = False

    @property
    def secret(self) -> bytes:
        """Give the key that signs its deliveries, which is derived and not stored."""
        return hmac.digest(self.club.secret, f"webhook/{self.id}".encode(), "sha256")


_WEBHOOKS: Final = f"""
    SELECT w.id, c.id, c.name, c.secret, {", ".join(f"w.{name}" for name in Webhook._fields[2:])}
    FROM webhooks w JOIN clubs c ON c.id = w.club_id
"""


def find_webhook(connection: Connection, webhook_id: str) -> Webhook | None:
    row = connection.execute(f"{_WEBHOOKS} WHERE w.id = %s", [webhook_id]).fetchone()
    return _webhook(row) if row else None


def webhooks_of(connection: Connection, club_id: str) -> list[Webhook]:
    rows = connection.execute(f"{_WEBHOOKS} WHERE c.id = %s ORDER BY w.id", [club_id])
    return [*map(_webhook, rows)]


def _webhook(row: tuple[Any, ...]) -> Webhook:
    return Webhook(row[0], Club(*row[1:4]), *row[4:])


def insert_webhook(connection: Connection, new: Webhook) -> None:
    connection.execute(
        """
        INSERT INTO webhooks (id, club_id, url, types, created_at, cursor)
        VALUES (%s, %s, %s, %s, %s, %s)
        """,
        [new.id, new.club.id, new.url, new.types, new.created_at, new.cursor],
    )


def change_webhook(connection: Connection, read: Webhook, **changes: object) -> bool:
    """Set some columns and say so, unless the webhook is gone or has moved on since it was read."""
    query = f"""
        UPDATE webhooks SET {", ".join(f"{name} = %s" for name in changes)}
        WHERE id = %s AND cursor = %s AND sending IS NOT DISTINCT FROM %s
    """
    values = [*changes.values(), read.id, read.cursor, read.sending]
    return bool(connection.execute(query, values).rowcount)


def delete_webhook(connection: Connection, webhook_id: str) -> None:
    connection.execute("DELETE FROM webhooks WHERE id = %s", [webhook_id])

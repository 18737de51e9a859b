"""Storing a request once: the records of Idempotency-Keys."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any, NamedTuple

from psycopg.types.json import Json

from ..errors import Problem
from .races import Raced, until_unraced
from .sessions import Connection


class Idempotency(NamedTuple):
    """What identifies a request that has an Idempotency-Key, as two keyed digests."""

    scope: bytes  # of the credential, the path and the key
    fingerprint: bytes  # of the body

    def of_part(self, number: int) -> "Idempotency":
        """Identify one part of a request whose parts are stored one by one."""
        return self._replace(scope=sha256(b"%d\n%b" % (number, self.scope)).digest()[:16])


def recall(connection: Connection, once: Idempotency | None) -> dict[str, Any] | None:
    """Give the outcome of an earlier request with this key, if any. Refuse a changed body."""
    if once is None:
        return None
    query = "SELECT fingerprint, outcome FROM idempotency WHERE scope = %s"
    row = connection.execute(query, [once.scope]).fetchone()
    if row is None:
        return None
    if row[0] != once.fingerprint:
        detail = "This Idempotency-Key was first used with another body. Send a new key."
        raise Problem("idempotency_key_reused", detail)
    return dict(row[1])


def remember(connection: Connection, once: Idempotency | None, outcome: dict[str, Any]) -> None:
    """Store a request's outcome for `recall`, or raise Raced if a twin has stored its own.

    Call it in the transaction that stores the rest, so that of two twin requests only one commits.
    An outcome holds ids and numbers, and never a name or a token.
    """
    if once is None:
        return
    query = "INSERT INTO idempotency VALUES (%s, %s, %s) ON CONFLICT DO NOTHING"
    if not connection.execute(query, [*once, Json(outcome)]).rowcount:
        raise Raced


def stored_once(
    connection: Connection, once: Idempotency | None, store: Callable[[], dict[str, Any]]
) -> dict[str, Any]:
    """Give the outcome of an earlier or twin request, or else of `store`, which must `remember`."""
    return until_unraced(lambda: recall(connection, once) or store())

"""Giving each piece of news its place in its club's feed, once it has been committed.

Whatever stores an event or changes a player only adds a row to `feed_queue`, and waits for nobody.
A sequence would number those rows before they commit, so a reader could pass one that commits
late. Here they are numbered when they can first be seen, by one caller at a time.
"""

from contextlib import suppress
from typing import Final

from psycopg.errors import DiskFull, InsufficientPrivilege, ReadOnlySqlTransaction

from ..db.sessions import Connection

WEBHOOK: Final = "webhook"  # the kind of job that news sets going

# Behind a pooler the commit is sent apart, so a server that freezes must soon lose the lock.
# Players come first, as events may name them. A game's events keep their order even if the
# database's clock has stepped back.
_NUMBER: Final = f"""
    SET LOCAL idle_in_transaction_session_timeout = '2s';
    SELECT pg_advisory_xact_lock({int.from_bytes(b"loo-feed")});
    WITH news AS (DELETE FROM feed_queue RETURNING *),
    timed AS (
        SELECT *, max(at) OVER (PARTITION BY game_id, player_id ORDER BY first_version, at) AS turn
        FROM news
    ),
    numbered AS (
        INSERT INTO feed (club_id, number, mark, game_id, first_version, last_version, player_id)
        SELECT club_id,
            coalesce(latest.number, 0) + row_number() OVER so_far,
            coalesce(latest.mark, 0) # bit_xor(nonce) OVER so_far,
            game_id, first_version, last_version, player_id
        FROM timed LEFT JOIN LATERAL (
            SELECT number, mark FROM feed WHERE club_id = timed.club_id ORDER BY number DESC LIMIT 1
        ) latest ON true
        WINDOW so_far AS (
            PARTITION BY club_id ORDER BY player_id IS NULL, turn, first_version, nonce
            ROWS UNBOUNDED PRECEDING
        )
    )
    INSERT INTO jobs (kind, subject, due_at)
    SELECT '{WEBHOOK}', id, now() FROM webhooks
    WHERE club_id IN (SELECT club_id FROM news) AND NOT given_up
    ON CONFLICT (kind, subject) DO UPDATE SET due_at = excluded.due_at
"""


def number_news(connection: Connection, club_id: str | None = None) -> None:
    """Bring the feed up to date, if there is news for that club or, by default, for any."""
    query = "SELECT FROM feed_queue WHERE club_id = coalesce(%s, club_id) LIMIT 1"
    if connection.execute(query, [club_id]).rowcount:
        connection.execute(_NUMBER)


def catch_up(connection: Connection, club_id: str) -> None:
    """Number a club's news for a reader, who can still read the rest if writes are refused."""
    with suppress(DiskFull, InsufficientPrivilege, ReadOnlySqlTransaction):
        number_news(connection, club_id)

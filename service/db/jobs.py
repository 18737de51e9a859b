"""The jobs table: work that falls due at some time, and that one runner at a time may do.

A runner takes a job on a lease, and holds no lock or connection while it works. If it dies, the
lease runs out and another takes the job. So a job may run early or twice, and must check for
itself whether there is anything to do.
"""

from collections.abc import Collection
from datetime import datetime
from typing import Final, NamedTuple

from .sessions import Connection

_TAKE: Final = """
    WITH due AS MATERIALIZED (
        SELECT subject, coalesce(leased_until, due_at) AS since FROM jobs
        WHERE kind = %(kind)s AND coalesce(leased_until, due_at) <= now()
            AND subject <> ALL(%(running)s::uuid[])
        ORDER BY coalesce(leased_until, due_at) LIMIT %(most)s FOR UPDATE SKIP LOCKED
    )
    UPDATE jobs SET due_at = NULL, leased_until = now() + make_interval(secs => %(seconds)s)
    FROM due WHERE kind = %(kind)s AND jobs.subject = due.subject
    RETURNING kind, jobs.subject, leased_until, failures, extract(epoch FROM now() - since)::float
"""
_LEASED: Final = "kind = %(kind)s AND subject = %(subject)s AND leased_until = %(until)s"


class Lease(NamedTuple):
    """One runner's hold on a job."""

    kind: str
    subject: str
    until: datetime
    failures: int  # in a row, before this run
    seconds_late: float


def schedule(connection: Connection, kind: str, subject: str, due_at: datetime) -> None:
    """Set when a job is due. If it is running now, it will be run again."""
    query = """
        INSERT INTO jobs (kind, subject, due_at) VALUES (%s, %s, %s)
        ON CONFLICT (kind, subject) DO UPDATE SET due_at = excluded.due_at
    """
    connection.execute(query, [kind, subject, due_at])


def ask_for(connection: Connection, kind: str, subject: str) -> None:
    """Have a job run soon. If it is waiting already, it keeps its place in the queue."""
    query = """
        INSERT INTO jobs (kind, subject, due_at) VALUES (%s, %s, now())
        ON CONFLICT (kind, subject) DO UPDATE SET due_at = coalesce(jobs.due_at, now())
    """
    connection.execute(query, [kind, subject])


def take(
    connection: Connection, kind: str, most: int, seconds: float, running: Collection[str]
) -> list[Lease]:
    """Lease the jobs that have been due longest, other than those still `running` here."""
    values = {"kind": kind, "most": most, "seconds": seconds, "running": list(running)}
    return [*map(Lease._make, connection.execute(_TAKE, values))]


def give_back(
    connection: Connection, lease: Lease, again_at: datetime | None, failures: int = 0
) -> None:
    """End a lease. The job is done, unless it is to run again or was scheduled meanwhile."""
    values = lease._asdict() | {"again_at": again_at, "failures": failures}
    done = f"DELETE FROM jobs WHERE {_LEASED} AND due_at IS NULL"
    if again_at or not connection.execute(done, values).rowcount:
        connection.execute(
            f"""
            UPDATE jobs SET leased_until = NULL, due_at = least(due_at, %(again_at)s),
                failures = %(failures)s
            WHERE {_LEASED}
            """,
            values,
        )

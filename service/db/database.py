"""Connections to PostgreSQL's primary and any replica, and what to tell a caller if they fail."""

import logging
import math
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from typing import Final

import psycopg
from psycopg import errors
from psycopg_pool import PoolTimeout

from ..errors import Problem
from ..quotas import Quota
from ..settings import Settings
from .pool import Pool
from .sessions import Connection, Timeouts

logger = logging.getLogger("lanterloo")

_SECONDS_TO_CATCH_UP: Final = 0.5
_SECONDS_REPLICA_RESTS: Final = 5.0
_TO_A_GAME: Final = 2  # connections, in one worker
_EVER: Final = threading.TIMEOUT_MAX
_REFUSES_WRITES: Final = "The database is refusing writes."
_TOO_LONG: Final = "The database took too long."
# A row of several pages, which cannot be compressed. It needs no right that a move does not.
_TAKE_ROOM: Final = """
    INSERT INTO snapshots (game_id, hand, version, state)
    SELECT gen_random_uuid(), 0, 0, json_agg(gen_random_uuid()) FROM generate_series(1, 2000)
"""


class Database:
    """A process's pools of connections: one for play, and one for reports.

    Connections are in autocommit: use `connection.transaction()` to group statements. Only a
    server's statements have time-outs. A command such as `rebuild` takes as long as it takes.
    """

    def __init__(self, url: str, settings: Settings, *, serving: bool = False) -> None:
        self.url = url
        timeouts = Timeouts()
        if serving:
            timeouts = Timeouts(
                connect=2,
                pool=settings.pool_timeout_seconds,
                statement=settings.statement_timeout_seconds,
                lock=settings.lock_timeout_seconds,
                idle_in_transaction=settings.request_timeout_seconds,
            )
        self._pool = Pool(url, settings.pool_size, timeouts)
        self.connection = self._pool.connection
        # Reports have connections of their own, so that slow downloads cannot hold up play.
        self._reports = Pool(url, settings.pool_size, timeouts)
        self._replica = None
        if settings.replica_url:
            hurried = timeouts._replace(pool=1)
            self._replica = Pool(settings.replica_url, settings.pool_size, hurried, primary=False)
        self._replica_rests_until = 0.0
        self._was_full = False
        self._turns = Quota(_TO_A_GAME, "unavailable", _TOO_LONG, wait=timeouts.lock or _EVER)
        self._shares = Quota(
            math.ceil(settings.pool_size / 2),
            "unavailable",
            "This club's other requests are using its share of the database.",
            wait=timeouts.lock or _EVER,
        )

    @contextmanager
    def storing(self, club_id: str, game_id: str | None = None) -> Iterator[Connection]:
        """Lend a connection for work that may wait on the lock of a club or of one of its games.

        Such work can hold only a few connections for a game, and half the pool for a club. The
        rest of it waits here, holding none, so that a stuck lock delays nobody else.
        """
        with (
            self._turns.place((club_id, game_id)) if game_id else nullcontext(),
            self._shares.place((club_id, "storing")),
            self.connection() as connection,
        ):
            yield connection

    @contextmanager
    def reporting(self, club_id: str) -> Iterator[Connection]:
        """Lend a connection for a club's statistics or exports. It sees every commit."""
        with self._shares.place((club_id, "reporting")), ExitStack() as stack:
            yield self._caught_up_replica(stack) or stack.enter_context(self._reports.connection())

    def problem_for(self, error: Exception) -> Problem | None:
        """Give a 503 for an error that is the database's, so that trying again may work."""
        if (cause := outage(error)) is None:
            return None
        self._was_full |= isinstance(error, errors.DiskFull)
        logger.warning("%s (%s)", cause, type(error).__name__)
        return Problem("unavailable", cause, retry_after=1)

    def check_takes_writes(self) -> None:
        with self.connection() as connection:
            [(writable,)] = connection.execute(
                """
                SELECT current_setting('transaction_read_only') = 'off'
                    AND has_table_privilege('events', 'INSERT')
                """
            )
            if not writable:
                raise Problem("unavailable", _REFUSES_WRITES, retry_after=1)
            # Only a write shows whether there is room, and that is too dear to try every time.
            if self._was_full:
                with connection.transaction(force_rollback=True):
                    connection.execute(_TAKE_ROOM)
                self._was_full = False

    def close(self) -> None:
        for pool in filter(None, [self._pool, self._reports, self._replica]):
            pool.close()

    def _caught_up_replica(self, stack: ExitStack) -> Connection | None:
        if self._replica is None or time.monotonic() < self._replica_rests_until:
            return None
        with self._reports.connection() as primary:
            [(written,)] = primary.execute("SELECT pg_current_wal_flush_lsn()::text")
        try:
            with ExitStack() as attempt:
                replica = attempt.enter_context(self._replica.connection())
                if _replays(replica, written):
                    stack.push(attempt.pop_all())
                    return replica
            logger.warning("The replica is not keeping up, so reports use the primary.")
        except psycopg.OperationalError:
            logger.warning("The replica gives no connection, so reports use the primary.")
        self._replica_rests_until = time.monotonic() + _SECONDS_REPLICA_RESTS
        return None


def _replays(replica: Connection, position: str) -> bool:
    """Say whether the replica soon reaches this position in the primary's write-ahead log."""
    deadline = time.monotonic() + _SECONDS_TO_CATCH_UP
    query = "SELECT WHERE pg_is_in_recovery() AND pg_last_wal_replay_lsn() >= %s::pg_lsn"
    while not replica.execute(query, [position]).rowcount:
        if time.monotonic() > deadline:
            return False
        time.sleep(0.005)
    return True


def outage(error: BaseException) -> str | None:
    """Give what to tell a caller if the error is the database's fault, or else None."""
    match error:
        case errors.ReadOnlySqlTransaction() | errors.DiskFull() | errors.InsufficientPrivilege():
            return _REFUSES_WRITES
        case PoolTimeout():
            return "No connection to the database came free in time."
        case (
            errors.QueryCanceled()
            | errors.LockNotAvailable()
            | errors.IdleInTransactionSessionTimeout()
        ):
            return _TOO_LONG
        case errors.SerializationFailure() | errors.DeadlockDetected():
            return "The database broke off this request to let other work go on."
        case psycopg.OperationalError():
            return "The database cannot be reached."
        case _:
            return None


def read_at_one_moment(connection: Connection) -> None:
    """Make a new transaction read at one moment, so that later moves do not look like damage."""
    connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")

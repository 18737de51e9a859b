"""A pool of connections that fails fast while PostgreSQL is away, and works once it is back."""

import logging
import select
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any, Final, Self, TypeVar

import psycopg
from psycopg.abc import PQGen
from psycopg.errors import ConnectionTimeout
from psycopg_pool import ConnectionPool, PoolTimeout

from .sessions import Connection, Session, Timeouts, with_defaults

logger = logging.getLogger("lanterloo")

_T = TypeVar("_T")

# A busy connection is trusted. One that has lain idle for longer must answer a ping.
_SECONDS_TRUSTED: Final = 2.0
_SECONDS_FOR_PING: Final = 1.0
_SECONDS_UNTIL_DOUBT: Final = 2.0
_SECONDS_PAST_STATEMENT_TIMEOUT: Final = 2


class Unreachable(psycopg.OperationalError):
    """No connection can be made, or PostgreSQL has stopped answering on one."""


class _Pooled(Session):
    url = ""
    patience: float | None = None
    used_at = 0.0

    @classmethod
    def connect(cls, conninfo: str = "", **options: Any) -> Self:
        try:
            return super().connect(conninfo, **options)
        except psycopg.OperationalError as error:
            # Unlike other errors' messages, this one can quote nothing that a caller sent.
            facts = {"reason": " ".join(str(error).split())}
            logger.warning("PostgreSQL gave no connection.", extra={"facts": facts})
            raise

    def wait(self, gen: PQGen[_T], *arguments: Any, **options: Any) -> _T:
        """Run an exchange with the server under a time-out, as a frozen server applies none."""
        watched = gen if self.patience is None else self._watched(gen, self.patience)
        return super().wait(watched, *arguments, **options)

    def _watched(self, exchange: PQGen[_T], patience: float) -> PQGen[_T]:
        began = alive_at = monotonic()
        try:
            wanted = next(exchange)
            while True:
                # psycopg wakes an exchange ten times a second, whether or not it is ready.
                if not (ready := (yield wanted)):
                    if monotonic() - began > patience:
                        break
                    if monotonic() - alive_at > _SECONDS_UNTIL_DOUBT:
                        if self._host_is_frozen():
                            break
                        alive_at = monotonic()
                wanted = exchange.send(ready)
        except StopIteration as end:
            result: _T = end.value
            return result
        self.pgconn.finish()
        raise Unreachable("PostgreSQL has stopped answering.")

    def _host_is_frozen(self) -> bool:
        """Say whether a new connection times out. A server that is only busy still answers one."""
        info = self.info
        try:
            psycopg.connect(
                self.url, host=info.host, hostaddr=info.hostaddr, port=info.port
            ).close()
        except psycopg.OperationalError as error:
            return isinstance(error, ConnectionTimeout)
        return False

    def has_been_hung_up_on(self) -> bool:
        """Say whether the server has hung up: an idle connection has nothing else to read."""
        poll = select.poll()
        poll.register(self.pgconn.socket, select.POLLIN)
        return bool(poll.poll(0))

    def answers(self) -> bool:
        usual, self.patience = self.patience, _SECONDS_FOR_PING
        try:
            self.execute("")
        except psycopg.OperationalError:
            return False
        finally:
            self.patience = usual
        return True


class Pool:
    """A pool of connections in autocommit, made as they are needed and checked before use."""

    def __init__(self, url: str, size: int, timeouts: Timeouts, *, primary: bool = True) -> None:
        self._url = with_defaults(url, timeouts, primary=primary)
        self._primary = primary
        self._timeouts = timeouts
        self._tried_at = self._failed_try_at = self._returned_at = 0.0
        self._pool = ConnectionPool(
            self._begin_try,
            connection_class=_Pooled,
            min_size=0,
            max_size=size,
            configure=self._configure,
            # No back-off: it is the next request that causes the next try, one at a time.
            reconnect_timeout=0,
            reconnect_failed=self._fail_try,
            num_workers=1,
            open=True,
        )

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        connection = self._take()
        try:
            yield connection
        finally:
            if connection.closed:
                # Whatever broke it has most likely broken the others.
                self._pool.drain()
            else:
                connection.used_at = self._returned_at = monotonic()
            self._pool.putconn(connection)

    def close(self) -> None:
        self._pool.close()

    def _take(self) -> _Pooled:
        asked_at, wait = monotonic(), 0.05
        while (left := asked_at + self._timeouts.pool - monotonic()) > 0:
            try:
                connection = self._pool.getconn(min(wait, left))
            except PoolTimeout:
                if self._returned_at < asked_at < self._failed_try_at:
                    raise Unreachable("No connection to PostgreSQL can be made.") from None
                wait *= 2
                continue
            if self._is_fit(connection, asked_at):
                return connection
            connection.close()
            self._pool.drain()
            self._pool.putconn(connection)
        raise PoolTimeout("No connection to PostgreSQL became free in time.")

    def _is_fit(self, connection: _Pooled, now: float) -> bool:
        if connection.has_been_hung_up_on():
            return False
        if now - connection.used_at > _SECONDS_TRUSTED and not connection.answers():
            return False
        # A session can stay read-only after its database, or another host, takes writes again.
        return not (self._primary and connection.is_read_only() and self._takes_writes())

    def _takes_writes(self) -> bool:
        try:
            psycopg.connect(self._url, target_session_attrs="read-write").close()
        except psycopg.OperationalError:
            return False
        return True

    def _begin_try(self) -> str:
        self._tried_at = monotonic()
        return self._url

    def _fail_try(self, _pool: object) -> None:
        self._failed_try_at = self._tried_at

    def _configure(self, connection: _Pooled) -> None:
        connection.url, timeouts = self._url, self._timeouts
        if timeouts.statement:
            connection.patience = timeouts.statement + _SECONDS_PAST_STATEMENT_TIMEOUT
        connection.set_up(timeouts)
        connection.used_at = monotonic()

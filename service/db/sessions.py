"""Connecting to PostgreSQL, with every setting that the service relies on set and not assumed."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any, Final, NamedTuple, Self, TypeAlias

import orjson
import psycopg
from psycopg import Cursor, IsolationLevel, Transaction, sql
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.pq import TransactionStatus
from psycopg.types.json import set_json_dumps, set_json_loads
from psycopg.types.string import TextLoader

from ..errors import SetupError

Connection: TypeAlias = psycopg.Connection[tuple[Any, ...]]

# A host that has vanished is given up in about ten seconds, where the kernel would take hours.
_DEFAULTS: Final = {
    "keepalives_idle": 5,
    "keepalives_interval": 1,
    "keepalives_count": 5,
    "tcp_user_timeout": 10_000,
    "fallback_application_name": "lanterloo",
}

_SETTINGS: Final = {
    # Work done under a lock must see what the lock's last holder committed.
    "default_transaction_isolation": "read committed",
    # psycopg reads dates and writes bytes by these.
    "DateStyle": "ISO",
    "TimeZone": "UTC",
    "standard_conforming_strings": "on",
    # Our queries are too short to repay compiling.
    "jit": "off",
}


class Timeouts(NamedTuple):
    """The limits on waiting for PostgreSQL, in seconds. Zero is no limit."""

    connect: int = 10
    pool: int = 30
    statement: int = 0
    lock: int = 0
    idle_in_transaction: int = 0


def with_defaults(url: str, timeouts: Timeouts, *, primary: bool = True) -> str:
    """Add the settings that a URL lacks. Of several hosts, a primary is one that is no standby."""
    given = conninfo_to_dict(url)
    several = any("," in str(given.get(name)) for name in ("host", "hostaddr"))
    defaults: dict[str, Any] = _DEFAULTS | {"connect_timeout": timeouts.connect}
    if primary and several:
        defaults["target_session_attrs"] = "primary"
    return make_conninfo("", **defaults | given | {"client_encoding": "utf8"})


class Session(psycopg.Connection[tuple[Any, ...]]):
    """A connection in autocommit whose statements all run under the service's settings.

    A pooler such as PgBouncer may give each transaction another of the server's sessions. So
    behind one, every statement goes in a transaction that makes the settings for itself.
    """

    _local_settings: sql.Composed | None = None  # only behind a pooler

    @classmethod
    def connect(cls, conninfo: str = "", **options: Any) -> Self:
        """Connect. Of several primaries, prefer one that takes writes: a fenced one takes none."""
        session = super().connect(conninfo, **options)
        wanted = conninfo_to_dict(conninfo).get("target_session_attrs")
        if wanted == "primary" and session.is_read_only():
            with suppress(psycopg.OperationalError):
                writable = super().connect(conninfo, **options, target_session_attrs="read-write")
                session.close()
                return writable
        return session

    def set_up(self, timeouts: Timeouts) -> None:
        """Give a new connection the service's types and settings."""
        self.adapters.register_loader("uuid", TextLoader)
        set_json_dumps(orjson.dumps, self)
        set_json_loads(orjson.loads, self)
        self.autocommit, self.isolation_level = True, IsolationLevel.READ_COMMITTED
        with self.transaction():
            query = "SELECT pg_backend_pid(), current_setting('synchronous_commit')"
            [(process, commits)] = self.execute(query)
        settings = _SETTINGS | {
            # Every other value at least waits for the disk, as a receipt must.
            "synchronous_commit": "on" if commits == "off" else commits,
            "statement_timeout": f"{timeouts.statement}s",
            "lock_timeout": f"{timeouts.lock}s",
            "idle_in_transaction_session_timeout": f"{timeouts.idle_in_transaction}s",
        }
        # A pooler greets its client with a process id of its own making.
        if process == self.info.backend_pid:
            self.execute(_setting("SESSION", settings))
        else:
            self.prepare_threshold = None
            self._local_settings = _setting("LOCAL", settings)

    def execute(self, *arguments: Any, **options: Any) -> Cursor[tuple[Any, ...]]:
        with self.transaction() if self._lacks_settings() else nullcontext():
            return super().execute(*arguments, **options)

    @contextmanager
    def transaction(self, *arguments: Any, **options: Any) -> Iterator[Transaction]:
        lacks_settings = self._lacks_settings()
        with super().transaction(*arguments, **options) as transaction:
            if lacks_settings:
                self.execute(self._local_settings)
            yield transaction

    def is_read_only(self) -> bool:
        reported = self.pgconn.parameter_status
        return b"on" in (reported(b"default_transaction_read_only"), reported(b"in_hot_standby"))

    def _lacks_settings(self) -> bool:
        return (
            self._local_settings is not None
            and self.pgconn.transaction_status == TransactionStatus.IDLE
        )


def _setting(scope: str, settings: dict[str, str]) -> sql.Composed:
    statement = sql.SQL(f"SET {scope} {{}} = {{}}")
    return sql.SQL("; ").join(
        statement.format(sql.Identifier(name), value) for name, value in settings.items()
    )


def open_session(url: str) -> Session:
    """Connect for a command, with no time-outs. Raise SetupError if the database will not do."""
    try:
        session = Session.connect(with_defaults(url, Timeouts()))
    except psycopg.Error as error:
        raise SetupError(f"PostgreSQL cannot be reached: {error}") from None
    encoding = session.info.parameter_status("server_encoding")
    if session.info.server_version < 150000 or encoding != "UTF8":
        session.close()
        raise SetupError("The database must be PostgreSQL 15 or later, with the encoding UTF8.")
    session.set_up(Timeouts())
    return session

"""Connections to PostgreSQL."""

from contextlib import AbstractContextManager
from typing import Any, TypeAlias

import orjson
import psycopg
from psycopg.types.json import set_json_dumps, set_json_loads
from psycopg.types.string import TextLoader
from psycopg_pool import ConnectionPool

Connection: TypeAlias = psycopg.Connection[tuple[Any, ...]]


class Database:
    """A pool of connections in autocommit: use `connection.transaction()` to group statements."""

    def __init__(self, url: str, pool_size: int) -> None:
        self._pool: ConnectionPool[Connection] = ConnectionPool(
            url,
            min_size=1,
            max_size=pool_size,
            timeout=5,
            kwargs={"autocommit": True, "client_encoding": "utf8"},
            configure=_configure,
            open=True,
        )

    def connection(self) -> AbstractContextManager[Connection]:
        return self._pool.connection()

    def reporting(self) -> AbstractContextManager[Connection]:
        """For statistics and exports, which only read."""
        return self._pool.connection()

    def close(self) -> None:
        self._pool.close()


def _configure(connection: Connection) -> None:
    connection.adapters.register_loader("uuid", TextLoader)
    set_json_dumps(orjson.dumps, connection)
    set_json_loads(orjson.loads, connection)

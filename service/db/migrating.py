"""Bringing the schema up to date."""

import pkgutil
from importlib.resources import files
from typing import Final

import psycopg

from lanterloo.migrations import versions

from ..errors import SetupError
from .pool import Connection, Timeouts, with_defaults

_MIGRATION_LOCK: Final = int.from_bytes(b"lantrloo")


def known_revisions() -> list[str]:
    """List this release's schema revisions, in order. The module `r0001_log` is revision 0001."""
    return sorted(each.name[1:5] for each in pkgutil.iter_modules(versions.__path__))


def migrate(url: str) -> None:
    """Apply every missing revision, in one transaction."""
    with _connect(url) as connection:
        connection.execute("SET statement_timeout = 0; SET lock_timeout = 0")
        connection.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        current, known = _current_revision(connection), known_revisions()
        if current is not None and current not in known:
            raise SetupError(
                f"The database's schema is at revision {current}, which is newer than this "
                f"release knows ({known[-1]}). Upgrade Lanterloo."
            )
        if current != known[-1]:
            _upgrade(connection)


def _current_revision(connection: Connection) -> str | None:
    if not connection.execute("SELECT WHERE to_regclass('alembic_version') IS NOT NULL").rowcount:
        return None
    found = connection.execute("SELECT version_num FROM alembic_version").fetchone()
    return found[0] if found else None


def _upgrade(connection: Connection) -> None:
    # These are slow to load and would stay in every worker's memory, yet are seldom needed.
    from alembic import command
    from alembic.config import Config
    from sqlalchemy import NullPool, create_engine
    from sqlalchemy.exc import DBAPIError

    connection.commit()
    config = Config()
    config.set_main_option("script_location", str(files("lanterloo.migrations")).replace("%", "%%"))
    engine = create_engine("postgresql+psycopg://", creator=lambda: connection, poolclass=NullPool)
    try:
        with engine.begin() as transaction:
            config.attributes["connection"] = transaction
            command.upgrade(config, "head")
    except DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
        raise SetupError(f"The schema could not be migrated, and is unchanged: {cause}.") from None


def _connect(url: str) -> Connection:
    try:
        connection = psycopg.connect(with_defaults(url, Timeouts()))
    except psycopg.Error as error:
        raise SetupError(f"PostgreSQL cannot be reached: {error}") from None
    encoding = connection.info.parameter_status("server_encoding")
    if connection.info.server_version < 150000 or encoding != "UTF8":
        connection.close()
        raise SetupError("The database must be PostgreSQL 15 or later, with the encoding UTF8.")
    return connection

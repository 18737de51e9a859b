"""Bringing the schema up to date."""

from importlib.resources import files
from typing import Final

import psycopg
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import NullPool, create_engine, text

from ..errors import SetupError

_MIGRATION_LOCK: Final = int.from_bytes(b"lantrloo")


def migrate(url: str) -> None:
    """Apply every missing revision, in one transaction."""
    config = Config()
    config.set_main_option("script_location", str(files("lanterloo.migrations")).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    known = [script.revision for script in scripts.walk_revisions()]
    # libpq reads the URL, since SQLAlchemy does not know all its forms.
    connection = _connect(url)
    engine = create_engine("postgresql+psycopg://", creator=lambda: connection, poolclass=NullPool)
    with engine.begin() as transaction:
        transaction.execute(text("SELECT pg_advisory_xact_lock(:id)"), {"id": _MIGRATION_LOCK})
        current = MigrationContext.configure(transaction).get_current_revision()
        if current is not None and current not in known:
            raise SetupError(
                f"The database's schema is at revision {current}, which is newer than this "
                f"release knows ({known[0]}). Upgrade Lanterloo."
            )
        config.attributes["connection"] = transaction
        command.upgrade(config, "head")


def _connect(url: str) -> psycopg.Connection[tuple[object, ...]]:
    try:
        connection = psycopg.connect(url, connect_timeout=10, client_encoding="utf8")
    except psycopg.ProgrammingError:
        # libpq's own message would repeat the URL, and with it any password.
        raise SetupError("DATABASE_URL is not a PostgreSQL connection URL.") from None
    except psycopg.OperationalError as error:
        raise SetupError(f"PostgreSQL cannot be reached: {error}") from None
    encoding = connection.info.parameter_status("server_encoding")
    if connection.info.server_version < 150000 or encoding != "UTF8":
        connection.close()
        raise SetupError("The database must be PostgreSQL 15 or later, with the encoding UTF8.")
    return connection

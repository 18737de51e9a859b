"""Bringing the schema up to date."""

import pkgutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from typing import Final, cast

from lanterloo.migrations import versions

from ..errors import SetupError
from .sessions import Connection, open_session

_MIGRATION_LOCK: Final = int.from_bytes(b"lantrloo")


def known_revisions() -> list[str]:
    """List this release's schema revisions, in order. The module `r0001_log` is revision 0001."""
    return sorted(each.name[1:5] for each in pkgutil.iter_modules(versions.__path__))


def migrate(url: str) -> None:
    """Apply every missing revision, in one transaction."""
    with closing(open_session(url)) as connection:
        if current_revision(connection) != known_revisions()[-1]:
            with changing_schema(connection):
                upgrade(connection)


def current_revision(connection: Connection) -> str | None:
    """Give the schema's revision, or None if it has not been made. Refuse a newer release's."""
    table = _version_table(connection)
    if not connection.execute("SELECT WHERE to_regclass(%s) IS NOT NULL", [table]).rowcount:
        return None
    [(revision,)] = connection.execute(f"SELECT max(version_num) FROM {table}")
    if revision not in (None, *known_revisions()):
        raise SetupError(
            f"The database's schema is at revision {revision}, which is newer than this "
            f"release knows ({known_revisions()[-1]}). Upgrade Lanterloo."
        )
    return cast("str | None", revision)


def _version_table(connection: Connection) -> str:
    """Name the table that holds the revision.

    Alembic's usual name may be another application's. So it counts only beside a log of ours
    that was made under that name, as those of revisions 0001 to 0003 were.
    """
    query = """
        SELECT FROM pg_trigger WHERE to_regclass('lanterloo_version') IS NULL
            AND tgrelid = to_regclass('events') AND tgname = 'events_are_append_only'
    """
    return "alembic_version" if connection.execute(query).rowcount else "lanterloo_version"


@contextmanager
def changing_schema(connection: Connection) -> Iterator[None]:
    """Open a transaction in which no other command is changing the schema."""
    with connection.transaction():
        # A lock on the session would outlive this command behind a pooler.
        connection.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        yield


def keep_schema_still(connection: Connection) -> None:
    """Have migrations wait until this transaction ends. Refuse if one is under way."""
    query = "SELECT WHERE pg_try_advisory_xact_lock_shared(%s)"
    if not connection.execute(query, [_MIGRATION_LOCK]).rowcount:
        raise SetupError("Another command is changing the schema. Try again when it has finished.")


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Apply the missing revisions up to `revision`. Call it while `changing_schema`."""
    # These are slow to load and would stay in every worker's memory, yet are seldom needed.
    from alembic import command
    from alembic.config import Config
    from sqlalchemy import StaticPool, create_engine
    from sqlalchemy.exc import DBAPIError

    current_revision(connection)  # A newer release may have had the lock first.
    config = Config()
    config.set_main_option("script_location", str(files("lanterloo.migrations")).replace("%", "%%"))
    config.attributes["version_table"] = _version_table(connection)
    # The transaction is the caller's, so SQLAlchemy must leave it alone and never end it.
    engine = create_engine(
        "postgresql+psycopg://",
        creator=lambda: connection,
        poolclass=StaticPool,
        skip_autocommit_rollback=True,
        use_native_hstore=False,
    )
    try:
        with engine.connect() as borrowed:
            borrowed.begin()
            config.attributes["connection"] = borrowed
            command.upgrade(config, revision)
    except DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
        raise SetupError(f"The schema could not be migrated, and is unchanged: {cause}.") from None

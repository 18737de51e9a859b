"""Copying the database and the signing key into a backup, and out of one."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from ..db.database import read_at_one_moment
from ..db.migrating import changing_schema, current_revision, keep_schema_still, upgrade
from ..db.sessions import Connection
from ..errors import SetupError
from ..log.chain import timestamp
from ..log.receipts import SigningKey, write_key
from ..log.store import Log
from .archive import TABLES, Archive, Manifest
from .reseeding import Reseeding, reseed_games


def back_up(connection: Connection, key: SigningKey | None, path: Path) -> int:
    """Write the database as it is at one moment, with no migration, and count its games."""
    with connection.transaction():
        read_at_one_moment(connection)
        keep_schema_still(connection)
        if (revision := current_revision(connection)) is None:
            raise SetupError("This database has nothing of Lanterloo's to back up.")
        if path.exists() and not _is_in_use(connection):
            raise SetupError(
                f"This database is empty, so {path} was not replaced. "
                "Check DATABASE_URL or LANTERLOO_DATA_DIR."
            )
        manifest = Manifest(revision, timestamp(), [*_tables_in(connection)])
        with Archive.writing(path) as archive:
            archive.write_heading(manifest, key.pem() if key else None)
            for table in _with_progress(manifest.tables):
                archive.save_table(connection, table)
        return _count(connection, "games")


class Restored(NamedTuple):
    """What a restore did, for the operator to be told."""

    games: int
    working_keys: int
    reseeding: Reseeding


def restore(connection: Connection, log: Log, archive: Archive, key_file: Path) -> Restored:
    """Fill an empty database from a backup, bring it up to date and reseed it: all or nothing.

    A signing key that is in `key_file` already is kept, since it may have replaced a leaked one.
    """
    manifest = archive.manifest()
    with changing_schema(connection):
        # A command such as `check` may have made the tables, and stored nothing in them.
        revision = current_revision(connection)
        if revision and (revision > manifest.revision or _is_in_use(connection)):
            raise SetupError(
                "Lanterloo has already been run on this database, and a restore overwrites "
                "nothing. Name a new database in DATABASE_URL, or a new LANTERLOO_DATA_DIR."
            )
        upgrade(connection, manifest.revision)
        # A check that is put off to the commit would stop a migration from altering its table.
        connection.execute("SET CONSTRAINTS ALL IMMEDIATE")
        for table in _with_progress([each for each in TABLES if each in manifest.tables]):
            archive.load_table(connection, table)
            connection.execute(f"ANALYZE {table}")
        upgrade(connection)
        reseeding = reseed_games(connection, log)
        if pem := archive.signing_key():
            write_key(key_file, pem, replace=False)
        keys = _count(connection, "keys WHERE revoked_at IS NULL AND role <> 'player'")
        return Restored(_count(connection, "games"), keys, reseeding)


def _tables_in(connection: Connection) -> Iterator[str]:
    for table in TABLES:
        if connection.execute("SELECT WHERE to_regclass(%s) IS NOT NULL", [table]).rowcount:
            yield table


def _is_in_use(connection: Connection) -> bool:
    """Say whether any of our tables has a row."""
    tables = [*_tables_in(connection)]
    return any(connection.execute(f"SELECT FROM {table} LIMIT 1").rowcount for table in tables)


def _count(connection: Connection, rows: str) -> int:
    [(count,)] = connection.execute(f"SELECT count(*) FROM {rows}")
    return int(count)


def _with_progress(tables: list[str]) -> Iterable[str]:
    return tqdm(tables, unit="table", leave=False, disable=None)

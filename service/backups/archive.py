"""A backup's file: a zip archive of a manifest, the signing key, and each table as COPY's text.

COPY's text is the same in every version of PostgreSQL, and needs none of its programs. The schema
is not in the file, since the migrations make it again. This is a stored format, so it only grows.
"""

import io
import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Final, NamedTuple, Self
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import orjson
import psycopg

from ..db.migrating import known_revisions
from ..db.sessions import Connection
from ..errors import SetupError

_FORMAT: Final = 1
_MANIFEST: Final = "lanterloo.json"
_SIGNING_KEY: Final = "signing-key.pem"
_BLOCK_BYTES: Final = 1024 * 1024

# Our tables of every revision, each after those that it refers to.
TABLES: Final = (
    *("clubs", "keys", "signing_keys", "players", "player_names", "games", "events"),
    *("snapshots", "seats", "idempotency", "hands", "standings", "tallies", "stale_games"),
    *("jobs", "feed_queue", "feed", "webhooks", "hand_analyses", "game_analyses", "luck"),
)


class Manifest(NamedTuple):
    """What a backup says of itself."""

    revision: str  # of the schema
    taken_at: str
    tables: list[str]
    format: int = _FORMAT


class Archive:
    """A backup's file, open for writing or for reading."""

    def __init__(self, zipped: ZipFile) -> None:
        self._zipped = zipped

    @classmethod
    @contextmanager
    def writing(cls, path: Path) -> Iterator[Self]:
        """Write a file that only its owner can read. It takes its name only once it is whole."""
        if path.exists() and not _has_a_manifest(path):
            raise SetupError(f"{path} exists and is not a backup, so it was not replaced.")
        try:
            descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}-")
            try:
                with os.fdopen(descriptor, "wb") as file:
                    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as zipped:
                        yield cls(zipped)
                    file.flush()
                    os.fsync(descriptor)
                Path(draft).replace(path)
            finally:
                Path(draft).unlink(missing_ok=True)
        except OSError as error:
            raise SetupError(f"The backup cannot be written to {path}: {error.strerror}.") from None

    @classmethod
    @contextmanager
    def reading(cls, path: Path) -> Iterator[Self]:
        """Open a backup, once every part of it has been checked against its checksum."""
        with ExitStack() as stack:
            try:
                zipped = stack.enter_context(ZipFile(path))
                is_whole = _MANIFEST in zipped.namelist() and zipped.testzip() is None
            except (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError):
                is_whole = False
            except OSError as error:
                raise SetupError(f"{path} cannot be read: {error.strerror}.") from None
            if not is_whole:
                raise SetupError(f"{path} is damaged, or was not made by `lanterloo backup`.")
            yield cls(zipped)

    def write_heading(self, manifest: Manifest, signing_key: bytes | None) -> None:
        self._zipped.writestr(_MANIFEST, orjson.dumps(manifest._asdict()))
        if signing_key:
            self._zipped.writestr(_SIGNING_KEY, signing_key)

    def manifest(self) -> Manifest:
        try:
            fields = orjson.loads(self._zipped.read(_MANIFEST))
            if fields["format"] == _FORMAT and fields["revision"] in known_revisions():
                return Manifest(**fields)
        except (LookupError, TypeError, ValueError):
            raise SetupError("The backup's manifest is damaged.") from None
        raise SetupError("A newer release made this backup. Upgrade Lanterloo to restore it.")

    def signing_key(self) -> bytes | None:
        return self._zipped.read(_SIGNING_KEY) if _SIGNING_KEY in self._zipped.namelist() else None

    def save_table(self, connection: Connection, table: str) -> None:
        with (
            self._zipped.open(f"{table}.tsv", "w", force_zip64=True) as entry,
            io.BufferedWriter(entry, _BLOCK_BYTES) as rows,
            connection.cursor().copy(f"COPY {table} TO STDOUT (HEADER)") as copy,
        ):
            rows.writelines(copy)

    def load_table(self, connection: Connection, table: str) -> None:
        # The backup's own feed has these rows already, so no trigger may add them to it.
        connection.execute(f"ALTER TABLE {table} DISABLE TRIGGER USER")
        try:
            with (
                self._zipped.open(f"{table}.tsv") as rows,
                connection.cursor().copy(f"COPY {table} FROM STDIN (HEADER MATCH)") as copy,
            ):
                while block := rows.read(_BLOCK_BYTES):
                    copy.write(block)
        except (KeyError, psycopg.DataError, psycopg.IntegrityError) as error:
            raise SetupError(f"The backup's table {table} is damaged: {error}") from None
        connection.execute(f"ALTER TABLE {table} ENABLE TRIGGER USER")


def _has_a_manifest(path: Path) -> bool:
    with suppress(BadZipFile, OSError), ZipFile(path) as zipped:
        return _MANIFEST in zipped.namelist()
    return False

"""The key that signs receipts and proofs, and its rotation."""

import time
from pathlib import Path
from typing import Annotated, Final, TypedDict

from ..ids import timestamp
from ..proof.key_file import generate_key, read_key, write_key
from ..proof.receipts import SigningKey
from ..shapes.notes import Timestamp
from ..storage.database import Database
from ..storage.signing_keys import publish_key, published_keys

_SECONDS_BETWEEN_READS: Final = 1.0


class PublicKey(TypedDict):
    id: str
    algorithm: str
    public_key: Annotated[str, "32 bytes in hex, as `lanterloo verify --key` takes it."]
    created_at: Timestamp


class Signer:
    def __init__(self, path: Path, database: Database) -> None:
        self._path = path
        self._database = database
        self._key: SigningKey | None = None
        self._read_at = 0.0

    def key(self) -> SigningKey:
        """The key in the file, made if there is none. A running server follows a rotation.

        It may need a connection, so call it while holding none.
        """
        if self._key is None or time.monotonic() - self._read_at > _SECONDS_BETWEEN_READS:
            if not self._path.exists():
                write_key(self._path, self._key or generate_key(), replace=False)
            key = read_key(self._path)
            if self._key is None or key.id != self._key.id:
                self._publish(key)
            self._key, self._read_at = key, time.monotonic()
        return self._key

    def rotate(self) -> SigningKey:
        key = generate_key()
        write_key(self._path, key, replace=True)
        self._publish(key)
        return key

    def public_keys(self) -> list[PublicKey]:
        with self._database.connection() as connection:
            keys = published_keys(connection)
        return [
            {"id": key_id, "algorithm": "Ed25519", "public_key": key, "created_at": timestamp(at)}
            for key_id, key, at in keys
        ]

    def _publish(self, key: SigningKey) -> None:
        with self._database.connection() as connection:
            publish_key(connection, key.id, key.public_key)

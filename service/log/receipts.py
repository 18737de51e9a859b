"""Receipts, which are the service's signature on the head of a log, and the key that signs them."""

import os
import tempfile
import time
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Final, TypedDict

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    load_pem_private_key,
)

from ..db.database import Database
from ..db.sessions import Connection
from ..errors import SetupError
from ..http.fields import Timestamp
from .chain import timestamp

_SECONDS_BETWEEN_READS: Final = 1.0


class Receipt(TypedDict):
    """The service's signature on a game's log.

    Keep it: `lanterloo verify --receipt` shows whether the log was later cut or rewritten.
    """

    game: str
    version: int
    hash: Annotated[str, "The hash of the event at `version`, which covers all before it."]
    key_id: Annotated[str, "One of `/v1/signing-keys`."]
    signature: Annotated[str, "Ed25519, in hex."]


class SigningKey:
    """An Ed25519 key that signs receipts and proofs, with its public key and its id."""

    def __init__(self, private: Ed25519PrivateKey) -> None:
        self.private = private
        self.public_key = private.public_key().public_bytes_raw().hex()
        self.id = key_id(self.public_key)

    def pem(self) -> bytes:
        """Give the private key as its file has it."""
        return self.private.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())

    def sign(self, message: bytes) -> str:
        return self.private.sign(message).hex()

    def receipt(self, game: str, version: int, head: bytes) -> Receipt:
        digest = head.hex()
        return {
            "game": game,
            "version": version,
            "hash": digest,
            "key_id": self.id,
            "signature": self.sign(receipt_message(game, version, digest)),
        }


def key_id(public_key: str) -> str:
    return sha256(bytes.fromhex(public_key)).hexdigest()[:16]


def receipt_message(game: str, version: int, digest: str) -> bytes:
    return f"lanterloo/receipt/1\n{game}\n{version}\n{digest}".encode()


def is_signed(public_key: str, message: bytes, signature: str) -> bool:
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(public_key))
        key.verify(bytes.fromhex(signature), message)
    except (InvalidSignature, ValueError):
        return False
    # A signature has one spelling, so that no change to a proof goes unnoticed.
    return signature == bytes.fromhex(signature).hex()


class PublicKey(TypedDict):
    """A public key that checks receipts and proofs."""

    id: str
    algorithm: str
    public_key: Annotated[str, "32 bytes in hex, as `lanterloo verify --key` takes it."]
    created_at: Timestamp


class Signer:
    """The keeper of the signing key's file, which publishes each public key in the database."""

    def __init__(self, path: Path, database: Database) -> None:
        self._path = path
        self._database = database
        self._key: SigningKey | None = None
        self._read_at = 0.0

    def key(self) -> SigningKey:
        """Give the key in the file, making one if need be. A running server follows a rotation.

        It may need a connection, so call it while holding none.
        """
        if self._key is None or time.monotonic() - self._read_at > _SECONDS_BETWEEN_READS:
            if not self._path.exists():
                write_key(self._path, (self._key or generate_key()).pem(), replace=False)
            key = read_key(self._path)
            if self._key is None or key.id != self._key.id:
                self._publish(key)
            self._key, self._read_at = key, time.monotonic()
        return self._key

    def rotate(self) -> SigningKey:
        key = generate_key()
        write_key(self._path, key.pem(), replace=True)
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


def generate_key() -> SigningKey:
    return SigningKey(Ed25519PrivateKey.generate())


def read_key(path: Path) -> SigningKey:
    try:
        private = load_pem_private_key(path.read_bytes(), password=None)
    except (OSError, ValueError, TypeError, UnsupportedAlgorithm) as error:
        raise SetupError(f"The signing key in {path} cannot be read: {error}") from error
    if not isinstance(private, Ed25519PrivateKey):
        raise SetupError(f"The signing key in {path} is not an Ed25519 key.")
    return SigningKey(private)


def write_key(path: Path, pem: bytes, *, replace: bool) -> None:
    """Write a key's file, whole or not at all. Without `replace`, one already there is kept."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".signing-key-")
        draft = Path(name)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(pem)
                file.flush()
                os.fsync(descriptor)
            if replace:
                draft.replace(path)
            else:
                with suppress(FileExistsError):
                    os.link(draft, path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise SetupError(
            f"The signing key cannot be written to {path}: {error.strerror}. "
            "Set LANTERLOO_SIGNING_KEY_FILE or LANTERLOO_DATA_DIR to a place of your own."
        ) from error


def publish_key(connection: Connection, key_id: str, public_key: str) -> None:
    # Looking first lets a server start, and give proofs, while the database is read-only.
    if not connection.execute("SELECT FROM signing_keys WHERE id = %s", [key_id]).rowcount:
        query = "INSERT INTO signing_keys (id, public_key) VALUES (%s, %s) ON CONFLICT DO NOTHING"
        connection.execute(query, [key_id, public_key])


def published_keys(connection: Connection) -> list[tuple[str, str, datetime]]:
    """Give each published key's id, public key and time of first use, the newest first."""
    query = "SELECT id, public_key, created_at FROM signing_keys ORDER BY created_at DESC, id"
    return connection.execute(query).fetchall()

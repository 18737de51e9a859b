"""The file that holds the private signing key."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    load_pem_private_key,
)

from ..errors import SetupError
from .receipts import SigningKey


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


def write_key(path: Path, key: SigningKey, *, replace: bool) -> None:
    """The file appears whole or not at all. Without `replace`, one already there is kept."""
    pem = key.private.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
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

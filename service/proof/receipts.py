"""Receipts: the service's Ed25519 signature on the head of a game's log."""

from hashlib import sha256
from typing import Annotated, TypedDict

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey


class Receipt(TypedDict):
    """Keep it: `lanterloo verify --receipt` shows whether the log was later cut or rewritten."""

    game: str
    version: int
    hash: Annotated[str, "The hash of the event at `version`, which covers all before it."]
    key_id: Annotated[str, "One of `/v1/signing-keys`."]
    signature: Annotated[str, "Ed25519, in hex."]


class SigningKey:
    def __init__(self, private: Ed25519PrivateKey) -> None:
        self.private = private
        self.public_key = private.public_key().public_bytes_raw().hex()
        self.id = key_id(self.public_key)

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

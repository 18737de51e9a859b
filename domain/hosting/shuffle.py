"""The shuffle of a hosted game, as docs/proofs.md specifies it."""

import hmac
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import count

from ..cards import Card


def commitment_to(seed: str) -> str:
    """Give a seed's hash. Published before the deal, it proves that the seed was not changed."""
    return sha256(bytes.fromhex(seed)).hexdigest()


def shuffled(
    cards: Iterable[Card], seed: str, cut: str | None = None, reshuffle: int = 0
) -> list[Card]:
    """Shuffle cards by Fisher and Yates's method, from a seed and a cut. The top card is first."""
    pack = list(cards)
    stream = _random_bytes(bytes.fromhex(seed), cut or "", reshuffle)
    for size in range(len(pack), 1, -1):
        # A byte past the last whole multiple of `size` would favour the low places.
        fair = 256 - 256 % size
        while (byte := next(stream)) >= fair:
            pass
        pack[size - 1], pack[byte % size] = pack[byte % size], pack[size - 1]
    return pack


def _random_bytes(seed: bytes, cut: str, reshuffle: int) -> Iterator[int]:
    for block in count():
        yield from hmac.digest(seed, f"{reshuffle}:{block}:{cut}".encode(), "sha256")

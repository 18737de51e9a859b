"""The ways in which a line may name a player: in full, by seat, or by a short form."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from ...table import name_key
from .lines import is_quoted, unseal

SEAT: Final = re.compile(r"seat (-?[0-9]{1,18})")

_MARKS: Final = re.compile(r"[.!]|(?<=\w)-(?=[^\W\d])")


def unmarked(name: str) -> str:
    """Give a name's key without its full stops and hyphens."""
    return name_key(_MARKS.sub(" ", name_key(name)))


@lru_cache(maxsize=256)
def short_forms(name: str) -> frozenset[str]:
    """Give what `Mary Smith` may be cut to: `m`, `mar`, `mary`, `mary s`, `ms` and the like."""
    words = unmarked(name).split() or [""]
    first = words[0]
    initials = [word[:1] for word in words]
    forms = {first[:length] for length in range(1, len(first) + 1)}
    forms |= {"".join(initials), " ".join(initials), " ".join([first, *initials[1:]])}
    # A figure is a count of tricks or chips, and never short for a name.
    return frozenset(form for form in forms if form[:1].isalpha()) | {" ".join(words)}


class Roll:
    """The names that a game has had so far, which tell a player's line from any other."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._keys: set[str] = set()
        self._short: set[str] = set()
        for name in names:
            self.add(name)

    def __bool__(self) -> bool:
        return bool(self._keys)

    def add(self, name: str) -> None:
        self._keys |= {name_key(name), name_key(name).rstrip(".")}
        self._short |= short_forms(name)

    def clear(self) -> None:
        self._keys, self._short = set(), set()

    def has(self, written: str) -> bool:
        """Say whether this is a player's whole name, or a seat's number."""
        if written.isalpha() and written.isascii():
            return written.lower() in self._keys
        key = name_key(unseal(written))
        return bool(key) and (key in self._keys or SEAT.fullmatch(key) is not None)

    def knows(self, written: str) -> bool:
        """Say whether this is a player's name, whole or cut short."""
        short = unmarked(unseal(written))
        return self.has(written) or (
            short in self._short and short != "" and not is_quoted(written)
        )

"""How a record or a request says who a player is."""

import unicodedata
from dataclasses import dataclass


@dataclass(frozen=True)
class Player:
    """Known by `id` if there is one, else by the client's own `external_id`, else by name."""

    name: str | None = None
    id: str | None = None
    external_id: str | None = None

    @property
    def key(self) -> str:
        """What stands for this player in a log."""
        if self.id is not None:
            return self.id
        if self.external_id is not None:
            return f"external:{self.external_id}"
        return f"name:{name_key(self.name or '')}"

    def __str__(self) -> str:
        return self.name or self.external_id or self.id or ""


# Phones curl the apostrophe in O'Neill, and pasted text brings marks that cannot be seen.
_LOOKALIKES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"", "\u00ad\u200b\u2060\ufeff")


def name_key(name: str) -> str:
    """The same for every letter case, spacing and Unicode form of one name."""
    if name.isascii():
        return " ".join(name.lower().split())
    folded = unicodedata.normalize("NFKC", name).casefold().translate(_LOOKALIKES)
    return " ".join(unicodedata.normalize("NFKC", folded).split())

"""What is agreed before a game: the table and its players, with checks on names and other text."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Final, Literal, NamedTuple, TypeAlias

from .limits import MAX_NAME, MAX_TAG, MAX_TAGS
from .rules.options import Rules

Mode: TypeAlias = Literal["hosted", "recorded"]
Reveal: TypeAlias = Literal["never", "close", "hand"]
Level: TypeAlias = Literal["novice", "steady", "expert"]  # of a computer player


@dataclass(frozen=True)
class Player:
    """Somebody in a game, known by `id`, or else by the client's `external_id`, or by name.

    A `computer` is known by its level and name together, so a person's name never means one.
    """

    name: str | None = None
    id: str | None = None
    external_id: str | None = None
    computer: Level | None = None

    @property
    def key(self) -> str:
        """Give the text that stands for this player in a log."""
        if self.id is not None:
            return self.id
        if self.external_id is not None:
            return f"external:{self.external_id}"
        return f"{self.computer or 'name'}:{name_key(self.name or '')}"

    def __str__(self) -> str:
        return self.name or self.external_id or self.id or ""


@dataclass(frozen=True)
class Table:
    """All that is agreed before the first deal: the rules, the players and the game's terms."""

    rules: Rules
    players: tuple[Player, ...]
    pool: int = 0
    follows_loo: bool | None = None
    starting_chips: int = 0
    max_hands: int | None = None
    played_on: date | None = None
    title: str | None = None
    external_id: str | None = None
    public: bool = False
    reveal: Reveal = "never"
    tags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Clock:
    """The time that a seat has for each turn, after which the service moves for it."""

    seconds: int


class Timing(NamedTuple):
    """A hosted game's limits on time. They are no part of its table, so no record has them."""

    clock: Clock | None = None
    ends_at: str | None = None  # no hand is dealt after this time


UNTIMED: Final = Timing()


class Details(NamedTuple):
    """What is said of a game but has no bearing on its play, and so can be amended."""

    title: str | None
    played_on: str | None
    tags: tuple[str, ...]
    public: bool


# Phones curl the apostrophe in O'Neill, and pasted text brings marks that cannot be seen.
_LOOKALIKES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"", "\u00ad\u200b\u2060\ufeff")

# No name is so long in any Unicode form, and folding can make a text 18 times longer.
_LONGEST_FOLDED: Final = 4 * MAX_NAME


def name_key(name: str) -> str:
    """Give the form in which names are compared, ignoring case, spacing and Unicode form."""
    name = " ".join(name.split())
    return name.lower() if name.isascii() or len(name) > _LONGEST_FOLDED else _folded(name)


@lru_cache(maxsize=256)  # Folding is slow, and each join compares a name with every seat's.
def _folded(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).casefold().translate(_LOOKALIKES)
    return " ".join(unicodedata.normalize("NFKC", folded).split())


def meant_by(written: Player, known: Collection[Player]) -> list[Player]:
    """Find the `known` players that `written` may mean. A bare name also fits one with ids."""
    key = written.key
    same = [each for each in known if each.key == key]
    return same or [each for each in known if Player(str(each)).key == key]


_UNSTORABLE: Final = re.compile(r"[\x00\ud800-\udfff]")
_CONTROL: Final = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def text_fault(text: str, most: int) -> str | None:
    """Say why a text cannot be stored, in words that follow its subject, or else give None."""
    if len(text) > most:
        return f"must have at most {most:,} characters, not {len(text):,}"
    if found := _UNSTORABLE.search(text):
        return f"cannot hold U+{ord(found[0]):04X}: a NUL or half a surrogate pair is not text"
    return None


def label_fault(text: str, most: int) -> str | None:
    """Say why a name, title or id cannot be stored, if so. It must be one line, and not blank."""
    if fault := text_fault(text, most):
        return fault
    if _CONTROL.search(text):
        return "must be one line, with no control characters"
    return None if name_key(text) else "cannot be blank"


def tags_fault(tags: Collection[str]) -> str | None:
    """Say why a game cannot have these tags, in a whole sentence, or else give None."""
    if len(tags) > MAX_TAGS:
        return f"A game has at most {MAX_TAGS} tags, not {len(tags):,}."
    faults = (label_fault(tag, MAX_TAG) for tag in tags)
    return next((f"A tag {fault}." for fault in faults if fault), None)


def distinct_tags(tags: Iterable[str]) -> tuple[str, ...]:
    """Keep the first spelling of each tag. Tags are matched as names are."""
    spellings: dict[str, str] = {}
    for tag in tags:
        spellings.setdefault(name_key(tag), tag)
    return tuple(spellings.values())

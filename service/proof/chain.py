"""The hash chain. A hidden card enters it only as a salted commitment, so anyone can check it."""

import os
from collections.abc import Callable, Iterator
from hashlib import sha256
from typing import Any, Final, NamedTuple

import orjson

from lanterloo.domain.codec import Json, event_from_json, event_to_json
from lanterloo.domain.events import Event

SALT_BYTES: Final = 16

_FACE_DOWN: Final = {
    "deal": ("hands", "miss"),
    "declare": ("cards",),
    "exchange": ("discard", "draw"),
}


class Entry(NamedTuple):
    """An event as the log holds it."""

    version: int
    at: str
    by: str
    body: Json
    salts: bytes
    hash: bytes

    @property
    def event(self) -> Event:
        return event_from_json(self.body)


def canonical(value: object) -> bytes:
    """RFC 8785's form, for values whose keys are ASCII and whose numbers are whole."""
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS)


def genesis(game_id: str) -> bytes:
    """What stands before a game's first event, so that its chain fits no other game."""
    return sha256(f"lanterloo/game/1\n{game_id}".encode()).digest()


def link(previous: bytes, sealed_event: Json) -> bytes:
    return sha256(previous + canonical(sealed_event)).digest()


def commitment(salt: bytes, card: str) -> str:
    return sha256(salt + card.encode()).hexdigest()


def new_entry(previous: bytes, version: int, at: str, by: str, event: Event) -> Entry:
    body = event_to_json(event)
    count = len(face_down_cards(body))
    unhashed = Entry(version, at, by, body, os.urandom(SALT_BYTES * count) if count else b"", b"")
    return Entry(*unhashed[:-1], link(previous, sealed(unhashed)))


def sealed(entry: Entry) -> Json:
    """The event as it is hashed. A seed is left out: the log committed to it beforehand."""
    body = {**entry.body, "version": entry.version, "at": entry.at, "by": entry.by}
    if body["type"] not in _FACE_DOWN:
        return body
    body.pop("seed", None)
    salts = salts_of(entry)
    return with_face_down_cards(body, lambda card: commitment(next(salts), card))


def salts_of(entry: Entry) -> Iterator[bytes]:
    return (entry.salts[at : at + SALT_BYTES] for at in range(0, len(entry.salts), SALT_BYTES))


def face_down_cards(body: Json) -> list[str]:
    """The cards of an event that some viewer may not see, in the order of their salts."""
    cards: list[str] = []
    if body["type"] in _FACE_DOWN:
        with_face_down_cards(body, cards.append)
    return cards


def with_face_down_cards(body: Json, replace: Callable[[str], object]) -> Json:
    def walk(value: Any) -> object:
        if value is None:
            return None
        return [replace(each) if type(each) is str else walk(each) for each in value]

    return body | {field: walk(body[field]) for field in _FACE_DOWN.get(body["type"], ())}

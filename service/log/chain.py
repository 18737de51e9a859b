"""The hash chain that links a log's events, so that a change to any of them shows.

A face-down card enters it only as a salted commitment, so anyone can check the chain.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from hashlib import sha256
from typing import Final, NamedTuple

import orjson

from lanterloo.domain.codec import Json, event_from_json, event_to_json
from lanterloo.domain.events import Event
from lanterloo.domain.sight import FACE_DOWN, face_down_changed

SALT_BYTES: Final = 16


class Entry(NamedTuple):
    """An event with its place in a log. It has no hash until it is stored."""

    version: int
    at: str
    by: str
    event: Event
    hash: bytes | None = None


class Link(NamedTuple):
    """An entry exactly as it is stored and hashed, for those who check the chain."""

    version: int
    at: str
    by: str
    body: Json
    salts: bytes
    hash: bytes

    @property
    def entry(self) -> Entry:
        return Entry(self.version, self.at, self.by, event_from_json(self.body), self.hash)


def canonical(value: object) -> bytes:
    """Encode JSON in RFC 8785's one form. Keys must be ASCII, and numbers whole."""
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS)


def genesis(game_id: str) -> bytes:
    """Give the hash that a game's chain starts from, so that the chain fits no other game."""
    return sha256(f"lanterloo/game/1\n{game_id}".encode()).digest()


def next_hash(previous: bytes, sealed_event: Json) -> bytes:
    return sha256(previous + canonical(sealed_event)).digest()


def commitment(salt: bytes, card: str) -> str:
    return sha256(salt + card.encode()).hexdigest()


def linked(previous: bytes, entries: Iterable[Entry]) -> Iterator[Link]:
    """Salt each entry's face-down cards, and hash it onto the one before."""
    for version, at, by, event, _ in entries:
        body = event_to_json(event)
        salts = os.urandom(SALT_BYTES * count) if (count := len(face_down_cards(body))) else b""
        previous = next_hash(previous, sealed(Link(version, at, by, body, salts, b"")))
        yield Link(version, at, by, body, salts, previous)


def sealed(link: Link) -> Json:
    """Give an event as it is hashed, with a commitment in place of each face-down card."""
    body = {**link.body, "version": link.version, "at": link.at, "by": link.by}
    if body["type"] not in FACE_DOWN:
        return body
    body.pop("seed", None)  # The log committed to it beforehand.
    salts = salts_of(link)
    return with_face_down_cards(body, lambda card: commitment(next(salts), card))


def salts_of(link: Link) -> Iterator[bytes]:
    return (link.salts[at : at + SALT_BYTES] for at in range(0, len(link.salts), SALT_BYTES))


def face_down_cards(body: Json) -> list[str]:
    """Give the cards of an event that some viewer may not see, in the order of their salts."""
    cards: list[str] = []
    with_face_down_cards(body, cards.append)
    return cards


def with_face_down_cards(body: Json, change: Callable[[str], object]) -> Json:
    kind = body["type"]
    return body | face_down_changed(body, kind, change) if kind in FACE_DOWN else body


def timestamp(moment: datetime | None = None) -> str:
    """Write a time, by default the present, in the one spelling that answers and hashes use."""
    utc = moment.astimezone(UTC) if moment else datetime.now(UTC)
    return utc.isoformat(timespec="milliseconds")[:-6] + "Z"

"""Stored events, as an answer gives them."""

from typing import Annotated, Any, TypeAlias, TypedDict

from lanterloo.domain.events import Event
from lanterloo.domain.sight import Sight, seen

from ..proof.chain import Entry
from .notes import Timestamp, component


class Envelope(TypedDict):
    version: Annotated[int, "Its place in the log; the opening is 1."]
    at: Timestamp
    by: Annotated[str, "A key's id, `seat:2`, `service`, or `operator` for `lanterloo import`."]
    hash: Annotated[str | None, "It covers this event and all before it. Null in a dry run."]
    retracted: Annotated[bool, "A later `retract` undid it."]


StoredEvent: TypeAlias = Annotated[dict[str, Any], component("Event")]


def stored_event(entry: Entry, sight: Sight, retracted: bool = False) -> StoredEvent:
    envelope: Envelope = {
        "version": entry.version,
        "at": entry.at,
        "by": entry.by,
        "hash": entry.hash.hex() if entry.hash else None,
        "retracted": retracted,
    }
    return {**event_fields(seen(entry.event, sight)), **envelope}


def event_fields(event: Event) -> dict[str, Any]:
    """Give an event as an answer has it: with every field, even one that is not stored."""
    return {"type": event.type, **vars(event)}

"""Judging a record, with nothing stored."""

from typing import Annotated, NotRequired, TypedDict, cast

from lanterloo.domain.audit import Reading, audit
from lanterloo.domain.events import Disputed, Ruled
from lanterloo.domain.record import Record
from lanterloo.domain.view import EVERYTHING

from ..ids import timestamp
from ..proof.chain import Entry
from ..shapes.events import stored_event
from ..shapes.replays import Film, Replay, hand_line
from ..shapes.verdicts import Verdict, place, verdict
from .replaying import hand_of


class Validation(Verdict):
    replay: NotRequired[Annotated[Replay | None, "With `?replay=N`; null if there is no hand N."]]


class SheetValidation(TypedDict):
    games: Annotated[list[Validation], "One for each date."]


def validate(record: Record, replay: int | None = None) -> Validation:
    if replay is None:
        return cast("Validation", verdict(audit(record)))
    reading, film, now = Reading(record), Film(replay), timestamp()
    contested = []
    for step in reading.steps():
        entry = Entry(step.after.version, now, "record", step.event)
        film.watch(entry, step)
        if isinstance(step.event, Disputed | Ruled) and step.event.hand == replay:
            contested.append(stored_event(entry, EVERYTHING))
    answer = cast("Validation", verdict(reading.verdict()))
    answer["replay"] = None
    if frames := film.frames(None, reading.players, lambda at: place(reading.place_of(at))):
        first, last = frames[0]["event"]["version"], frames[-1]["event"]["version"]
        answer["replay"] = {
            **hand_line(hand_of(reading.game, replay), first),
            "frames": frames,
            "findings": [finding for finding in answer["findings"] if finding["hand"] == replay],
            "afterwards": [event for event in contested if event["version"] > last],
        }
    return answer


def validate_sheet(records: list[Record], replay: int | None = None) -> SheetValidation:
    return {"games": [validate(record, replay) for record in records]}

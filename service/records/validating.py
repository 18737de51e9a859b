"""Judging a record, with nothing stored."""

from typing import Annotated, NotRequired, TypedDict, cast

from lanterloo.domain.record import Record
from lanterloo.domain.referee.audit import Reading, audit

from ..games.answers import VerdictJson, place, verdict
from ..games.replays import Replay, ReplayBuilder
from ..log.chain import Entry, timestamp


class Validation(VerdictJson):
    replay: NotRequired[Annotated[Replay | None, "With `?replay=N`; null if there is no hand N."]]


class SheetValidation(TypedDict):
    games: Annotated[list[Validation], "A verdict for each date on the sheet."]


def validate(record: Record, hand: int | None = None) -> Validation:
    """Judge a record, and replay one hand of it if that is asked for."""
    if hand is None:
        return cast("Validation", verdict(audit(record)))
    reading, builder, now = Reading(record), ReplayBuilder(hand), timestamp()
    for step in reading.steps():
        builder.watch(Entry(step.after.version, now, "record", step.event), step)
    answer = cast("Validation", verdict(reading.verdict()))
    answer["replay"] = None
    if hand <= reading.game.state.hands_dealt:
        answer["replay"] = builder.build(
            reading.game, None, reading.players, answer, lambda at: place(reading.place_of(at))
        )
    return answer


def validate_sheet(records: list[Record], replay: int | None = None) -> SheetValidation:
    return {"games": [validate(record, replay) for record in records]}

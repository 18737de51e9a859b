"""Judging or analysing a record, or advising on its next move, with nothing stored."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Final, NotRequired, TypedDict, cast

from lanterloo.domain.analysis import Advice, Effects, advise
from lanterloo.domain.analysis.advice import Model
from lanterloo.domain.analysis.review import analyse_hand_of
from lanterloo.domain.moves import Amend
from lanterloo.domain.notices import Notice
from lanterloo.domain.record import Record
from lanterloo.domain.referee.audit import Reading, audit, followed
from lanterloo.domain.refusal import Refusal

from ..games.answers import VerdictJson, place, verdict
from ..games.decisions import HandAnalysisJson, hand_json
from ..games.replays import Replay, ReplayBuilder
from ..log.chain import Entry, timestamp
from ..players.schemas import refused

_FIRST_YEAR: Final = 1600  # Loo is not known to have been played before the seventeenth century.
_FURTHEST_AHEAD: Final = timedelta(hours=14)  # of any time zone


class Validation(VerdictJson):
    replay: NotRequired[Annotated[Replay | None, "With `?replay=N`; null if there is no hand N."]]


class SheetValidation(TypedDict):
    games: Annotated[list[Validation], "A verdict for each date on the sheet."]


def validate(record: Record, hand: int | None = None, effects: Effects | None = None) -> Validation:
    """Judge a record, with the replay of one hand and the revokes' effects if they are wanted."""
    notices, effect = notices_on(record), effects is not None
    if hand is None:
        return cast("Validation", verdict(audit(record, effects), notices, effect=effect))
    reading, builder, now = Reading(record), ReplayBuilder(hand), timestamp()
    for step in reading.steps():
        builder.watch(Entry(step.after.version, now, "record", step.event), step)
    answer = cast("Validation", verdict(reading.verdict(effects), notices, effect=effect))
    answer["replay"] = None
    if hand <= reading.game.state.hands_dealt:
        answer["replay"] = builder.build(
            reading.game, None, reading.players, answer, lambda at: place(reading.place_of(at))
        )
    return answer


def validate_sheet(records: list[Record], replay: int | None = None) -> SheetValidation:
    return {"games": [validate(record, replay) for record in records]}


def advice_on(record: Record, model: Model, budget: int) -> Advice:
    reading = followed(record)
    try:
        return advise(reading.game.state, model, budget)
    except Refusal as refusal:
        raise refused(refusal, reading.players) from None


def analysis_of(record: Record, hand: int, budget: int) -> HandAnalysisJson:
    return hand_json(analyse_hand_of(followed(record), hand, budget))


def notices_on(record: Record) -> list[Notice]:
    """Give what a record's reader assumed, and a notice if its date is missing or looks wrong."""
    amended = (move.played_on for move in reversed(record.moves) if type(move) is Amend)
    day, notices = next(filter(None, amended), record.table.played_on), list(record.notices)
    if day is None:
        detail = "The record has no date. A new game is dated on the day that it is imported."
        notices.append(Notice("no_date", detail))
    elif day > (datetime.now(UTC) + _FURTHEST_AHEAD).date():
        notices.append(Notice("odd_date", f"The date {day} is in the future. Check it."))
    elif day.year < _FIRST_YEAR:
        notices.append(Notice("odd_date", f"The date {day} is before {_FIRST_YEAR}. Check it."))
    return notices

"""Saying how a record was understood, for the commands `validate` and `import`."""

from collections.abc import Iterator, Sequence
from typing import Any

from lanterloo.domain.refusal import counted, listed

from ..games import answers
from ..games.answers import HandResult, NoticeJson, VerdictJson
from ..players.schemas import spoken_names
from ..records.plans import Plan


def understood(verdict: VerdictJson) -> Iterator[str]:
    """Give the lines that say how a record was read: its game, each hand, the chips and notices."""
    game, names = verdict["game"], verdict["players"]
    if game["title"]:
        yield f"Title: {game['title']}"
    if game["played_on"]:
        yield f"Date: {game['played_on']}"
    yield f"Players: {', '.join(names)}"
    yield from (_hand_line(hand, names) for hand in verdict["hands"])
    settled = sum(hand["settlement"] is not None for hand in verdict["hands"])
    chips = _by_name(names, verdict["net"])
    yield f"{counted(settled, 'hand')} settled. Chips: {chips}. Pool: {verdict['pool']:,}."
    if winners := verdict["winners"]:
        yield _won_by(names, winners, was_played=bool(settled or any(verdict["net"])))
    yield from map(_notice_line, verdict["notices"])


def import_report(plan: Plan) -> Iterator[str]:
    """Say what became of a record and, if it changes anything, how it was understood."""
    if plan.draft.entries:
        yield from _what_is_stored(plan)
    else:
        yield "already there"
    yield from (_notice_line(answers.notice(each)) for each in plan.notices)


def _what_is_stored(plan: Plan) -> Iterator[str]:
    yield "new" if plan.is_new else f"changes game {plan.row.id}"
    yield from understood(answers.verdict(plan.judged.reading.verdict()))
    names, state = spoken_names(plan.seated), plan.game.state
    if not plan.is_new:
        added, change = plan.changes["added"], _by_name(names, plan.changes["delta"])
        yield f"{counted(plan.retracted, 'event')} retracted, {added:,} added. Change: {change}."
    if amended := _amended(plan):
        yield f"Amended: {listed(amended)}."
    if state.winners and not plan.judged.state.closed:
        won = _won_by(names, state.winners, was_played=bool(state.hands_played or state.tallied))
        yield f"Closed. Chips: {_by_name(names, state.net)}. Pool: {state.pool:,}. {won}"
    if plan.created:
        yield f"New players: {', '.join(spoken_names(plan.created))}."


def _amended(plan: Plan) -> list[str]:
    """Name the details and the seats of a stored game that a plan changes."""
    if plan.is_new:
        return []
    before, after = plan.before, plan.game.state
    details = zip(before.details._fields, before.details, after.details, strict=True)
    seats = zip(spoken_names(plan.seated), before.players, after.players, strict=False)
    return [
        *(f"the {name}" for name, was, now in details if was != now),
        *(f"the seat that is now {name}'s" for name, was, now in seats if was != now),
    ]


def _won_by(names: Sequence[str], winners: Sequence[int], was_played: bool) -> str:
    return f"Won by {listed(names[seat] for seat in winners)}." if was_played else "Nobody won."


def _by_name(names: Sequence[str], chips: Sequence[int]) -> str:
    pairs = zip(names, chips, strict=False)
    return ", ".join(f"{name} {net:+,}" if net else f"{name} 0" for name, net in pairs)


def _notice_line(notice: NoticeJson) -> str:
    return f"Notice: {placed(notice)}{notice['detail']}"


def _hand_line(hand: HandResult, names: Sequence[str]) -> str:
    line, settled = f"Hand {hand['hand']}: {names[hand['dealer']]} dealt.", hand["settlement"]
    if settled is None:
        return f"{line} It was not played out."
    if settled["how"] == "misdeal":
        return f"{line} It was thrown in."
    if settled["how"] == "played":
        took = (f"{names[seat]} {count}" for seat, count in enumerate(settled["tricks"]) if count)
        line += f" Tricks: {', '.join(took)}."
    else:
        line += " It was won by a flush." if settled["how"] == "flush" else " It was unopposed."
    looed = ", ".join(names[seat] for seat in settled["looed"])
    return f"{line} Looed: {looed or 'nobody'}."


def placed(place: Any) -> str:
    if place.get("line"):
        return f"Line {place['line']}: "
    return f"Move {place['position']}: " if "position" in place else ""

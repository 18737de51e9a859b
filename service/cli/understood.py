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
        yield f"Won by {listed(names[seat] for seat in winners)}."
    elif winners is not None:
        yield "Nobody won."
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
    if state.closed and not plan.judged.state.closed:
        winners = listed(names[seat] for seat in state.winners or ())
        yield f"Closed, with the pool shared out. Won by {winners}."
    if plan.created:
        yield f"New players: {', '.join(spoken_names(plan.created))}."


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

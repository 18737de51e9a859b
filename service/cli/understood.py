"""Saying how a record was understood, for the commands `validate` and `import`."""

from collections.abc import Iterator, Sequence
from typing import Any

from lanterloo.domain.refusal import counted, listed

from ..games.answers import HandResult, NoticeJson, VerdictJson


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
    chips = chips_of(names, verdict["net"])
    yield f"{counted(settled, 'hand')} settled. Chips: {chips}. Pool: {verdict['pool']:,}."
    if winners := verdict["winners"]:
        yield f"Won by {listed(names[seat] for seat in winners)}."
    elif winners is not None:
        yield "Nobody won."
    yield from map(notice_line, verdict["notices"])


def chips_of(names: Sequence[str], chips: Sequence[int]) -> str:
    by_name = zip(names, chips, strict=False)
    return ", ".join(f"{name} {net:+,}" if net else f"{name} 0" for name, net in by_name)


def notice_line(notice: NoticeJson) -> str:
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

"""In a hosted game, a move that is not stored must not show a card still face down.

A dry run stores nothing, and nor does a batch that is refused half-way. Either would otherwise
let a player look at the miss, the draw or the next deal, and then think again.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from ..cards import UNKNOWN
from ..events import (
    Closed,
    Dealt,
    Declared,
    Disputed,
    Event,
    Exchanged,
    Joined,
    Left,
    Opened,
    Played,
    Reported,
    Retracted,
    Ruled,
    Settled,
    Shown,
    Turned,
)
from ..game import Step
from ..moves import Exchange, Move, Play
from ..play.dealing import is_forced
from ..play.flush import flush_is_open
from ..refusal import Refusal
from ..sight import Sight, seen


class LookAheadGuard:
    """Refuses a move of a batch whose own refusal could tell what the earlier ones uncovered.

    A club's key may ask to see any hand that is dealt. So it may go on after a deal or a draw,
    until it names a card or those cards could change the course of the hand.
    """

    def __init__(self, *, by_seat: bool) -> None:
        self._by_seat = by_seat
        self._uncovered = False
        self._must_stop = False

    def watch(self, steps: Sequence[Step]) -> None:
        for step in steps:
            self._uncovered |= _uncovers(step)
            if self._by_seat:
                self._must_stop |= self._uncovered or _invites_a_flush(step)
            elif self._uncovered:
                self._must_stop |= _invites_a_flush(step) or _hangs_on_the_trump(step)

    def check(self, move: Move) -> None:
        names_cards = isinstance(move, Play) or (isinstance(move, Exchange) and bool(move.discard))
        if self._must_stop or (self._uncovered and names_cards):
            detail = (
                "In a hosted game, this move cannot share a batch with an earlier one that may "
                "turn over cards. Send it once that one is stored."
            )
            raise Refusal("invalid_request", detail)


def preview(steps: Sequence[Step]) -> tuple[list[Event], bool]:
    """What a dry run may show of `steps`, and whether that stops short of a hidden card."""
    events: list[Event] = []
    for step in steps:
        event = step.event
        if isinstance(event, Turned):
            return events, True
        event = seen(event, Sight())
        if isinstance(event, Dealt):
            event = replace(event, turn_up=event.turn_up and UNKNOWN, forced=is_forced(step.before))
        events.append(event)
        if _uncovers(step) or _invites_a_flush(step):
            return events, True
    return events, False


def _uncovers(step: Step) -> bool:
    """Say whether a step shows anybody a card that nobody had seen."""
    match event := step.event:
        case Dealt() | Turned():
            return True
        case Declared():
            return event.cards is not None
        case Exchanged():
            return bool(event.draw)
        case Played() | Shown() | Settled() | Reported() | Opened() | Closed():
            return False
        case Joined() | Left() | Disputed() | Ruled() | Retracted():
            return False
        case _:
            assert_never(event)


def _invites_a_flush(step: Step) -> bool:
    hand = step.after.hand
    return (
        isinstance(step.event, Dealt | Declared | Exchanged)
        and hand is not None
        and flush_is_open(step.after.rules, hand)
    )


def _hangs_on_the_trump(step: Step) -> bool:
    event = step.event
    return isinstance(event, Turned) or (isinstance(event, Dealt) and step.after.rules.clubs_force)

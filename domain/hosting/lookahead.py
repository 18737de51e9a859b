"""Guards that stop a move which is not stored from showing a hosted game's face-down cards.

A dry run stores nothing, and nor does a batch that is refused half-way. Either would otherwise
let a player look at the miss, the draw or the next deal, and then think again.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from .. import events
from ..cards import UNKNOWN
from ..events import Event
from ..game import Step
from ..moves import Exchange, Move, Play
from ..play.dealing import is_forced
from ..play.flush import flush_is_open
from ..refusal import Refusal
from ..sight import Sight, seen


class LookAheadGuard:
    """A guard that stops a batch where a refusal could betray cards that the batch uncovered.

    A club's key may ask to see any hand that is dealt. So it may go on after a deal or a draw,
    until it names a card or those cards could change the course of the hand.
    """

    def __init__(self, *, by_seat: bool) -> None:
        self._by_seat = by_seat
        self._steps_seen = 0
        self._uncovered = False
        self._must_stop = False

    def check(self, steps: Sequence[Step], move: Move) -> None:
        """Refuse `move` if it may not follow `steps`, which are all that the batch has made."""
        for step in steps[self._steps_seen :]:
            self._uncovered |= _uncovers(step)
            if self._by_seat:
                self._must_stop |= self._uncovered or _invites_a_flush(step)
            elif self._uncovered:
                self._must_stop |= _invites_a_flush(step) or _hangs_on_the_trump(step)
        self._steps_seen = len(steps)
        names_cards = isinstance(move, Play) or (isinstance(move, Exchange) and bool(move.discard))
        if self._must_stop or (self._uncovered and names_cards):
            detail = (
                "In a hosted game, this move cannot share a batch with an earlier one that may "
                "turn over cards. Send it once that one is stored."
            )
            raise Refusal("invalid_request", detail)


def preview(steps: Sequence[Step]) -> tuple[list[Event], bool]:
    """Give the events that a dry run may show, and whether it stops short of a hidden card."""
    shown: list[Event] = []
    for step in steps:
        event = step.event
        if isinstance(event, events.Turned):
            return shown, True
        event = seen(event, Sight())
        if isinstance(event, events.Dealt):
            event = replace(event, turn_up=event.turn_up and UNKNOWN, forced=is_forced(step.before))
        shown.append(event)
        if _uncovers(step) or _invites_a_flush(step):
            return shown, True
    return shown, False


def _uncovers(step: Step) -> bool:
    """Say whether a step shows anybody a card that nobody had seen."""
    match event := step.event:
        case events.Dealt() | events.Turned():
            return True
        case events.Declared():
            return event.cards is not None
        case events.Exchanged():
            return bool(event.draw)
        case (
            events.Played()
            | events.Shown()
            | events.Settled()
            | events.Reported()
            | events.Tallied()
            | events.Opened()
            | events.Closed()
        ):
            return False
        case (
            events.Joined()
            | events.Left()
            | events.Disputed()
            | events.Ruled()
            | events.Retracted()
            | events.Amended()
            | events.Reseeded()
        ):
            return False
        case _:
            assert_never(event)


def _invites_a_flush(step: Step) -> bool:
    hand = step.after.hand
    return (
        isinstance(step.event, events.Dealt | events.Declared | events.Exchanged)
        and hand is not None
        and flush_is_open(step.after.rules, hand)
    )


def _hangs_on_the_trump(step: Step) -> bool:
    event = step.event
    return isinstance(event, events.Turned) or (
        isinstance(event, events.Dealt) and step.after.rules.clubs_force
    )

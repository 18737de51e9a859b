"""In a hosted game, a move that is not stored must not show a card still face down.

A dry run stores nothing, and nor does a batch that is refused half-way. Either would otherwise
let a player look at the miss, the draw or the next deal, and then think again.
"""

from collections.abc import Sequence
from dataclasses import replace

from .cards import UNKNOWN
from .dealing import is_forced
from .events import Dealt, Declared, Event, Exchanged, Turned
from .flush import flush_is_open
from .game import Step
from .moves import Exchange, Move, Play
from .refusal import Refusal
from .view import Sight, seen


def check_no_peeking(earlier: Sequence[Step], move: Move, *, by_seat: bool) -> None:
    """Refuse a move of a batch whose own refusal could tell what the `earlier` steps uncovered.

    A club's key may ask to see any seat's hand, so it is kept only from naming cards.
    """
    if by_seat:
        peeks = any(_uncovers(step) or _invites_a_flush(step) for step in earlier)
    else:
        names_cards = isinstance(move, Play) or (isinstance(move, Exchange) and bool(move.discard))
        peeks = names_cards and any(map(_uncovers, earlier))
    if peeks:
        detail = (
            "In a hosted game, this move cannot share a batch with an earlier one that may turn "
            "over cards. Send it once that one is stored."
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
    event = step.event
    return (
        isinstance(event, Dealt | Turned)
        or (isinstance(event, Declared) and event.cards is not None)
        or (isinstance(event, Exchanged) and bool(event.draw))
    )


def _invites_a_flush(step: Step) -> bool:
    hand = step.after.hand
    return (
        isinstance(step.event, Declared | Exchanged)
        and hand is not None
        and flush_is_open(step.after.rules, hand)
    )

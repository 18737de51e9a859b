"""`decide`: from a state and a move to the events that follow, or a refusal."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import assert_never

from .claims import as_claimed
from .dealing import judge_deal, judge_report
from .events import Closed, Event, Settled
from .evolve import evolve
from .moves import (
    Close,
    Deal,
    Declare,
    Dispute,
    Exchange,
    Join,
    Leave,
    Move,
    Play,
    Report,
    Retract,
    Ruling,
    Settle,
    Show,
    Turn,
)
from .playing import judge_declare, judge_exchange, judge_play, judge_show, judge_turn
from .rulings import judge_dispute, judge_ruling
from .seating import judge_join, judge_leave
from .settlement import judge_close, judge_flush, settlement_due
from .state import EndedHand, State


def decide(
    state: State, move: Move, ended: Mapping[int, EndedHand] = MappingProxyType({})
) -> list[Event]:
    """Judge a move, and give its event followed by any settlement and close that it brings on.

    Raises a Refusal if the move is not allowed. A state holds no past hand, so a revoke ruling on
    one needs that hand in `ended`, as `Game.ended` has it. Only `Game.make` takes a retraction.
    """
    event = judge(state, move, ended)
    return [event, *events_due(evolve(state, event))]


def judge(state: State, move: Move, ended: Mapping[int, EndedHand]) -> Event:
    """Give the move's own event, or raise a Refusal."""
    match move:
        case Play():
            return judge_play(state, move)
        case Declare():
            return judge_declare(state, move)
        case Deal():
            return judge_deal(state, move)
        case Exchange():
            return judge_exchange(state, move)
        case Turn():
            return judge_turn(state, move)
        case Show():
            return judge_show(state, move)
        case Settle():
            return as_claimed(move, judge_flush(state))
        case Report():
            return judge_report(state, move)
        case Join():
            return judge_join(state, move)
        case Leave():
            return judge_leave(state, move)
        case Dispute():
            return judge_dispute(state, move)
        case Ruling():
            return judge_ruling(state, move, ended)
        case Close():
            return as_claimed(move, judge_close(state))
        case Retract():
            raise TypeError("A retraction is made through Game.make, which remembers past states.")
        case _:
            assert_never(move)


def events_due(state: State) -> list[Settled | Closed]:
    """Give the events that must come next without being asked for: a settlement, then a close."""
    hand = state.hand
    if hand is not None and hand.phase == "settle":
        settlement = settlement_due(state, hand)
        return [settlement, *events_due(evolve(state, settlement))]
    if hand is None and state.hands_played == state.opening.max_hands and not state.closed:
        return [judge_close(state)]
    return []

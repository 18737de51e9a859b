"""`decide`: from a state and a move to the events that follow, or a refusal."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, Final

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

_JUDGES: Final[dict[type, Callable[[State, Any], Event]]] = {
    Deal: judge_deal,
    Declare: judge_declare,
    Exchange: judge_exchange,
    Play: judge_play,
    Turn: judge_turn,
    Show: judge_show,
    Settle: lambda state, claim: as_claimed(claim, judge_flush(state)),
    Report: judge_report,
    Join: judge_join,
    Leave: judge_leave,
    Dispute: judge_dispute,
    Close: lambda state, claim: as_claimed(claim, judge_close(state)),
}


def decide(
    state: State, move: Move, ended: Mapping[int, EndedHand] = MappingProxyType({})
) -> list[Event]:
    """The move's own event, then any settlement and close that it brings on.

    A revoke ruling on a past hand needs that hand in `ended`. A retraction needs past states,
    so `Game` judges it.
    """
    events = [judge(state, move, ended)]
    while following := event_due(state := evolve(state, events[-1])):
        events.append(following)
    return events


def judge(state: State, move: Move, ended: Mapping[int, EndedHand]) -> Event:
    """The move's own event."""
    if judge_it := _JUDGES.get(type(move)):
        return judge_it(state, move)
    if type(move) is Ruling:
        return judge_ruling(state, move, ended)
    raise TypeError("A retraction is made through Game.make, which remembers past states.")


def event_due(state: State) -> Settled | Closed | None:
    """The event that must come next, without anybody asking for it."""
    if state.hand is not None:
        return settlement_due(state, state.hand) if state.hand.phase == "settle" else None
    if state.hands_played == state.opening.max_hands and not state.closed:
        return judge_close(state)
    return None

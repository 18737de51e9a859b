"""The turn that a game is waiting for: whose it is, when it began, and when it runs out."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Annotated, Literal, TypedDict, assert_never

from lanterloo.domain import events
from lanterloo.domain.events import Event
from lanterloo.domain.play.turn import next_turn
from lanterloo.domain.state import State
from lanterloo.domain.table import Level

from ..http.fields import Timestamp
from .chain import Entry, timestamp


class ListedTurn(TypedDict):
    seat: Annotated[int | None, "The seat that must act. Null if nobody is present to deal."]
    action: Literal["deal", "declare", "exchange", "play", "turn"]
    since: Timestamp
    deadline: Annotated[
        Timestamp | None,
        "When the clock will move for the seat. Null with no clock, for a computer, or with too "
        "few seats to deal.",
    ]


class TurnJson(ListedTurn):
    options: Annotated[
        Sequence[str] | None,
        "The open declarations, or the legal cards if the viewer can see the whole hand.",
    ]


class KeptTurn(TypedDict):
    """The turn as a game's row keeps it for lists: with no options, which can be cards."""

    listed: ListedTurn
    to_move: int | None  # the seat that a hosted game waits for, unless too few are there to deal


def turn_in(state: State, since: str) -> TurnJson | None:
    turn = next_turn(state)
    if turn is None:
        return None
    deadline = deadline_in(state, since)
    return {
        "seat": turn.seat,
        "action": turn.action,
        "options": turn.options,
        "since": since,
        "deadline": timestamp(deadline) if deadline else None,
    }


def kept_turn(state: State, since: str) -> KeptTurn | None:
    if (turn := turn_in(state, since)) is None:
        return None
    seat, waits = turn["seat"], state.opening.mode == "hosted" and not state.is_short_of_players
    listed = ListedTurn(seat=seat, action=turn["action"], since=since, deadline=turn["deadline"])
    return KeptTurn(listed=listed, to_move=seat if waits else None)


def computer_to_move(state: State) -> Level | None:
    """Give the level of the computer that the game is waiting for, if it is waiting for one."""
    turn = next_turn(state) if state.computers and not state.is_short_of_players else None
    return state.computer_at(turn.seat) if turn else None


def deadline_in(state: State, since: str) -> datetime | None:
    clock = state.opening.clock
    if clock is None or state.closed or state.is_short_of_players or computer_to_move(state):
        return None
    return datetime.fromisoformat(since) + timedelta(seconds=clock.seconds)


def turn_began(entries: Sequence[Entry]) -> str:
    """Say when the turn that follows these entries began."""
    return next(entry.at for entry in reversed(entries) if begins_a_turn(entry.event))


def begins_a_turn(event: Event) -> bool:
    """Say whether an event starts a new turn. Disputes, shows, amends and most rulings do not."""
    match event:
        case events.Disputed() | events.Shown() | events.Amended():
            return False
        case events.Ruled():
            return event.resume is not None
        case events.Declared() | events.Exchanged() | events.Played() | events.Turned():
            return True
        case (
            events.Dealt()
            | events.Reported()
            | events.Tallied()
            | events.Settled()
            | events.Retracted()
        ):
            return True
        case (
            events.Opened() | events.Joined() | events.Left() | events.Reseeded() | events.Closed()
        ):
            return True
        case _:
            assert_never(event)

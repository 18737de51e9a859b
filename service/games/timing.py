"""The clock's part in each move of a timed game: who must leave, when to close, and when to look.

`standing_in.py` has the jobs that move for a seat, when its time runs out or it is a computer's.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import chain
from typing import Final

from lanterloo.domain import events
from lanterloo.domain.game import Game, Step
from lanterloo.domain.moves import Close, Deal, Leave, Move
from lanterloo.domain.refusal import Refusal
from lanterloo.domain.state import State

from ..db.jobs import ask_for, schedule
from ..db.sessions import Connection
from ..log.chain import Entry
from ..log.reading import entries_back_from
from ..log.store import Draft, Loaded
from ..log.turns import computer_to_move, deadline_in, turn_began

CLOCK: Final = "clock"  # the author of the clock's moves, and the kind of its job
COMPUTER: Final = "computer"  # and the same for a computer's

_MOST_TIMES_RUNNING: Final = 3


def is_over(state: State, now: str) -> bool:
    """Say whether a game is between hands, with its `ends_at` passed."""
    ends_at = state.opening.ends_at
    # Timestamps have one spelling, which sorts by time.
    return ends_at is not None and ends_at <= now and state.hand is None and not state.closed


def check_in_time(state: State, move: Move, now: str) -> None:
    if type(move) is Deal and is_over(state, now):
        detail = f"The game was to end at {state.opening.ends_at}, so no more hands are dealt."
        raise Refusal("game_closed", detail)


def clear_the_table(connection: Connection, loaded: Loaded, game: Game, draft: Draft) -> list[Step]:
    """As a hand ends, take away the seats that kept running out, and close a game that is done."""
    steps: list[Step] = []

    def make(move: Move) -> None:
        draft.add(new := game.make(move), CLOCK)
        steps.extend(new)

    known, state = loaded.entries + draft.entries, game.state
    if state.opening.clock and not state.closed:
        for seat in (seat for seat, present in enumerate(state.present) if present):
            earlier = entries_back_from(connection, loaded.row.id, known[0].version - 1)
            if _kept_running_out(seat, chain(reversed(known), earlier)):
                make(Leave(seat))
    after = game.state
    is_deserted = steps and (after.is_short_of_players or after.has_only_computers)
    if (is_deserted and not after.closed) or is_over(after, draft.at):
        make(Close())
    return steps


def _kept_running_out(seat: int, latest_first: Iterable[Entry]) -> bool:
    """Say whether the clock took three of a seat's turns running, the last in the latest hand."""
    in_hand, run = True, 0
    for entry in latest_first:
        if _was_the_turn_of(seat, entry):
            run = run + 1 if entry.by == CLOCK else 0
        in_hand = in_hand and type(entry.event) is not events.Dealt
        if run == _MOST_TIMES_RUNNING or not (run or in_hand):
            break
    return run == _MOST_TIMES_RUNNING


def _was_the_turn_of(seat: int, entry: Entry) -> bool:
    match entry.event:
        case events.Declared() | events.Exchanged() | events.Played() | events.Joined():
            return entry.event.seat == seat
        case events.Dealt():
            # Any seat may deal for the dealer, which does not show that the dealer is there.
            by_another = entry.by.startswith("seat:") and entry.by != f"seat:{seat}"
            return entry.event.dealer == seat and not by_another
        case _:
            return False


def alarm_for(state: State, entries: Sequence[Entry]) -> datetime | None:
    """Give the time at which the clock must next act, if the game is still as it is after these."""
    times = [deadline_in(state, turn_began(entries))]
    if state.opening.ends_at and state.hand is None and not state.closed:
        times.append(datetime.fromisoformat(state.opening.ends_at))
    return min(filter(None, times), default=None)


def set_alarm(connection: Connection, game_id: str, state: State, entries: Sequence[Entry]) -> None:
    """Schedule the service's next move, in the transaction that appends these entries' last."""
    if computer_to_move(state):
        ask_for(connection, COMPUTER, game_id)
    if due_at := alarm_for(state, entries):
        schedule(connection, CLOCK, game_id, due_at)

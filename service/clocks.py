"""The clock's job: moving for a seat whose time has run out, and closing a game at `ends_at`."""

from datetime import UTC, datetime
from typing import Final

from lanterloo.domain.hosting.clock import meekest_move
from lanterloo.domain.limits import MAX_EVENTS, MAX_HANDS
from lanterloo.domain.moves import Close, Move
from lanterloo.domain.state import State

from .access.callers import Caller, own_game
from .access.clubs import club_of_game
from .context import Service
from .errors import Problem
from .games.moves import Submission, make_moves
from .games.schemas import Batch
from .games.timing import CLOCK, alarm_for, is_over
from .log.chain import timestamp
from .runner import Job


def run_clock(service: Service, game_id: str) -> datetime | None:
    """Make the move that is overdue, which sets the next alarm. Or else say when to look again."""
    with service.database.connection() as connection:
        clock = Caller("writer", CLOCK, club_of_game(connection, game_id))
        loaded = service.log.read(connection, own_game(connection, clock, game_id))
    state, now = loaded.state, datetime.now(UTC)
    due_at = alarm_for(state, loaded.entries)
    if due_at is None or due_at > now:
        return due_at
    # The expected version is what lets the player's own move, or another server's clock, win.
    batch = Batch((_overdue_move(state, now),), expected_version=state.version)
    try:
        make_moves(service, Submission(clock, game_id, batch))
    except Problem as problem:
        if problem.code not in ("version_conflict", "game_closed"):
            raise
        return now
    return None


def _overdue_move(state: State, now: datetime) -> Move:
    is_full = state.version >= MAX_EVENTS or state.hands_ended >= MAX_HANDS
    return Close() if is_full or is_over(state, timestamp(now)) else meekest_move(state)


# Running it twice is harmless, so its lease can be short enough to keep to the deadline.
CLOCKS: Final = Job(CLOCK, run_clock, lease_seconds=1, most_at_once=16)

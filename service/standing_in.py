"""The jobs that move for a seat: the clock's, when time has run out, and a computer player's."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Final

from lanterloo.domain.analysis import computer_move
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
from .games.timing import CLOCK, COMPUTER, alarm_for, is_over
from .log.chain import timestamp
from .log.store import Loaded
from .log.turns import computer_to_move
from .runner import Job


def run_clock(service: Service, game_id: str) -> datetime | None:
    """Make the move that is overdue, which sets the next alarm. Or else say when to look again."""
    clock, loaded = _load(service, CLOCK, game_id)
    due_at = alarm_for(loaded.state, loaded.entries)
    if due_at is None or due_at > datetime.now(UTC):
        return due_at
    return _move(service, clock, loaded, meekest_move)


def run_computer(service: Service, game_id: str) -> datetime | None:
    """Make one move for the computer whose turn it is, which asks for the next if one is due."""
    computer, loaded = _load(service, COMPUTER, game_id)
    if (level := computer_to_move(loaded.state)) is None:
        return None
    return _move(service, computer, loaded, lambda state: computer_move(state, level))


def _load(service: Service, author: str, game_id: str) -> tuple[Caller, Loaded]:
    with service.database.connection() as connection:
        caller = Caller("writer", author, club_of_game(connection, game_id))
        return caller, service.log.read(connection, own_game(connection, caller, game_id))


def _move(
    service: Service, caller: Caller, loaded: Loaded, choose: Callable[[State], Move]
) -> datetime | None:
    """Make a move, or close a game that can take no more. After a lost race, ask to look again."""
    state, now = loaded.state, datetime.now(UTC)
    is_full = state.version >= MAX_EVENTS or state.hands_ended >= MAX_HANDS
    move = Close() if is_full or is_over(state, timestamp(now)) else choose(state)
    # The expected version is what lets a player's own move, or another server's, win.
    batch = Batch((move,), expected_version=state.version)
    try:
        make_moves(service, Submission(caller, loaded.row.id, batch))
    except Problem as problem:
        if problem.code not in ("version_conflict", "game_closed"):
            raise
        return now
    return None


# Running either twice is harmless, so a lease can be short enough that nobody is kept waiting.
CLOCKS: Final = Job(CLOCK, run_clock, lease_seconds=1, most_at_once=16)
COMPUTERS: Final = Job(COMPUTER, run_computer, lease_seconds=2, most_at_once=4)

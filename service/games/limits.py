"""The service's limits on one game, beyond the domain's. A log already past one still opens."""

from typing import Final

from lanterloo.domain import moves
from lanterloo.domain.analysis.effect import MOST_STATES, Effects
from lanterloo.domain.analysis.review import HAND_BUDGET
from lanterloo.domain.game import Game, winds_up
from lanterloo.domain.limits import MAX_OPEN_DISPUTES
from lanterloo.domain.moves import Move
from lanterloo.domain.refusal import Refusal

from ..access.callers import REFEREES, Caller
from ..db.sessions import Connection
from ..errors import Problem
from ..log.games import GameRow
from ..log.reading import bytes_in

MOST_EVENTS_TO_A_HAND: Final = 1000
_MOST_DISPUTES_OF_A_SEAT: Final = 10
_DISPUTES_KEPT_FOR_KEYS: Final = 10
# About a second's work.
_MOST_EVENTS_FOR_ANYONE: Final = 20_000
_MOST_BYTES_FOR_ANYONE: Final = 16 * 2**20
KEYLESS_HAND_BUDGET: Final = HAND_BUDGET // 8

# The moves that can be made again and again with no hand ending.
_IDLE: Final = (
    moves.Show
    | moves.Tally
    | moves.Amend
    | moves.Join
    | moves.Leave
    | moves.Dispute
    | moves.Ruling
    | moves.Retract
    | moves.Reseed
)


def check_hand_is_not_endless(game: Game, move: Move, start: int) -> None:
    """Refuse the move just made if it leaves too many events for each load of the game to fold.

    `start` is the version of a hand's end, or of the opening, from which `game` was loaded.
    """
    state = game.state
    if not isinstance(move, _IDLE) or winds_up(move):
        return
    if isinstance(move, moves.Ruling) and move.dispute is not None:
        return  # Open disputes are few, and each must be able to end.
    ended = game.ended.get(state.hands_ended)
    since = max(start, ended.version if ended else 0, state.last_corrected)
    if state.version - since > MOST_EVENTS_TO_A_HAND:
        detail = (
            f"A game takes at most {MOST_EVENTS_TO_A_HAND:,} events, counting those retracted, "
            "with no hand ending. Play a hand to its end, or close the game and start another."
        )
        raise Refusal("too_large", detail)


def check_room_for_dispute(game: Game, move: moves.Dispute, caller: Caller) -> None:
    """Refuse a dispute that would take the room of other seats' disputes, or of a referee's."""
    if caller.role in REFEREES or move.seat is None:
        return
    open_ones = [game.disputed[version] for version in game.state.disputes]
    if sum(each.seat == move.seat for each in open_ones) >= _MOST_DISPUTES_OF_A_SEAT:
        whose = f"Seat {move.seat} has {_MOST_DISPUTES_OF_A_SEAT}"
    elif len(open_ones) >= MAX_OPEN_DISPUTES - _DISPUTES_KEPT_FOR_KEYS:
        whose = f"The game has {len(open_ones)}"
    else:
        return
    raise Refusal("too_large", f"{whose} open disputes. A referee must end some first.")


def may_read(connection: Connection, caller: Caller, row: GameRow, versions: range) -> bool:
    """Say whether the caller may read so much of a log at once. Any credential may read it all."""
    return caller.role != "anonymous" or (
        len(versions) <= _MOST_EVENTS_FOR_ANYONE
        and bytes_in(connection, row.id, versions) <= _MOST_BYTES_FOR_ANYONE
    )


def keyless_share(events: int) -> float:
    """Give the share of a keyless request's second that is left after following so many events."""
    return max(1 - events / _MOST_EVENTS_FOR_ANYONE, 0.1)


def keyless_effects(events: int) -> Effects:
    return Effects(int(MOST_STATES * keyless_share(events)))


def check_may_read_all(connection: Connection, caller: Caller, row: GameRow) -> None:
    if not may_read(connection, caller, row, range(1, row.head.version + 1)):
        detail = (
            f"Reading over {_MOST_EVENTS_FOR_ANYONE:,} events or 16 MiB of a log at once needs a "
            "key or a share link. With neither, read it a hand or a page at a time."
        )
        raise Problem("too_large", detail)

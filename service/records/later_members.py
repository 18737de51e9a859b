"""Keeping a new member's column on a score sheet out of the evenings that are already stored.

Where passes are left blank, an empty column reads as a player who passed every hand. But a stored
game that has no seat for that player shows that they were not there.
"""

from dataclasses import replace
from typing import Final, TypeVar

from lanterloo.domain.moves import Leave, Move, Report, Tally
from lanterloo.domain.notices import Notice

from ..db.sessions import Connection
from ..log.games import GameRow
from ..players.sql import players_of
from .judging import Judged
from .schemas import Written

AWAY_AFTER_ALL: Final = Notice(
    "assumed",
    "Whoever has no seat in the stored game, and no score here, is taken to have been away.",
)

_T = TypeVar("_T")


def later_members(connection: Connection, row: GameRow, judged: Judged) -> list[int]:
    """Give the seats that a sheet has beyond its game's, if nothing at all happens in them."""
    stored = {player.id for player in players_of(connection, row.opening.players)}
    players = judged.state.players
    extra = len(players) - len(row.opening.players)
    busy = {seat for move in judged.written.record.moves for seat in _seats_in(move)}
    idle = [n for n, player in enumerate(players) if player not in stored and n not in busy]
    return idle if len(idle) == extra else []


def _seats_in(move: Move) -> list[int | None]:
    match move:
        case Report():
            return [move.dealer, *(n for n, took in enumerate(move.tricks) if took is not None)]
        case Tally():
            return [seat for seat, chips in enumerate(move.delta) if chips]
        case Leave():
            return [move.seat]
    return []


def without_seats(written: Written, away: list[int]) -> Written:
    """Give a sheet's game as it is read if the players in these seats were not there."""

    def kept(by_seat: tuple[_T, ...]) -> tuple[_T, ...]:
        return tuple(each for seat, each in enumerate(by_seat) if seat not in away)

    def renumbered(seat: int | None) -> int | None:
        return None if seat is None else seat - sum(each < seat for each in away)

    def moved_up(move: Move) -> Move:
        match move:
            case Report():
                seats = map(renumbered, (move.dealer, move.miss, move.defender))
                return Report(kept(move.tricks), *seats)
            case Tally():
                return Tally(kept(move.delta))
            case Leave():
                return Leave(renumbered(move.seat) or 0)
        return move

    record = written.record
    record = replace(
        record,
        table=replace(record.table, players=kept(record.table.players)),
        moves=tuple(map(moved_up, record.moves)),
    )
    return written._replace(record=record)

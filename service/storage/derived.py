"""The rows that derive from a game's log. They are written in the transaction that appends."""

from typing import NamedTuple

import orjson

from lanterloo.domain.codec import snapshot_to_json
from lanterloo.domain.events import Joined, Opened, Retracted, Settled
from lanterloo.domain.game import Step

from .database import Connection
from .games import GameRow


class SnapshotRow(NamedTuple):
    hand: int
    version: int
    state: str


class SeatRow(NamedTuple):
    seat: int
    version: int
    player_id: str


class Derived:
    """Gathers rows step by step, so that a long game need not keep its steps."""

    def __init__(self, opening: Opened | None = None) -> None:
        """Give the opening if the steps start from it."""
        players = opening.players if opening else ()
        self.seats = [SeatRow(seat, 1, player) for seat, player in enumerate(players)]
        self.snapshots: list[SnapshotRow] = []
        self._keep_until: int | None = None  # the version that a retraction went back to

    def __bool__(self) -> bool:
        return bool(self.seats or self.snapshots or self._keep_until)

    def add(self, step: Step) -> None:
        event, before, after = step
        if type(event) is Settled:
            state = orjson.dumps(snapshot_to_json(after)).decode()
            self.snapshots.append(SnapshotRow(event.hand, after.version, state))
        elif type(event) is Joined and event.seat == len(before.players):
            self.seats.append(SeatRow(event.seat, after.version, event.player))
        elif type(event) is Retracted:
            self._keep_until = min(event.to, self._keep_until or event.to)
            for rows in (self.seats, self.snapshots):
                while rows and rows[-1].version > event.to:
                    rows.pop()

    def write(self, connection: Connection, game: GameRow) -> None:
        for table, rows in (("seats", self.seats), ("snapshots", self.snapshots)):
            if self._keep_until is not None:
                query = f"DELETE FROM {table} WHERE game_id = %s AND version > %s"
                connection.execute(query, [game.id, self._keep_until])
            if rows:
                with connection.cursor().copy(f"COPY {table} FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row((game.id, *row))

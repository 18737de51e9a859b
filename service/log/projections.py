"""Projections: tables whose rows derive from a game's log, and can always be made again from it.

They are written in the transaction that appends, so they are never behind the log.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from operator import ne
from typing import Any, ClassVar, Final, NamedTuple

import orjson

from lanterloo.domain.codec import snapshot_to_json
from lanterloo.domain.events import Amended, Opened, Reseeded, Retracted, Settled
from lanterloo.domain.game import Step
from lanterloo.domain.state import State

from ..db.sessions import Connection
from .games import GameRow
from .reading import LATEST

_ROWS_TO_A_STATEMENT: Final = 2000


@dataclass(frozen=True)
class DerivedTable:
    """A table of derived rows. Each row has a game's id, and the version that made it."""

    name: str
    row: Any = None  # a named tuple of its columns, unless its projection is `Deferred`
    key: tuple[str, ...] = ()  # within a game
    copied: tuple[str, ...] = ()  # what it repeats of the game, to be filtered without a join
    merge: str = ""  # how a new row is added to the stored one, which is called `old`

    def insert(self, connection: Connection, game: GameRow, rows: Sequence[Any]) -> None:
        for first in range(0, len(rows), _ROWS_TO_A_STATEMENT):
            page = orjson.dumps(rows[first : first + _ROWS_TO_A_STATEMENT], default=_as_json)
            connection.execute(self._insert, [game.id, *self.copies(game), page.decode()])

    def copies(self, game: GameRow) -> tuple[object, ...]:
        """Give the values of the `copied` columns."""
        rules = game.opening.rules
        values = {
            "club_id": game.club_id,
            "played_on": game.details.played_on,
            "preset": rules.preset,
            "stake": rules.stake,
        }
        return tuple(values[column] for column in self.copied)

    def stored(self, connection: Connection, game_id: str, *more: str) -> list[tuple[Any, ...]]:
        """Read a game's rows in the order of their key: the row's columns, and then `more`."""
        names = [*self.row._fields, *more]
        listed = ", ".join(f"{n}::text" if n in ("state", "played_on") else n for n in names)
        query = (
            f"SELECT {listed} FROM {self.name} WHERE game_id = %s ORDER BY {', '.join(self.key)}"
        )
        return connection.execute(query, [game_id]).fetchall()

    def delete(self, connection: Connection, game_id: str, condition: str = "true") -> None:
        connection.execute(f"DELETE FROM {self.name} WHERE game_id = %s AND {condition}", [game_id])

    @cached_property
    def _insert(self) -> str:
        merge = f"ON CONFLICT (game_id, {', '.join(self.key)}) DO UPDATE SET {self.merge}"
        return f"""
            INSERT INTO {self.name} AS old (game_id, {", ".join(self.copied + self.row._fields)})
            SELECT %s, {"%s, " * len(self.copied)} {", ".join(self.row._fields)}
            FROM json_populate_recordset(NULL::{self.name}, %s::json) {merge if self.merge else ""}
        """


def _as_json(value: Any) -> object:
    if type(value) is Decimal:
        return str(value)
    if type(value) is SnapshotRow:
        return value._asdict() | {"state": orjson.Fragment(value.state)}
    return value._asdict()


class Projection(ABC):
    """A maker of derived rows, which gathers them from one game's steps and then stores them.

    It is not shown the events in the middle of a hand. It sees the whole hand when that is settled.
    """

    tables: ClassVar[tuple[DerivedTable, ...]]  # `rows_of` fills the first

    def __init__(self) -> None:
        self.rows: list[Any] = []
        self._back_to: State | None = None  # the earliest that a retraction has gone back to
        self._back_to_version = LATEST

    @abstractmethod
    def rows_of(self, step: Step) -> Sequence[Any]:
        """Give the new rows for one step."""

    @abstractmethod
    def undo(self, connection: Connection, game: GameRow, back_to: State) -> None:
        """Take whatever came after `back_to` out of the stored rows."""

    def add(self, step: Step) -> None:
        if isinstance(step.event, Retracted):
            to = step.event.to
            if to < self._back_to_version:
                self._back_to, self._back_to_version = step.after, to
            while self.rows and self.rows[-1].version > to:
                self.rows.pop()
        self.rows += self.rows_of(step)

    def gathered(self) -> dict[DerivedTable, Sequence[Any]]:
        """Give the rows for each table. After a whole log, they are all that the game has."""
        return {self.tables[0]: self.rows}

    def write(self, connection: Connection, game: GameRow) -> None:
        """Store the rows, under the game's lock."""
        if self._back_to:
            self.undo(connection, game, self._back_to)
        for table, rows in self.gathered().items():
            table.insert(connection, game, rows)


class Deferred(Projection):
    """A projection whose rows are too slow to make during a move, so the runner makes them.

    All that a move or a rebuild does is to remove those that are out of date.
    """

    def rows_of(self, step: Step) -> Sequence[Any]:
        return ()

    def gathered(self) -> dict[DerivedTable, Sequence[Any]]:
        return {}


class SnapshotRow(NamedTuple):
    """A game's state after one hand, as JSON."""

    hand: int
    version: int
    state: str


class Snapshots(Projection):
    """The projection of the state after each hand, so that a load need not fold the whole log."""

    tables = (DerivedTable("snapshots", SnapshotRow, ("hand",)),)

    def rows_of(self, step: Step) -> list[SnapshotRow]:
        event, after = step.event, step.after
        if not isinstance(event, Settled | Reseeded) or event.hand is None:
            return []
        return [
            SnapshotRow(event.hand, after.version, orjson.dumps(snapshot_to_json(after)).decode())
        ]

    def undo(self, connection: Connection, game: GameRow, back_to: State) -> None:
        self.tables[0].delete(connection, game.id, f"hand > {back_to.hands_ended:d}")


class SeatRow(NamedTuple):
    """The player who has one seat, and the version at which the seat was first taken."""

    seat: int
    version: int
    player_id: str


class Seats(Projection):
    """The projection of who took each seat, so that a player's games can be found."""

    tables = (DerivedTable("seats", SeatRow, ("seat",)),)

    def __init__(self) -> None:
        super().__init__()
        self._players: tuple[str, ...] = ()
        self._reseated = False  # a seat is now another player's

    def rows_of(self, step: Step) -> list[SeatRow]:
        event, before, after = step
        self._players = after.players
        if isinstance(event, Amended | Retracted):
            self._reseated |= any(map(ne, before.players, after.players))
        new = range(0 if isinstance(event, Opened) else len(before.players), len(after.players))
        return [SeatRow(seat, after.version, after.players[seat]) for seat in new]

    def gathered(self) -> dict[DerivedTable, Sequence[Any]]:
        rows = [row._replace(player_id=self._players[row.seat]) for row in self.rows]
        return {self.tables[0]: rows}

    def write(self, connection: Connection, game: GameRow) -> None:
        super().write(connection, game)
        if self._reseated:
            query = "UPDATE seats SET player_id = (%s::uuid[])[seat + 1] WHERE game_id = %s"
            connection.execute(query, [list(self._players), game.id])

    def undo(self, connection: Connection, game: GameRow, back_to: State) -> None:
        self.tables[0].delete(connection, game.id, f"seat >= {len(back_to.players):d}")

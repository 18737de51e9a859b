"""The tables that derive from the log: how rows of any of them are stored, read and dropped."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cache
from types import MappingProxyType
from typing import Any, Final, NamedTuple

import orjson

from ..statistics.hands import HandRow
from ..statistics.standings import StandingRow
from .games import GameRow
from .pool import Connection

_ROWS_TO_A_STATEMENT: Final = 2000


class SnapshotRow(NamedTuple):
    hand: int
    version: int
    state: str


class SeatRow(NamedTuple):
    seat: int
    version: int
    player_id: str


class Table(NamedTuple):
    name: str
    row: Any  # a named tuple of its columns
    key: tuple[str, ...]  # within a game
    copied: tuple[str, ...] = ()  # what it repeats of the game, to be filtered without a join
    merge: str = ""  # how a new row is added to the stored one, `old`


def _added(*columns: str) -> str:
    return ", ".join(f"{column} = old.{column} + excluded.{column}" for column in columns)


def _greater(record: str) -> str:
    return f"""
        {record} = greatest(old.{record}, excluded.{record}),
        {record}_hand = CASE WHEN excluded.{record} > old.{record}
            THEN excluded.{record}_hand ELSE old.{record}_hand END
    """


SEATS: Final = Table("seats", SeatRow, ("seat",))
SNAPSHOTS: Final = Table("snapshots", SnapshotRow, ("hand",))
HANDS: Final = Table("hands", HandRow, ("seat", "hand"))
STANDINGS: Final = Table(
    "standings",
    StandingRow,
    ("seat",),
    ("club_id", "played_on", "preset", "stake"),
    f"""
    version = excluded.version, net = excluded.net, winner = excluded.winner,
    {_added("hands", "at_risk", "looed", "hands_net", "net_squares")},
    {_greater("biggest_win")}, {_greater("biggest_loo")},
    outcomes = old.outcomes || substr(excluded.outcomes, length(old.outcomes) + 1)
    """,
)
TABLES: Final = (SEATS, SNAPSHOTS, HANDS, STANDINGS)


def copied_from(game: GameRow) -> dict[str, Any]:
    rules, played_on = game.opening.rules, game.opening.played_on
    return {
        "club_id": game.club_id,
        "played_on": played_on,
        "preset": rules.preset,
        "stake": rules.stake,
    }


class Inserts(NamedTuple):
    """Clauses for a WITH. They store their rows if an earlier clause, `game`, gives the id."""

    clauses: str = ""
    parameters: Mapping[str, object] = MappingProxyType({})


def inserts(game: GameRow, rows: Mapping[Table, Sequence[Any]]) -> Inserts:
    tables = tuple(table for table in rows if rows[table])
    sent = {t.name: orjson.dumps(rows[t], default=_as_json).decode() for t in tables}
    return Inserts(_clauses(tables), sent | copied_from(game))


def store(connection: Connection, game: GameRow, rows: Mapping[Table, Sequence[Any]]) -> None:
    """In one statement for all the tables, unless there are thousands of rows."""
    for first in range(0, max(map(len, rows.values())), _ROWS_TO_A_STATEMENT):
        part = {table: each[first : first + _ROWS_TO_A_STATEMENT] for table, each in rows.items()}
        clauses, parameters = inserts(game, part)
        statement = f"WITH game (id) AS (SELECT %(game)s::uuid) {clauses} SELECT"
        connection.execute(statement, {**parameters, "game": game.id}, prepare=True)


@cache
def _clauses(tables: tuple[Table, ...]) -> str:
    return "".join(f", new_{table.name} AS ({_insert(table)})" for table in tables)


def _insert(table: Table) -> str:
    own = table.row._fields
    values = ("game.id", *(f"%({column})s" for column in table.copied), *own)
    merge = f"ON CONFLICT (game_id, {', '.join(table.key)}) DO UPDATE SET {table.merge}"
    return f"""
        INSERT INTO {table.name} AS old (game_id, {", ".join(table.copied + own)})
        SELECT {", ".join(values)}
        FROM game, json_populate_recordset(NULL::{table.name}, %({table.name})s::json)
        {merge if table.merge else ""}
    """


def _as_json(value: Any) -> object:
    if type(value) is Decimal:
        return str(value)
    if type(value) is SnapshotRow:
        return value._asdict() | {"state": orjson.Fragment(value.state)}
    return value._asdict()


def stored(
    connection: Connection, table: Table, game_id: str, columns: Sequence[str] = ()
) -> list[tuple[Any, ...]]:
    """A game's rows in the order of their key: the table's own columns, then `columns`."""
    names = [*table.row._fields, *columns]
    listed = ", ".join(f"{n}::text" if n in ("state", "played_on") else n for n in names)
    query = f"SELECT {listed} FROM {table.name} WHERE game_id = %s ORDER BY {', '.join(table.key)}"
    return connection.execute(query, [game_id]).fetchall()


def drop(connection: Connection, table: Table, game_id: str, condition: str = "true") -> int:
    """Gives the number of rows dropped."""
    query = f"DELETE FROM {table.name} WHERE game_id = %s AND {condition}"
    return connection.execute(query, [game_id]).rowcount

"""The games table: one row a game, which is its lock and holds the head of its log."""

from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Any, Final, Literal, NamedTuple

import orjson

from lanterloo.domain.codec import Json, NewerFormat, event_from_json
from lanterloo.domain.events import Opened
from lanterloo.domain.rules.options import OPTIONS
from lanterloo.domain.state import State

from ..proof.chain import genesis
from .clubs import Club
from .pool import Connection


class Head(NamedTuple):
    version: int
    hash: bytes
    hands_ended: int
    open_disputes: int
    closed: bool
    voided: bool


class GameRow(NamedTuple):
    id: str
    club_id: str
    secret: bytes
    generations: list[int]
    opening: Opened
    head: Head

    def generation(self, seat: int) -> int:
        """How many times the seat's token has been replaced."""
        return self.generations[seat] if seat < len(self.generations) else 0


class ListedGame(NamedTuple):
    """A game in a list. Its opening stays JSON, so that one from a newer release can be listed."""

    id: str
    opening: Json
    head: Head


@dataclass(frozen=True)
class GameFilter:
    player: str | None = None
    preset: str | None = None
    status: Literal["open", "closed"] | None = None
    since: date | None = None
    until: date | None = None
    external_id: str | None = None
    disputed: bool | None = None


GAME_COLUMNS: Final = """
    g.id, g.club_id, g.secret, g.generations,
    (SELECT body::text FROM events WHERE game_id = g.id AND version = 1),
    g.version, g.hash, g.hands_ended, g.open_disputes, g.closed, g.voided
"""

_CONDITIONS: Final = {
    "player": """g.id IN (
        SELECT s.game_id FROM seats s JOIN players p ON p.id = s.player_id
        WHERE (SELECT coalesce(merged_into, id) FROM players WHERE id = %(player)s)
            IN (p.id, p.merged_into)
    )""",
    "preset": "g.preset = %(preset)s",
    "status": "g.closed = (%(status)s = 'closed')",
    "since": "g.played_on >= %(since)s",
    "until": "g.played_on <= %(until)s",
    "external_id": "g.external_id = %(external_id)s",
    "disputed": "(g.open_disputes > 0) = %(disputed)s",
}


def head_of(state: State, digest: bytes) -> Head:
    disputes = len(state.disputes)
    return Head(state.version, digest, state.hands_ended, disputes, state.closed, state.voided)


def new_game(game_id: str, club_id: str, secret: bytes, state: State) -> GameRow:
    """Give the row of a game whose log is still empty, and is about to reach `state`."""
    head = head_of(state, genesis(game_id))._replace(version=0)
    return GameRow(game_id, club_id, secret, [], state.opening, head)


def game_row(row: tuple[Any, ...]) -> GameRow:
    """Make a GameRow from a row of `GAME_COLUMNS`."""
    return GameRow(row[0], row[1], row[2], row[3], _opening(row[4]), Head(*row[5:]))


@lru_cache(maxsize=1024)
def _opening(body: str) -> Opened:
    event = event_from_json(orjson.loads(body))
    if not isinstance(event, Opened):
        raise ValueError("A log must start with its opening.")
    for name, option in OPTIONS.items():
        if not option.allows(value := getattr(event.rules, name)):
            raise NewerFormat(f"the rule {name}={value}")
    return event


def find_game(connection: Connection, game_id: str) -> GameRow | None:
    query = f"SELECT {GAME_COLUMNS} FROM games g WHERE g.id = %s"
    row = connection.execute(query, [game_id]).fetchone()
    return game_row(row) if row else None


def club_of_game(connection: Connection, game_id: str) -> Club:
    [row] = connection.execute(
        "SELECT c.id, c.name, c.secret FROM games g JOIN clubs c ON c.id = g.club_id"
        " WHERE g.id = %s",
        [game_id],
    )
    return Club(*row)


def lock_game(connection: Connection, game_id: str) -> None:
    """Held until the transaction ends. Appends wait for it."""
    connection.execute("SELECT FROM games WHERE id = %s FOR NO KEY UPDATE", [game_id])


def insert_game(connection: Connection, game: GameRow, import_key: bytes | None = None) -> bool:
    """False if the club has a game with this external id or import key, and it is not void."""
    opening = game.opening
    listed = [opening.rules.preset, opening.played_on, opening.external_id]
    inserted = connection.execute(
        """
        INSERT INTO games (
            id, club_id, secret, import_key, preset, played_on, external_id,
            version, hash, hands_ended, open_disputes, closed, voided
        ) VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s) ON CONFLICT DO NOTHING
        """,
        [game.id, game.club_id, game.secret, import_key, *listed, *game.head],
    )
    return bool(inserted.rowcount)


def set_generations(connection: Connection, game_id: str, generations: list[int]) -> None:
    query = "UPDATE games SET generations = %s::integer[] WHERE id = %s"
    connection.execute(query, [generations, game_id])


def list_games(
    connection: Connection,
    club_id: str,
    wanted: GameFilter,
    limit: int,
    after: tuple[date, str] | None = None,
    *,
    newest_first: bool = True,
) -> list[ListedGame]:
    """By the date played, then the order opened. `after` is the date and id of the last seen."""
    values = {name: value for name, value in vars(wanted).items() if value is not None}
    conditions = ["g.club_id = %(club)s", *(_CONDITIONS[name] for name in values)]
    beyond, order = ("<", "DESC") if newest_first else (">", "ASC")
    if after is not None:
        conditions.append(f"(g.played_on, g.id) {beyond} (%(day)s, %(id)s::uuid)")
        values |= {"day": after[0], "id": after[1]}
    rows = connection.execute(
        f"""
        SELECT {GAME_COLUMNS} FROM games g WHERE {" AND ".join(conditions)}
        ORDER BY g.played_on {order}, g.id {order} LIMIT %(limit)s
        """,
        values | {"club": club_id, "limit": limit},
    )
    return [ListedGame(row[0], orjson.loads(row[4]), Head(*row[5:])) for row in rows]


def seated_players(connection: Connection, game_ids: list[str]) -> dict[str, list[str]]:
    """The ids that each game's log has for its players, by seat."""
    rows = connection.execute(
        """
        SELECT game_id, array_agg(player_id::text ORDER BY seat) FROM seats
        WHERE game_id = ANY(%s::uuid[]) GROUP BY game_id
        """,
        [game_ids],
    )
    return dict(rows.fetchall())

"""The games table: a row for each game, which is its lock and holds the head of its log.

The row also holds a secret, from which the game's tokens derive, and the seed of its next deal.
"""

import hmac
import time
from functools import lru_cache
from secrets import token_hex
from typing import Any, Final, NamedTuple

import orjson
from psycopg.types.json import Jsonb

from lanterloo.domain.codec import Json, NewerFormat, details_from_json, event_from_json
from lanterloo.domain.events import Opened
from lanterloo.domain.rules.options import OPTIONS
from lanterloo.domain.state import State
from lanterloo.domain.table import Details, name_key

from ..db.sessions import Connection
from .chain import genesis

_START_OF_2026: Final = 1_767_225_600


class Head(NamedTuple):
    """The end of a game's log: its last version and hash, and how the game stands there."""

    version: int
    hash: bytes
    hands_ended: int
    open_disputes: int
    closed: bool
    voided: bool


class GameRow(NamedTuple):
    """A game's row in the games table, with the event that opened the game."""

    id: str
    club_id: str
    secret: bytes
    generations: list[int]
    opening: Opened
    head: Head
    next_seed: str | None = None
    amended: Details | None = None

    @property
    def details(self) -> Details:
        return self.amended or self.opening.details

    def generation(self, seat: int) -> int:
        """Give the number that tells a seat's token from those that it has replaced."""
        return self.generations[seat] if seat < len(self.generations) else 0


GAME_COLUMNS: Final = """
    g.id, g.club_id, g.secret, g.generations,
    (SELECT body::text FROM events WHERE game_id = g.id AND version = 1),
    g.version, g.hash, g.hands_ended, g.open_disputes, g.closed, g.voided, g.next_seed, g.amended
"""


def head_of(state: State, digest: bytes) -> Head:
    disputes = len(state.disputes)
    return Head(state.version, digest, state.hands_ended, disputes, state.closed, state.voided)


def new_game(game_id: str, club_id: str, secret: bytes, state: State) -> GameRow:
    """Give the row of a game whose log is still empty, and is about to reach `state`."""
    head = head_of(state, genesis(game_id))._replace(version=0)
    return GameRow(game_id, club_id, secret, [], state.opening, head)


def game_row(row: tuple[Any, ...]) -> GameRow:
    """Make a GameRow from a row of `GAME_COLUMNS`."""
    game_id, club_id, secret, generations, opening, *head, next_seed, amended = row
    details = details_from_json(amended) if amended else None
    return GameRow(
        game_id, club_id, secret, generations, _opening(opening), Head(*head), next_seed, details
    )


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


def find_games(connection: Connection, game_ids: list[str]) -> list[GameRow]:
    query = f"SELECT {GAME_COLUMNS} FROM games g WHERE g.id = ANY(%s::uuid[])"
    return [*map(game_row, connection.execute(query, [game_ids]))]


def lock_game(connection: Connection, game_id: str) -> None:
    """Lock a game's row until the transaction ends, so that other appends wait."""
    connection.execute("SELECT FROM games WHERE id = %s FOR NO KEY UPDATE", [game_id])


def insert_game(connection: Connection, game: GameRow, import_key: bytes | None = None) -> bool:
    """Store a new game's row, and say whether it went in.

    It does not if the club has a game, other than a void one, with this external id or import key.
    """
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


def detail_columns(state: State) -> tuple[str | None, Json, Json | None]:
    """Give what a game's row holds in `played_on`, `tags` and `amended` at this state."""
    tags = {name_key(tag): tag for tag in state.details.tags}
    amended = state.amended and {**state.amended._asdict(), "tags": list(state.amended.tags)}
    return state.details.played_on, tags, amended


def set_details(connection: Connection, game_id: str, state: State) -> None:
    played_on, tags, amended = detail_columns(state)
    connection.execute(
        "UPDATE games SET (played_on, tags, amended) = (%s, %s, %s) WHERE id = %s",
        [played_on, Jsonb(tags), amended and Jsonb(amended), game_id],
    )


def replacement_of(connection: Connection, game_id: str) -> str | None:
    """Find the game that has taken a void game's external id or import key, if one has."""
    found = connection.execute(
        """
        SELECT other.id FROM games g JOIN games other ON other.club_id = g.club_id
            AND (other.external_id = g.external_id OR other.import_key = g.import_key)
        WHERE g.id = %s AND other.id <> g.id AND NOT other.voided
        """,
        [game_id],
    ).fetchone()
    return found[0] if found else None


def set_generations(connection: Connection, game_id: str, generations: list[int]) -> None:
    query = "UPDATE games SET generations = %s::integer[] WHERE id = %s"
    connection.execute(query, [generations, game_id])


def seated_players(connection: Connection, game_ids: list[str]) -> dict[str, list[str]]:
    """Give the ids that each game's log has for its players, by seat."""
    rows = connection.execute(
        """
        SELECT game_id, array_agg(player_id::text ORDER BY seat) FROM seats
        WHERE game_id = ANY(%s::uuid[]) GROUP BY game_id
        """,
        [game_ids],
    )
    return dict(rows.fetchall())


def seated_ids(connection: Connection, game_id: str) -> list[str]:
    return seated_players(connection, [game_id])[game_id]


def seat_of(connection: Connection, game_id: str, player_id: str) -> int | None:
    """Find the seat of a player, or of anyone who was merged into them."""
    query = """
        SELECT seat FROM seats s JOIN players p ON p.id = s.player_id
        WHERE s.game_id = %s AND %s IN (p.id, p.merged_into)
    """
    row = connection.execute(query, [game_id, player_id]).fetchone()
    return row[0] if row else None


def fresh_seed() -> str:
    return token_hex(32)


def promised_seed(game: GameRow, hand: int) -> str:
    """Give the seed that a hosted game has committed to for its next hand, which is `hand`."""
    # Before schema revision 0004, seeds derived from the secret.
    return game.next_seed or _derive(game.secret, f"seed/{hand}")


def fresh_generation(last: int) -> int:
    """Number a seat's new token by the clock, since a restore would make a count repeat itself."""
    return max(int(time.time()) - _START_OF_2026, last + 1)


def signed(game: GameRow, claim: str) -> str:
    """Make a token: the claim, readable by anyone, then 128 bits that only the secret gives."""
    return f"{claim}_{_derive(game.secret, f'token/{claim}')[:32]}"


def _derive(secret: bytes, purpose: str) -> str:
    return hmac.digest(secret, purpose.encode(), "sha256").hex()

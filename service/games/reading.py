"""Reading a game, always through the viewer's view: its state, its log, a list."""

from datetime import date
from typing import Annotated

from lanterloo.domain.events import Retracted
from lanterloo.domain.sight import Sight

from ..access.callers import Caller, View, viewed
from ..context import Service
from ..db.pool import Connection
from ..errors import Problem
from ..log import games, reading
from ..log.games import GameRow
from ..log.reading import LATEST
from ..players.schemas import PlayerName, player_name
from ..players.sql import players_by_id, players_of
from . import listing
from .answers import (
    GameHeading,
    GameState,
    StoredEvent,
    game_heading,
    game_state,
    stored_event,
    turn_began,
)
from .listing import GameFilter


class GameSummary(GameHeading):
    preset: str
    players: Annotated[list[PlayerName], "By seat."]
    hands: Annotated[int, "How many have ended."]
    open_disputes: int


def read_state(
    service: Service, caller: Caller, game_id: str, asked: View | None, version: int | None = None
) -> GameState:
    """Give a game's state as the caller may see it: now, or as it was at `version`."""
    with service.database.connection() as connection:
        row, sight = viewed(connection, caller, game_id, asked)
        if version is not None and version > row.head.version:
            detail = f"The game has no version {version}: it is at {row.head.version}."
            raise Problem("not_found", detail)
        loaded = service.log.read(connection, row, version or LATEST)
        players = players_of(connection, loaded.state.players)
    return game_state(row.id, loaded.game(sight).state, players, turn_began(loaded.entries))


def read_events(
    service: Service, caller: Caller, game_id: str, asked: View | None, after: int, limit: int
) -> list[StoredEvent]:
    with service.database.connection() as connection:
        return events_after(connection, *viewed(connection, caller, game_id, asked), after, limit)


def events_after(
    connection: Connection, game: GameRow, sight: Sight, after: int, limit: int
) -> list[StoredEvent]:
    if after >= game.head.version:
        return []
    last = min(after + limit, game.head.version)
    recorded = game.opening.mode == "recorded"
    # Going backwards, an event stands unless a retraction met so far went back beyond it.
    stands_to = reading.furthest_retraction(connection, game, last) if recorded else LATEST
    events = []
    for entry in reversed([*reading.entries(connection, game.id, after + 1, last)]):
        events.append(stored_event(entry, sight, entry.version > stands_to))
        if isinstance(entry.event, Retracted):
            stands_to = min(stands_to, entry.event.to)
    return events[::-1]


def list_games(
    service: Service,
    caller: Caller,
    wanted: GameFilter,
    limit: int,
    after: tuple[date, str] | None = None,
) -> list[GameSummary]:
    with service.database.connection() as connection:
        rows = listing.list_games(connection, caller.club.id, wanted, limit, after)
        seats = games.seated_players(connection, [row.id for row in rows])
        players = players_by_id(connection, list({each for ids in seats.values() for each in ids}))
    return [
        {
            **game_heading(row.id, row.opening, row.head.version, row.head.closed, row.head.voided),
            "preset": row.opening["rules"]["preset"],
            "players": [player_name(players[each]) for each in seats[row.id]],
            "hands": row.head.hands_ended,
            "open_disputes": row.head.open_disputes,
        }
        for row in rows
    ]

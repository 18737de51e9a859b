"""Reading a game, always through the viewer's view: its state, its log, a list."""

from datetime import date
from typing import Annotated, NamedTuple

from lanterloo.domain.events import Retracted
from lanterloo.domain.sight import Sight

from ..errors import Problem
from ..shapes.events import StoredEvent, stored_event
from ..shapes.players import PlayerName, player_name
from ..shapes.states import GameHeading, GameState, game_heading, game_state, turn_began
from ..storage import games, log
from ..storage.games import GameFilter, GameRow
from ..storage.log import LATEST
from ..storage.players import players_by_id
from ..storage.pool import Connection
from .access import Asked, Caller, check_seat_exists, no_such_game, view_for
from .roster import players_of
from .service import Service


class GameSummary(GameHeading):
    preset: str
    players: Annotated[list[PlayerName], "By seat."]
    hands: Annotated[int, "How many have ended."]
    open_disputes: int


class Viewed(NamedTuple):
    game: GameRow
    sight: Sight


def viewed(connection: Connection, caller: Caller, game_id: str, asked: Asked) -> Viewed:
    """Find a game that the caller may see, and work out which of its cards they see."""
    game = games.find_game(connection, game_id)
    if game is None:
        raise no_such_game(caller)
    view = view_for(caller, game, asked)
    if asked.seat is not None and asked.seat >= len(game.opening.players):
        check_seat_exists(asked.seat, len(games.seated_players(connection, [game.id])[game.id]))
    return Viewed(game, view.sight_of(game))


def read_state(
    service: Service, caller: Caller, game_id: str, asked: Asked, version: int | None = None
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
    service: Service, caller: Caller, game_id: str, asked: Asked, after: int, limit: int
) -> list[StoredEvent]:
    with service.database.connection() as connection:
        return events_after(connection, viewed(connection, caller, game_id, asked), after, limit)


def events_after(connection: Connection, view: Viewed, after: int, limit: int) -> list[StoredEvent]:
    game, sight = view
    if after >= game.head.version:
        return []
    last = min(after + limit, game.head.version)
    recorded = game.opening.mode == "recorded"
    # Going backwards, an event stands unless a retraction met so far went back beyond it.
    stands_to = log.furthest_retraction(connection, game, last) if recorded else LATEST
    events = []
    for entry in reversed([*log.entries(connection, game.id, after + 1, last)]):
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
        rows = games.list_games(connection, caller.club.id, wanted, limit, after)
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

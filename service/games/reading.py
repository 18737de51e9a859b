"""Reading a game's state and its events, as one viewer sees them."""

from collections.abc import Callable, Sequence

from lanterloo.domain.events import Amended, Retracted
from lanterloo.domain.sight import Sight

from ..access.callers import Caller, View, viewed
from ..context import Service
from ..db.sessions import Connection
from ..errors import Problem
from ..log.chain import Entry
from ..log.games import GameRow
from ..log.reading import LATEST, Run, entries_in, furthest_retractions
from ..log.turns import turn_began
from ..players.sql import players_of
from .answers import GameState, StoredEvent, game_state, stored_event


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


def events_after(
    connection: Connection, game: GameRow, sight: Sight, after: int, limit: int
) -> list[StoredEvent]:
    """Give a page of one game's log."""
    if after >= game.head.version:
        return []
    run = Run(game, after + 1, min(after + limit, game.head.version))
    return events_in(connection, [run], lambda _: sight)[game.id]


def events_in(
    connection: Connection, runs: Sequence[Run], sight_of: Callable[[GameRow], Sight]
) -> dict[str, list[StoredEvent]]:
    """Give a run of each game's events as the viewer sees them, marking those retracted."""
    found, retracted_to = entries_in(connection, runs), furthest_retractions(connection, runs)
    return {
        game.id: _marked(found[game.id], sight_of(game), retracted_to.get(game.id, LATEST))
        for game, _, _ in runs
    }


def _marked(run: list[Entry], sight: Sight, stands_to: int) -> list[StoredEvent]:
    # Going backwards, an event stands unless a retraction met so far went back beyond it.
    events = []
    for entry in reversed(run):
        is_a_detail = isinstance(entry.event, Amended) and entry.event.seat is None
        events.append(stored_event(entry, sight, entry.version > stands_to and not is_a_detail))
        if isinstance(entry.event, Retracted):
            stands_to = min(stands_to, entry.event.to)
    return events[::-1]

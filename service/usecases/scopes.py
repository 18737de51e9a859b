"""Turning the filters of a request for statistics into the club's own players and games."""

from datetime import date
from typing import NamedTuple

from ..shapes.players import PlayerName
from ..storage.games import find_game
from ..storage.pool import Connection
from ..storage.statistics import Scope
from .access import Caller, no_such_game
from .people import person_of


class Filters(NamedTuple):
    player: str | None = None
    opponent: str | None = None
    game: str | None = None
    preset: str | None = None
    since: date | None = None
    until: date | None = None


def scope_of(
    connection: Connection, caller: Caller, filters: Filters
) -> tuple[Scope, dict[str, PlayerName]]:
    """Also who the `player` and the `opponent` are. Another club's player or game is refused."""
    player, opponent, game = filters[:3]
    people = {
        role: person_of(connection, caller, given)
        for role, given in (("player", player), ("opponent", opponent))
        if given is not None
    }
    if game is not None and not ((row := find_game(connection, game)) and caller.belongs_to(row)):
        raise no_such_game(caller)
    ids = {role: person.ids for role, person in people.items()}
    scope = Scope(caller.club.id, ids.get("player"), ids.get("opponent"), *filters[2:])
    return scope, {role: {"id": each.id, "name": each.name} for role, each in people.items()}

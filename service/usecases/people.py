"""Making, finding, renaming, merging and erasing a club's players."""

from ..errors import Problem
from ..storage import players
from ..storage.players import Person
from ..storage.pool import Connection
from .access import Caller


def person_of(connection: Connection, caller: Caller, player_id: str) -> Person:
    """The same refusal whether the player is another club's or not there at all."""
    person = players.find_person(connection, caller.club.id, player_id)
    if person is None:
        raise Problem("not_found", f"There is no player {player_id}.")
    return person

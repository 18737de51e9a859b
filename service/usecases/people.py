"""Making, finding, renaming, merging and erasing a club's players."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated, Any, TypedDict

from lanterloo.domain.table import Player

from ..errors import Problem, invalid
from ..ids import new_id
from ..storage import players
from ..storage.clubs import lock_club
from ..storage.idempotency import Idempotency, recall, remember
from ..storage.players import Person
from ..storage.pool import Connection
from .access import Caller
from .service import Service


class PlayerProfile(TypedDict):
    id: str
    name: Annotated[str | None, "Null once the player is erased."]
    external_id: str | None
    merged: Annotated[list[str], "The ids of the players merged into this one."]


def profile(person: Person) -> PlayerProfile:
    player_id, name, external_id, merged = person
    return {"id": player_id, "name": name, "external_id": external_id, "merged": merged}


def person_of(connection: Connection, caller: Caller, player_id: str) -> Person:
    """The same refusal whether the player is another club's or not there at all."""
    person = players.find_person(connection, caller.club.id, player_id)
    if person is None:
        raise Problem("not_found", f"There is no player {player_id}.")
    return person


def read_player(service: Service, caller: Caller, player_id: str) -> PlayerProfile:
    with service.database.connection() as connection:
        return profile(person_of(connection, caller, player_id))


def list_players(
    service: Service, caller: Caller, wanted: Sequence[Player], limit: int, after: str | None
) -> list[PlayerProfile]:
    """Those who match all of `wanted`."""
    club = caller.club.id
    with service.database.connection() as connection:
        matches = [
            {str(found.id) for found in players.matching_players(connection, club, each)}
            for each in wanted
        ]
        among = list(set.intersection(*matches)) if matches else None
        return list(map(profile, players.list_people(connection, club, among, limit, after)))


def create_player(
    service: Service, caller: Caller, player: Player, request: Idempotency | None
) -> PlayerProfile:
    with _changing_players(service, caller) as connection:
        outcome = recall(connection, request) or _create(connection, caller, player, request)
        return profile(person_of(connection, caller, outcome["player"]))


def _create(
    connection: Connection, caller: Caller, player: Player, request: Idempotency | None
) -> dict[str, Any]:
    club, outcome = caller.club.id, {"player": new_id()}
    if player.external_id and players.matching_players(connection, club, player):
        detail = f"The club already has a player with the external id {player.external_id}."
        raise Problem("external_id_taken", detail)
    remember(connection, request, outcome)
    players.insert_player(connection, club, replace(player, id=outcome["player"]))
    return outcome


def rename_player(service: Service, caller: Caller, player_id: str, name: str) -> PlayerProfile:
    with _changing_players(service, caller) as connection:
        person = person_of(connection, caller, player_id)
        if person.name is None:
            raise invalid({"/name": "This player was erased, and cannot be named again."})
        players.rename(connection, caller.club.id, person.id, name)
    return profile(person._replace(name=name))


def merge_players(
    service: Service, caller: Caller, player_id: str, into: str, request: Idempotency | None
) -> PlayerProfile:
    if player_id == into:
        raise invalid({"/into": "A player cannot be merged into themselves."})
    with _changing_players(service, caller) as connection:
        gone, kept = person_of(connection, caller, player_id), person_of(connection, caller, into)
        if recall(connection, request) is None:
            remember(connection, request, {"player": kept.id})
            if gone.id != kept.id:
                _check_may_merge(connection, gone, kept)
                players.merge(connection, gone, kept)
        return profile(person_of(connection, caller, into))


def _check_may_merge(connection: Connection, gone: Person, kept: Person) -> None:
    if gone.name is None or kept.name is None:
        raise invalid({"/into": "An erased player cannot be merged: it would name them again."})
    if game := players.shared_game(connection, gone, kept):
        detail = f"{gone.name} and {kept.name} are two people: both have a seat in game {game}."
        raise invalid({"/into": detail})


def erase_player(service: Service, caller: Caller, player_id: str) -> PlayerProfile:
    with _changing_players(service, caller) as connection:
        person = person_of(connection, caller, player_id)
        players.erase(connection, person)
    return profile(person._replace(name=None, external_id=None))


@contextmanager
def _changing_players(service: Service, caller: Caller) -> Iterator[Connection]:
    """The club's lock also makes a twin request wait until the first has stored."""
    with service.database.connection() as connection, connection.transaction():
        lock_club(connection, caller.club.id)
        yield connection

"""The routes of players: listing, making, renaming, merging and erasing them, and their tokens."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated, Any, NotRequired, TypedDict

from flask import Response
from marshmallow import ValidationError, validates_schema

from lanterloo.domain.table import Player

from ..access.callers import READERS, REFEREES, WRITERS, Caller
from ..access.calls import Call
from ..access.clubs import end_token_of, insert_key, lock_club, new_key_id
from ..db.idempotency import Idempotency, recall, remember
from ..db.sessions import Connection
from ..errors import Problem, invalid
from ..http.fields import Id, Label, Name, RequestSchema, about
from ..http.paging import Cursor, Page, Paged, page
from ..http.routing import Routes, json_response
from ..ids import new_id
from . import sql
from .schemas import ComputerLevel
from .sql import Person, person_of

player_routes = Routes(
    "Players", "A log holds a player's id and never a name, so names can change."
)


class PlayerProfile(TypedDict):
    id: str
    name: Annotated[str | None, "Null once the player is erased."]
    external_id: str | None
    merged: Annotated[list[str], "The ids of the players merged into this one."]
    computer: NotRequired[ComputerLevel]


class PlayerToken(TypedDict):
    player: Annotated[str, "The player's id."]
    token: Annotated[str, "It is shown only here."]


class EndedToken(TypedDict):
    player: Annotated[str, "The player's id."]
    ended: Annotated[bool, "Whether the player had a token."]


class PlayersQuery(Paged):
    name = Name(metadata=about("A present or former name, in any case, spacing or Unicode form."))
    external_id = Label()
    cursor = Cursor(Id())


class Renaming(RequestSchema):
    """Changes only what it gives."""

    name = Name(metadata=about("Players may share a name.", examples=["Ann"]))
    external_id = Label(allow_none=True, metadata=about("Unique in the club. Null removes it."))
    alias = Name(metadata=about("Another name that is to find them, as a former name does."))

    @validates_schema
    def _changes_something(self, loaded: dict[str, Any], **_: Any) -> None:
        if not loaded:
            raise ValidationError("Give a name, an external_id or an alias.", "name")


class NewPlayer(RequestSchema):
    name = Name(required=True, metadata=about("Players may share a name.", examples=["Ann"]))
    external_id = Label(allow_none=True, metadata=about("Your own id, unique in the club."))


class Merging(RequestSchema):
    into = Id(required=True, metadata=about("The player who remains."))


@player_routes.route("GET", "/v1/players", who=READERS, query=PlayersQuery)
def list_players(call: Call) -> Page[PlayerProfile]:
    """List the club's players

    They come in the order they were made. A former or merged name still finds its player.
    """
    query, limit = call.query, call.query["limit"]
    wanted = [Player(**{key: query[key]}) for key in ("name", "external_id") if key in query]
    [after] = query.get("cursor", [None])
    club = call.caller.club.id
    with call.connection() as connection:
        matches = [
            {str(each.id) for each in sql.matching_players(connection, club, w)} for w in wanted
        ]
        among = list(set.intersection(*matches)) if matches else None
        found = sql.list_people(connection, club, among, limit + 1, after)
    return page([*map(_profile, found)], limit, lambda player: [player["id"]])


@player_routes.route(
    "POST",
    "/v1/players",
    who=WRITERS,
    body=NewPlayer,
    answer=PlayerProfile,
    status=201,
    headers=["Idempotency-Key"],
    errors=["external_id_taken"],
)
def create_player(call: Call) -> Response:
    """Make a player

    This always makes a new one, even if another has the name. Opening a game also makes players.
    """
    player, once = Player(**call.body), call.idempotency()
    with _changing_players(call) as connection:
        outcome = recall(connection, once) or _create(connection, call.caller, player, once)
        made = _profile(person_of(connection, call.caller, outcome["player"]))
    return json_response(made, 201, Location=f"/v1/players/{made['id']}")


@player_routes.route("GET", "/v1/players/<player>", who=("player", *READERS))
def read_player(call: Call, player: str) -> PlayerProfile:
    """Read a player

    The id of a player who was merged away gives the one who remains.
    """
    with call.connection() as connection:
        return _profile(person_of(connection, call.caller, player))


@player_routes.route(
    "PATCH", "/v1/players/<player>", who=WRITERS, body=Renaming, errors=["external_id_taken"]
)
def rename_player(call: Call, player: str) -> PlayerProfile:
    """Rename a player, or change their external id

    An old name still finds them. An old external id does not, and is free for another player.
    """
    club, changes = call.caller.club.id, call.body
    with _changing_players(call) as connection:
        person = person_of(connection, call.caller, player)
        if person.name is None:
            detail = "This player was erased, and cannot be named again."
            raise invalid({f"/{field}": detail for field in changes})
        if "external_id" in changes:
            _check_is_free(connection, club, changes["external_id"], person.id)
            sql.set_external_id(connection, person, changes["external_id"])
        if "name" in changes:
            sql.rename(connection, club, person, changes["name"])
        if "alias" in changes:
            sql.add_alias(connection, club, person, changes.pop("alias"))
    return _profile(person._replace(**changes))


@player_routes.route(
    "POST", "/v1/players/<player>/merge", who=REFEREES, body=Merging, headers=["Idempotency-Key"]
)
def merge_players(call: Call, player: str) -> PlayerProfile:
    """Merge a player into another

    The answer is the player who remains, who has the games, names and ids of both. A merge cannot
    be undone, and is refused for two players who share a game.
    """
    into, once = call.body["into"], call.idempotency()
    if player == into:
        raise invalid({"/into": "A player cannot be merged into themselves."})
    with _changing_players(call) as connection:
        gone, kept = (person_of(connection, call.caller, each) for each in (player, into))
        if recall(connection, once) is None:
            remember(connection, once, {"player": kept.id})
            if gone.id != kept.id:
                _check_may_merge(connection, gone, kept)
                sql.merge(connection, gone, kept)
        return _profile(person_of(connection, call.caller, into))


@player_routes.route("DELETE", "/v1/players/<player>", who=REFEREES)
def erase_player(call: Call, player: str) -> PlayerProfile:
    """Erase a player's names

    This removes every name and external id of the player, and of anyone merged into them. Their
    games, figures and proofs remain, under the id alone. Notes and titles are in the log, and stay.
    """
    with _changing_players(call) as connection:
        person = person_of(connection, call.caller, player)
        sql.erase(connection, person)
    return _profile(person._replace(name=None, external_id=None))


@player_routes.route(
    "POST", "/v1/players/<player>/token", who=WRITERS, status=201, headers=["Idempotency-Key"]
)
def replace_player_token(call: Call, player: str) -> PlayerToken:
    """Give a player a token of their own

    It ends their last one. In each game where they have a seat it is that seat's token, and it may
    also leave. It lists their games, and reads their own figures and the leaderboard.
    """
    once = call.idempotency()
    with _changing_players(call) as connection:
        if (outcome := recall(connection, once)) is None:
            person = person_of(connection, call.caller, player)
            if person.name is None:
                raise invalid({"": "This player was erased, and cannot have a token."})
            _check_is_no_computer(person)
            outcome = {"player": person.id, "id": new_key_id("player")}
            remember(connection, once, outcome)
            end_token_of(connection, person.id)
            token = call.key_for(outcome["id"])
            insert_key(connection, call.caller.club.id, token, "player", player_id=person.id)
    return {"player": outcome["player"], "token": call.key_for(outcome["id"])}


@player_routes.route("DELETE", "/v1/players/<player>/token", who=WRITERS)
def end_player_token(call: Call, player: str) -> EndedToken:
    """End a player's token

    The share links made with it end too.
    """
    with _changing_players(call) as connection:
        person = person_of(connection, call.caller, player)
        _check_is_no_computer(person)
        return {"player": person.id, "ended": end_token_of(connection, person.id)}


def _check_is_no_computer(person: Person) -> None:
    if person.computer:
        raise invalid({"": "The service plays for a computer, so it has no token."})


def _create(
    connection: Connection, caller: Caller, player: Player, once: Idempotency | None
) -> dict[str, Any]:
    club, outcome = caller.club.id, {"player": new_id()}
    _check_is_free(connection, club, player.external_id, outcome["player"])
    remember(connection, once, outcome)
    sql.insert_player(connection, club, replace(player, id=outcome["player"]))
    return outcome


def _check_is_free(
    connection: Connection, club_id: str, external_id: str | None, player_id: str
) -> None:
    """Refuse to give a player an external id that finds another."""
    if external_id is None:
        return
    for holder in sql.matching_players(connection, club_id, Player(external_id=external_id)):
        if holder.id != player_id:
            detail = (
                f"The club already has a player with the external id {external_id}: {holder}. "
                "Choose another id, or merge the two if they are one person."
            )
            raise Problem("external_id_taken", detail)


def _check_may_merge(connection: Connection, gone: Person, kept: Person) -> None:
    if gone.name is None or kept.name is None:
        raise invalid({"/into": "An erased player cannot be merged: it would name them again."})
    if gone.computer != kept.computer:
        raise invalid({"/into": "A computer can be merged only with another of its own level."})
    if game := sql.shared_game(connection, gone, kept):
        detail = f"{gone.name} and {kept.name} are two people: both have a seat in game {game}."
        raise invalid({"/into": detail})


@contextmanager
def _changing_players(call: Call) -> Iterator[Connection]:
    """Open a transaction under the club's lock, which also makes a repeated request wait."""
    club_id = call.caller.club.id
    with call.service.database.storing(club_id) as connection, connection.transaction():
        lock_club(connection, club_id)
        yield connection


def _profile(person: Person) -> PlayerProfile:
    player_id, name, external_id, merged, computer = person
    profile = PlayerProfile(id=player_id, name=name, external_id=external_id, merged=merged)
    if computer:
        profile["computer"] = computer
    return profile

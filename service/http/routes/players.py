"""A club's players."""

from flask import Response

from lanterloo.domain.table import Player

from ...shapes.fields import Id, Line, Name, Shape, about
from ...usecases import people
from ...usecases.access import READERS, REFEREES, WRITERS
from ...usecases.people import PlayerProfile
from ..calls import Call
from ..queries import Cursor, Page, Paged, page
from ..routing import Routes, json_response

routes = Routes("Players", "A log holds a player's id and never a name, so names can change.")


class PlayersQuery(Paged):
    name = Name(metadata=about("A name now or before, whatever its case, spacing or Unicode form."))
    external_id = Line()
    cursor = Cursor(Id())


class Renaming(Shape):
    name = Name(required=True, metadata=about("Players may share a name.", examples=["Ann"]))


class NewPlayer(Renaming):
    external_id = Line(allow_none=True, metadata=about("The client's own, unique in the club."))


class Merging(Shape):
    into = Id(required=True, metadata=about("The player who remains."))


@routes.route("GET", "/v1/players", who=READERS, query=PlayersQuery)
def list_players(call: Call) -> Page[PlayerProfile]:
    """List the club's players

    In the order they were made. A name that was changed or merged away still finds its player.
    """
    query, limit = call.query, call.query["limit"]
    wanted = [Player(**{key: query[key]}) for key in ("name", "external_id") if key in query]
    [after] = query.get("cursor", [None])
    found = people.list_players(call.service, call.caller, wanted, limit + 1, after)
    return page(found, limit, lambda player: [player["id"]])


@routes.route(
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
    made = people.create_player(call.service, call.caller, Player(**call.body), call.idempotency())
    return json_response(made, 201, Location=f"/v1/players/{made['id']}")


@routes.route("GET", "/v1/players/<player>", who=READERS)
def read_player(call: Call, player: str) -> PlayerProfile:
    """Read a player

    The id of a player who was merged away gives the one who remains.
    """
    return people.read_player(call.service, call.caller, player)


@routes.route("PATCH", "/v1/players/<player>", who=WRITERS, body=Renaming)
def rename_player(call: Call, player: str) -> PlayerProfile:
    """Rename a player

    The old name still finds them.
    """
    return people.rename_player(call.service, call.caller, player, call.body["name"])


@routes.route(
    "POST", "/v1/players/<player>/merge", who=REFEREES, body=Merging, headers=["Idempotency-Key"]
)
def merge_players(call: Call, player: str) -> PlayerProfile:
    """Merge a player into another

    The one who remains has the games, names and ids of both, and is the answer. It cannot be
    undone, and is refused for two who share a game.
    """
    into = call.body["into"]
    return people.merge_players(call.service, call.caller, player, into, call.idempotency())


@routes.route("DELETE", "/v1/players/<player>", who=REFEREES)
def erase_player(call: Call, player: str) -> PlayerProfile:
    """Erase a player's names

    Every name and external id goes, with those of anyone merged into them. Their games, figures
    and proofs stand, under the bare id. Notes and titles are part of the log, and stay.
    """
    return people.erase_player(call.service, call.caller, player)

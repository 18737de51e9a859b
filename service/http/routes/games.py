"""Opening games, listing them, and reading their state."""

from hashlib import sha256

import orjson
from flask import Response, request

from ...shapes.fields import MAX_VERSION, Day, Id, about
from ...shapes.states import GameState
from ...shapes.tables import NewGame
from ...usecases import opening, reading
from ...usecases.access import READERS, WRITERS
from ...usecases.opening import OpenedGame
from ...usecases.reading import GameSummary
from ..calls import Call
from ..queries import Cursor, GameFilters, Number, Page, Paged, Viewing, game_filter, page
from ..routing import Routes, json_response

game_routes = Routes("Games", "A game is a log of events, and its state is their fold.")


class GamesQuery(GameFilters, Paged):
    cursor = Cursor(Day(), Id())


class StateQuery(Viewing):
    at = Number(1, MAX_VERSION, metadata=about("The state as it was at this version."))


@game_routes.route(
    "POST",
    "/v1/games",
    who=WRITERS,
    body=NewGame,
    answer=OpenedGame,
    status=201,
    headers=["Idempotency-Key"],
    errors=["invalid_rules", "invalid_deal", "ambiguous_player", "external_id_taken", "not_found"],
)
def open_game(call: Call) -> Response:
    """Open a game

    Players are made on first use. A hosted game's answer has a token for each seat.
    """
    mode, table = call.body
    game = opening.open_game(call.service, call.caller, mode, table, call.idempotency())
    return json_response(game, 201, Location=f"/v1/games/{game['id']}")


@game_routes.route("GET", "/v1/games", who=READERS, query=GamesQuery)
def list_games(call: Call) -> Page[GameSummary]:
    """List the club's games

    The latest played comes first. `disputed=true` gives a referee those with open disputes.
    """
    limit, after = call.query["limit"], call.query.get("cursor")
    games = reading.list_games(call.service, call.caller, game_filter(call.query), limit + 1, after)
    return page(games, limit, lambda game: (game["played_on"], game["id"]))


@game_routes.route(
    "GET",
    "/v1/games/<game>",
    query=StateQuery,
    answer=GameState,
    headers=["If-None-Match"],
    also={304: "The state is the one that `If-None-Match` names."},
)
def read_state(call: Call, game: str) -> Response:
    """Read a game's state

    Cards that the viewer may not see are `??`, at every version. The `ETag` serves
    `If-None-Match` here, and `If-Match` on a move.
    """
    state = reading.read_state(call.service, call.caller, game, call.asked, call.query.get("at"))
    body = orjson.dumps(state)
    # It is made from the answer itself, so it can tell the viewer nothing that the answer hides.
    etag = f"{state['version']}-{sha256(body).hexdigest()[:16]}"
    headers = {"ETag": f'"{etag}"', "Cache-Control": "private, no-cache", "Vary": "Authorization"}
    if request.headers.get("If-None-Match") and request.if_none_match.contains_weak(etag):
        return Response(status=304, headers=headers)
    return Response(body, headers=headers, content_type="application/json")

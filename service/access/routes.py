"""The routes of credentials: what one is and may see, new seat tokens, and share links."""

import time
from datetime import UTC, datetime
from typing import Annotated, Literal, NotRequired, TypedDict

from ..db.idempotency import recall, remember
from ..errors import Problem, invalid
from ..http.fields import Integer, Keywords, Seat, Timestamp, about
from ..http.routing import Routes
from ..log.chain import timestamp
from ..log.games import fresh_generation, lock_game, seated_ids, set_generations
from .callers import (
    ANYONE,
    SEATED,
    WRITERS,
    View,
    check_seat_exists,
    may_see_seat,
    may_share,
    own_game,
    view_for,
    viewed,
)
from .calls import Call, Viewing, asked_view
from .tokens import seat_token, share_token

access_routes = Routes("Access", "Check a credential, or make a seat's token or a share link.")

_DAY = 24 * 60 * 60


class Identity(TypedDict):
    role: Annotated[str, Keywords(enum=list(ANYONE[1:])), "A `guest` has a share link."]
    club: Annotated[str | None, "The name of the club of a key or a player's token."]
    game: Annotated[str | None, "The game of a seat token or a share link."]
    seat: int | None
    player: NotRequired[Annotated[str, "The id of the player whose own token it is."]]


class SeatToken(TypedDict):
    seat: int
    token: str


class ShareLink(TypedDict):
    token: Annotated[str, "Send it as a bearer token, or to the stream as `?share=`."]
    url: Annotated[str, "The game's page. The token comes after `#`, so no server is sent it."]
    seat: Annotated[int | None, "The seat whose cards it shows."]
    reach: Annotated[
        Literal["public", "settled", "all"],
        "Whose other cards it shows: nobody's, the settled hands' or all.",
    ]
    expires_at: Timestamp


class Views(TypedDict):
    """What a credential sees of a game by default, and which other views it may ask for."""

    seat: Annotated[int | None, "The seat whose cards it sees."]
    reach: Annotated[
        Literal["public", "settled", "all"],
        "Whose other cards it sees: nobody's, the settled hands' or all.",
    ]
    seats: Annotated[list[int], "The seats that it may ask for with `?seat=`."]
    may_share: bool


class NewShareLink(Viewing):
    """A request for a share link. It shows its maker's view, or another that they may see."""

    seat = Seat(metadata=about("Show the game as this seat sees it."))
    expires_in = Integer(
        1, 90 * _DAY, load_default=7 * _DAY, metadata=about("Its life in seconds.")
    )


@access_routes.route("GET", "/v1/me", who=ANYONE[1:])
def identify(call: Call) -> Identity:
    """Check a credential"""
    caller = call.caller
    club = None if caller.game else caller.club.name
    identity = Identity(role=caller.role, club=club, game=caller.game, seat=caller.view.seat)
    if caller.player:
        identity["player"] = caller.player
    return identity


@access_routes.route("GET", "/v1/games/<game>/views")
def list_views(call: Call, game: str) -> Views:
    """Ask which views of a game a credential allows"""
    caller = call.caller
    with call.connection() as connection:
        row, _ = viewed(connection, caller, game, None)
        belongs = caller.belongs_to(row)
        seats = range(len(seated_ids(connection, game)) if belongs else 0)
    view = view_for(caller, row, None)
    return {
        "seat": view.seat,
        "reach": view.reach,
        "seats": [seat for seat in seats if may_see_seat(caller, row, seat)],
        "may_share": belongs and may_share(caller, row),
    }


@access_routes.route(
    "POST",
    "/v1/games/<game>/seats/<int:seat>/token",
    who=WRITERS,
    status=201,
    headers=["Idempotency-Key"],
)
def replace_seat_token(call: Call, game: str, seat: int) -> SeatToken:
    """Replace a seat's token

    The old token stops working, and so do the share links made with it.
    """
    once = call.idempotency()
    storing = call.service.database.storing(call.caller.club.id, game)
    with storing as connection, connection.transaction():
        own_game(connection, call.caller, game)  # A stranger must not be able to lock it.
        lock_game(connection, game)  # This also makes a twin request wait.
        row, seats = own_game(connection, call.caller, game), len(seated_ids(connection, game))
        if row.opening.mode != "hosted" or seat >= seats:
            raise Problem("not_found", "Only the seats of a hosted game have tokens.")
        if call.service.log.read(connection, row).state.computer_at(seat):
            raise invalid({"": "The service plays for a computer, so its seat has no token."})
        if (outcome := recall(connection, once)) is None:
            generations = [*map(row.generation, range(max(seats, len(row.generations))))]
            generations[seat] = fresh_generation(generations[seat])
            remember(connection, once, outcome := {"generation": generations[seat]})
            set_generations(connection, game, generations)
    view_for(call.caller, row, View(seat))  # The log is to say who was given this seat.
    return {"seat": seat, "token": seat_token(row, seat, outcome["generation"])}


@access_routes.route(
    "POST",
    "/v1/games/<game>/shares",
    who=(*SEATED, *WRITERS),
    body=NewShareLink,
    body_is_optional=True,
    status=201,
)
def share_game(call: Call, game: str) -> ShareLink:
    """Make a share link

    The link lets its holder read this one game. It ends when it expires, or when the credential
    that made it expires, or is revoked or replaced.
    """
    with call.connection() as connection:
        row = own_game(connection, call.caller, game)
        if not may_share(call.caller, row):
            raise Problem("forbidden", "Only a writer key may share a recorded game.")
        view = view_for(call.caller, row, asked_view(call.body))
        check_seat_exists(view.seat, len(seated_ids(connection, game)))
    expires = int(time.time()) + call.body["expires_in"] + 1
    token = share_token(row, call.caller, view, expires)
    return {
        "token": token,
        "url": f"/games/{game}#share={token}",
        "seat": view.seat,
        "reach": view.reach,
        "expires_at": timestamp(datetime.fromtimestamp(expires, UTC)),
    }

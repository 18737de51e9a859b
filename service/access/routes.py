"""Credentials: who am I, what may I see, and letting others in."""

from typing import Annotated, TypedDict

from ..http.fields import Integer, Keywords, Seat, about
from ..http.routing import Routes
from . import tokens
from .callers import ANYONE, WRITERS
from .calls import Call, Viewing, asked_view
from .tokens import SeatToken, ShareLink, Views

access_routes = Routes(
    "Access", "Keys come from `lanterloo keys create`; tokens and links from here."
)

_DAY = 24 * 60 * 60


class Identity(TypedDict):
    role: Annotated[str, Keywords(enum=list(ANYONE[1:])), "A `guest` has a share link."]
    club: Annotated[str | None, "The name of a key's club."]
    game: Annotated[str | None, "The game of a seat token or a share link."]
    seat: int | None


class NewShareLink(Viewing):
    """By default the link shows what its maker sees. It can never show more than they may."""

    seat = Seat(metadata=about("Show the game as this seat sees it."))
    expires_in = Integer(1, 90 * _DAY, load_default=7 * _DAY, metadata=about("In seconds."))


@access_routes.route("GET", "/v1/me", who=ANYONE[1:])
def identify(call: Call) -> Identity:
    """Check a credential"""
    caller = call.caller
    club = None if caller.game else caller.club.name
    return {"role": caller.role, "club": club, "game": caller.game, "seat": caller.view.seat}


@access_routes.route("GET", "/v1/games/<game>/views")
def list_views(call: Call, game: str) -> Views:
    """Ask which views of a game a credential allows"""
    return tokens.views_of(call.service, call.caller, game)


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
    return tokens.replace_seat_token(call.service, call.caller, game, seat, call.idempotency())


@access_routes.route(
    "POST",
    "/v1/games/<game>/shares",
    who=("seat", *WRITERS),
    body=NewShareLink,
    body_is_optional=True,
    status=201,
)
def share_game(call: Call, game: str) -> ShareLink:
    """Make a share link

    It is read-only and for this game alone. It ends when it expires, or when the credential that
    made it is revoked or replaced.
    """
    asked = asked_view(call.body)
    return tokens.share_game(call.service, call.caller, game, asked, call.body["expires_in"])

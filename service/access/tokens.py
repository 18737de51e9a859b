"""Letting people into one game: seat tokens, share links, and the views that each may take."""

import time
from datetime import UTC, datetime
from typing import Annotated, Literal, TypedDict

from ..context import Service
from ..db.idempotency import Idempotency, recall, remember, until_unraced
from ..db.pool import Connection
from ..errors import Problem
from ..http.fields import Timestamp
from ..log import games
from ..log.chain import timestamp
from ..log.games import GameRow
from .callers import (
    WRITERS,
    Caller,
    View,
    check_seat_exists,
    may_see_seat,
    own_game,
    view_for,
    viewed,
)
from .credentials import seat_token, share_token


class SeatToken(TypedDict):
    seat: int
    token: str


class ShareLink(TypedDict):
    token: Annotated[str, "Send it as a bearer token, or to the stream as `?share=`."]
    url: Annotated[str, "The game's page. The token is in its fragment, which no server is sent."]
    seat: Annotated[int | None, "The seat whose cards it shows."]
    reach: Annotated[
        Literal["public", "settled", "all"],
        "Whose other cards it shows: nobody's, the settled hands' or all.",
    ]
    expires_at: Timestamp


class Views(TypedDict):
    """What this credential sees of a game when it asks for nothing, and what it may ask for."""

    seat: Annotated[int | None, "The seat whose cards it sees."]
    reach: Annotated[
        Literal["public", "settled", "all"],
        "Whose other cards it sees: nobody's, the settled hands' or all.",
    ]
    seats: Annotated[list[int], "The seats that it may ask for with `?seat=`."]
    may_share: bool


def replace_seat_token(
    service: Service, caller: Caller, game_id: str, seat: int, request: Idempotency | None
) -> SeatToken:
    with service.database.connection() as connection:
        game = own_game(connection, caller, game_id)
        seats = _seats(connection, game)
        if game.opening.mode != "hosted" or seat >= seats:
            raise Problem("not_found", "Only the seats of a hosted game have tokens.")

        def next_generation() -> dict[str, int]:
            with connection.transaction():
                games.lock_game(connection, game_id)
                locked = own_game(connection, caller, game_id)
                generations = [*map(locked.generation, range(_seats(connection, game)))]
                generations[seat] += 1
                remember(connection, request, {"generation": generations[seat]})
                games.set_generations(connection, game_id, generations)
            return {"generation": generations[seat]}

        outcome = until_unraced(lambda: recall(connection, request) or next_generation())
    return {"seat": seat, "token": seat_token(game, seat, outcome["generation"])}


def share_game(
    service: Service, caller: Caller, game_id: str, asked: View | None, seconds: int
) -> ShareLink:
    with service.database.connection() as connection:
        game = own_game(connection, caller, game_id)
        view = view_for(caller, game, asked)
        check_seat_exists(view.seat, _seats(connection, game))
    expires = int(time.time()) + seconds + 1
    token = share_token(game, caller, view, expires)
    return {
        "token": token,
        "url": f"/games/{game.id}#share={token}",
        "seat": view.seat,
        "reach": view.reach,
        "expires_at": timestamp(datetime.fromtimestamp(expires, UTC)),
    }


def views_of(service: Service, caller: Caller, game_id: str) -> Views:
    with service.database.connection() as connection:
        game, _ = viewed(connection, caller, game_id, None)
        belongs = caller.belongs_to(game)
        seats = range(_seats(connection, game) if belongs else 0)
    view = view_for(caller, game, None)
    return {
        "seat": view.seat,
        "reach": view.reach,
        "seats": [seat for seat in seats if may_see_seat(caller, game, seat)],
        "may_share": belongs and caller.role in ("seat", *WRITERS),
    }


def _seats(connection: Connection, game: GameRow) -> int:
    return len(games.seated_players(connection, [game.id])[game.id])

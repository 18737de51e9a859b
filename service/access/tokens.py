"""Making credentials, and finding the caller behind any of them.

Seat tokens and share links are not stored. Each is a readable claim, signed with its game's secret.
"""

import hmac
from typing import Any, cast

from ..db.sessions import Connection
from ..errors import Problem
from ..ids import ID
from ..log.games import GameRow, find_game, signed
from .callers import Caller, View
from .clubs import Club, club_of_game, find_key, key_digest


def caller_with(connection: Connection, token: str) -> Caller:
    """Find who holds a key, a token or a share link, or raise a Problem."""
    kind, *claims = token.split("_")
    if kind in ("seat", "share"):
        game = _game_that_signed(connection, token, claims)
        return (_seat if kind == "seat" else _guest)(connection, game, *claims[1:-1])
    key = find_key(connection, digest=key_digest(token))
    if key is None:
        raise _refused(
            "This key is not known. Ask the club for one, or use `lanterloo keys create`."
        )
    if key.revoked_at is not None and key.player_id:
        raise _refused("This player's token has been replaced or ended. Ask the club for another.")
    if key.revoked_at is not None:
        raise _refused("This key has been revoked.")
    expires = key.expires_at.timestamp() if key.expires_at else None
    return Caller(key.role, key.id, key.club, expires=expires, key_id=key.id, player=key.player_id)


def derived_key(club: Club, makers_key: str, key_id: str) -> str:
    """Work out the key that another key makes, so that a repeated request can be given it again.

    It takes both the database and the maker's key, so a leak of either one gives nothing away.
    """
    secret = hmac.digest(club.secret, f"key/{makers_key}/{key_id}".encode(), "sha256")
    return f"{key_id}-{secret.hex()}"


def _game_that_signed(connection: Connection, token: str, claims: list[str]) -> GameRow:
    readable = token.isascii() and claims and ID.fullmatch(claims[0])
    game = find_game(connection, claims[0]) if readable else None
    if game is None or not hmac.compare_digest(token, signed(game, token.rpartition("_")[0])):
        raise _refused("This token is not valid. Check that it was copied whole.")
    return game


def _seat(connection: Connection, game: GameRow, seat: str, generation: str) -> Caller:
    caller = Caller(
        role="seat",
        id=f"{game.id}/{seat}/{generation}",
        membership=club_of_game(connection, game.id),
        game=game.id,
        view=View(int(seat)),
        generation=(int(seat), int(generation)),
    )
    caller.belongs_to(game)  # This refuses a token that has been replaced.
    return caller


def share_token(game: GameRow, maker: Caller, view: View, expires: int) -> str:
    """Make a share link's token. It names its maker's credential, and ends when that does."""
    made_by = "{}.{}".format(*maker.generation) if maker.generation else maker.id
    shown = view.reach if view.seat is None else view.seat
    return signed(game, f"share_{game.id}_{shown}_{made_by}_{expires}")


def _guest(connection: Connection, game: GameRow, shown: str, made_by: str, expires: str) -> Caller:
    generation, until = None, float(expires)
    if "." in made_by:
        seat, number = map(int, made_by.split("."))
        generation = (seat, number)
        stands = game.generation(seat) == number
    else:
        key = find_key(connection, key_id=made_by)
        stands = key is not None and key.revoked_at is None
        if key and key.expires_at:
            until = min(until, key.expires_at.timestamp())
    if not stands:
        raise _refused("This share link ended when its maker's credential was revoked.")
    return Caller(
        role="guest",
        id=f"{game.id}/share/{shown}/{made_by}/{expires}",
        game=game.id,
        view=View(int(shown)) if shown.isdigit() else View(reach=cast(Any, shown)),
        generation=generation,
        expires=until,
        key_id=None if generation else made_by,
    )


def _refused(detail: str) -> Problem:
    return Problem("unauthenticated", detail)


def seat_token(game: GameRow, seat: int, generation: int) -> str:
    return signed(game, f"seat_{game.id}_{seat}_{generation}")

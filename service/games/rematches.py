"""Rematches: a hosted game opened again on the same terms, to which each seat can follow on."""

from dataclasses import replace
from typing import Annotated, TypedDict

from flask import Response

from lanterloo.domain.record import table_from
from lanterloo.domain.state import State
from lanterloo.domain.table import Player

from ..access.callers import SEATED, WRITERS, Caller, own_game
from ..access.calls import Call
from ..access.tokens import seat_token
from ..db.races import until_unraced
from ..db.sessions import Connection
from ..errors import Problem
from ..http.routing import Routes, json_response
from ..log.games import GameRow, find_game, seated_ids
from ..players.sql import players_of
from .listing import list_games
from .opening import store_opening
from .schemas import Opening

rematch_routes = Routes("Rematches", "Play a hosted game again, with no new tokens to hand out.")


class Rematch(TypedDict):
    game: Annotated[str | None, "The id of the rematch, or null if none has been opened."]
    seat_tokens: Annotated[
        list[str | None],
        "By seat: each person's token for a writer, and for a seat's token its own. The rest are "
        "null, as is one that has been replaced.",
    ]


@rematch_routes.route(
    "POST",
    "/v1/games/<game>/rematch",
    who=("player", *WRITERS),
    answer=Rematch,
    status=201,
    also={200: "The rematch had been opened already."},
    errors=["wrong_phase", "invalid_deal"],
)
def open_rematch(call: Call, game: str) -> Response:
    """Open a rematch

    It has all the seats of a closed hosted game and the same rules, clock and details, but today's
    date and no `ends_at`. A game has only one, whose external id is `rematch/` and this game's id.
    A player's token may open it only against computers.
    """
    caller, log = call.caller, call.service.log
    with call.service.database.storing(caller.club.id) as connection:
        row = own_game(connection, caller, game)
        if (found := _rematch_of(connection, caller, row))["game"]:
            return json_response(found)
        state = log.read(connection, row).state
        opening = _same_again(caller, state, players_of(connection, state.players), row.id)
        try:
            until_unraced(lambda: store_opening(connection, log, caller, opening, None))
        except Problem as problem:
            if problem.code != "external_id_taken":  # That means that another has just opened it.
                raise
        return json_response(_rematch_of(connection, caller, row), 201)


@rematch_routes.route("GET", "/v1/games/<game>/rematch", who=(*SEATED, *WRITERS))
def read_rematch(call: Call, game: str) -> Rematch:
    """Ask whether a rematch has been opened

    A seat's token gets its own token for the new game.
    """
    with call.connection() as connection:
        return _rematch_of(connection, call.caller, own_game(connection, call.caller, game))


def _external_id(game_id: str) -> str:
    return f"rematch/{game_id}"


def _same_again(caller: Caller, state: State, players: list[Player], game_id: str) -> Opening:
    if state.opening.mode != "hosted" or not state.closed:
        raise Problem("wrong_phase", "Only a hosted game that has closed can have a rematch.")
    if caller.player and sum(not player.computer for player in players) > 1:
        raise Problem("forbidden", "A rematch with other people is opened with a writer key.")
    table = table_from(state.opening, (Player(id=player.id) for player in players))
    title, _, tags, public = state.details
    table = replace(
        table,
        title=title,
        played_on=None,
        tags=tags,
        public=public,
        external_id=_external_id(game_id),
    )
    return Opening("hosted", table, state.opening.clock)


def _rematch_of(connection: Connection, caller: Caller, row: GameRow) -> Rematch:
    wanted = {"external_id": _external_id(row.id), "voided": False}
    listed = list_games(connection, row.club_id, wanted, 1)
    if not (again := listed and find_game(connection, listed[0].id)):
        return {"game": None, "seat_tokens": []}
    before, now = (players_of(connection, seated_ids(connection, each.id)) for each in (row, again))

    def token(seat: int) -> str | None:
        # Any game can be given that external id, so make sure that the seat is the same player's.
        carries_over = again.opening.mode == "hosted" and before[seat : seat + 1] == [now[seat]]
        is_theirs = caller.role in WRITERS or (caller.role == "seat" and caller.own_seat == seat)
        is_replaced = again.generation(seat) != 0
        if carries_over and is_theirs and not (is_replaced or now[seat].computer):
            return seat_token(again, seat, 0)
        return None

    return {"game": again.id, "seat_tokens": [*map(token, range(len(now)))]}

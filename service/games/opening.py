"""Opening a game."""

import os
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from typing import Annotated, Any, NotRequired, cast

from lanterloo.domain.game import Game
from lanterloo.domain.hosting.shuffle import commitment_to
from lanterloo.domain.refusal import Refusal
from lanterloo.domain.table import Player, Table, Timing

from ..access.callers import Caller, own_game
from ..access.tokens import seat_token
from ..context import Service
from ..db.idempotency import Idempotency, remember, stored_once
from ..db.sessions import Connection
from ..errors import Problem
from ..http.fields import check_is_to_come
from ..ids import new_id
from ..log.chain import timestamp
from ..log.games import fresh_seed, insert_game, new_game
from ..log.reading import links
from ..log.receipts import Receipt
from ..log.store import Log, opening_step
from ..players.roster import Roster
from ..players.schemas import PlayerName, player_name, refused
from ..players.sql import players_of
from .answers import GameState
from .reading import read_state
from .schemas import Opening
from .timing import set_alarm


class OpenedGame(GameState):
    created_players: Annotated[list[PlayerName], "The players that this request made."]
    seat_tokens: NotRequired[
        Annotated[list[str], "In a hosted game, a token for each seat. A computer's is empty."]
    ]
    receipt: Receipt


def open_game(
    service: Service, caller: Caller, opening: Opening, once: Idempotency | None = None
) -> OpenedGame:
    key = service.signer.key()
    with service.database.storing(caller.club.id) as connection:
        outcome = stored_once(
            connection, once, lambda: store_opening(connection, service.log, caller, opening, once)
        )
        game = own_game(connection, caller, outcome["game"])
        [first] = links(connection, game.id, 1, 1)
        created = players_of(connection, outcome["created"])
    answer = cast("OpenedGame", read_state(service, caller, game.id, None, version=1))
    answer["created_players"] = [player_name(player) for player in created]
    answer["receipt"] = key.receipt(game.id, 1, first.hash)
    if opening.mode == "hosted":
        answer["seat_tokens"] = [
            "" if "computer" in seat["player"] else seat_token(game, seat["seat"], 0)
            for seat in answer["seats"]
        ]
    return answer


def seated(table: Table, ours: Callable[[Player], Player]) -> Table:
    """Give the table with the club's own players at it, dated today if it has no date."""
    if len(table.players) > table.rules.most_seats:
        Game.open(table)  # This refuses it, before a query is made for each player.
    players = tuple(map(ours, table.players))
    return replace(table, players=players, played_on=table.played_on or datetime.now(UTC).date())


def store_opening(
    connection: Connection, log: Log, caller: Caller, opening: Opening, once: Idempotency | None
) -> dict[str, Any]:
    mode, table, clock, ends_at = opening
    check_is_to_come(ends_at, "ends_at")
    timing = Timing(clock, timestamp(ends_at) if ends_at else None)
    roster, game_id, secret = Roster(caller.club.id), new_id(), os.urandom(32)
    present: list[str | None] = []

    def ours(wanted: Player) -> Player:
        present.append((player := roster.to_seat(connection, wanted, mode, present)).id)
        return player

    table = seated(table, ours)
    seed = fresh_seed() if mode == "hosted" else None
    try:
        state = Game.open(table, mode, seed and commitment_to(seed), timing).state
    except Refusal as refusal:
        raise refused(refusal, list(table.players)) from None
    row, draft = new_game(game_id, caller.club.id, secret, state), log.draft()
    draft.add([opening_step(state)], caller.author)
    draft.next_seed = seed
    outcome = {"game": game_id, "created": [player.id for player in roster.created]}
    with connection.transaction():
        remember(connection, once, outcome)
        if not insert_game(connection, row):
            detail = f"The club already has a game with the external id {table.external_id}."
            raise Problem("external_id_taken", detail)
        log.append(connection, row, draft)
        set_alarm(connection, game_id, state, draft.entries)
        roster.commit(connection)
    return outcome

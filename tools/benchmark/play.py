"""The games that the benchmark plays: by default, `steady` at four seats with every card known."""

from collections.abc import Sequence
from contextlib import closing
from itertools import pairwise
from random import Random
from typing import Any, Final

import orjson

from lanterloo.domain import Player, Record, Table, rule_set
from lanterloo.domain.moves import Close, Deal, Move, Settle
from lanterloo.service.cli.bots import evening
from lanterloo.service.records.schemas import record_json

from .client import play_at_once, request
from .figures import rate
from .rig import Server

PLAYERS: Final = tuple(map(Player, ("Ann", "Ben", "Cy", "Di", "Eve", "Fay")))
TABLE: Final = Table(rule_set("classic", flush="none"), PLAYERS[:4])


def bots_game(hands: int, seed: int = 0, table: Table = TABLE, all_cards: bool = True) -> Record:
    """Have bots play a game, and keep only what a client sends: no close or needless `settle`."""
    moves = evening(Random(seed), table, hands, all_cards).moves
    claims = Close if table.rules.flush != "none" else Close | Settle
    return Record(table, tuple(move for move in moves if not isinstance(move, claims)))


def hands_of(moves: Sequence[Move]) -> list[Sequence[Move]]:
    deals = [at for at, move in enumerate(moves) if isinstance(move, Deal)]
    return [moves[start:end] for start, end in pairwise([*deals, len(moves)])]


def as_json(moves: Sequence[Move], table: Table = TABLE) -> bytes:
    return b"".join(record_json(table, moves))


def move_requests(server: Server, game: str, moves: Sequence[Move]) -> list[bytes]:
    path = f"/v1/games/{game}/events"
    bodies = orjson.loads(as_json(moves))["events"]
    return [request("POST", path, server.key, orjson.dumps(body)) for body in bodies]


def open_game(server: Server, mode: str = "recorded") -> dict[str, Any]:
    table = orjson.loads(as_json(()))
    del table["events"]
    with closing(server.client()) as client:
        return dict(client.post("/v1/games", table | {"mode": mode}))


def moves_a_second(server: Server, games: Sequence[Record]) -> float:
    """Play the games at once, each at a new table and a move to a request, and give the rate."""
    tables = [move_requests(server, open_game(server)["id"], game.moves) for game in games]
    return rate(lambda: play_at_once(server.port, tables))()

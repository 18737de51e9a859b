"""Measures what analysing a long game does to other tables and to the runner's memory."""

import time
from collections.abc import Iterator
from contextlib import closing

import orjson
import psycopg

from lanterloo.domain import Table, rule_set

from .figures import Amount, Pair, in_turn
from .play import PLAYERS, as_json, bots_game, moves_a_second
from .rig import Rig


def measure(rig: Rig) -> Iterator[Pair | Amount]:
    table, hands = Table(rule_set("three-card"), PLAYERS[:5]), rig.scaled(10_000)
    record = as_json(bots_game(hands, table=table).moves, table)
    games = [bots_game(rig.scaled(60), seed) for seed in range(8)]
    with rig.serving() as server, psycopg.connect(rig.url, autocommit=True) as database:
        with closing(server.client()) as client:
            analysis = f"/v1/games/{client.post('/v1/imports', record)['id']}/analysis"

        def ask() -> int:
            with closing(server.client()) as client:
                return int(orjson.loads(client.get(analysis)).get("done", hands))

        def while_analysing() -> float:
            ask()
            time.sleep(0.5)
            return moves_a_second(server, games)

        def at_rest() -> float:
            database.execute("DELETE FROM game_analyses")  # The job then finds nothing to do.
            while database.execute("SELECT FROM jobs").rowcount:
                time.sleep(0.1)
            # The hands that were kept would otherwise be summed again with no work.
            database.execute("DELETE FROM hand_analyses")
            return moves_a_second(server, games)

        busy, usual = in_turn(rig.scaled(7), while_analysing, at_rest)
        yield Pair("Moves while a game is analysed", "none", "a second", busy, usual, at_least=0.6)
        for wanted in (rig.scaled(20), rig.scaled(200)):
            while ask() < wanted:
                time.sleep(1)
            what = f"The runner after analysing {wanted} hands of {hands:,}"
            yield Amount(what, server.megabytes()[1], "MB", at_most=200)
    # The command holds the whole record, however few of its hands it analyses.
    (file := rig.folder / "long.json").write_bytes(record)
    peak = rig.peak_megabytes("analyse", "--hand", str(hands), str(file))
    yield Amount(f"`lanterloo analyse` on a record of {hands:,} hands", peak, "MB", at_most=200)

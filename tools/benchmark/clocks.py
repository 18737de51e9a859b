"""Measures what the runner costs with many games on the clock, and how well it keeps time."""

import time
from collections.abc import Iterator
from contextlib import closing
from typing import Final

import orjson
import psycopg

from .client import play_at_once, request
from .feed import reading
from .figures import Amount, in_turn
from .rig import Rig, Server, cpu_seconds

_SECONDS_IDLE: Final = 20
_LATENESS: Final = """
    SELECT max(late), count(*) FROM (
        SELECT by, body, extract(epoch FROM at - lag(at) OVER each_game)::float - %s AS late
        FROM events WINDOW each_game AS (PARTITION BY game_id ORDER BY version)
    ) gaps WHERE by = 'clock' AND body ->> 'type' IN ('deal', 'declare')
"""


def measure(rig: Rig) -> Iterator[Amount]:
    games, abandoned = rig.scaled(10_000), rig.scaled(200)
    with rig.serving() as server, psycopg.connect(rig.url, autocommit=True) as database:
        _open_games(server, games, seconds=86_400)
        time.sleep(2)
        query = "SELECT pid FROM pg_stat_activity WHERE application_name = 'lanterloo'"
        processes = [*server.processes(), *(pid for (pid,) in database.execute(query))]
        before = sum(map(cpu_seconds, processes))
        time.sleep(_SECONDS_IDLE)
        share = 100 * (sum(map(cpu_seconds, processes)) - before) / _SECONDS_IDLE
        what = f"An idle server and its database sessions, with {games:,} games on the clock"
        yield Amount(what, share, "% of a core", at_most=5)

        with closing(server.client()) as client:
            [rates] = in_turn(5, reading(client))
        what = "The slowest reading of that feed, in which each item opens another game"
        yield Amount(what, min(rates), "a second", at_least=10_000)

        _open_games(server, abandoned, seconds=2)
        while database.execute("SELECT FROM jobs").rowcount > games:
            time.sleep(1)
        [(late, moves)] = database.execute(_LATENESS, [2])
        what = f"The latest of {moves:,} moves by the clock, at {abandoned} tables of 2 seconds"
        yield Amount(what, late, "s after its deadline", at_most=2)
        yield Amount("The runner, counting shared pages", server.megabytes()[1], "MB", at_most=100)
        yield Amount("The runner, with its part of them", server.megabytes("Pss")[1], "MB")


def _open_games(server: Server, count: int, seconds: int) -> None:
    table = {"mode": "hosted", "players": ["Ann", "Ben", "Cy"], "clock": {"seconds": seconds}}
    opening = request("POST", "/v1/games", server.key, orjson.dumps(table))
    play_at_once(server.port, [[opening] * (count // 2)] * 2)

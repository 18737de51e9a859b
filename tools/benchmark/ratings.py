"""Measures the leaderboard of a large club with its ratings to be fitted, and kept."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial

import psycopg

from .figures import Amount, Pair, in_turn, milliseconds
from .league import HANDS_TO_A_GAME, REAL_GAMES, League
from .rig import Rig


def measure(rig: Rig) -> Iterator[Pair | Amount]:
    players = max(rig.scaled(2000), 20)
    games = max(rig.scaled(1_000_000 // HANDS_TO_A_GAME), REAL_GAMES + 1)
    with rig.serving(workers=1) as server, psycopg.connect(rig.url, autocommit=True) as database:
        with closing(server.client()) as client:
            league = League(client, database, players, regulars_games=1)
        league.grow_to(games)
        with closing(server.client()) as client:
            read = milliseconds(partial(client.get, "/v1/leaderboard?by=rating"))

            def after_a_change() -> float:
                client.post(f"/v1/games/{league.real_games[0]}/events", {"type": "dispute"})
                return read()

            fitted, kept = in_turn(5, after_a_change, read)
        peak = server.worker_peak_megabytes()
    what = f"The leaderboard of {players:,} players and {games * HANDS_TO_A_GAME:,} hands"
    yield Pair(f"{what}, after a change", "its ratings kept", "ms", fitted, kept, most_more=2000)
    yield Amount("The worker, at its peak", peak, "MB")

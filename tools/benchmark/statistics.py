"""Measures how fast statistics are read as the database grows."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from statistics import median
from typing import Final

import psycopg

from .figures import Pair, in_turn, milliseconds
from .league import HANDS_TO_A_GAME, REAL_GAMES, League
from .rig import Rig

# What the leaderboard would have to do if there were only a row for each seat in each hand.
_GROUPING_HANDS: Final = """
    SELECT player_id, stake, count(*), sum(h.net), sum(h.net::numeric * h.net),
        count(*) FILTER (WHERE h.looed),
        count(*) FILTER (WHERE declared IN ('stand', 'miss', 'forced'))
    FROM hands h JOIN standings USING (game_id, seat) GROUP BY 1, 2
"""


_SCANNING_HANDS: Final = "SELECT count(*) FROM hands WHERE won < 0"
# Common, rare, absent, and impossible though each part of it is common.
_FILTERS: Final = (
    *("looed=true", "how=flush&declared=stand&flush=true", "tricks=5&limit=1000", "revoked=true"),
    *("table_size=17", "looed=true&tricks=1", "declared=pass&looed=true", "preset=irish&tricks=1"),
)


def measure(rig: Rig) -> Iterator[Pair]:
    own, fewer, more = (rig.scaled(n // HANDS_TO_A_GAME) for n in (20_000, 100_000, 1_000_000))
    with rig.serving() as server, psycopg.connect(rig.url, autocommit=True) as database:
        with closing(server.client()) as client:
            league = League(client, database, 200, own)
        paths = (f"/v1/players/{league.regular}/stats", f"/v1/games/{league.real_games[0]}")

        def reads_with(games: int) -> list[list[float]]:
            league.grow_to(games)
            with closing(server.client()) as client:
                return in_turn(40, *(_warm(partial(client.get, path)) for path in paths))

        # Clones come after the real games, and the regular needs theirs among the first.
        fewer = max(fewer, REAL_GAMES + own)
        (early, _), (late, states) = reads_with(fewer), reads_with(more := max(more, fewer))
        with closing(server.client()) as client:
            boards, groupings = in_turn(
                5,
                milliseconds(partial(client.get, "/v1/leaderboard")),
                milliseconds(lambda: database.execute(_GROUPING_HANDS).fetchall()),
            )
            listings = in_turn(
                5,
                milliseconds(lambda: database.execute(_SCANNING_HANDS).fetchall()),
                *(milliseconds(partial(client.get, f"/v1/hands?{each}")) for each in _FILTERS),
            )
    own, fewer, more = (games * HANDS_TO_A_GAME for games in (own, fewer, more))
    work = f"Statistics of a player's {own:,} hands, with {more:,} stored"
    yield Pair(work, "a state read", "ms", late, states, at_most=50)
    yield Pair(work, f"the same with {fewer:,} stored", "ms", late, early, at_most=1.5)
    work = f"The leaderboard of {more:,} hands"
    yield Pair(work, "grouping their rows in SQL", "ms", boards, groupings, at_most=0.1)
    for filters, listing in zip(_FILTERS, listings[1:], strict=True):
        work = f"/v1/hands?{filters}, of {more:,} hands"
        yield Pair(work, "one scan of their rows in SQL", "ms", listing, listings[0])


def _warm(read: Callable[[], object]) -> Callable[[], float]:
    """Time a read as the median of several in a row.

    A small read is slow straight after a large one, which would flatter the large one's ratio.
    """
    return lambda: median(milliseconds(read)() for _ in range(7))

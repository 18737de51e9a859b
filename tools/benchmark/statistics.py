"""Measures how fast statistics are read as the database grows.

Playing a million hands would take hours. So bots play 40 real games, which are imported, and
their rows of statistics are then cloned in SQL under new ids, dates and players. The clones have
no log, which statistics never read.
"""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from random import Random
from statistics import median
from typing import Any, Final

import psycopg

from lanterloo.domain import Table, rule_set
from lanterloo.domain.notation import write_record
from lanterloo.service.cli.bots import evening
from lanterloo.service.log.projections import Seats
from lanterloo.service.statistics.projection import Statistics

from .client import Client
from .figures import Pair, in_turn, milliseconds
from .play import PLAYERS
from .rig import Rig

_HANDS_TO_A_GAME: Final = 20  # Short games are the hard case: they make more rows.
_REAL_GAMES: Final = 40
_PLAYERS: Final = 200
_RULES: Final = [rule_set(name) for name in ("three-card", "classic", "unlimited", "five-card")]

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
    own, fewer, more = (rig.scaled(n // _HANDS_TO_A_GAME) for n in (20_000, 100_000, 1_000_000))
    with rig.serving() as server, psycopg.connect(rig.url, autocommit=True) as database:
        with closing(server.client()) as client:
            league = _League(client, database, own)
        paths = (f"/v1/players/{league.regular}/stats", f"/v1/games/{league.real_games[0]}")

        def reads_with(games: int) -> list[list[float]]:
            league.grow_to(games)
            with closing(server.client()) as client:
                return in_turn(40, *(_warm(partial(client.get, path)) for path in paths))

        # Clones come after the real games, and the regular needs theirs among the first.
        fewer = max(fewer, _REAL_GAMES + own)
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
    own, fewer, more = (games * _HANDS_TO_A_GAME for games in (own, fewer, more))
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


class _League:
    """Ten years of games among 200 players, and a regular who sits in `regulars_games` of them."""

    def __init__(
        self, client: Client, database: psycopg.Connection[Any], regulars_games: int
    ) -> None:
        self._database, self._regulars_games = database, regulars_games
        self.regular, *self._others = [
            client.post("/v1/players", {"name": f"Player {number}"})["id"]
            for number in range(_PLAYERS + 1)
        ]
        self.real_games = [
            client.post("/v1/imports", _played(Random(seed)), "text/plain")["id"]
            for seed in range(_REAL_GAMES)
        ]
        self._games = _REAL_GAMES

    def grow_to(self, games: int) -> None:
        """Clone games up to this many, spreading the regular's evenly through the first batch."""
        execute = self._database.execute
        gap = max((games - self._games) // self._regulars_games, 1)
        execute(
            """
            CREATE TEMPORARY TABLE clones AS SELECT
                n, ('ffffffff000070008000' || lpad(to_hex(n), 12, '0'))::uuid AS clone,
                (%(real)s::uuid[])[1 + abs(hashint4(n) %% %(count)s)] AS game_id,
                date '2016-01-01' + abs(hashint4(-n) %% 3650) AS day,
                n - %(first)s < %(span)s AND (n - %(first)s) %% %(gap)s = 0 AS has_regular
            FROM generate_series(%(first)s::integer, %(last)s::integer) n
            """,
            {
                "real": self.real_games,
                "count": _REAL_GAMES,
                "first": self._games,
                "last": games - 1,
                "gap": gap,
                "span": gap * self._regulars_games if self._games == _REAL_GAMES else 0,
            },
        )
        execute(
            """
            INSERT INTO games (
                id, club_id, secret, preset, played_on,
                version, hash, hands_ended, open_disputes, closed, voided
            )
            SELECT clone, club_id, secret, preset, day,
                version, hash, hands_ended, open_disputes, closed, voided
            FROM clones JOIN games ON id = game_id ORDER BY n
            """
        )
        changed = {
            "played_on": "day",
            "player_id": f"""CASE WHEN has_regular AND seat = 0 THEN %(regular)s::uuid
                ELSE (%(others)s::uuid[])[1 + (n * 7 + seat) %% {_PLAYERS}] END""",
        }
        for table in (*Seats.tables, *Statistics.tables):
            columns = [*table.copied, *table.row._fields]
            execute(
                f"""
                INSERT INTO {table.name} (game_id, {", ".join(columns)})
                SELECT clone, {", ".join(changed.get(column, column) for column in columns)}
                FROM clones, LATERAL (
                    SELECT * FROM {table.name} WHERE game_id = clones.game_id OFFSET 0
                ) original
                """,
                {"regular": self.regular, "others": self._others},
            )
        execute("DROP TABLE clones")
        execute("VACUUM ANALYZE")
        self._games = games


def _played(rng: Random) -> bytes:
    players = PLAYERS[: rng.randint(4, 6)]
    record = evening(rng, Table(rng.choice(_RULES), players), _HANDS_TO_A_GAME, rng.random() < 0.5)
    return "\n".join(write_record(record)).encode()

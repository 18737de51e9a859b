"""How fast statistics are read as the database grows.

Playing a million hands would take hours. So bots play 40 real games, which are imported, and
their rows of statistics are then cloned in SQL under new ids, dates and players. The clones have
no log, and `lanterloo check` would call them damaged: use a database that you will throw away.
"""

import time
from collections.abc import Callable
from contextlib import closing
from http.client import HTTPConnection
from random import Random
from statistics import median
from typing import Any, Final, NamedTuple
from urllib.parse import urlsplit

import orjson
import psycopg

from lanterloo.domain import Player, Table, rule_set
from lanterloo.domain.notation import write_record
from lanterloo.service.demo.bots import BOTS
from lanterloo.service.demo.evenings import evening
from lanterloo.service.storage.derived_tables import HANDS, SEATS, STANDINGS, TALLIES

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


class Pair(NamedTuple):
    """The seconds that each try took. The work should take at most `at_most` times the other."""

    work: str
    beside: str
    work_seconds: list[float]
    beside_seconds: list[float]
    at_most: float

    @property
    def ratio(self) -> float:
        return median(self.work_seconds) / median(self.beside_seconds)


def measure(
    database_url: str,
    server_url: str,
    key: str,
    *,
    scale: float = 1,
    hands_to_a_game: int = 20,
) -> list[Pair]:
    """`key` is a writer's, of a new club. Short games are the hard case: they have more rows."""
    own, fewer, more = (round(scale * hands) for hands in (20_000, 100_000, 1_000_000))
    with (
        closing(_Client(server_url, key)) as client,
        psycopg.connect(database_url, autocommit=True) as database,
    ):
        league = _League(client, database, hands_to_a_game, own // hands_to_a_game)

        def stats() -> object:
            return client.get(f"/v1/players/{league.regular}/stats")

        def state() -> object:
            return client.get(f"/v1/games/{league.real_games[0]}")

        league.grow_to(fewer // hands_to_a_game)
        early, _ = _in_turn(stats, state, 200)
        league.grow_to(more // hands_to_a_game)
        late, reads = _in_turn(stats, state, 200)
        boards, groupings = _in_turn(
            lambda: client.get("/v1/leaderboard"),
            lambda: database.execute(_GROUPING_HANDS).fetchall(),
            5,
        )
        counted = orjson.loads(client.get(f"/v1/players/{league.regular}/stats"))["totals"]["hands"]
    work = f"statistics of {counted:,} hands, with {more:,} stored"
    return [
        Pair(work, "a read of a game's state", late, reads, 10),
        Pair(work, f"the same with {fewer:,} stored", late, early, 1.5),
        Pair(f"the leaderboard of {more:,} hands", "grouping their rows", boards, groupings, 0.1),
    ]


def _in_turn(
    one: Callable[[], object], other: Callable[[], object], tries: int
) -> tuple[list[float], list[float]]:
    """They take turns of five tries, after one each to warm the caches."""
    seconds: tuple[list[float], list[float]] = ([], [])
    for _ in range(tries // 5):
        for work, taken in zip((one, other), seconds, strict=True):
            work()
            for _ in range(5):
                began = time.perf_counter()
                work()
                taken.append(time.perf_counter() - began)
    return seconds


class _Client:
    """The barest there is, since its own time counts on both sides of a ratio."""

    def __init__(self, url: str, key: str) -> None:
        self._http = HTTPConnection(urlsplit(url).netloc)
        self._headers = {"Authorization": f"Bearer {key}"}

    def get(self, path: str) -> bytes:
        self._http.request("GET", path, headers=self._headers)
        return self._answer()

    def post(self, path: str, body: bytes, media_type: str = "application/json") -> Any:
        self._http.request("POST", path, body, self._headers | {"Content-Type": media_type})
        return orjson.loads(self._answer())

    def _answer(self) -> bytes:
        response = self._http.getresponse()
        body = response.read()
        if response.status >= 300:
            raise RuntimeError(f"The server answered {response.status}: {body.decode()}")
        return body

    def close(self) -> None:
        """The next request connects again."""
        self._http.close()


class _League:
    """Ten years of games among 200 players, and a regular who sits in `regulars_games` of them."""

    def __init__(
        self, client: _Client, database: psycopg.Connection[Any], hands: int, regulars_games: int
    ) -> None:
        self._client, self._database, self._regulars_games = client, database, regulars_games
        self.regular, *self._others = [
            client.post("/v1/players", orjson.dumps({"name": f"Player {number}"}))["id"]
            for number in range(_PLAYERS + 1)
        ]
        rng = Random(0)
        self.real_games = [self._play(rng, hands) for _ in range(_REAL_GAMES)]
        self._games = _REAL_GAMES

    def _play(self, rng: Random, hands: int) -> str:
        players = tuple(Player(bot.name) for bot in rng.sample(BOTS, rng.randint(4, 6)))
        record = evening(rng, Table(rng.choice(_RULES), players), hands, rng.random() < 0.5)
        text = "\n".join(write_record(record))
        return str(self._client.post("/v1/imports", text.encode(), "text/plain")["id"])

    def grow_to(self, games: int) -> None:
        """The regular's games are spread evenly through the first batch of clones."""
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
        for table in (SEATS, HANDS, STANDINGS, TALLIES):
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
        self._client.close()  # The server will have hung up on so idle a connection.

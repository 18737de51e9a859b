"""A club with ten years of results, for the parts that measure statistics.

Playing a million hands would take hours. So bots play 40 real games, which are imported, and
their rows of statistics are then cloned in SQL under new ids, dates and players. The clones have
no log, which statistics never read.
"""

import time
from random import Random
from typing import Any, Final

import psycopg

from lanterloo.domain import Table, rule_set
from lanterloo.domain.notation import write_record
from lanterloo.service.cli.bots import evening
from lanterloo.service.log.projections import Seats
from lanterloo.service.statistics.projection import Statistics

from .client import Client
from .play import PLAYERS

HANDS_TO_A_GAME: Final = 20  # Short games are the hard case: they make more rows.
REAL_GAMES: Final = 40
_RULES: Final = [rule_set(name) for name in ("three-card", "classic", "unlimited", "five-card")]


class League:
    """Ten years of games among many players, and a regular who sits in `regulars_games` of them."""

    def __init__(
        self, client: Client, database: psycopg.Connection[Any], players: int, regulars_games: int
    ) -> None:
        self._database, self._regulars_games = database, regulars_games
        self.regular, *self._others = [
            client.post("/v1/players", {"name": f"Player {number}"})["id"]
            for number in range(players + 1)
        ]
        self.real_games = [
            client.post("/v1/imports", _played(Random(seed)), "text/plain")["id"]
            for seed in range(REAL_GAMES)
        ]
        self._games = REAL_GAMES
        while database.execute("SELECT FROM jobs").rowcount:  # The runner is working out luck.
            time.sleep(0.5)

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
                "count": REAL_GAMES,
                "first": self._games,
                "last": games - 1,
                "gap": gap,
                "span": gap * self._regulars_games if self._games == REAL_GAMES else 0,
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
        count = len(self._others)
        seating = f"abs(hashint4(n) / 64) + seat * (1 + abs(hashint4(-n) %% {count // 6 - 1}))"
        changed = {
            "played_on": "day",
            "player_id": f"""CASE WHEN has_regular AND seat = 0 THEN %(regular)s::uuid
                ELSE (%(others)s::uuid[])[1 + ({seating}) %% {count}] END""",
        }
        # While a table is small, a scan of it looks cheap, but it grows as the rows are cloned.
        execute("SET enable_seqscan = off")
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
        execute("RESET enable_seqscan")
        execute("DROP TABLE clones")
        execute("VACUUM ANALYZE")
        self._games = games


def _played(rng: Random) -> bytes:
    players = PLAYERS[: rng.randint(4, 6)]
    record = evening(rng, Table(rng.choice(_RULES), players), HANDS_TO_A_GAME, rng.random() < 0.5)
    return "\n".join(write_record(record)).encode()

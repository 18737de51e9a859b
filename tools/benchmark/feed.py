"""Measures what the feed costs a move, how fast it is read, and how soon its news is heard."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from random import random
from typing import Final

import orjson
import psycopg

from lanterloo.service.http.paging import cursor_of

from .client import Client, request
from .figures import Amount, Pair, in_turn, milliseconds, rate
from .play import bots_game, moves_a_second, open_game
from .rig import Rig, Server

# Copies of the games that were really played, each run of copies queued in the order of play.
_CLONE: Final = """
    CREATE TEMPORARY TABLE clones AS SELECT copy, id AS game_id, gen_random_uuid() AS clone
    FROM generate_series(1, {copies}) copy, (SELECT id FROM games ORDER BY id DESC LIMIT 8) played;
    INSERT INTO games SELECT cloned.* FROM clones JOIN games g ON g.id = game_id,
        jsonb_populate_record(g, jsonb_build_object('id', clone)) cloned;
    INSERT INTO events (game_id, at, version, by, body, salts, hash)
    SELECT clone, at, version, by, body, salts, hash FROM clones JOIN events USING (game_id);
    INSERT INTO feed (club_id, number, mark, game_id, first_version, last_version)
    SELECT club_id, (SELECT max(number) FROM feed) + row_number() OVER (ORDER BY copy, number),
        mark, clone, first_version, last_version
    FROM clones JOIN feed USING (game_id);
    ANALYZE
"""


def measure(rig: Rig) -> Iterator[Pair | Amount]:
    games = [bots_game(rig.scaled(60), seed) for seed in range(8)]
    with rig.serving() as server, psycopg.connect(rig.url, autocommit=True) as database:

        def moves(trigger: str) -> float:
            database.execute(f"ALTER TABLE games {trigger} TRIGGER games_are_fed")
            return 1e6 / moves_a_second(server, games)

        without, fed = in_turn(rig.scaled(9), partial(moves, "DISABLE"), partial(moves, "ENABLE"))
        yield Pair(
            "Moves at 8 tables", "the same with no feed", "µs each", fed, without, at_most=1.1
        )
        yield from _hearing(server, rig.scaled(100))

        events = sum(len(game.moves) for game in games)
        database.execute(_CLONE.format(copies=rig.scaled(1_100_000 // events)))
        yield from _reading(server, database, rig.scaled(1_000_000), rig.scaled(9))


def _reading(
    server: Server, database: psycopg.Connection[tuple[int, ...]], far: int, rounds: int
) -> Iterator[Pair | Amount]:
    [place] = database.execute(
        """
        SELECT number, mark, last_version FROM (
            SELECT *, sum(last_version - first_version + 1) OVER (ORDER BY number) AS items
            FROM feed
        ) counted WHERE items >= %s ORDER BY number LIMIT 1
        """,
        [far],
    )
    with closing(server.client()) as client:
        late, early = in_turn(rounds, reading(client, cursor_of(place)), reading(client))
    work = f"Reading the feed from its item {far:,}"
    yield Pair(work, "from its first", "items a second", late, early, at_least=0.9)
    yield Amount("The slowest of those readings", min(late + early), "a second", at_least=10_000)


def reading(client: Client, cursor: str = "") -> Callable[[], float]:
    """Make the work of reading and parsing five full pages of the feed, which gives its rate."""

    def read() -> int:
        after, items = cursor and f"&cursor={cursor}", 0
        for _ in range(5):
            page = orjson.loads(client.get(f"/v1/feed?limit=1000{after}"))
            after, items = f"&cursor={page['next']}", items + len(page["items"])
        return items

    return rate(read)


class _Receiver(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response_only(204)
        self.end_headers()


def _hearing(server: Server, rounds: int) -> Iterator[Pair | Amount]:
    path = f"/v1/games/{open_game(server)['id']}/events"
    with (
        closing(server.client()) as mover,
        closing(server.client()) as reader,
        HTTPServer(("127.0.0.1", 0), _Receiver) as receiver,
    ):
        move = partial(mover.post, path, {"type": "report", "tricks": [3, 0, 0, 0]})

        def until(heard: Callable[[], object]) -> float:
            time.sleep(0.1 + random() / 10)  # so that a move falls anywhere between two polls
            return milliseconds(lambda: (move(), heard()))()

        def by_a_reader() -> float:
            reader.socket.sendall(request("GET", "/v1/feed?cursor=now&wait=30", server.key))
            return until(reader.answer)

        alone, waiting = in_turn(rounds, partial(until, lambda: None), by_a_reader)
        webhook = mover.post("/v1/webhooks", {"url": f"http://127.0.0.1:{receiver.server_port}/"})
        [pushed] = in_turn(rounds, partial(until, receiver.handle_request))
        mover.exchange(request("DELETE", f"/v1/webhooks/{webhook['id']}", server.key))
    for who, samples in (("a waiting reader", waiting), ("a webhook", pushed)):
        yield Pair(f"From a move until {who} hears", "the move alone", "ms", samples, alone)
        yield Amount("The slowest of those", max(samples), "ms", at_most=500)

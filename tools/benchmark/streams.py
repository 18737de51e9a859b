"""Measures what idle streams cost, in the speed of moves and in memory."""

import resource
from collections.abc import Iterator
from contextlib import ExitStack, closing
from typing import Any

from .client import Client, request
from .figures import Amount, Pair
from .play import bots_game, moves_a_second, open_game
from .rig import Rig, Server


def measure(rig: Rig) -> Iterator[Pair | Amount]:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 4096), most_files))
    games = [bots_game(rig.scaled(60), seed) for seed in range(8)]
    with rig.serving() as server:
        watched = [open_game(server, "hosted") for _ in range(rig.scaled(1000))]
    with_streams, without, memory, resident = [], [], [], []
    for _ in range(rig.scaled(7)):
        # A new server each time, since one learns that a client has gone only at a heartbeat.
        with rig.serving() as server, ExitStack() as streams:
            moves_a_second(server, games)
            without.append(1e6 / moves_a_second(server, games))
            for game in watched:
                streams.enter_context(closing(_stream(server, game)))
            with_streams.append(1e6 / moves_a_second(server, games))
            memory.append(sum(server.megabytes("Pss")))
            resident.append(sum(server.megabytes("Rss")))
    idle = f"{len(watched):,} idle streams, each on its own game"
    yield Pair(f"Moves beside {idle}", "moves alone", "µs each", with_streams, without, at_most=1.2)
    yield Amount(
        "All the server's processes with those streams, at most", max(memory), "MB", at_most=300
    )
    yield Amount("The same, counting shared pages in each process", max(resident), "MB")


def _stream(server: Server, game: dict[str, Any]) -> Client:
    client = Client(server.port)
    client.socket.sendall(request("GET", f"/v1/games/{game['id']}/stream", game["seat_tokens"][0]))
    heard = client.socket.recv(65536)
    if not heard.startswith(b"HTTP/1.1 200"):
        raise RuntimeError(f"The stream was refused: {heard.decode()}")
    while b"id: 1\n" not in heard:
        heard += client.socket.recv(65536)
    return client

"""Measures whether a worker's memory grows as it serves more moves."""

from collections.abc import Iterator

from .figures import Amount
from .play import bots_game, moves_a_second
from .rig import Rig


def measure(rig: Rig) -> Iterator[Amount]:
    games = [bots_game(rig.scaled(60), seed) for seed in range(8)]
    moves, sizes = 0, {}
    with rig.serving(workers=1) as server:
        for goal in (rig.scaled(20_000), rig.scaled(120_000), rig.scaled(220_000)):
            while moves < goal:
                moves_a_second(server, games)
                moves += sum(len(game.moves) for game in games)
            sizes[moves] = server.megabytes()[-1]
    for moves, size in sizes.items():
        yield Amount(f"A worker after {moves:,} moves", size, "MB", at_most=150)

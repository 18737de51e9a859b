"""Measures how many legal moves a second are stored over HTTP, at eight tables."""

from collections.abc import Iterator
from functools import partial

from .figures import Pair, in_turn
from .peers import make_tables
from .play import bots_game, moves_a_second
from .rig import Rig


def measure(rig: Rig) -> Iterator[Pair]:
    make_tables(rig.url)
    games = [bots_game(rig.scaled(60), seed) for seed in range(8)]
    with (
        rig.serving() as lanterloo,
        rig.serving_peer("bare_insert") as bare,
        rig.serving_peer("event_sourcing") as library,
    ):
        turns = [partial(moves_a_second, server, games) for server in (lanterloo, bare, library)]
        ours, inserts, events = in_turn(rig.scaled(9), *turns)
    work = "Moves at 8 tables"
    yield Pair(work, "Flask and one prepared insert", "a second", ours, inserts, at_least=0.35)
    yield Pair(work, "the eventsourcing library", "a second", ours, events, at_least=1.6)

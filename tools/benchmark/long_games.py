"""Measures whether a game slows down as it grows."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from statistics import mean

from lanterloo.domain.moves import Move

from .figures import Pair, milliseconds
from .play import as_json, bots_game, hands_of, move_requests, open_game
from .rig import Rig, Server


def measure(rig: Rig) -> Iterator[Pair]:
    length, tries = rig.scaled(2000), rig.scaled(100)
    long = hands_of(bots_game(length + tries).moves)
    with rig.serving() as server:
        with closing(server.client()) as client:
            so_far = as_json([move for hand in long[: length - 1] for move in hand])
            long_game = client.post("/v1/imports", so_far)["id"]
        late, early = [], []
        for seed, hand in enumerate(long[length - 1 : -1]):
            late.append(_play(server, long_game, hand))
            first, second = hands_of(bots_game(2, seed).moves)
            _play(server, short_game := open_game(server)["id"], first)
            early.append(_play(server, short_game, second))
    for at, what in enumerate(("A move", "A state read")):
        ours, theirs = ([hand[at] for hand in hands] for hands in (late, early))
        yield Pair(f"{what} from hand {length:,} on", "hand 2", "ms", ours, theirs, at_most=1.25)


def _play(server: Server, game: str, hand: Sequence[Move]) -> tuple[float, float]:
    """Play a hand, and give the mean time of a move and of a read of the state after each."""
    moves, reads = [], []
    with closing(server.client()) as client:
        for sent in move_requests(server, game, hand):
            moves.append(milliseconds(partial(client.exchange, sent))())
            reads.append(milliseconds(partial(client.get, f"/v1/games/{game}"))())
    return mean(moves), mean(reads)

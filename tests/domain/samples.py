"""The random games that the property tests share."""

from functools import cache
from random import Random

import pytest

from lanterloo.domain import Game
from lanterloo.domain.evolve import opening_state
from lanterloo.domain.referee.audit import Reading
from tests.support.random_games import EVERY_SWITCH, random_hosted_game, random_record

# Each test takes its seeds in a few batches, so that a failure names a short range of them.
seeded = pytest.mark.parametrize("seeds", [range(n, n + 50) for n in range(0, 200, 50)], ids=str)


@cache
def recorded(seed):
    """A game with everything in it, and its steps."""
    rng = Random(seed)
    record = random_record(
        rng,
        hands=6,
        cards=("known", "partly", "unknown")[seed % 3],
        close=rng.random() < 0.5,
        unfinished=rng.random() < 0.3,
        max_hands=rng.choice((None, None, 5)),
        **EVERY_SWITCH,
    )
    reading = Reading(record)
    steps = list(reading.steps())
    assert reading.error is None
    return record, steps


@cache
def hosted(seed):
    return random_hosted_game(Random(seed), hands=3, joins=True, rulings=True, close=True)


def folded(events):
    return Game(opening_state(events[0]), events[1:])


def states_of(events):
    game = folded(events[:1])
    return [game.apply(event).after for event in events[1:]]

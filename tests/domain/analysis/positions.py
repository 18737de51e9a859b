"""Positions from random games."""

from lanterloo.domain import Game, Sight, seen
from lanterloo.domain.events import Declared, Exchanged, Played
from lanterloo.domain.evolve import opening_state
from tests.support.random_games import random_hosted_game


def choices(rng, table=None, hands=2):
    """Each state in which a seat must choose: in full, and as that seat sees it."""
    hosted = random_hosted_game(rng, table=table, hands=hands)
    opening, *events = hosted.events
    game = Game(opening_state(opening))
    for count, event in enumerate(events):
        if isinstance(event, Declared | Exchanged | Played):
            own = [seen(each, Sight(event.seat)) for each in events[:count]]
            yield game.state, Game(opening_state(opening), own).state
        game.apply(event)

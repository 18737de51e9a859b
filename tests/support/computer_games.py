"""Hosted games in which computers make every move, with no service."""

from lanterloo.domain import Game, Player, Table, host, next_turn
from lanterloo.domain.analysis import computer_move
from tests.support.random_games import NAMES, seeds_from


def played_by(levels, rules, hands, secret):
    """A closed game. The same `secret` gives the same deals, whoever plays them."""
    players = tuple(map(Player, NAMES[: len(levels)]))
    game = Game.open(Table(rules, players, max_hands=hands), "hosted")
    while turn := next_turn(game.state):
        host(game, computer_move(game.state, levels[turn.seat]), seeds_from(secret))
    return game

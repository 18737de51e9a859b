"""Ratings: the strengths that best explain every result, allowing for who else was at the table.

A seat's result is modelled as its player's rating less the table's mean rating. The ratings are the
least-squares fit, weighted by hands, so they do not depend on the order of the games.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import sqrt
from operator import itemgetter, mul
from typing import Final, NamedTuple

_PULL: Final = 300  # Each rating is pulled towards 0 by so many hands' worth.
_CLOSE_ENOUGH: Final = 1e-16  # as a share of the squared misfit at the start


class SeatResult(NamedTuple):
    """How one seat did in one game, in stakes, and less its luck if that is known."""

    player: str
    hands: int
    stakes: float
    squares: float  # the sum of each hand's result squared, which says how much results vary


class Rating(NamedTuple):
    """How many more stakes a player wins in 100 hands than one rated 0, at the same table."""

    value: float
    error: float  # one standard error, taking the other players' ratings as known


class _Equation:
    """What the fit asks of one player: the ratings, each times its weight, add up to `target`."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.weights = defaultdict[int, float](float, {number: _PULL})  # by players' numbers
        self.target = self.hands = self.squares = 0.0


def rate(games: Iterable[Sequence[SeatResult]]) -> dict[str, Rating]:
    """Rate each player who has a hand in these games, each of which is given as its seats."""
    equations: dict[str, _Equation] = defaultdict(lambda: _Equation(len(equations)))
    for game in games:
        seats = [seat for seat in game if seat.hands]
        if len({seat.player for seat in seats}) > 1:
            _add_table([equations[seat.player] for seat in seats], seats)
    if not equations:
        return {}
    every = [*equations.values()]
    values = _solve([each.weights for each in every], [each.target for each in every])
    usual = sum(each.squares for each in every) / sum(each.hands for each in every)
    ratings = {}
    for (player, own), value in zip(equations.items(), values, strict=True):
        # With few hands, a player's own spread is a poor guide, so it leans on everybody's.
        variance = (own.squares + _PULL * usual) / (own.hands + _PULL)
        ratings[player] = Rating(value, 100 * sqrt(variance / own.weights[own.number]))
    return ratings


def _add_table(equations: Sequence[_Equation], seats: Sequence[SeatResult]) -> None:
    """Add one game's part of the normal equations."""
    count = len(seats)
    mean_hands = sum([seat.hands for seat in seats]) / count
    mean_stakes = sum([seat.stakes for seat in seats]) / count
    parts = [
        (own.number, (mean_hands / 2 - seat.hands) / count)
        for own, seat in zip(equations, seats, strict=True)
    ]
    for own, seat, (_, part) in zip(equations, seats, parts, strict=True):
        own.hands += seat.hands
        own.squares += seat.squares
        own.target += 100 * (seat.stakes - mean_stakes)
        weights = own.weights
        weights[own.number] += seat.hands
        for other, others_part in parts:
            weights[other] += part + others_part


def _solve(rows: Sequence[Mapping[int, float]], targets: list[float]) -> list[float]:
    """Solve the equations by conjugate gradients, with each scaled by its own player's weight."""
    own = [row[number] for number, row in enumerate(rows)]
    pickers = [(itemgetter(*row), [*row.values()]) for row in rows]  # Each has two or more.
    values, misfit = [0.0] * len(rows), targets
    direction = [off / weight for off, weight in zip(misfit, own, strict=True)]
    size = first_size = _dot(misfit, direction)
    while size > _CLOSE_ENOUGH * first_size:
        change = [_dot(weights, pick(direction)) for pick, weights in pickers]
        step = size / _dot(direction, change)
        values, misfit = _plus(values, step, direction), _plus(misfit, -step, change)
        scaled = [off / weight for off, weight in zip(misfit, own, strict=True)]
        last_size, size = size, _dot(misfit, scaled)
        direction = _plus(scaled, size / last_size, direction)
    return values


def _dot(these: Iterable[float], those: Iterable[float]) -> float:
    return float(sum(map(mul, these, those)))


def _plus(these: list[float], times: float, those: list[float]) -> list[float]:
    return [this + times * that for this, that in zip(these, those, strict=True)]

"""Ratings: the strengths that best explain every result, allowing for who else was at the table.

A seat's result is modelled as its player's rating less the table's mean rating. The ratings are the
least-squares fit, weighted by hands, so they do not depend on the order of the games.
"""

from collections.abc import Callable, Iterable, Sequence
from math import sqrt
from operator import mul, sub, truediv
from typing import Final, NamedTuple

_PULL: Final = 300  # Each rating is pulled towards 0 by so many hands' worth.
_VARIANCE_WITH_LUCK: Final = 1  # A hand's result varies by about a stake.
_CLOSE_ENOUGH: Final = 1e-12  # as a share of the squared misfit at the start


class SeatResult(NamedTuple):
    """How one seat did in one game, in stakes, and less its luck if that is known."""

    player: str
    hands: int
    stakes: float
    squares: float  # the sum of each hand's result squared, which says how much results vary


class Rating(NamedTuple):
    """How many more stakes a player wins in 100 hands than one rated 0, at the same table."""

    value: float
    error: float  # one standard error, with that of the pull, taking other ratings as known


def rate(games: Iterable[Sequence[SeatResult]]) -> dict[str, Rating]:
    """Rate each player who has a hand in these games, each of which is given as its seats."""
    seats = _Seats(games)
    if not seats.hands:
        return {}
    hands, squares = seats.by_player(seats.hands), seats.by_player(seats.squares)
    # How firmly each player's own results hold their rating.
    weights = [_PULL + weight for weight in seats.by_player(seats.weights())]

    def stakes_due(ratings: list[float]) -> list[float]:
        """Give what the ratings say that each player won, in hundredths, with the pull added."""
        rates = seats.less_the_tables(seats.from_players(ratings))
        won = seats.less_the_tables([*map(mul, seats.hands, rates)])
        return _plus(seats.by_player(won), _PULL, ratings)

    stakes_won = [100 * won for won in seats.by_player(seats.less_the_tables(seats.stakes))]
    values, usual = _solve(stakes_due, stakes_won, weights), sum(squares) / sum(hands)
    ratings = {}
    for player, n in seats.numbers.items():
        # With few hands, a player's own spread is a poor guide, so it leans on everybody's.
        variance = (squares[n] + _PULL * usual) / (hands[n] + _PULL)
        # The pull adds an error of its own, by as much as players differ. It suits a club in which
        # they differ as 300 hands of luck do, and taking luck out does not make them more alike.
        noise, pull = variance * (weights[n] - _PULL), max(usual, _VARIANCE_WITH_LUCK) * _PULL
        ratings[player] = Rating(values[n], 100 * sqrt(noise + pull) / weights[n])
    return ratings


class _Seats:
    """Every seat of every game in one row, with sums of a figure for each by table or by player."""

    def __init__(self, games: Iterable[Sequence[SeatResult]]) -> None:
        self.numbers: dict[str, int] = {}  # of the players
        self.hands: list[float] = []
        self.stakes: list[float] = []
        self.squares: list[float] = []
        self._players: list[int] = []
        self._tables: list[slice] = []
        for game in games:
            first = len(self.hands)
            for player, hands, stakes, squares in game:
                if hands:
                    self._players.append(self.numbers.setdefault(player, len(self.numbers)))
                    self.hands.append(hands)
                    self.stakes.append(stakes)
                    self.squares.append(squares)
            if len(self.hands) > first:
                self._tables.append(slice(first, len(self.hands)))
        self._sizes = [table.stop - table.start for table in self._tables]
        self._table_of = [table for table, size in enumerate(self._sizes) for _ in range(size)]

    def from_players(self, figures: list[float]) -> list[float]:
        return [figures[player] for player in self._players]

    def by_player(self, figures: list[float]) -> list[float]:
        sums = [0.0] * len(self.numbers)
        for player, figure in zip(self._players, figures, strict=True):
            sums[player] += figure
        return sums

    def less_the_tables(self, figures: list[float]) -> list[float]:
        """Take from each seat's figure the mean of its table."""
        means = [*map(truediv, [sum(figures[table]) for table in self._tables], self._sizes)]
        return [*map(sub, figures, [means[table] for table in self._table_of])]

    def weights(self) -> list[float]:
        """Give how much each seat adds to its own player's `stakes_due`, for a rating of 1."""
        sizes = [self._sizes[table] for table in self._table_of]
        beyond = self.less_the_tables(self.hands)
        return [
            hands - (hands + more) / size
            for hands, more, size in zip(self.hands, beyond, sizes, strict=True)
        ]


def _solve(
    outcome: Callable[[list[float]], list[float]], wanted: list[float], weights: list[float]
) -> list[float]:
    """Find the values whose `outcome` is the one wanted, by conjugate gradients."""
    values, misfit = [0.0] * len(wanted), wanted
    direction = [*map(truediv, misfit, weights)]
    size = first_size = _dot(misfit, direction)
    while size > _CLOSE_ENOUGH * first_size:
        change = outcome(direction)
        step = size / _dot(direction, change)
        values, misfit = _plus(values, step, direction), _plus(misfit, -step, change)
        scaled = [*map(truediv, misfit, weights)]
        last_size, size = size, _dot(misfit, scaled)
        direction = _plus(scaled, size / last_size, direction)
    return values


def _dot(these: Iterable[float], those: Iterable[float]) -> float:
    return float(sum(map(mul, these, those)))


def _plus(these: list[float], times: float, those: list[float]) -> list[float]:
    return [this + times * that for this, that in zip(these, those, strict=True)]

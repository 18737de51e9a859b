"""Rates and means, each with its sample and its 95% interval."""

from collections.abc import Iterable, Sequence
from math import fsum, sqrt
from operator import add
from statistics import NormalDist
from typing import Annotated, Any, Final, NamedTuple, TypedDict

from lanterloo.domain.analysis import Rating

_Z: Final = NormalDist().inv_cdf(0.975)
_DECIMALS: Final = 4


class Rate(TypedDict):
    """A rate, `numerator / denominator`, and its 95% interval from `low` to `high`."""

    value: Annotated[float | None, "Null if the denominator is 0."]
    numerator: int
    denominator: int
    low: float | None
    high: float | None


class Estimate(TypedDict):
    """Stakes won per 100 hands, and the 95% interval from `low` to `high`."""

    value: Annotated[float | None, "Null with no hands."]
    hands: int
    standard_error: Annotated[float | None, "Null with fewer than two hands."]
    low: float | None
    high: float | None


class Result(NamedTuple):
    """Chips won at one stake: all but the tallied, in hands alone, and each hand's net squared."""

    stake: int
    hands: int
    net: float
    hands_net: float
    net_squares: float


class RatingJson(TypedDict):
    """Stakes per 100 hands, less luck and allowing for the company, and the 95% interval."""

    value: Annotated[float | None, "Null with no hands."]
    low: float | None
    high: float | None


def rating_json(rating: Rating | None) -> RatingJson:
    if rating is None:
        return {"value": None, "low": None, "high": None}
    value, reach = rating.value, _Z * rating.error
    return {
        "value": _rounded(value),
        "low": _rounded(value - reach),
        "high": _rounded(value + reach),
    }


def proportion(hits: int, tries: int) -> Rate:
    """Give a proportion with Wilson's interval, which holds with few tries and at 0 or 1."""
    if not tries:
        return _rate(hits, tries, None, None)
    middle = (hits + _Z**2 / 2) / (tries + _Z**2)
    reach = _Z * sqrt(hits * (tries - hits) / tries + _Z**2 / 4) / (tries + _Z**2)
    return _rate(hits, tries, middle - reach, middle + reach)


def mean(count: int, squares: int, tries: int) -> Rate:
    """Give the mean of a count for each try, such as tricks for each hand, with its interval."""
    error = _standard_error(count, squares, tries)
    if error is None:
        return _rate(count, tries, None, None)
    return _rate(count, tries, max(count / tries - _Z * error, 0.0), count / tries + _Z * error)


def stakes_per_100(results: Iterable[Result]) -> Estimate:
    # Whole chips are added first, so the answer does not depend on how the results are grouped.
    by_stake: dict[int, list[Any]] = {}
    for stake, *figures in results:
        by_stake[stake] = list(map(add, by_stake.get(stake, (0, 0, 0, 0)), figures))
    sums = [Result(stake, *figures) for stake, figures in by_stake.items()]
    hands = sum([each.hands for each in sums])
    net = fsum([each.net / each.stake for each in sums])
    hands_net = fsum([each.hands_net / each.stake for each in sums])
    squares = fsum([each.net_squares / each.stake**2 for each in sums])
    value = 100 * net / hands if hands else None
    error = _standard_error(100 * hands_net, 100**2 * squares, hands)
    low = high = None
    if value is not None and error is not None:
        low, high = value - _Z * error, value + _Z * error
    return {
        "value": _rounded(value),
        "hands": hands,
        "standard_error": _rounded(error),
        "low": _rounded(low),
        "high": _rounded(high),
    }


def _standard_error(total: float, squares: float, count: int) -> float | None:
    if count < 2:
        return None
    return sqrt(max(squares - total * total / count, 0) / (count - 1) / count)


def _rate(numerator: int, denominator: int, low: float | None, high: float | None) -> Rate:
    return {
        "value": _rounded(numerator / denominator if denominator else None),
        "numerator": numerator,
        "denominator": denominator,
        "low": _rounded(low),
        "high": _rounded(high),
    }


def _rounded(number: float | None) -> float | None:
    # Adding zero turns -0.0 into 0.0.
    return None if number is None else round(number, _DECIMALS) + 0.0


class Sums(NamedTuple):
    """The totals of any number of standings at one stake."""

    stake: int
    games: int
    games_won: int
    hands: int
    at_risk: int
    looed: int
    net: int
    rated_net: int  # `net`, less what came of tallies
    hands_net: int
    net_squares: int


class Form(TypedDict):
    """How a player has done: the figures of a period of history, or of a leaderboard's entry."""

    games: int
    games_won: int
    hands: int
    net: int
    stakes_per_100: Estimate
    loo_rate: Rate


def form_of(sums: Sequence[Sums]) -> Form:
    results = [Result(s.stake, s.hands, s.rated_net, s.hands_net, s.net_squares) for s in sums]
    return {
        "games": sum([each.games for each in sums]),
        "games_won": sum([each.games_won for each in sums]),
        "hands": sum([each.hands for each in sums]),
        "net": sum([each.net for each in sums]),
        "stakes_per_100": stakes_per_100(results),
        "loo_rate": proportion(sum([s.looed for s in sums]), sum([s.at_risk for s in sums])),
    }

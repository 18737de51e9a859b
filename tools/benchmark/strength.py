"""Measures how well the expert plays, and how well luck and ratings tell skill.

It plays tens of thousands of hands on every core, so a run of all the parts leaves it out.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import correlation, fmean, stdev, variance
from typing import Final

from tqdm import tqdm

from lanterloo.domain import PRESETS
from lanterloo.domain.analysis import SeatResult, rate

from .figures import Amount
from .rig import Rig
from .tables import EXPERT, STEADY, Style, evening, less_luck, slipping

_GOALS: Final = {"three-card": (900, 0.06), "five-card": (360, 0.15)}  # games, and chips a hand
_HANDS_TO_A_DUEL: Final = 10
_HANDS_TO_AN_EVENING: Final = 30
_SLIPS: Final = [0.05 * player for player in range(12)]  # of a club's players, from the best


def measure(rig: Rig) -> Iterator[Amount]:
    with ProcessPoolExecutor() as pool:
        for preset, least in (("three-card", 2.3), ("five-card", 3)):
            yield _fall_in_variance(pool, preset, rig.scaled(150), least)
        yield from _rank_correlations(pool, rig.scaled(12))
        for preset in PRESETS:
            games, least = _GOALS.get(preset, (70, 0))
            yield _experts_gain(pool, preset, rig.scaled(games), least)


def _experts_gain(pool: Executor, preset: str, games: int, least: float) -> Amount:
    duels = pool.map(partial(_duel, preset), range(games))
    gains = [*tqdm(duels, preset, games, leave=False, disable=None)]
    what = (
        f"`expert` against four `steady` at {preset}, over {games * _HANDS_TO_A_DUEL:,} hands "
        f"(standard error {stdev(gains) / games**0.5:.3f})"
    )
    return Amount(what, fmean(gains), "chips a hand", at_least=least)


def _duel(preset: str, number: int) -> float:
    """Give what an expert gains in a hand over a steady player in its seat, on the same deals."""
    seat, styles = number % 5, [STEADY] * 5
    plain = less_luck(evening(preset, styles, _HANDS_TO_A_DUEL, number))[seat]
    styles[seat] = EXPERT
    expert = less_luck(evening(preset, styles, _HANDS_TO_A_DUEL, number))[seat]
    return (expert - plain) / _HANDS_TO_A_DUEL


def _fall_in_variance(pool: Executor, preset: str, evenings: int, least: float) -> Amount:
    results = pool.map(partial(_mixed_table, preset), range(evenings))
    nets, adjusted = zip(*results, strict=True)
    what = f"The fall in an evening's variance at {preset} once luck is out, over {evenings}"
    return Amount(what, variance(nets) / variance(adjusted), "times", at_least=least)


def _mixed_table(preset: str, number: int) -> tuple[float, float]:
    """Give the net of a player with 10% slips among others, and the same less luck."""
    styles: list[Style] = [partial(slipping, 0.1), EXPERT, STEADY, partial(slipping, 0.25), STEADY]
    seat = number % 5
    game = evening(preset, styles[-seat:] + styles[:-seat], 10, f"mixed {number}")
    return game.state.net[seat], less_luck(game)[seat]


def _rank_correlations(pool: Executor, clubs: int) -> Iterator[Amount]:
    plain, adjusted = zip(*pool.map(_season, range(clubs)), strict=True)
    for name, found, least in (("plain", plain, 0.84), ("less luck", adjusted, 0.91)):
        what = f"Ratings' rank correlation with skill, {name}: the mean of {clubs} clubs"
        error = stdev(found) / clubs**0.5
        yield Amount(what, fmean(found), f"(standard error {error:.3f})", at_least=least)


def _season(club: int) -> tuple[float, float]:
    """Play 40 evenings at two tables seated roughly by strength, and rate the players both ways."""
    rng = Random(club)
    plain, adjusted = [], []
    for night in range(40):
        by_strength = sorted(range(12), key=lambda player: player + rng.gauss(0, 2))
        for table in (rng.sample(by_strength[:6], 6), rng.sample(by_strength[6:], 6)):
            styles = [partial(slipping, _SLIPS[player]) for player in table]
            game = evening("three-card", styles, _HANDS_TO_AN_EVENING, (club, night, table))
            plain.append(_results(table, game.state.net))
            adjusted.append(_results(table, less_luck(game)))
    return _rank_correlation(plain), _rank_correlation(adjusted)


def _results(table: Sequence[int], chips: Sequence[float]) -> list[SeatResult]:
    return [
        SeatResult(str(player), _HANDS_TO_AN_EVENING, won / 3, 0)
        for player, won in zip(table, chips, strict=True)
    ]


def _rank_correlation(games: list[list[SeatResult]]) -> float:
    ratings = rate(games)
    best_first = sorted(range(12), key=lambda player: -ratings[str(player)].value)
    return correlation(best_first, [*range(12)])

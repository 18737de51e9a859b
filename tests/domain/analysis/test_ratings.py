"""The fit of ratings."""

import random
from collections import Counter
from statistics import fmean

import pytest

from lanterloo.domain.analysis import SeatResult, rate


def game(hands, **stakes):
    return [SeatResult(player, hands, won, hands) for player, won in stakes.items()]


def random_games(rng, players, count):
    return [
        [
            SeatResult(str(player), rng.randint(1, 30), rng.gauss(0, 5), 20)
            for player in rng.sample(range(players), rng.randint(3, 6))
        ]
        for _ in range(count)
    ]


def test_at_one_table_a_rating_is_the_result_pulled_towards_nothing():
    ratings = rate([game(100, Ann=20, Ben=-20, Cy=0)])
    assert [each.value for each in ratings.values()] == pytest.approx([5, -5, 0])


def test_holding_ones_own_among_the_strong_rates_higher_than_among_the_weak():
    ratings = rate(
        [
            game(1000, Ann=100, Ben=100, Cy=-100, Di=-100),
            game(1000, Ann=0, Ben=0, Eve=0),
            game(1000, Cy=0, Di=0, Fay=0),
        ]
    )
    assert ratings["Eve"].value > 2 > -2 > ratings["Fay"].value


def test_no_change_to_any_rating_would_fit_the_results_better():
    games = random_games(random.Random(1), players=30, count=200)
    values = {player: rating.value for player, rating in rate(games).items()}
    slopes = Counter({player: 300 * value for player, value in values.items()})
    for seats in games:
        table = fmean(values[seat.player] for seat in seats)
        for seat in seats:
            misfit = seat.hands * (values[seat.player] - table) - 100 * seat.stakes
            slopes[seat.player] += misfit
            for other in seats:
                slopes[other.player] -= misfit / len(seats)
    assert max(map(abs, slopes.values())) < 0.05  # A rating that was out by 0.001 would give 0.3.


def test_the_order_of_the_games_makes_no_difference():
    games = random_games(random.Random(2), players=12, count=50)
    backwards = rate(seats[::-1] for seats in reversed(games))
    for player, rating in rate(games).items():
        assert backwards[player] == pytest.approx(rating, abs=1e-6)


@pytest.mark.parametrize("noise", [1, 0.2])
@pytest.mark.parametrize("hands", [30, 300, 3000])
def test_the_interval_holds_the_truth_with_luck_in_or_out(hands, noise):
    rng, inside = random.Random(hands), []
    for _ in range(200):
        skill = [rng.gauss(0, 0.05) for _ in range(5)]
        skill = [each - fmean(skill) for each in skill]
        won = [rng.gauss(each * hands, noise * hands**0.5) for each in skill]
        seats = [SeatResult(str(n), hands, won[n], hands * noise**2) for n in range(5)]
        for truth, (value, error) in zip(skill, rate([seats]).values(), strict=True):
            inside.append(abs(value - 100 * truth) < 1.96 * error)
    assert fmean(inside) > 0.95


def test_a_player_with_no_hand_has_no_rating_and_more_hands_narrow_the_error():
    few = rate([[*game(10, Ann=1, Ben=-1, Cy=0), SeatResult("Di", 0, 0, 0)]])
    assert list(few) == ["Ann", "Ben", "Cy"]
    assert rate([game(10_000, Ann=1, Ben=-1, Cy=0)])["Ann"].error < few["Ann"].error / 4
    assert rate([]) == {}
    assert rate([game(10, Ann=0, Ben=0, Cy=0)])["Ann"].value == 0

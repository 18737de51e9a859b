"""Luck."""

import random
from statistics import fmean, stdev, variance

import pytest

from lanterloo.domain import PRESETS, rule_set
from lanterloo.domain.analysis.luck import luck_in
from tests.domain.scenes import ANN, BEN, at_table
from tests.support.computer_games import played_by
from tests.support.random_games import random_hosted_game


def test_good_cards_are_luck_whatever_is_done_with_them():
    def luck(choices):
        scene = at_table("no-miss", pool=6).deal("AH KH QH", "2C 3D 4S", "5C 6D 8S")
        return luck_in(scene.say(choices).game, 1)

    stood, passed = luck("stand pass pass"), luck("pass pass")
    assert stood == passed
    assert stood[ANN] > 3
    assert sum(stood) == pytest.approx(0)


def test_the_miss_and_each_draw_are_luck_too():
    def with_the_miss(miss, played):
        scene = at_table(pool=6).deal("2C 3D 4S", "QH 2H 5S", "5C 6D 8S", miss=miss)
        return luck_in(scene.say("miss stand pass").play(played).game, 1)[ANN]

    def with_the_draw(draw, played):
        scene = at_table("irish", pool=6).deal("2C 3D 4S", "QH 2H 5S", "5C 6D 8S")
        scene.say("stand stand pass").exchange("2C 3D 4S", draw).exchange()
        return luck_in(scene.play(played).game, 1)[ANN]

    for luck in (with_the_miss, with_the_draw):
        good = luck("AH KH JH", "AH 2H, KH QH, JH 5S")
        assert good > luck("3C 4C 4D", "3C 2H, QH 4C, 5S 4D") + 5


def test_cards_known_only_by_being_played_give_no_luck():
    scene = at_table(pool=6).deal().say("stand stand stand").play("AH 2H 3H, KH 4H 5H, QH 6H 8H")
    assert luck_in(scene.game, 1) is None
    assert luck_in(scene.report(3, 0, None).game, 2) is None
    scene = at_table(pool=6).deal("2C 3D 4S", "QH 2H 5S", "5C 6D 8S").say("miss pass pass")
    assert luck_in(scene.game, 1) is None


def test_a_miss_that_nobody_took_makes_no_difference():
    def luck(miss):
        scene = at_table(pool=6).deal("AH 3D 4S", "9C 2D 5S", "5C 6D 8S", miss=miss)
        return luck_in(scene.say("stand pass pass").game, 1)

    assert luck(None) == luck("KH QH JH")
    assert luck(None)[BEN] < 0


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_luck_averages_zero_in_every_position_even_for_players_who_choose_at_random(preset):
    by_place = []
    for seed in range(30):
        rng, rules = random.Random(f"{preset}{seed}"), rule_set(preset, loo_cap=10)
        game = random_hosted_game(rng, rules, hands=6).game
        for number, ended in game.ended.items():
            luck, order = luck_in(game, number), ended.hand.order
            by_place.append([luck[order[place]] for place in (0, 1, -1)])
    for chips in zip(*by_place, strict=True):
        assert abs(fmean(chips)) < 3.5 * stdev(chips) / len(chips) ** 0.5


@pytest.mark.slow
def test_taking_luck_out_steadies_an_evenings_result():
    nets, adjusted = [], []
    for seed in range(25):
        game = played_by(["steady"] * 5, rule_set(), 20, seed)
        luck = map(sum, zip(*(luck_in(game, n) for n in game.ended), strict=True))
        nets += game.state.net
        adjusted += [net - chips for net, chips in zip(game.state.net, luck, strict=True)]
    assert variance(nets) > 10 * variance(adjusted)

"""The computer players, and the tables that they sit at."""

import random

import pytest

from lanterloo.domain import Game, Player, Table, next_turn, rule_set
from lanterloo.domain.analysis import advise, computer_move
from lanterloo.domain.game import cards_in
from lanterloo.domain.moves import Deal, Join, Leave
from tests.domain.scenes import all_standing, at_table, refusal
from tests.support.computer_games import played_by
from tests.support.random_games import random_rules

HIDDEN = "?? ?? ??"
NO_MISS = {"exchange": "none", "defence": "none"}


def steady(scene):
    return computer_move(scene.state, "steady")


@pytest.mark.parametrize(
    ("hand", "before", "choice"),
    [
        ("TH 2C 3D", "stand", "stand"),
        ("9H AC 3D", "stand", "stand"),
        ("AS AC AD", "stand", "stand"),
        ("9H KC KD", "stand", "pass"),
        ("9H KC KD", "pass", "miss"),
    ],
)
def test_steady_stands_on_three_points_and_else_takes_the_miss_if_nobody_is_in(
    hand, before, choice
):
    assert steady(at_table().deal(HIDDEN, hand, HIDDEN).say(before)).choice == choice


def test_steady_counts_pam_and_a_flush_and_defends_when_it_cannot_pass():
    assert steady(at_table("club-law").deal("JC 2D 3S", HIDDEN, HIDDEN)).choice == "stand"
    assert steady(at_table(flush="any_suit").deal("2S 3S 4S", HIDDEN, HIDDEN)).choice == "stand"
    scene = at_table("classic", pool=6).deal(HIDDEN, HIDDEN, "2C 3D 4S").say("stand pass")
    assert steady(scene).choice == "defend"


def test_steady_keeps_trumps_and_aces():
    scene = at_table("irish").deal("2H AC KD", HIDDEN, HIDDEN).say("stand stand pass")
    assert steady(scene).discard == ("KD",)


def test_steady_leads_high_wins_high_or_cheaply_when_last_and_else_plays_low():
    scene = all_standing("5S 2D 3C", "KS 9S 2S", "AS QS 3S")
    assert steady(scene).card == "5S"
    assert steady(scene.play("5S")).card == "KS"
    assert steady(scene.play("9S")).card == "QS"
    assert steady(all_standing("AS 2H 3C", HIDDEN, HIDDEN)).card == "2H"
    assert steady(all_standing(HIDDEN, "KS 9S 2D", HIDDEN).play("AS")).card == "9S"


def test_a_novice_now_and_then_slips():
    game = played_by(["steady"] * 5, rule_set(), 200, "slips")
    states = [step.before for number in game.ended for step in cards_in(game, number)[1:]]
    slips = sum(
        computer_move(state, "novice") != computer_move(state, "steady") for state in states
    )
    # A choice at random is sometimes the one that `steady` makes.
    expected = sum((1 - 1 / len(next_turn(state).options)) / 4 for state in states)
    assert slips == pytest.approx(expected, rel=0.2)


def test_an_expert_takes_the_best_option_where_the_rule_of_thumb_does_not():
    scene = at_table(seats=5, pool=6).deal(*[HIDDEN] * 4, "TH 3C 5D").say("stand stand stand stand")
    assert steady(scene).choice == "stand"
    assert computer_move(scene.state, "expert").choice == "pass"
    assert advise(scene.state).options[0].option == "pass"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(25))
def test_computers_finish_a_game_under_any_house_rules(seed):
    game = played_by(["novice", "expert", "steady"], random_rules(random.Random(seed)), 3, seed)
    assert (game.state.closed, game.state.hands_played) == (True, 3)


@pytest.mark.slow
@pytest.mark.parametrize("pack", ["full", "short"])
@pytest.mark.parametrize("preset", ["classic", "irish", "five-card", "five-card-miss"])
def test_computers_finish_a_game_at_a_table_that_leaves_no_card_to_spare(preset, pack):
    for rules in (rule_set(preset, pack=pack), rule_set(preset, pack=pack, **NO_MISS)):
        levels = ["expert", "novice", *["steady"] * (rules.most_seats - 2)]
        assert played_by(levels, rules, 2, preset).state.closed


COMPUTERS = tuple(Player(name, computer="steady") for name in ("One", "Two", "Three"))


def test_a_table_of_nothing_but_computers_needs_an_end():
    assert "max_hands" in refusal(Game.open, Table(rule_set(), COMPUTERS), "hosted").detail
    game = Game.open(Table(rule_set(), COMPUTERS, max_hands=1), "hosted")
    assert computer_move(game.state, "expert") == Deal()


def test_a_game_with_no_end_closes_when_the_last_person_leaves_the_computers():
    game = Game.open(Table(rule_set(), (Player("Ann"), Player("Ben"), Player("One"))), "hosted")
    game.make(Join(COMPUTERS[0]))
    assert game.state.computers == (None, None, None, "steady")
    game.make(Leave(0))
    game.make(Leave(1))
    assert [step.event.type for step in game.make(Leave(2))] == ["leave", "close"]

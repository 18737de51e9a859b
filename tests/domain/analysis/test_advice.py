"""What each option is worth."""

import random
from itertools import combinations
from statistics import fmean, stdev

import pytest

from lanterloo.domain import PRESETS, rule_set
from lanterloo.domain.analysis import advise, computer_move, outlook
from lanterloo.domain.analysis.sampling import samples
from lanterloo.domain.cards import FULL_PACK
from tests.domain.analysis.positions import choices
from tests.domain.scenes import ANN, BEN, CY, at_table, refusal
from tests.support.random_games import random_table

HIDDEN = "?? ?? ??"


def worths(scene, model="thumb/1", **more):
    return {each.option: each for each in advise(scene.state, model, **more).options}


def is_near(worth, exact):
    return abs(worth.chips - exact) <= 3 * worth.error + 0.001


def against_ann(hand):
    """Cy deals, with 6 in the pool and 7H up. Ann stands and Ben passes."""
    return at_table(pool=6).deal(HIDDEN, HIDDEN, hand).say("stand pass")


def test_three_small_trumps_against_one_who_stood():
    worth = worths(against_ann("4H 3H 2H"), "none")
    assert list(worth) == ["stand", "miss", "pass"]
    assert is_near(worth["stand"], 78801 / 17296)
    assert 0 < worth["stand"].error <= 0.02 * 6
    assert (worth["pass"].value, worth["pass"].chips, worth["pass"].error) == (0, 0, 0)


def test_which_card_to_keep_for_the_last_trick():
    worth = worths(against_ann("2S AD 5C").say("stand").play("AS 2S, KS"), "none")
    assert list(worth) == ["5C", "AD"]
    assert is_near(worth["5C"], -33 / 23)
    assert is_near(worth["AD"], -60 / 23)


def test_a_player_who_showed_no_trump_is_never_dealt_one():
    scene = at_table(pool=6).deal("AH 2H AC", HIDDEN, HIDDEN).say("stand pass stand")
    worth = worths(scene.play("AH 5D"), "none")
    # Cy's loo of 3 is left in the pool, and a third of it is Ann's.
    assert {(w.option, w.chips, w.value, w.error) for w in worth.values()} == {
        ("2H", 6, 7, 0),
        ("AC", 6, 7, 0),
    }


def test_a_lone_nine_is_worth_standing_on_only_if_others_standing_means_nothing():
    scene = at_table(seats=5, pool=6).deal(*[HIDDEN] * 4, "9H 3C 5D").say("stand pass stand pass")
    naive, wary = worths(scene, "none"), worths(scene)
    assert naive["stand"].value - naive["pass"].value == pytest.approx(0.8, abs=0.35)
    assert wary["stand"].value - wary["pass"].value == pytest.approx(-1.8, abs=0.35)


def test_the_next_stake_is_taken_from_the_eldest():
    scene = at_table("five-card", staking="every_deal", exchange="none", hand_size=3, pool=0)
    worth = worths(scene.deal("2C 3D 4S", HIDDEN, HIDDEN))["pass"]
    assert worth.chips == 0
    assert -5 <= worth.value < -3


def test_a_chalk_is_worth_its_part_of_the_pool_though_it_pays_nothing_yet():
    scene = at_table("chalks", pool=25).deal(*["?? " * 5] * 2, "AH KH QH JH AS")
    worth = worths(scene.say("stand pass"))
    assert worth["stand"].chips < 1
    assert worth["stand"].value > worth["pass"].value + 3


def test_a_draws_options_are_every_set_of_cards_to_discard():
    scene = at_table("irish", pool=6).deal("AH 2C 3D", HIDDEN, HIDDEN).say("stand stand pass")
    advice = advise(scene.state)
    assert (advice.seat, advice.action, len(advice.options)) == (ANN, "exchange", 8)
    assert advice.options[0].option == ("3D", "2C")
    assert () in [each.option for each in advice.options]


def test_a_leader_who_holds_a_flush_is_advised_to_claim_it():
    scene = at_table(flush="any_suit", pool=6).deal("2S 3S 4S", HIDDEN, HIDDEN)
    best, *leads = advise(scene.say("stand stand pass").state).options
    assert (best.option, best.chips, len(leads)) == ("flush", 6, 3)
    assert scene.make(computer_move(scene.state, "steady")).last.how == "flush"


def test_a_shown_card_is_known_to_the_others():
    scene = against_ann("2S AD 5C").say("stand").play("AS 2S, KS").show(ANN, "4C")
    assert [(w.option, w.chips, w.error) for w in worths(scene).values()] == [
        ("AD", 3, 0),
        ("5C", -3, 0),
    ]


def test_a_proved_revoke_does_not_stop_the_advice():
    scene = at_table(pool=6).deal("AS KS 2D", HIDDEN, HIDDEN).say("stand stand stand")
    scene.play("AS 3C 4S").show(BEN, "2S")
    assert set(worths(scene)) == {"KS", "2D"}


def test_there_is_no_advice_without_a_choice_or_without_the_cards():
    scene = at_table()
    assert "no hand is in progress" in refusal(advise, scene.state).detail
    refused = refusal(advise, scene.deal(HIDDEN, "2C 3C 4C", HIDDEN).state)
    assert (refused.code, refused.facts) == ("invalid_request", {"seat": ANN})


def test_a_smaller_budget_reports_a_larger_error():
    scene = against_ann("9H 3C 2D")
    assert worths(scene, budget=2000)["stand"].error > 2 * worths(scene)["stand"].error


@pytest.mark.slow
def test_the_guesses_are_unbiased_and_the_error_is_honest(monkeypatch):
    # Ann stood, led the ace of trumps and leads the king of spades. Her last card is weighed here
    # by the rule of thumb: she would have led another trump first, or an ace.
    scene = against_ann("2H AD 5C").say("stand").play("AH 2H, KS")
    unseen = set(FULL_PACK) - {"7H", "AH", "2H", "KS", "AD", "5C"}
    weight = {card: 0.1 if card[1] == "H" or card[0] == "A" else 1 for card in unseen}
    diamonds = sum(w for card, w in weight.items() if card[1] == "D") / sum(weight.values())
    runs = []
    for seed in range(60):
        monkeypatch.setattr(outlook.Outlook, "chance", lambda _, seed=seed: random.Random(seed))
        runs.append(worths(scene)["5C"])
    chips = [each.chips for each in runs]
    assert fmean(chips) == pytest.approx(6 * diamonds - 3, abs=3 * stdev(chips) / 60**0.5)
    assert 0.7 < stdev(each.value for each in runs) / fmean(each.error for each in runs) < 1.35


@pytest.mark.slow
def test_two_who_stood_are_weighed_as_whole_deals_would_be():
    scene = at_table("no-miss", pack="short", pool=6).deal(HIDDEN, HIDDEN, "9H 2C 8D", turn_up="8H")
    seen = outlook.Outlook(scene.say("stand stand").state)
    position, cards = seen.position, seen.position.pack.named(seen.unseen)
    points = {"2H": 2, "TH": 3, "JH": 3, "QH": 3, "KH": 4, "AH": 4, "AC": 1, "AD": 1, "AS": 1}
    hands = {
        frozenset(hand): 1 if sum(points.get(card, 0) for card in hand) >= 3 else 0.05
        for hand in combinations(cards, 3)
    }
    with_ann = {
        one: w * sum(v for other, v in hands.items() if one.isdisjoint(other))
        for one, w in hands.items()
    }
    exact = sum(w for one, w in with_ann.items() if "AH" in one) / sum(with_ann.values())
    guesses = samples(seen, infers=True)
    held = [next(guesses).held for _ in range(40_000)]
    for place in (ANN, BEN):
        share = fmean(bool(each[place] & position.bit("AH")) for each in held)
        assert share == pytest.approx(exact, abs=0.015)


@pytest.mark.slow
@pytest.mark.parametrize("preset", [*PRESETS, *range(10)])
def test_cards_hidden_from_a_seat_change_neither_its_advice_nor_a_computers_move(preset):
    rng = random.Random(preset)
    table = random_table(rng, rule_set(preset) if preset in PRESETS else None)
    compared = list(choices(rng, table))
    for whole, own in rng.sample(compared, min(len(compared), 6)):
        assert advise(whole, budget=5000) == advise(own, budget=5000)
        for level in ("novice", "steady", "expert"):
            assert computer_move(whole, level) == computer_move(own, level)


def test_two_deals_that_differ_only_in_hidden_cards_give_the_same_advice():
    one = at_table(pool=6).deal("AH KH QH", "2C 3C 4C", "9H 5D 6S", miss="JH TH 8H")
    other = at_table(pool=6).deal("2D 3D 4D", "AH KH QH", "6S 9H 5D", miss="2S 3S 4S")
    advice = advise(one.say("stand pass").state)
    assert advice == advise(other.say("stand pass").state)
    assert advice.seat == CY

"""Who wins and who pays: hands played out, reported hands, flushes and chalks."""

import pytest

from lanterloo.domain.moves import Close, Leave, Report, Settle
from tests.domain.scenes import ANN, BEN, CY, all_standing, at_table, refusal, told


def test_a_hand_is_settled_with_its_last_card():
    scene = all_standing(None, None, None, pool=9).play("AS 2S 3S, KS 4S 5S, 2C AC 3C")
    assert [event.type for event in scene.events[-2:]] == ["play", "settle"]
    assert (scene.last.how, scene.last.tricks) == ("played", (2, 1, 0))
    assert (scene.state.net, scene.state.pool) == ((4, 4, -3), 4)


@pytest.mark.parametrize(
    ("payout", "won", "stays"), [("per_winner", (5, 5, 0), 1), ("per_trick", (6, 3, 0), 2)]
)
def test_the_pool_is_shared_and_odd_chips_stay(payout, won, stays):
    settled = at_table(payout=payout, pool=11).report(2, 1, None).last
    assert (settled.won, settled.pool) == (won, stays)


def test_each_player_without_a_trick_is_looed_but_not_one_who_passed():
    settled = at_table(seats=4, pool=6).report(0, 3, None, 0).last
    assert (settled.looed, settled.paid, settled.pool) == ((0, 3), (3, 0, 0, 3), 6)


@pytest.mark.parametrize(
    ("options", "cost"),
    [
        ({"loo": "stake", "stake": 4}, 4),
        ({"loo": 7}, 7),
        ({"loo": "pool"}, 30),
        ({"loo": "pool", "loo_cap": 20}, 20),
        ({"loo": 7, "loo_cap": 5}, 5),
    ],
)
def test_a_loo_costs_what_the_rules_say_up_to_the_cap(options, cost):
    assert at_table(pool=30, **options).report(2, 1, 0).last.paid == (0, 0, cost)


def test_an_unlimited_loo_includes_the_dealers_stake():
    assert at_table("unlimited", staking="every_deal", pool=30).report(2, 1, 0).last.loo == 33


def test_a_held_pool_is_paid_only_when_someone_is_looed_or_a_player_is_unopposed():
    assert at_table(hold_pool=True, pool=9).report(1, 1, 1).last.won == (0, 0, 0)
    assert at_table(hold_pool=True, pool=9).report(3, 0, None).last.won == (9, 0, 0)
    assert at_table(hold_pool=True, pool=9).report(0, None, None).last.won == (9, 0, 0)


def test_a_defender_cannot_be_looed():
    settled = at_table("classic", pool=6).report(3, None, 0, defender=CY).last
    assert (settled.won, settled.looed) == ((9, 0, 0), ())


@pytest.mark.parametrize(("payout", "won", "stays"), [("per_trick", 3, 6), ("per_winner", 4, 5)])
def test_what_a_defender_would_win_stays_in_the_pool(payout, won, stays):
    settled = at_table("classic", payout=payout, pool=6).report(1, None, 2, defender=CY).last
    assert (settled.won, settled.pool) == ((won, 0, 0), stays)


@pytest.mark.parametrize("tricks", [0, 3])
def test_a_lone_player_in_a_report_wins_unopposed_and_takes_no_tricks(tricks):
    scene = at_table(pool=9).report(None, tricks, None)
    assert (scene.last.how, scene.state.net, scene.state.tricks) == (
        "unopposed",
        (0, 9, 0),
        (0, 0, 0),
    )


@pytest.mark.parametrize(
    ("tricks", "details", "cause"),
    [
        ((1, 2), {}, "3 seats, but tricks are given for 2"),
        ((1, 1, 0), {}, "add up to 2, but a hand has 3"),
        ((4, -1, 0), {}, "fewer than no tricks"),
        ((None, None, None), {}, "Nobody played"),
        ((2, None, 1), {"miss": BEN}, "Ben took the miss, so must have played"),
        ((None, None, 0), {"miss": CY}, "cannot take the miss"),
        ((2, None, 1), {"defender": ANN}, "Only the dealer defends"),
        ((1, 1, 1), {"defender": CY}, "against one player"),
        ((2, None, 1), {"defender": CY, "miss": ANN}, "who stood"),
    ],
)
def test_a_faulty_report_is_refused_with_its_cause(tricks, details, cause):
    refused = refusal(at_table("classic", pool=6).report, *tricks, **details)
    assert refused.code == "invalid_deal"
    assert cause in told(refused.detail)


def test_nobody_passes_or_takes_the_miss_in_a_reported_forced_hand():
    assert "all must play" in refusal(at_table("classic").report, 2, None, 1).detail
    assert "no miss" in refusal(at_table("classic").report, 1, 1, 1, miss=ANN).detail


def test_a_seat_that_is_away_cannot_be_reported_as_playing():
    scene = at_table(seats=4).make(Leave(ANN))
    assert scene.refuses(Report((0, 1, 1, 1))).code == "invalid_deal"


def claim(*hands, **options):
    return all_standing(*hands, pool=10, **options).make(Settle()).last


def test_a_flush_takes_the_whole_pool_and_looes_the_rest():
    settled = claim(None, "2H 3H 4H", None, flush="trumps")
    assert (settled.how, settled.won, settled.looed) == ("flush", (0, 10, 0), (ANN, CY))
    assert settled.tricks == (0, 0, 0)


@pytest.mark.parametrize(
    ("held", "options"),
    [
        ("2S 3S 4S", {"flush": "any_suit"}),
        ("2S 3S JC", {"flush": "any_suit", "pam": "top_card"}),
        ("2S 3S JH", {"flush": "any_suit", "pam": "trump_jack"}),
        ("2H 3H JC", {"flush": "trumps", "pam": "top_trump"}),
        ("KS QD JC", {"flush": "any_suit", "blaze": True}),
    ],
)
def test_what_counts_as_a_flush(held, options):
    assert claim(held, None, None, **options).won == (10, 0, 0)


@pytest.mark.parametrize(
    ("held", "options"),
    [
        ("2H 3H 4H", {"flush": "none"}),
        ("2S 3S 4S", {"flush": "trumps"}),
        ("2H 3H ??", {"flush": "trumps"}),
        ("2S 3S JC", {"flush": "any_suit"}),
        ("KS QD JC", {"flush": "any_suit"}),
        ("AS QD JC", {"flush": "any_suit", "blaze": True}),
    ],
)
def test_what_is_no_flush(held, options):
    assert refusal(claim, held, None, None, **options).code == "no_flush"


def test_the_first_flush_in_order_wins_and_another_flush_or_pam_escapes():
    hands = ("2S 3S 4S", "AH KH QH", "JC 2D 5S", "2C 3D 6S")
    settled = claim(*hands, flush="any_suit", pam="top_trump")
    assert (settled.won, settled.looed) == ((10, 0, 0, 0), (3,))


def test_a_flush_is_judged_on_the_cards_shown():
    scene = all_standing(None, None, None, flush="trumps", pam="top_trump")
    assert scene.show(ANN, "2H 3H 4H").show(CY, "JC").make(Settle()).last.looed == (BEN,)


def test_a_passed_hand_is_no_flush():
    scene = at_table(flush="trumps").deal("2H 3H 4H", None, None).say("pass stand stand")
    assert scene.refuses(Settle()).code == "no_flush"


def test_a_flush_is_claimed_after_the_exchange_and_before_the_first_lead():
    scene = at_table(flush="trumps").deal(None, "2H 3H 4H", None)
    assert "Nobody can claim a flush now" in scene.refuses(Settle()).detail
    assert scene.say("stand stand stand").play("AS").refuses(Settle()).code == "wrong_phase"


def test_there_is_no_flush_in_a_hand_that_began_without_a_trump():
    scene = at_table("classic", flush="any_suit").deal("2H 3H 4H", None, None, turn_up=None)
    assert scene.refuses(Settle()).code == "no_flush"


def test_a_flush_does_not_loo_a_defender_and_a_defenders_flush_wins_nothing():
    scene = at_table("classic", pool=6).deal("2H 3H 4H", None, None).say("stand pass defend")
    assert scene.make(Settle()).last.looed == ()
    scene = at_table("classic", pool=6).deal(miss="2H 3H 4H").say("stand pass defend")
    assert (scene.make(Settle()).last.won, scene.last.looed) == ((0, 0, 0), (ANN,))


def test_a_flush_claimed_with_the_wrong_figures_is_refused():
    scene = all_standing("2H 3H 4H", None, None, flush="trumps")
    assert scene.refuses(Settle(looed=(BEN,))).code == "wrong_settlement"
    assert scene.make(Settle(looed=(CY, BEN))).last.how == "flush"


def test_under_chalks_a_hand_pays_nothing_and_each_trick_is_chalked():
    scene = at_table("chalks", pool=20).report(3, 2, 0)
    assert (scene.last.won, scene.state.chalks, scene.state.pool) == ((0, 0, 0), (3, 2, 0), 25)


def test_an_unopposed_seat_chalks_a_whole_hand_but_takes_no_tricks():
    state = at_table("chalks", pool=20).report(None, 0, None).state
    assert (state.chalks, state.tricks, state.pool) == ((0, 5, 0), (0, 0, 0), 20)


def test_the_fifth_hand_shares_the_pool_by_the_chalks_once_its_loos_are_in():
    scene = at_table("chalks", pool=21)
    for _ in range(4):
        scene.report(3, 1, 1)
    scene.deal().rule("misdeal")
    assert scene.state.chalks == (12, 4, 4)
    scene.report(3, 2, 0)
    assert (scene.last.won, scene.state.pool) == ((18, 7, 4), 2)  # 31 chips, by 15, 6 and 4
    assert scene.state.chalks == (0, 0, 0)


def test_under_chalks_a_flush_still_takes_the_pool():
    assert claim("2S 3S 4S 5S 6S", None, None, preset="chalks").won == (10, 0, 0)


def test_the_close_shares_the_pool_by_any_chalks_that_are_up():
    scene = at_table("chalks", pool=20).report(4, 1, None).make(Leave(ANN), Close())
    assert scene.last.won == (16, 4, 0)

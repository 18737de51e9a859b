"""Disputes and rulings."""

from functools import partial

import pytest

from lanterloo.domain import Game, Player, Refusal, Table, decide, rule_set
from lanterloo.domain.limits import MAX_NOTE, MAX_OPEN_DISPUTES, MAX_REPLAYS
from lanterloo.domain.moves import Close, Deal, Declare, Dispute, Leave, Play, Ruling, Settle, Turn
from tests.domain.scenes import ANN, BEN, CY, all_standing, at_table, cards, told


def ben_revokes(remedy, **options):
    """With 12 in the pool, Ben trumps a spade that he could follow. The fine is 6."""
    options = {"revoke_stakes": 2, "payout": "per_trick", "pool": 12} | options
    scene = all_standing("AS KS 2D", "2H 2S AD", "3S 4S 3D", revoke=remedy, **options)
    return scene.play("AS").revoke("2H").play("3S")


def played_out(scene):
    """Ann takes one trick, Ben two and Cy none."""
    return scene.play("AD 3D 2D, 2S 4S KS")


def replayed(scene):
    """Ann takes one trick, Ben two and Cy none, lawfully."""
    return scene.play("2S 3S, KS 2H 4S, AD 3D 2D")


def remedy(scene):
    return told(scene.finding.remedy), scene.finding.cost


def test_under_a_fine_the_play_stands_and_the_offender_pays_as_the_hand_ends():
    scene = ben_revokes("fine")
    assert remedy(scene) == ("The play stands. Ben pays a fine of 6 chips.", 6)
    assert scene.rule("revoke", BEN).state.pool == 12
    assert (played_out(scene).last.won, scene.last.paid) == ((4, 8, 0), (0, 6, 3))


def test_a_fine_after_the_hand_is_paid_at_once():
    scene = played_out(ben_revokes("fine")).rule("revoke", BEN)
    assert (scene.last.delta, scene.state.pool) == ((0, -6, 0), 9)


def test_under_a_forfeit_the_offender_wins_nothing_but_is_not_looed():
    scene = ben_revokes("forfeit")
    assert remedy(scene) == (
        "The play stands. Ben pays a fine of 6 chips and wins nothing in this hand.",
        6,
    )
    settled = played_out(scene.rule("revoke", BEN)).last
    assert (settled.won, settled.looed, settled.pool) == ((4, 0, 0), (CY,), 17)


def test_a_share_that_is_forfeited_still_counts_among_the_winners():
    scene = ben_revokes("forfeit", payout="per_winner").rule("revoke", BEN)
    assert played_out(scene).last.won == (6, 0, 0)


def test_a_forfeit_after_the_hand_takes_back_the_winnings():
    scene = played_out(ben_revokes("forfeit"))
    assert remedy(scene) == (
        "The play stands. Ben pays a fine of 6 chips and gives back the 8 chips won.",
        14,
    )
    assert scene.rule("revoke", BEN).last.delta == (0, -14, 0)


def test_under_chalks_a_forfeit_in_play_chalks_nothing_and_one_after_it_is_only_the_fine():
    early = played_out(ben_revokes("forfeit", payout="chalks").rule("revoke", BEN))
    assert early.state.chalks == (1, 0, 0)
    late = played_out(ben_revokes("forfeit", payout="chalks")).rule("revoke", BEN)
    assert (late.last.delta, late.state.chalks) == ((0, -6, 0), (1, 2, 0))


def test_a_replay_takes_the_cards_back_from_the_illegal_one():
    scene = ben_revokes("replay").play("AD").rule("revoke", BEN)
    assert (scene.turn.seat, scene.legal) == (BEN, "2S")
    assert [play.card for play in scene.hand.plays] == ["AS"]
    assert scene.hand.winners == ()


def test_after_a_replay_the_offender_wins_nothing_and_is_looed_whatever_his_tricks():
    scene = ben_revokes("replay")
    assert remedy(scene) == (
        "The cards are taken back. Ben pays a fine of 6 chips, wins nothing in this hand"
        " and is looed for 3 chips.",
        9,
    )
    settled = replayed(scene.rule("revoke", BEN)).last
    assert (settled.tricks, settled.won, settled.paid) == ((1, 2, 0), (4, 0, 0), (0, 9, 3))


def test_a_second_replay_costs_another_fine_but_no_second_loo():
    scene = ben_revokes("replay").rule("revoke", BEN).revoke("AD")
    assert [finding.cost for finding in scene.verdict.findings] == [9, 6]
    assert replayed(scene.rule("revoke", BEN)).last.paid[BEN] == 15


def test_cards_taken_back_stay_known():
    scene = all_standing(None, None, None).play("AS 2C 3S").show(BEN, "2S").rule("revoke", BEN)
    assert scene.hand.held[CY] == cards("?? ?? 3S")
    assert scene.refuses_card("3S").code == "card_not_held"


def test_cards_taken_back_are_judged_no_further():
    scene = all_standing(None, None, None).play("AS 2C 3C").show(BEN, "2S").rule("revoke", BEN)
    assert scene.play("2S 3S").finding.seat == BEN


def test_anothers_revoke_among_the_cards_taken_back_counts_as_answered_and_costs_nothing():
    scene = all_standing("AS KS 2D", "2H 2S AD", "3S 4S 3D").play("AS").revoke("2H 3D")
    scene.rule("revoke", BEN)
    cys = scene.verdict.findings[1]
    assert (cys.ruling.version, cys.cost) == (scene.state.version, 0)
    assert scene.refuses(Ruling("revoke", seat=CY)).code == "no_finding"


def test_a_replay_puts_a_late_trump_back_on_the_stock():
    scene = at_table("classic", revoke="replay").deal(turn_up=None).play("AS 2H 3S")
    scene.make(Turn("9H")).show(BEN, "2S").rule("revoke", BEN)
    assert (scene.hand.trump, scene.hand.winners) == (None, ())
    assert scene.play("2S 3S, KS").refuses_card("9H").code == "card_not_held"
    assert scene.play("2H 4S").make(Turn("9H")).last.winner == BEN


def test_a_late_trump_turned_before_the_revoke_stays():
    scene = at_table("classic", revoke="replay").deal(turn_up=None).play("AS 2C 3S")
    scene.make(Turn("9H")).play("KD 3C").show(BEN, "2D").rule("revoke", BEN)
    assert (scene.hand.trump, scene.legal) == ("H", "2D")


def test_a_replay_of_the_first_lead_does_not_reopen_the_flush():
    scene = all_standing("2H AH KH", None, None, flush="trumps", lead="any_trump")
    assert scene.revoke("2H").rule("revoke", ANN).refuses(Settle()).code == "wrong_phase"


def test_a_hand_is_replayed_at_most_100_times():
    scene = ben_revokes("replay")
    for _ in range(MAX_REPLAYS):
        scene.rule("revoke", BEN).revoke("2H")
    assert scene.refuses(Ruling("revoke", seat=BEN)).code == "too_large"


def test_a_replay_after_the_hand_costs_its_loo_and_the_winnings_stand():
    scene = played_out(ben_revokes("replay", loo="pool", revoke_stakes=0))
    assert remedy(scene) == ("The play stands. Ben pays the loo of 12 chips.", 12)
    assert scene.rule("revoke", BEN).state.net[BEN] == 8 - 12


def test_a_seat_that_was_looed_anyway_is_not_looed_again():
    scene = all_standing(None, None, None).play("AS 2C 3S, KS 4S 5S, QS 6S 7S")
    assert remedy(scene) == ("The play stands. Ben pays nothing for it.", 0)
    assert scene.rule("revoke", BEN).last.delta == (0, 0, 0)


@pytest.mark.parametrize("in_play", [True, False])
def test_a_defender_is_not_looed_even_for_a_revoke(in_play):
    scene = at_table(defence="stand_or_defend").deal().say("stand pass defend").play("AS 2C, KS 2S")
    if in_play:
        scene.rule("revoke", CY).play("2S, KS 2C, QS 3C")
    else:
        scene.play("QS 3C").rule("revoke", CY)
    assert scene.state.net[CY] == -3  # his stake
    assert scene.finding.cost == 0


@pytest.mark.parametrize("ending", [Ruling("misdeal"), Close()], ids=["misdeal", "close"])
def test_in_a_hand_thrown_in_only_the_fine_is_paid(ending):
    before = ben_revokes("replay").rule("revoke", BEN).make(ending)
    assert before.last.paid[BEN] == 6
    after = ben_revokes("replay").make(ending)
    assert after.rule("revoke", BEN, hand=1).last.delta[BEN] == -6
    assert remedy(before) == remedy(after)
    assert remedy(after) == ("The hand was thrown in. Ben pays a fine of 6 chips.", 6)


def test_one_ruling_answers_all_the_seats_findings_in_the_hand():
    scene = all_standing(None, None, None, revoke="fine", revoke_stakes=1)
    scene.play("AS 2C 3S, KS 3C 5S, QS 6S 7S").rule("revoke", BEN)
    assert (len(scene.last.answers), scene.last.delta) == (2, (0, -3, 0))
    assert scene.refuses(Ruling("revoke", seat=BEN)).code == "no_finding"


def test_a_revoke_ruling_needs_a_finding_and_a_seat():
    assert at_table().refuses(Ruling("revoke", seat=BEN)).code == "no_finding"
    assert ben_revokes("fine").refuses(Ruling("revoke", seat=ANN)).code == "no_finding"
    assert ben_revokes("fine").refuses(Ruling("revoke")).code == "invalid_request"


def test_a_ruling_on_a_past_hand_leaves_the_hand_in_progress_alone():
    scene = played_out(ben_revokes("replay")).deal().say("stand")
    hand = scene.hand
    assert scene.rule("revoke", BEN, hand=1).hand == hand


def test_a_loo_imposed_after_the_hand_does_not_make_the_next_follow_a_loo():
    scene = all_standing(None, None, None).play("AS 2C 3S, 2D AD 3D, 2S KS 4S")
    assert scene.last.looed == ()
    assert scene.rule("revoke", BEN).deal().last.delta == (-3, 0, 0)


def test_a_misdeal_costs_the_dealer_a_stake_and_he_deals_again_without_staking():
    scene = at_table(staking="every_deal").deal().say("stand").rule("misdeal")
    assert (scene.last.how, scene.last.paid, scene.last.looed) == ("misdeal", (0, 0, 3), ())
    deal = scene.deal().last
    assert (deal.hand, deal.dealer, deal.pool) == (2, CY, 6)


def test_if_the_misdealer_has_left_the_next_deals_without_staking():
    deal = at_table(seats=4).deal().rule("misdeal").make(Leave(3)).deal().last
    assert (deal.dealer, deal.delta) == (ANN, (0, 0, 0, 0))


def test_a_misdeal_does_not_change_whether_a_hand_follows_a_loo():
    assert not at_table("hoyle").report(2, 1, 0).deal().rule("misdeal").deal().hand.forced


def test_only_the_hand_in_progress_is_a_misdeal():
    scene = at_table().report(1, 1, 1)
    assert scene.refuses(Ruling("misdeal")).code == "wrong_phase"
    assert scene.deal().refuses(Ruling("misdeal", hand=1)).code == "wrong_phase"


def test_an_irregularity_costs_a_stake_at_once():
    scene = at_table(pool=9).deal().rule("irregularity", BEN)
    assert (scene.state.net, scene.state.pool, scene.turn.seat) == ((0, -3, 0), 12, ANN)


def test_an_adjustment_moves_chips_between_seats():
    state = at_table(pool=9).rule("adjust", delta=(5, -2, -3)).state
    assert (state.net, state.pool) == ((5, -2, -3), 9)


@pytest.mark.parametrize(
    "move",
    [
        Ruling("pardon"),
        Ruling("adjust"),
        Ruling("adjust", delta=(1, -1)),
        Ruling("adjust", delta=(1, 0, 0)),
        Ruling("adjust", delta=(10**9 + 1, -(10**9), -1)),
        Ruling("void", delta=(1, -1, 0)),
        Ruling("irregularity"),
        Ruling("irregularity", seat=3),
        Ruling("dismiss"),
        Ruling("dismiss", dispute=1),
        Dispute(hand=0),
        Dispute(hand=2),
        Dispute(note="x" * (MAX_NOTE + 1)),
    ],
)
def test_a_ruling_or_dispute_with_faulty_particulars_is_refused(move):
    assert at_table().deal().refuses(move).code == "invalid_request"


def test_a_dispute_is_about_the_latest_hand_unless_it_names_one():
    assert at_table().make(Dispute()).last.hand is None
    assert at_table().report(1, 1, 1).deal().make(Dispute()).last.hand == 2


def test_a_dispute_is_open_until_a_ruling_names_it():
    scene = at_table().make(Dispute(), Dispute()).rule("irregularity", ANN)
    assert scene.state.disputes == (2, 3)
    net = scene.state.net
    assert (scene.rule("dismiss", dispute=2).state.disputes, scene.state.net) == ((3,), net)


def test_a_game_has_at_most_100_open_disputes():
    scene = at_table().make(*[Dispute()] * MAX_OPEN_DISPUTES)
    assert scene.refuses(Dispute()).code == "too_large"


def test_a_game_is_voided_once_and_its_chips_stand():
    scene = at_table(pool=9).report(3, 0, 0).rule("void")
    assert (scene.state.voided, scene.state.net) == (True, (9, -3, -3))
    assert scene.refuses(Ruling("void")).code == "wrong_phase"


def test_in_a_closed_game_the_others_share_what_is_collected_and_the_winners_may_change():
    scene = played_out(ben_revokes("forfeit", revoke_stakes=1)).make(Leave(CY), Close())
    assert (scene.state.winners, scene.state.pool) == ((BEN,), 1)
    scene.make(Dispute()).rule("revoke", BEN)
    assert (scene.last.delta, scene.state.pool) == ((5, -11, 5), 2)
    assert scene.state.winners == (ANN,)


def test_a_revoke_ruling_on_a_hand_that_a_state_no_longer_holds_is_refused():
    game = Game.open(
        Table(rule_set("three-card", revoke="fine", revoke_stakes=1), tuple(map(Player, "ABC")))
    )
    moves = [Deal(dealer=2, turn_up="7H"), *map(Declare, range(3), ["stand", "stand", "pass"])]
    cards = zip([0, 1] * 3, ["AS", "2D", "KS", "2S", "QS", "3D"], strict=True)
    for move in (*moves, *(Play(seat, card) for seat, card in cards)):
        game.make(move)
    ruling = Ruling("revoke", seat=1)
    for judge in (partial(decide, game.state), Game(game.state).make):
        with pytest.raises(Refusal, match="Hand 1 has ended"):
            judge(ruling)
    assert decide(game.state, ruling, game.ended)[0].delta == (0, -3, 0)

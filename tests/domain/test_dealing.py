"""The deal, the stake, forced hands and the declarations."""

import pytest

from lanterloo.domain import Player
from lanterloo.domain.moves import Deal, Declare, Exchange, Join, Leave, Play
from tests.domain.scenes import ANN, BEN, CY, DI, at_table, cards, refusal, told

NOBODY_LOOED, CY_LOOED = (1, 1, 1), (2, 1, 0)


def test_the_lowest_seat_present_deals_first_unless_another_is_named():
    scene = at_table(seats=4).make(Leave(ANN))
    assert scene.turn[:2] == (BEN, "deal")
    assert scene.refuses(Deal(ANN, turn_up="7H")).code == "invalid_deal"
    assert scene.make(Deal(CY, turn_up="7H")).hand.order == (DI, BEN, CY)


def test_the_deal_passes_to_the_next_seat_present():
    scene = at_table(seats=4).report(1, 1, 1, None).make(Leave(ANN))
    assert scene.deal().hand.dealer == BEN


def test_a_newcomer_on_the_dealers_left_deals_next():
    scene = at_table().report(1, 1, 1).make(Join(Player("Di"), after=CY))
    assert scene.turn.seat == DI


def test_nobody_deals_out_of_turn():
    refused = at_table().report(1, 1, 1).refuses(Deal(BEN, turn_up="7H"))
    assert (refused.code, told(refused.detail)) == (
        "out_of_turn",
        "Ben is out of turn: Ann is to deal.",
    )


def test_a_deal_needs_three_present():
    assert at_table().make(Leave(ANN)).refuses(Deal(turn_up="7H")).code == "invalid_deal"


def test_no_deal_while_a_hand_is_in_progress():
    refused = at_table().deal().refuses(Deal(turn_up="7H"))
    assert refused.code == "wrong_phase"
    assert told(refused.detail) == "Nobody can deal now: in hand 1, Ann is to declare."


@pytest.mark.parametrize(
    ("staking", "first", "after_a_loo", "after_no_loo"),
    [("after_no_loo", 3, 0, 3), ("every_deal", 3, 3, 3), ("never", 0, 0, 0)],
)
def test_the_dealer_stakes_as_the_rules_say(staking, first, after_a_loo, after_no_loo):
    scene = at_table(staking=staking).report(*CY_LOOED).report(*NOBODY_LOOED).deal()
    deals = [event for event in scene.events if event.type != "settle"]
    assert [-deal.delta[deal.dealer] for deal in deals] == [first, after_a_loo, after_no_loo]


def test_a_game_that_opens_with_a_pool_follows_a_loo_unless_it_says_not():
    assert at_table(pool=6).deal().state.pool == 6
    assert at_table(pool=6, follows_loo=False).deal().state.pool == 9
    assert at_table(follows_loo=True).deal().state.pool == 0


@pytest.mark.parametrize(
    ("hands", "details", "cause"),
    [
        (["AH KH", None, None], {}, "Ann is dealt 2 cards, not 3"),
        (["", None, None], {}, "Ann is dealt 0 cards"),
        ([None, None], {}, "3 seats, but hands are given for 2"),
        (["AH KH QH", "AH 2C ??", None], {}, "AH is named twice"),
        (["AH KH 8H", None, None], {"turn_up": "8H"}, "8H is named twice"),
        (["AH KH QH", None, None], {"miss": "QH ?? ??"}, "QH is named twice"),
        (["AH KH 3H", None, None], {}, "3H is not in the short pack"),
        ([], {"miss": "AH"}, "The miss has 1 card, not 3"),
        ([], {"turn_up": "??"}, "must name its turn-up"),
        ([], {"turn_up": None}, "must name its turn-up"),
        ([], {"turn_up": ""}, "must name its turn-up"),
    ],
)
def test_a_faulty_deal_is_refused_with_its_cause(hands, details, cause):
    refused = refusal(at_table(pack="short").deal, *hands, **{"turn_up": "9S"} | details)
    assert refused.code == "invalid_deal"
    assert cause in told(refused.detail)


def test_a_seat_that_is_away_cannot_be_given_cards():
    scene = at_table(seats=4).make(Leave(ANN))
    assert refusal(scene.deal, "AH KH QH", None, None, None).code == "invalid_deal"


def test_no_miss_is_dealt_under_other_exchanges():
    assert refusal(at_table("irish").deal, miss="AH KH QH").code == "invalid_deal"


def test_a_recorded_deal_takes_no_cut():
    assert at_table().refuses(Deal(turn_up="7H", cut="lucky")).code == "invalid_request"


def test_a_hand_that_follows_no_loo_is_forced_and_has_no_miss():
    scene = at_table("hoyle")
    assert "forced hand" in refusal(scene.deal, miss="AH KH QH").detail
    scene.deal()
    assert (scene.hand.forced, scene.hand.playing) == (True, (ANN, BEN, CY))
    assert scene.refuses(Declare(ANN, "pass")).code == "wrong_phase"


def test_a_hand_that_follows_a_loo_is_not_forced():
    assert at_table("hoyle").report(*CY_LOOED).deal().turn.action == "declare"


def test_a_forced_hand_has_no_draw():
    scene = at_table("irish", forced="after_no_loo").deal()
    assert scene.refuses(Exchange(ANN, cards("??"))).code == "wrong_phase"
    assert scene.turn.action == "play"


def test_under_a_late_trump_a_forced_hand_has_no_turn_up():
    scene = at_table("classic")
    assert refusal(scene.deal, turn_up="7H").code == "invalid_deal"
    assert scene.deal(turn_up=None).hand.trump is None


@pytest.mark.parametrize(("turn_up", "action"), [("7C", "play"), ("7H", "declare")])
def test_a_club_turned_up_forces_the_hand_under_clubs_force(turn_up, action):
    assert at_table(clubs_force=True).deal(turn_up=turn_up).turn.action == action


def test_pam_turned_up_makes_clubs_trumps():
    assert at_table("club-law").deal(turn_up="JC").hand.trump == "C"


def test_seats_declare_in_order_from_the_eldest():
    refused = at_table().deal().refuses(Declare(BEN, "stand"))
    assert refused.code == "out_of_turn"
    assert told(refused.detail) == "Ben is out of turn: Ann is to declare."


def test_the_miss_replaces_its_takers_cards():
    scene = at_table().deal("2C 3C 4C", None, None, miss="AH KH QH").say("miss stand pass")
    assert scene.legal == "AH KH QH"
    assert scene.refuses_card("2C").code == "card_not_held"


def test_the_miss_is_taken_only_once():
    scene = at_table().deal()
    assert scene.legal == "stand pass miss"
    refused = scene.say("miss").refuses(Declare(BEN, "miss"))
    assert refused.code == "declaration_not_open"
    assert told(refused.detail) == (
        "Ben cannot say miss: the miss has been taken. The choice is stand or pass."
    )


def test_there_is_no_miss_to_take_under_other_exchanges():
    assert "no miss" in at_table("no-miss").deal().refuses(Declare(ANN, "miss")).detail


def test_if_all_pass_the_dealer_wins_without_declaring():
    scene = at_table(pool=9).deal().say("pass pass")
    assert (scene.last.how, scene.last.won, scene.last.looed) == ("unopposed", (0, 0, 9), ())


def test_a_lone_player_wins_once_the_dealer_has_passed():
    scene = at_table(pool=9).deal().say("stand pass pass")
    assert (scene.last.how, scene.last.won) == ("unopposed", (9, 0, 0))
    assert scene.state.tricks == (0, 0, 0)


@pytest.mark.parametrize(
    ("defence", "said", "open_to_dealer"),
    [
        ("stand_or_defend", "stand pass", "stand defend"),
        ("play_or_defend", "pass stand", "stand miss defend"),
        ("none", "stand pass", "stand pass miss"),
        ("stand_or_defend", "miss pass", "stand pass"),
        ("stand_or_defend", "stand stand", "stand pass miss"),
    ],
)
def test_a_defence_binds_the_dealer_only_against_one_who_stood(defence, said, open_to_dealer):
    assert at_table(defence=defence).deal().say(said).legal == open_to_dealer


@pytest.mark.parametrize(
    ("choice", "why"), [("pass", "must oppose a lone player"), ("miss", "only to defend")]
)
def test_a_dealer_who_must_defend_is_told_why(choice, why):
    scene = at_table(defence="stand_or_defend").deal().say("stand pass")
    assert why in scene.refuses(Declare(CY, choice)).detail


def test_only_the_dealer_defends():
    scene = at_table(defence="stand_or_defend").deal().say("stand")
    assert scene.refuses(Declare(BEN, "defend")).code == "declaration_not_open"


def test_a_defender_plays_the_miss():
    scene = at_table(defence="stand_or_defend").deal(miss="AH KH QH").say("stand pass defend")
    assert scene.hand.held[CY] == cards("AH KH QH")


def test_the_first_playing_seat_leads():
    scene = at_table().deal().say("pass stand stand")
    assert scene.turn[:2] == (BEN, "play")
    assert scene.refuses(Play(ANN, "AH")).code == "out_of_turn"

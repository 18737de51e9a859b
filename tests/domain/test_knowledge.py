"""The draw, and cards that nobody wrote down."""

import pytest

from lanterloo.domain.moves import Exchange, Show
from tests.domain.scenes import ANN, BEN, CY, all_standing, at_table, cards, refusal, told


def drawing(*hands):
    return all_standing(*hands or [None] * 3, preset="irish")


def with_a_stock_of_one(*hands):
    """Ten seats leave one card of the short pack. The first four play."""
    scene = at_table(seats=10, exchange="draw", pack="short", when_void="free")
    scene.deal(*hands, *[None] * (10 - len(hands)), turn_up="8H")
    return scene.say("stand " * 4 + "pass " * 6)


def test_each_playing_seat_draws_once_in_order_and_then_the_first_leads():
    scene = at_table("irish").deal().say("pass stand stand")
    assert scene.refuses(Exchange(CY)).code == "out_of_turn"
    assert scene.exchange().exchange("?? ?? ??").turn[:2] == (BEN, "play")
    assert scene.refuses(Exchange(BEN)).code == "wrong_phase"


def test_the_draw_replaces_the_discards():
    scene = drawing("2C 3C AH", None, None).exchange("2C 3C", "KH ??")
    assert scene.hand.held[ANN] == cards("AH KH ??")


@pytest.mark.parametrize(
    ("discard", "draw", "code", "cause"),
    [
        ("9S", None, "card_not_held", "Ann does not hold 9S."),
        ("??", None, "card_not_held", "Ann does not hold so many unknown cards."),
        ("2C 2C", None, "card_not_held", "2C is named twice."),
        ("2C", "", "invalid_deal", "Ann discards 1 card but draws 0."),
        ("2C 3C", "KH KH", "invalid_deal", "KH is named twice."),
        ("2C", "7H", "card_not_held", "Ann cannot draw 7H: it was turned up."),
        ("2C", "AS", "card_not_held", "Ann cannot draw AS: Ben holds it."),
        ("2C", "2C", "card_not_held", "Ann cannot draw 2C: it was discarded."),
    ],
)
def test_a_faulty_exchange_is_refused_with_its_cause(discard, draw, code, cause):
    refused = refusal(drawing("2C 3C AH", "AS ?? ??", None).exchange, discard, draw)
    assert (refused.code, told(refused.detail)) == (code, cause)


def test_the_discards_are_reshuffled_only_when_a_card_is_wanted_from_an_empty_stock():
    scene = with_a_stock_of_one().exchange("??").exchange().exchange("??").exchange("??")
    assert [event.reshuffled for event in scene.events[-4:]] == [False, False, True, False]


def test_a_reshuffle_takes_in_the_drawers_own_discards():
    scene = with_a_stock_of_one().exchange("AS KS", "QS AS")
    assert scene.hand.held[ANN] == cards("?? QS AS")


def test_the_old_stock_is_drawn_before_the_reshuffled_one():
    assert refusal(with_a_stock_of_one().exchange, "AS KS", "KS AS").code == "card_not_held"


def test_a_passed_hand_is_never_drawn():
    scene = with_a_stock_of_one(*[None] * 4, "AC KC QC")
    assert "laid aside" in refusal(scene.exchange, "AS KS", "?? AC").detail


def test_a_known_discard_can_be_played_by_a_seat_that_drew_from_the_reshuffle():
    scene = with_a_stock_of_one().exchange("AS").exchange("KS").exchange().exchange()
    assert "discarded" in scene.refuses_card("AS").detail
    assert "discarded" in scene.play("QS AS").refuses_card("KS").detail


def test_no_more_discards_come_back_than_were_drawn_unseen():
    scene = with_a_stock_of_one().exchange("AS").exchange("KS ??", "?? 9D").exchange().exchange()
    assert scene.show(BEN, "AS").refuses(Show(BEN, cards("KS"))).code == "card_not_held"


def test_a_discard_made_after_the_reshuffle_stays_out():
    scene = with_a_stock_of_one().exchange("AS").exchange("KS")
    assert refusal(scene.exchange, "QS", "QS").code == "card_not_held"


def test_a_second_reshuffle_means_that_the_first_was_all_drawn():
    scene = with_a_stock_of_one().exchange("AS KS").exchange("QS JS")
    assert scene.last.reshuffled
    assert refusal(scene.exchange, "TS", "AS").code == "card_not_held"
    assert scene.exchange("TS", "QS").hand.held[CY] == cards("?? ?? QS")


def test_a_card_played_was_one_of_the_unknown_ones():
    scene = all_standing("AH ?? ??", None, None).play("2C")
    assert scene.hand.held[ANN] == cards("AH ??")


def test_a_seat_with_no_unknown_card_left_holds_only_what_is_known():
    scene = all_standing("AH KH QH", "AS ?? ??", None)
    assert told(scene.refuses_card("AS").detail) == "Ann does not hold AS."


@pytest.mark.parametrize(
    ("card", "where"),
    [
        ("AS", "Ann has played it"),
        ("KS", "Cy holds it"),
        ("7H", "it was turned up"),
        ("QS", "it is in the miss"),
        ("JS", "it is in a hand that was laid aside"),
    ],
)
def test_a_card_known_to_be_elsewhere_cannot_be_played(card, where):
    scene = at_table(seats=4).deal(None, None, "KS ?? ??", "JS ?? ??", miss="QS ?? ??")
    refused = scene.say("stand stand stand pass").play("AS").refuses_card(card)
    assert refused.code == "card_not_held"
    assert told(refused.detail) == f"Ben cannot hold {card}: {where}."


def test_a_card_outside_the_pack_cannot_be_played():
    scene = all_standing(None, None, None, pack="short", turn_up="8H")
    assert scene.refuses_card("3C").detail == "3C is not in the short pack."


def test_a_card_played_or_shown_must_be_named():
    scene = all_standing(None, None, None)
    assert scene.refuses_card("??").code == "invalid_request"
    assert scene.refuses(Show(ANN, cards("AH ??"))).code == "invalid_request"
    assert scene.refuses(Show(ANN, ())).code == "invalid_request"


def test_the_legal_cards_are_listed_only_once_the_whole_hand_is_known():
    scene = all_standing("AH ?? ??", None, None).show(ANN, "2C")
    assert scene.turn.options is None
    assert scene.show(ANN, "AH 3C").legal == "AH 2C 3C"


def test_only_a_playing_seat_shows_and_only_after_the_exchange():
    scene = at_table("irish").deal().say("pass stand stand")
    assert scene.refuses(Show(BEN, cards("AH"))).code == "wrong_phase"
    assert scene.exchange().exchange().refuses(Show(ANN, cards("AH"))).code == "out_of_turn"


def test_a_card_that_is_already_provably_illegal_is_refused():
    scene = all_standing(None, "2S ?? ??", None).play("KS")
    assert scene.refuses_card("AH").facts["legal"] == ("2S",)

"""The analysis of a hand and of a game."""

import random

import pytest

from lanterloo.domain import Refusal
from lanterloo.domain.analysis import advise, analyse, analyse_hand
from lanterloo.domain.analysis.review import settled_hands
from lanterloo.domain.moves import Retract
from lanterloo.domain.notation import read_record
from lanterloo.domain.referee.audit import Reading
from tests.domain.scenes import ANN, BEN, CY, at_table, refusal
from tests.support.random_games import EVERY_SWITCH, random_record


def chosen(analysis):
    return [(each.seat, each.chosen) for each in analysis.decisions]


def test_a_hand_at_a_pub_table_is_analysed_from_the_cards_that_were_played():
    scene = at_table(pool=6).deal().say("stand pass stand").play("AH 2C, KH 5D, QH 3S")
    analysis = analyse_hand(scene.game, 1)
    assert chosen(analysis) == [
        *((ANN, "stand"), (CY, "stand")),
        *((ANN, "AH"), (CY, "2C"), (ANN, "KH"), (CY, "5D")),
    ]
    blunder = max(analysis.decisions, key=lambda each: each.loss)
    values = {each.option: each.value for each in blunder.options}
    assert (blunder.seat, blunder.action, blunder.event.version) == (CY, "declare", 5)
    assert blunder.loss == pytest.approx(max(values.values()) - values["stand"])
    assert blunder.loss > 2
    assert analysis.decisions[0].loss == 0
    assert analysis.luck is None


def test_a_decision_is_the_advice_that_its_seat_would_have_had():
    scene = at_table(pool=6).deal("AH KH QH", "9C 2D 4S", "9H 5D 3S").say("stand pass")
    advice = advise(scene.state)
    assert analyse_hand(scene.say("pass").game, 1).decisions[-1].options == advice.options


def test_the_cards_given_up_for_the_miss_or_in_an_unknown_draw_are_not_guessed():
    scene = at_table(pool=6).deal().say("miss pass stand").play("AH 2H, KH 3H, QH 4H")
    assert chosen(analyse_hand(scene.game, 1))[:2] == [(CY, "stand"), (ANN, "AH")]
    scene = at_table("irish", pool=6).deal().say("stand pass stand").exchange("??")
    scene.exchange("2C", "4H").play("AH 2H, KH 3H, QH 4H")
    assert chosen(analyse_hand(scene.game, 1))[:2] == [(CY, "stand"), (CY, ("2C",))]


def test_a_revoke_and_a_retracted_move_are_no_decisions():
    scene = at_table(pool=6).deal().say("stand stand").make(Retract(3)).say("pass stand")
    analysis = analyse_hand(scene.play("AH 5D, KH 2H, QH 6D").game, 1)
    assert chosen(analysis) == [(ANN, "stand"), (CY, "stand"), (ANN, "AH"), (ANN, "KH")]


def test_a_report_has_no_decisions_and_only_a_settled_hand_has_an_analysis():
    scene = at_table().report(3, 0, None)
    assert analyse_hand(scene.game, 1).decisions == ()
    assert refusal(analyse_hand, scene.deal().game, 2).code == "wrong_phase"
    assert refusal(analyse_hand, scene.rule("misdeal").game, 2).code == "wrong_phase"


TYPED = """
rules: three-card
players: Ann, Ben, Cy
pool: 6
deal: Cy
turn-up: 7H
Ann: stand
Ben: pass
Cy: stand
trick: AH 2C
trick: KH 5D
trick: QH 3S
"""


def test_a_record_is_summed_up_by_seat_with_its_worst_decision_first():
    analysis = analyse(read_record(TYPED))
    assert [(each.net, each.decisions) for each in analysis.seats] == [(6, 3), (0, 0), (-3, 3)]
    assert (analysis.worst[0].seat, analysis.worst[0].event.line) == (CY, 9)
    assert analysis.seats[CY].loss == pytest.approx(sum(each.loss for each in analysis.worst))
    assert analysis.seats[BEN].luck is None
    with pytest.raises(Refusal, match="played it"):
        analyse(read_record(TYPED.replace("QH 3S", "QH 2C")))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(90))
def test_any_game_can_be_analysed(seed):
    rng = random.Random(seed)
    cards = ("known", "unknown", "partly")[seed % 3]
    reading = Reading(random_record(rng, cards=cards, hands=4, **EVERY_SWITCH))
    events = {step.after.version: step.event for step in reading.steps()}
    for number in settled_hands(reading.game):
        for decision in analyse_hand(reading.game, number, budget=1).decisions:
            event = events[decision.event.version]
            assert (event.type, event.seat, event.hand) == (decision.action, decision.seat, number)
            assert decision.chosen in [each.option for each in decision.options]
            assert len(decision.options) > 1

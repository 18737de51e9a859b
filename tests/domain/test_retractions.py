"""A scorer's undo."""

import pytest

from lanterloo.domain import Game, Player
from lanterloo.domain.events import Retracted
from lanterloo.domain.moves import Close, Dispute, Join, Leave, Retract, Ruling
from tests.domain.samples import recorded, seeded
from tests.domain.scenes import ANN, BEN, all_standing, at_table, refusal


def test_a_retraction_restores_the_state_and_undoes_the_chips():
    scene = at_table(pool=9).deal().say("stand")
    then = scene.state
    scene.say("pass pass").make(Retract(then.version))
    assert (scene.last.delta, scene.last.pool) == ((-9, 0, 0), 9)
    assert scene.state == then._replace(version=7)
    assert scene.verdict.settlements == {1: None}


def test_a_retracted_card_is_no_finding_and_is_not_known():
    scene = all_standing(None, None, None).play("AS")
    before = scene.state.version
    scene.play("2C").show(BEN, "2S").make(Retract(before))
    assert scene.play("3S 2S").verdict.findings == []


def test_a_retracted_join_frees_its_seat_number():
    scene = at_table(pool=9).make(Join(Player("Di"))).report(None, None, None, 0).make(Retract(1))
    assert scene.last.delta == (0, 0, 0, -9)
    assert scene.make(Join(Player("Eve"))).last.seat == 3


def test_a_retraction_reopens_a_closed_game_and_the_hand_thrown_in():
    scene = at_table().deal().make(Close(), Retract(2))
    assert (scene.state.closed, scene.turn.action) == (False, "declare")


def test_a_retraction_can_itself_be_gone_back_to():
    scene = at_table().deal().say("stand").make(Retract(2)).say("pass").make(Retract(4))
    assert scene.turn.seat == ANN


def three_hands():
    """They end at versions 3, 5 and 7."""
    return at_table().report(1, 1, 1).report(1, 1, 1).report(1, 1, 1)


def test_a_retraction_reaches_to_just_before_the_last_two_hands():
    assert three_hands().make(Retract(3)).state.hands_dealt == 1
    assert "more than two hands back" in three_hands().refuses(Retract(1)).detail


def test_retractions_cannot_creep_back_hand_by_hand():
    assert "more than two hands back" in three_hands().make(Retract(3)).refuses(Retract(1)).detail


@pytest.mark.parametrize(
    ("moves", "to", "why"),
    [
        ([], 7, "the versions before this one are 1 to 6"),
        ([], 0, "the versions before this one are 1 to 6"),
        ([], 6, "in the middle of a move"),
        ([Retract(3)], 5, "has itself been retracted"),
        ([Dispute()], 7, "the dispute or ruling at version 8"),
        ([Ruling("void"), Leave(ANN)], 7, "the dispute or ruling at version 8"),
    ],
)
def test_a_retraction_that_is_not_allowed_is_told_why(moves, to, why):
    refused = three_hands().make(*moves).refuses(Retract(to))
    assert refused.code == "invalid_request"
    assert why in refused.detail


def test_a_retraction_cannot_stop_between_the_last_hand_and_the_close_that_it_brought():
    assert "middle" in at_table(max_hands=1).report(1, 1, 1).refuses(Retract(3)).detail


def test_a_long_game_can_still_go_back_two_hands_at_every_point():
    scene = at_table().report(1, 1, 1)
    for _ in range(400):
        two_back = scene.state.version
        scene.report(1, 1, 1).report(1, 1, 1).make(Retract(two_back)).report(2, 1, 0)
    assert scene.state.hands_played == 401


def test_a_correction_goes_back_any_distance_and_past_rulings():
    scene = at_table().report(2, 1, 0)
    then = scene.state
    scene.make(Dispute()).report(0, 3, 0).rule("irregularity", BEN).report(1, 1, 1).report(3, 0, 0)
    scene.refuses(Retract(then.version))
    scene.make(Retract(then.version, correction=True))
    assert (scene.state.net, scene.state.pool, scene.state.disputes) == (then.net, then.pool, ())
    assert list(scene.verdict.settlements) == [1]


def test_a_correction_takes_back_a_late_ruling_on_a_hand_that_stands():
    scene = all_standing("AS 2D 3D", "2S 4C 5C", "3S 6C 7C").play("AS").revoke("4C")
    scene.play("3S, 2D 5C 6C, 3D 2S 7C")
    before = scene.state.version
    assert scene.rule("revoke", BEN).finding.ruling is not None
    assert scene.make(Retract(before, correction=True)).finding.ruling is None


@seeded
def test_no_retraction_goes_back_to_a_version_that_was_retracted(seeds):
    for seed in seeds:
        _, steps = recorded(seed)
        game = Game(steps[0].before, [step.event for step in steps])
        undoing = [step for step in steps if type(step.event) is Retracted]
        for gone in {at for step in undoing for at in range(step.event.to + 1, step.after.version)}:
            assert "retracted" in refusal(game.make, Retract(gone, correction=True)).detail

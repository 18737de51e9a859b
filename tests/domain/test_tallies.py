"""Chips that are counted between hands."""

import pytest

from lanterloo.domain.limits import MAX_CHIPS
from lanterloo.domain.moves import Close, Retract, Tally
from tests.domain.scenes import BEN, at_table


def test_a_tally_moves_chips_and_the_pool_takes_the_difference():
    scene = at_table(pool=2).make(Tally((-2, 1, -3)))
    assert (scene.state.net, scene.state.pool, scene.last.pool) == ((-2, 1, -3), 6, 6)
    assert scene.make(Tally((0, 6, 0))).state.pool == 0
    assert scene.make(Close()).state.winners == (BEN,)


def test_a_tally_is_no_hand():
    plain = at_table().report(2, 1, 0)
    tallied = at_table().report(2, 1, 0).make(Tally((1, -1, 0)))
    assert tallied.turn == plain.turn
    assert tallied.report(0, 3, 0).last == plain.report(0, 3, 0).last


@pytest.mark.parametrize(
    ("delta", "cause"),
    [
        ((3, 0, 0), "the pool holds 2"),
        ((1, -1), "3 seats"),
        ((-MAX_CHIPS - 1, 0, 0), "at most"),
    ],
)
def test_an_impossible_tally_is_told_why(delta, cause):
    assert cause in at_table(pool=2).refuses(Tally(delta)).detail


def test_a_tally_waits_for_the_hand_to_end_and_for_no_closed_game():
    assert at_table().deal().refuses(Tally((1, -1, 0))).code == "wrong_phase"
    assert at_table().make(Close()).refuses(Tally((1, -1, 0))).code == "game_closed"


def test_a_tally_can_be_retracted():
    scene = at_table().make(Tally((-2, 1, 0)), Retract(1))
    assert (scene.state.net, scene.state.pool) == ((0, 0, 0), 0)

"""Details that change, who really had a seat, and a void game that is restored."""

from datetime import date

import pytest

from lanterloo.domain import Player
from lanterloo.domain.moves import Amend, Close, Retract, Ruling
from tests.domain.scenes import ANN, BEN, CY, at_table


def test_an_amend_changes_only_the_details_that_it_names():
    scene = at_table().make(Close(), Amend(title="Friday", tags=("Spring", "spring", "away")))
    scene.make(Amend(played_on=date(2026, 3, 7), public=True))
    assert tuple(scene.state.details) == ("Friday", "2026-03-07", ("Spring", "away"), True)
    assert scene.make(Amend(title="", tags=())).state.details[::2] == (None, ())


def test_a_retraction_never_undoes_amended_details():
    scene = at_table().report(2, 1, 0).make(Amend(title="Friday"), Retract(1))
    assert (scene.state.details.title, scene.state.hands_dealt) == ("Friday", 0)


def test_an_amended_seat_keeps_its_results_and_a_seated_player_swaps():
    scene = at_table().report(2, 1, 0)
    net, (ann, ben, cy) = scene.state.net, scene.state.players
    assert scene.make(Amend(seat=ANN, player=Player("Cy"))).state.players == (cy, ben, ann)
    eve = Player("Eve")
    assert scene.make(Amend(seat=BEN, player=eve)).state.players == (cy, eve.key, ann)
    assert scene.state.net == net


def test_only_a_correction_goes_back_past_an_amended_seat():
    scene = at_table()
    players = scene.state.players
    scene.make(Amend(seat=CY, player=Player("Eve"))).refuses(Retract(1))
    assert scene.make(Retract(1, correction=True)).state.players == players


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (Amend(), "must give"),
        (Amend(seat=0), "both the seat and the player"),
        (Amend(seat=0, player=Player("Eve"), title="Friday"), "Send one for each"),
        (Amend(seat=7, player=Player("Eve")), "7"),
        (Amend(tags=tuple(map(str, range(21)))), "20"),
        (Amend(tags=("x" * 51,)), "50"),
    ],
)
def test_an_impossible_amend_is_told_why(move, cause):
    assert cause in at_table().refuses(move).detail


def test_only_a_void_game_is_restored():
    scene = at_table().make(Close())
    assert scene.refuses(Ruling("restore")).code == "wrong_phase"
    assert scene.rule("void").state.voided
    assert not scene.rule("restore").state.voided

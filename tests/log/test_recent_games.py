"""What a worker remembers of a game never decides an answer once another has moved it on."""

import pytest

from tests.support.clients import refusal
from tests.support.moves import FRIDAY, FRIDAY_TABLE, declare


@pytest.fixture
def elsewhere(shared_installation, club):
    """A referee of the same club, served by another process's worth of memory."""
    with shared_installation.club(club.name) as other:
        yield other.referee


def test_a_move_that_is_wrong_on_the_remembered_state_is_judged_on_the_stored_one(club, elsewhere):
    game = club.open(**FRIDAY_TABLE)
    for turn, move in enumerate(FRIDAY):
        game.make(move, by=elsewhere if turn % 2 else club.referee)
    assert game.get()["hands_played"] == 1


def test_a_move_that_is_right_only_on_the_remembered_state_is_refused(club, elsewhere):
    game = club.open(**FRIDAY_TABLE)
    game.make(FRIDAY[0])
    game.make(declare(0, "pass"), by=elsewhere)
    refusal(game.send(declare(0, "stand"), dry_run="true"), 409, "out_of_turn")
    refusal(game.send(declare(0, "stand")), 409, "out_of_turn")
    assert game.get()["version"] == 3


def test_an_expected_version_is_compared_with_the_stored_one(club, elsewhere):
    game, dispute = club.open(), {"type": "dispute"}
    game.make(dispute)
    game.make(dispute, by=elsewhere)
    conflict = refusal(game.send(dispute | {"expected_version": 2}), 409, "version_conflict")
    assert conflict["version"] == 3


def test_a_repeated_request_stores_nothing_though_its_move_is_still_open(club):
    game, once = club.open(), {"Idempotency-Key": "once"}
    first = game.make({"type": "dispute"}, headers=once)
    assert game.make({"type": "dispute"}, headers=once) == first
    assert game.get()["version"] == 2


def test_a_token_replaced_elsewhere_is_refused_at_once(club, elsewhere):
    game = club.open("hosted")
    game.make({"type": "dispute"}, by=game.seats[0])
    elsewhere.post(f"{game.path}/seats/0/token")
    refusal(game.send({"type": "deal"}, by=game.seats[0]), 401, "unauthenticated")


def test_a_repeat_of_a_request_that_was_stored_elsewhere_gets_its_first_answer(club, elsewhere):
    game, once = club.open(**FRIDAY_TABLE), {"Idempotency-Key": "once"}
    game.make({"type": "dispute"})
    elsewhere = elsewhere.using(club.referee.token)
    game.make(FRIDAY[0], by=elsewhere)
    first = game.make(FRIDAY[1], by=elsewhere, headers=once)
    assert game.make(FRIDAY[1], headers=once) == first


def test_a_state_is_read_as_it_is_stored(club, elsewhere):
    game = club.open(**FRIDAY_TABLE)
    game.make(FRIDAY[0])
    game.make(FRIDAY[1], by=elsewhere)
    assert game.get() == game.get(by=elsewhere)
    assert game.get()["version"] == 3

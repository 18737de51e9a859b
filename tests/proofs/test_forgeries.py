"""What a viewer who sees only some of the cards can still catch a signing operator at."""

import pytest

from lanterloo.domain import Game, Player, Table, rule_set
from lanterloo.domain.hosting.dealer import deal_from
from lanterloo.domain.hosting.shuffle import commitment_to
from lanterloo.domain.moves import Deal, Declare, Play
from lanterloo.domain.play.flush import flushes
from lanterloo.domain.play.turn import next_turn
from lanterloo.domain.referee.rejudging import Discrepancy, Rejudging
from lanterloo.domain.sight import Sight, seen
from tests.proofs.forging import forged
from tests.support.moves import deal, declare, play, ruling


@pytest.fixture
def signed(service, run_verify):
    """Signs an edited proof with the service's own key, and verifies it."""
    return lambda proof, status=1: run_verify(forged(proof, service.signer.key()), status=status)


@pytest.mark.parametrize(
    "change",
    [
        {"pool": -9},
        {"mode": "other"},
        {"players": ["a", "a", "b"]},
        {"max_hands": 0},
        {"mode": "hosted"},
    ],
)
def test_an_opening_that_the_service_would_refuse_fails(club, signed, change):
    proof = club.open().get("/proof")
    proof["events"][0] |= change
    assert "Version 1 breaks the rules" in signed(proof)


@pytest.mark.parametrize("view", [{"seat": 0, "through": 0}, {"seat": None, "through": 1}])
def test_a_proof_may_not_withhold_what_its_viewer_may_see(club, hosted, signed, view):
    proof = hosted.get("/proof", by=club.reader)
    assert "Version 2 withholds" in signed(proof | {"view": view})


def test_a_proof_may_not_withhold_a_hand_that_the_game_reveals(club, signed):
    game = club.open("hosted")
    game.make({"type": "deal"}, {"type": "close"})
    proof = game.get("/proof", by=club.reader)
    proof["events"][0]["reveal"] = "close"
    assert "Version 2 withholds" in signed(proof)


@pytest.mark.parametrize(
    "change",
    [{"delta": [50, -50, 0]}, {"answers": [6]}, {"answers": []}, {"resume": 99}, {"dispute": 3}],
)
def test_a_revoke_that_withheld_cards_prove_must_still_fit_the_table(club, signed, change):
    game = club.open(players=["Ann", "Ben", "Cy"], public=True)
    game.make(
        deal("AH 9C 4D", "2H 5S 6S", "KC QC JC", dealer=2, turn_up="7D"),
        *(declare(0, "stand"), declare(1, "stand"), declare(2, "pass")),
        *(play(0, "AH"), play(1, "5S", as_played=True), ruling("revoke", seat=1)),
    )
    proof = game.get("/proof", by=club.anonymous)
    proof["events"][7] |= change
    assert "Version 8 breaks the rules" in signed(proof)


def test_a_flush_that_withheld_cards_prove_must_still_cost_what_the_rules_say(club, signed):
    game = club.open(
        rules={"preset": "no-miss", "flush": "any_suit"}, players=["Ann", "Ben", "Cy"], public=True
    )
    game.make(
        deal("AH 9H 4H", "2H 5S 6S", "KC QC JD", dealer=2, turn_up="7D"),
        *(declare(seat, "stand") for seat in range(3)),
        {"type": "settle"},
    )
    proof = game.get("/proof", by=club.anonymous)
    assert "flush or revoke at version 6" in signed(dict(proof), status=0)
    settle = proof["events"][5]
    settle["paid"][1] += 50
    settle["delta"][1] -= 50
    settle["pool"] += 50
    assert "Version 6 breaks the rules" in signed(proof)


def test_a_seat_sees_that_the_service_passed_over_its_flush():
    table = Table(rule_set("no-miss", flush="any_suit"), tuple(Player(id=each) for each in "abc"))
    for seed in (f"{number:064x}" for number in range(1000)):
        game = Game.open(table, "hosted", commitment_to(seed))
        moves = [
            deal_from(game.state, Deal(2), seed, seed),
            *(Declare(n, "stand") for n in range(3)),
        ]
        steps = [step for move in moves for step in game.make(move)]
        if flushes(table.rules, game.state.hand) == [1]:
            break
    [lead] = game.make(Play(0, next_turn(game.state).options[0]))
    replay = Rejudging(game.state.opening)
    for step in steps:
        replay.follow(seen(step.event, Sight(1)), withheld=True)
    with pytest.raises(Discrepancy, match="flush"):
        replay.follow(lead.event, withheld=False)


def test_a_number_must_be_written_as_a_whole_one(club, signed):
    proof = club.open().get("/proof")
    proof["events"][0]["pool"] = 0.0
    assert "whole" in signed(proof)


def test_a_files_text_cannot_steer_the_terminal_or_stop_the_report(club, signed):
    proof = club.open().get("/proof")
    proof |= {"game": "\x07game", "players": dict.fromkeys(proof["players"], 7)}
    assert r"holds for game \x07game" in signed(proof, status=0)

"""A deal that gives only the trump suit, because nobody remembers the turn-up."""

from dataclasses import replace
from random import Random

import pytest

from lanterloo.domain import Record, audit
from lanterloo.domain.moves import Deal
from tests.domain.scenes import at_table, cards
from tests.support.random_games import random_record, random_rules


def in_hearts(*hands, preset="no-miss", **settings):
    scene = at_table(preset, len(hands), **settings)
    scene.make(Deal(len(hands) - 1, tuple(map(cards, hands)), trump="H"))
    return scene.say("stand " * len(hands))


def test_the_suit_is_trumps_and_the_event_has_it():
    scene = in_hearts("AS 2D 3D", "2H 4C 5C", "3S 6C 7C")
    assert (scene.events[0].turn_up, scene.events[0].trump) == (None, "H")
    assert scene.play("AS 2H 3S").turn.seat == 1


def test_clubs_force_the_hand_as_a_turned_club_would():
    assert at_table(clubs_force=True).make(Deal(trump="C")).hand.phase == "play"


@pytest.mark.parametrize(
    ("leader", "rival", "legal"),
    [
        ("AH KH 2D", None, "AH"),
        ("KH 2H 2D", None, "KH 2H"),  # The king is due only if the ace was turned up.
        ("KH 2H 2D", "AH 3C 4C", "KH 2H"),
    ],
)
def test_a_lead_is_illegal_only_whichever_card_was_turned_up(leader, rival, legal):
    assert in_hearts(leader, rival, None, lead="any_trump").legal == legal


def test_the_last_unseen_card_of_the_suit_is_the_turn_up():
    scene = in_hearts("KH QH JH", "TH 9H 8H", "2H ?? ??", pack="short", lead="any_trump")
    assert scene.legal == "KH"
    assert "turned up" in scene.play("KH TH").refuses_card("AH").detail


@pytest.mark.parametrize(
    ("settings", "deal", "cause"),
    [
        ({}, Deal(turn_up="7H", trump="S"), "The turn-up is 7H"),
        ({}, Deal(), "or else the trump suit"),
        ({"preset": "classic"}, Deal(trump="S"), "starts with no trump"),
        (
            {"pack": "short"},
            Deal(hands=tuple(map(cards, ["AH KH QH", "JH TH 9H", "8H 2H AS"])), trump="H"),
            "leaves none to be turned up",
        ),
    ],
)
def test_an_impossible_deal_is_told_why(settings, deal, cause):
    assert cause in at_table(**settings).refuses(deal).detail


@pytest.mark.parametrize("seed", range(60))
def test_forgetting_the_turn_up_changes_no_chips_and_adds_no_finding(seed):
    rng = Random(seed)
    rules = random_rules(rng, lead=rng.choice(("any_trump", "two_trumps")))
    record = random_record(rng, rules, cards=rng.choice(("known", "unknown")), illegal=True)
    moves = tuple(
        replace(move, turn_up=None, trump=move.turn_up[1])
        if type(move) is Deal and move.turn_up
        else move
        for move in record.moves
    )
    exact, vague = audit(record), audit(Record(record.table, moves))
    assert vague.settlements == exact.settlements
    assert {each.event for each in vague.findings} <= {each.event for each in exact.findings}

"""The move that the clock makes for a seat."""

import pytest

from lanterloo.domain import Game, Player, Table, rule_set
from lanterloo.domain.hosting.clock import meekest_move
from lanterloo.domain.moves import Deal, Declare, Exchange, Play


def dealt(eldest, turn_up="7H", **options):
    """Seat 0 holds `eldest` and is to speak. Nobody has any duty but to follow suit."""
    free = {"lead": "free", "head": "never", "exchange": "none"}
    game = Game.open(Table(rule_set("three-card", **free | options), tuple(map(Player, "ABC"))))
    game.make(Deal(2, (tuple(eldest.split()), ("2D", "KS", "QS"), None), turn_up=turn_up))
    return game


def all_stand(game):
    for seat in range(3):
        game.make(Declare(seat, "stand"))
    return game


@pytest.mark.parametrize(
    ("cards", "options", "lowest"),
    [
        ("2H AC KD", {}, "KD"),
        ("9S 3C TD", {}, "3C"),
        ("AH 3H TH", {}, "3H"),
        ("JC AH KH", {"pam": "top_trump"}, "KH"),
        ("JC AH KH", {"pam": "top_card"}, "KH"),
    ],
)
def test_it_plays_its_lowest_card_and_a_plain_one_before_a_trump(cards, options, lowest):
    assert meekest_move(all_stand(dealt(cards, **options)).state) == Play(0, lowest)


def test_it_plays_only_a_legal_card():
    game = all_stand(dealt("AS 3C 4C"))
    game.make(Play(0, "AS"))
    assert meekest_move(game.state) == Play(1, "QS")


def test_it_passes_and_keeps_its_cards():
    game = dealt("AS 3C 4C", exchange="draw")
    assert meekest_move(game.state) == Declare(0, "pass")
    assert meekest_move(all_stand(game).state) == Exchange(0, ())

"""No figure tells a key more of the cards than the game itself would show it."""

import random

import pytest

from tests.statistics.looking import stats
from tests.support.moves import FRIDAY, FRIDAY_TABLE, declare, report


def trumps_by_seat(club):
    return [row["trumps"] for row in club.reader.items("/v1/hands")]


def unopposed_hand(game):
    """Nobody plays a card. Gives the trumps that each seat was dealt."""
    game.make({"type": "deal"}, *(declare(seat, "pass") for seat in (1, 2, 3)))
    [dealt] = [event for event in game.events() if event["type"] == "deal"]
    return [sum(card[1] == dealt["turn_up"][1] for card in cards) for cards in dealt["hands"]]


def trump_groups(club, name):
    return [group["value"] for group in stats(club, name)["breakdowns"]["trumps"]]


def test_trumps_are_known_where_a_scorer_wrote_or_saw_the_cards(club):
    club.open(**FRIDAY_TABLE).make(*FRIDAY)
    assert trumps_by_seat(club) == [1, None, 1, 1]


def test_a_reported_hand_has_no_trumps(club):
    club.open().make(report(3, 0, None, None))
    assert trumps_by_seat(club) == [None] * 4


def test_cards_that_are_never_revealed_are_never_counted(club):
    game = club.open("hosted")
    unopposed_hand(game)
    game.make({"type": "close"})
    assert trumps_by_seat(club) == [None] * 4
    assert trump_groups(club, "Ann") == ["unknown"]


def test_cards_revealed_with_each_hand_count_at_once(club):
    dealt = unopposed_hand(club.open("hosted", reveal="hand"))
    assert trumps_by_seat(club) == dealt


def test_cards_revealed_at_the_close_count_only_from_then(club):
    game = club.open("hosted", reveal="close")
    dealt = unopposed_hand(game)
    assert trumps_by_seat(club) == [None] * 4
    assert trump_groups(club, "Ben") == ["unknown"]
    assert club.reader.items("/v1/hands", trumps=dealt[1]) == []
    game.make({"type": "close"})
    assert trumps_by_seat(club) == dealt
    assert trump_groups(club, "Ben") == [dealt[1]]


@pytest.mark.parametrize("preset", ["three-card", "classic", "irish"])
def test_a_hosted_hand_counts_just_the_cards_that_a_reader_saw(club, preset):
    game, rng = club.open("hosted", preset, pool=9), random.Random(preset)
    for _ in range(4):
        game.play_hand(rng)
    events = game.events(by=club.reader)
    for row in club.reader.items("/v1/hands"):
        hand = [event for event in events if event.get("hand") == row["hand"]]
        own = [event for event in hand if event.get("seat") == row["seat"]]
        seen = [event["card"] for event in own if event["type"] == "play"]
        seen += [card for event in own if event["type"] == "show" for card in event["cards"]]
        turned = hand[0]["turn_up"] or next((e["card"] for e in hand if e["type"] == "turn"), None)
        due = sum(card[1] == turned[1] for card in seen) if turned and len(seen) == 3 else None
        assert row["trumps"] == due

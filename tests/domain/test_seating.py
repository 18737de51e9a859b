"""Opening a table, joining it, leaving it and closing the game."""

import pytest

from lanterloo.domain import Game, Player, Rules, Table, rule_set
from lanterloo.domain.limits import MAX_EVENTS, MAX_HANDS, MAX_SEATS
from lanterloo.domain.moves import Close, Deal, Declare, Dispute, Join, Leave, Play, Report, Settle
from tests.domain.scenes import ANN, BEN, CY, DI, Scene, at_table, refusal, told


def test_a_table_opens_with_three_or_more():
    assert refusal(at_table, seats=2).code == "invalid_deal"


@pytest.mark.parametrize(
    ("preset", "pack", "most"),
    [
        ("three-card", "full", 16),
        ("no-miss", "full", 17),
        ("five-card", "full", 10),
        ("five-card-miss", "short", 5),
    ],
)
def test_the_pack_must_go_round_with_a_turn_up_and_any_miss(preset, pack, most):
    full_table = at_table(preset, most, pack=pack)
    assert full_table.refuses(Join(Player("Zed"))).code == "invalid_deal"
    assert refusal(at_table, preset, most + 1, pack=pack).code == "invalid_deal"


def test_nobody_sits_in_two_seats():
    table = Table(rule_set(), (Player("Ann"), Player("Ben"), Player("ANN")))
    assert refusal(Game.open, table).code == "invalid_request"
    assert told(at_table().refuses(Join(Player("ben"))).detail) == "Ben is already at the table."


def test_rules_made_without_a_check_are_checked_at_the_opening():
    table = Table(Rules(blaze=True), tuple(map(Player, "ABC")))
    assert refusal(Game.open, table).code == "invalid_rules"


@pytest.mark.parametrize(
    ("name", "figure"),
    [
        ("pool", -1),
        ("pool", 10**9 + 1),
        ("starting_chips", -1),
        ("max_hands", 0),
        ("max_hands", MAX_HANDS + 1),
    ],
)
def test_a_tables_figures_are_within_the_limits(name, figure):
    refused = refusal(at_table, **{name: figure})
    assert refused.code == "invalid_request"
    assert name in refused.detail


def test_a_newcomer_takes_the_next_number_and_sits_where_they_ask():
    scene = at_table().make(Join(Player("Di"), after=ANN))
    assert scene.state.order == (ANN, DI, BEN, CY)
    assert scene.state.net == (0, 0, 0, 0)


def test_a_newcomer_who_does_not_say_where_sits_last():
    assert at_table().make(Join(Player("Di"))).state.order == (ANN, BEN, CY, DI)


def test_one_who_left_gets_their_own_seat_and_chips_back():
    scene = at_table(seats=4).report(3, 0, None, None).make(Leave(ANN), Join(Player("ann")))
    assert (scene.last.seat, scene.state.order) == (ANN, (ANN, BEN, CY, DI))
    assert scene.state.net[ANN] == 3


def test_one_who_left_may_come_back_to_another_place():
    scene = at_table(seats=4).make(Leave(ANN), Join(Player("Ann"), after=CY))
    assert scene.state.order == (BEN, CY, ANN, DI)


def test_a_seat_that_is_away_is_not_dealt_in():
    scene = at_table(seats=4).make(Leave(BEN)).deal()
    assert scene.hand.order == (ANN, CY, DI)
    assert scene.last.hands[BEN] is None


def test_nobody_leaves_twice():
    assert at_table().make(Leave(BEN)).refuses(Leave(BEN)).code == "invalid_request"


@pytest.mark.parametrize("move", [Join(Player("Di")), Leave(ANN)])
def test_players_come_and_go_only_between_hands(move):
    assert at_table().deal().refuses(move).code == "wrong_phase"


@pytest.mark.parametrize("move", [Leave(3), Leave(-1), Join(Player("Di"), after=3)])
def test_a_seat_must_exist(move):
    assert at_table().refuses(move).detail.endswith("the seats are 0 to 2.")


def test_a_game_has_at_most_64_seats():
    scene = at_table()
    for seat in range(3, MAX_SEATS):
        scene.make(Join(Player(f"Guest {seat}")), Leave(seat))
    assert scene.refuses(Join(Player("Zed"))).code == "too_large"


def test_a_game_has_at_most_10000_hands():
    scene = Scene(Game(at_table().state._replace(hands_dealt=MAX_HANDS - 1)))
    assert scene.report(1, 1, 1).refuses(Report((1, 1, 1))).code == "too_large"


def test_a_game_with_500000_events_can_only_be_closed():
    scene = Scene(Game(at_table().state._replace(version=MAX_EVENTS)))
    assert scene.refuses(Dispute()).code == "too_large"
    assert scene.make(Close()).state.closed


def test_the_close_shares_the_pool_among_those_present_and_odd_chips_stay():
    scene = at_table(seats=4, pool=11).make(Leave(BEN), Close())
    assert (scene.last.won, scene.last.pool) == ((3, 0, 3, 3), 2)
    assert scene.state.winners == (ANN, CY, DI)
    assert scene.turn is None


def test_the_pool_stays_if_everyone_has_left():
    scene = at_table(pool=9).make(Leave(ANN), Leave(BEN), Leave(CY))
    assert scene.turn.seat is None
    assert scene.make(Close()).state.pool == 9


def test_the_close_throws_in_the_hand_with_nobody_looed():
    scene = at_table().deal().say("stand stand stand").play("AH 2H 3H").make(Close())
    assert scene.state.net == (1, 1, -2)
    assert scene.state.tricks == (0, 0, 0)
    assert scene.verdict.settlements == {1: None}


def test_a_game_closes_itself_after_the_agreed_hands_and_misdeals_do_not_count():
    scene = at_table(max_hands=2).report(1, 1, 1).deal().rule("misdeal")
    assert not scene.state.closed
    scene.report(1, 1, 1)
    assert [event.type for event in scene.events[-3:]] == ["report", "settle", "close"]


@pytest.mark.parametrize(("winner", "seat"), [("chips", BEN), ("tricks", ANN)])
def test_the_game_goes_to_the_most_chips_or_the_most_tricks(winner, seat):
    scene = at_table(winner=winner, pool=30).report(None, 0, None).report(3, None, 0)
    assert scene.make(Close()).state.winners == (seat,)


def test_a_close_that_claims_the_wrong_figures_is_refused():
    refused = at_table(pool=9).refuses(Close(won=(9, 0, 0)))
    assert refused.code == "wrong_settlement"
    assert refused.facts == {"claimed": {"won": (9, 0, 0)}, "due": {"won": (3, 3, 3)}}


@pytest.mark.parametrize(
    "move",
    [Deal(), Declare(ANN, "stand"), Play(ANN, "AH"), Settle(), Leave(ANN), Close()],
    ids=lambda move: move.type,
)
def test_a_closed_game_takes_no_play(move):
    assert at_table().make(Close()).refuses(move).code == "game_closed"

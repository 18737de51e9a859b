"""Who pays whom."""

import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lanterloo.service.statistics.settling_up import payments_for
from tests.statistics.looking import id_of, sheet
from tests.statistics.test_random_histories import play_recorded
from tests.support.clients import refusal, succeeded
from tests.support.moves import CLOSE, report, ruling, tally

NOTHING = {"payments": [], "unclaimed": [], "unfunded": []}


def closed_game(club, *delta, **table):
    game = club.open(**table)
    game.make(tally(*delta), CLOSE)
    return game


def settled(club, key="name", **filters):
    """The payments, and what is unclaimed and unfunded, as `payments_for` gives them."""
    answer = club.reader.get("/v1/settle-up", **filters)
    return (
        [(each["from"][key], each["to"][key], each["chips"]) for each in answer["payments"]],
        {each["player"][key]: each["chips"] for each in answer["unclaimed"]},
        {each["player"][key]: each["chips"] for each in answer["unfunded"]},
    )


def check_clears(nets, paid, unclaimed, unfunded):
    accounted = Counter(unfunded)
    accounted.subtract(unclaimed)
    for loser, winner, chips in paid:
        accounted.update({loser: -chips, winner: chips})
    assert accounted == Counter(nets)
    assert len(paid) < max(sum(net != 0 for net in nets.values()), 1)
    paying = {loser for loser, _, _ in paid} | unclaimed.keys()
    assert paying.isdisjoint({winner for _, winner, _ in paid} | unfunded.keys())
    assert min([*(n for _, _, n in paid), *unclaimed.values(), *unfunded.values(), 1]) > 0
    assert not (unclaimed and unfunded)


@given(st.dictionaries(st.text(max_size=2), st.integers(-9, 9) | st.integers()))
def test_any_nets_are_cleared_to_the_chip_in_fewer_payments_than_players(nets):
    check_clears(nets, *payments_for(nets))
    assert payments_for(nets) == payments_for(dict(reversed(nets.items())))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_random_games_are_settled_as_their_states_say(club, seed):
    rng, nets, left_in_pools = random.Random(seed), Counter(), 0
    for game in [play_recorded(club, rng) for _ in range(4)]:
        state = game.get()
        if state["status"] == "closed" and not state["voided"]:
            own = {seat["player"]["id"]: seat["net"] for seat in state["seats"]}
            check_clears(own, *settled(club, "id", game=game.id))
            nets.update(own)
            left_in_pools += state["pool"] - game.opened["pool"]
    paid, unclaimed, unfunded = settled(club, "id")
    check_clears(nets, paid, unclaimed, unfunded)
    assert sum(unclaimed.values()) - sum(unfunded.values()) == left_in_pools


def test_the_losers_pay_the_winners_and_an_odd_chip_is_unclaimed(club):
    closed_game(club, 12, -12, -1, 0)
    ann, ben, cy = ({"id": id_of(club, name), "name": name} for name in ("Ann", "Ben", "Cy"))
    assert club.reader.get("/v1/settle-up") == {
        "payments": [{"from": ben, "to": ann, "chips": 12}],
        "unclaimed": [{"player": cy, "chips": 1}],
        "unfunded": [],
    }


def test_what_was_won_from_an_opening_pool_is_unfunded(club):
    closed_game(club, 11, -2, 0, 0, pool=9)
    assert settled(club) == ([("Ben", "Ann", 2)], {}, {"Ann": 9})


def test_a_pool_that_is_carried_over_is_funded_by_those_who_left_it(club):
    closed_game(club, 0, -2, 0, 0)
    closed_game(club, 2, 0, 0, 0, pool=2)
    assert settled(club) == ([("Ben", "Ann", 2)], {}, {})


def test_a_ruling_after_the_close_changes_what_is_owed(club):
    game = club.open()
    game.make(report(None, 3, None, None), CLOSE)
    assert settled(club) == ([("Ann", "Ben", 3)], {}, {})
    game.make(ruling("adjust", delta=[3, 0, -3, 0]))
    assert settled(club) == ([("Cy", "Ben", 3)], {}, {})


def test_merged_players_settle_as_one_and_an_erased_one_has_no_name(club):
    closed_game(club, 5, -5, 0, 0)
    closed_game(club, -2, 2, 0, players=["Annie", "Ben", "Cy"])
    club.referee.post(f"/v1/players/{id_of(club, 'Annie')}/merge", {"into": id_of(club, "Ann")})
    succeeded(club.referee.request("DELETE", f"/v1/players/{id_of(club, 'Ben')}"))
    assert settled(club) == ([(None, "Ann", 3)], {}, {})


def test_it_takes_a_game_or_the_filters_of_the_leaderboard(club):
    first = closed_game(club, 1, -1, 0, 0, played_on="2026-03-06", tags=["Spring"])
    closed_game(
        club, 2, -2, 0, players=["Ann", "Ben", "Eve"], played_on="2026-06-05", rules="irish"
    )

    def owed(**filters):
        return sum(chips for _, _, chips in settled(club, **filters)[0])

    assert owed() == 3
    assert owed(game=first.id) == owed(tag="spring") == owed(until="2026-03-06") == 1
    assert owed(preset="irish") == owed(since="2026-03-07") == 2
    assert owed(opponent=id_of(club, "Eve")) == 2
    assert club.reader.get("/v1/settle-up", game=first.id, tag="Summer") == NOTHING


def test_an_open_or_void_game_is_left_out_and_the_answer_says_so(club):
    game = club.open()
    game.make(tally(4, -4, 0, 0))
    still_open = {"left_out": "This leaves out 1 open game. Close a game to settle up for it."}
    assert club.reader.get("/v1/settle-up") == NOTHING | still_open
    assert club.reader.get("/v1/settle-up", game=game.id) == NOTHING | still_open
    game.make(CLOSE, ruling("void"))
    void = {"left_out": "The game is void, so nobody owes anything for it."}
    assert club.reader.get("/v1/settle-up") == NOTHING
    assert club.reader.get("/v1/settle-up", game=game.id) == NOTHING | void
    game.make(ruling("restore"))
    assert settled(club) == ([("Ben", "Ann", 4)], {}, {})


def test_it_needs_a_key_of_the_games_club(club, new_club):
    game, other = closed_game(club, 1, -1, 0, 0, public=True), new_club()
    assert other.reader.get("/v1/settle-up") == NOTHING
    for params in ({"game": game.id}, {"opponent": id_of(club, "Ann")}):
        refusal(other.reader.request("GET", "/v1/settle-up", params=params), 404, "not_found")
    refusal(club.anonymous.request("GET", "/v1/settle-up"), 401, "unauthenticated")


def test_the_csv_has_a_row_for_each_payment_and_for_what_is_left_over(club):
    closed_game(club, 5, -5, -1, 0, players=["=Ann", "Ben", "Cy", "Di"])
    rows = [tuple(row.values()) for row in sheet(club, "/v1/settle-up")]
    assert rows == [("Ben", "'=Ann", "5"), ("Cy", "", "1")]
    closed_game(club, 0, 0, 0, 3, pool=3, tags=["funded"])
    assert sheet(club, "/v1/settle-up", tag="funded") == [
        {"payer": "", "payee": "Di", "chips": "3"}
    ]

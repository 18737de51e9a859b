"""What each of a player's figures means, and which hands it leads back to."""

import random

import pytest

from lanterloo.service.proofs.check import check_game
from lanterloo.service.statistics.estimates import mean, proportion
from tests.statistics.looking import hands, id_of, nets, stats, totals
from tests.support.moves import FRIDAY, FRIDAY_TABLE, deal, declare, report, ruling


def sample(rate):
    return rate["numerator"], rate["denominator"]


def test_the_totals_count_what_a_player_did(club, evening):
    assert totals(club, "Ben") == {
        "games": 1,
        "games_won": 0,
        "hands": 4,
        "stood": 3,
        "passed": 1,
        "defended": 0,
        "forced": 0,
        "took_miss": 1,
        "tricks": 3,
        "looed": 2,
        "flushes": 0,
        "unopposed": 0,
        "revokes": 0,
        "net": -2,
        "net_outside_hands": 0,
    }
    assert totals(club, "Ann")["unopposed"] == 1


def test_a_rate_has_its_sample_and_a_wilson_interval(club, evening):
    rates = stats(club, "Ben")["rates"]
    assert rates["stand"] == {
        "value": 0.75,
        "numerator": 3,
        "denominator": 4,
        "low": 0.3006,
        "high": 0.9544,
    }
    assert [sample(rates[name]) for name in ("miss", "loo", "tricks")] == [(1, 4), (2, 3), (3, 3)]


def test_an_interval_stays_within_what_is_possible():
    never, always = proportion(0, 10), proportion(10, 10)
    assert (never["low"], never["high"], always["low"], always["high"]) == (0, 0.2775, 0.7225, 1)
    # Tricks of 0, 0 and 3 have a mean of 1 and a standard error of 1.
    assert [mean(3, 9, 3)[name] for name in ("value", "low", "high")] == [1, 0, 2.96]


def test_a_player_with_no_games_has_no_rates_and_no_records(club):
    club.writer.post("/v1/players", {"name": "Eve"})
    eve = stats(club, "Eve")
    assert not any(eve["totals"].values())
    assert not any(eve["records"].values())
    assert not any(eve["breakdowns"].values())
    assert {each["value"] for each in (*eve["rates"].values(), eve["stakes_per_100"])} == {None}


def test_tables_at_different_stakes_compare_in_stakes(club):
    for stake in (3, 300):
        game = club.open(rules={"preset": "three-card", "stake": stake})
        game.make(report(None, 3, 0, None), report(None, 3, 0, None))
    assert stats(club, "Ben")["stakes_per_100"]["value"] == 100
    # Di passes four times; Ann's hands are -1, 0, -1 and 0 stakes.
    assert stats(club, "Di")["stakes_per_100"]["standard_error"] == 0
    assert stats(club, "Ann")["stakes_per_100"] == {
        "value": -50,
        "hands": 4,
        "standard_error": 28.8675,
        "low": -106.5793,
        "high": 6.5793,
    }


def test_the_largest_pools_are_counted_exactly(club):
    rules = {"preset": "unlimited", "stake": 10**6}
    game = club.open(rules=rules, pool=10**9, players=[f"P{n}" for n in range(16)])
    for _ in range(3):
        game.make(report(3, *[0] * 15))
    best = stats(club, "P0")
    assert best["totals"]["net"] == 31 * 10**9
    assert best["breakdowns"]["table_size"][0]["totals"]["net"] == 31 * 10**9
    assert [group["value"] for group in best["breakdowns"]["position"]] == [0, 14, 15]
    assert best["records"]["biggest_pool_won"]["chips"] == 15 * 10**9


def test_the_largest_table_has_a_place_in_every_breakdown(club):
    game = club.open(rules="no-miss", players=[f"P{n}" for n in range(17)])
    game.make(report(3, *[0] * 16))
    groups = stats(club, "P16")["breakdowns"]
    assert [groups[name][0]["value"] for name in ("position", "table_size")] == [16, 17]


def test_a_record_names_its_game_and_hand(club, evening):
    records = stats(club, "Ben")["records"]
    assert records["biggest_pool_won"] == {"game": evening.id, "hand": 2, "chips": 4}
    assert records["biggest_loo_paid"] == {"game": evening.id, "hand": 1, "chips": 3}


def test_a_run_goes_on_over_a_pass_and_into_the_next_game_played(club, evening):
    later = club.open(played_on="2026-03-13")
    later.make(report(3, None, 0, None), report(3, 0, None, None), report(0, 3, None, None))
    club.open(played_on="2026-02-27").make(report(0, 3, None, None))
    assert stats(club, "Ben")["records"]["longest_looed_run"] == {
        "length": 2,
        "first": {"game": evening.id, "hand": 4},
        "last": {"game": later.id, "hand": 2},
    }


def test_the_miss_is_open_only_to_those_who_could_have_said_it(club):
    game = club.open(rules="classic", pool=9)
    game.make(report(None, 3, 0, None, dealer=3, miss=1))
    game.make(report(2, None, 1, None, defender=0))  # Against a lone player it is not on offer.
    game.make(report(1, 1, 1, 0))  # Nor in a forced hand.
    offered = club.reader.items("/v1/hands", miss_open=True)
    assert [(row["hand"], row["seat"]) for row in offered] == [
        (1, 0),
        (1, 1),
        (2, 1),
        (2, 2),
        (2, 3),
    ]
    assert [totals(club, "Ann")[name] for name in ("passed", "defended", "forced")] == [1, 1, 1]


def test_a_revoke_counts_once_it_is_proved(club):
    club.open(**FRIDAY_TABLE).make(*FRIDAY)
    assert [totals(club, name)["revokes"] for name in ("Ann", "Di")] == [0, 1]
    assert [row["seat"] for row in club.reader.items("/v1/hands", revoked=True)] == [3]


def test_a_flush_counts_for_its_holder(club):
    game = club.open(**FRIDAY_TABLE)
    game.make(deal("AH KH 2H", None, None, None, dealer=3, turn_up="7H"))
    game.make(*(declare(seat, "stand") for seat in range(4)), {"type": "settle"})
    assert [totals(club, name)["flushes"] for name in ("Ann", "Ben")] == [1, 0]
    assert [row["seat"] for row in club.reader.items("/v1/hands", flush=True)] == [0]
    assert sample(stats(club, "Ben")["rates"]["tricks"]) == (0, 0)


def test_every_rate_and_breakdown_leads_back_to_its_hands(club, evening):
    game, rng = club.open("hosted", "classic", ["Ben", "Cy", "Eve"]), random.Random(1)
    for _ in range(4):
        game.play_hand(rng)
    ben = stats(club, "Ben")

    def count(**filters):
        return len(hands(club, "Ben", **filters))

    played_out = hands(club, "Ben", how="played", declared="stand,miss,defend,forced")
    assert {name: sample(rate) for name, rate in ben["rates"].items()} == {
        "stand": (count(declared="stand,miss"), count(declared="stand,miss,pass,defend")),
        "miss": (count(declared="miss"), count(miss_open=True)),
        "loo": (count(looed=True), count(declared="stand,miss,forced")),
        "tricks": (sum(row["tricks"] for row in played_out), len(played_out)),
    }
    for name, groups in ben["breakdowns"].items():
        for group in groups:
            assert count(**{name: group["value"]}) == group["totals"]["hands"] > 0


def test_position_is_counted_from_the_dealer(club, evening):
    assert [row["position"] for row in hands(club, "Ben")] == [1, 0, 3, 2]


def test_a_seat_counts_as_a_game_before_any_hand(club):
    game = club.open()
    game.make({"type": "join", "player": "Eve"})
    assert [(totals(club, n)["games"], totals(club, n)["hands"]) for n in ("Ann", "Eve")] == [
        (1, 0)
    ] * 2


def test_chips_outside_a_settlement_count_as_soon_as_they_move(club):
    game = club.open()
    game.make(deal(turn_up="7H"))
    assert nets(club) == {"Ann": -3, "Ben": 0, "Cy": 0, "Di": 0}
    game.make(ruling("irregularity", seat=1))
    game.make(ruling("misdeal"))
    game.make(ruling("adjust", delta=[0, 0, 5, -5]))
    assert nets(club) == {"Ann": -6, "Ben": -3, "Cy": 5, "Di": -5}
    game.make({"type": "close"})
    ann = totals(club, "Ann")
    assert (ann["hands"], ann["net"], ann["net_outside_hands"]) == (0, -4, -4)


def test_a_ruling_in_a_closed_game_can_change_who_won_it(club, evening):
    evening.make({"type": "close"})
    assert [totals(club, name)["games_won"] for name in ("Ann", "Ben")] == [1, 0]
    evening.make(ruling("adjust", delta=[-9, 9, 0, 0]))
    assert [totals(club, name)["games_won"] for name in ("Ann", "Ben")] == [0, 1]


@pytest.mark.parametrize(
    "moves",
    [
        [report(None, None, 0, 3)],
        [{"type": "join", "player": "Eve"}],
        [{"type": "join", "player": "Eve"}, report(0, None, None, None, 3)],
        [{"type": "close"}],
    ],
)
def test_a_retraction_leaves_the_figures_as_they_were(club, evening, moves):
    def figures():
        return club.reader.items("/v1/leaderboard"), stats(club, "Ann"), stats(club, "Di")

    version, before = evening.get()["version"], figures()
    for move in moves:
        evening.make(move)
    assert figures() != before
    evening.make({"type": "retract", "to": version})
    assert figures() == before


def test_a_void_game_counts_nowhere(club, evening):
    evening.make(ruling("void"))
    assert not any(totals(club, "Ann").values())
    for path in ("/v1/leaderboard", "/v1/hands", f"/v1/players/{id_of(club, 'Ann')}/history"):
        assert club.reader.items(path) == []


def test_filters_keep_games_by_preset_and_by_inclusive_dates(club, evening):
    club.open(rules={"preset": "no-miss", "loo": 5}, played_on="2026-03-13").make(
        report(3, 0, 0, 0)
    )
    assert totals(club, "Ann", preset="no-miss")["hands"] == 1
    assert totals(club, "Ann", since="2026-03-06", until="2026-03-06")["hands"] == 4
    assert totals(club, "Ann", since="2026-03-07")["hands"] == 1
    assert totals(club, "Ann", until="2026-03-05")["games"] == 0


def test_an_opponent_gives_a_head_to_head_record(club, evening):
    club.open(players=["Ann", "Cy", "Eve"]).make(report(None, 3, 0))
    club.open(players=["Ann", "Ben", "Eve"]).make(report(0, 3, None))
    ben = id_of(club, "Ben")
    ann = stats(club, "Ann", opponent=ben)
    assert (ann["totals"]["games"], ann["totals"]["hands"], ann["totals"]["net"]) == (2, 5, -4)
    assert ann["head_to_head"] == {
        "opponent": {"id": ben, "name": "Ben"},
        "ahead": 1,
        "level": 0,
        "behind": 1,
        "opponent_net": 1,
    }


def test_a_seat_that_has_left_is_credited_with_its_share_by_the_chalks(club):
    game = club.open(rules="chalks")
    for move in (report(0, 1, 1, 3), {"type": "leave", "seat": 3}, *[report(0, 2, 3, None)] * 4):
        game.make(move)
    assert nets(club) == {"Ann": -25, "Ben": 9, "Cy": 13, "Di": 3}
    assert (totals(club, "Di")["hands"], totals(club, "Di")["net_outside_hands"]) == (1, 3)
    assert check_game(club.service, game.id) == []


def test_a_sheet_that_never_names_the_miss_is_left_out_of_the_noted_rate(club):
    silent, noted = club.open(), club.open()
    silent.make(*[report(1, 1, 1, None)] * 4)
    ann = silent.players[0]
    assert club.reader.get(f"/v1/players/{ann}/stats")["noted_miss"]["value"] is None
    noted.make(report(3, 0, None, None, miss=0), report(1, 1, 1, None))
    stats = club.reader.get(f"/v1/players/{ann}/stats")
    assert (stats["rates"]["miss"]["denominator"], stats["noted_miss"]["value"]) == (6, 0.5)
    rows = club.reader.items("/v1/hands", player=ann, miss_open=True, miss_noted=True)
    assert [row["game"] for row in rows] == [noted.id] * 2

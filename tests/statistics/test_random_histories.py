"""Over random histories, live figures equal rebuilt ones and a plain count over the events."""

import random
from contextlib import suppress
from dataclasses import asdict
from datetime import date
from statistics import stdev

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lanterloo import domain
from lanterloo.domain import PRESETS, Player, Refusal, Table, rule_set
from lanterloo.domain.moves import Amend, Close, Join, Leave, Retract, Ruling, Tally
from lanterloo.service.proofs.check import check_game, rebuild_game
from tests.statistics.counting import biggest, count, longest_run, totals_of
from tests.support.moves import as_json, ruling
from tests.support.random_games import EVERY_SWITCH, NAMES, random_record, random_report

pytestmark = pytest.mark.slow


def examples(count):
    """Each example has a club of its own, so they can share the fixture that makes clubs."""
    return settings(
        max_examples=count, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck)
    )


@examples(60)
@given(rules=st.sampled_from(list(PRESETS)) | st.just("chalks"), data=st.data())
def test_figures_are_right_whatever_happens_between_hands(new_club, rules, data):
    """Hypothesis picks each move, and how many go in a request, and shrinks any failure."""
    club, table = new_club(), Table(rule_set(rules), tuple(map(Player, NAMES[:5])))
    stored, pure, unsent = club.open(rules=rules, players=NAMES[:5]), domain.Game.open(table), []
    for _ in range(data.draw(st.integers(16, 32), "moves")):
        move = data.draw(moves_between_hands(pure.state))
        with suppress(Refusal):
            pure.make(move)
            unsent.append(as_json(move))
        if unsent and not data.draw(st.sampled_from([False, False, True]), "held for a batch"):
            stored.make(*unsent)
            unsent.clear()
    if unsent:
        stored.make(*unsent)
    check_figures(club, [stored])


def moves_between_hands(state):
    """Mostly hands, so that a round of chalks comes to its end. Some of these are refused."""
    seats = st.sampled_from(state.order)
    reports = st.integers(0, 99).map(lambda seed: random_report(random.Random(seed), state))
    players = st.sampled_from(NAMES[:7]).map(Player)
    chips = st.tuples(*[st.integers(-4, 2)] * len(state.players))
    others = st.one_of(
        st.builds(Leave, seats),
        st.builds(Join, players, st.none() | seats),
        st.builds(Retract, st.integers(max(state.version - 6, 1), state.version)),
        st.builds(Ruling, st.just("irregularity"), seat=seats),
        st.builds(Retract, st.integers(1, state.version), st.just(True)),
        st.just(Ruling("restore" if state.voided else "void")),
        st.builds(Tally, chips),
        st.builds(Amend, seat=seats, player=players),
        st.builds(Amend, played_on=st.dates(date(2026, 1, 1), date(2026, 1, 9))),
        st.just(Close()) if state.version > 12 else st.nothing(),
    )
    if sum(state.present) < 3:
        return others
    return st.sampled_from([reports, others]).flatmap(lambda moves: moves)


@examples(8)
@given(rng=st.randoms(use_true_random=True))
def test_live_figures_equal_rebuilt_ones_and_a_plain_count(new_club, rng):
    club = new_club()
    games = [play_recorded(club, rng, suffix) for suffix in ("", "", "", " II", " II")]
    games.append(play_hosted(club, rng))
    if not (voided := rng.choice(games)).get()["voided"]:
        voided.make(ruling("void"))
    for name in ("Ann", "Ben"):
        [gone], [kept] = (club.reader.items("/v1/players", name=n) for n in (f"{name} II", name))
        club.referee.post(f"/v1/players/{gone['id']}/merge", {"into": kept["id"]})
    check_figures(club, games)


def check_figures(club, games):
    check_against_a_plain_count(club, games)
    live = [derived_rows(club, game) for game in games]
    assert [check_game(club.service, game.id) for game in games] == [[]] * len(games)
    assert [rebuild_game(club.service, game.id) for game in games] == [None] * len(games)
    assert [derived_rows(club, game) for game in games] == live


@pytest.mark.parametrize("seed", range(6))
def test_a_closed_games_net_sums_with_its_pool_to_the_opening_pool(club, seed):
    game = play_recorded(club, random.Random(seed), close=True, void=False)
    state = game.get()
    nets = [entry["net"] for entry in club.reader.items("/v1/leaderboard")]
    assert state["status"] == "closed"
    assert len(nets) == len(state["seats"])
    assert sum(nets) + state["pool"] == game.opened["pool"]


def play_recorded(club, rng, suffix="", **switches):
    """Sent in batches of any size, so that a retraction meets both stored and unstored rows."""
    chosen = {
        "hands": rng.randint(1, 9),
        "cards": rng.choice(["known", "partly", "unknown"]),
        "unfinished": rng.random() < 0.3,
        "close": rng.random() < 0.6,
    }
    record = random_record(rng, **EVERY_SWITCH | chosen | switches)
    table, moves = record.table, [as_json(move) for move in record.moves]
    game = club.open(
        rules=asdict(table.rules),
        players=[player.name + suffix for player in table.players],
        pool=table.pool,
        played_on=date(2026, rng.randint(1, 2), rng.randint(1, 2)).isoformat(),
    )
    for move in moves:
        if "player" in move:
            move["player"] += suffix
    while moves:
        size = rng.choice([1, 1, 2, 5, 30])
        game.make(*moves[:size])
        del moves[:size]
    return game


def play_hosted(club, rng):
    reveal = rng.choice(["never", "close", "close", "hand"])
    game = club.open("hosted", rng.choice(["classic", "pam-loo"]), reveal=reveal, max_hands=2)
    game.play_hand(rng)
    game.play_hand(rng)
    return game


def derived_rows(club, game):
    with club.service.database.connection() as connection:
        made_at_once = [table for table in club.service.log.tables if table.row]
        return [each.stored(connection, game.id, *each.copied) for each in made_at_once]


def check_against_a_plain_count(club, games):
    games = sorted(games, key=lambda game: (game.get()["played_on"], game.id))
    order = {game.id: place for place, game in enumerate(games)}
    counted = count([(game.id, game.events()) for game in games])
    board = {entry["player"]["id"]: entry for entry in club.reader.items("/v1/leaderboard")}
    for player in club.reader.items("/v1/players"):
        parts = [counted[each] for each in (player["id"], *player["merged"])]
        hands = sorted((h for part in parts for h in part.hands), key=lambda h: order[h["game"]])
        names = ["games", "games_won", *totals_of([])]
        totals = {name: sum(part.totals[name] for part in parts) for name in names}
        path = f"/v1/players/{player['id']}"
        stats = club.reader.get(f"{path}/stats")

        assert totals.items() <= stats["totals"].items()
        assert stats["records"] == {
            "biggest_pool_won": biggest(hands, "won"),
            "biggest_loo_paid": biggest(hands, "loo"),
            "longest_winning_run": longest_run(hands, lambda h: h["won"] and not h["looed"]),
            "longest_looed_run": longest_run(hands, lambda h: h["looed"]),
            "longest_unlooed_run": longest_run(hands, lambda h: not h["looed"]),
        }
        if len(hands) > 1:
            error = 100 * stdev(hand["net"] / hand["stake"] for hand in hands) / len(hands) ** 0.5
            assert stats["stakes_per_100"]["standard_error"] == pytest.approx(error, abs=1e-4)

        rows = club.reader.items("/v1/hands", player=player["id"], limit=7)
        assert all(hand.items() <= row.items() for hand, row in zip(hands, rows, strict=True))
        check_breakdowns(stats, rows)

        periods = club.reader.items(f"{path}/history")
        for name in ("games", "games_won", "hands", "net"):
            assert sum(period[name] for period in periods) == totals[name]
        if totals["games"]:
            entry = board.pop(player["id"])
            assert periods[-1]["running_net"] == entry["net"] == totals["net"]
            assert entry["stakes_per_100"] == stats["stakes_per_100"]
            assert entry["loo_rate"] == stats["rates"]["loo"]
    assert not board


def check_breakdowns(stats, rows):
    for name, groups in stats["breakdowns"].items():
        assert sum(group["totals"]["hands"] for group in groups) == len(rows)
        for group in groups:
            value = None if group["value"] == "unknown" else group["value"]
            kept = [row for row in rows if row[name] == value]
            assert group["totals"] == totals_of(kept) | {
                "flushes": sum(row["flush"] for row in kept),
                "revokes": sum(row["revokes"] for row in kept),
            }

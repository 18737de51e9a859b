"""Luck in a player's statistics, and ratings."""

import random
from statistics import fmean

import pytest

from lanterloo.domain import Player, Table, rule_set
from lanterloo.service.cli.bots import evening
from lanterloo.service.db.migrating import migrate
from lanterloo.service.proofs.check import check_game, rebuild_game
from lanterloo.service.records.schemas import record_json
from lanterloo.service.statistics import luck
from tests.statistics.looking import stats
from tests.support.clients import Club, Game, succeeded
from tests.support.frozen import DATA, frozen_installation
from tests.support.moves import CLOSE, declare, report, ruling, tally
from tests.support.servers import wait_until


@pytest.fixture
def club(configured):
    """A club that no runner serves, so that a test decides when the work is done."""
    return configured()


def written(names, seed, hands=4, all_cards=True):
    table = Table(rule_set(), tuple(map(Player, names)), external_id=str(seed))
    return b"".join(record_json(table, evening(random.Random(seed), table, hands, all_cards).moves))


def imported(club, record, **options):
    answer = club.referee.request("POST", "/v1/imports", content=record, params=options)
    return Game(club, succeeded(answer))


def work_out_luck(club):
    with club.service.database.connection() as connection:
        games = connection.execute("SELECT subject FROM jobs WHERE kind = 'luck'").fetchall()
    for (game,) in games:
        while luck.work_out_luck(club.service, game):
            pass


def ratings(club, **filters):
    board = club.reader.items("/v1/leaderboard", by="rating", **filters)
    return {entry["player"]["name"]: entry["rating"] for entry in board}


def test_luck_is_pending_and_then_is_that_of_the_games_hands(club, monkeypatch):
    monkeypatch.setattr(luck, "_HANDS_TO_A_TURN", 3)
    game = imported(club, written("ABC", 1))
    before = stats(club, "A")
    assert before["luck"] == {"hands": 0, "chips": 0, "pending": 1}
    assert before["adjusted_per_100"] == before["stakes_per_100"]
    work_out_luck(club)
    after = stats(club, "A")
    chips = sum(game.get(f"/hands/{n}/analysis")["luck"][0] for n in range(1, 5))
    assert after["luck"] == {"hands": 4, "chips": pytest.approx(chips), "pending": 0}
    adjusted = 100 * (after["totals"]["net"] - chips) / 3 / 4
    assert after["adjusted_per_100"]["value"] == pytest.approx(adjusted, abs=1e-3)
    assert after["rating"] == ratings(club)["A"] != before["rating"]
    assert check_game(club.service, game.id) == []

    rebuild_game(club.service, game.id)
    assert stats(club, "A") == before
    work_out_luck(club)
    assert stats(club, "A") == after


@pytest.mark.parametrize(("reveal", "hands"), [("never", 0), ("close", 1), ("hand", 1)])
def test_a_hosted_game_has_luck_once_closed_and_only_if_its_cards_are_revealed(club, reveal, hands):
    game = club.open("hosted", reveal=reveal)
    game.make({"type": "deal", "dealer": 3}, *(declare(seat, "pass") for seat in range(3)))
    assert stats(club, "Ann")["luck"] == {"hands": 0, "chips": 0, "pending": 0}
    game.make(CLOSE)
    work_out_luck(club)
    assert stats(club, "Ann")["luck"]["hands"] == hands


def test_one_hand_that_is_not_known_in_full_leaves_its_whole_game_out(club):
    imported(club, written("ABC", 1, all_cards=False))
    assert stats(club, "A")["luck"]["pending"] == 0
    game = imported(club, written("ABC", 2))
    work_out_luck(club)
    game.make({"type": "retract", "to": game.get()["version"] - 1}, report(3, 0, 0))
    game.make(CLOSE)
    assert stats(club, "A")["luck"] == {"hands": 0, "chips": 0, "pending": 1}
    work_out_luck(club)
    assert stats(club, "A")["luck"] == {"hands": 0, "chips": 0, "pending": 0}


def test_luck_worked_out_for_a_game_that_has_since_been_corrected_is_dropped(club, monkeypatch):
    imported(club, written("ABC", 1))
    mended, luck_in = written("ABC", 1, hands=3), luck.luck_in

    def overtaken(*arguments):
        monkeypatch.undo()
        imported(club, mended, update=True)
        return luck_in(*arguments)

    monkeypatch.setattr(luck, "luck_in", overtaken)
    work_out_luck(club)
    assert stats(club, "A")["luck"] == {"hands": 0, "chips": 0, "pending": 1}


def test_ratings_after_a_void_a_merge_and_a_correction_are_those_of_a_club_with_none(club):
    clean = Club(club.service, club.anonymous, "The Plough")
    for names, seed in (("ABC", 1), ("BCD", 2), ("ACD", 3)):
        imported(clean, written(names, seed))

    imported(club, written("ACD", 3, hands=2))
    stray = imported(club, written("ABD", 4))
    twin = imported(club, written("XCD", 2)).players[0]
    b = imported(club, written("ABC", 1)).players[1]
    for mend in (
        lambda: stray.make(ruling("void")),
        lambda: club.referee.post(f"/v1/players/{twin}/merge", {"into": b}),
        lambda: imported(club, written("ACD", 3), update=True),
    ):
        work_out_luck(club)
        before = ratings(club)
        mend()
        assert ratings(club) != before
    work_out_luck(club)
    assert ratings(club) == ratings(clean)
    assert [stats(club, name)["rating"] for name in "ABCD"] == [ratings(clean)[n] for n in "ABCD"]


def test_each_filter_has_ratings_of_its_own_and_tallies_count_in_none(club):
    spring, autumn = (club.open(tags=[tag]) for tag in ("spring", "autumn"))
    spring.make(*[report(3, 0, None, None)] * 4)
    autumn.make(*[report(0, 3, None, None)] * 4)
    assert (next(iter(ratings(club, tag="spring"))), next(iter(ratings(club, tag="autumn")))) == (
        "Ann",
        "Ben",
    )
    assert stats(club, "Ann", tag="spring")["rating"] == ratings(club, tag="spring")["Ann"]
    before = ratings(club)
    assert fmean(each["value"] for each in before.values()) == pytest.approx(0, abs=1e-3)
    assert all(each["low"] < each["value"] < each["high"] for each in before.values())
    club.open(players=["Ann", "Ben", "Eve"]).make(tally(-5, 0, 5))
    assert ratings(club) == before | {"Eve": {"value": None, "low": None, "high": None}}
    assert list(ratings(club))[-1] == "Eve"
    paged = club.reader.items("/v1/leaderboard", by="rating", limit=2)
    assert [entry["player"]["name"] for entry in paged] == list(ratings(club))


@pytest.mark.slow
def test_equal_players_adjusted_intervals_hold_zero_and_are_narrower(club):
    tables = [[f"{letter}{seed}" for letter in "ABCDE"] for seed in range(8)]
    for seed, names in enumerate(tables):
        imported(club, written(names, seed, hands=20))
    work_out_luck(club)
    every = [stats(club, name) for names in tables for name in names]
    assert (
        sum(s["adjusted_per_100"]["low"] < 0 < s["adjusted_per_100"]["high"] for s in every) >= 38
    )
    errors = [
        fmean(each[figure]["standard_error"] for each in every)
        for figure in ("adjusted_per_100", "stakes_per_100")
    ]
    assert errors[0] < errors[1] / 1.5


@pytest.mark.slow
def test_a_server_works_luck_out_by_itself(served_club):
    imported(served_club, written("ABC", 1, hands=30))
    wait_until(lambda: stats(served_club, "A")["luck"]["hands"] == 30)
    assert sum(stats(served_club, name)["luck"]["chips"] for name in "ABC") == pytest.approx(
        0, abs=0.05
    )


@pytest.mark.slow
def test_an_upgrade_asks_for_the_luck_that_a_rebuild_would(cluster, tmp_path):
    with frozen_installation(cluster, DATA / "format-1", tmp_path) as old:
        migrate(old.url)
        with old.club() as club, club.service.database.connection() as connection:
            query = "SELECT game_id, chips FROM luck WHERE NOT pending ORDER BY 1"
            work_out_luck(club)
            upgraded = connection.execute(query).fetchall()
            old.run("rebuild")
            work_out_luck(club)
            assert connection.execute(query).fetchall() == upgraded != []

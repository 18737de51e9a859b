"""How figures follow tallies, amends, restoring and corrections."""

import pytest

from lanterloo.service.proofs.check import check_game, rebuild_game
from tests.statistics.looking import hands, id_of, nets, stats, totals
from tests.support.clients import PLAYERS
from tests.support.moves import CLOSE, amend, report, ruling, tally


@pytest.fixture(autouse=True)
def rebuilding_changes_nothing(club):
    yield

    def answers():
        return [club.reader.items(f"/v1/{path}") for path in ("games", "leaderboard", "hands")]

    live = answers()
    for game in live[0]:
        assert check_game(club.service, game["id"]) == []
        assert rebuild_game(club.service, game["id"]) is None
    assert answers() == live


def rates(club, name):
    figures = stats(club, name)
    [entry] = [e for e in club.reader.items("/v1/leaderboard") if e["player"]["name"] == name]
    assert entry["stakes_per_100"] == figures["stakes_per_100"]
    return [figures[part] for part in ("rates", "stakes_per_100", "records", "breakdowns")]


def games_won(club):
    return [totals(club, name)["games_won"] for name in PLAYERS]


def test_a_tally_counts_in_net_and_in_no_rate(club, evening):
    before, rated = totals(club, "Ben"), rates(club, "Ben")
    evening.make(tally(-30, 30, 0, 0))
    evening.make({"type": "join", "player": "Eve"}, tally(0, 5, 0, 0, -5))
    assert totals(club, "Ben") == before | {"net": 33, "net_outside_hands": 35}
    assert rates(club, "Ben") == rated


def test_a_game_of_tallies_alone_has_winners_and_changes_no_rate(club, evening):
    rated = rates(club, "Ben")
    club.open().make(tally(-10, 2, 0, 0), CLOSE)  # Each seat's share of the pool is 2.
    assert totals(club, "Ben")["net_outside_hands"] == 4
    assert games_won(club) == [0, 1, 0, 0]
    assert rates(club, "Ben") == rated


def test_a_retracted_tally_leaves_no_trace(club, evening):
    before, version = stats(club, "Ben"), evening.get()["version"]
    evening.make(tally(-30, 30, 0, 0))
    evening.make({"type": "retract", "to": version})
    assert stats(club, "Ben") == before


def test_nobody_wins_a_game_with_no_settled_hand_and_no_tally(club):
    empty, misdealt = club.open(), club.open()
    empty.make(CLOSE)
    misdealt.make({"type": "deal", "turn_up": "7H"}, ruling("misdeal"), CLOSE)
    assert empty.get()["winners"] and misdealt.get()["winners"]
    assert games_won(club) == [0, 0, 0, 0]
    assert totals(club, "Ann")["games"] == 2


def test_a_list_of_games_has_the_amended_details(club, evening):
    details = {"title": "Cup", "played_on": "2026-04-01", "tags": ["Away"], "public": True}
    evening.make(CLOSE, amend(**details))
    [listed] = club.reader.items("/v1/games", since="2026-04-01")
    assert details.items() <= listed.items()


def test_an_amended_date_moves_the_game_in_every_figure(club, evening):
    before = nets(club)
    evening.make(CLOSE)
    evening.make(amend(played_on="2025-12-31"))
    evening.make({"type": "retract", "to": 9})  # This takes back the close, but not the date.
    history = club.reader.items(f"/v1/players/{id_of(club, 'Ann')}/history")
    assert [period["period"] for period in history] == ["2025-12-31"]
    assert {row["played_on"] for row in hands(club, "Ann")} == {"2025-12-31"}
    assert (nets(club, until="2025-12-31"), nets(club, since="2026-01-01")) == (before, {})


@pytest.mark.parametrize("closing", [[], [CLOSE]])
def test_a_seats_results_go_to_the_player_who_really_had_it(club, evening, closing):
    evening.make(report(None, 3, 0, 0), *closing)
    bens, ben = stats(club, "Ben"), id_of(club, "Ben")
    evening.make(amend(seat=1, player="Eve"))
    assert stats(club, "Eve") | {"player": bens["player"]} == bens
    assert totals(club, "Ben")["games"] == totals(club, "Ann", opponent=ben)["games"] == 0
    assert club.reader.items("/v1/games", player=ben) == []
    [listed] = club.reader.items("/v1/games", player=id_of(club, "Eve"))
    assert [player["name"] for player in listed["players"]] == ["Ann", "Eve", "Cy", "Di"]


def test_two_players_who_swap_seats_swap_results(club, evening):
    evening.make(CLOSE)
    anns, bens = totals(club, "Ann"), totals(club, "Ben")
    evening.make(amend(seat=0, player="Ben"))
    assert (totals(club, "Ben"), totals(club, "Ann")) == (anns, bens)
    assert {row["seat"] for row in hands(club, "Ben")} == {0}


def test_a_restored_game_counts_again(club, evening):
    evening.make(CLOSE)
    before = stats(club, "Ann")
    evening.make(ruling("void"))
    assert nets(club) == {}
    evening.make(ruling("restore"))
    assert stats(club, "Ann") == before


def test_a_correction_far_back_leaves_the_figures_of_a_game_played_so(club, new_club):
    first, mended = report(2, 0, 1, None), [report(0, 3, 0, 0)] * 3
    game, other = club.open(), new_club()
    game.make(first, *[report(3, 0, 0, 0)] * 12, {"type": "join", "player": "Eve"})
    game.make(tally(1, 0, 0, 0, -1), amend(seat=1, player="Fay"), CLOSE, ruling("void"))
    game.make({"type": "retract", "to": 3, "correction": True}, *mended)
    other.open().make(first, *mended)
    assert nets(club) == nets(other)
    for name in PLAYERS:
        assert totals(club, name) == totals(other, name)
        assert stats(club, name)["stakes_per_100"] == stats(other, name)["stakes_per_100"]
    assert club.reader.items("/v1/games", player=id_of(club, "Fay")) == []

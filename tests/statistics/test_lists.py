"""The history, the leaderboard and the hands, as pages of JSON and as CSV."""

import csv
import uuid

import pytest

from lanterloo.service.statistics import hands
from tests.statistics.looking import id_of, sheet
from tests.support.clients import refusal
from tests.support.moves import report


def board(club, **query):
    entries = club.reader.items("/v1/leaderboard", **query)
    return [(entry["rank"], entry["player"]["name"], entry["tied"]) for entry in entries]


@pytest.mark.parametrize(
    ("by", "periods"),
    [
        ("day", [("2023-12-31", 3), ("2024-02-01", 6), ("2024-02-29", 9), ("2024-03-01", 12)]),
        ("month", [("2023-12", 3), ("2024-02", 9), ("2024-03", 12)]),
        ("year", [("2023", 3), ("2024", 12)]),
    ],
)
def test_history_runs_on_from_period_to_period_and_page_to_page(club, by, periods):
    for day in ("2024-03-01", "2023-12-31", "2024-02-29", "2024-02-01"):
        club.open(played_on=day).make(report(None, 3, 0, None))
    ben = id_of(club, "Ben")
    history = club.reader.items(f"/v1/players/{ben}/history", by=by, limit=1)
    assert [(each["period"], each["running_net"]) for each in history] == periods
    for each in history:
        rows = club.reader.items("/v1/hands", player=ben, since=each["since"], until=each["until"])
        assert (len(rows), sum(row["net"] for row in rows)) == (each["hands"], each["net"])


def test_a_period_is_cut_to_the_dates_asked_for(club, evening):
    path = f"/v1/players/{id_of(club, 'Ben')}/history"
    [year] = club.reader.items(path, by="year", since="2026-03-01", until="2026-06-30")
    assert (year["since"], year["until"]) == ("2026-03-01", "2026-06-30")


def test_the_leaderboard_shows_ties_as_ties(club, evening):
    tied = [(1, "Ann", False), (2, "Ben", True), (2, "Cy", True), (2, "Di", True)]
    assert board(club) == board(club, limit=1) == tied


def test_the_lowest_loo_rate_ranks_first_and_no_rate_last(club, evening):
    evening.make({"type": "join", "player": "Eve"})
    assert board(club, by="loo_rate", limit=2) == [
        *[(1, "Ann", True), (1, "Di", True), (3, "Cy", False), (4, "Ben", False)],
        (5, "Eve", False),
    ]


def test_the_rate_ranks_in_stakes_and_min_hands_leaves_out_small_samples(club, evening):
    high = club.open(rules={"preset": "three-card", "stake": 30}, players=["Eve", "Fay", "Gus"])
    high.make(report(None, 3, 0), report(None, None, 0), report(0, None, None))
    club.open(players=["Hal", "Ida", "Jo"]).make(report(None, 3, 0))
    assert board(club)[0][1] == "Fay"
    assert board(club, by="rate")[0][1] == "Ida"
    assert [name for _, name, _ in board(club, by="rate", min_hands=4)] == [
        "Ann",
        "Ben",
        "Cy",
        "Di",
    ]


def test_games_won_ranks_the_winners_of_closed_games(club, evening):
    assert {rank for rank, _, _ in board(club, by="games_won")} == {1}
    evening.make({"type": "close"})
    assert board(club, by="games_won")[:2] == [(1, "Ann", False), (2, "Ben", True)]


def test_a_page_is_not_shifted_by_a_newcomer_above_it(club, evening):
    first = club.reader.get("/v1/leaderboard", limit=2)
    club.open(players=["Eve", "Fay", "Gus"]).make(report(None, 3, 0))
    rest = club.reader.get("/v1/leaderboard", cursor=first["next"])["items"]
    assert [entry["player"]["name"] for entry in rest] == ["Cy", "Di", "Eve", "Gus"]


@pytest.mark.parametrize("limit", [1, 3, 4, 100])
def test_hands_come_once_each_by_date_game_hand_and_seat(club, evening, limit):
    earlier = club.open(played_on="2026-01-01", players=["Ann", "Ben", "Cy"])
    earlier.make(report(3, 0, 0))
    rows = club.reader.items("/v1/hands", limit=limit)
    assert [(row["game"], row["hand"], row["seat"]) for row in rows] == [
        *((earlier.id, 1, seat) for seat in range(3)),
        *((evening.id, hand, seat) for hand in range(1, 5) for seat in range(4)),
    ]
    assert club.reader.items("/v1/hands", game=earlier.id) == rows[:3]


def flat(item):
    """An item of JSON as its row of CSV."""
    cells = {}
    for name, value in item.items():
        for inner, cell in value.items() if isinstance(value, dict) else [("value", value)]:
            cells[name if inner == "value" else f"{name}_{inner}"] = (
                "" if cell is None else str(cell)
            )
    return cells


def test_csv_has_the_same_figures_as_json_and_all_of_them(club, evening, monkeypatch):
    monkeypatch.setattr(hands, "_HANDS_TO_A_READ", 4)
    evening.make({"type": "join", "player": 'Smith, "Zoë"'})
    for path in ("/v1/hands", "/v1/leaderboard", f"/v1/players/{id_of(club, 'Ben')}/history"):
        assert sheet(club, path, limit=1) == [flat(item) for item in club.reader.items(path)] != []


def test_an_empty_csv_still_has_its_header(club):
    text = club.reader.request("GET", "/v1/leaderboard?format=csv").content.decode("utf-8-sig")
    assert text.startswith("rank,tied,player_id,player_name,games,")
    assert text.count("\r\n") == 1


@pytest.mark.parametrize("name", ['a;"=2+2;', 'a; ""@b', '"=1', "a;-;+"])
def test_no_cell_is_a_formula_where_semicolons_part_the_cells(club, name):
    club.open(players=[name, "Ben", "Cy"])
    text = club.reader.request("GET", "/v1/leaderboard?format=csv").text
    for mark in ",;":
        cells = [cell for row in csv.reader(text.splitlines(), delimiter=mark) for cell in row]
        assert not [cell for cell in cells if cell.lstrip('" ').startswith(tuple("=+-@"))]


@pytest.mark.parametrize(
    "kind",
    [
        {"tricks": 3},
        {"looed": True, "tricks": 1},
        {"declared": "miss,pass,miss", "position": 1},
        {"revoked": False, "trumps": "unknown", "looed": True, "since": "2026-03-03"},
    ],
)
def test_hands_that_are_looked_up_by_kind_are_those_found_game_by_game(
    club, new_club, monkeypatch, kind
):
    for day in (5, 2, 3, 3, 4, 6):
        for each in (club, new_club()):
            game = each.open(played_on=f"2026-03-0{day}")
            game.make(
                *[report(1, 1, 1, None)] * 2, report(3, 0, None, 0, miss=1), report(0, 3, 0, None)
            )
            if day == 4:
                game.make({"type": "ruling", "kind": "void"})
    asked = [kind, kind | {"player": id_of(club, "Ann")}]
    expected = [club.reader.items("/v1/hands", **each) for each in asked]
    monkeypatch.setattr(hands, "_ROWS_TO_TRY", 0)
    for limit in (1, 3, 100):
        assert [club.reader.items("/v1/hands", limit=limit, **each) for each in asked] == expected
        latest = [club.reader.items("/v1/hands", limit=limit, order="latest", **a) for a in asked]
        assert [rows[::-1] for rows in latest] == expected


def test_a_name_like_a_formula_stays_text_and_a_loss_stays_a_number(club):
    names = ["=1+1", "+1", "-1", "@SUM(A1)", "\uff1d2"]
    club.open(players=[*names, "Cy;=2;Di"]).make(report(0, 3, None, None, None, None))
    for path in ("/v1/hands", "/v1/leaderboard"):
        nets = {row["player_name"]: row["net"] for row in sheet(club, path)}
        assert set(nets) == {f"'{name}" for name in names} | {"Cy;'=2;Di"}
        assert nets["'=1+1"] == "-6"


def test_a_slow_download_holds_no_connection(installation, monkeypatch):
    monkeypatch.setattr(hands, "_HANDS_TO_A_READ", 1)
    with installation.club(LANTERLOO_POOL_SIZE="1") as club:
        club.open().make(report(3, 0, 0, 0))
        reader = club.reader
        with reader.http.stream("GET", "/v1/hands?format=csv", headers=reader.headers) as response:
            midway = [reader.items("/v1/leaderboard") for _ in response.iter_lines()]
        assert [len(entries) for entries in midway] == [4] * 5


def test_another_clubs_players_and_games_are_not_found(club, evening, new_club):
    other, ann = new_club(), id_of(club, "Ann")
    other.open(public=True)
    own = f"/v1/players/{id_of(other, 'Ann')}"
    public = club.open(public=True)
    for path in (
        *(f"/v1/players/{ann}{route}" for route in ("", "/stats", "/history")),
        *(
            f"{each}?opponent={ann}"
            for each in (f"{own}/stats", f"{own}/history", "/v1/leaderboard")
        ),
        *(f"/v1/hands?{name}={ann}" for name in ("player", "opponent", "format=csv&player")),
        *(f"/v1/hands?game={game}" for game in (evening.id, public.id, uuid.uuid4())),
    ):
        refusal(other.reader.request("GET", path), 404, "not_found")
    assert other.reader.items("/v1/hands") == []
    assert {entry["hands"] for entry in other.reader.items("/v1/leaderboard")} == {0}


def test_statistics_need_a_key_of_the_club(club):
    game = club.open("hosted", public=True)
    for path in ("/v1/players", "/v1/hands", "/v1/leaderboard"):
        refusal(club.anonymous.request("GET", path), 401, "unauthenticated")
        refusal(game.seats[0].request("GET", path), 403, "forbidden")


@pytest.mark.parametrize(
    "path",
    [
        *("/v1/hands?declared=stand,", "/v1/hands?declared=pass%0A", "/v1/hands?trumps=6"),
        *("/v1/hands?cursor=W10", "/v1/hands?looed=maybe", "/v1/hands?format=xlsx"),
        *("/v1/leaderboard?by=luck", "/v1/leaderboard?min_hands=-1", "/v1/leaderboard?since=May"),
    ],
)
def test_a_bad_filter_is_named(club, path):
    [error] = refusal(club.reader.request("GET", path), 422, "invalid_request")["errors"]
    assert f"?{error['pointer'][1:]}=" in path

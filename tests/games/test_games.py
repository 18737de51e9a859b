"""Opening games, naming their players, and listing them."""

from datetime import UTC, datetime

import pytest

from lanterloo.domain import PRESETS
from lanterloo.domain.rules.options import OPTIONS
from tests.support.clients import PLAYERS, refusal
from tests.support.moves import report, ruling


def opening(club, **table):
    body = {"mode": "recorded", "players": PLAYERS} | table
    return club.writer.request("POST", "/v1/games", json=body)


def player_ids(game):
    return [seat["player"]["id"] for seat in game.get()["seats"]]


def listed(club, **filters):
    return [game["id"] for game in club.reader.items("/v1/games", **filters)]


def test_each_preset_has_a_name_a_summary_and_every_option(anonymous):
    presets = anonymous.items("/v1/rulesets", limit=5)
    assert [preset["name"] for preset in presets] == list(PRESETS)
    for preset in presets:
        assert preset["summary"]
        assert set(preset["rules"]) == {"preset", *OPTIONS}
        assert anonymous.get(f"/v1/rulesets/{preset['name']}") == preset


def test_a_misspelt_preset_gets_a_suggestion(club):
    missing = refusal(club.reader.request("GET", "/v1/rulesets/clasic"), 404, "not_found")
    assert "classic" in missing["detail"]
    assert "classic" in refusal(opening(club, rules="clasic"), 422, "invalid_rules")["detail"]


def test_opening_answers_201_with_the_state_and_where_it_is(club):
    before = datetime.now(UTC).date().isoformat()
    answer = opening(club, rules={"preset": "classic", "loo": "pool"})
    state = club.reader.get(answer.headers["Location"])
    assert answer.status_code == 201
    assert state.items() <= answer.json().items()
    assert (state["version"], state["status"], state["order"]) == (1, "open", [0, 1, 2, 3])
    assert state["rules"] == vars(PRESETS["classic"].rules) | {"loo": "pool"}
    assert before <= state["played_on"] <= datetime.now(UTC).date().isoformat()
    assert (state["public"], state["reveal"], state["turn"]["action"]) == (False, "never", "deal")


def test_a_table_keeps_all_that_it_was_opened_with(club):
    table = {"pool": 9, "follows_loo": False, "starting_chips": 50, "max_hands": 1}
    table |= {"played_on": "1909-03-06", "title": "'; <b>Loo", "external_id": "a/1"}
    game = club.open(**table, public=True, reveal="close")
    assert table.items() <= game.get().items()
    answer = game.make(report(3, 0, None, None))
    assert [event["type"] for event in answer["events"]] == ["report", "settle", "close"]
    assert all(seat["chips"] == 50 + seat["net"] for seat in game.get()["seats"])


def test_rules_at_odds_are_refused_by_name(club):
    problem = refusal(opening(club, rules={"blaze": True}), 422, "invalid_rules")
    assert "blaze needs flush" in problem["detail"]


@pytest.mark.parametrize("seats", [0, 2, 17, 65])
def test_too_few_or_too_many_seats_are_an_invalid_deal(club, seats):
    refusal(opening(club, players=[f"P{n}" for n in range(seats)]), 422, "invalid_deal")


def test_a_name_matches_whatever_its_case_spacing_or_unicode_form(club):
    first = club.open(players=["Zoë Ash", "Ben", "Cy"])
    second = club.open(players=["  ZOE\u0308   ash ", "\uff22en", "Di"])
    assert player_ids(second)[:2] == player_ids(first)[:2]
    assert [player["name"] for player in first.opened["created_players"]] == [
        "Zoë Ash",
        "Ben",
        "Cy",
    ]
    assert [player["name"] for player in second.opened["created_players"]] == ["Di"]


def test_a_player_is_found_by_id_or_by_external_id(club):
    first = club.open(players=[{"external_id": "7", "name": "Ann"}, "Ben", "Cy"])
    ann, ben, cy = player_ids(first)
    second = club.open(players=[{"id": ben}, {"external_id": "7", "name": "Other"}, "cy"])
    assert player_ids(second) == [ben, ann, cy]
    assert second.opened["created_players"] == []


def test_a_name_that_two_players_share_is_ambiguous(club):
    anns = [{"external_id": number, "name": "Ann"} for number in "12"]
    game = club.open(players=[*anns, "Cy"])
    for answer in (opening(club), game.send({"type": "join", "player": "ann"})):
        assert refusal(answer, 422, "ambiguous_player")["candidates"] == player_ids(game)[:2]


def test_a_refused_opening_makes_no_player(club):
    twice = refusal(opening(club, players=["Ann", "Ben", "ANN"]), 422, "invalid_request")
    assert twice["detail"].startswith("Ann is listed twice")
    assert len(club.open().opened["created_players"]) == 4


def test_the_log_holds_ids_and_never_names(club):
    game = club.open(players=["Annabel", "Benedict", "Cyril"])
    game.make({"type": "join", "player": "Evelyn"})
    opened, joined = game.events()
    assert [*opened["players"], joined["player"]] == player_ids(game)
    assert not any(name in str(game.events()) for name in ("Annabel", "Evelyn"))


def test_an_external_id_is_unique_in_its_club_until_the_game_is_void(club, new_club):
    first = club.open(external_id="week 1")
    refusal(opening(club, external_id="week 1"), 409, "external_id_taken")
    new_club().open(external_id="week 1")
    first.make(ruling("void"))
    assert club.open(external_id="week 1").id != first.id


def test_games_are_listed_latest_first_and_by_each_filter(club, new_club):
    new_club().open()
    march = club.open(rules={"preset": "irish", "stake": 9}, played_on="2026-03-06")
    may = club.open(players=["Eve", "Ben", "Cy"], played_on="2026-05-01", external_id="m")
    april = club.open(played_on="2026-04-30")
    march.make({"type": "close"})
    april.make({"type": "join", "player": "Eve"}, {"type": "dispute"})
    for filters, games in [
        ({}, [may, april, march]),
        ({"player": player_ids(may)[0]}, [may, april]),
        ({"preset": "irish"}, [march]),
        ({"status": "open"}, [may, april]),
        ({"status": "closed"}, [march]),
        ({"since": "2026-04-30"}, [may, april]),
        ({"until": "2026-04-30"}, [april, march]),
        ({"external_id": "m"}, [may]),
        ({"disputed": True}, [april]),
        ({"disputed": False, "status": "open"}, [may]),
    ]:
        assert listed(club, **filters) == [game.id for game in games], filters


def test_pages_neither_skip_nor_repeat_while_games_are_opened(club):
    games = [club.open(played_on="2026-03-06").id for _ in range(4)]
    first = club.reader.get("/v1/games", limit=2)
    club.open(played_on="2026-03-06")
    second = club.reader.get("/v1/games", limit=2, cursor=first["next"])
    assert [game["id"] for game in first["items"] + second["items"]] == games[::-1]
    assert second["next"] is None


def test_the_log_is_read_after_a_version_and_in_pages(friday):
    events = friday.events()
    assert [event["version"] for event in events] == list(range(1, 17))
    assert friday.events(limit=3) == events
    assert friday.events(after=9, limit=2) == events[9:]
    assert friday.get("/events", after=99) == {"items": [], "next": None}


def test_there_is_a_line_for_each_hand_in_pages(club):
    game = club.open()
    game.make(*[report(2, 1, 0, None)] * 5, {"type": "deal", "turn_up": "7H"})
    lines = club.reader.items(f"{game.path}/hands", limit=2)
    assert lines == game.get("/hands")["items"]
    assert [(line["hand"], line["first_version"]) for line in lines] == [
        (hand, 2 * hand) for hand in range(1, 7)
    ]
    assert [bool(line["settlement"]) for line in lines] == [True] * 5 + [False]


@pytest.mark.parametrize("route", ["?at=17", "/hands/2", "/hands/0", "/audit?hand=2"])
def test_a_version_or_a_hand_that_is_yet_to_come_is_not_found(club, friday, route):
    refusal(club.reader.request("GET", friday.path + route), 404, "not_found")

"""A hosted game opened again, and each seat's way into it."""

from tests.support.clients import refusal
from tests.support.moves import CLOSE, amend
from tests.support.races import at_once

TERMS = ("rules", "clock", "max_hands", "reveal", "starting_chips", "title", "tags", "public")


def test_a_rematch_has_the_same_table_and_each_seat_gets_only_its_own_token(club):
    terms = {"clock": {"seconds": 600}, "max_hands": 5, "reveal": "close", "starting_chips": 20}
    players = ["Ann", "Ben", {"computer": "novice"}]
    game = club.open("hosted", "irish", players, played_on="2026-03-06", **terms)
    path = f"{game.path}/rematch"
    refusal(club.writer.request("POST", path), 409, "wrong_phase")
    game.make(amend(title="Final", tags=["Cup"]), CLOSE)
    assert game.seats[1].get(path) == {"game": None, "seat_tokens": []}

    opened = club.writer.post(path)
    assert [bool(token) for token in opened["seat_tokens"]] == [True, True, False]
    ann, ben, computer = game.seats[1].get(path)["seat_tokens"]
    assert (ann, computer) == (None, None)
    assert club.anonymous.using(ben).get("/v1/me")["seat"] == 1
    before, again = game.get(), club.anonymous.using(ben).get(f"/v1/games/{opened['game']}")
    assert [again[name] for name in TERMS] == [before[name] for name in TERMS]
    assert [seat["player"]["id"] for seat in again["seats"]] == game.players
    assert (again["status"], again["played_on"] > "2026-03-06") == ("open", True)


def test_a_game_has_one_rematch_however_many_ask(club):
    game, writer = club.open("hosted"), club.writer
    game.make(CLOSE)
    assert len({*at_once(4, lambda _: writer.post(f"{game.path}/rematch")["game"])}) == 1
    assert writer.request("POST", f"{game.path}/rematch").status_code == 200
    assert len(writer.items("/v1/games")) == 2


def test_a_player_may_open_one_only_against_computers(club):
    computers = [{"computer": "novice"}, {"computer": "steady"}]
    alone, company = club.open("hosted", players=["Ann", *computers]), club.open("hosted")
    ann = club.as_player(alone.players[0])
    for game in (alone, company):
        game.make(CLOSE)
    again = ann.post(f"{alone.path}/rematch")
    assert again["seat_tokens"] == [None] * 3
    assert ann.get(f"/v1/games/{again['game']}")["status"] == "open"
    refusal(ann.request("POST", f"{company.path}/rematch"), 403, "forbidden")


def test_no_seat_follows_into_another_players_or_gets_a_token_that_was_replaced(club):
    game = club.open("hosted")
    other = club.open("hosted", players=["Ann", "Eve", "Cy"], external_id=f"rematch/{game.id}")
    assert game.seats[1].get(f"{game.path}/rematch")["seat_tokens"] == [None] * 3
    assert game.seats[0].get(f"{game.path}/rematch")["seat_tokens"][0] == other.seats[0].token
    club.writer.post(f"{other.path}/seats/0/token")
    assert game.seats[0].get(f"{game.path}/rematch")["seat_tokens"] == [None] * 3

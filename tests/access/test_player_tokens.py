"""A player's own token."""

import httpx
import pytest

from tests.support.clients import refusal
from tests.support.moves import amend, declare, report

DISPUTE = {"type": "dispute"}


def is_refused(client):
    return refusal(client.request("GET", "/v1/me"), 401, "unauthenticated")


def test_it_is_the_seats_token_in_each_hosted_game(club, hosted):
    other = club.open("hosted", players=["Cy", "Di", "Ann"])
    other.make({"type": "deal"})
    ann = club.as_player(hosted.players[0])
    assert ann.get("/v1/me") == {
        "role": "player",
        "club": club.name,
        "game": None,
        "seat": None,
        "player": hosted.players[0],
    }
    for game, seat in ((hosted, 0), (other, 2)):
        for route in ("", "/events", "/hands/1", "/proof", "/record", "/views"):
            assert game.get(route, by=ann) == game.get(route, by=game.seats[seat])
        refusal(ann.request("GET", f"{game.path}?seat=1"), 403, "forbidden")
        refusal(game.send(declare(1, "pass"), by=ann), 403, "forbidden")
    assert hosted.make(declare(0, "stand"), by=ann)["events"][0]["by"] == "seat:0"


def test_it_cannot_look_ahead_in_a_batch(club, hosted):
    ann = club.as_player(hosted.players[0])
    refusal(hosted.send(declare(0, "miss"), DISPUTE, by=ann), 422, "invalid_request")


def test_it_leaves_only_its_own_seat_and_joins_none(club):
    game = club.open("hosted")
    ben = club.as_player(game.players[1])
    refusal(game.send({"type": "leave", "seat": 0}, by=ben), 403, "forbidden")
    game.make({"type": "leave", "seat": 1}, by=ben)
    assert not game.get(by=ben)["seats"][1]["present"]
    for move in ({"type": "deal"}, {"type": "join", "player": "Ben"}, {"type": "close"}):
        refusal(game.send(move, by=ben), 403, "forbidden")


def test_in_a_recorded_game_it_reads_its_own_cards_and_disputes(club, friday):
    ann, ben = (club.as_player(player) for player in friday.players[:2])
    assert friday.events(by=ann) == friday.events(seat=0)
    assert friday.events(by=ben)[1]["hands"][0] == ["??"] * 3
    refusal(ben.request("GET", f"{friday.path}?seat=0"), 403, "forbidden")
    [raised] = friday.make(DISPUTE, by=ben)["events"]
    assert (raised["seat"], raised["by"]) == (1, "seat:1")
    for move in ({"type": "deal"}, {"type": "leave", "seat": 1}, report(3, 0, 0, 0)):
        refusal(friday.send(move, by=ben), 403, "forbidden")
    refusal(ben.request("POST", f"{friday.path}/shares"), 403, "forbidden")


def test_it_follows_a_seat_that_is_amended(club, friday):
    ann = club.as_player(friday.players[0])
    friday.make(amend(seat=1, player="Ann"))
    assert friday.get("/views", by=ann)["seats"] == [1]
    friday.make(amend(seat=1, player="Eve"))
    refusal(ann.request("GET", friday.path), 404, "not_found")


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["amended", "replaced"])
def test_its_stream_ends_with_its_seat_or_with_itself(served_club, server, ending):
    game = served_club.open()
    ann = served_club.as_player(game.players[0])
    with httpx.stream(
        "GET", f"{server.url}{game.path}/stream", headers=ann.headers, trust_env=False, timeout=30
    ) as stream:
        lines = stream.iter_lines()
        assert "id: 1" in lines
        if ending == "amended":
            game.make(amend(seat=0, player="Eve"))
        else:
            served_club.as_player(game.players[0])
            game.make(amend(title="Unheard"))
        assert "id: 2" not in list(lines)


def test_it_finds_its_own_games_and_figures_and_no_others(club, evening):
    without = club.open(players=["Ben", "Cy", "Di"])
    public = club.open(players=["Ben", "Cy", "Di"], public=True)
    without.make(report(3, 0, 0))
    me, ben = evening.players[:2]
    ann = club.as_player(me)
    assert [game["id"] for game in ann.items("/v1/games")] == [evening.id]
    for path in (f"players/{me}", f"players/{me}/stats", f"players/{me}/history", "leaderboard"):
        assert ann.get(f"/v1/{path}") == club.reader.get(f"/v1/{path}")
    own_hands = club.reader.items("/v1/hands", player=me)
    assert ann.items("/v1/hands") == ann.items("/v1/hands", game=evening.id) == own_hands
    for path in (
        *(f"games/{without.id}", f"games?player={ben}", f"games?to_move={ben}", f"players/{ben}"),
        *(f"players/{ben}/stats", f"hands?player={ben}", f"hands?game={without.id}"),
        *(f"hands?player={ben}&format=csv", f"players/{me}/stats?opponent={ben}"),
    ):
        refusal(ann.request("GET", f"/v1/{path}"), 404, "not_found")
    assert public.get(by=ann) == public.get(by=club.anonymous)
    refusal(public.send(DISPUTE, by=ann), 404, "not_found")


def test_a_new_token_ends_the_last_at_once_and_a_repeat_does_not(club, hosted, wait):
    path, once = f"/v1/players/{hosted.players[0]}/token", {"Idempotency-Key": "once"}
    old = club.as_player(hosted.players[0])
    link = club.anonymous.using(old.post(f"{hosted.path}/shares")["token"])
    assert hosted.get(by=link) == hosted.get(by=old)
    made = club.writer.post(path, None, once)
    assert club.writer.post(path, None, once) == made
    assert "replaced or ended" in is_refused(old)["detail"]
    wait(3)
    is_refused(link)
    new = club.anonymous.using(made["token"])
    assert hosted.get(by=new) == hosted.get(by=hosted.seats[0])
    assert [club.writer.delete(path)["ended"] for _ in range(2)] == [True, False]
    is_refused(new)


def test_merging_away_or_erasing_ends_it_and_whoever_remains_has_both_seats(club, hosted):
    twin = club.writer.post("/v1/players", {"name": "Annie"})["id"]
    gone, kept = club.as_player(hosted.players[0]), club.as_player(twin)
    club.referee.post(f"/v1/players/{hosted.players[0]}/merge", {"into": twin})
    is_refused(gone)
    assert [game["id"] for game in kept.items("/v1/games", to_move=twin)] == [hosted.id]
    hosted.make(declare(0, "pass"), by=kept)
    club.referee.delete(f"/v1/players/{twin}")
    is_refused(kept)
    refusal(club.writer.request("POST", f"/v1/players/{twin}/token"), 422, "invalid_request")

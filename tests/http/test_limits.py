"""Each stated limit: the most is taken, and one more is refused."""

import json

import pytest

from lanterloo.domain import game as domain_game
from tests.support.clients import PLAYERS, refusal
from tests.support.moves import report, ruling

HAND = report(2, 1, 0, None)
DISPUTE = {"type": "dispute"}


def padded(body, size):
    return json.dumps(body).ljust(size).encode()


def test_a_move_is_at_most_64_kib(club):
    path = f"{club.open().path}/events"
    refusal(club.writer.request("POST", path, content=padded(HAND, 65_537)), 413, "too_large")
    assert club.writer.request("POST", path, content=padded(HAND, 65_536)).status_code == 201


def test_a_record_is_at_most_16_mib_or_256_kib_with_no_key(club):
    for client, most in ((club.reader, 16 * 2**20), (club.anonymous, 256 * 2**10)):
        body = padded({"players": PLAYERS}, most)
        assert client.request("POST", "/v1/validations", content=body).status_code == 200
        refusal(client.request("POST", "/v1/validations", content=body + b" "), 413, "too_large")


@pytest.mark.slow
def test_a_game_has_at_most_10_000_hands(club):
    game = club.open()
    for _ in range(10):
        game.make(*[HAND] * 1000)
    refusal(game.send(HAND), 413, "too_large")
    assert game.get("/hands/10000")["settlement"]["hand"] == 10_000
    assert game.make({"type": "close"})["turn"] is None


def test_a_game_that_has_its_most_events_can_only_be_closed(club, monkeypatch):
    assert domain_game.MAX_EVENTS == 500_000
    monkeypatch.setattr(domain_game, "MAX_EVENTS", 5)
    game = club.open()
    game.make(HAND, HAND)
    refusal(game.send(HAND), 413, "too_large")
    assert game.make({"type": "close"})["version"] == 6


def test_a_game_has_at_most_64_seats(club):
    game = club.open()
    for seat in range(4, 64):
        game.make({"type": "join", "player": f"P{seat}"}, {"type": "leave", "seat": seat})
    refusal(game.send({"type": "join", "player": "One more"}), 413, "too_large")
    assert game.get(seat=63)["seats"][63]["player"]["name"] == "P63"


def test_a_table_that_is_too_large_is_refused_before_its_players_are_looked_for(club):
    players = [{"id": club.open().id}, *(f"P{n}" for n in range(999))]
    answer = club.writer.request("POST", "/v1/games", json={"mode": "hosted", "players": players})
    refusal(answer, 422, "invalid_deal")


def test_a_game_has_at_most_100_open_disputes(club):
    game = club.open()
    game.make(*[DISPUTE] * 100)
    refusal(game.send(DISPUTE), 413, "too_large")
    game.make(ruling("dismiss", dispute=2), DISPUTE)


@pytest.mark.parametrize(
    ("table", "most"),
    [
        (lambda chips: {"pool": chips}, 10**9),
        (lambda chips: {"starting_chips": chips}, 10**9),
        (lambda hands: {"max_hands": hands}, 10_000),
        (lambda length: {"players": ["🂡" * length, "Ben", "Cy"]}, 100),
    ],
    ids=["pool", "starting_chips", "max_hands", "name"],
)
def test_a_table_keeps_to_the_limits(club, table, most):
    club.open(**table(most))
    body = {"mode": "recorded", "players": PLAYERS} | table(most + 1)
    refusal(club.writer.request("POST", "/v1/games", json=body), 422, "invalid_request")


@pytest.mark.parametrize(
    ("move", "most"),
    [
        (lambda chips: ruling("adjust", delta=[chips, -chips, 0, 0]), 10**9),
        (lambda length: DISPUTE | {"note": "🂡" * length}, 2000),
    ],
    ids=["chips", "note"],
)
def test_a_move_keeps_to_the_limits(club, move, most):
    game = club.open()
    game.make(move(most))
    refusal(game.send(move(most + 1)), 422, "invalid_request")


def test_a_page_has_at_most_1000_items(club):
    game = club.open()
    game.make(*[HAND] * 501)
    assert len(game.get("/events", limit=1000)["items"]) == 1000
    refusal(club.reader.request("GET", f"{game.path}/events?limit=1001"), 422, "invalid_request")


@pytest.mark.slow
def test_a_hand_drawn_out_past_5000_frames_is_read_from_the_log_instead(club):
    game, show = club.open(rules="classic"), {"type": "show", "seat": 0, "cards": ["AH"]}
    game.make({"type": "deal"})
    for _ in range(5):
        game.make(*[show] * 1000)
    refusal(club.reader.request("GET", f"{game.path}/hands/1"), 413, "too_large")
    game.make({"type": "retract", "to": 3})
    assert len(game.get("/hands/1")["frames"]) == 2

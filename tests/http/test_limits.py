"""Each stated limit: the most is taken, and one more is refused."""

import json

import pytest

from lanterloo.domain import game as domain_game
from lanterloo.service.games import limits
from lanterloo.service.proofs.verify import verify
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


def test_a_game_that_has_its_most_events_can_only_be_closed_or_voided(club, monkeypatch):
    assert domain_game.MAX_EVENTS == 500_000
    monkeypatch.setattr(domain_game, "MAX_EVENTS", 5)
    game = club.open()
    game.make(HAND, HAND)
    for move in (HAND, ruling("irregularity", seat=0), {"type": "reseed"}):
        refusal(game.send(move), 413, "too_large")
    assert game.make({"type": "close"})["version"] == 6
    game.make(ruling("void"))
    assert game.get()["voided"]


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


def test_a_replay_has_fewer_frames_the_more_seats_each_holds(club):
    game, show = club.open(rules="classic"), {"type": "show", "seat": 0, "cards": ["AH"]}
    for seat in range(4, 64):
        game.make({"type": "join", "player": f"P{seat}"}, {"type": "leave", "seat": seat})
    dealt = game.make({"type": "deal"})["version"]
    game.make(*[show] * 155)
    assert len(game.get("/hands/1")["frames"]) == 156
    game.make(show)
    refusal(club.reader.request("GET", f"{game.path}/hands/1"), 413, "too_large")
    as_a_record = club.anonymous.request(
        "POST", "/v1/validations?replay=1", json=game.get("/record")
    )
    refusal(as_a_record, 413, "too_large")
    game.make({"type": "retract", "to": dealt + 1})
    assert len(game.get("/hands/1")["frames"]) == 2


def test_a_replay_has_at_most_500_later_rulings(club):
    game, fine = club.open(), ruling("irregularity", seat=0, hand=1)
    game.make(HAND, *[fine] * 500)
    assert len(game.get("/hands/1")["afterwards"]) == 500
    game.make(fine)
    refusal(club.reader.request("GET", f"{game.path}/hands/1"), 413, "too_large")


def coming_and_going(times):
    return [{"type": "leave", "seat": 3}, {"type": "join", "player": "Di"}] * times


def test_at_most_1000_events_follow_a_hands_end_and_every_way_on_stays_open(club):
    game = club.open()
    disputed = game.make(HAND, DISPUTE, DISPUTE)["version"]
    game.make(*coming_and_going(499))
    for move in (DISPUTE, {"type": "leave", "seat": 3}, ruling("irregularity", seat=0)):
        assert "1,000 events" in refusal(game.send(move), 413, "too_large")["detail"]
    for move in (ruling("dismiss", dispute=disputed), ruling("void"), {"type": "close"}):
        assert game.send(move, dry_run=True).status_code == 200
    game.make(HAND)
    game.make(*coming_and_going(1))


def test_retracted_events_count_towards_those_1000(club):
    pairs = [move for to in range(1, 1001, 3) for move in (HAND, {"type": "retract", "to": to})]
    game = club.open()
    game.make(*pairs[:-1])
    refusal(game.send(pairs[-1]), 413, "too_large")
    imported = club.writer.request(
        "POST", "/v1/imports", json={"players": PLAYERS, "events": pairs}
    )
    assert refusal(imported, 413, "too_large")["position"] == len(pairs)


def test_a_game_that_was_stored_past_that_limit_opens_plays_on_and_can_be_moved(
    club, new_club, shared_installation, monkeypatch, tmp_path
):
    game = club.open()
    with monkeypatch.context() as earlier:
        earlier.setattr(limits, "MOST_EVENTS_TO_A_HAND", 10_000)
        game.make(*coming_and_going(700))
    assert game.get()["version"] == len(game.events(limit=1000)) == 1401
    assert verify(game.get("/proof")).verdict.verdict == "legal"
    game.make(HAND)
    assert len(game.get("/hands/1")["frames"]) == 2
    (tmp_path / "game.json").write_text(json.dumps(game.get("/record")))
    reader = (other := new_club()).reader
    shared_installation.run("import", "--club", other.name, tmp_path / "game.json")
    assert [copy["version"] for copy in reader.items("/v1/games")] == [1403]


def test_one_seats_disputes_leave_room_for_the_others(club):
    game = club.open("hosted")
    game.make(*[DISPUTE] * 9, by=game.seats[0])
    assert refusal(game.send(DISPUTE, DISPUTE, by=game.seats[0]), 413, "too_large")["position"] == 2
    game.make(DISPUTE, by=game.seats[0])
    for move, by in ((DISPUTE, game.seats[0]), (DISPUTE | {"seat": 0}, club.writer)):
        assert "Ann has 10" in refusal(game.send(move, by=by), 413, "too_large")["detail"]
    game.make(DISPUTE, by=game.seats[1])
    game.make(ruling("dismiss", dispute=2))
    game.make(DISPUTE, by=game.seats[0])


def test_all_the_seats_disputes_leave_room_for_a_referees(club):
    game = club.open("hosted", players=list("ABCDEFGHIJ"))
    for seat in game.seats[:9]:
        game.make(*[DISPUTE] * 10, by=seat)
    refusal(game.send(DISPUTE, by=game.seats[9]), 413, "too_large")
    game.make(*[DISPUTE | {"seat": 0}] * 10)

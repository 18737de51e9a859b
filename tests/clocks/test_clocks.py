"""What the clock does, with its job run by hand as if the time were up."""

from datetime import UTC, datetime, timedelta

import pytest

from lanterloo.domain import PRESETS
from lanterloo.service import standing_in
from lanterloo.service.backups.reseeding import reseed_games
from lanterloo.service.proofs.check import check_game
from lanterloo.service.proofs.verify import verify
from tests.support.clients import Game, refusal
from tests.support.moves import declare, ruling
from tests.support.servers import Tomorrow, sleep_until

DEAL, HOUR = {"type": "deal"}, {"seconds": 3600}


@pytest.fixture
def run_out(service, monkeypatch):
    """Lets a game's turn run out so many times, and gives the events that the last one stored."""

    def run(game, times=1):
        with monkeypatch.context() as patched:
            patched.setattr(standing_in, "datetime", Tomorrow)
            for _ in range(times):
                version = game.get()["version"]
                standing_in.run_clock(service, game.id)
        return game.events(after=version)

    return run


def soon(seconds=1):
    return (datetime.now(UTC) + timedelta(seconds=seconds)).isoformat()


def wait_for_the_end(game):
    sleep_until(datetime.fromisoformat(game.opened["ends_at"]) + timedelta(milliseconds=10))


def alarm(service, game):
    with service.database.connection() as connection:
        [[due_at]] = connection.execute("SELECT due_at FROM jobs WHERE subject = %s", [game.id])
    return due_at


def present(game):
    return [seat["present"] for seat in game.get()["seats"]]


def play_passing_hand(game, run_out, away):
    """Everyone passes, and the turns of the seats that are `away` run out."""
    hands = game.get()["hands_played"]
    while (state := game.get())["hands_played"] == hands:
        seat, action = state["turn"]["seat"], state["turn"]["action"]
        if seat in away:
            run_out(game)
        else:
            game.make(DEAL if action == "deal" else declare(seat, "pass"), by=game.seats[seat])


def test_each_turn_has_its_deadline_wherever_the_turn_is_shown(club, service):
    game = club.open("hosted", clock=HOUR)
    assert game.opened["clock"] == game.events()[0]["clock"] == HOUR
    for turn in (game.opened["turn"], game.make(DEAL)["turn"]):
        since, deadline = (datetime.fromisoformat(turn[name]) for name in ("since", "deadline"))
        assert deadline - since == timedelta(hours=1)
    game.make({"type": "dispute"}, by=game.seats[1])
    [listed] = club.reader.items("/v1/games")
    assert game.get()["turn"]["deadline"] == listed["turn"]["deadline"] == turn["deadline"]
    assert alarm(service, game) == standing_in.run_clock(service, game.id) == deadline
    assert game.get()["version"] == 3
    assert club.open("hosted").opened["turn"]["deadline"] is None


def test_the_clock_deals_passes_and_defends(club, run_out):
    game = club.open("hosted", {"preset": "three-card", "defence": "stand_or_defend"}, clock=HOUR)
    assert [(event["type"], event["by"]) for event in run_out(game)] == [("deal", "clock")]
    game.make(declare(1, "stand"))
    run_out(game, 3)
    choices = [(event["choice"], event["by"]) for event in game.events(after=3)]
    assert choices == [("pass", "clock"), ("pass", "clock"), ("defend", "clock")]


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_a_table_that_everyone_leaves_plays_out_closes_and_verifies(club, service, run_out, preset):
    game = club.open("hosted", preset, clock=HOUR)
    while game.get()["turn"]:
        run_out(game)
    *_, leave, close = events = game.events()
    assert [(each["type"], each["by"]) for each in (leave, close)] == [
        *(("leave", "clock"), ("close", "clock"))
    ]
    assert {event["by"] for event in events[1:]} == {"clock", "service"}
    assert run_out(game) == []
    assert check_game(service, game.id) == []
    assert len(verify(game.get("/proof")).hashes) == len(events)
    for form in ("json", "loo"):
        record = club.referee.request("GET", f"{game.path}/record?format={form}").content
        verdict = club.anonymous.request("POST", "/v1/validations", content=record).json()
        assert verdict["net"] == [seat["net"] for seat in game.get()["seats"]]


def test_a_seat_that_runs_out_three_times_running_leaves_and_may_join_again(club, run_out):
    game = club.open("hosted", clock=HOUR)
    for _ in range(2):
        play_passing_hand(game, run_out, away={3})
    assert all(present(game))
    play_passing_hand(game, run_out, away={3})
    assert present(game) == [True, True, True, False]
    assert [event["by"] for event in game.events()[-2:]] == ["service", "clock"]
    game.make({"type": "join", "player": "Di"})
    play_passing_hand(game, run_out, away={3})
    assert all(present(game))


def test_a_seats_own_move_starts_its_count_again(club, run_out):
    game = club.open("hosted", players=["Ann", "Ben", "Cy", "Di", "Eve"], clock=HOUR)
    for away in ({4}, {4}, set(), {4}, {4}):
        play_passing_hand(game, run_out, away)
    assert all(present(game))


def test_a_deal_made_for_an_absent_dealer_does_not_start_its_count_again(club, run_out):
    game = club.open("hosted", clock=HOUR)
    for _ in range(2):
        play_passing_hand(game, run_out, away={2})
    game.make(DEAL, by=game.seats[0])
    game.make(declare(3, "stand"), declare(0, "stand"), declare(1, "pass"))
    run_out(game)
    assert all(present(game))
    game.make(ruling("misdeal"))
    assert present(game) == [True, True, False, True]


def test_a_table_left_short_by_choice_waits_for_a_player(club, service, run_out):
    game = club.open("hosted", players=["Ann", "Ben", "Cy"], clock=HOUR)
    assert game.make({"type": "leave", "seat": 2})["turn"]["deadline"] is None
    assert run_out(game) == []
    deadline = game.make({"type": "join", "player": "Di"})["turn"]["deadline"]
    assert alarm(service, game) == datetime.fromisoformat(deadline)


def test_a_game_between_hands_closes_at_its_end(configured):
    club = configured()
    body = {"mode": "hosted", "players": ["Ann", "Ben", "Cy"], "ends_at": soon()}
    game = Game(club, club.writer.post("/v1/games", body, {"Idempotency-Key": "once"}))
    assert alarm(club.service, game) == datetime.fromisoformat(game.opened["ends_at"])
    wait_for_the_end(game)
    assert "was to end at" in refusal(game.send(DEAL), 409, "game_closed")["detail"]
    standing_in.run_clock(club.service, game.id)
    assert [(event["type"], event["by"]) for event in game.events(after=1)] == [("close", "clock")]
    assert club.writer.post("/v1/games", body, {"Idempotency-Key": "once"}) == game.opened


def test_a_hand_in_progress_at_the_end_is_played_out_and_then_the_game_closes(configured):
    club = configured()
    played, restored = games = [club.open("hosted", ends_at=soon(2)) for _ in range(2)]
    for game in games:
        game.make(DEAL)
    wait_for_the_end(restored)
    assert standing_in.run_clock(club.service, played.id) is None
    last = played.make(*(declare(seat, "pass") for seat in (1, 2, 3)))
    assert [event["type"] for event in last["events"]][-2:] == ["settle", "close"]
    assert last["turn"] is None
    with club.service.database.connection() as connection:
        connection.execute("DELETE FROM jobs")
        reseed_games(connection, club.service.log)
    assert alarm(club.service, restored) == datetime.fromisoformat(restored.opened["ends_at"])


def test_an_end_is_given_back_in_utc(club):
    game = club.open("hosted", ends_at="2099-03-06T22:30:00.123456+01:00")
    assert game.opened["ends_at"] == "2099-03-06T21:30:00.123Z"


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"clock": {"seconds": 0}}, "/clock/seconds: Must be from 1 to 1,209,600"),
        ({"clock": {"seconds": 1_209_601}}, "/clock/seconds"),
        ({"clock": {"second": 5}}, "Did you mean"),
        ({"clock": 30}, '/clock: Must be a JSON object, such as {"seconds": 30}'),
        ({"clock": HOUR, "mode": "recorded"}, "Only a hosted game"),
        ({"ends_at": "2099-01-01T00:00:00Z", "mode": "recorded"}, "Only a hosted game"),
        ({"ends_at": "2001-01-01T00:00:00Z"}, "/ends_at: Must be in the future"),
        ({"ends_at": "2099-01-01T00:00:00"}, "with its zone"),
        ({"ends_at": "9999-12-31T23:59:59-12:00"}, "with its zone"),
        ({"ends_at": 4_000_000_000}, "with its zone"),
    ],
)
def test_a_clock_or_an_end_that_cannot_be_kept_is_refused(club, fields, told):
    body = {"mode": "hosted", "players": ["Ann", "Ben", "Cy"]} | fields
    answer = club.writer.request("POST", "/v1/games", json=body)
    assert told in refusal(answer, 422, "invalid_request")["detail"]
    assert club.reader.items("/v1/players") == []

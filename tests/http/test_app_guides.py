"""The programs in the guides for apps run as they stand, against a real server."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress

import pytest

from tests.support.clients import refusal
from tests.support.moves import CLOSE, amend, report
from tests.support.probes import example
from tests.support.receivers import receiving
from tests.support.servers import free_port, wait_until

pytestmark = pytest.mark.slow


@pytest.fixture
def start(server, tmp_path):
    """Starts a page's program, in the test's own folder."""

    def started(page, *arguments, **settings):
        settings = os.environ | {"LANTERLOO_URL": server.url, "no_proxy": "*"} | settings
        command = [sys.executable, "-c", example("python", page), *arguments]
        return subprocess.Popen(
            command, cwd=tmp_path, env=settings, stdout=subprocess.PIPE, text=True
        )

    return started


@pytest.fixture
def run(start):
    def ran(*arguments, **settings):
        with start(*arguments, **settings) as process:
            printed, _ = process.communicate(timeout=120)
        assert process.returncode == 0
        return printed.strip()

    return ran


def test_the_mirror_keeps_up_across_a_kill_and_starts_again_when_its_place_is_lost(
    club, new_club, friday, start, tmp_path
):
    @contextmanager
    def mirroring(club):
        with start("feed.md", LANTERLOO_KEY=club.reader.token) as process:
            try:
                yield
                wait_until(lambda: mirrored() == stored(club))
            finally:
                process.kill()

    def mirrored():
        with (
            suppress(sqlite3.OperationalError),
            closing(sqlite3.connect(tmp_path / "mirror.db")) as db,
        ):
            rows = db.execute("SELECT game, retracted, body FROM events ORDER BY game, version")
            events = [
                (game, json.loads(body) | {"retracted": undone}) for game, undone, body in rows
            ]
            return dict(db.execute("SELECT id, name FROM players")), events

    def stored(club):
        games = sorted(game["id"] for game in club.reader.items("/v1/games"))
        events = [(g, e) for g in games for e in club.reader.items(f"/v1/games/{g}/events")]
        return {each["id"]: each["name"] for each in club.reader.items("/v1/players")}, events

    with mirroring(club):
        friday.make(report(3, 0, 0, 0), amend(title="Friday"))
    with mirroring(club):
        friday.make({"type": "retract", "to": 16})
        club.open("hosted").make({"type": "deal"})
        club.referee.delete(f"/v1/players/{friday.players[0]}")
    assert sum(event["retracted"] for _, event in mirrored()[1]) == 2
    # Another club's feed does not have the saved cursor, just as a restored one does not.
    with mirroring(other := new_club()):
        other.open()


def test_the_scorer_catches_up_and_mends_a_hand(club, run, tmp_path):
    def score(*tricks, **settings):
        return run("offline.md", *tricks, LANTERLOO_KEY=club.writer.token, **settings)

    no_signal = f"http://127.0.0.1:{free_port()}"
    for hand in ("210", "3-3"):
        assert score(*hand, LANTERLOO_URL=no_signal) == "Saved here, and not sent yet."
    assert score().startswith("Move 2 of evening.json: The tricks add up to 6")
    file = tmp_path / "evening.json"
    record = json.loads(file.read_text())
    for tricks, chips in (
        ([3, None, 0], "Ann +2, Ben +1, Cy -6"),
        ([0, None, 3], "Ann -5, Ben +1, Cy +1"),
    ):
        record["events"][1]["tricks"] = tricks
        file.write_text(json.dumps(record))
        assert score() == score() == chips
    assert [game["hands"] for game in club.reader.items("/v1/games")] == [2]


def test_the_bot_keeps_its_seat_while_the_clock_plays_for_the_others(club, run):
    game = club.open("hosted", "classic", ["Bot", "Ben", "Cy"], clock={"seconds": 3})
    run("clocks.md", LANTERLOO_TOKEN=club.as_player(game.players[0]).token)
    state, events = game.get(), game.events()
    assert (state["status"], state["seats"][0]["present"]) == ("closed", True)
    assert {event["by"] for event in events[1:]} == {"seat:0", "clock", "service"}
    assert "play" in {event["type"] for event in events if event["by"] == "seat:0"}


def test_rotating_leaves_one_key_that_works(club, run, tmp_path):
    def rotate():
        printed = run("keys.md", LANTERLOO_OWNER_KEY=club.owner.token)
        return printed, club.anonymous.using((tmp_path / "app.key").read_text())

    (first, old), (second, new) = rotate(), rotate()
    assert (first, second) == ("", f"Revoked {old.token[:16]}")
    refusal(old.request("GET", "/v1/me"), 401, "unauthenticated")
    assert new.get("/v1/me")["role"] == "writer"


def test_the_receiver_takes_a_real_delivery_and_no_forged_one(club, server, monkeypatch, capsys):
    with receiving() as receiver:
        receiver.subscribe(club.owner, types=["close", "retract"])
        club.open().make(report(3, 0, 0, 0), CLOSE, {"type": "retract", "to": 3})
        [(path, headers, body)] = wait_until(lambda: receiver.received)
    monkeypatch.setenv("WEBHOOK_SECRET", receiver.webhook["secret"])
    exec(example("python", "webhooks.md"), names := {"__name__": __name__})
    post = names["app"].test_client().post
    assert post(path, data=body.replace(b"close", b"leave"), headers=headers).status_code == 401
    assert post(path, data=body, headers=headers).status_code == 204
    won, undone = capsys.readouterr().out.splitlines()
    assert won.endswith("was won by seats [0] at version 4")
    assert undone.endswith("has taken back all after version 3")

"""What the API gives, and what a client's author would try first, is taken as it stands."""

import random

import pytest

from tests.support.clients import PLAYERS, refusal, succeeded
from tests.support.moves import FRIDAY, FRIDAY_TABLE, as_json, play, ruling
from tests.support.random_games import random_record


@pytest.mark.parametrize("seed", range(8))
def test_a_games_events_can_be_copied_into_a_record(club, seed):
    switches = dict.fromkeys(
        ["illegal", "reports", "joins", "rulings", "retractions", "reseeds"], True
    )
    record = random_record(random.Random(seed), cards="partly", close=True, **switches)
    table = {"rules": vars(record.table.rules), "pool": record.table.pool}
    game = club.open(players=[player.name for player in record.table.players], **table)
    game.make(*map(as_json, record.moves))
    opening, *events = game.events()
    copy = table | {"players": [{"id": each} for each in opening["players"]], "events": events}
    verdict, audit = club.referee.post("/v1/validations", copy), game.get("/audit")
    for name in ("verdict", "hands", "net", "pool"):
        assert verdict[name] == audit[name]


def test_a_copied_settlement_is_still_checked(club):
    game = club.open("hosted")
    game.make({"type": "deal", "cut": "mine"})
    game.play_hand(random.Random(1))
    *events, settled = game.events()[1:]
    copy = {"players": PLAYERS, "events": [*events, settled | {"pool": 999}]}
    [finding] = club.referee.post("/v1/validations", copy)["findings"]
    assert (finding["rule"], finding["claimed"]) == ("wrong_settlement", {"pool": 999})


def test_listed_players_can_be_seated(club):
    club.open()
    assert club.open(players=club.reader.items("/v1/players")).opened["created_players"] == []


def test_a_record_comes_as_notation_when_its_own_content_type_is_asked_for(club):
    accept = {"Accept": "text/plain; charset=utf-8"}
    answer = club.reader.request("GET", f"{club.open().path}/record", accept)
    assert answer.text.startswith("rules: three-card\n")


def test_a_share_link_needs_no_body(club):
    assert succeeded(club.writer.request("POST", f"{club.open().path}/shares"))["token"]


@pytest.mark.parametrize(
    "move", [play(9, "AH"), play(0, "??"), {"type": "retract", "to": 99}, ruling("dismiss")]
)
def test_every_invalid_request_points_at_its_fault(club, move):
    game = club.open(**FRIDAY_TABLE)
    game.make(*FRIDAY[:4])
    problem = refusal(game.send(FRIDAY[4], move), 422, "invalid_request")
    assert problem["errors"] == [{"pointer": "/events/1", "detail": problem["detail"]}]
    game.make(FRIDAY[4])
    assert refusal(game.send(move), 422, "invalid_request")["errors"][0]["pointer"] == ""

import json
import re
from pathlib import Path

from tests.support.moves import FRIDAY, FRIDAY_TABLE

PAGE = (Path(__file__).parents[2] / "docs/disputes.md").read_text()
BLOCKS = re.findall(r"```json(.*?)```", PAGE, re.S)
FINDING, EFFECT, DISPUTE, RULING, RETRACTION = map(json.loads, BLOCKS)


def test_the_manuals_dispute_is_found_raised_and_ruled_on(club):
    game = club.open(**FRIDAY_TABLE)
    assert game.make(*FRIDAY)["findings"] == game.get("/audit")["findings"] == [FINDING]
    assert game.get("/audit", effect=True)["findings"] == [FINDING | {"effect": EFFECT}]
    game.make(DISPUTE, by=club.writer)
    assert [each["id"] for each in club.referee.items("/v1/games", disputed="true")] == [game.id]
    assert game.make(RULING)["events"][0]["delta"] == [0, 0, 0, -FINDING["cost"]]
    assert club.referee.items("/v1/games", disputed="true") == []


def test_the_manuals_retraction_takes_back_the_last_card(club):
    game = club.open(**FRIDAY_TABLE)
    game.make(*FRIDAY)
    assert game.make(RETRACTION, by=club.writer)["turn"]["options"] == ["4D"]

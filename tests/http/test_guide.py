"""docs/clients.md is true."""

import json
import os
import subprocess
import sys

from lanterloo.service.errors import KINDS
from lanterloo.service.games.schemas import MOVE_SCHEMAS
from tests.support.moves import deal, declare, play
from tests.support.probes import DOCS, example

GUIDE = (DOCS / "clients.md").read_text(encoding="utf-8")


def test_the_bot_plays_a_whole_game(club, server):
    settings = {"LANTERLOO_URL": server.url, "LANTERLOO_KEY": club.writer.token, "no_proxy": "*"}
    bot = [sys.executable, "-c", example("python", "clients.md")]
    printed = subprocess.check_output(bot, env=os.environ | settings, text=True, timeout=120)
    [game] = club.reader.items("/v1/games", status="closed")
    seats = club.reader.get(f"/v1/games/{game['id']}")["seats"]
    assert game["hands"] == 5
    assert printed.splitlines() == [f"{seat['player']['name']} {seat['net']}" for seat in seats]


def test_the_error_shown_is_the_one_given(club):
    game = club.open()
    game.make(deal("AH 9C 4D", "2H 3H 4S", None, None, dealer=3, turn_up="7D"))
    game.make(*(declare(seat, "stand") for seat in range(4)), play(0, "AH"))
    assert game.send(play(1, "4S")).json() == json.loads(example("json", "clients.md"))


def test_every_move_and_error_code_is_named():
    names = [*KINDS, *(schema.move.type for schema in MOVE_SCHEMAS)]
    assert [name for name in names if f"`{name}`" not in GUIDE] == []

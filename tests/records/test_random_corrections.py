"""A random game that is corrected into another is the same as a fresh import of that other."""

import random
from dataclasses import replace
from datetime import date

import pytest

from lanterloo.domain import Player
from lanterloo.service.proofs.check import check_game
from lanterloo.service.proofs.verify import check_earlier_receipt, verify
from lanterloo.service.statistics.luck import work_out_luck
from tests.records.samples import as_json, download, imported, put, send
from tests.support.clients import succeeded
from tests.support.random_games import EVERY_SWITCH, NAMES, random_record, random_table

pytestmark = pytest.mark.slow

# What tells a corrected log from a fresh one: its ids, its times and its numbering.
NOT_COMPARED = {"id", "game", "since", "version", "first_version", "last_version", "receipt"}


class Forking(random.Random):
    """Gives the same numbers as others with its seed, until it has given `shared` of them."""

    def __init__(self, seed, shared, fork):
        self.left, self.fork = shared, fork
        super().__init__(seed)

    def random(self):
        self.left -= 1
        if self.left == 0:
            self.seed(self.fork)
        return super().random()


def kindred_records(seed):
    """Records of games at one table, which agree for a while, and perhaps in their players."""
    rng = random.Random(seed)
    table = random_table(rng, played_on=date(2026, 3, 6))
    cards = rng.choice(("known", "partly", "unknown"))
    for _ in range(4):
        forking = Forking(seed, rng.randint(1, 1500), rng.random())
        ending = {"close": rng.random() < 0.4, "unfinished": rng.random() < 0.3}
        hands = rng.randint(2, 5)
        seats = table.players
        if rng.random() < 0.3:
            seats = tuple(map(Player, rng.sample(NAMES[: len(seats) + 1], len(seats))))
        at = replace(table, players=seats)
        record = random_record(
            forking, table=at, cards=cards, hands=hands, **ending, **EVERY_SWITCH
        )
        # A detail that a record leaves out is left alone, so each gives them all.
        details = {"type": "amend", "title": "", "tags": [], "public": False}
        body = as_json(record)
        yield body | {"events": [*body["events"], *[details] * (not is_amended(body))]}


def is_amended(body):
    named = {name for move in body["events"] if move["type"] == "amend" for name in move}
    return {"title", "tags", "public"} <= named


def comparable(value):
    if isinstance(value, dict):
        return {
            name: len(each) if name == "disputes" and isinstance(each, list) else comparable(each)
            for name, each in value.items()
            if name not in NOT_COMPARED
        }
    return [*map(comparable, value)] if isinstance(value, list) else value


def all_about(game):
    """The game's state, findings and hands, and every figure of each player's in its club."""
    while work_out_luck(game.club.service, game.id):
        pass
    reader, state = game.club.reader, game.get()
    figures = {
        seat["player"]["name"]: reader.get(f"/v1/players/{seat['player']['id']}/stats")
        for seat in state["seats"]
    }
    board = sorted(comparable(reader.items("/v1/leaderboard")), key=lambda row: str(row["player"]))
    lists = [reader.items(path) for path in (f"{game.path}/hands", "/v1/games", "/v1/tags")]
    return comparable([state, game.get("/audit"), figures, board, *lists])


@pytest.mark.parametrize("seed", range(20))
def test_a_corrected_game_equals_a_fresh_import(new_club, service, seed):
    first, *others = kindred_records(seed)
    game = imported(new_club(), first)
    referee, answers = game.club.referee, [game.opened]
    for record in others:
        before = game.get()["seats"]
        answers.append(succeeded(put(game, record, referee, correcting=True)))
        assert all_about(game) == all_about(imported(new_club(), record))
        nets = [seat["net"] for seat in game.get()["seats"]]
        was = [seat["net"] for seat in before] + [0] * len(nets)
        due = [now - then for now, then in zip(nets, was, strict=False)]
        assert answers[-1]["changes"]["delta"][: len(due)] == due
        assert succeeded(put(game, record, referee))["version"] == answers[-1]["version"]

    verified = verify(game.get("/proof"))
    versions = [check_earlier_receipt(verified, answer, ()) for answer in answers]
    assert versions == [answer["version"] for answer in answers]
    assert list(check_game(service, game.id)) == []
    for form, standing in (("json", seed % 2 == 0), ("loo", seed % 2 == 1)):
        own = download(referee, f"{game.path}/record", format=form, standing=standing)
        assert all_about(imported(new_club(), own)) == all_about(game)
        assert send(referee, own).status_code == 200

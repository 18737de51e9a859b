"""What was stored in format 1 opens, whole, in this release. The data is never regenerated."""

import json
import random

import pytest

from lanterloo.service.proofs.verify import verify
from tests.support.clients import Game, succeeded
from tests.support.frozen import DATA, frozen_installation, kept

FROZEN = DATA / "format-1"
EXPECTED = json.loads((FROZEN / "expected.json").read_text())
PROOFS = {path.name: json.loads(path.read_text()) for path in FROZEN.glob("*.proof.json")}


@pytest.fixture
def upgraded(cluster, tmp_path):
    with frozen_installation(cluster, FROZEN, tmp_path) as installation:
        installation.run("migrate")
        yield installation


@pytest.mark.parametrize("name", ["recorded", "hosted", "late-trump", "seat"])
def test_a_frozen_proof_verifies(run_verify, name):
    run_verify(PROOFS[f"{name}.proof.json"], "--key", EXPECTED["public_key"])


def test_a_frozen_database_is_sound_and_gives_the_answers_it_gave(upgraded, run_verify):
    assert "3 games: none damaged" in upgraded.run("check").stdout
    with upgraded.club("Frozen club") as club:
        referee = club.anonymous.using(EXPECTED["key"])
        for path, answer in EXPECTED["answers"].items():
            assert kept(referee.get(path), answer) == answer, path
        for old in PROOFS.values():
            run_verify(referee.get(f"/v1/games/{old['game']}/proof"), receipts=[old])
        repeat = EXPECTED["repeat"]
        answer = referee.post(repeat["path"], repeat["body"], {"Idempotency-Key": "frozen"})
        assert kept(answer["events"], repeat["events"]) == repeat["events"]


def test_a_frozen_hosted_game_plays_on_with_its_tokens_and_its_seeds(upgraded):
    with upgraded.club("Frozen club") as club:
        game, rng = Game(club, EXPECTED["hosted"]), random.Random(1)
        game.play_hand(rng)
        game.play_hand(rng)
        assert verify(game.get("/proof")).replay.redealt == [1, 2, 3]


def test_frozen_records_import_with_the_chips_they_had(new_club):
    def standing(state):
        return state["version"], state["pool"], [seat["net"] for seat in state["seats"]]

    def imported(club, record):
        return succeeded(club.referee.request("POST", "/v1/imports", content=record))

    club, lines = new_club(), (FROZEN / "export.jsonl").read_bytes().splitlines()
    states = [EXPECTED["answers"][f"/v1/games/{json.loads(line)['id']}"] for line in lines]
    assert [standing(imported(club, line)) for line in lines] == [*map(standing, states)]
    notation = (FROZEN / "recorded.loo").read_bytes()
    assert standing(imported(new_club(), notation)) == standing(states[0])

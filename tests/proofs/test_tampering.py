"""Any single change to a proof is caught."""

import random

import pytest

from lanterloo.domain.cards import FULL_PACK
from lanterloo.service.proofs.verify import Broken, verify
from tests.support.moves import FRIDAY, FRIDAY_TABLE, ruling


@pytest.fixture(params=["referee", "seat", "recorded"])
def proof(request, club):
    if request.param == "recorded":
        game = club.open(**FRIDAY_TABLE)
        game.make(*FRIDAY, {"type": "dispute", "note": "Di had a heart"}, ruling("revoke", seat=3))
        return game.get("/proof")
    game = club.open("hosted", "irish", ["Ann", "Ben", "Cy"])
    game.play_hand(random.Random(3))
    game.make({"type": "deal", "cut": "x"})
    return game.get("/proof", by=game.seats[1] if request.param == "seat" else None)


def other_values(value):
    """Values that a careless or a cunning editor might put in its place."""
    yield None if value is not None else 0
    if isinstance(value, bool):
        yield from (not value, int(value))
    elif isinstance(value, int):
        yield from (value + 1, float(value), str(value))
    elif value in FULL_PACK:
        yield from (FULL_PACK[FULL_PACK.index(value) - 1], "??")
    elif value == "??":
        yield "AS"
    elif isinstance(value, str):
        yield value[:-1] + ("1" if value.endswith("0") else "0")
        if value != value.upper():
            yield value.upper()


def single_changes(node, path=()):
    """Each way to change one thing: where it is, and the new node."""
    for other in other_values(node):
        yield path, other
    if isinstance(node, dict):
        yield path, node | {"added": 1}
        for name in node:
            yield path, {key: value for key, value in node.items() if key != name}
            for where, inner in single_changes(node[name], (*path, name)):
                yield where, node | {name: inner}
    elif isinstance(node, list):
        for at, item in enumerate(node):
            yield path, node[:at] + node[at + 1 :]
            yield path, [*node[:at], item, *node[at:]]
            if at and item != node[at - 1]:
                yield path, [*node[: at - 1], item, node[at - 1], *node[at + 1 :]]
            for where, inner in single_changes(item, (*path, at)):
                yield where, [*node[:at], inner, *node[at + 1 :]]


def test_every_single_change_is_caught_and_a_changed_event_is_named(proof):
    verify(proof)
    tried = 0
    for path, changed in single_changes(proof):
        with pytest.raises(Broken) as failure:
            verify(changed)
        tried += 1
        if len(path) > 2 and path[0] == "events":
            assert f"Version {path[1] + 1}" in str(failure.value), path
    assert tried > 500


@pytest.mark.parametrize("version", [1, 2, 4, -1])
def test_a_missing_event_is_named(proof, run_verify, version):
    version = version if version > 0 else len(proof["events"])
    del proof["events"][version - 1]
    assert f"Version {version} " in run_verify(proof, status=1)


def test_a_card_cannot_be_hidden_again_behind_its_commitment(club, run_verify):
    game = club.open(**FRIDAY_TABLE, public=True)
    game.make(*FRIDAY)
    proof = game.get("/proof")
    proof["events"][1] = game.get("/proof", by=club.anonymous)["events"][1]
    assert "changed after it was signed" in run_verify(proof, status=1)

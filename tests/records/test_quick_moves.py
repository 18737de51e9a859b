"""The short cut for plain moves takes and refuses exactly what the shapes do."""

from random import Random

import pytest
from marshmallow import ValidationError

from lanterloo.service.shapes.moves import MOVE_SHAPES, load_move
from lanterloo.service.shapes.quick_moves import quick_move
from tests.records.samples import as_json
from tests.support.random_games import random_record

NAMES = sorted({name for shape in MOVE_SHAPES for name in shape().fields} | {"seed"})
VALUES = [None, True, 0, 1, 1.0, -1, 64, 10**19, "", "AH", "10h", "played", "pass", "deal", {}]
VALUES += [[value] for value in VALUES] + [[], [[]], [["AH", None]], ["AH"] * 53, [0] * 65]


def outcome(load, body):
    try:
        return repr(load(body))
    except ValidationError as error:
        return error.messages


@pytest.mark.parametrize("seed", range(10))
def test_a_move_reads_the_same_either_way_whatever_is_done_to_it(seed):
    rng = Random(seed)
    made = random_record(rng, cards="partly", reports=True, joins=True, hands=8)
    for move in as_json(made)["events"]:
        changed = [move | {rng.choice([*move, rng.choice(NAMES)]): value} for value in VALUES]
        lacking = [{name: move[name] for name in move if name != lost} for lost in move]
        for body in (move, *changed, *lacking, rng.choice(VALUES)):
            assert outcome(quick_move, body) == outcome(load_move, body)

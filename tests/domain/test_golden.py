"""A game for each preset in golden/, with figures worked out from the rules and not by the code."""

from pathlib import Path

import pytest

from lanterloo.domain import PRESETS, audit
from lanterloo.domain.moves import Settle
from lanterloo.domain.notation import read_record


@pytest.mark.parametrize("preset", PRESETS)
def test_the_golden_game_is_legal_and_pays_what_it_says(preset):
    record = read_record((Path(__file__).parent / "golden" / f"{preset}.loo").read_text())
    verdict = audit(record)
    assert record.table.rules == PRESETS[preset].rules
    assert (verdict.error, verdict.findings, verdict.state.closed) == (None, [], True)
    claimed = [move.won for move in record.moves if isinstance(move, Settle)]
    assert claimed == [settlement.won for settlement in verdict.settlements.values()]

"""Whatever is done to a text, a reader gives records or faults that say where they are."""

from collections import Counter
from random import Random

import pytest

from lanterloo.domain import audit
from lanterloo.domain.notation import Unreadable, decode, read_record
from tests.domain.notation.samples import CROWN, sheet, written
from tests.support.random_games import EVERY_SWITCH, random_record

pytestmark = pytest.mark.slow

SHEET = """\
Crown league
Date,Hand,Dealer,Ann,Ben,Cy,Di,Miss,Notes
2026-03-06,1,Di,2,-,1,0,Cy,
,2,Ann,1,1,,1,,"close, that"
,3,,away,3,-,-,,
25/03/2026,1,,0,,2,1,,
Total,,,3,4,3,2,,
"""
SCRAPS = (
    *'"\\#:,;=[]-?\n\r\t\0 \u201c\u00a0\ufeff♥²\u0663\x1a\x85',
    *("seat 70", "seat -1", "none", "9" * 30, "??", "10", "rules:", "players:", "deal", "Total"),
    *("id=", "note=", "\\ud800", "draws", "holds", "sep=", "31/02/2026", "0000-00-00", "away"),
)


def mangled(rng, text):
    for _ in range(rng.randint(1, 3)):
        place = rng.randrange(len(text) + 1)
        start = rng.randrange(len(text) + 1)
        scrap = rng.choice(("", rng.choice(SCRAPS), text[start : start + rng.randint(1, 40)]))
        text = text[:place] + scrap + text[place + rng.choice((0, 0, 1, 3, 20)) :]
    data = bytearray(text.encode(rng.choice(("utf-8", "utf-8", "utf-16", "cp1252")), "replace"))
    if data and rng.random() < 0.1:
        data[rng.randrange(len(data))] = rng.randrange(256)
    return bytes(data)


def outcome(read, data):
    try:
        records = read(decode(data))
    except Unreadable as error:
        assert error.faults
        last = data.count(b"\n") + data.count(b"\r") + 1
        assert all(1 <= fault.line <= last and fault.cause for fault in error.faults)
        assert b"\0" not in str(error).encode()
        return "faults"
    for record in records:
        verdict, again = audit(record), audit(read_record(written(record)))
        assert (verdict.verdict, verdict.state) == (again.verdict, again.state)
        assert verdict.error is None or verdict.error.event.line in record.lines
    return "records"


@pytest.mark.parametrize("seed", range(20))
def test_mangled_notation_gives_a_record_or_located_faults(seed):
    rng = Random(seed)
    texts = (CROWN, written(random_record(rng, hands=2, cards="partly", **EVERY_SWITCH)))
    outcomes = Counter(
        outcome(lambda text: [read_record(text)], mangled(rng, rng.choice(texts)))
        for _ in range(100)
    )
    assert outcomes.keys() == {"records", "faults"}


@pytest.mark.parametrize("seed", range(20))
def test_a_mangled_sheet_gives_records_that_can_be_followed_or_located_faults(seed):
    def read(text):
        records = sheet(text)
        assert [audit(record).verdict for record in records] == ["legal"] * len(records)
        return records

    rng = Random(seed)
    outcomes = Counter(outcome(read, mangled(rng, SHEET)) for _ in range(100))
    assert outcomes.keys() == {"records", "faults"}

"""The examples in docs/notation.md."""

import re
from pathlib import Path

from lanterloo.domain import audit
from lanterloo.domain.notation import read_record, read_records
from tests.domain.notation.samples import faults, game, written

PAGE = (Path(__file__).parents[3] / "docs" / "notation.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def table_under(heading):
    """Each row's examples, and its second cell."""
    table = re.search(rf"# {heading}\n.*?--- \|\n(.*?)\n\n", PAGE, re.DOTALL)[1]
    rows = [row.split("|") for row in table.splitlines()]
    return [(re.findall("`(.*?)`", cells[1]), cells[2].strip()) for cells in rows]


def test_the_games_can_be_followed():
    records = [record for block in blocks("loo") for record in read_records(block.splitlines())]
    assert [audit(record).verdict for record in records] == ["legal", "illegal", "legal"]


def test_the_typed_game_is_read_as_the_page_says():
    record = read_record(blocks("loo")[-1])
    table, verdict = record.table, audit(record)
    assert (str(table.played_on), table.pool, table.title) == ("2026-03-06", 6, None)
    assert [hand.tricks for hand in verdict.settlements.values()] == [(1, 2, 0, 0), (2, 0, 1, 0)]
    assert verdict.dealers == {1: 3, 2: 0}


def test_the_header_lines_make_a_header():
    lines = [examples[0] for examples, _ in table_under("The header")]
    assert written(read_record("\n".join(lines))).count("\n") == len(lines)


def test_each_line_in_the_table_of_moves_is_one_move():
    for [line, *_], _ in table_under("Moves"):
        is_part_of_a_deal = line.startswith(("turn-up", "trumps", "miss", "Ann: holds"))
        record = read_record(game("deal" if is_part_of_a_deal else "", line))
        assert len(record.moves) == (3 if line.startswith("trick") else 1)


def test_the_dates_read_as_shown():
    for spellings, day in table_under("Dates"):
        for text in (game(f"date: {spelling}") for spelling in spellings):
            if day == "an error":
                assert faults(text)[0].line == 3
            else:
                assert str(read_record(text).table.played_on) == day


def test_the_python_runs():
    [code] = blocks("python")
    names = {}
    exec(code, names)
    assert names["text"].endswith("report: Ann 2, Ben 1, Cy 0\n")

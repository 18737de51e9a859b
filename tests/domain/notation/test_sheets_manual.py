"""The examples in docs/sheets.md."""

import re
from pathlib import Path

import pytest

from tests.domain.notation.samples import written
from tests.domain.notation.sheet_samples import games, read

PAGE = (Path(__file__).parents[3] / "docs" / "sheets.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```csv\n([^`]*)```\n\n(Read with .*?)```loo\n([^`]*)```", PAGE, re.DOTALL)


def test_every_sheet_is_shown_with_its_games():
    assert len(EXAMPLES) == PAGE.count("```csv") > 0


@pytest.mark.parametrize(("text", "sentence", "shown"), EXAMPLES)
def test_each_sheet_is_the_games_shown_below_it(text, sentence, shown):
    options = dict(re.findall(r"`(\w+)=(.*?)`", sentence))
    assert "\n".join(map(written, read(text, **options))) == shown


@pytest.mark.parametrize(
    ("meaning", "moves"),
    [("two tricks", "210-"), ("a loo", "210-"), ("a pass", "210-"), ("away", "210")],
)
def test_the_marks_mean_what_the_table_says(meaning, moves):
    marks = re.findall("`(.*?)`", re.search(rf"\n\|(.*)\| {meaning}", PAGE)[1])
    row = {"two tricks": "{};1;0;-", "a loo": "2;1;{};-"}.get(meaning, "2;1;0;{}")
    found = {games("Ann;Ben;Cy;Di\n" + row.format(mark))[0].split()[-1] for mark in marks}
    assert found == {moves}

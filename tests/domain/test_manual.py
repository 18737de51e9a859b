"""The manual's pages on the rules and the library say what the code does."""

import doctest
import re
from pathlib import Path
from typing import get_args

from lanterloo import domain
from lanterloo.domain import PRESETS, Rules
from lanterloo.domain.moves import RulingKind
from lanterloo.domain.play.duties import Duty
from lanterloo.domain.rules.options import OPTIONS

DOCS = Path(__file__).parents[2] / "docs"


def table_under(heading, page="rules.md"):
    """The rows of the first table after `heading`, as lists of cells."""
    section = (DOCS / page).read_text().split(f"\n## {heading}\n")[1]
    rows = re.search(r"(^\|.*\n)+", section, re.MULTILINE)[0].splitlines()[2:]
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in rows]


def code(value):
    return f"`{str(value).lower()}`"


def test_the_options_table_has_each_options_default_and_values():
    def values(option):
        numbers = [f"{option.numbers[0]} to {option.numbers[-1]:,}"] if option.numbers else []
        return ", ".join([*map(code, option.choices), *numbers])

    assert [row[:3] for row in table_under("Options")] == [
        [code(name), code(getattr(Rules(), name)), values(option)]
        for name, option in OPTIONS.items()
    ]


def test_the_presets_table_gives_every_presets_rules():
    written = {"": {name: str(getattr(Rules(), name)).lower() for name in OPTIONS}}
    for name, parent, game in table_under("Presets"):
        written[name] = written[parent] | dict(re.findall(r"`(\w+): (\w+)`", game))
    del written[""]
    assert written == {
        code(name): {option: str(getattr(preset.rules, option)).lower() for option in OPTIONS}
        for name, preset in PRESETS.items()
    }


def test_every_duty_and_ruling_is_listed_in_order():
    assert [row[0] for row in table_under("Duties")] == list(map(code, get_args(Duty)))
    assert [row[0] for row in table_under("Rulings")] == list(map(code, get_args(RulingKind)))


def test_the_library_page_lists_the_exported_names():
    cells = " ".join(row[0] for row in table_under("The stable names", "library.md"))
    assert sorted(re.findall(r"\w+", cells)) == sorted(domain.__all__)


def test_the_library_pages_examples_run():
    result = doctest.testfile(str(DOCS / "library.md"), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed

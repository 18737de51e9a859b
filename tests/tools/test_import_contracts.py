import re
from collections import Counter
from pathlib import Path

import pytest
from grimp import ImportGraph

from tools.import_contracts import StandardLibraryOnly


@pytest.mark.parametrize(
    ("imported", "kept"),
    [
        ("enum", True),
        ("game.cards", True),
        ("orjson", False),
        ("service.cli", False),
        ("yaml", True),
    ],
)
def test_only_the_package_itself_and_the_standard_library_may_be_imported(imported, kept):
    graph = ImportGraph()
    graph.add_module("game")
    graph.add_import(importer="game.tricks", imported=imported)
    contract = StandardLibraryOnly(
        "pure", {}, {"package": "game", "allowed": ["game.tricks imports yaml"]}
    )

    assert contract.check(graph, verbose=False).kept is kept


def test_no_two_classes_of_the_source_have_one_name():
    root = Path(__file__).parents[2]
    files = [file for folder in ("domain", "service") for file in (root / folder).rglob("*.py")]
    names = Counter(
        name for file in files for name in re.findall(r"(?m)^class (\w+)", file.read_text())
    )
    assert [name for name, count in names.items() if count > 1] == []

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

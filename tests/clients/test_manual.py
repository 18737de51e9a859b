"""The manual's two programs pass their type checks, and do the same things on a real server."""

import pytest

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("language", ["python", "typescript"])
def test_the_program_plays_imports_and_reads(language, request, settings):
    client = request.getfixturevalue(language)
    assert client.run(client.example, **settings) == [
        "stored 4",
        "refused 409",
        "settled 3 at 15",
        "imported 1",
        "verdict legal",
        "hands 2",
        "exported 2",
        "ranked Ann Ben Cy",
    ]

import pytest

from tests.support.moves import report


@pytest.fixture
def evening(club):
    """Four hands of `three-card`, whose stake and loo are 3. Ann deals first."""
    game = club.open(played_on="2026-03-06")
    game.make(
        report(2, 0, 1, None),  # Ann stakes 3. Ann and Cy take 1 each, and Ben is looed.
        report(None, 3, 0, None, miss=1),  # Ben takes all 4, and Cy is looed.
        report(0, None, None, None),  # Ann takes 3, unopposed.
        report(1, 0, None, 2, miss=3),  # Di stakes 3. Ann and Di take 1 each, and Ben is looed.
    )
    return game

import random
from types import SimpleNamespace

import pytest

from lanterloo.service.access import credentials
from tests.support.contract import check_answer
from tests.support.moves import FRIDAY, FRIDAY_TABLE


@pytest.fixture(autouse=True)
def answers_keep_to_the_contract(anonymous, monkeypatch):
    """Every answer that these tests get in process is also checked against openapi.yaml."""
    monkeypatch.setitem(anonymous.http.event_hooks, "response", [check_answer])


@pytest.fixture
def rng():
    return random.Random(7)


@pytest.fixture
def friday(club):
    """A recorded hand, played out, in which Di revoked. It ends at version 16."""
    game = club.open(**FRIDAY_TABLE)
    game.make(*FRIDAY)
    return game


@pytest.fixture
def hosted(club):
    """A hosted game at its first declaration, which is Ann's. No flush can end a hand early."""
    game = club.open("hosted")
    game.make({"type": "deal", "dealer": 3})
    return game


@pytest.fixture
def wait(monkeypatch):
    """Puts on the clocks by which credentials are judged, by so many seconds."""

    def skip(seconds):
        now = credentials.time
        later = SimpleNamespace(
            time=lambda: now.time() + seconds, monotonic=lambda: now.monotonic() + seconds
        )
        monkeypatch.setattr(credentials, "time", later)

    return skip

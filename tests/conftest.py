"""A real PostgreSQL for the whole run, and the service on it, in process or as a server."""

import random
import uuid
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from lanterloo.service.access import calls, crowding
from lanterloo.service.app import create_app, create_service
from lanterloo.service.db.migrating import migrate
from lanterloo.service.settings import read_settings
from tests.support.clients import Club, in_process
from tests.support.contract import check_answer
from tests.support.moves import FRIDAY, FRIDAY_TABLE, report
from tests.support.postgres import temporary_cluster
from tests.support.servers import Installation


@pytest.fixture(scope="session")
def cluster():
    with temporary_cluster() as running:
        yield running


@pytest.fixture(scope="session")
def template(cluster):
    """The name of a migrated database, for others to be copied from."""
    name = cluster.create_database()
    migrate(cluster.url(name))
    return name


@pytest.fixture(scope="session")
def shared_installation(cluster, template, tmp_path_factory):
    with cluster.database(template) as url:
        yield Installation(url, tmp_path_factory.mktemp("data"))


@pytest.fixture
def installation(cluster, template, tmp_path):
    """A database of the test's own, for commands that act on all of it."""
    with cluster.database(template) as url:
        yield Installation(url, tmp_path / "data")


@pytest.fixture(scope="session")
def service(shared_installation):
    """Tests share it, and keep apart by each having a club of their own."""
    settings = read_settings(shared_installation.settings)
    with closing(create_service(settings, shared_installation.url)) as running:
        yield running


@pytest.fixture(scope="session")
def anonymous(service):
    """An in-process client with no credential. `anonymous.using(token)` gives one with.

    Every answer that it gets is also checked against openapi.yaml.
    """
    client = in_process(create_app(service))
    client.http.event_hooks["response"] = [check_answer]
    return client


@pytest.fixture(scope="session")
def server(shared_installation):
    """`lanterloo serve`, with two workers, on the same database as `service`."""
    with shared_installation.serving("--workers", "2") as running:
        yield running


@pytest.fixture
def two_servers(installation):
    """Two servers on a database of the test's own, and a club served in process from it."""
    with (
        installation.club() as club,
        installation.serving("--workers", "1") as first,
        installation.serving("--workers", "1") as second,
    ):
        yield club, first, second


@pytest.fixture
def new_club(service, anonymous):
    return lambda client=anonymous: Club(service, client, f"Club {uuid.uuid4().hex}")


@pytest.fixture
def club(new_club):
    return new_club()


@pytest.fixture
def served_club(new_club, server):
    """A club whose clients go over the network to `server`."""
    return new_club(server.client)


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
        now = calls.time
        later = SimpleNamespace(
            time=lambda: now.time() + seconds, monotonic=lambda: now.monotonic() + seconds
        )
        monkeypatch.setattr(calls, "time", later)

    return skip


@pytest.fixture(scope="session")
def own_cluster():
    """One that no other test uses, so that it can be killed and copied."""
    with temporary_cluster() as running:
        yield running


@pytest.fixture
def fragile(own_cluster, tmp_path):
    """An installation on `own_cluster`."""
    with own_cluster.database() as url:
        migrate(url)
        yield Installation(url, tmp_path / "data")
        own_cluster.server.start()


@pytest.fixture
def configured(installation):
    """Gives a club served in process, with a server's time-outs and these LANTERLOO_ settings."""
    with ExitStack() as stack:

        def club_with(url=installation.url, **settings):
            named = {f"LANTERLOO_{name.upper()}": str(value) for name, value in settings.items()}
            service = create_service(
                read_settings(installation.settings | named), url, serving=True
            )
            stack.enter_context(closing(service))
            return Club(service, in_process(create_app(service)), "The Crown")

        yield club_with


@pytest.fixture
def crowded(service, monkeypatch):
    """A club on an app of its own, and that app's quotas, which refuse at once when full."""
    monkeypatch.setattr(crowding, "_WAIT_SECONDS", 0)
    crowd = crowding.Crowd(service.settings)
    monkeypatch.setattr(calls, "Crowd", lambda _: crowd)
    return Club(service, in_process(create_app(service)), f"Club {uuid.uuid4().hex}"), crowd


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

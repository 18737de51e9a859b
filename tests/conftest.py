"""A real PostgreSQL for the whole run, and the service on it, in process or as a server."""

import uuid
from contextlib import closing

import pytest

from lanterloo.service.app import create_app, create_service
from lanterloo.service.db.migrating import migrate
from lanterloo.service.settings import read_settings
from tests.support.clients import Club, in_process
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
    """An in-process client with no credential. `anonymous.using(token)` gives one with."""
    return in_process(create_app(service))


@pytest.fixture(scope="session")
def server(shared_installation):
    """`lanterloo serve`, with two workers, on the same database as `service`."""
    with shared_installation.serving("--workers", "2") as running:
        yield running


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

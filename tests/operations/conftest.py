from contextlib import ExitStack, closing

import pytest

from lanterloo.service.app import create_app, create_service
from lanterloo.service.db.migrating import migrate
from lanterloo.service.settings import read_settings
from tests.support.clients import Club, in_process
from tests.support.postgres import temporary_cluster
from tests.support.servers import Installation


@pytest.fixture(scope="package")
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

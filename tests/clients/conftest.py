"""The clients that openapi.yaml gives, and a club for them to call."""

import pytest

from tests.clients.generating import python_client, typescript_client
from tests.support.contract import contract


@pytest.fixture(scope="session")
def python(tmp_path_factory):
    return python_client(tmp_path_factory.mktemp("python"), contract())


@pytest.fixture(scope="session")
def typescript(tmp_path_factory):
    return typescript_client(tmp_path_factory.mktemp("typescript"), contract())


@pytest.fixture
def settings(served_club, server):
    """The environment in which a program calls a real server, for a new club."""
    return {"LANTERLOO_URL": server.url, "LANTERLOO_KEY": served_club.writer.token}

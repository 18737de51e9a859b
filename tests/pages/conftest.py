"""A real Chromium, as one or more people's devices."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.pages.tabs import Device
from tests.support.moves import FRIDAY, FRIDAY_TABLE
from tools.programs import find_chromium

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture(scope="session")
def playwright():
    expect.set_options(timeout=20_000)
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def browser(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)


@pytest.fixture
def other_browser(playwright):
    """A second one. It has the back/forward cache on, as people's browsers do."""
    launched = playwright.chromium.launch(
        executable_path=find_chromium(),
        args=QUIET,
        ignore_default_args=["--disable-back-forward-cache"],
    )
    yield launched
    launched.close()


@pytest.fixture
def window(browser, server):
    with browser.new_context(base_url=server.url) as context:
        yield context


@pytest.fixture
def device(browser, server):
    """`device()` gives another person's computer or phone, which shares nothing with the rest."""
    with ExitStack() as devices:
        yield lambda url=server.url, browser=browser, **options: devices.enter_context(
            Device(browser, url, **options)
        )


@pytest.fixture
def visit(device):
    """`visit(path, client)` opens a new tab, on one computer, that has the client's credential."""
    return device().visit


@pytest.fixture
def friday(club):
    """A stored hand in which Di revokes."""
    game = club.open(title="Friday at the Crown", **FRIDAY_TABLE)
    game.make(*FRIDAY)
    return game

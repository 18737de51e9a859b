"""A real Chromium, whose tabs fail a test on any console error or request to another server."""

from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.pages.tabs import Tab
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
GIVE_KEY_ONCE = """
if (location.protocol === "http:" && !window.name) {
  window.name = "has a key";
  sessionStorage.setItem("key", "%s");
}
"""


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)


@pytest.fixture
def visit(browser, server):
    """`visit(path, client)` opens a new tab that has the client's credential."""

    @contextmanager
    def opened(options):
        defaults = {"base_url": server.url, "reduced_motion": "reduce"}
        with browser.new_context(**defaults | options) as context:
            tab = Tab(context.new_page())
            yield tab
        assert tab.errors == []
        assert all(url.startswith((server.url, "blob:", "data:")) for url in tab.requested)

    def visit(path, client=None, **options):
        tab = tabs.enter_context(opened(options))
        if client:
            tab.page.add_init_script(GIVE_KEY_ONCE % client.token)
        tab.page.goto(path)
        return tab

    with ExitStack() as tabs:
        yield visit


@pytest.fixture
def friday(club):
    """A stored hand in which Di revokes."""
    game = club.open(title="Friday at the Crown", **FRIDAY_TABLE)
    game.make(*FRIDAY)
    return game

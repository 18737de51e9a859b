"""A real Chromium, whose tabs fail a test on any console error or request to another server."""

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
def window(server):
    """Tests share one, since a window is slow to open and the pages keep nothing beyond a tab."""
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        context = browser.new_context(base_url=server.url, reduced_motion="reduce")
        context.new_page()  # The window would close with its last tab.
        yield context


@pytest.fixture
def visit(window, server):
    """`visit(path, client)` opens a new tab that has the client's credential."""
    tabs = []

    def visit(path, client=None):
        tabs.append(tab := Tab(window.new_page()))
        if client:
            tab.page.add_init_script(GIVE_KEY_ONCE % client.token)
        tab.page.goto(path)
        return tab

    yield visit
    for tab in tabs:
        tab.page.close()
    assert [error for tab in tabs for error in tab.errors] == []
    ours = (f"{server.url}/", "blob:", "data:")
    assert [url for tab in tabs for url in tab.requested if not url.startswith(ours)] == []


@pytest.fixture
def friday(club):
    """A stored hand in which Di revokes."""
    game = club.open(title="Friday at the Crown", **FRIDAY_TABLE)
    game.make(*FRIDAY)
    return game

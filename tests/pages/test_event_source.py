"""The browser's own EventSource, which the pages do not use but other clients will."""

import pytest

from tests.support.moves import FRIDAY, FRIDAY_TABLE

pytestmark = pytest.mark.browser

LISTEN = """(url) => {
  window.heard = [];
  new EventSource(url).onmessage = (message) => heard.push(JSON.parse(message.data));
}"""


def test_event_source_follows_by_share_link_and_resumes_after_a_restart(
    window, shared_installation, club
):
    game = club.open(**FRIDAY_TABLE)
    token = club.writer.post(f"{game.path}/shares", {})["token"]
    with window.new_page() as page:

        def hears_everything():
            events = game.events()
            page.wait_for_function("(count) => heard.length >= count", arg=len(events))
            return page.evaluate("heard") == events

        with shared_installation.serving("--workers", "1") as first:
            page.goto(f"{first.url}/healthz")
            page.evaluate(LISTEN, f"{game.path}/stream?share={token}")
            game.make(*FRIDAY[:4])
            assert hears_everything()
        game.make(*FRIDAY[4:8])
        with shared_installation.serving("--workers", "1", port=first.port):
            game.make(*FRIDAY[8:])
            assert hears_everything()

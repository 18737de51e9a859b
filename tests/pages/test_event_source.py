"""The browser's own EventSource, which the pages do not use but other clients will."""

import json

import pytest

from tests.support.moves import FRIDAY, FRIDAY_TABLE
from tests.support.probes import example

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


@pytest.mark.parametrize("status", [429, 502, 503])
def test_the_guides_follower_outlasts_an_answer_that_stops_event_source(
    window, server, club, status
):
    guide = example("js", "streams.md")
    game = club.open(**FRIDAY_TABLE)
    game.make(*FRIDAY[:4])
    token = club.writer.post(f"{game.path}/shares", {})["token"]
    first = f"retry: 10\nid: 1\ndata: {json.dumps(game.events()[0])}\n\n"
    proxys = [{"body": first, "content_type": "text/event-stream"}, {"status": status}]
    with window.new_page() as page:
        page.goto("/healthz")
        page.route(
            "**/stream?*",
            lambda route: route.fulfill(**proxys.pop(0)) if proxys else route.continue_(),
        )
        start = "window.heard = []; follow(...given, (event) => heard.push(event));"
        page.evaluate(f"(given) => {{ {guide} {start} }}", [game.id, token])
        page.wait_for_function("heard.length >= 5")
        assert (page.evaluate("heard"), proxys) == (game.events(), [])

"""An open game follows live, and shows nobody a card that is not theirs to see."""

import random
import socket

import pytest
from playwright.sync_api import expect

from tests.pages.tabs import WIRETAP, cards_seen, expect_cards, spoken
from tests.support.moves import FRIDAY, FRIDAY_TABLE, deal, declare
from tests.support.relay import relay_to

pytestmark = pytest.mark.browser


def expect_live(tab):
    expect(tab.page.locator(".facts [role=status]")).to_have_text("Live")


def test_moves_arrive_live_and_wait_for_a_viewer_who_has_stepped_back(visit, club):
    game = club.open(public=True, **FRIDAY_TABLE)
    tab = visit(f"/games/{game.id}")
    expect(tab.caption).to_contain_text("No hand has been dealt yet")
    expect_live(tab)

    game.make(FRIDAY[0])
    expect_cards(tab.page.locator(".turn-up"), "7H")
    game.make(*FRIDAY[1:3])
    expect(tab.caption).to_have_text("Ben passes.")

    tab.button("Previous move").click()
    game.make(*FRIDAY[3:])
    expect(tab.page.locator(".finding")).to_be_visible()
    expect(tab.caption).to_have_text("Ann stands.")
    tab.button("Back to the live table").click()
    expect(tab.caption).to_contain_text("win 4 each")

    dealt = game.make(deal())
    expect(tab.caption).to_contain_text("Ann deals, with no trump")
    game.make({"type": "retract", "to": dealt["version"] - 1})
    expect(tab.caption).to_contain_text("win 4 each")
    game.make({"type": "close"})
    expect(tab.caption).to_contain_text("The game is closed")
    expect(tab.page.locator(".facts")).to_contain_text("Closed")
    game.make({"type": "dispute", "hand": 1})
    expect(tab.page.locator(".disputes")).to_contain_text("1 open dispute")


def test_a_stream_that_is_refused_is_tried_again_and_misses_nothing(visit, club):
    game = club.open(**FRIDAY_TABLE)
    game.make(FRIDAY[0])
    tab = visit("/", club.reader)
    tab.page.route("**/stream", lambda route: route.fulfill(status=503), times=1)
    with tab.failed_requests():
        tab.page.goto(f"/games/{game.id}")
        expect(tab.page.locator(".facts")).to_contain_text("Reconnecting")
    game.make(FRIDAY[1])
    expect(tab.caption).to_have_text("Ann stands.")
    expect_live(tab)


def test_a_hidden_tab_lets_go_of_its_stream_and_catches_up_when_seen(visit, club):
    game = club.open(public=True, **FRIDAY_TABLE)
    tab = visit(f"/games/{game.id}")
    expect_live(tab)
    hide = """(value) => {
      Object.defineProperty(document, "hidden", {value, configurable: true});
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    with tab.page.expect_event("requestfailed", lambda request: request.url.endswith("/stream")):
        tab.page.evaluate(hide, True)
    game.make(*FRIDAY[:2])
    tab.page.evaluate(hide, False)
    expect(tab.caption).to_have_text("Ann stands.")


def test_no_hidden_card_is_in_the_page_or_its_traffic(visit, club):
    game = club.open("hosted", rules="irish")
    share = game.seats[1].post(f"{game.path}/shares", {})
    tab = visit("/")
    tab.page.add_init_script(WIRETAP)
    tab.page.goto(share["url"])
    expect_live(tab)

    game.make(deal())
    game.make(declare(1, "stand"), declare(2, "stand"), declare(3, "pass"), declare(0, "stand"))
    rng = random.Random(1)
    while len((game.get()["hand"]["tricks"] or [{"plays": []}])[0]["plays"]) < 2:
        game.play_turn(rng)
    expect(tab.trick.locator("li")).to_have_count(2)

    own = cards_seen(game, 1)
    hidden = set.union(*(cards_seen(game, seat) for seat in range(4))) - own
    assert len(hidden) >= 8
    page, traffic = tab.page.content(), tab.page.evaluate("heard")
    assert "data: " in traffic
    for card in own | hidden:
        assert (f'"{card}"' in traffic) == (card in own), card
        assert (spoken(card) in page) == (card in own), card


def test_the_table_is_cleared_when_its_credential_is_replaced(visit, club):
    game = club.open("hosted")
    game.make(deal())
    tab = visit(f"/games/{game.id}", game.seats[0])
    expect_live(tab)
    with tab.failed_requests():
        club.writer.post(f"{game.path}/seats/0/token")
        game.make(declare(1, "pass"))
        expect(tab.alert).to_contain_text("no longer works")
    expect(tab.page.locator(".card")).to_have_count(0)


def test_live_is_taken_down_while_a_request_fails_and_nothing_is_missed(visit, club):
    game = club.open(**FRIDAY_TABLE)
    tab = visit(f"/games/{game.id}", club.reader)
    expect_live(tab)
    with tab.failed_requests():
        tab.page.route("**/hands/*", lambda route: route.fulfill(status=503))
        game.make(*FRIDAY[:2])
        expect(tab.page.locator(".facts [role=status]")).to_have_text("Reconnecting…")
        tab.page.unroute_all()
        expect(tab.caption).to_have_text("Ann stands.")
    expect_live(tab)


def test_live_is_taken_down_when_a_stream_stalls(device, shared_installation, club):
    game = club.open(public=True, **FRIDAY_TABLE)
    with (
        shared_installation.serving("--workers", "1", LANTERLOO_HEARTBEAT_SECONDS="1") as server,
        relay_to(socket.AF_INET, ("127.0.0.1", server.port)) as relay,
    ):
        tab = device(f"http://127.0.0.1:{relay.port}").visit(f"/games/{game.id}")
        expect_live(tab)
        relay.black_hole = True
        game.make(*FRIDAY[:2])
        expect(tab.page.locator(".facts [role=status]")).to_have_text("Reconnecting…")
        relay.black_hole = False
        expect(tab.caption).to_have_text("Ann stands.", timeout=60_000)
        expect_live(tab)
        tab.forget_failed_requests()
        tab.page.close()

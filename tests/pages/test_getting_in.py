"""Keys, share links, and the views that each allows."""

import re

import pytest
from playwright.sync_api import expect

from tests.pages.tabs import expect_cards
from tests.support.moves import deal

pytestmark = pytest.mark.browser


def test_a_key_is_kept_for_its_tab_alone_and_never_in_a_url(visit, club, friday):
    tab = visit("/games")
    key = tab.field("Key or seat token")
    with tab.failed_requests():
        key.fill("wrong")
        key.press("Enter")
        expect(tab.page.locator(".key-form [role=alert]")).not_to_be_empty()
    key.fill(f" {club.reader.token} ")
    key.press("Enter")
    tab.link("Friday at the Crown").click()
    expect(tab.page.locator(".facts")).to_contain_text("Live")
    expect(tab.page.locator(".holder")).to_have_text(f"{club.name} · reader")

    assert not any(club.reader.token in url for url in tab.requested)
    expect(visit("/games").page.locator("h1")).to_have_text("This needs a key")
    with tab.failed_requests():
        tab.button("Forget key").click()
        expect(tab.alert.locator("h1")).to_have_text("This needs a key")


def test_the_views_on_offer_are_those_that_the_credential_allows(visit, club):
    game = club.open("hosted")
    game.make(deal())
    held = " ".join(game.get(seat=2)["hand"]["cards"][2])

    tab = visit(f"/games/{game.id}", club.writer)
    expect_cards(tab.seat("Cy"), "?? ?? ??")
    tab.choose("View", "Cy's cards")
    expect_cards(tab.page.locator(".near").get_by_role("group", name="Cy"), held)
    expect(tab.page).to_have_url(re.compile(r"\?seat=2$"))

    rival = visit(tab.page.url, game.seats[1])
    expect(rival.page.get_by_role("option")).to_have_text(["Ben's cards", "A spectator"])
    expect_cards(rival.seat("Cy"), "?? ?? ??")
    rival.choose("View", "A spectator")
    expect_cards(rival.seat("Ben"), "?? ?? ??")


def test_a_share_link_opens_its_moment_and_is_passed_on_only_when_asked(
    visit, club, friday, server
):
    tab = visit(f"/games/{friday.id}?hand=1&version=7", club.writer)
    tab.button("Share").click()
    tab.button("Make a share link").click()
    link = tab.field("Share link").input_value()
    plain, _, token = link.partition("#share=")
    assert tab.field("Plain link").input_value() == plain

    guest = visit(link)
    expect_cards(guest.trick, "AH")
    expect_cards(guest.seat("Ann"), "?? ??")
    expect(guest.page).to_have_url(plain)
    guest.page.reload()
    guest.button("Share").click()
    assert token not in guest.page.content()
    guest.button("Pass on my share link").click()
    expect(guest.field("Share link")).to_have_value(link)
    assert not any(token in url.partition("#")[0] for url in guest.requested)
    assert token not in server.output()


def test_what_cannot_be_shown_says_what_to_do_next(visit, club, friday):
    tab = visit("/", club.reader)
    with tab.failed_requests():
        tab.page.goto(f"/games/{friday.id}#share=share_of_nothing")
        expect(tab.alert).to_contain_text("Ask whoever sent it for a new one")
        tab.button("Go on without it").click()
        expect(tab.caption).to_be_visible()

        for path in ("/games/nonsense", f"/players/{friday.id}"):
            tab.page.goto(path)
            expect(tab.alert).to_contain_text("Check the address")
        tab.page.goto("/leaderboard?since=soon")
        expect(tab.link("Start afresh")).to_be_visible()

        held = []
        tab.page.route("**/v1/games?*", lambda route: held.append(route), times=1)
        with tab.page.expect_request("**/v1/games?*"):
            tab.page.goto("/games")
        expect(tab.page.get_by_role("status")).to_have_text("Loading games…")
        held[0].abort()
        expect(tab.alert).to_contain_text("The server cannot be reached")
        tab.button("Try again").click()
        expect(tab.link("Friday at the Crown")).to_be_visible()

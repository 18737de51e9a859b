"""Keys, share links, and the views that each allows."""

import re

import pytest
from playwright.sync_api import expect

from tests.pages.tabs import ON_A_PHONE, expect_cards
from tests.support.moves import deal, declare
from tests.support.servers import wait_until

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
    expect(rival.page.locator(".toolbar option")).to_have_text(["Ben's cards", "A spectator"])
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


def test_a_first_start_leads_to_a_club_and_a_first_hand(device, installation):
    with installation.serving("--workers", "2") as server:
        [link] = wait_until(lambda: re.findall(r"http\S+#founding=\S+", server.output()))
        laptop = device(server.url)
        tab = laptop.visit(link)
        tab.field("The club's name").fill("The Crown")
        expect(tab.page).to_have_url(f"{server.url}/welcome")
        tab.button("Make the club").dblclick()
        own_link = tab.field("Your sign-in link").input_value()
        assert tab.scan() == own_link
        tab.check()
        tab.link("Go to the club").click()
        tab.page.get_by_role("link", name="Play a game").click()
        tab.field("Your name").fill("Ann")
        tab.button("Sit down").click()
        tab.button("Deal").click()
        expect(tab.page.locator(".my-cards .card")).to_have_count(3)

        late = device(server.url).visit(link)
        with late.failed_requests():
            late.field("The club's name").fill("A rival")
            late.button("Make the club").click()
            expect(late.page.get_by_role("alert")).to_contain_text("This link has been used")
        for secret in (link.partition("=")[2], own_link.partition("=")[2]):
            assert secret not in str(server.logged())
            assert not any(secret in url.partition("#")[0] for url in tab.requested)
        tab.page.close()
    with installation.serving("--workers", "1") as again:
        wait_until(lambda: "Lanterloo is at" in again.output())
        assert "founding" not in again.output()


@pytest.mark.parametrize("stays", [False, True])
def test_a_key_goes_by_qr_code_and_stays_only_if_asked(visit, device, club, stays):
    owner = visit("/keys", club.owner)
    owner.field("Who or what it is for").fill("Pat's phone")
    owner.page.get_by_role("radio", name="Referee").check()
    owner.choose("It lasts", "30 days")
    owner.button("Make the key").dblclick()
    link = owner.scan()
    owner.check()
    [made] = [key for key in club.owner.items("/v1/keys") if key["label"]]
    assert (made["role"], bool(made["expires_at"])) == ("referee", True)

    phone = device(**ON_A_PHONE)
    tab = phone.visit(link)
    expect(tab.text("This link signs you in as referee.")).to_be_visible()
    assert "key" not in tab.page.url
    tab.field("Stay signed in on this device").set_checked(stays)
    tab.button("Sign in").click()
    expect(tab.page.locator("h1")).to_have_text(club.name)
    expect(tab.page.get_by_role("link", name="Keys")).to_have_count(0)
    another = phone.visit("/club")
    expect(another.page.locator("h1")).to_have_text(club.name if stays else "This needs a key")
    tab.button("Forget key").click()
    for each in (tab, another):
        expect(each.page.locator("h1")).to_have_text("This needs a key")

    owner.button("Close").click()
    owner.button("Revoke Pat's phone").click()
    owner.button("Revoke it").click()
    expect(owner.button("Revoke Pat's phone")).to_have_count(0)
    assert club.owner.get(f"/v1/keys/{made['id']}")["status"] == "revoked"


def test_an_invited_player_sees_where_it_is_their_turn_and_only_their_own(visit, device, club):
    game = club.open("hosted", title="Ours", tags=["Spring"])
    club.open(players=["Eve", "Fay", "Gus"], title="Theirs")
    scorer = visit("/players", club.writer)
    scorer.button("Invite Ben").click()
    scorer.button("Make the invitation").click()

    tab = device(**ON_A_PHONE).visit(scorer.scan())
    expect(tab.text("This link signs you in as Ben.")).to_be_visible()
    tab.button("Sign in").click()
    expect(tab.page.locator(".turns")).to_contain_text("No table is waiting for you")
    game.make(deal())
    tab.page.locator(".turns").get_by_role("link", name="Ours").click()
    tab.button("Pass").click()
    expect(tab.caption).to_have_text("Ben passes.")

    tab.page.goto("/games?tag=Spring")
    expect(tab.page.locator(".title")).to_have_text(["Ours"])
    tab.link("Leaderboard").click()
    expect(tab.page.locator(".who a")).to_have_text(["Ben"])
    tab.link("Ben").click()
    expect(tab.page.locator("h1")).to_have_text("Ben")
    tab.page.goto("/import")
    expect(tab.page.locator("h1")).to_have_text("This needs another key")


def test_after_forget_key_back_does_not_bring_the_games_out_of_the_cache(
    other_browser, device, club, friday
):
    note = 'addEventListener("pageshow", (e) => e.persisted && (window.name = "from the cache"));'
    tab = device(browser=other_browser).visit("/games", club.reader, note)
    expect(tab.link("Friday at the Crown")).to_be_visible()
    tab.link("Leaderboard").click()
    tab.button("Forget key").click()
    expect(tab.page.locator("h1")).to_have_text("This needs a key")
    tab.page.evaluate("history.back()")
    tab.page.wait_for_url("**/games")
    expect(tab.page.locator("h1")).to_have_text("This needs a key")
    assert tab.page.evaluate("window.name") == "from the cache"
    assert "Friday" not in tab.page.content()


def test_a_share_link_goes_when_its_view_is_changed_and_a_live_one_is_not_pinned(
    visit, device, club, hosted
):
    tab = visit(f"/games/{hosted.id}", club.writer)
    tab.button("Share").click()
    tab.choose("It shows", "Ann's cards")
    tab.button("Make a share link").click()
    expect(tab.field("Share link")).to_be_visible()
    tab.choose("It shows", "A spectator")
    expect(tab.field("Share link")).to_have_count(0)
    tab.button("Make a share link").click()

    guest = device().visit(tab.field("Share link").input_value())
    expect_cards(guest.seat("Ann"), "?? ?? ??")
    hosted.make(declare(0, "stand"), declare(1, "pass"))
    expect(guest.caption).to_have_text("Ben passes.")
    guest.page.goto(tab.field("Share link").input_value().replace("#", "?again#"))
    expect(guest.caption).to_have_text("Ben passes.")

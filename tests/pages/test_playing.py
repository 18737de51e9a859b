"""A hosted game, played from the pages."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.pages.tabs import ON_A_PHONE, WIRETAP, cards_seen, spoken
from tests.support.clients import Game
from tests.support.moves import CLOSE, deal, declare

pytestmark = pytest.mark.browser

QUICKLY = 'localStorage.setItem("pace", 250);'
COMPUTERS = [{"computer": "steady"}, {"computer": "novice"}]
NOTE_CAPTIONS = """() => {
  window.told = [];
  const caption = document.querySelector(".caption");
  new MutationObserver(() => told.push([performance.now(), caption.textContent]))
    .observe(caption, {childList: true});
}"""


def seat_link(game, seat):
    return f"/play/{game.id}#seat={game.seats[seat].token}"


def prompt(tab):
    return tab.page.locator(".prompt")


def take_turn(tab, game, seat):
    """Checks that just the legal choices are on offer, and double-taps the first."""
    state = game.get(seat=seat)
    turn, offered = state["turn"], tab.page.locator(".my-hand button:enabled")
    expect(tab.page.locator(".page-heading .badge")).to_have_text("Live")
    expect(prompt(tab)).to_contain_text(
        {"deal": "your deal", "declare": "Will you", "exchange": "Pick", "play": "Play a"}[
            turn["action"]
        ]
    )
    if turn["action"] == "play":
        expect(offered).to_have_count(len(turn["options"]))
        for card in turn["options"]:
            expect(tab.button(spoken(card))).to_be_enabled()
    if turn["action"] == "declare":
        expect(offered).to_have_count(len(turn["options"]))
    if turn["action"] == "exchange":
        offered.first.click()
    named = {"deal": "Deal", "declare": "Stand", "exchange": "Change 1 card"}.get(turn["action"])
    with tab.page.expect_response("**/events"):
        (tab.button(named) if named else offered.first).dblclick()
    mine = [e for e in game.events(after=state["version"]) if e["by"] == f"seat:{seat}"]
    assert [event["type"] for event in mine if event["type"] not in ("settle", "close")] == [
        turn["action"]
    ]


def play_until(game, tabs, is_done):
    while not is_done(state := game.get()):
        if (seat := state["turn"]["seat"]) in tabs:
            take_turn(tabs[seat], game, seat)


def test_two_browsers_play_through_a_cut_and_a_restart_and_see_no_hidden_card(
    other_browser, device, shared_installation, club
):
    game = club.open("hosted", "irish", ["Ann", "Ben", "Cy"], max_hands=1)
    with shared_installation.serving("--workers", "1") as first:
        devices = [device(first.url), device(first.url, other_browser, **ON_A_PHONE)]
        tabs = {
            seat: each.visit(seat_link(game, seat), script=WIRETAP + QUICKLY)
            for seat, each in enumerate(devices)
        }
        take_turn(tabs[0], game, 0)
        expect(prompt(tabs[1])).to_contain_text("Will you play?")
        with devices[1].offline():
            expect(tabs[1].page.locator(".page-heading .badge")).to_have_text("Reconnecting…")
            tabs[1].button("Stand").click()
            expect(tabs[1].text("The server cannot be reached")).to_be_in_viewport()
        take_turn(tabs[1], game, 1)
        first.kill()
    game.make(declare(2, "pass"))
    with shared_installation.serving("--workers", "1", port=first.port):
        play_until(game, tabs, lambda state: state["hand"]["tricks"])
        for tab in tabs.values():
            expect(tab.trick.locator("li")).to_have_count(1)
            tab.forget_failed_requests()
            tab.check()

        every_card = set.union(*(cards_seen(game, seat) for seat in range(3)))
        for seat, tab in tabs.items():
            hidden = every_card - cards_seen(game, seat)
            page, traffic = tab.page.content(), tab.page.evaluate("heard")
            assert len(hidden) >= 6
            assert all(f'"{card}"' in traffic for card in every_card - hidden)
            assert [card for card in hidden if f'"{card}"' in traffic or spoken(card) in page] == []
            assert not any("seat_" in url.partition("#")[0] for url in tab.requested)

        play_until(game, tabs, lambda state: state["status"] == "closed")
        for tab in tabs.values():
            expect(prompt(tab)).to_contain_text("The game is over.")
            tab.check()
            tab.page.close()


def test_a_host_invites_a_friend_starts_the_clock_and_offers_a_rematch(visit, device, club):
    host = visit("/play", club.writer, QUICKLY)
    host.field("Your name").fill("Ann")
    host.button("Remove Novice computer").click()
    host.field("Add a friend").fill("Ben")
    host.choose("Time for each turn", "5 minutes")
    host.button("Sit down").click()
    host.button("Invite Ben").click()
    friend = device(**ON_A_PHONE).visit(host.scan(), script=QUICKLY)
    host.button("Close").click()
    expect(prompt(friend)).to_have_text("Waiting for the host to start the game.")
    [game] = (Game(club, listed) for listed in club.reader.items("/v1/games"))
    assert game.get()["turn"]["deadline"] is None
    friend.check()

    host.button("Start the game").click()
    for tab in (host, friend):
        expect(tab.page.get_by_role("timer")).to_contain_text("4:")
    host.button("Deal").click()
    expect(friend.page.locator(".my-cards .card")).to_have_count(3)
    expect(host.seat("Ben").get_by_role("img", name="face-down card")).to_have_count(3)
    host.button("End the game").click()
    host.button("End it").click()

    host.button("Rematch").dblclick()
    friend.button("Join the rematch").click()
    host.button("Deal").click()
    expect(prompt(friend)).to_contain_text("Will you play?")
    assert host.page.url == friend.page.url
    assert len(club.reader.items("/v1/games")) == 2


def test_computers_moves_are_shown_one_at_a_time(visit, club):
    game = club.open("hosted", players=["Ann", *COMPUTERS], max_hands=1)
    tab = visit(seat_link(game, 0))
    expect(tab.caption).to_be_visible()
    tab.page.evaluate(NOTE_CAPTIONS)
    tab.button("Deal").click()
    expect(prompt(tab)).to_contain_text(re.compile("Will you play|The game is over"))
    times, told = zip(*tab.page.evaluate("told")[:3], strict=True)
    assert [text.split()[0] for text in told] == ["Ann", "Steady", "Novice"]
    assert min(later - earlier for earlier, later in pairwise(times)) > 700


def test_the_clock_moves_for_a_player_and_the_page_says_so(visit, club):
    game = club.open("hosted", clock={"seconds": 4})
    game.make(deal(dealer=3))
    tab = visit(seat_link(game, 0))
    expect(tab.caption).to_contain_text("passes. The clock made this move.")
    expect(tab.button("Stand")).to_have_count(0)
    game.make(CLOSE)


def test_a_turn_can_be_taken_by_keyboard_and_keeps_the_focus_in_the_hand(visit, hosted):
    tab = visit(seat_link(hosted, 0), script=QUICKLY)
    tab.button("Stand").focus()
    tab.page.keyboard.press("Enter")
    expect(tab.caption).to_have_text("Ann stands.")
    hosted.make(declare(1, "stand"), declare(2, "pass"), declare(3, "pass"))
    expect(prompt(tab)).to_contain_text("Play a card.")
    expect(tab.page.locator(".my-hand")).to_be_enabled()
    tab.page.keyboard.press("Tab")
    tab.page.keyboard.press("Enter")
    expect(tab.caption).to_contain_text("Ann leads")


def test_a_host_on_another_device_watches_until_they_sit_down(visit, club, hosted):
    tab = visit(f"/play/{hosted.id}", club.referee)
    expect(prompt(tab)).to_contain_text("You are watching.")
    expect(tab.page.locator(".my-cards .card")).to_have_count(0)
    tab.button("Sit here as Ann").click()
    tab.button("Make it").click()
    expect(prompt(tab)).to_contain_text("Your turn.")

"""Tallies, a trump with no turn-up, amended details and notices, as the pages show them."""

import pytest
from playwright.sync_api import expect

from tests.pages.tabs import PHONE
from tests.support.moves import deal, report, ruling, tally

pytestmark = pytest.mark.browser

MARKUP = "<b>Ann</b>"


def test_a_game_of_tallies_opens_at_its_result(visit, club):
    game = club.open(tags=["Spring", MARKUP])
    game.make(tally(-2, 4, -2, 0), tally(0, 0, 0, 0), {"type": "close"})
    tab = visit(f"/games/{game.id}", club.reader)
    expect(tab.caption).to_have_text("The game is closed. Ben wins.")
    expect(tab.page.locator(".ledger")).to_contain_text("only the chips that changed hands")
    expect(tab.page.locator(".facts .badge:not(:empty)")).to_have_text(["Spring", MARKUP, "Closed"])

    tab.button("Previous move").click()
    expect(tab.caption).to_have_text("Only the chips were written down. None changed hands.")
    tab.button("Previous move").click()
    expect(tab.caption).to_contain_text("Ann and Cy pay 2 each. Ben gets 4.")
    expect(tab.seat("Ben").locator(".tag")).to_have_text("+4")


def test_a_tally_clears_the_hand_before_it_and_too_many_to_show_are_owned_up_to(visit, club):
    game = club.open()
    game.make(report(2, 1, 0, None), tally(0, 0, 1, -1))
    tab = visit(f"/games/{game.id}", club.reader)
    expect(tab.page.locator(".seat .tag")).to_have_count(2)
    expect(tab.seat("Cy").locator(".tag")).to_have_text("+1")
    expect(tab.page.get_by_text("More follows")).to_be_hidden()

    game.make(*[tally(1, -1, 0, 0)] * 50)
    expect(tab.page.get_by_text("More follows")).to_be_visible()


def test_a_suit_is_shown_as_trumps_when_no_card_was_noted(visit, club):
    game = club.open()
    game.make(deal(trump="D"))
    tab = visit(f"/games/{game.id}", club.reader)
    expect(tab.caption).to_contain_text("Ann deals, and diamonds are trumps.")
    expect(tab.page.locator(".turn-up")).to_have_text("♦Trumps")
    expect(tab.page.locator(".turn-up").get_by_role("img")).to_have_accessible_name("diamonds")


def test_amendments_and_a_restoring_are_told_as_they_happen(visit, club):
    game = club.open()
    tab = visit(f"/games/{game.id}", club.reader)
    expect(tab.page.locator(".facts [role=status]")).to_have_text("Live")
    for move, told in [
        (
            {"type": "amend", "title": MARKUP, "played_on": "2026-03-07", "tags": ["A", "B"]},
            f"The title is now “{MARKUP}”. The date is now 7 Mar 2026. "
            "The game is now tagged “A” and “B”.",
        ),
        (
            {"type": "amend", "title": "", "tags": [], "public": True},
            "The title is removed. The tags are removed. The game is now public.",
        ),
        (
            {"type": "amend", "seat": 0, "player": "Eve"},
            "The referee gives Eve the seat that was really theirs.",
        ),
        (ruling("void"), "The referee voids the game, which now counts in no statistics."),
        (ruling("restore"), "The referee restores the game, which counts in the statistics again."),
    ]:
        game.make(move)
        expect(tab.caption).to_have_text(told)
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("Game of 7 Mar 2026")


def test_a_correction_is_shown_however_much_it_took_back(visit, club):
    game = club.open()
    game.make(*[report(1, 1, 1, None)] * 30)
    game.make({"type": "retract", "to": 1, "correction": True}, tally(3, -3, 0, 0))
    tab = visit(f"/games/{game.id}", club.reader)
    expect(tab.page.locator(".moves li")).to_contain_text(
        ["The table is set", "The record was corrected from here on.", "Ann gets 3."]
    )


def test_a_verdict_says_what_was_understood_and_gives_its_notices_as_text(visit):
    tab = visit("/")
    tab.page.set_viewport_size(PHONE)
    tab.field("The hand, as it was played").fill(
        f"rules: classic\nplayers: {MARKUP}, Ben, Cy\ndate: 2206-03-06\ntally: Ben +2, Cy -2"
    )
    tab.button("Judge this hand").click()
    verdict = tab.page.locator("#verdict")
    expect(verdict).to_contain_text("Only chips are written down")
    expect(verdict).to_contain_text(f"6 Mar 2206. Chips: {MARKUP} 0, Ben +2, Cy \u22122. Pool: 0.")
    expect(verdict.get_by_role("list", name="Notices")).to_contain_text(
        "2206-03-06 is in the future"
    )
    assert not tab.scrolls_sideways()

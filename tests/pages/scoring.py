"""The taps of somebody who keeps score."""

from playwright.sync_api import expect

from tests.pages.tabs import spoken


def set_tricks(tab, **tricks):
    for name, taken in tricks.items():
        tab.page.get_by_role("radiogroup", name=name).get_by_label(str(taken)).check()


def score(tab, hand, **tricks):
    expect(tab.page.locator(".pad h2")).to_have_text(f"Hand {hand}")
    set_tricks(tab, **tricks)
    tab.button("Score the hand").click()


def tap_cards(tab, cards, within=None):
    within = within or tab.page.locator(".pad")
    for card in cards.split():
        name = spoken(card)
        within.get_by_role("radio", name=name.split()[-1]).check()
        within.get_by_role("button", name=name, exact=True).click()


def expect_signal(tab, word):
    expect(tab.page.locator(".page-heading > .badge")).to_have_text(word)


def tricks_in(game):
    return [hand["settlement"]["tricks"] for hand in game.get("/hands")["items"]]

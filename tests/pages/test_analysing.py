"""What each choice was worth, on the pages."""

import pytest
from playwright.sync_api import expect

from tests.pages.tabs import ON_A_PHONE
from tests.support.clients import Game
from tests.support.moves import CLOSE, deal, declare, play
from tests.support.servers import wait_until

pytestmark = pytest.mark.browser

TABLE = "rules: three-card\nplayers: Ann, Ben, Cy\npool: 6\ndeal: Cy\nturn-up: 7H\n"
RASH = TABLE + "Ann: stand\nBen: stand\nCy: pass\ntrick: AH 5D\ntrick: AS 2H\ntrick: 6D AD\n"


def expect_the_mistake(tab):
    tab.button("Costly choice at move 3").click()
    expect(tab.caption).to_have_text("Ben stands.")
    expect(tab.page.locator(".worths .option")).to_have_text(
        ["take the miss", "pass", "stand Chosen"]
    )
    expect(tab.page.locator(".analysis .mistakes")).to_contain_text("Ben stood, which cost 1.")


def test_a_pasted_hand_is_analysed_and_an_unfinished_one_advised_on(device):
    tab = device(**ON_A_PHONE).visit("/")
    tab.field("The hand, as it was played").fill(TABLE + "Ann: holds AH KH 2C")
    tab.button("Judge this hand").click()
    tab.button("What is each option worth now?").click()
    expect(tab.page.locator(".worths .option").first).to_have_text("stand")
    tab.field("The hand, as it was played").fill(RASH)
    tab.button("Judge this hand").click()
    tab.button("Analyse this hand").click()
    expect_the_mistake(tab)


def test_a_games_costliest_choice_leads_to_its_moment(visit, club):
    stored = club.writer.request("POST", "/v1/imports", content=RASH + "report: 1 1 1").json()
    game = Game(club, stored)
    tab = visit(f"/games/{game.id}?hand=2", club.reader)
    expect(tab.button("Analyse the game")).to_be_visible()
    expect(tab.button("Analyse this hand")).to_have_count(0)
    tab.button("Analyse the game").click()
    tab.page.locator(".ledger .mistakes a").first.click()
    expect_the_mistake(tab)
    best = game.get("/hands/1/analysis")["decisions"][1]["options"][0]
    expect(tab.page.locator(".worths .gain").first).to_have_text(f"{best['value']:+.2f}")


def test_luck_and_ratings_stand_beside_the_results(visit, club):
    game = club.open(players=["Ann", "Ben", "Cy"])
    game.make(deal("AH KH QH", "2S 3S 4S", "2C 3C 4C", dealer=2, turn_up="7H"))
    game.make(declare(0, "stand"), declare(1, "stand"), declare(2, "pass"))
    cards = enumerate(["AH", "2S", "KH", "3S", "QH", "4S"])
    game.make(*(play(at % 2, card) for at, card in cards), CLOSE)
    path = f"/players/{game.players[0]}"
    wait_until(lambda: club.reader.get(f"/v1{path}/stats")["luck"]["hands"])
    stats = club.reader.get(f"/v1{path}/stats")
    interval = "{low:+.1f} to {high:+.1f}".format(**stats["rating"]).replace("-", "\u2212")

    tab = visit(path, club.reader)
    luck, _, rating = (tab.page.locator(".luck .panel").nth(at) for at in range(3))
    expect(luck).to_contain_text(f"{stats['luck']['chips']:+.0f}known for 1 of 1 hand")
    expect(rating).to_contain_text(interval)
    tab.link("Leaderboard").click()
    expect(tab.page.get_by_role("row", name="Ann")).to_contain_text(interval)

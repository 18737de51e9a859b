import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.pages.tabs import ON_A_PHONE, expect_cards

pytestmark = pytest.mark.browser

TABLE = "rules: classic\nplayers: Ann, Ben, Cy, Di\npool: 9\n"
DEAL = "deal: Di\nturn-up: 7H\nAnn: stand\nBen: pass\nCy: miss\nDi: stand\n"
REVOKE = DEAL + "trick: AH 2H 5S\ntrick: 9C KC 3C\ntrick: QD 8H 4D\n"


def judge(tab, record):
    tab.field("The hand, as it was played").fill(record)
    tab.button("Judge this hand").click()
    return tab.page.locator("#verdict")


def test_the_example_shows_its_finding_with_no_key(visit):
    tab = visit("/")
    expect(tab.page.locator("#verdict h2")).to_have_text("Illegal")
    example = tab.field("The hand, as it was played").input_value()
    expect(judge(tab, "")).to_contain_text("Nothing to judge")

    expect(judge(tab, example)).to_contain_text(re.compile("Line 13: Di played .* heart lead"))
    expect_cards(tab.trick, "AH 2H QS")
    expect(tab.trick.locator("li").last).to_contain_text("Illegal")
    expect_cards(tab.seat("Di"), "?? 8H")
    played, legal, proof = tab.page.locator(".exhibit").all()
    for exhibit, cards in [(played, "QS"), (legal, "8H"), (proof, "8H")]:
        expect_cards(exhibit, cards)
    expect(tab.page.locator(".finding")).to_contain_text("Di pays a fine of 3 chips")
    expect(tab.page.locator(".finding")).to_contain_text("What it changedHad Di followed suit")

    proof.click()
    expect_cards(tab.trick, "QD 8H")
    tab.button("Finding at move 8").click()
    expect_cards(tab.trick, "AH 2H QS")


def test_each_verdict_is_told_and_a_fault_leads_to_its_line(visit):
    tab = visit("/")
    expect(judge(tab, TABLE + REVOKE.replace("8H", "8D"))).to_contain_text("Legal")
    expect(judge(tab, TABLE + DEAL + "Ann: AH")).to_contain_text("Undecided")
    expect(judge(tab, TABLE)).to_contain_text("No hand is dealt")
    expect(judge(tab, TABLE + REVOKE + "settle: won=12 0 0 0")).to_contain_text("Line 13")
    expect(tab.page.get_by_role("heading", name="Wrong settlement")).to_be_visible()

    expect(judge(tab, TABLE + DEAL + "Cy: AH")).to_contain_text("InvalidLine 10")
    expect(tab.caption).to_have_text("Di stands.")

    with tab.failed_requests():
        verdict = judge(tab, TABLE + DEAL.replace("Ann", "Anne"))
        expect(verdict).to_contain_text(re.compile("Line 6: Anne: stand .*Did you mean Ann"))
        expect(tab.caption).to_have_count(0)
        tab.button("Line 6").click()
        selection = "box => box.value.slice(box.selectionStart, box.selectionEnd)"
        assert tab.field("The hand, as it was played").evaluate(selection) == "Anne: stand"
        expect(judge(tab, '{"rules": "classic"}')).to_contain_text("/players")


def test_a_link_carries_a_long_record_to_the_hand_with_the_finding(visit):
    tab = visit("/")
    judge(tab, TABLE + "report: Ann 3, Ben 0, dealer=Cy\n" + REVOKE)
    tab.button("Copy a link to it").click()

    other = visit(tab.field("Link").input_value())
    expect(other.field("Hand")).to_have_value("2")
    expect_cards(other.trick, "AH 2H 5S")
    other.button("Previous hand").click()
    expect(other.caption).to_have_text("Only the tricks were written down. Ann took 3.")
    assert not any("Ann" in url.partition("#")[0] for url in other.requested)


def test_what_is_typed_outlasts_a_reload_and_no_old_verdict_stands_beside_it(visit):
    tab = visit(f"/#{urlencode({'record': TABLE + REVOKE})}")
    verdict, box = tab.page.locator("#verdict"), tab.field("The hand, as it was played")
    expect(verdict).to_contain_text("Illegal")
    box.fill(mended := TABLE + REVOKE.replace("8H", "8D"))
    expect(verdict).to_contain_text("The hand has changed")
    expect(tab.caption).to_have_count(0)
    tab.page.reload()
    expect(box).to_have_value(mended)
    expect(verdict.locator("h2")).to_have_text("Legal")
    expect(judge(tab, TABLE).locator("h2")).to_have_text("No hand to judge")
    judge(tab, "")
    tab.button("bring back the example").click()
    expect(verdict.locator("h2")).to_have_text("Illegal")


def test_on_a_phone_the_verdict_and_remedy_are_in_view_and_copy_with_their_suits(device):
    tab = device(**ON_A_PHONE).visit(f"/#{urlencode({'record': TABLE + REVOKE})}")
    verdict = tab.page.locator(".verdict")
    expect(verdict).to_contain_text("Di pays a fine of 3 chips")
    expect(verdict).to_be_in_viewport(ratio=0.99)
    verdict.select_text()
    copied = tab.page.evaluate("String(getSelection())")
    assert "Di played 5♠ to a heart lead while holding 8♥" in copied


def test_a_pasted_sheet_is_asked_for_its_rules(visit):
    tab = visit("/")
    with tab.failed_requests():
        verdict = judge(tab, "Date,Ann,Ben,Cy\n6 March 2026,2,1,0\n13 March 2026,0,0,3\n")
        expect(verdict).to_contain_text("Ann \u22122, Ben +1, Cy \u22123")
        tab.choose("Rules", "Classic")
        expect(verdict).to_contain_text("Ann \u22121, Ben +1, Cy \u22123")
        tab.choose("Game", "2 of 2: 13 Mar 2026")
        expect(verdict).to_contain_text("Cy +3")
        tab.check()
        expect(judge(tab, TABLE + REVOKE)).to_contain_text("Illegal")
    expect(tab.text("About this score sheet")).to_have_count(0)

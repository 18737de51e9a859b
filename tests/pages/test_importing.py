"""Bringing in a file from the pages."""

import pytest
from playwright.sync_api import expect

from tests.pages.tabs import ON_A_PHONE

pytestmark = pytest.mark.browser

SHEET = "Date,Anne,Ben,Cy\n03/04/2026,2,1,0\n,-,3,0\n05/04/2026,1,-,2\n"
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def choose_file(tab, name, text):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": text.encode("cp1252")}
    tab.page.locator("[type=file]").set_input_files(file)


def test_a_sheet_is_understood_and_settled_before_anything_is_stored(device, club):
    ann = club.writer.post("/v1/players", {"name": "Ann"})["id"]
    tab = device(**ON_A_PHONE).visit("/import", club.writer)
    games = tab.page.locator(".imported > li")
    with tab.failed_requests():
        choose_file(tab, "spring.csv", SHEET)
        expect(tab.text("could be 4 March 2026 or 3 April 2026").first).to_be_in_viewport()
    tab.check()
    tab.button("Answer this").click()
    expect(tab.page.locator("[name=date_order]")).to_be_focused()
    tab.choose("03/04/2026 would be", "3 April")
    expect(games).to_contain_text(["3 Apr 2026New2 hands.", "5 Apr 2026New1 hand."])
    expect(games.first).to_contain_text("Anne is a new player, but the club already has Ann")
    tab.choose("Anne", "The club's Ann")
    expect(games.first).not_to_contain_text("Anne")
    tab.field("Tags, with commas between").fill("Spring")
    expect(tab.button("Store 2 games")).to_be_visible()
    tab.check()
    assert (club.reader.items("/v1/games"), len(club.reader.items("/v1/players"))) == ([], 1)

    tab.button("Store 2 games").dblclick()
    expect(tab.text("2 new games stored.")).to_be_in_viewport()
    assert len(club.reader.items("/v1/games", player=ann, tag="Spring", status="closed")) == 2

    choose_file(tab, "spring.csv", SHEET.replace("1,-,2", "2,-,1"))
    expect(games).to_contain_text(["Already there", "Corrects a stored game"])
    expect(tab.text("New names")).to_have_count(0)
    tab.button("Store 1 game").click()
    tab.button("Correct and store").click()
    expect(tab.text("1 stored game changed and 1 game already there.")).to_be_visible()
    assert len(club.reader.items("/v1/games")) == 2


def test_dropped_notation_stores_its_good_games_once_a_shared_name_is_settled(visit, club):
    for number in ("m1", "m2"):
        meant = club.writer.post("/v1/players", {"name": "Ann", "external_id": number})["id"]
    header = "rules: three-card\nplayers: Ann, Ben, Cy\ndate: 2026-03-0{}\nreport: {}\n\n"
    tab = visit("/import", club.writer)
    expect(tab.text("Choose a file")).to_be_visible()
    tab.page.evaluate(DROP, ["season.loo", header.format(6, "2 1 0") + header.format(7, "2 2 2")])
    expect(tab.text("2 games refused.")).to_be_visible()
    tab.choose("Ann", "The club's Ann (m2)")
    expect(tab.page.locator(".imported > li").last).to_contain_text("The tricks add up to 6")
    tab.button("Store 1 game").click()
    expect(tab.text("1 new game stored and 1 game refused.")).to_be_visible()
    assert len(club.reader.items("/v1/games", player=meant)) == 1


def test_a_sheet_of_money_in_a_text_file_is_asked_about(visit, club):
    tab = visit("/import", club.writer)
    with tab.failed_requests():
        choose_file(tab, "cash.txt", "Date,Zoë,Ben,Cy\n6 March 2026,-£0.60,£0.90,-£0.30\n")
        expect(tab.page.locator("[name=cells]")).to_have_attribute("aria-invalid", "true")
        tab.choose("Its cells hold", "Chips or money won and lost")
        tab.field("If money, a chip is worth").fill("0.10")
        expect(tab.page.locator(".imported")).to_contain_text("Zoë \u22126, Ben +9, Cy \u22123")
        choose_file(tab, "next.csv", "Date,Ann,Ben,Cy\n6 March 2026,2,1,0\n")
        expect(tab.page.locator(".imported")).to_contain_text("1 hand.")

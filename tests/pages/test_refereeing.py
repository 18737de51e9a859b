"""The referee's desk: disputes, rulings, corrections, and players' names."""

import pytest
from playwright.sync_api import expect

from tests.pages.scoring import set_tricks, tricks_in
from tests.pages.tabs import ON_A_PHONE
from tests.support.moves import CLOSE, report, ruling

pytestmark = pytest.mark.browser


def nets(game):
    return [seat["net"] for seat in game.get()["seats"]]


def test_a_player_disputes_and_the_referee_rules_after_seeing_the_chips(device, club, friday):
    friday.make(report(1, 1, 1, 0), CLOSE)
    player = device(**ON_A_PHONE).visit(f"/games/{friday.id}", club.as_player(friday.players[0]))
    player.button("Raise a dispute").click()
    player.field("What happened?").fill("<b>Di had a heart</b>")
    player.button("Raise the dispute").dblclick()
    expect(player.page.locator(".disputes")).to_contain_text("1 open dispute")
    expect(player.button("Make a ruling")).to_have_count(0)

    desk = device(color_scheme="dark", **ON_A_PHONE).visit("/club", club.referee)
    desk.link("1 dispute").click()
    expect(desk.page.locator(".dispute")).to_contain_text("Raised by Ann")
    desk.button("Rule on it").click()
    expect(desk.dialog).to_contain_text("Had Di followed suit")
    before = nets(friday)
    desk.button("See what it does").dblclick()
    changes = desk.page.locator(".preview tbody td:nth-child(3)")
    expect(changes).to_have_text(["+1", "+1", "+1", "\u22123", "0"])
    assert nets(friday) == before
    desk.check()

    friday.make(ruling("adjust", delta=[1, -1, 0, 0]))
    with desk.failed_requests():
        desk.button("Make this ruling").click()
        expect(desk.dialog.get_by_role("alert")).to_contain_text("The game is at version")
    desk.button("See what it does").click()
    desk.button("Make this ruling").click()
    expect(desk.text("No dispute is waiting")).to_be_visible()
    assert [now - then for now, then in zip(nets(friday), before, strict=True)] == [2, 0, 1, -3]
    expect(player.page.locator(".contest")).to_contain_text("rules that Di revoked")


def test_a_ruling_is_listed_under_the_hand_in_dispute(visit, club, friday):
    raised = friday.make({"type": "dispute", "hand": 1})["version"]
    friday.make(report(1, 1, 1, 0), ruling("dismiss", dispute=raised))
    tab = visit(f"/games/{friday.id}?hand=2", club.reader)
    expect(tab.page.locator(".moves li").last).to_contain_text("Of hand 1: The referee dismisses")
    expect(tab.page.locator(".contest, .sign")).to_have_count(0)
    tab.button("Previous hand").click()
    expect(tab.page.locator(".contest li")).to_contain_text(["over hand 1", "dismisses"])


def test_chips_are_moved_by_a_ruling_and_a_change_calls_for_another_look(visit, club, evening):
    before, tab = nets(evening), visit(f"/games/{evening.id}", club.referee)
    tab.button("Make a ruling").click()
    tab.field("Move chips from one player to another").check()
    tab.button("See what it does").click()
    expect(tab.button("Make this ruling")).to_be_visible()
    tab.field("Chips").fill("5")
    tab.button("See what it does").click()
    tab.button("Make this ruling").click()
    expect(tab.caption).to_contain_text("Ann pays 5. Ben gets 5.")
    assert nets(evening)[:2] == [before[0] - 5, before[1] + 5]


def test_an_old_hand_is_corrected_by_its_tricks_and_only_by_a_referee(device, club, evening):
    for by in (club.writer, club.referee):
        tab = device(**ON_A_PHONE).visit(f"/games/{evening.id}?hand=1", by)
        tab.button("Correct this hand").click()
        set_tricks(tab, Ben=1, Cy=0)
        with tab.failed_requests():
            tab.button("See what it does").click()
            expect(tab.dialog).to_contain_text("referee key" if by is club.writer else "takes back")
    assert tricks_in(evening)[0] == [2, 0, 1, 0]
    tab.check()
    tab.button("Store the correction").click()
    expect(tab.page.locator(".moves")).to_contain_text("Cy is looed")
    assert [tricks_in(evening)[0], len(tricks_in(evening))] == [[2, 1, 0, 0], 4]


def test_a_mistyped_card_is_corrected_as_text(visit, club, friday):
    friday.make(report(1, 1, 1, 0))
    tab = visit(f"/games/{friday.id}?hand=1", club.referee)
    tab.button("Correct this hand").click()
    box = tab.page.get_by_role("textbox", name="As it should have been written")
    written = box.input_value()
    assert "report" not in written
    with tab.failed_requests():
        box.fill(written.replace("8H", "8X"))
        tab.button("See what it does").click()
        expect(tab.dialog.get_by_role("alert")).to_contain_text("At “trick: QD 8X 4D”")
    box.fill(written.replace("5S", "5H").replace("8H", "8D"))
    tab.button("See what it does").click()
    tab.button("Store the correction").click()
    expect(tab.page.locator(".finding")).to_have_count(0)
    assert friday.get("/audit")["verdict"] == "legal"


def test_details_and_a_seat_are_amended_and_a_game_is_voided_and_restored(visit, club):
    game = club.open(tags=["Here, there"])
    tab = visit(f"/games/{game.id}", club.referee)
    tab.button("Edit the details").click()
    tab.field("Title").fill("The final")
    tab.field("Tags, with commas between").fill("Here, there, Cup")
    tab.check()
    tab.button("Save").click()
    expect(tab.page.locator(".tagged")).to_have_text(["Here, there", "Cup"])
    expect(tab.page.locator("h1")).to_have_text("The final")
    tab.button("Change who had a seat").click()
    tab.choose("The seat written down as", "Cy")
    tab.field("Was really").fill("Eve")
    tab.button("Give them the seat").click()
    expect(tab.seat("Eve")).to_be_visible()
    for verb, badges in (("Void", 1), ("Restore", 0)):
        tab.button(f"{verb} the game").click()
        tab.button(f"{verb} it").click()
        expect(tab.page.locator(".facts .bad")).to_have_count(badges)


def test_players_are_renamed_and_merged_and_an_old_link_names_who_remains(visit, club, evening):
    twin = club.open(players=["Anne", "Eve", "Fay"]).players[0]
    tab = visit("/players", club.referee)
    tab.button("Edit Ann").click()
    tab.field("Name").fill("Ann Lee")
    tab.button("Rename").click()
    tab.button("Edit Anne").click()
    tab.button("Merge with another player").click()
    with tab.failed_requests():
        tab.choose("Anne is really", "Eve")
        tab.button("Merge them").click()
        expect(tab.dialog.get_by_role("alert")).to_contain_text("are two people")
    tab.check()
    tab.choose("Anne is really", "Ann Lee")
    tab.button("Merge them").click()
    expect(tab.button("Edit Anne")).to_have_count(0)

    tab.page.goto(f"/games?player={twin}")
    expect(tab.page.locator("[name=player] :checked")).to_have_text("Ann Lee")
    expect(tab.page.locator(".title")).to_have_count(2)

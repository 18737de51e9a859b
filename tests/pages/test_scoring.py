"""The scorer on a phone, with a signal."""

import pytest
from playwright.sync_api import expect

from tests.pages.scoring import score, set_tricks, tap_cards, tricks_in
from tests.pages.tabs import ON_A_PHONE
from tests.support.clients import Game
from tests.support.moves import FRIDAY_TABLE, report

pytestmark = pytest.mark.browser


@pytest.fixture
def scorer(device, club):
    return lambda game, by=None: device(**ON_A_PHONE).visit(f"/score/{game.id}", by or club.writer)


def test_an_evening_from_choosing_the_rules_to_who_pays_whom(device, club):
    club.writer.post("/v1/players", {"name": "Ben"})
    tab = device(**ON_A_PHONE).visit("/score", club.writer)
    tab.button("Ben").click()
    tab.field("Add a player").fill("Ann")
    tab.button("Add").click()
    tab.button("Move Ann up").click()
    with tab.failed_requests():
        tab.button("Start scoring").click()
        expect(tab.text("Loo needs three players or more, not 2.")).to_be_in_viewport()
    tab.field("Add a player").fill("Cy")
    tab.text("House rules").click()
    tab.choose("The pool is shared", "By the trick")
    tab.choose("A loo costs", "A number of chips")
    tab.field("A loo costs, in chips").fill("6")
    tab.check()
    tab.button("Start scoring").click()

    score(tab, 1, Ann=2, Ben=1, Cy=0)
    expect(tab.page.locator(".purses li")).to_have_text(
        ["Pool 6", "Ann \u22121", "Ben +1", "Cy \u22126"]
    )
    tab.button("Join or leave").click()
    tab.choose("On the left of", "Ann")
    tab.field("Their name").fill("Di")
    tab.check()
    tab.button("Add").click()
    score(tab, 2, Di=3, Ben=0)
    tab.button("Join or leave").click()
    tab.button("Cy leaves").click()
    expect(tab.page.locator(".trick-line .name")).to_have_text(["Ann", "Di", "Ben"])
    tab.check()
    tab.button("End the evening").click()
    tab.button("End it").click()

    expect(tab.page.locator(".winners")).to_have_text("Di wins.")
    [game] = (Game(club, each) for each in club.reader.items("/v1/games"))
    assert {"payout": "per_trick", "loo": 6}.items() <= game.get()["rules"].items()
    owed = club.reader.get("/v1/settle-up", game=game.id)["payments"]
    assert len(owed) == 3
    expect(tab.page.locator(".payments li")).to_contain_text(
        [f"{each['from']['name']} pays {each['to']['name']} {each['chips']} chip" for each in owed]
    )
    tab.check()
    tab.button("Reopen").click()
    expect(tab.page.locator(".pad h2")).to_have_text("Hand 3")


def test_a_refused_hand_is_kept_to_be_mended_and_an_undone_one_comes_back(scorer, club):
    tab = scorer(game := club.open())
    with tab.failed_requests():
        score(tab, 1, Ann=2, Ben=2)
        expect(tab.text("The tricks add up to 4, but a hand has 3.")).to_be_in_viewport()
    tab.check()
    set_tricks(tab, Ben=1)
    tab.button("Send it again").click()
    score(tab, 2, Cy=3, Di=0)
    expect(tab.page.locator(".last-hand")).to_contain_text("Hand 2: Cy wins")
    tab.button("Undo").dblclick()
    score(tab, 2, Di="Pass", Ann=0)
    expect(tab.page.locator(".last-hand")).to_contain_text("Ann is looed")
    assert tricks_in(game) == [[2, 1, 0, 0], [0, 0, 3, 0]]


def test_the_chips_and_the_button_stay_in_view_at_a_table_of_ten(scorer, club):
    tab = scorer(club.open(players=[f"Player {n}" for n in range(10)]))
    for name in ("Player 9", "Player 0"):
        set_tricks(tab, **{name: 1})
        for each in (tab.page.locator(".purses"), tab.button("Score the hand")):
            expect(each).to_be_in_viewport(ratio=1)


def test_card_by_card_a_revoke_is_told_at_once_and_ruled_on(scorer, club):
    tab = scorer(game := club.open(**FRIDAY_TABLE), club.referee)
    tab.field("Card by card").check()
    tap_cards(tab, "7H")
    tab.button("Pass").dblclick()
    for choice in ("Take the miss", "Stand", "Stand"):
        tab.button(choice).click()
    tap_cards(tab, "AH 5S 2H KC 3C 9C")
    expect(tab.text("A revoke")).to_have_count(0)
    tap_cards(tab, "QD 8H")
    alarm = tab.page.locator(".verdict")
    expect(alarm).to_contain_text("Di played 5♠ to a heart lead while holding 8♥")
    expect(alarm).to_be_in_viewport()
    assert game.get()["hand"]["declared"] == ["stand", "pass", "miss", "stand"]
    tab.check()

    tab.button("Undo").click()
    expect(alarm).to_have_count(0)
    tap_cards(tab, "8H 4D")
    tab.button("Rule on it").click()
    tab.button("See what it does").click()
    tab.button("Make this ruling").click()
    expect(alarm).to_have_count(0)
    assert game.get("/audit")["findings"][0]["ruling"]


def test_a_late_trump_a_flush_and_tricks_in_place_of_forgotten_cards(scorer, club):
    tab = scorer(game := club.open(rules="classic", players=["Ann", "Ben", "Cy"]))
    expect(tab.page.get_by_role("radio", name="Pass").first).to_be_disabled()
    tab.field("Card by card").check()
    tab.button("Deal").click()
    tap_cards(tab, "9C 2D 3C 5D")
    expect(tab.page.locator(".entries")).to_contain_text("diamonds are trumps")
    tab.field("Tricks").check()
    score(tab, 1, Cy=3)

    tab.field("Card by card").check()
    tab.page.get_by_role("radio", name="hearts").check()
    tab.button("Only the suit is known").click()
    for choice in ("Stand", "Stand", "Pass"):
        tab.button(choice).click()
    tab.button("A flush is shown").click()
    tap_cards(tab, "KH 8H 2H", tab.dialog)
    tab.check()
    tab.button("Enter it").click()
    expect(tab.page.locator(".last-hand")).to_contain_text("Hand 2: A flush. Cy wins")
    assert tricks_in(game)[0] == [0, 0, 3]


def test_a_draw_is_entered_as_a_count(scorer, club):
    tab = scorer(game := club.open(rules="irish", players=["Ann", "Ben", "Cy"]))
    tab.field("Card by card").check()
    tap_cards(tab, "2D")
    for choice in ("Stand", "Pass", "Stand", "2", "0"):
        tab.button(choice).click()
    expect(tab.page.locator(".prompt")).to_have_text("Ben leads")
    assert [len(event["discard"]) for event in game.events()[-2:]] == [2, 0]


def test_tapped_tricks_go_with_another_scorers_hand_but_outlast_a_dispute_and_a_reload(
    scorer, club
):
    tab = scorer(game := club.open())
    set_tricks(tab, Ann=3, Ben=0)
    game.make(report(3, 0, None, None))
    expect(tab.text("the tricks tapped for it are cleared")).to_be_visible()
    tab.button("Score the hand").click()
    expect(tab.text("Tap the tricks")).to_be_visible()
    set_tricks(tab, Cy=2)
    tab.page.reload()
    game.make({"type": "dispute"})
    expect(tab.page.locator(".entries")).to_contain_text("A dispute is raised")
    score(tab, 2, Di=1)
    expect(tab.page.locator(".last-hand")).to_contain_text("Hand 2")
    assert tricks_in(game)[1] == [0, 0, 2, 1]


def test_a_double_tap_that_ends_the_evening_does_not_reach_what_lies_beneath(scorer, club):
    tab = scorer(club.open())
    tab.button("End the evening").click()
    is_in_reach = """(confirm) => new Promise((resolve) => {
      confirm.closest("dialog").addEventListener("close", () => {
        const {x, y} = document.querySelector(".foot button").getBoundingClientRect();
        resolve(document.elementFromPoint(x + 9, y + 9).matches("button"));
      });
      confirm.click();
    })"""
    assert not tab.button("End it").evaluate(is_in_reach)
    expect(tab.button("Reopen")).to_be_visible()

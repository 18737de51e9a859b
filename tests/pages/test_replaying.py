import random
import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from lanterloo.domain import audit
from lanterloo.domain.notation import read_record
from tests.pages.tabs import PHONE, expect_cards
from tests.support.moves import deal, declare, play, report, ruling

pytestmark = pytest.mark.browser


def moves(tab):
    return tab.page.locator(".moves li > :first-child")


def test_a_stored_hand_steps_by_button_key_and_slider(visit, club, friday):
    tab = visit(f"/games/{friday.id}?hand=1&version=2", club.reader)
    expect(tab.page).to_have_title("Friday at the Crown · Lanterloo")
    expect_cards(tab.seat("Ann"), "AH 9C 4D")
    expect_cards(tab.seat("Ben"), "?? ?? ??")
    expect_cards(tab.page.locator(".turn-up"), "7H")
    expect_cards(tab.page.locator(".miss"), "?? ?? ??")
    expect(tab.seat("Di").get_by_role("img", name="Dealer")).to_be_visible()
    expect(tab.pool).to_have_text("12")

    tab.button("Next move").click()
    expect(tab.seat("Ann")).to_contain_text("Stands")
    tab.page.keyboard.press("ArrowRight")
    expect(tab.caption).to_have_text("Ben passes.")
    expect_cards(tab.seat("Ben"), "")
    tab.page.keyboard.press("ArrowLeft")
    expect(tab.caption).to_have_text("Ann stands.")
    tab.field("Move").fill("10")
    expect_cards(tab.trick, "9C KC 3C")
    expect(tab.seat("Cy").get_by_role("img", name="1 trick")).to_be_visible()

    expect(tab.page).to_have_url(re.compile(r"\?hand=1&version=12$"))
    tab.page.reload()
    expect_cards(tab.trick, "9C KC 3C")

    tab.field("Move").fill("12")
    tab.button("Play").click()
    expect(tab.caption).to_have_text("Ann, Cy and Di win 4 each.")
    expect_cards(tab.trick, "QD 8H 4D")
    expect(tab.pool).to_have_text("0")
    expect(tab.seat("Cy")).to_contain_text("+4")


def test_chips_move_at_the_settlement_unless_motion_is_unwelcome(visit, club, friday):
    tab = visit(f"/games/{friday.id}?hand=1", club.reader)
    step = "button => (button.click(), document.querySelectorAll('.flying').length)"
    for motion, chips in [("reduce", 0), ("no-preference", 12)]:
        tab.page.emulate_media(reduced_motion=motion)
        tab.field("Move").fill("13")
        assert tab.button("Next move").evaluate(step) == chips
    expect(tab.page.locator(".flying")).to_have_count(0)


def test_a_finding_comes_with_its_dispute_and_ruling(visit, club, friday):
    friday.make(report(2, 0, 1, 0))
    dispute = friday.make({"type": "dispute", "hand": 1, "seat": 0, "note": "<b>She had one</b>"})
    friday.make({"type": "close"})

    tab = visit(f"/games/{friday.id}", club.reader)
    expect(tab.page.locator(".disputes")).to_have_text("1 open dispute: see hand 1")
    expect_cards(tab.trick, "AH 2H 5S")
    expect(tab.page.locator("blockquote")).to_have_text("<b>She had one</b>")

    friday.make(ruling("revoke", hand=1, seat=3, dispute=dispute["version"], note="So she did."))
    tab.page.reload()
    expect(tab.page.locator(".contest li")).to_contain_text(
        ["Ann raises a dispute over hand 1.", "rules that Di revoked. Di pays 3."]
    )
    expect(tab.page.locator(".finding")).to_contain_text("Ruled on")
    expect(tab.page.locator(".disputes")).to_be_empty()


def test_what_happens_between_hands_is_part_of_the_replay(visit, club):
    game = club.open(rules="irish", players=["Ann", "Ben", "Cy"])
    game.make(deal(turn_up="2D"), declare(1, "stand"), declare(2, "pass"), declare(0, "stand"))
    game.make(
        {"type": "exchange", "seat": 1, "discard": ["??", "??"]},
        {"type": "exchange", "seat": 0, "discard": []},
        {"type": "show", "seat": 0, "cards": ["AS"]},
        ruling("misdeal"),
    )
    mistake = game.make({"type": "leave", "seat": 0})
    game.make({"type": "retract", "to": mistake["version"] - 1})
    game.make({"type": "join", "player": "Di"}, {"type": "leave", "seat": 1})
    game.make(ruling("adjust", delta=[2, 0, -2, 0]), {"type": "close"}, ruling("void"))

    tab = visit(f"/games/{game.id}", club.reader)
    expect(moves(tab)).to_have_text(
        [
            "Ann deals and turns up 2♦.",
            *("Ben stands.", "Cy passes.", "Ann stands."),
            "Ben discards 2 cards and draws 2 cards.",
            "Ann keeps every card.",
            "Ann shows A♠.",
            "The referee rules a misdeal.",
            "The hand is thrown in. Ann pays 3.",
            "Di sits down.",
            "Ben leaves the table.",
            "The referee adjusts the chips. Cy pays 2. Ann gets 2.",
            "The game is closed. Di wins.",
            "The referee voids the game, which now counts in no statistics.",
        ]
    )
    moves(tab).nth(6).click()
    expect(tab.seat("Ann").get_by_role("img", name="ace of spades")).to_be_visible()
    tab.button("Last move").click()
    expect(tab.seat("Di")).to_contain_text("Winner")
    expect(tab.seat("Ben")).to_have_count(0)


def test_a_late_trump_is_turned_and_a_flush_takes_the_pool(visit, club):
    game = club.open(rules="classic", players=["Ann", "Ben", "Cy"])
    game.make(deal(), play(1, "9C"), play(2, "2D"), play(0, "3C"), {"type": "turn", "card": "5D"})
    game.make(play(2, "AD"), play(0, "2S"), play(1, "3S"), play(2, "KD"), play(0, "4S"))
    game.make(play(1, "5S"), deal(None, None, "KH 8H 2H", turn_up="7H"))
    game.make(declare(2, "stand"), declare(0, "stand"), declare(1, "pass"), {"type": "settle"})

    tab = visit(f"/games/{game.id}?hand=1&version=5", club.reader)
    expect(tab.page.locator(".turn-up")).to_have_text("No trump")
    tab.button("Next move").click()
    expect(tab.caption).to_have_text("5♦ is turned, so diamonds are trumps. Cy takes the trick.")
    expect_cards(tab.page.locator(".turn-up"), "5D")

    tab.page.keyboard.press("Shift+ArrowRight")
    expect(tab.field("Hand")).to_have_value("2")
    expect(moves(tab).last).to_have_text("A flush. Cy wins 9. Ann is looed for 3.")
    tab.button("Last move").click()
    expect_cards(tab.seat("Cy"), "KH 8H 2H")
    expect(tab.seat("Ann")).to_contain_text("Looed \N{MINUS SIGN}3")


def test_cards_that_a_ruling_takes_back_return_to_the_hand(visit, club):
    game = club.open(players=["Ann", "Ben", "Cy"])
    game.make(deal("2H 3S 4S", "AH KS QS", None, turn_up="7D"))
    game.make(declare(1, "stand"), declare(2, "pass"), declare(0, "stand"), play(1, "AH"))
    game.make(play(0, "3S", as_played=True), ruling("revoke", seat=0))
    game.make(play(0, "2H"), play(1, "KS"), play(0, "3S"))

    tab = visit(f"/games/{game.id}?hand=1", club.reader)
    expect(tab.trick).to_contain_text("Illegal")
    tab.button("Ruling at move 7").click()
    expect(tab.caption).to_contain_text("The cards are taken back.")
    expect_cards(tab.seat("Ann"), "2H 4S 3S")
    tab.button("Last move").click()
    expect_cards(tab.trick, "KS 3S")
    expect(tab.trick).not_to_contain_text("Illegal")


def test_a_long_game_is_read_a_part_at_a_time(visit, club, friday):
    friday.make(*[report(3, 0, 0, 0)] * 120)
    tab = visit(f"/games/{friday.id}", club.reader)
    rows = tab.page.locator("[data-hand]")
    expect(rows).to_have_count(50)
    tab.button("Show more").click()
    expect(rows).to_have_count(100)
    tab.field("Hand").fill("77")
    tab.page.keyboard.press("Enter")
    expect(tab.page).to_have_url(re.compile("hand=77&"))
    assert not any("/audit" in url for url in tab.requested)

    tab.button("Search all 121 hands for findings").click()
    tab.link("Hand 1").click()
    expect_cards(tab.trick, "AH 2H 5S")


def test_the_record_and_the_proof_download_and_pass(visit, club, friday, shared_installation):
    tab = visit(f"/games/{friday.id}", club.reader)
    record = read_record(tab.download("Download record").read_text())
    assert [found.card for found in audit(record).findings] == ["5S"]
    shared_installation.run("verify", tab.download("Download proof"))


def test_no_seats_overlap_at_any_size_of_table(visit, club):
    game = club.open("hosted", players=[f"{'Long ' * 12}{n}" for n in range(16)])
    game.play_hand(random.Random(1))
    game.make(*({"type": "leave", "seat": seat} for seat in range(3, 16)))
    tab = visit(f"/games/{game.id}?hand=1", club.referee)
    last = moves(tab).last
    expect(last).to_contain_text("leaves the table")
    count = moves(tab).count()
    boxes = "all => all.map(each => each.getBoundingClientRect().toJSON())"

    for size in ({"width": 1280, "height": 800}, PHONE):
        tab.page.set_viewport_size(size)
        for at in [0, *range(count - 15, count)]:
            tab.field("Move").fill(str(at))
            parts = tab.page.locator(".plate, .seat .fan > :last-child, .spot, .trick li")
            for a, b in combinations(parts.evaluate_all(boxes), 2):
                across = min(a["right"], b["right"]) - max(a["left"], b["left"])
                down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
                # A seat's cards are tucked 6 pixels behind its own name.
                assert min(across, down) < 7, (size, at)
            assert not tab.scrolls_sideways()


def test_at_ten_seats_on_a_phone_the_buttons_stay_where_they_are(visit, club):
    game = club.open("hosted", players=[f"Player {n}" for n in range(10)])
    game.make(deal(dealer=9), *(declare(seat, "stand") for seat in range(10)))
    game.play_hand(random.Random(1))
    game.make(*({"type": "leave", "seat": seat} for seat in range(6)))
    tab = visit(f"/games/{game.id}?hand=1", club.referee)
    tab.page.set_viewport_size(PHONE)
    tab.page.reload()
    expect(moves(tab).last).to_contain_text("leaves the table")
    step = "button => (button.click(), button.getBoundingClientRect().top + scrollY)"
    assert len({tab.button("Next move").evaluate(step) for _ in range(moves(tab).count())}) == 1


def test_the_arrow_keys_step_after_choosing_a_view_or_typing_a_hand(visit, club, friday):
    friday.make(report(1, 1, 1, 0))
    tab = visit(f"/games/{friday.id}?hand=2", club.reader)
    tab.field("Hand").fill("1")
    tab.page.keyboard.press("Enter")
    expect_cards(tab.trick, "AH 2H 5S")
    tab.page.keyboard.press("ArrowLeft")
    expect_cards(tab.trick, "AH 2H")
    tab.page.get_by_role("combobox", name="View").focus()
    tab.page.keyboard.press("ArrowDown")
    expect_cards(tab.seat("Ann"), "?? ??")
    tab.page.keyboard.press("ArrowLeft")
    expect_cards(tab.trick, "AH")
    expect(tab.page).to_have_url(re.compile("view=public"))


def test_a_spectator_is_warned_of_a_record_that_hidden_cards_leave_invalid(visit, club):
    game = club.open(public=True, players=["Ann", "Ben", "Cy"])
    game.make(deal("2H 3S 4S", "AH KS QS", None, turn_up="7D"))
    game.make(declare(1, "stand"), declare(2, "pass"), declare(0, "stand"), play(1, "AH"))
    game.make(play(0, "3S", as_played=True), ruling("revoke", seat=0))
    tab = visit(f"/games/{game.id}")
    assert audit(read_record(tab.download("Download record").read_text())).verdict == "invalid"
    expect(tab.page.locator(".warning")).to_contain_text("This copy is invalid from line")

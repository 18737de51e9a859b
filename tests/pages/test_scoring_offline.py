"""The scorer with no signal, with answers that are lost, and through a restart of the server."""

import pytest
from playwright.sync_api import expect

from tests.pages.scoring import expect_signal, score, set_tricks, tap_cards, tricks_in
from tests.pages.tabs import ON_A_PHONE
from tests.support.clients import Game
from tests.support.moves import deal, declare, report

pytestmark = pytest.mark.browser


@pytest.fixture
def phone(device):
    return device(**ON_A_PHONE)


def ready(tab):
    """Waits until the browser has kept the pages."""
    tab.page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    return tab


def lose_the_answer(route):
    route.fetch()
    route.abort()


def test_hands_and_seats_outlast_a_reload_with_no_signal_and_catch_up(phone, club):
    game = club.open()
    tab = ready(phone.visit(f"/score/{game.id}", club.writer))
    score(tab, 1, Ann=3, Ben=0)
    expect(tab.page.locator(".last-hand")).to_contain_text("Hand 1")
    with phone.offline():
        score(tab, 2, Ben=2, Cy=1)
        score(tab, 3, Di=3, Cy=0)
        tab.button("Undo").click()
        score(tab, 3, Cy="Pass", Ann=0)
        tab.button("Join or leave").click()
        tab.field("Their name").fill("Eve")
        tab.button("Add").click()
        tab.page.reload()
        expect_signal(tab, "No signal")
        score(tab, 4, Eve=2, Ann=1)
        expect(tab.page.locator(".last-hand")).to_contain_text("do not yet count 3 hands")
        tab.check()
        game.make({"type": "dispute", "hand": 1})
    with phone.expecting_failures():
        expect_signal(tab, "Saved")
    assert tricks_in(game) == [[3, 0, 0, 0], [0, 2, 1, 0], [0, 0, 0, 3], [1, 0, 0, 0, 2]]


def test_an_evening_begins_and_ends_with_no_signal_and_outlasts_its_tab(phone, club):
    tab = ready(phone.visit("/score", club.writer))
    expect(tab.field("Add a player")).to_be_visible()
    with phone.offline():
        tab.page.reload()
        for name in ("Ann", "Ben", "Cy"):
            tab.field("Add a player").fill(name)
            tab.page.keyboard.press("Enter")
        tab.button("Start scoring").click()
        score(tab, 1, Ann=2, Cy=1)
        tab.button("End the evening").click()
        tab.button("End it").click()
        expect(tab.text("The evening is over")).to_be_visible()
        tab.page.set_viewport_size({"width": 1024, "height": 768})
        tab.button("Forget key").click()
        expect(tab.page.locator("h1")).to_have_text("This needs a key")
        tab.page.close()

    later = phone.visit("/club", club.writer)
    later.page.locator(".warning a").click()
    expect(later.page.locator(".winners")).to_have_text("Cy wins.")
    [listed] = club.reader.items("/v1/games")
    assert tricks_in(Game(club, listed)) == [[2, 0, 1]]


def test_a_hand_that_is_refused_later_holds_up_the_rest_until_it_is_mended(phone, club):
    game = club.open(rules="classic", players=["Ann", "Ben", "Cy"])
    tab = phone.visit(f"/score/{game.id}", club.writer)
    expect_signal(tab, "Saved")
    with phone.offline():
        score(tab, 1, Ann=1, Ben=1, Cy=1)
        score(tab, 2, Ann=2, Ben=1)
        score(tab, 3, Ann=2, Ben=2)
        expect(tab.dialog).to_contain_text("do not add up")
        tab.button("Close").click()
        score(tab, 3, Ben=1)
    with phone.expecting_failures():
        expect(tab.text("Cy cannot pass: after a hand with no loo")).to_be_in_viewport()
    assert len(tricks_in(game)) == 1
    set_tricks(tab, Cy=0)
    tab.button("Send it again").click()
    expect_signal(tab, "Saved")
    assert tricks_in(game) == [[1, 1, 1], [2, 1, 0], [2, 1, 0]]


@pytest.mark.parametrize(("undone", "stored"), [(False, 2), (True, 1)])
def test_a_hand_whose_answer_was_lost_is_stored_once_or_undone(device, club, undone, stored):
    game, phone = club.open(), device(service_workers="block", **ON_A_PHONE)
    game.make(report(1, 1, 1, None))
    tab = phone.visit(f"/score/{game.id}", club.writer)
    tab.page.route("**/events", lose_the_answer)
    with phone.expecting_failures():
        score(tab, 2, Ann=3, Ben=0)
        expect_signal(tab, "No signal")
        assert len(tricks_in(game)) == 2
        if undone:
            tab.button("Undo").click()
        tab.page.reload()
        expect_signal(tab, "No signal")
        tab.page.unroute_all(behavior="ignoreErrors")
        expect_signal(tab, "Saved")
    assert len(tricks_in(game)) == stored


def test_tricks_replace_a_hand_whose_cards_were_cut_off(phone, club):
    game = club.open(players=["Ann", "Ben", "Cy"])
    game.make(report(1, 1, 1))
    tab = phone.visit(f"/score/{game.id}", club.writer)
    tab.field("Card by card").check()
    tap_cards(tab, "7H")
    expect(tab.button("Stand")).to_be_visible()
    with phone.offline():
        expect(tab.text("These tricks take the place of the cards")).to_be_visible()
        score(tab, 2, Cy=3, Ann=0)
        score(tab, 3, Ben=2, Ann=1)
    with phone.expecting_failures():
        expect_signal(tab, "Saved")
    assert tricks_in(game) == [[1, 1, 1], [0, 0, 3], [1, 2, 0]]


def test_a_hand_that_another_scorer_has_entered_is_not_added_unasked(phone, club):
    game = club.open()
    tab = phone.visit(f"/score/{game.id}", club.writer)
    expect_signal(tab, "Saved")
    with phone.offline():
        score(tab, 1, Ann=3, Ben=0)
        score(tab, 2, Cy=2, Di=1)
        game.make(report(3, 0, None, None))
    with phone.expecting_failures():
        expect(tab.text("Somebody else has scored")).to_be_visible()
    tab.button("Drop it").click()
    tab.button("Send it again").click()
    expect_signal(tab, "Saved")
    assert tricks_in(game) == [[3, 0, 0, 0], [0, 0, 2, 1]]


def test_two_tabs_share_one_queue(phone, club):
    game = club.open()
    first, second = (phone.visit(f"/score/{game.id}", club.writer) for _ in range(2))
    for tab in (first, second):
        expect_signal(tab, "Saved")
    with phone.offline():
        score(first, 1, Ann=3, Ben=0)
        score(second, 2, Cy=2, Di=1)
    with phone.expecting_failures():
        for tab in (first, second):
            expect(tab.page.locator(".last-hand")).to_contain_text("Hand 2: Cy and Di")
    assert tricks_in(game) == [[3, 0, 0, 0], [0, 0, 2, 1]]


def test_scoring_goes_on_through_a_restart_of_the_server(device, shared_installation, club):
    game = club.open()
    with shared_installation.serving("--workers", "1") as first:
        phone = device(first.url, **ON_A_PHONE)
        tab = ready(phone.visit(f"/score/{game.id}", club.writer))
        score(tab, 1, Ann=3, Ben=0)
        first.kill()
    with phone.expecting_failures():
        tab.page.reload()
        score(tab, 2, Cy=2, Di=1)
        expect_signal(tab, "No signal")
        with shared_installation.serving("--workers", "1", port=first.port):
            expect_signal(tab, "Saved")
            tab.page.close()
    assert tricks_in(game) == [[3, 0, 0, 0], [0, 0, 2, 1]]


def test_a_hand_undone_to_its_last_card_is_replaced_by_its_tricks(phone, club, friday):
    tab = phone.visit(f"/score/{friday.id}", club.writer)
    expect_signal(tab, "Saved")
    with phone.offline():
        expect_signal(tab, "No signal")
        tab.button("Undo").click()
        score(tab, 1, Ann=3, Di=0)
    with phone.expecting_failures():
        expect_signal(tab, "Saved")
    assert tricks_in(friday) == [[3, 0, 0, 0]]


def test_tricks_never_replace_a_hand_that_its_last_move_turned_out_to_finish(device, club):
    game, phone = club.open(players=["Ann", "Ben", "Cy"]), device(service_workers="block")
    game.make(deal(turn_up="7H"), declare(1, "pass"))
    tab = phone.visit(f"/score/{game.id}", club.writer)
    tab.page.route("**/events", lose_the_answer)
    with phone.expecting_failures():
        tab.button("Pass").click()
        expect_signal(tab, "No signal")
        score(tab, 1, Ben=2, Cy=1)
        tab.page.unroute_all(behavior="ignoreErrors")
        expect(tab.text("Hand 1 was finished card by card")).to_be_visible()
    tab.button("Send it again").click()
    expect_signal(tab, "Saved")
    assert tricks_in(game) == [[0, 0, 0], [0, 2, 1]]


def test_a_hand_is_not_added_unasked_beside_one_that_could_not_be_undone(phone, club):
    game = club.open()
    game.make(report(3, 0, None, None))
    tab = phone.visit(f"/score/{game.id}", club.writer)
    expect_signal(tab, "Saved")
    with phone.offline():
        expect_signal(tab, "No signal")
        game.make({"type": "dispute"})
        tab.button("Undo").click()
        score(tab, 1, Ann=2, Ben=1)
    with phone.expecting_failures():
        expect(tab.text("that would undo the dispute")).to_be_visible()
    tab.button("Drop it").click()
    expect(tab.text("The undo before this could not be made")).to_be_visible()
    assert tricks_in(game) == [[3, 0, 0, 0]]


def test_an_opening_whose_answer_was_lost_is_found_under_another_key(device, club):
    phone = device(service_workers="block")
    tab = phone.visit("/score", club.writer)
    phone.context.route("**/v1/games", lose_the_answer)
    with phone.expecting_failures():
        for name in ("Ann", "Ben", "Cy"):
            tab.field("Add a player").fill(name)
            tab.page.keyboard.press("Enter")
        tab.button("Start scoring").click()
        score(tab, 1, Ann=2, Cy=1)
        tab.page.close()
        phone.context.unroute_all(behavior="ignoreErrors")
        expect_signal(phone.visit(tab.page.url, club.referee), "Saved")
    [listed] = club.reader.items("/v1/games")
    assert listed["hands"] == 1


def test_undoing_a_leave_with_no_signal_brings_the_player_back_to_the_same_hand(phone, club):
    game = club.open()
    game.make(report(3, 0, None, None), {"type": "leave", "seat": 2})
    tab = phone.visit(f"/score/{game.id}", club.writer)
    expect_signal(tab, "Saved")
    with phone.offline():
        tab.button("Undo").click()
        score(tab, 2, Cy=2, Di=1)
    with phone.expecting_failures():
        expect_signal(tab, "Saved")
    assert tricks_in(game) == [[3, 0, 0, 0], [0, 0, 2, 1]]

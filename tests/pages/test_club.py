"""A club's games, its leaderboard and its players."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.pages.tabs import PHONE
from tests.support.moves import report, tally

pytestmark = pytest.mark.browser


@pytest.fixture
def season(club):
    """Two games, in each of which Ann is looed once. Gives her id."""
    march = club.open(title="March", played_on="2026-03-06")
    march.make(report(3, 0, None, None), report(0, 3, None, None), {"type": "close"})
    april = club.open(title="April", played_on="2026-04-03", players=["Ann", "Ben", "Eve"])
    april.make(report(None, 2, 1), report(0, 3, None), {"type": "dispute", "hand": 1})
    return march.opened["seats"][0]["player"]["id"]


def test_an_empty_club_says_how_to_begin(visit, club):
    tab = visit("/games", club.reader)
    expect(tab.page.locator(".notice")).to_contain_text("lanterloo demo")
    tab.link("Leaderboard").click()
    expect(tab.page.locator(".notice")).to_contain_text("Nobody has played yet")
    tab.page.goto(f"/players/{club.writer.post('/v1/players', {'name': 'Ann'})['id']}")
    expect(tab.page.locator(".notice")).to_contain_text("No hands yet")


def test_games_are_listed_latest_first_and_filtered(visit, club, season):
    tab = visit("/games", club.reader)
    titles = tab.page.locator(".title")
    expect(titles).to_have_text(["April", "March"])
    tab.choose("Player", "Di")
    tab.button("Apply").click()
    expect(titles).to_have_text(["March"])
    tab.choose("Disputes", "Open disputes")
    tab.button("Apply").click()
    expect(tab.page.locator(".notice")).to_contain_text("Nothing matches")


def test_tags_narrow_the_games_the_leaderboard_and_a_players_page(visit, club, season):
    club.open(title="May", tags=["Spring", "Away & home"]).make(tally(7, -7, 0, 0))
    club.open(title="June", tags=["Spring"]).make(tally(1, -1, 0, 0))
    tab = visit("/games", club.reader)
    for label, tag, titles in [
        ("Tag", "Spring", ["June", "May"]),
        ("And tag", "Away & home", ["May"]),
    ]:
        tab.choose(label, tag)
        tab.button("Apply").click()
        expect(tab.page.locator(".title")).to_have_text(titles)
    expect(tab.page.locator(".tagged")).to_have_text(["Spring", "Away & home"])

    tab.page.goto(tab.page.url.replace("/games", "/leaderboard"))
    tab.link("Ann").click()
    expect(tab.page.locator(".tiles .big")).to_have_text(["+7", "0"])
    expect(tab.page.get_by_text("Only chips were written down")).to_be_visible()


def test_the_leaderboard_ranks_as_the_api_does_and_leads_to_hands(visit, club, season):
    tab = visit("/leaderboard", club.reader)
    for by, heading in [("loo_rate", "Loo rate"), ("net", "Net chips")]:
        tab.link(heading).click()
        expect(tab.page.locator("[aria-sort]")).to_have_text(heading)
        entries = club.reader.items("/v1/leaderboard", by=by)
        expect(tab.page.locator(".who")).to_have_text([e["player"]["name"] for e in entries])
        ranks = [f"{e['rank']}{'= tied' * e['tied']}" for e in entries]
        expect(tab.page.locator(".rank")).to_have_text(ranks)
    assert "Eve" in tab.download("Download CSV").read_text()

    tab.page.get_by_role("row", name="Ann").get_by_role("link", name="67%").click()
    expect(tab.page.locator("#hands tbody tr")).to_contain_text(["Looed", "Looed"])


def test_a_players_chart_and_rates_lead_to_their_hands(visit, club, season):
    tab = visit(f"/players/{season}", club.reader)
    hands = tab.page.locator("#hands tbody a")
    loo = club.reader.get(f"/v1/players/{season}/stats")["rates"]["loo"]
    interval = f"{loo['low']:.0%} to {loo['high']:.0%}"
    expect(tab.page.locator(".rates li", has_text="Is looed")).to_contain_text(interval)

    chart = tab.page.get_by_role("img", name=re.compile("running net.*6 Mar 2026 to 3 Apr 2026"))
    chart.click(position={"x": 60, "y": 60})
    expect(hands).to_have_text(["6 Mar 2026, hand 1", "6 Mar 2026, hand 2"])
    hands.last.click()
    expect(tab.page.locator(".moves")).to_contain_text("Ann is looed for 3")
    tab.page.go_back()
    expect(hands).to_have_count(2)

    tab.choose("Against", "Eve")
    tab.button("Apply").click()
    expect(tab.page.locator(".tiles")).to_contain_text("against Eve")
    expect(hands).to_have_text(["3 Apr 2026, hand 1", "3 Apr 2026, hand 2"])


def test_every_count_of_hands_leads_to_that_many(visit, club):
    rng = random.Random(3)
    game = club.open("hosted", rules="classic", players=["Ann", "Ben", "Cy"])
    for _ in range(12):
        game.play_hand(rng)
    player = game.opened["seats"][0]["player"]["id"]
    tab = visit(f"/players/{player}", club.reader)
    expect(tab.page.locator("#hands tbody tr")).to_have_count(12)

    read = (
        "all => all.map(a => [parseInt(a.textContent), new URL(a.href).searchParams.get('hands')])"
    )
    for by in ("Declaration", "Position", "Table size", "Rules", "Trumps held"):
        tab.page.locator(".inline:has-text('By') select").select_option(label=by)
        counts = tab.page.locator("a[href$='#hands']").evaluate_all(read)
        assert len(counts) >= 10
        for count, sample in counts:
            rows = club.reader.get(f"/v1/hands?player={player}&{sample or ''}")["items"]
            assert len(rows) == count, sample


def test_any_name_stays_text_and_fits_a_phone(visit, club):
    names = ["<img src=x onerror=alert(1)>", "W" * 100, '\u202eAnn & "Ben" $main']
    game = club.open("hosted", players=[*names, "Di"], title="<h2>" + "W" * 150, tags=["W" * 50])
    game.play_hand(random.Random(1))
    game.make({"type": "dispute", "note": "<script>" + "W" * 1900})
    *others, erased = (seat["player"]["id"] for seat in game.opened["seats"])
    club.referee.request("DELETE", f"/v1/players/{erased}")

    tab = visit("/", club.referee)
    tab.page.set_viewport_size(PHONE)
    expect(tab.caption).to_be_visible()
    assert not tab.scrolls_sideways()
    main = tab.page.get_by_role("main")
    duel = f"/players/{others[0]}?opponent={others[1]}"
    for path in ("/games", f"/games/{game.id}", "/leaderboard", duel):
        tab.page.goto(path)
        for name in (*names, "Erased player"):
            expect(main).to_contain_text(name)
        expect(tab.page.locator(".loading")).to_have_count(0)
        assert main.locator("img, script, h1 h2").count() == 0
        assert not tab.scrolls_sideways(), path


def test_a_list_keeps_its_order_length_and_place_through_a_reload_and_back(visit, club):
    game = club.open(played_on="2026-03-06")
    game.make(*[report(1, 1, 1, None)] * 60)
    tab = visit(f"/players/{game.players[0]}", club.reader)
    hands = tab.page.locator("#hands tbody a")
    tab.choose("Order", "Newest first")
    expect(hands.first).to_have_text("6 Mar 2026, hand 60")
    tab.button("Show more").click()
    hands.nth(45).scroll_into_view_if_needed()
    tab.page.reload()
    expect(hands.nth(45)).to_be_in_viewport()
    hands.nth(45).click()
    expect(tab.field("Hand")).to_have_value("15")
    tab.choose("Order", "Newest first")
    expect(tab.page.locator("[data-hand] th").first).to_have_text("60")
    tab.page.go_back()
    expect(hands.nth(45)).to_be_in_viewport()
    expect(hands).to_have_count(50)


def test_no_miss_rate_is_stated_from_silence_and_what_pays_adds_up(visit, club, season):
    club.open().make(tally(5, -5, 0, 0))
    tab = visit(f"/players/{season}", club.reader)
    expect(tab.text("The record says nothing of the miss in 4 hands")).to_be_visible()
    expect(tab.text("Takes the miss")).to_have_count(0)
    pays = tab.page.locator(".panel", has_text="What pays")
    expect(pays).to_contain_text("shares of the last pool")
    figures = pays.locator(".gain").all_text_contents()
    *parts, net = (int(figure.replace("\u2212", "-")) for figure in figures)
    assert sum(parts) == net == club.reader.get(f"/v1/players/{season}/stats")["totals"]["net"]

import re

import pytest
from playwright.sync_api import expect

from lanterloo.domain.rules.options import OPTIONS
from lanterloo.service.pages.frame import STATIC, static_path
from lanterloo.service.pages.routes import PAGES
from tests.pages.tabs import ON_A_PHONE, PACKAGES
from tests.support.clients import refusal


@pytest.mark.parametrize("path", [*PAGES, "/games/", "/players/"])
def test_a_page_has_a_strict_policy_and_ignores_stray_parameters(anonymous, path):
    response = anonymous.request("GET", f"{path}?utm_source=chat&utm_source=mail")
    assert (response.status_code, response.headers["Referrer-Policy"]) == (200, "no-referrer")
    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("name", ["none.js", "lib", "..%2Fframe.html", "%00"])
def test_only_the_pages_own_files_are_served(anonymous, name):
    refusal(anonymous.request("GET", f"/static/any/{name}"), 404, "not_found")


def test_a_browser_may_keep_only_the_files_of_this_edition(anonymous):
    script = re.search(r'src="(/static/\w+/pages/home.js)"', anonymous.request("GET", "/").text)[1]
    headers = anonymous.request("GET", script).headers
    assert headers["Content-Type"].startswith("text/javascript")
    assert "max-age=31536000" in headers["Cache-Control"]
    stale = anonymous.request("GET", "/static/older/pages/home.js")
    assert (stale.status_code, stale.headers["Cache-Control"]) == (200, "no-cache")


def test_the_vendored_library_is_the_pinned_one_unchanged():
    assert (STATIC / "vendor/uqr.js").read_bytes() == (PACKAGES / "uqr/dist/index.mjs").read_bytes()


def test_a_wrong_address_is_a_page_for_a_browser_and_a_problem_for_a_program(anonymous):
    browsers = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}
    page = anonymous.request("GET", "/nowhere", browsers)
    assert (page.status_code, "pages/missing.js" in page.text) == (404, True)
    refusal(anonymous.request("GET", "/nowhere"), 404, "not_found")
    for path in ("/v1/nowhere", "/v1/rulesets/"):
        refusal(anonymous.request("GET", path, browsers), 404, "not_found")


@pytest.mark.browser
def test_every_option_of_the_rules_has_plain_words(visit):
    words = visit("/club").page.evaluate(
        "async (path) => (await import(path)).OPTIONS", f"{static_path()}/rules/wording.js"
    )
    assert words.keys() == OPTIONS.keys()
    for name, option in OPTIONS.items():
        assert {value for value, _ in words[name].get("choices", ())} == {*option.choices}, name
        ends = [option.numbers[0], option.numbers[-1]] if option.numbers else None
        assert words[name].get("range") == ends, name


@pytest.mark.browser
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_api_reference_fits_a_phone_has_a_way_back_and_uses_the_key(device, club, scheme):
    club.open(title="Seen from the reference")
    tab = device(color_scheme=scheme, **ON_A_PHONE).visit("/docs", club.reader)
    tab.text("List the club's games").click()
    tab.button("Try it out").click()
    tab.button("Execute").click()
    expect(tab.page.locator(".live-responses-table")).to_contain_text("Seen from the reference")
    paper = tab.page.locator("#reference .swagger-ui").evaluate(
        "e => getComputedStyle(e).background"
    )
    assert ("rgb(18, 23, 20)" in paper) == (scheme == "dark")
    tab.check()
    tab.link("Games").first.click()
    expect(tab.link("Seen from the reference")).to_be_visible()


@pytest.mark.browser
@pytest.mark.parametrize(("scheme", "size"), [("dark", ON_A_PHONE), ("light", {})])
def test_every_page_passes_axe_and_fits(device, club, friday, hosted, scheme, size):
    friday.make({"type": "dispute", "note": "Di had a heart."})
    tab = device(color_scheme=scheme, **size).visit("/", club.owner)
    ids = {"/players": friday.players[0], "/play": hosted.id}
    for path in [*PAGES, "/games/"]:
        tab.page.goto(path.replace("<_id>", ids.get(path.rpartition("/")[0], friday.id)))
        expect(tab.page.get_by_role("heading", level=1)).to_be_visible()
        expect(tab.page.locator(".loading, .notice[role=alert]")).to_have_count(0)
        tab.check()

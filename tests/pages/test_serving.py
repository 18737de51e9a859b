import re

import pytest
from playwright.sync_api import expect

from tests.support.clients import refusal


@pytest.mark.parametrize("path", ["/", "/games", "/games/any", "/leaderboard", "/players/any"])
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


@pytest.mark.browser
def test_the_api_reference_is_drawn_with_no_outside_network(visit):
    tab = visit("/docs")
    expect(tab.page.get_by_text("Judge a record")).to_be_visible()

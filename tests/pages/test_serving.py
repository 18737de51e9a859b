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
    refusal(anonymous.request("GET", f"/static/{name}"), 404, "not_found")


def test_a_file_that_has_not_changed_is_not_sent_again(anonymous):
    first = anonymous.request("GET", "/static/lib/api.js")
    assert first.headers["Content-Type"].startswith("text/javascript")
    again = anonymous.request("GET", "/static/lib/api.js", {"If-None-Match": first.headers["ETag"]})
    assert again.status_code == 304


def test_the_api_reference_is_drawn_with_no_outside_network(visit):
    tab = visit("/docs")
    expect(tab.page.get_by_text("Judge a record")).to_be_visible()

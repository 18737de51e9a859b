"""Pages on other origins."""

import pytest

APP = "https://app.example.org"
HEADERS = ("Authorization", "Content-Type", "Idempotency-Key", "If-Match", "Last-Event-ID")
ASKING = {
    "Access-Control-Request-Method": "POST",
    "Access-Control-Request-Headers": ", ".join(HEADERS),
}


def granted(response):
    return {k: v for k, v in response.headers.items() if k.startswith("access-control-")}


def test_cors_is_off_until_origins_are_configured(anonymous):
    assert not granted(anonymous.request("GET", "/v1/rulesets", {"Origin": APP}))
    assert not granted(anonymous.request("OPTIONS", "/v1/games", {"Origin": APP} | ASKING))


def test_a_preflight_needs_no_credential_and_allows_the_apis_headers(configured):
    client = configured(cors_origins=f"http://localhost:3000, {APP}").anonymous
    response = client.request("OPTIONS", "/v1/games", {"Origin": APP} | ASKING)
    assert response.is_success
    assert granted(response)["access-control-allow-origin"] == APP
    assert "POST" in granted(response)["access-control-allow-methods"]
    for header in HEADERS:
        assert header in granted(response)["access-control-allow-headers"]


@pytest.mark.parametrize("path", ["/v1/rulesets", "/v1/games", "/nowhere"])
def test_answers_and_errors_alike_can_be_read_with_their_headers(configured, path):
    response = configured(cors_origins=APP).anonymous.request("GET", path, {"Origin": APP})
    assert granted(response)["access-control-allow-origin"] == APP
    for header in ("ETag", "Location", "Retry-After"):
        assert header in granted(response)["access-control-expose-headers"]


def test_another_origin_is_granted_nothing_and_caches_keep_them_apart(configured):
    client = configured(cors_origins=APP).anonymous
    for origin in ({"Origin": f"{APP}.example.com"}, {"Origin": "null"}, {}):
        response = client.request("GET", "/v1/rulesets", origin)
        assert not granted(response)
        assert "Origin" in response.headers["Vary"]


def test_a_star_allows_any_origin(configured):
    response = configured(cors_origins="*").anonymous.request("GET", "/healthz", {"Origin": APP})
    assert granted(response)["access-control-allow-origin"] == "*"


def test_an_origin_is_matched_exactly_and_never_as_a_pattern(configured):
    client = configured(cors_origins=f"http://[::1]:3000, {APP}").anonymous
    origins = ["http://[::1]:3000", "http://1:3000", APP.replace(".", "-", 1)]
    answers = [client.request("GET", "/healthz", {"Origin": origin}) for origin in origins]
    assert [bool(granted(answer)) for answer in answers] == [True, False, False]

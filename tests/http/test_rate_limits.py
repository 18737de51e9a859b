"""Rate limits."""

import httpx
import pytest

from lanterloo.service.app import create_app
from lanterloo.service.errors import Problem
from lanterloo.service.http.limits import MOST_REMEMBERED, Allowance
from tests.support.clients import refusal


def statuses(client, count, path="/v1/rulesets"):
    return [client.request("GET", path).status_code for _ in range(count)]


def test_each_credential_has_an_allowance_of_its_own(configured):
    club = configured(requests_per_minute=2)
    assert statuses(club.reader, 3) == [200, 200, 429]
    assert statuses(club.writer, 1) == statuses(club.anonymous, 1) == [200]
    refused = club.reader.request("GET", "/v1/games")
    assert "2 a minute" in refusal(refused, 429, "rate_limited")["detail"]
    assert 1 <= int(refused.headers["Retry-After"]) <= 30


def test_keyless_callers_are_limited_but_not_on_the_health_routes(configured):
    club = configured(keyless_requests_per_minute=2)
    assert statuses(club.anonymous, 3) == [200, 200, 429]
    assert statuses(club.reader, 3) == [200] * 3
    for path in ("/healthz", "/readyz"):
        assert statuses(club.anonymous, 3, path) == [200] * 3


def test_failed_credentials_count_by_address_and_spare_one_that_has_worked(configured):
    club = configured(keyless_requests_per_minute=2)
    assert statuses(club.reader, 1) == [200]
    assert [statuses(club.anonymous.using(f"wrong-{n}"), 1)[0] for n in range(3)] == [401, 401, 429]
    assert statuses(club.reader, 1) == [200]


def test_zero_turns_a_limit_off(configured):
    club = configured(requests_per_minute=0, keyless_requests_per_minute=0)
    assert statuses(club.reader, 5) == statuses(club.anonymous, 5) == [200] * 5


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        (("192.0.2.1", ""), ("192.0.2.2", ""), False),
        (("192.0.2.1", "198.51.100.1"), ("192.0.2.1", "198.51.100.2"), True),
        (("10.0.0.1", "192.0.2.1"), ("10.0.0.1", "192.0.2.2"), False),
        (("10.0.0.1", "198.51.100.1, 192.0.2.1"), ("10.0.0.1", "198.51.100.2, 192.0.2.1"), True),
        (("10.0.0.1", "192.0.2.1, 10.0.0.2"), ("192.0.2.1", ""), True),
        (("10.0.0.1", "192.0.2.1:4711"), ("::ffff:192.0.2.1", ""), True),
        (("10.0.0.1", "unknown"), ("10.0.0.1", ""), True),
        (("2001:db8:0:1::1", ""), ("10.0.0.1", "[2001:db8:0:1::2]:443"), True),
        (("2001:db8:0:1::1", ""), ("2001:db8:0:2::1", ""), False),
    ],
)
def test_an_address_is_the_last_that_is_no_trusted_proxy(configured, first, second, same):
    club = configured(keyless_requests_per_minute=1, trusted_proxies="10.0.0.0/8")
    app = create_app(club.service)

    def status(peer, forwarded):
        with httpx.Client(transport=httpx.WSGITransport(app, remote_addr=peer)) as http:
            headers = {"X-Forwarded-For": forwarded} if forwarded else {}
            return http.get("http://testserver/v1/rulesets", headers=headers).status_code

    assert (status(*first), status(*second)) == (200, 429 if same else 200)


def test_an_allowance_refills_by_the_time_that_its_refusal_names():
    now = 1000.0
    allowance = Allowance(6, "here", clock=lambda: now)
    for _ in range(6):
        allowance.spend("Ann")
    for _ in range(3):
        with pytest.raises(Problem) as refused:
            allowance.spend("Ann")
        assert refused.value.retry_after == 10
        now += 10
        allowance.spend("Ann")


def test_only_the_latest_callers_are_remembered():
    allowance = Allowance(6, "here")
    for caller in ["Ann", "Ben", *map(str, range(MOST_REMEMBERED - 2)), "Ann", "Cy"]:
        allowance.spend(caller)
    assert ("Ann" in allowance, "Ben" in allowance) == (True, False)

"""The guard on a webhook's address, as pure functions: nothing here makes a connection."""

from ipaddress import ip_network

import pytest

from lanterloo.service.feed.webhooks.addresses import may_connect, url_fault


@pytest.mark.parametrize(
    "address",
    [
        *("0.0.0.0", "10.0.0.1", "100.64.0.1", "127.0.0.1", "127.9.9.9", "169.254.169.254"),
        *("172.16.0.1", "192.0.0.192", "192.168.1.1", "198.18.0.1", "203.0.113.1", "224.0.0.1"),
        *("240.0.0.1", "255.255.255.255", "168.63.129.16", "192.88.99.1"),
        *("::", "::1", "fd00:ec2::254", "fe80::1%eth0", "fec0::1", "ff0e::1", "2001:db8::1"),
        # Forms of IPv6 that lead to an IPv4 address.
        *("::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::10.0.0.1", "64:ff9b:1::1", "2002:a00:1::"),
        "2001::1",
    ],
)
def test_an_address_that_is_not_public_is_barred(address):
    assert not may_connect(address, [])


@pytest.mark.parametrize(
    "address", ["11.1.1.1", "2a00:1::1", "::ffff:11.1.1.1", "64:ff9b::b01:101"]
)
def test_a_public_address_is_not(address):
    assert may_connect(address, [])


def test_the_operator_can_allow_a_network():
    allowed = [ip_network("10.1.0.0/16"), ip_network("::1")]
    assert all(may_connect(each, allowed) for each in ["10.1.2.3", "::ffff:10.1.2.3", "::1"])
    assert not any(may_connect(each, allowed) for each in ["10.2.0.1", "127.0.0.1"])


@pytest.mark.parametrize(
    ("urls", "told"),
    [
        (["http://127.0.0.1:8000/", "https://[::1]/", "http://[::ffff:7f00:1]/"], "not a public"),
        (
            ["http://2130706433/", "http://0x7f.1/", "http://017700000001", "http://0/"],
            "not a public",
        ),
        (["http://localhost/", "http://LocalHost./", "http://app.localhost/"], "not a public"),
        (["ftp://example.org/", "example.org/loo", "https:///loo", "file:///etc"], "http or https"),
        (["http://example.org:0/"], "http or https"),
        (["http://example.org:99999/", "http://[::1/", "http://a..b/"], "valid host"),
        (["https://ann:secret@example.org/", "https://@example.org/"], "password"),
        (["https://example.org/a b", "https://exämple.org/", "https://example.org/\n"], "ASCII"),
    ],
)
def test_a_url_that_is_known_to_be_no_good_is_told_why(urls, told):
    assert [url for url in urls if told not in (url_fault(url, []) or "")] == []


def test_a_name_is_judged_only_when_it_is_connected_to():
    assert url_fault("HTTPS://app.example.org:8443/loo?club=1#top", []) is None
    assert url_fault("http://localhost:9000/", [ip_network("127.0.0.0/8")]) is None

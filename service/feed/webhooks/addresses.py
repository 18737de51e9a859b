"""Where a webhook may lead. A club chooses its URL, and must not reach the operator's network."""

import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Final
from urllib.parse import urlsplit

from ...settings import Network

BARRED: Final = "not a public address, and the operator has not allowed its network"

_NAT64: Final = ip_network("64:ff9b::/96")
_IPV6_UNICAST: Final = ip_network("2000::/3")
# What `is_global` lets through in some versions of Python: protocol assignments, relays that lead
# to any IPv4 address, a range for examples, and the address at which Azure serves its own hosts.
_NOT_PUBLIC: Final = tuple(
    map(ip_network, ["192.0.0.0/24", "192.88.99.0/24", "2002::/16", "3fff::/20", "168.63.129.16"])
)


def may_connect(address: str, allowed: Sequence[Network]) -> bool:
    """Say whether an IP address is a public one, or in a network that the operator allows."""
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        ip = IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip.ipv4_mapped or ip
    if any(ip in network for network in allowed):
        return True
    is_unicast = ip in _IPV6_UNICAST if isinstance(ip, IPv6Address) else not ip.is_multicast
    return is_unicast and ip.is_global and not any(ip in network for network in _NOT_PUBLIC)


def url_fault(url: str, allowed: Sequence[Network]) -> str | None:
    """Say why nothing could be delivered to a URL, as far as that shows with no name looked up."""
    if not (url.isascii() and url.isprintable()) or " " in url:
        return "Must be ASCII with no spaces. Percent-encode the path, and give a host's xn-- form."
    try:
        parts = urlsplit(url)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        return "Must have a valid host and port."
    if parts.scheme not in ("http", "https") or not host or port == 0:
        return "Must be an http or https URL, such as https://app.example.org/loo."
    if parts.username is not None:
        return "Cannot hold a user name or a password. Check each delivery's signature instead."
    addresses = _plain_addresses(host)
    if addresses and not any(may_connect(each, allowed) for each in addresses):
        return f"Its host is {BARRED}."
    return None


def _plain_addresses(host: str) -> list[str]:
    """Give the addresses of `localhost`, or of a host written as a number in any of its forms."""
    host = host.removesuffix(".")
    if host.rpartition(".")[2] == "localhost":
        return ["127.0.0.1", "::1"]
    with suppress(OSError):
        found = socket.getaddrinfo(host, None, flags=socket.AI_NUMERICHOST)
        return [str(address[0]) for *_, address in found]
    return []

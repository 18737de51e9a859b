"""Rate limits: how many requests a credential or an address may make in a minute."""

import math
from collections import OrderedDict
from collections.abc import Callable, Mapping
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from threading import Lock
from time import monotonic
from typing import Any, Final, TypeVar

from ..errors import Problem
from ..settings import Settings

_Caller = TypeVar("_Caller")

MOST_REMEMBERED: Final = 20_000
_MINUTE: Final = 60.0


class Allowance:
    """One rate limit. Each caller has a minute's worth of requests, which refills steadily.

    All that is kept of a caller is when their allowance will be full again. Zero means no limit.
    """

    def __init__(self, per_minute: int, whose: str, clock: Callable[[], float] = monotonic) -> None:
        self._cost = _MINUTE / per_minute if per_minute else 0.0
        self._refusal = f"The limit {whose} is {per_minute:,} a minute. Wait, then try again."
        self._clock = clock
        self._full_at: OrderedDict[str, float] = OrderedDict()
        self._lock = Lock()

    def __contains__(self, caller: str) -> bool:
        return caller in self._full_at

    def check(self, caller: str) -> float:
        """Refuse a caller with no requests left, or give their `_full_at` after one more."""
        now = self._clock()
        owed = max(self._full_at.get(caller, now) - now, 0.0) + self._cost
        if owed > _MINUTE + self._cost / 2:
            raise Problem("rate_limited", self._refusal, retry_after=math.ceil(owed - _MINUTE))
        return now + owed

    def spend(self, caller: str) -> None:
        with self._lock:
            self._full_at[caller] = self.check(caller)
            self._full_at.move_to_end(caller)
            if len(self._full_at) > MOST_REMEMBERED:
                self._full_at.popitem(last=False)

    def forget(self, caller: str) -> None:
        with self._lock:
            self._full_at.pop(caller, None)


class Limits:
    """The service's rate limits. Each worker counts by itself, which saves a round trip."""

    def __init__(self, settings: Settings) -> None:
        keyless = settings.keyless_requests_per_minute
        self._credentials = Allowance(settings.requests_per_minute, "for one credential")
        self._keyless = Allowance(keyless, "for an address with no credential")
        self._failures = Allowance(keyless, "on failed credentials from one address")
        self._proxies = settings.trusted_proxies

    def admit_keyless(self, address: str) -> None:
        self._keyless.spend(address)

    def admit(self, token: str, identify: Callable[[str], _Caller], address: str) -> _Caller:
        """Identify a token's holder, and count the request against the limit that applies."""
        # A guess costs a query, so limit failures first, unless this token has worked before.
        if token not in self._credentials:
            self._failures.check(address)
        try:
            caller = identify(token)
        except Problem:
            self._credentials.forget(token)
            self._failures.spend(address)
            raise
        self._credentials.spend(token)
        return caller

    def address(self, environ: Mapping[str, Any]) -> str:
        """Give the last address that is not a trusted proxy's. Earlier ones may be forged."""
        address = _parse(environ.get("REMOTE_ADDR", ""))
        hops = environ.get("HTTP_X_FORWARDED_FOR", "").split(",")
        while hops and address and any(address in network for network in self._proxies):
            if (forwarded := _parse(hops.pop().strip()[:60])) is None:
                break
            address = forwarded
        # One IPv6 subscriber has a whole /64, so it counts as one address.
        if isinstance(address, IPv6Address):
            return address.packed[:8].hex()
        return str(address)


@lru_cache(maxsize=1024)
def _parse(text: str) -> IPv4Address | IPv6Address | None:
    """Read an IP address, less any port that a proxy added: `192.0.2.1:80`, `[2001:db8::1]:80`."""
    if text.startswith("[") or text.count(":") == 1:
        text = text.lstrip("[").partition("]" if "]" in text else ":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address

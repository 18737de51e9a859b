"""Sharing a worker's threads, memory and time, so that one caller cannot starve the rest.

Each kind of work has two quotas: one for each caller, and a larger one for a group of callers.
"""

import math
import sys
from collections.abc import Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import Final, Literal, Self

from ..quotas import Quota
from ..settings import Settings
from .callers import READERS, Caller

_WAIT_SECONDS: Final = 10
_MOST_REQUESTS: Final = 512  # of one club, counting its reads and its uploads apart
# Enough for the quotas below to be filled by callers with no club and by two clubs at once.
REQUEST_THREADS: Final = 4096

# A small request gives up the interpreter lock at each read and write, and then waits this long
# to get it back from a thread that computes.
_USUAL_SWITCH_SECONDS: Final = sys.getswitchinterval()
_QUICK_SWITCH_SECONDS: Final = 0.0002


@dataclass(frozen=True)
class Party:
    """A caller as quotas count them: a club, one token with all the links it made, or an address.

    Counting each credential would not do, since a caller can make more share links.
    """

    holds: Literal["key", "token", "nothing"]
    name: Hashable
    club_id: str | None = field(compare=False)  # A seat has one, and its links do not.

    @classmethod
    def of(cls, caller: Caller, address: str) -> Self:
        club_id = caller.membership.id if caller.membership else None
        if caller.role in READERS:
            return cls("key", club_id, club_id)
        if caller.role == "anonymous":
            return cls("nothing", address, None)
        return cls("token", (caller.game, caller.credential), club_id)


def _own(most: int, what: str, wait: int = 0) -> Quota:
    refusal = f"Your club, seat or address has too many {what} in progress: the limit is {most:,}."
    return Quota(most, "rate_limited", refusal, wait=wait)


def _shared(most: int, what: str, wait: int = 0) -> Quota:
    refusal = f"The server has no room for more {what} just now. Try again shortly."
    return Quota(most, "unavailable", refusal, wait=wait)


class Crowd:
    """A worker's quotas. docs/operations.md has them as a table."""

    def __init__(self, settings: Settings) -> None:
        self._own_uploads, self._own_reads = _own(32, "uploads"), _own(64, "requests")
        self._club_requests = _own(_MOST_REQUESTS, "requests")
        self._other_requests = _shared(_MOST_REQUESTS // 2, "requests")
        self._large_uploads = _own(4, "large uploads", _WAIT_SECONDS)
        # Each takes memory, and under one interpreter lock more would be no faster.
        self._own_work = _own(2, "large records or audits", _WAIT_SECONDS)
        self._work = _shared(3, "large records or audits", _WAIT_SECONDS)
        self._own_folds = _own(2, "replays", _WAIT_SECONDS)
        self._folds = _shared(4, "replays", _WAIT_SECONDS)
        self._own_downloads = _own(3, "downloads", _WAIT_SECONDS)
        self._downloads = _shared(8, "downloads", _WAIT_SECONDS)
        self._computing: set[object] = set()

        streams, keyless = settings.max_streams, settings.max_keyless_streams
        self._streams = _shared(streams, "streams")
        self._club_streams = _own(math.ceil(streams * 0.9), "streams")
        self._token_streams = _own(math.ceil(streams * 0.1), "streams")
        self._keyless_streams = _shared(keyless, "streams for callers with no credential")
        self._address_streams = _own(math.ceil(keyless * 0.5), "streams")

    @contextmanager
    def request(self, party: Party, *, uploads: bool) -> Iterator[None]:
        """Hold a thread. Uploads, which can stall, are counted apart from other requests."""
        own = self._own_uploads if uploads else self._own_reads
        group = self._club_requests if party.club_id else self._other_requests
        with (
            nullcontext() if party.holds == "key" else own.place(party),
            group.place((party.club_id or party.holds, uploads)),
        ):
            yield

    def large_upload(self, party: Party) -> AbstractContextManager[None]:
        """Hold the memory for a body of many megabytes."""
        return self._large_uploads.place(party)

    @contextmanager
    def short_work(self, party: Party) -> Iterator[None]:
        """Hold a turn at folding a few hands, which is quick but can take megabytes."""
        with self._own_folds.place(party), self._folds.place(party.holds):
            yield

    @contextmanager
    def long_work(self, party: Party) -> Iterator[None]:
        """Hold a turn at working through a large record or log."""
        with self._own_work.place(party), self._work.place(party.holds), self._giving_way():
            yield

    @contextmanager
    def download(self, party: Party) -> Iterator[None]:
        """Hold a turn at writing out a file, which lasts as long as the client takes to read it."""
        with (
            self._own_downloads.place(party),
            self._downloads.place(party.holds),
            self._giving_way(),
        ):
            yield

    @contextmanager
    def stream(self, party: Party, club_id: str) -> Iterator[None]:
        """Hold the thread of a stream of one of that club's games."""
        if party.holds == "nothing":
            with self._keyless_streams.place(None), self._address_streams.place(party):
                yield
            return
        with (
            self._streams.place(None),
            self._club_streams.place(party.club_id or club_id),
            self._token_streams.place(party) if party.holds == "token" else nullcontext(),
        ):
            yield

    @contextmanager
    def _giving_way(self) -> Iterator[None]:
        """Have threads take short turns, for as long as any of them is computing."""
        self._computing.add(work := object())
        sys.setswitchinterval(_QUICK_SWITCH_SECONDS)
        try:
            yield
        finally:
            self._computing.remove(work)
            if not self._computing:
                sys.setswitchinterval(_USUAL_SWITCH_SECONDS)

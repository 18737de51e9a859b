"""Quotas, which stop one caller from taking all of something that a worker has little of."""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from threading import Condition

from .errors import Problem


class Quota:
    """A number of places that each holder may have at once, and the refusal when they have all.

    A holder is whatever the places are counted by, such as a club's id. Whoever finds no place
    waits up to `wait` seconds for one.
    """

    def __init__(self, most: int, code: str, refusal: str, *, wait: float = 0) -> None:
        self._most = most
        self._code = code
        self._refusal = refusal
        self._wait = wait
        self._held: Counter[Hashable] = Counter()
        self._freed = Condition()

    @contextmanager
    def place(self, holder: Hashable) -> Iterator[None]:
        """Hold one of the holder's places while the block runs, or raise the refusal."""
        with self._freed:
            if not self._freed.wait_for(lambda: self._held[holder] < self._most, self._wait):
                raise Problem(self._code, self._refusal, retry_after=1)
            self._held[holder] += 1
        try:
            yield
        finally:
            with self._freed:
                self._held[holder] -= 1
                if not self._held[holder]:
                    del self._held[holder]
                self._freed.notify_all()

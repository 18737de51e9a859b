"""Keeping a worker quick for everybody else while it works through a large record or log."""

import ctypes
import gc
import sys
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition, Timer
from typing import Final

from ..errors import Problem

_AT_ONCE: Final = 2  # each takes memory, and under one interpreter lock more would be no faster
_WAIT_SECONDS: Final = 10
# A small request gives up the interpreter lock at each read and write, and each time waits this
# long to get it back from a thread that computes. Python's own interval is 25 times as long.
_SWITCH_SECONDS: Final = 0.0002
_SECONDS_TO_TIDY: Final = 1.0  # by when the answer has gone, and the request's frames with it
# glibc keeps freed memory for the thread that used it, until asked. Other C libraries lack this.
_TRIM: Final = getattr(ctypes.CDLL(None), "malloc_trim", None)


class LargeRecords:
    """One for the process, since what it adjusts belongs to the interpreter."""

    def __init__(self) -> None:
        self._changed = Condition()
        self._running = Counter[bool]()
        self._interval = sys.getswitchinterval()
        self._thresholds = gc.get_threshold()
        self._tidying: Timer | None = None

    @contextmanager
    def turn(self, with_key: bool) -> Iterator[None]:
        """Callers with no key queue apart, so that they cannot keep a club waiting."""
        with self._changed:
            if not self._changed.wait_for(
                lambda: self._running[with_key] < _AT_ONCE, _WAIT_SECONDS
            ):
                detail = "The service is busy with other large records. Try again shortly."
                raise Problem("unavailable", detail, retry_after=_WAIT_SECONDS)
            if not self._running.total():
                self._interval, self._thresholds = sys.getswitchinterval(), gc.get_threshold()
                sys.setswitchinterval(_SWITCH_SECONDS)
                # A full collection would stop every thread while it walked the whole record.
                gc.set_threshold(*self._thresholds[:2], 1_000_000)
            self._running[with_key] += 1
        try:
            yield
        except Exception as error:
            _let_go(error)
            raise
        finally:
            with self._changed:
                self._running[with_key] -= 1
                if not self._running.total():
                    sys.setswitchinterval(self._interval)
                    gc.set_threshold(*self._thresholds)
                    self._tidy_soon()
                self._changed.notify_all()

    def _tidy_soon(self) -> None:
        if self._tidying is not None:
            self._tidying.cancel()
        self._tidying = Timer(_SECONDS_TO_TIDY, self._give_memory_back)
        self._tidying.daemon = True
        self._tidying.start()

    def _give_memory_back(self) -> None:
        with self._changed:
            if self._running.total():
                return
        gc.collect()
        if _TRIM is not None:
            _TRIM(0)


def _let_go(error: BaseException | None) -> None:
    """An error's frames hold the record, often in a cycle that only a full collection frees."""
    while error is not None:
        traceback.clear_frames(error.__traceback__)
        error = error.__context__


LARGE_RECORDS: Final = LargeRecords()

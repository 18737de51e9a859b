"""Requests that are sent at the same moment."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier


def at_once(count, send):
    """The results of `send(0)` to `send(count - 1)`, each on a thread of its own."""
    start = Barrier(count)

    def when_all_are_ready(number):
        start.wait()
        return send(number)

    with ThreadPoolExecutor(count) as threads:
        return list(threads.map(when_all_are_ready, range(count)))

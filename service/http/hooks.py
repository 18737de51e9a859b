"""What is done for every request: an id, the usual headers, a line in the log, and metrics.

Nothing that a caller wrote goes into the log or into a label, except for well-formed ids.
"""

import logging
import os
import random
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from contextvars import ContextVar
from functools import cache
from http import HTTPMethod
from pathlib import Path
from time import perf_counter
from typing import Any, Final

from flask import Flask, Response, g, has_request_context, request
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest, values
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead

from ..ids import ID

logger: Final = logging.getLogger("lanterloo")
request_id: Final[ContextVar[str | None]] = ContextVar("request_id", default=None)

_METHODS: Final = frozenset(method.value for method in HTTPMethod)
# Too short to be a key or a token, which a client might send here by mistake.
_TAME_ID: Final = re.compile(r"[A-Za-z0-9._-]{1,40}")
_SECONDS: Final = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)


def metrics_registry(folder: Path | None) -> CollectorRegistry:
    """Begin a process's metrics. Given a folder, it counts in files there, for any to sum."""
    if folder:
        # The library chose its value class on import, before this variable was set.
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(folder)
        values.ValueClass = values.MultiProcessValue()  # type: ignore[no-untyped-call]
    return CollectorRegistry()


class Metrics:
    """A worker's Prometheus metrics, and the sum of those of the processes that share a folder."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._registry = registry = metrics_registry(folder)
        requests = Counter(
            "lanterloo_requests",
            "Requests answered.",
            ["method", "route", "status"],
            registry=registry,
        )
        seconds = Histogram(
            "lanterloo_request_duration_seconds",
            "Time until the answer began.",
            ["method", "route"],
            buckets=_SECONDS,
            registry=registry,
        )
        streaming = Gauge(
            "lanterloo_streams_open",
            "Streamed answers in progress.",
            ["route"],
            multiprocess_mode="livesum",
            registry=registry,
        )
        cut = Counter(
            "lanterloo_streams_cut", "Streamed answers that failed.", ["route"], registry=registry
        )
        Counter("lanterloo_worker_starts", "Worker processes started.", registry=registry).inc()
        self.requests, self.seconds = cache(requests.labels), cache(seconds.labels)
        self.streams_open, self.streams_cut = streaming.labels, cut.labels

    def exposition(self) -> bytes:
        if self._folder is None:
            return generate_latest(self._registry)
        # A dead worker's counts are kept, but its streams are no longer open.
        for file in self._folder.glob("gauge_livesum_*.db"):
            pid = int(file.stem.rpartition("_")[2])
            try:
                os.kill(pid, 0)
            except OSError:
                with suppress(FileNotFoundError):
                    mark_process_dead(pid)  # type: ignore[no-untyped-call]
        return generate_latest(MultiProcessCollector(None))  # type: ignore[no-untyped-call]


class AnswerCut(Exception):
    """Raised to make the server drop the connection, so half an answer does not look whole."""


def log_with_request(**facts: object) -> None:
    """Add facts to the log's line for the request in progress, if there is one."""
    if has_request_context():
        g.facts |= facts


def add_hooks(app: Flask, metrics: Metrics) -> None:
    app.extensions["metrics"] = metrics

    @app.before_request
    def begin() -> None:
        g.began, g.facts = perf_counter(), {}
        sent = request.headers.get("X-Request-Id", "")
        request_id.set(sent if _TAME_ID.fullmatch(sent) else f"{random.getrandbits(64):016x}")

    @app.after_request
    def finish(response: Response) -> Response:
        method = request.method if request.method in _METHODS else "other"
        route = request.url_rule.rule if request.url_rule else "none"
        status, seconds = response.status_code, perf_counter() - g.began
        metrics.requests(method, route, status).inc()
        metrics.seconds(method, route).observe(seconds)
        facts = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000, 2)}
        if ID.fullmatch(game := (request.view_args or {}).get("game", "")):
            facts["game"] = game
        if response.mimetype == "application/problem+json":
            facts["code"] = response.get_json()["code"]
        logger.info("request", extra={"facts": facts | g.facts})
        response.headers["X-Request-Id"] = request_id.get()
        response.headers["X-Content-Type-Options"] = "nosniff"
        # Answers hold cards and tokens, so no cache keeps one unless its route says so.
        response.headers.setdefault("Cache-Control", "no-store")
        if response.is_streamed and not response.direct_passthrough:
            response.response = _watched(response.response, metrics, route)
        return response


def _watched(chunks: Iterable[Any], metrics: Metrics, route: str) -> Iterator[bytes]:
    """Pass a streamed answer on, counting it as open, and log any failure part way."""
    try:
        with metrics.streams_open(route).track_inprogress():
            yield from chunks
    except Exception as error:
        metrics.streams_cut(route).inc()
        logger.error("A streamed answer was cut.", exc_info=error)
    else:
        return
    # Raised outside `except`, so that the server does not print the logged error again.
    raise AnswerCut

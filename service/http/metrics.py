"""Prometheus metrics. A label is never a caller's own text, so the series are few."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Final

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest, values
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead

_SECONDS: Final = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)


class Metrics:
    """With a folder, each worker counts in files there, and any of them can add all up."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        if folder:
            # The library looks for this variable when it is imported, which is too early.
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(folder)
            values.ValueClass = values.MultiProcessValue()  # type: ignore[no-untyped-call]
        self._registry = registry = CollectorRegistry()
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
        # A dead worker's counts stand, but its streams do not.
        for file in self._folder.glob("gauge_livesum_*.db"):
            pid = int(file.stem.rpartition("_")[2])
            try:
                os.kill(pid, 0)
            except OSError:
                with suppress(FileNotFoundError):
                    mark_process_dead(pid)  # type: ignore[no-untyped-call]
        return generate_latest(MultiProcessCollector(None))  # type: ignore[no-untyped-call]

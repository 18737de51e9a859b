"""The runner, which does all of a server's work in the background. Any number can share a database.

It polls, as the watcher does and for the same reasons. Each kind of job has threads of its own, so
a kind that waits on others' servers holds up no other.
"""

import logging
import time
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from functools import partial
from threading import Event, Thread
from typing import Final, NamedTuple

from prometheus_client import CollectorRegistry, Counter, Gauge

from .context import Service
from .db import jobs
from .db.database import outage
from .db.jobs import Lease
from .db.sessions import Connection
from .errors import Problem

logger: Final = logging.getLogger("lanterloo")

_SECONDS_BETWEEN_POLLS: Final = 0.1
_SECONDS_AFTER_A_FAILED_POLL: Final = 1.0
_MOST_SECONDS_TO_A_RETRY: Final = 300


class Job(NamedTuple):
    """A kind of work that is scheduled in the jobs table."""

    kind: str
    run: Callable[[Service, str], datetime | None]  # takes the subject; gives when to run again
    lease_seconds: float  # how long another runner waits before it takes the work over
    most_at_once: int


class Runner:
    """Runs `kinds` of job as they fall due, and each of the `chores` ten times a second."""

    def __init__(
        self,
        service: Service,
        kinds: Sequence[Job],
        chores: Mapping[str, Callable[[Connection], None]],
        registry: CollectorRegistry,
    ) -> None:
        self._service = service
        self._running: dict[str, set[str]] = {job.kind: set() for job in kinds}
        self._polls: dict[str, Callable[[Connection], float | None]]
        self._polls = {job.kind: partial(self._start_due, job) for job in kinds}
        self._polls |= {name: partial(_do_chore, chore) for name, chore in chores.items()}
        self._woken = {kind: Event() for kind in self._polls}
        self._lag = Gauge(
            "lanterloo_runner_lag_seconds",
            "How long work that is due has been waiting.",
            ["kind"],
            multiprocess_mode="livesum",
            registry=registry,
        )
        self._polled = Gauge(
            "lanterloo_runner_polled_timestamp_seconds",
            "When the lag was last measured.",
            multiprocess_mode="max",
            registry=registry,
        )
        self._runs = Counter("lanterloo_jobs", "Jobs run.", ["kind", "outcome"], registry=registry)

    def start(self) -> None:
        """Work in the background until the service is stopping."""
        for kind in self._polls:
            Thread(target=self._keep_polling, args=[kind], daemon=True).start()

    def finish(self, seconds: float) -> None:
        """Stop, and wait a while for the jobs in hand. Another runner will take over any left."""
        self._service.stopping.set()
        deadline = time.monotonic() + seconds
        while any(self._running.values()) and time.monotonic() < deadline:
            time.sleep(0.01)

    def _keep_polling(self, kind: str) -> None:
        woken, caught_up = self._woken[kind], time.monotonic()
        while not self._service.stopping.is_set():
            woken.clear()
            began = time.monotonic()
            try:
                with self._service.database.connection() as connection:
                    if (seconds_late := self._polls[kind](connection)) is not None:
                        caught_up = began - seconds_late
            except Exception as error:
                _log_failure(error, "The runner could not look for work.", kind=kind)
                self._service.stopping.wait(_SECONDS_AFTER_A_FAILED_POLL)
            self._lag.labels(kind).set(time.monotonic() - caught_up)
            self._polled.set_to_current_time()
            woken.wait(_SECONDS_BETWEEN_POLLS)

    def _start_due(self, job: Job, connection: Connection) -> float | None:
        """Start the jobs that are due, and say how late the latest was. With no room, give None."""
        running = self._running[job.kind]
        if not (room := job.most_at_once - len(running)):
            return None
        leases = jobs.take(connection, job.kind, room, job.lease_seconds, running.copy())
        for lease in leases:
            running.add(lease.subject)
            Thread(target=self._run, args=[job, lease], daemon=True).start()
        return max((lease.seconds_late for lease in leases), default=0)

    def _run(self, job: Job, lease: Lease) -> None:
        failures, outcome = 0, "done"
        try:
            again_at = job.run(self._service, lease.subject)
        except Exception as error:
            _log_failure(error, "A job failed.", kind=job.kind, subject=lease.subject)
            outcome, pause = "failed", 1
            # Only a fault of the job's own lengthens the pause, so work resumes as an outage ends.
            if not _passing_cause(error):
                failures = lease.failures + 1
                pause = min(2**lease.failures, _MOST_SECONDS_TO_A_RETRY)
            again_at = datetime.now(UTC) + timedelta(seconds=pause)
        self._runs.labels(job.kind, outcome).inc()
        try:
            with self._service.database.connection() as connection:
                jobs.give_back(connection, lease, again_at, failures)
        except Exception as error:
            _log_failure(error, "A job was left for its lease to run out.", kind=job.kind)
        self._running[job.kind].remove(lease.subject)
        self._woken[job.kind].set()


def _do_chore(chore: Callable[[Connection], None], connection: Connection) -> float:
    chore(connection)
    return 0


def _passing_cause(error: Exception) -> str | None:
    """Give the cause of an error if it is that the database is away or busy."""
    is_busy = isinstance(error, Problem) and error.code == "unavailable"
    return str(error) if is_busy else outage(error)


def _log_failure(error: Exception, message: str, **facts: str) -> None:
    if cause := _passing_cause(error):
        logger.warning(message, extra={"facts": facts | {"reason": cause}})
    else:
        logger.error(message, exc_info=error, extra={"facts": facts})

"""The runner: its leases, its failures, its metrics and its process."""

import os
import signal
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from threading import Event

import psycopg
import pytest
from prometheus_client import CollectorRegistry

from lanterloo.service.db import jobs
from lanterloo.service.errors import Problem
from lanterloo.service.ids import new_id
from lanterloo.service.runner import Job, Runner
from tests.support.probes import metric
from tests.support.servers import wait_until


@pytest.fixture
def service(configured):
    return configured().service


@pytest.fixture
def connection(service):
    with service.database.connection() as lent:
        yield lent


def due(connection, kind, seconds_ago=0):
    subject = new_id()
    jobs.schedule(connection, kind, subject, datetime.now(UTC) - timedelta(seconds=seconds_ago))
    return subject


@contextmanager
def running(service, *kinds, chores=None):
    """Gives a function that reads one of the runner's metrics."""
    runner = Runner(service, kinds, chores or {}, registry := CollectorRegistry())
    runner.start()
    try:
        yield lambda name, **labels: registry.get_sample_value(f"lanterloo_{name}", labels) or 0
    finally:
        runner.finish(5)


def test_a_job_is_leased_to_one_runner_until_its_lease_runs_out(connection):
    subject = due(connection, "chore")
    [lapsed] = jobs.take(connection, "chore", 9, 0, [])
    assert jobs.take(connection, "chore", 9, 60, [subject]) == []
    [lease] = jobs.take(connection, "chore", 9, 60, [])
    jobs.give_back(connection, lapsed, datetime.now(UTC))
    assert jobs.take(connection, "chore", 9, 60, []) == []
    jobs.give_back(connection, lease, None)
    assert connection.execute("SELECT FROM jobs").rowcount == 0


def test_a_job_that_is_scheduled_while_it_runs_is_run_again_afterwards(connection):
    subject = due(connection, "chore")
    for again_at in (None, datetime.now(UTC) + timedelta(days=1)):
        [lease] = jobs.take(connection, "chore", 9, 60, [])
        jobs.schedule(connection, "chore", subject, datetime.now(UTC))
        assert jobs.take(connection, "chore", 9, 60, []) == []
        jobs.give_back(connection, lease, again_at)
    assert len(jobs.take(connection, "chore", 9, 60, [])) == 1


def test_a_job_or_a_chore_that_fails_is_tried_again_and_stops_no_other(service, connection, caplog):
    broken, sound, ran = due(connection, "work", 2), due(connection, "work", 1), []

    def work(_, subject):
        ran.append(subject)
        if ran == [broken]:
            raise ZeroDivisionError

    with running(service, Job("work", work, 60, 1), chores={"sums": lambda _: 1 / 0}) as sample:
        wait_until(lambda: sample("jobs_total", kind="work", outcome="done") == 2)
        assert sample("jobs_total", kind="work", outcome="failed") == 1
        assert wait_until(lambda: sample("runner_lag_seconds", kind="sums")) >= 1
    assert ran == [broken, sound, broken]
    assert {"A job failed.", "The runner could not look for work."} <= set(caplog.messages)


@pytest.mark.parametrize(
    ("error", "pause", "level"),
    [
        (Problem("unavailable", "The database took too long."), 1, "WARNING"),
        (psycopg.OperationalError(), 1, "WARNING"),
        (ZeroDivisionError(), 64, "ERROR"),
    ],
)
def test_only_a_fault_of_the_jobs_own_lengthens_its_pause(
    service, connection, caplog, error, pause, level
):
    def work(*_):
        service.stopping.set()
        raise error

    due(connection, "work")
    connection.execute("UPDATE jobs SET failures = 6")
    before = datetime.now(UTC)
    with running(service, Job("work", work, 60, 1)):
        assert service.stopping.wait(30)
    [[due_at]] = connection.execute("SELECT due_at FROM jobs")
    assert before <= due_at - timedelta(seconds=pause) <= datetime.now(UTC)
    assert [record.levelname for record in caplog.records] == [level]


def test_a_kind_with_no_room_shows_its_lag_and_holds_up_no_other(service, connection):
    freed, done = Event(), Event()
    slow = Job("slow", lambda *_: freed.wait() and None, 60, 1)
    due(connection, "slow", 100), due(connection, "slow", 100)
    with running(service, slow, Job("quick", lambda *_: done.set(), 60, 1)) as sample:
        wait_until(lambda: sample("runner_lag_seconds", kind="slow") > 100.5)
        due(connection, "quick")
        assert done.wait(30)
        freed.set()
        wait_until(lambda: sample("runner_lag_seconds", kind="slow") < 50)


@pytest.mark.fault
def test_a_server_reports_its_runners_lag_and_replaces_one_that_dies(installation):
    with installation.club() as club, installation.serving("--workers", "1") as server:
        [runner] = server.runners(1)
        os.kill(runner, signal.SIGKILL)
        game = club.open("hosted", clock={"seconds": 1})
        wait_until(lambda: metric(server.client, "lanterloo_jobs_total", kind="clock"))
        wait_until(lambda: game.get()["version"] > 1)
        for kind in ("clock", "webhook", "feed"):
            assert 0 < metric(server.client, "lanterloo_runner_lag_seconds", kind=kind) < 60
        now = datetime.now(UTC).timestamp()
        wait_until(lambda: metric(server.client, "lanterloo_runner_polled_timestamp_seconds") > now)
        assert metric(server.client, "lanterloo_worker_starts_total") == 1
        server.process.terminate()
        assert server.leaves_no_process()
        assert (len(server.runners(2)), server.process.wait()) == (2, 0)


@pytest.mark.fault
def test_the_runner_rides_out_the_loss_of_its_database(own_cluster, fragile):
    with fragile.club() as club, fragile.serving("--workers", "1") as server:
        game = club.open("hosted", clock={"seconds": 2})
        own_cluster.kill()
        wait_until(lambda: metric(server.client, "lanterloo_runner_lag_seconds", kind="clock") > 2)
        own_cluster.server.start()
        wait_until(lambda: server.answers("/readyz"))
        wait_until(lambda: game.get(by=server.client.using(club.writer.token))["version"] > 1)
        assert (len(server.runners(1)), server.logged(level="error")) == (1, [])

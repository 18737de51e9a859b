"""The `lanterloo` command, run for real against a database."""

import fcntl
import json
import os
import shlex
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx

from lanterloo.service.app import create_app, create_service
from lanterloo.service.settings import read_settings
from tests.support.clients import Client, Club, in_process

LANTERLOO = [sys.executable, "-m", "lanterloo.service.cli"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=60):
    """Gives the first true value of `condition`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(0.05)
    return value


def sleep_until(moment):
    time.sleep(max((moment - datetime.now(UTC)).total_seconds(), 0))


class Tomorrow(datetime):
    """Stands in for a module's `datetime`, so that every deadline there has passed."""

    @classmethod
    def now(cls, zone):
        return datetime.now(zone) + timedelta(days=1)


class Installation:
    """A database and a data folder. With no URL, commands run their own private cluster."""

    def __init__(self, url, data_dir, command=LANTERLOO):
        self.url = url
        self.command = command
        self.settings = {
            "DATABASE_URL": url or "",
            "LANTERLOO_DATA_DIR": str(data_dir),
            "LANTERLOO_WEBHOOK_NETWORKS": "127.0.0.1",
        }

    def run(self, *arguments, status=0, stdin=None, **settings):
        ended = subprocess.run(
            [*self.command, *map(str, arguments)],
            env=os.environ | self.settings | settings,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert ended.returncode == status, ended.stdout + ended.stderr
        return ended

    @contextmanager
    def club(self, name="The Crown", **settings):
        """A club served in process from this database."""
        with closing(create_service(read_settings(self.settings | settings), self.url)) as service:
            yield Club(service, in_process(create_app(service)), name)

    @contextmanager
    def serving(self, *arguments, port=None, probe="/readyz", **settings):
        server = Server(self, arguments, port or free_port(), settings)
        try:
            wait_until(lambda: server.answers(probe))
            yield server
        finally:
            server.stop()


class Server:
    def __init__(self, installation, arguments, port, settings):
        self.installation = installation
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        self.client = Client(httpx.Client(base_url=self.url, timeout=60, trust_env=False))
        self._log = tempfile.NamedTemporaryFile("r")  # noqa: SIM115
        # The server opens the log apart, so that reading it does not move where the server writes.
        with Path(self._log.name).open("a") as output:
            # Each of its processes, forked or spawned, shares this lock until it ends.
            fcntl.flock(output, fcntl.LOCK_EX)
            self.process = subprocess.Popen(
                [*installation.command, "serve", "--port", str(port), *arguments],
                env=os.environ | installation.settings | settings,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )

    def run_example(self, script, folder):
        """Runs a shell example from the manual against this server, and gives what it printed."""
        script = script.replace("localhost:8000", self.url)
        script = script.replace(".venv/bin/lanterloo", shlex.join(self.installation.command))
        environment = os.environ | self.installation.settings | {"no_proxy": "127.0.0.1"}
        return subprocess.check_output(
            ["sh", "-ec", script], env=environment, cwd=folder, text=True
        )

    def output(self):
        self._log.seek(0)
        return self._log.read()

    def logged(self, **wanted):
        """The lines of the log that have these fields."""
        whole = self.output().rpartition("\n")[0].splitlines()
        lines = [json.loads(line) for line in whole if line.startswith("{")]
        return [line for line in lines if wanted.items() <= line.items()]

    def workers(self, count):
        """The process id of each worker that there has been, once there have been so many."""
        return self._pids_that_said("A worker has started.", count)

    def runners(self, count):
        """The process id of each runner that there has been, once there have been so many."""
        return self._pids_that_said("The runner has started.", count)

    def _pids_that_said(self, message, count):
        wait_until(lambda: len(self.logged(message=message)) >= count)
        return [line["pid"] for line in self.logged(message=message)]

    def kill(self):
        """`kill -9` of every process."""
        os.killpg(self.process.pid, signal.SIGKILL)
        self.leaves_no_process()

    def leaves_no_process(self, seconds=20):
        def log_is_unlocked():
            with suppress(BlockingIOError):
                fcntl.flock(self._log, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return True
            return False

        return wait_until(log_is_unlocked, seconds)

    def answers(self, path):
        assert self.process.poll() is None, self.output()
        with suppress(httpx.TransportError):
            return self.client.request("GET", path).is_success
        return False

    def stop(self):
        self.client.http.close()
        self.process.terminate()
        try:
            self.process.wait(60)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)

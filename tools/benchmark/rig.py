"""The databases and servers that the benchmark starts, and throws away afterwards."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final, Literal, NamedTuple

import psycopg

from lanterloo.service.db.local_postgres import private_cluster

from .client import Client

WORKERS: Final = 2

_LANTERLOO: Final = [sys.executable, "-m", "lanterloo.service.cli"]


class Server(NamedTuple):
    port: int
    pid: int
    key: str

    def client(self) -> Client:
        return Client(self.port, self.key)

    def megabytes(self, measure: Literal["Rss", "Pss"] = "Rss") -> list[float]:
        """Give the memory of each of the `processes`, as Linux counts it.

        Rss counts a page that processes share in each of them. Pss divides it among them.
        """
        rollups = [Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in self.processes()]
        return [int(text.partition(f"\n{measure}:")[2].split()[0]) * 1024 / 1e6 for text in rollups]

    def worker_cpu_seconds(self) -> float:
        """Give the CPU time that the server's only worker has used."""
        [_, _, worker] = self.processes()
        return cpu_seconds(worker)

    def worker_peak_megabytes(self) -> float:
        [_, _, worker] = self.processes()
        status = Path(f"/proc/{worker}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6

    def processes(self) -> list[int]:
        """Give the main process, then the runner, which is its oldest child, then each worker."""
        command = ["ps", "--ppid", str(self.pid), "--sort", "start_time,pid", "-o", "pid="]
        return [self.pid, *map(int, subprocess.check_output(command).split())]


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


class Rig:
    """A fresh database, and the means to run commands and servers on it.

    `scale` shrinks every load, for trying the benchmark out.
    """

    def __init__(self, url: str, folder: Path, scale: float) -> None:
        self.url = url
        self.folder = folder
        self.scale = scale
        self._environment = os.environ | {"DATABASE_URL": url, "LANTERLOO_DATA_DIR": str(folder)}
        self._environment["LANTERLOO_WEBHOOK_NETWORKS"] = "127.0.0.1"
        self._key = self.run("keys", "create", "--club", "Bench", "--role", "owner").strip()

    def scaled(self, size: int) -> int:
        return max(round(size * self.scale), 2)

    def run(self, *arguments: str) -> str:
        return subprocess.check_output([*_LANTERLOO, *arguments], env=self._environment, text=True)

    def peak_megabytes(self, *arguments: str) -> float:
        """Run a command and give its peak memory, by polling Linux's high-water mark."""
        command, peak = [*_LANTERLOO, *arguments], "0"
        with subprocess.Popen(command, env=self._environment, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None:
                status = Path(f"/proc/{process.pid}/status").read_text()
                peak = (status.partition("VmHWM:")[2].split() or [peak])[0]
                time.sleep(0.05)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        return int(peak) * 1024 / 1e6

    @contextmanager
    def serving(self, workers: int = WORKERS) -> Iterator[Server]:
        with self._started(*_LANTERLOO, "serve", "--workers", str(workers)) as server:
            yield server

    @contextmanager
    def serving_peer(self, factory: str) -> Iterator[Server]:
        options = f"--interface wsgi --http 1 --workers {WORKERS} --blocking-threads 8 --factory"
        target = f"tools.benchmark.peers:{factory}"
        with self._started(sys.executable, "-m", "granian", *options.split(), target) as server:
            yield server

    @contextmanager
    def _started(self, *command: str) -> Iterator[Server]:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        log = self.folder / f"server-{port}.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                [*command, "--port", str(port)], env=self._environment, stdout=output, stderr=output
            )
        try:
            while not _answers(port):
                if process.poll() is not None:
                    raise RuntimeError(f"The server did not start:\n{log.read_text()}")
                time.sleep(0.1)
            yield Server(port, process.pid, self._key)
        finally:
            process.terminate()
            process.wait()


def _answers(port: int) -> bool:
    with suppress(OSError):
        client = Client(port)
        client.get("/healthz")
        client.close()
        return True
    return False


@contextmanager
def rigs(scale: float) -> Iterator[Iterator[Rig]]:
    """Give fresh rigs on one private cluster, with fsync on, in /var/tmp: /tmp may be memory."""
    with (
        TemporaryDirectory(prefix="lanterloo-bench-", dir="/var/tmp") as name,
        private_cluster(Path(name)) as url,
    ):

        def fresh(number: int) -> Rig:
            with psycopg.connect(url, autocommit=True) as admin:
                admin.execute(f"CREATE DATABASE bench_{number:d}")
            database = psycopg.conninfo.make_conninfo(url, dbname=f"bench_{number}")
            return Rig(database, Path(name), scale)

        yield map(fresh, count())

"""Making, starting and stopping the private cluster, whose only way in is a Unix socket."""

import fcntl
import os
import shutil
import signal
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import psycopg

from ...errors import SetupError
from .machine import Account, find_binaries

PORT = 5432  # Only names the socket: nothing listens on TCP.
SOCKET = f".s.PGSQL.{PORT}"
LONGEST_SOCKET_PATH = 103  # In bytes, on macOS. Linux allows 107.

PATIENCE_SECONDS = 60
POLL_SECONDS = 0.02
OPEN_FILES = Path("/proc/self/fd")

# Given on the command line, where no configuration file can overrule them.
SETTINGS = ("listen_addresses=", f"port={PORT}", "fsync=on", "max_connections=200")


class Server:
    """The private cluster's PostgreSQL, which holds a lock on its folder for as long as it runs."""

    def __init__(self, data_dir: Path) -> None:
        self.folder = data_dir / "postgres"
        self.data = self.folder / "data"
        self.pid_file = self.data / "postmaster.pid"
        self.log = data_dir / "postgres.log"
        self.account = Account.for_folder(self.folder)
        self.socket = SocketFolder(self.folder)

    def url(self, database: str = "lanterloo") -> str:
        host = quote(str(self.socket.path))
        return f"postgresql://lanterloo@/{database}?host={host}&port={PORT}"

    def binaries(self) -> Path:
        version = (self.data / "PG_VERSION").read_text().strip() if self.data.exists() else None
        return find_binaries(self.account, version)

    def start(self) -> None:
        """Start the server unless it is running, and return once the database answers."""
        self.folder.mkdir(mode=0o700, exist_ok=True)
        self.account.take(self.folder)
        launched = False
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            if not self._is_running():
                if launched:
                    raise self._failure("PostgreSQL did not start")
                self._launch()
                launched = True
            try:
                return self._ensure_database()
            except psycopg.OperationalError as error:
                if "starting" in self._pid_file_lines():  # Recovery takes as long as it takes.
                    deadline = time.monotonic() + PATIENCE_SECONDS
                if time.monotonic() > deadline:
                    raise self._failure(f"PostgreSQL does not answer ({error})") from error
            time.sleep(POLL_SECONDS)

    def stop(self) -> None:
        """Ask for a fast shutdown, and return when every process has gone."""
        asked = False
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self._is_running():
            if not asked and (pid := self._pid()):
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGINT)
                asked = True
            if time.monotonic() > deadline:
                raise self._failure("PostgreSQL has not stopped yet")
            time.sleep(POLL_SECONDS)
        self.socket.remove()

    def _launch(self) -> None:
        binaries = self.binaries()
        if not self.data.exists():
            self._initdb(binaries)
        self._forget_dead_server()
        sockets = self.socket.create(self.account)
        settings = [f"--{each}" for each in (*SETTINGS, f"unix_socket_directories={sockets}")]
        # The shell leaves at once, so that the server is no command's child and can outlive any.
        self._run(["/bin/sh", "-c", '"$@" &', "sh", binaries / "postgres", *settings], self.data)

    def _initdb(self, binaries: Path) -> None:
        # The cluster gets its real name only when whole, so a half-made one is safe to delete.
        draft = self.folder / "draft"
        if draft.exists():
            shutil.rmtree(draft)
        options = ["--username=lanterloo", "--auth=trust", "--encoding=UTF8", "--locale=C"]
        self._run([binaries / "initdb", *options, "--no-instructions"], draft)
        draft.rename(self.data)
        with self._open_folder() as descriptor:
            os.fsync(descriptor)

    def _run(self, command: list[str | Path], data: Path) -> None:
        with self._open_folder() as descriptor, self.log.open("ab") as log:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            if not self.account.is_caller:
                data = self._reachable(descriptor) / data.name
            ended = self.account.run(
                *command, "-D", data, pass_fds=[descriptor], stdout=log, stderr=log
            )
        if ended.returncode != 0:
            raise self._failure("PostgreSQL could not set up the private cluster")

    def _reachable(self, descriptor: int) -> Path:
        """Give a path to the cluster's folder that the unprivileged account can follow."""
        if OPEN_FILES.is_dir():
            # Linux enters an inherited folder directly, however closed the ones above it are.
            return OPEN_FILES / str(descriptor)
        if self.account.run("test", "-w", self.folder).returncode != 0:
            raise SetupError(
                f"PostgreSQL runs as user {self.account.uid}, who cannot reach {self.folder}."
                " Set LANTERLOO_DATA_DIR to a folder that every user may pass through,"
                " or run as an ordinary user."
            )
        return self.folder

    def _ensure_database(self) -> None:
        with psycopg.connect(self.url("postgres"), autocommit=True, connect_timeout=10) as admin:
            if not admin.execute("SELECT 1 FROM pg_database WHERE datname = 'lanterloo'").rowcount:
                admin.execute("CREATE DATABASE lanterloo")

    def _forget_dead_server(self) -> None:
        """Remove stale lock files, or PostgreSQL may take a zombie or reused pid for a server."""
        if not OPEN_FILES.is_dir():
            return
        with suppress(OSError):
            # A server started by hand lacks our lock, so its pid file is all that guards it.
            if (pid := self._pid()) and self.data.samefile(f"/proc/{pid}/cwd"):
                raise SetupError(
                    f"A PostgreSQL that was started by hand (process {pid}) is using {self.data}."
                    " Stop it, or set DATABASE_URL to it."
                )
        self.pid_file.unlink(missing_ok=True)
        self.socket.unlock()

    def _is_running(self) -> bool:
        try:
            with self._open_folder() as descriptor:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
        except FileNotFoundError:
            pass
        return False

    @contextmanager
    def _open_folder(self) -> Iterator[int]:
        descriptor = os.open(self.folder, os.O_RDONLY)
        try:
            yield descriptor
        finally:
            os.close(descriptor)

    def _pid(self) -> int | None:
        lines = self._pid_file_lines()
        return int(lines[0]) if lines and lines[0].isdecimal() else None

    def _pid_file_lines(self) -> list[str]:
        try:
            return [line.strip() for line in self.pid_file.read_text("latin-1").split("\n")]
        except FileNotFoundError:
            return []

    def _failure(self, what: str) -> SetupError:
        last_lines = self.log.read_text(errors="replace").splitlines()[-6:]
        return SetupError("\n  ".join([f"{what}. Its log, {self.log}, ends:", *last_lines]))


class SocketFolder:
    """The closed folder for the socket: the cluster's own or, if that will not do, one in /tmp."""

    def __init__(self, cluster_folder: Path) -> None:
        self._usual = cluster_folder
        self._link_to_temporary = cluster_folder.with_name("postgres.socket")

    @property
    def path(self) -> Path:
        link = self._link_to_temporary
        return link.readlink() if link.is_symlink() else self._usual

    def create(self, account: Account) -> str:
        """Get the folder ready, and give its path as seen from PostgreSQL's data directory."""
        self.remove()
        if _can_name_a_socket(str(self._usual / SOCKET)):
            return ".."
        temporary = tempfile.mkdtemp(prefix="lanterloo-", dir="/tmp")  # TMPDIR may be long too.
        self._link_to_temporary.symlink_to(temporary)
        account.take(Path(temporary))
        return temporary

    def unlock(self) -> None:
        (self._usual / f"{SOCKET}.lock").unlink(missing_ok=True)

    def remove(self) -> None:
        if self._link_to_temporary.is_symlink():
            shutil.rmtree(self.path, ignore_errors=True)
            self._link_to_temporary.unlink()


def _can_name_a_socket(path: str) -> bool:
    # libpq reads a comma as the start of another host, even when it is escaped.
    return path.isprintable() and "," not in path and len(path.encode()) <= LONGEST_SOCKET_PATH

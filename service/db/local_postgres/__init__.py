"""The private PostgreSQL cluster that commands use when no DATABASE_URL is set.

Commands share it: the first in starts it, and the last out stops it. They are counted by file
locks, which the kernel releases however a process ends.
"""

import fcntl
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import FrameType
from typing import IO

from ...errors import SetupError
from .server import OPEN_FILES, Server


@contextmanager
def private_cluster(data_dir: Path) -> Iterator[str]:
    """Give the URL of the database under `data_dir`, making and starting it if need be."""
    with _signals_unwind(), _without_libpq_variables(), ExitStack() as stack:
        try:
            data_dir = data_dir.resolve()
            # Without /proc, root's unprivileged account has to pass through on its way in.
            data_dir.mkdir(0o700 if OPEN_FILES.is_dir() else 0o711, parents=True, exist_ok=True)
            door = stack.enter_context((data_dir / "postgres.lock").open("ab"))
            users = stack.enter_context((data_dir / "postgres.users").open("a+b"))
            with _alone(door):
                server = Server(data_dir)
                fcntl.flock(users, fcntl.LOCK_SH)
                stack.callback(_leave, server, door, users)
                server.start()
        except OSError as error:
            raise SetupError(
                f"Cannot keep a database in {data_dir}: {error}."
                " Set LANTERLOO_DATA_DIR to a folder of your own, or set DATABASE_URL."
            ) from error
        yield server.url()


def _leave(server: Server, door: IO[bytes], users: IO[bytes]) -> None:
    with _alone(door):
        try:
            fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return
        finally:
            # Closing the file would not be enough: forked workers may have it open too.
            fcntl.flock(users, fcntl.LOCK_UN)
        server.stop()


@contextmanager
def _alone(door: IO[bytes]) -> Iterator[None]:
    fcntl.flock(door, fcntl.LOCK_EX)
    try:
        yield
    finally:
        fcntl.flock(door, fcntl.LOCK_UN)


@contextmanager
def _without_libpq_variables() -> Iterator[None]:
    """Hide PGSERVICE and its kind, which are meant for other databases. No URL can undo them."""
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("PG")}
    try:
        yield
    finally:
        os.environ.update(hidden)


@contextmanager
def _signals_unwind() -> Iterator[None]:
    """Turn SIGTERM and SIGHUP into SystemExit: dying on the spot would leave the cluster up."""
    may_handle = threading.current_thread() is threading.main_thread()
    endings = (signal.SIGTERM, signal.SIGHUP) if may_handle else ()
    unhandled = [each for each in endings if signal.getsignal(each) is signal.SIG_DFL]
    for ending in unhandled:
        signal.signal(ending, _exit)
    try:
        yield
    finally:
        for ending in unhandled:
            signal.signal(ending, signal.SIG_DFL)


def _exit(number: int, _frame: FrameType | None) -> None:
    raise SystemExit(128 + number)

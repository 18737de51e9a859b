"""Serving the application on granian."""

import errno
import os
import resource
import signal
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Final

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from ..access.crowding import REQUEST_THREADS
from ..errors import SetupError
from ..settings import Settings
from . import logs
from .background import keeping_a_runner
from .worker import ENDINGS, SECONDS_TO_FINISH, start_worker

_MOST_FILES: Final = 65_536
_FILES_KEPT_BACK: Final = 128


def free_address(host: str, port: int) -> str:
    """Give the host's IP address, or raise SetupError if the port is not free there.

    granian binds with SO_REUSEPORT, and so would share the port with another server silently.
    """
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise SetupError(f"--host must be an address or a known name, not {host!r}.") from None
    # Of `localhost`, the IPv4 address is the one that every client tries.
    family, _, _, _, address = min(found, key=lambda each: each[0] != socket.AF_INET)
    try:
        with socket.socket(family) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(address)
    except OSError as error:
        advice = {
            errno.EADDRINUSE: "the port is in use. Stop what uses it, or choose another --port",
            errno.EADDRNOTAVAIL: "that is not an address of this machine",
            errno.EACCES: "the port needs privileges. Choose a --port over 1023",
        }.get(error.errno or 0, error.strerror)
        raise SetupError(f"Cannot listen on {host} port {port}: {advice}.") from None
    return str(address[0])


def serve(
    settings: Settings,
    database_url: str,
    host: str,
    port: int,
    workers: int,
    when_listening: Callable[[], None],
) -> None:
    address = free_address(host, port)
    server = Granian(
        "lanterloo",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(header_read_timeout=1000 * settings.keep_alive_seconds),
        workers=workers,
        # Threads are made as they are needed, and an open stream keeps one.
        blocking_threads=REQUEST_THREADS + settings.max_streams + settings.max_keyless_streams,
        # This counts connections, idle ones too, so only the lack of files should bound it.
        backpressure=_raise_file_limit() - _FILES_KEPT_BACK,
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_FINISH,
        log_level=LogLevels.error,
        log_dictconfig=logs.configuration(settings.log_level),
    )
    # To granian SIGHUP means reload, and a closed terminal would leave the server running.
    on_hangup = signal.getsignal(signal.SIGHUP)
    if on_hangup is not signal.SIG_IGN:
        on_hangup = server.signal_handler_interrupt
    server.on_startup(partial(signal.signal, signal.SIGHUP, on_hangup))
    # A new worker holds signals back from birth, or the parent's handlers would swallow them.
    os.register_at_fork(
        before=partial(signal.pthread_sigmask, signal.SIG_BLOCK, ENDINGS),
        after_in_parent=partial(signal.pthread_sigmask, signal.SIG_UNBLOCK, ENDINGS),
    )

    def announce() -> None:
        signal.pthread_sigmask(signal.SIG_BLOCK, ENDINGS)
        while len(server.wrks) < workers or not _is_listening(address, port):
            time.sleep(0.01)
        when_listening()

    with (
        TemporaryDirectory(prefix="lanterloo-metrics-", ignore_cleanup_errors=True) as folder,
        keeping_a_runner(settings, database_url, Path(folder)),
    ):
        Thread(target=announce, daemon=True).start()
        loader = partial(start_worker, settings, database_url, port, os.getpid(), Path(folder))
        server.serve(target_loader=loader, wrap_loader=False)


def _is_listening(address: str, port: int) -> bool:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    with suppress(OSError), socket.socket(family) as probe:
        probe.connect((address, port))
        return True
    return False


def _raise_file_limit() -> int:
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS calls it unlimited, and refuses more than this.
    files = 10_240 if hard == resource.RLIM_INFINITY else min(hard, _MOST_FILES)
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return files

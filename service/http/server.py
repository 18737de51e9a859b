"""Serving the application on granian."""

import os
import resource
from functools import partial
from typing import Final

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from ..settings import Settings
from .worker import SECONDS_TO_FINISH, start_worker

_REQUEST_THREADS: Final = 64
_MOST_FILES: Final = 65_536
_FILES_KEPT_BACK: Final = 128


def serve(settings: Settings, database_url: str, host: str, port: int, workers: int) -> None:
    server = Granian(
        "lanterloo",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        workers=workers,
        # Threads are made as they are needed, and an open stream keeps one.
        blocking_threads=_REQUEST_THREADS + settings.max_streams + settings.max_keyless_streams,
        # This counts connections, idle ones too, so only the lack of files should bound it.
        backpressure=_raise_file_limit() - _FILES_KEPT_BACK,
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_FINISH,
        log_level=LogLevels.error,
    )
    loader = partial(start_worker, settings, database_url, os.getpid())
    server.serve(target_loader=loader, wrap_loader=False)


def _raise_file_limit() -> int:
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = _MOST_FILES if hard == resource.RLIM_INFINITY else min(hard, _MOST_FILES)
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return files

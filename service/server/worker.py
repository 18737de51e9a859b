"""A worker process: loading the application, and knowing when to stop."""

import fcntl
import os
import shutil
import signal
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from logging.handlers import QueueListener
from pathlib import Path
from threading import Event, Thread, main_thread
from typing import Final

from flask import Flask

from ..app import create_app, create_service
from ..context import Service
from ..http.hooks import Metrics
from ..settings import Settings
from . import logs
from .chunks import watch_chunks
from .drain import drain_afterwards
from .timeouts import cut_silent_connections

ENDINGS: Final = {signal.SIGTERM, signal.SIGINT, signal.SIGHUP}
SECONDS_TO_FINISH: Final = 30


def begin_process(
    settings: Settings, database_url: str, parent: int, metrics_folder: Path
) -> Service:
    """Set up a worker's process or the runner's. The caller must then `sigwait` for SIGTERM."""
    # Every later thread inherits the mask, so signals reach `sigwait` and nothing else. Of the
    # terminal's signals the parent gets its own copy, and passes it on as SIGTERM.
    signal.pthread_sigmask(signal.SIG_BLOCK, ENDINGS)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    log_writer = logs.write_in_background()
    service = create_service(settings, database_url, serving=True)
    _in_background(_stop_when_orphaned, parent)
    Thread(target=_tidy_up, args=[service, parent, metrics_folder, log_writer]).start()
    return service


def start_worker(
    settings: Settings, database_url: str, port: int, parent: int, metrics_folder: Path
) -> Flask:
    service = begin_process(settings, database_url, parent, metrics_folder)
    # Allow for the idle wait before a request, and for the gap between a stream's heartbeats.
    allowed = max(settings.request_timeout_seconds, 2 * settings.heartbeat_seconds)
    _in_background(cut_silent_connections, port, settings.keep_alive_seconds + allowed)
    _in_background(_stop_when_told, service.stopping)
    logs.logger.info("A worker has started.")
    app = create_app(service, Metrics(metrics_folder))
    app.before_request(partial(watch_chunks, port))
    app.after_request(drain_afterwards)
    return app


def _in_background(work: Callable[..., None], *arguments: object) -> None:
    Thread(target=work, args=arguments, daemon=True).start()


def _stop_when_told(stopping: Event) -> None:
    signal.sigwait({signal.SIGTERM})
    stopping.set()
    # granian installs its handler after loading the application, and must hear only once:
    # a third call would block while holding the interpreter's lock.
    while not callable(stop_accepting := signal.getsignal(signal.SIGTERM)):
        time.sleep(0.01)
    stop_accepting(signal.SIGTERM, None)
    time.sleep(SECONDS_TO_FINISH)
    os._exit(1)


def _stop_when_orphaned(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.1)
    os.kill(os.getpid(), signal.SIGTERM)


def _tidy_up(
    service: Service, parent: int, metrics_folder: Path, log_writer: QueueListener
) -> None:
    """Clean up as the process ends. A fork runs no `atexit` handler, but waits for this thread."""
    folder = os.open(metrics_folder, os.O_RDONLY)
    fcntl.flock(folder, fcntl.LOCK_SH)
    with closing(service):
        main_thread().join()
    # The parent removes the folder. If it has been killed, the last child out does.
    if os.getppid() != parent:
        with suppress(OSError):
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(metrics_folder)
    last_lines = Thread(target=log_writer.stop, daemon=True)
    last_lines.start()
    last_lines.join(1)

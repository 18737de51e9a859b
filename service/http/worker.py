"""A worker process: loading the application, and knowing when to stop."""

import os
import signal
import time
from threading import Event, Thread
from typing import Final

from flask import Flask

from ..settings import Settings
from ..usecases.service import Service
from .app import create_app

ENDINGS: Final = {signal.SIGTERM, signal.SIGINT, signal.SIGHUP}
SECONDS_TO_FINISH: Final = 30


def start_worker(settings: Settings, database_url: str, parent: int) -> Flask:
    # Every later thread inherits the mask, so signals reach `sigwait` and nothing else. Of the
    # terminal's signals the parent gets its own copy, and passes it on as SIGTERM.
    signal.pthread_sigmask(signal.SIG_BLOCK, ENDINGS)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    service = Service(settings, database_url)
    Thread(target=_stop_when_told, args=[service.stopping], daemon=True).start()
    Thread(target=_stop_when_orphaned, args=[parent], daemon=True).start()
    return create_app(service)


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
        time.sleep(0.25)
    os.kill(os.getpid(), signal.SIGTERM)

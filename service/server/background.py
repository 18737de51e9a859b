"""The runner's process. Each server has one beside its workers, so no request waits for it."""

import logging.config
import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.process import BaseProcess
from pathlib import Path
from threading import Event, Thread
from typing import Final

from ..app import create_runner
from ..http.hooks import metrics_registry
from ..settings import Settings
from . import logs
from .worker import ENDINGS, begin_process

_SECONDS_TO_FINISH: Final = 2
_SWITCH_SECONDS: Final = 0.0005


@contextmanager
def keeping_a_runner(settings: Settings, database_url: str, metrics_folder: Path) -> Iterator[None]:
    """Have a runner at work while the block lasts, starting another whenever it dies."""
    # A fork shares most of the parent's memory, but is safe only on Linux.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    arguments, done = (settings, database_url, os.getpid(), metrics_folder), Event()

    def start() -> BaseProcess:
        process: BaseProcess = context.Process(target=_run, args=arguments)  # type: ignore[attr-defined]
        process.start()
        return process

    def keep(process: BaseProcess) -> None:
        # Signals must reach the main thread, and each fork lets them through to this one again.
        signal.pthread_sigmask(signal.SIG_BLOCK, ENDINGS)
        while not done.wait(1):
            if not process.is_alive():
                process = start()
                signal.pthread_sigmask(signal.SIG_BLOCK, ENDINGS)
        process.terminate()
        process.join(2 * _SECONDS_TO_FINISH)
        process.kill()

    keeper = Thread(target=keep, args=[start()])
    keeper.start()
    try:
        yield
    finally:
        done.set()
        keeper.join()


def _run(settings: Settings, database_url: str, parent: int, metrics_folder: Path) -> None:
    logging.config.dictConfig(logs.configuration(settings.log_level))
    # Analysis computes for seconds on end, and a clock's move waits for the lock at each query.
    sys.setswitchinterval(_SWITCH_SECONDS)
    service = begin_process(settings, database_url, parent, metrics_folder)
    runner = create_runner(service, metrics_registry(metrics_folder))
    runner.start()
    logs.logger.info("The runner has started.")
    signal.sigwait({signal.SIGTERM})
    runner.finish(_SECONDS_TO_FINISH)

"""Serving the application on granian."""

from functools import partial

from flask import Flask
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from ..settings import Settings
from ..usecases.service import Service
from .app import create_app


def serve(settings: Settings, database_url: str, host: str, port: int, workers: int) -> None:
    threads = 16 + settings.max_streams + settings.max_keyless_streams
    server = Granian(
        "lanterloo",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        workers=workers,
        blocking_threads=threads,
        backpressure=2 * threads,
        respawn_failed_workers=True,
        workers_kill_timeout=30,
        log_level=LogLevels.error,
    )
    server.serve(target_loader=partial(_worker_app, settings, database_url), wrap_loader=False)


def _worker_app(settings: Settings, database_url: str) -> Flask:
    return create_app(Service(settings, database_url))

"""The server's log: a JSON object on each line of standard error.

Nothing that a caller sent is written, ids aside. An exception's message can quote a card, a name
or a row, so of an exception only its type and its frames are.
"""

import logging
import sys
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime
from logging.handlers import QueueHandler, QueueListener
from queue import Empty, Queue
from traceback import walk_tb
from typing import Any, Final

import orjson

from ..http.hooks import request_id

logger: Final = logging.getLogger("lanterloo")

_MOST_CAUSES: Final = 5
_MOST_LINES_WAITING: Final = 20_000


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            # A library's arguments can be anything, so its messages keep their placeholders.
            "message": record.getMessage() if record.name == logger.name else str(record.msg),
            "request_id": request_id.get(),
            "pid": record.process,
            **getattr(record, "facts", {}),
        }
        if record.exc_info and record.exc_info[1]:
            line["errors"] = _describe(record.exc_info[1])
        return orjson.dumps(line, option=orjson.OPT_UTC_Z).decode()


def _describe(error: BaseException | None) -> list[dict[str, Any]]:
    """Give the type and frames of an error, and then of each error that caused it."""
    chain: list[dict[str, Any]] = []
    while error is not None and len(chain) < _MOST_CAUSES:
        frames = [
            f"{frame.f_globals.get('__name__')}.{frame.f_code.co_qualname}:{line}"
            for frame, line in walk_tb(error.__traceback__)
        ]
        sqlstate = getattr(error, "sqlstate", None)
        chain.append({"type": type(error).__name__, "sqlstate": sqlstate, "frames": frames[-12:]})
        error = error.__cause__ or error.__context__
    return chain


def configuration(level: int) -> dict[str, Any]:
    """Give the settings for `logging.config.dictConfig`, which granian applies in each process."""
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"json": {"()": _JsonLines}},
        "handlers": {"json": {"class": "logging.StreamHandler", "formatter": "json"}},
        "root": {"handlers": ["json"], "level": max(level, logging.WARNING)},
        "loggers": {
            logger.name: {"level": level},
            # It warns of every failed connection, which the request's own line reports.
            "psycopg.pool": {"level": logging.ERROR},
        },
    }


class _Writer(QueueListener):
    """The thread that writes log lines. It polls, as waking for each would slow requests."""

    def dequeue(self, block: bool) -> logging.LogRecord:
        while True:
            with suppress(Empty):
                return super().dequeue(block=False)
            time.sleep(0.1)


def write_in_background() -> QueueListener:
    """Send a worker's log through a queue, so that no request waits for whoever reads the log."""
    lines: Queue[logging.LogRecord] = Queue(_MOST_LINES_WAITING)
    handler = QueueHandler(lines)
    handler.setFormatter(_JsonLines())
    logging.root.handlers = [handler]
    logging.raiseExceptions = False  # A line that finds the queue full is dropped.

    def log(uncaught: Any) -> None:
        logger.error("An error was not caught.", exc_info=uncaught.exc_value)

    # Python's own hooks would print the error's message.
    threading.excepthook = sys.unraisablehook = log
    writer = _Writer(lines, logging.StreamHandler())
    writer.start()
    return writer

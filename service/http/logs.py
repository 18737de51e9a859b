"""The server's log: a JSON object on each line of standard error.

Nothing that a caller sent is written, ids aside. An exception's message can quote a card, a name
or a row, so of an exception only its type and its frames are.
"""

import logging
import os
import select
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from traceback import walk_tb
from typing import Any, Final

import orjson

logger: Final = logging.getLogger("lanterloo")
request_id: Final[ContextVar[str | None]] = ContextVar("request_id", default=None)

_SECONDS_BETWEEN_WRITES: Final = 0.1
_MOST_CAUSES: Final = 5

# A request never waits for whoever reads the log. If nobody does, the oldest lines are lost.
_lines: Final[deque[bytes]] = deque(maxlen=20_000)


def write(level: str, message: str, facts: dict[str, Any]) -> None:
    line = {"time": datetime.now(UTC), "level": level, "message": message, **facts}
    _lines.append(orjson.dumps(line, option=orjson.OPT_UTC_Z | orjson.OPT_APPEND_NEWLINE))


def flush() -> None:
    """Writes are whole lines, and short enough that a pipe does not mix workers' together."""
    batch = b""
    with suppress(OSError):
        with suppress(IndexError):
            while line := _lines.popleft():
                if len(batch) + len(line) > select.PIPE_BUF:
                    os.write(sys.stderr.fileno(), batch)
                    batch = b""
                batch += line
        if batch:
            os.write(sys.stderr.fileno(), batch)


def keep_flushing() -> None:
    while True:
        time.sleep(_SECONDS_BETWEEN_WRITES)
        flush()


class _Handler(logging.Handler):
    def __init__(self, *, at_once: bool) -> None:
        super().__init__()
        self._at_once = at_once

    def emit(self, record: logging.LogRecord) -> None:
        # A library's arguments can be anything, so its messages keep their placeholders.
        message = record.getMessage() if record.name == logger.name else str(record.msg)
        facts: dict[str, Any] = {"request_id": request_id.get(), "pid": record.process}
        if record.exc_info and record.exc_info[1]:
            facts["errors"] = _describe(record.exc_info[1])
        write(record.levelname.lower(), message, facts)
        if self._at_once:
            flush()


def _describe(error: BaseException | None) -> list[dict[str, Any]]:
    """The error, then what caused it."""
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


def configuration(level: int, *, at_once: bool) -> dict[str, Any]:
    """For `logging.config.dictConfig`. Unless `at_once`, something has to call `flush`."""
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "handlers": {"json": {"()": _Handler, "at_once": at_once}},
        "root": {"handlers": ["json"], "level": max(level, logging.WARNING)},
        "loggers": {
            logger.name: {"level": level},
            # It warns of every failed connection, which the request's own line reports.
            "psycopg.pool": {"level": logging.ERROR},
        },
    }


def log_uncaught_errors() -> None:
    """Python's own hooks would print their messages."""

    def log(uncaught: Any) -> None:
        logger.error("An error was not caught.", exc_info=uncaught.exc_value)

    threading.excepthook = sys.unraisablehook = log

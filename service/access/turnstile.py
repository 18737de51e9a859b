"""Letting requests in one at a time, so that a burst of thousands cannot stall a worker.

granian starts a thread for each waiting request. A thread that is ready to run wakes every few
milliseconds to ask for the interpreter, and thousands of them leave no processor time for any work.
At the turnstile they sleep instead, until their turn comes.
"""

from collections.abc import Iterable
from contextlib import ExitStack
from threading import Lock
from typing import Final
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import request

_TURN: Final = "lanterloo.turn"


class Turnstile:
    """WSGI middleware in which a request holds the one turn until it leaves, or is answered."""

    def __init__(self, app: WSGIApplication) -> None:
        self._app = app
        self._lock = Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with ExitStack() as turn:
            turn.enter_context(self._lock)
            environ[_TURN] = turn
            return self._app(environ, start_response)


def leave_turnstile() -> None:
    """Let the next request in. Call this before waiting for anything. A second call is harmless."""
    request.environ[_TURN].close()

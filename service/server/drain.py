"""Draining the body of a request that was answered without being read.

granian hangs up on such a request without warning. The client then loses its next request, or
the answer itself if it is still sending. So the answer goes first, then the rest is dropped.
"""

from contextlib import suppress
from functools import partial
from typing import BinaryIO, Final

from flask import Response, g, request

from ..errors import Problem
from ..quotas import Quota

_MOST_DRAINED: Final = 64 * 1024 * 1024
_PIECE: Final = 64 * 1024
_DRAINING: Final = Quota(128, "unavailable", "Too many bodies are being drained.")


def drain_afterwards(response: Response) -> Response:
    """Arrange to drain an unread body after the answer, or to hang up if it is too long."""
    length = request.content_length or 0
    if length > _MOST_DRAINED:
        response.headers["Connection"] = "close"
    elif "body_is_read" not in g and (length or "Transfer-Encoding" in request.headers):
        response.call_on_close(partial(_drain, request.environ["wsgi.input"]))
    return response


def _drain(body: BinaryIO) -> None:
    # Draining is a courtesy, and bodies that never come must not be able to hold every thread.
    with suppress(Problem), _DRAINING.place(None):
        for _ in range(_MOST_DRAINED // _PIECE + 1):
            if not body.read(_PIECE):
                return

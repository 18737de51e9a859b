"""Telling a chunked upload that broke off from a whole one.

granian ends the body in the same way for both, and half a notation or a sheet can be a valid one.
But it keeps a broken upload's socket until the request is answered, and that socket shows the end.
"""

import socket
import time
from typing import BinaryIO, Final

from flask import request

from ..errors import Problem
from .sockets import sockets_on

# Any other socket that its client has left is closed at once, so only a broken upload's lingers.
_LOOKS: Final = 10
_SECONDS_BETWEEN_LOOKS: Final = 0.02


def watch_chunks(port: int) -> None:
    """Have the request's body checked at its end, unless its length or its syntax will show it."""
    if "Transfer-Encoding" in request.headers and not request.is_json:
        environ = request.environ
        environ["wsgi.input"] = _Chunks(environ["wsgi.input"], port, environ["REMOTE_ADDR"])


class _Chunks:
    """A chunked body that raises a Problem, in place of ending, if its sender has gone."""

    def __init__(self, body: BinaryIO, port: int, sender: str) -> None:
        self._body = body
        self._port = port
        self._sender = sender

    def read(self, size: int) -> bytes:
        data = self._body.read(size)
        if not data and self._sender_has_gone():
            raise Problem("malformed", "The body ended before its last chunk. Send it again.")
        return data

    def _sender_has_gone(self) -> bool:
        for _ in range(_LOOKS):
            if not any(map(self._was_left, sockets_on(self._port))):
                return False
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        return True

    def _was_left(self, client: socket.socket) -> bool:
        try:
            if client.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT):
                return False
        except OSError:  # It is waiting for more, or is a listener.
            return False
        try:
            return bool(client.getpeername()[0] == self._sender)
        except OSError:  # It was reset, and no longer says whose it was.
            return True

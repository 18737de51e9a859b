"""One POST to a receiver that cannot be trusted to be quick, brief or where it says it is.

An HTTP library would look the host up for itself, after any check, and would time each read and
not the whole exchange. So the socket is made here, and `http.client` speaks over it.
"""

import socket
import ssl
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from functools import cache
from http.client import HTTPConnection, HTTPException
from threading import Timer
from typing import Final
from urllib.parse import SplitResult, urlsplit

from ...settings import Network
from .addresses import BARRED, may_connect

SECONDS_TO_ANSWER: Final = 10
_TOO_SLOW: Final = f"The receiver did not answer within {SECONDS_TO_ANSWER} seconds."


class Undelivered(Exception):
    """A failed delivery, with a sentence for the club that quotes nothing from the receiver."""


def post(url: str, headers: Mapping[str, str], body: bytes, allowed: Sequence[Network]) -> None:
    """Post a body, and raise Undelivered unless the answer is a 2xx. Its own body is never read."""
    parts, deadline = urlsplit(url), time.monotonic() + SECONDS_TO_ANSWER
    try:
        with _connect(parts, allowed, deadline) as connected:
            status = _exchange(connected, parts, headers, body, deadline)
    except (OSError, HTTPException) as error:
        raise Undelivered(_TOO_SLOW if time.monotonic() >= deadline else _cause(error)) from None
    if time.monotonic() >= deadline:  # Headers that were cut off can pass for whole ones.
        raise Undelivered(_TOO_SLOW)
    if not 200 <= status < 300:
        more = ", and redirects are not followed" if 300 <= status < 400 else ""
        raise Undelivered(f"The receiver answered {status}{more}.")


def _connect(parts: SplitResult, allowed: Sequence[Network], deadline: float) -> socket.socket:
    """Connect to the first of the host's addresses that is allowed and that answers."""
    port = parts.port or (443 if parts.scheme == "https" else 80)
    found = socket.getaddrinfo(parts.hostname, port, type=socket.SOCK_STREAM)
    addresses = [str(each[0]) for *_, each in found if may_connect(str(each[0]), allowed)]
    failure: Exception = Undelivered(f"The URL's host is {BARRED}.")
    for tried, address in enumerate(addresses):
        if (left := deadline - time.monotonic()) <= 0:
            raise TimeoutError
        try:
            return socket.create_connection((address, port), left / (len(addresses) - tried))
        except OSError as error:
            failure = error
    raise failure


def _exchange(
    connected: socket.socket,
    parts: SplitResult,
    headers: Mapping[str, str],
    body: bytes,
    deadline: float,
) -> int:
    connected.settimeout(None)
    with ExitStack() as stack:
        # TLS takes the socket over, so the timer cuts the connection through a copy.
        timer = Timer(deadline - time.monotonic(), _cut, [stack.enter_context(connected.dup())])
        timer.start()
        stack.callback(timer.join)
        stack.callback(timer.cancel)
        if parts.scheme == "https":
            connected = _tls().wrap_socket(connected, server_hostname=parts.hostname)
        http = stack.enter_context(closing(HTTPConnection(parts.netloc)))
        http.sock = connected
        target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        http.request("POST", target, body, {**headers, "Host": parts.netloc, "Connection": "close"})
        with http.getresponse() as answer:
            return answer.status


def _cut(connected: socket.socket) -> None:
    with suppress(OSError):
        connected.shutdown(socket.SHUT_RDWR)


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


def _cause(error: Exception) -> str:
    match error:
        case socket.gaierror():
            return "The URL's host name was not found."
        case ssl.SSLCertVerificationError():
            return f"The receiver's certificate was refused: {error.verify_message.rstrip('.')}."
        case ssl.SSLError():
            return "No TLS connection could be made with the receiver."
        case ConnectionRefusedError():
            return "The receiver refused the connection."
        case ConnectionError():
            return "The receiver hung up without an answer."
        case HTTPException():
            return "The receiver's answer could not be read as HTTP."
        case _:
            return "The receiver could not be reached."

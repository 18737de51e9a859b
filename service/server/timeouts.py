"""The request time-out, which granian lacks: cutting connections on which nothing is being sent.

A slow upload, a request that hangs and a client that has stopped reading all look like that.
Linux keeps the time of each socket's last data, so it costs a request nothing.
"""

import os
import socket
import struct
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Final

from .logs import logger

_OPEN_FILES: Final = Path("/proc/self/fd")
# Of `struct tcp_info`: tcpi_state and tcpi_last_data_sent, in milliseconds.
_TCP_INFO: Final = struct.Struct("B43xI")
_LISTENING: Final = 10


def cut_silent_connections(port: int, seconds: float) -> None:
    while sys.platform == "linux":
        time.sleep(seconds / 8)
        for file in _OPEN_FILES.iterdir():
            # It may be closed at any moment, or be no TCP socket.
            with suppress(OSError):
                if file.is_socket():
                    _cut_if_silent(int(file.name), port, seconds)


def _cut_if_silent(descriptor: int, port: int, seconds: float) -> None:
    # A copy, since granian may close the original and its number be used again.
    copy = os.dup(descriptor)
    try:
        connection = socket.socket(fileno=copy)
    except OSError:
        os.close(copy)
        raise
    with connection:
        info = connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _TCP_INFO.size)
        state, silent_ms = _TCP_INFO.unpack(info)
        accepted = state != _LISTENING and connection.getsockname()[1] == port
        if accepted and silent_ms > seconds * 1000:
            connection.shutdown(socket.SHUT_RDWR)
            logger.warning("A connection timed out and was cut.")

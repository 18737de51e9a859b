"""The request time-out, which granian lacks: cutting connections on which nothing is being sent.

A slow upload, a request that hangs and a client that has stopped reading all look like that.
Linux keeps the time of each socket's last data, so it costs a request nothing.
"""

import socket
import struct
import sys
import time
from contextlib import suppress
from typing import Final

from .logs import logger
from .sockets import sockets_on

# Of `struct tcp_info`: tcpi_last_data_sent, in milliseconds.
_TCP_INFO: Final = struct.Struct("44xI")


def cut_silent_connections(port: int, seconds: float) -> None:
    while sys.platform == "linux":
        time.sleep(seconds / 8)
        for client in sockets_on(port):
            with suppress(OSError):
                client.getpeername()  # This raises an error unless it is a live connection.
                info = client.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _TCP_INFO.size)
                [silent_ms] = _TCP_INFO.unpack(info)
                if silent_ms > seconds * 1000:
                    client.shutdown(socket.SHUT_RDWR)
                    logger.warning("A connection timed out and was cut.")

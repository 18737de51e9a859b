"""Reaching the sockets of a worker's clients, which granian does not show the application."""

import os
import socket
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Final

_OPEN_FILES: Final = Path("/dev/fd")


def sockets_on(port: int) -> Iterator[socket.socket]:
    """Give each socket on this port, listeners too. Each is closed when the next is given."""
    for file in _OPEN_FILES.iterdir():
        # It may be closed at any moment.
        with suppress(OSError):
            if (copy := _copy_of(int(file.name))) is not None:
                with copy:
                    if copy.getsockname()[1:2] == (port,):
                        yield copy


def _copy_of(descriptor: int) -> socket.socket | None:
    # A copy, since granian may close the original and its number be used again.
    copy = os.dup(descriptor)
    if stat.S_ISSOCK(os.fstat(copy).st_mode):
        return socket.socket(fileno=copy)
    os.close(copy)
    return None

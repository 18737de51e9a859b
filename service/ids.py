"""The ids of clubs, games and players: making them, and the pattern that they match."""

import os
import re
import time
from typing import Final
from uuid import UUID

ID: Final = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def new_id() -> str:
    """Make a version 7 UUID. Such ids sort by time, so new rows go to the end of each index."""
    millis, nanos = divmod(time.time_ns(), 1_000_000)
    moment = millis << 16 | 0x7000 | nanos * 4096 // 1_000_000
    random = 1 << 63 | int.from_bytes(os.urandom(8)) >> 2
    return str(UUID(int=moment << 64 | random))

"""The ETag of a game's state, and the versions that an If-Match header names."""

import re
from hashlib import sha256

from flask import request


def etag_of(version: int, body: bytes) -> str:
    # It is made from the answer itself, so it can tell the viewer nothing that the answer hides.
    return f"{version}-{sha256(body).hexdigest()[:16]}"


def if_match() -> frozenset[int] | None:
    """Give the versions in If-Match's ETags. Weak ones count: a proxy that gzips weakens them."""
    header = request.headers.get("If-Match")
    if header is None or header.strip() == "*":
        return None
    return frozenset(map(int, re.findall(r"(?<![\w-])([0-9]{1,10})-[0-9a-f]{16}\b", header)))

"""Bodies that no route read, because the request was refused first or needs none.

granian hangs up on such a request without warning. The client then loses its next request, or
the answer itself if it is still sending. So the answer goes first, then the rest is dropped.
"""

from collections.abc import Iterable, Iterator
from typing import Final
from wsgiref.types import WSGIEnvironment

BODY_READ: Final = "lanterloo.body_read"

_MOST_DROPPED: Final = 64 * 1024 * 1024
_PIECE: Final = 64 * 1024


def is_unread(environ: WSGIEnvironment) -> bool:
    if BODY_READ in environ:
        return False
    return (
        environ.get("CONTENT_LENGTH", "0") not in ("", "0") or "HTTP_TRANSFER_ENCODING" in environ
    )


def then_dropping_the_rest(
    answer: list[bytes], headers: list[tuple[str, str]], environ: WSGIEnvironment
) -> Iterable[bytes]:
    length = environ.get("CONTENT_LENGTH", "")
    if length.isdecimal() and int(length) > _MOST_DROPPED:
        headers.append(("Connection", "close"))
        return answer
    return _dropping(answer, environ)


def _dropping(answer: list[bytes], environ: WSGIEnvironment) -> Iterator[bytes]:
    yield from answer
    for _ in range(_MOST_DROPPED // _PIECE + 1):
        if not environ["wsgi.input"].read(_PIECE):
            return

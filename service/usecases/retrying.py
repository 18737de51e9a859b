"""Trying again after losing a race."""

from collections.abc import Callable
from typing import Final, TypeVar

from ..errors import Problem
from ..storage.idempotency import Raced

_T = TypeVar("_T")

# Each loss means that another request has stored, so few requests lose more than once.
_ATTEMPTS: Final = 20


def until_unraced(attempt: Callable[[], _T]) -> _T:
    for _ in range(_ATTEMPTS):
        try:
            return attempt()
        except Raced:
            continue
    detail = "Other requests kept changing what this one depends on. Try again."
    raise Problem("unavailable", detail, retry_after=1)

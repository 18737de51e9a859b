"""Trying a request again when another has changed what it was judged on."""

from collections.abc import Callable
from typing import Final, TypeVar

from ..errors import Problem

_T = TypeVar("_T")

# Each loss means that another request has stored, so few requests lose more than once.
_ATTEMPTS: Final = 20


class Raced(Exception):
    """The signal that another request stored first, so this one must load and judge again."""


def until_unraced(attempt: Callable[[], _T]) -> _T:
    """Repeat an attempt until it does not lose a race, and give its result."""
    for _ in range(_ATTEMPTS):
        try:
            return attempt()
        except Raced:
            continue
    detail = "Other requests kept changing what this one depends on. Try again."
    raise Problem("unavailable", detail, retry_after=1)

"""Letting pages on other origins call the API. No cookie is used, so none is allowed."""

from collections.abc import Mapping
from typing import Any, Final

_EXPOSED: Final = [
    (
        "Access-Control-Expose-Headers",
        "Content-Disposition, ETag, Link, Location, Retry-After, X-Request-Id",
    )
]
_PREFLIGHT: Final = [
    ("Access-Control-Allow-Methods", "GET, POST, PATCH, DELETE"),
    (
        "Access-Control-Allow-Headers",
        "Authorization, Cache-Control, Content-Type, Idempotency-Key, If-Match, If-None-Match, "
        "Last-Event-ID, X-Request-Id",
    ),
    ("Access-Control-Max-Age", "7200"),
]


def cors_headers(origins: frozenset[str], environ: Mapping[str, Any]) -> list[tuple[str, str]]:
    origin = "*" if "*" in origins else environ.get("HTTP_ORIGIN", "")
    if origin not in origins:
        return [("Vary", "Origin")]
    granted = _PREFLIGHT if environ["REQUEST_METHOD"] == "OPTIONS" else _EXPOSED
    return [("Vary", "Origin"), ("Access-Control-Allow-Origin", origin), *granted]

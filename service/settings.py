"""Every setting, read from the environment and checked once, at start-up."""

import logging
import os
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Final, TypeAlias

import psycopg
from psycopg.conninfo import conninfo_to_dict

from .errors import SetupError

Network: TypeAlias = IPv4Network | IPv6Network

_DAY: Final = 86_400
_LOG_LEVELS: Final = {"info": logging.INFO, "warning": logging.WARNING, "error": logging.ERROR}
_ORIGIN: Final = re.compile(r"\*|[a-z][a-z0-9+.-]*://([a-z0-9._-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")


@dataclass(frozen=True)
class Settings:
    """The service's configuration. docs/operations.md explains each variable behind it."""

    database_url: str | None = field(repr=False)
    replica_url: str | None = field(repr=False)
    data_dir: Path
    signing_key_file: Path
    pool_size: int
    pool_timeout_seconds: int
    statement_timeout_seconds: int
    lock_timeout_seconds: int
    request_timeout_seconds: int
    keep_alive_seconds: int
    requests_per_minute: int
    keyless_requests_per_minute: int
    trusted_proxies: tuple[Network, ...]
    webhook_networks: tuple[Network, ...]
    cors_origins: frozenset[str]
    max_streams: int
    max_keyless_streams: int
    heartbeat_seconds: int
    log_level: int


def read_settings(environ: Mapping[str, str]) -> Settings:
    """Read and check the settings, or raise SetupError. An empty variable counts as not set."""
    given = _Environment(environ)
    data_dir = given.path("LANTERLOO_DATA_DIR") or default_data_dir()
    patience = given.number("LANTERLOO_REQUEST_TIMEOUT_SECONDS", 120, 1, _DAY)
    return Settings(
        database_url=given.database("DATABASE_URL"),
        replica_url=given.database("LANTERLOO_REPLICA_URL"),
        data_dir=data_dir,
        signing_key_file=given.path("LANTERLOO_SIGNING_KEY_FILE") or data_dir / "signing-key.pem",
        pool_size=given.number("LANTERLOO_POOL_SIZE", 10, 1, 1000),
        pool_timeout_seconds=given.number("LANTERLOO_POOL_TIMEOUT_SECONDS", 3, 1, _DAY),
        statement_timeout_seconds=given.number("LANTERLOO_STATEMENT_TIMEOUT_SECONDS", 30, 1, _DAY),
        lock_timeout_seconds=given.number("LANTERLOO_LOCK_TIMEOUT_SECONDS", 5, 1, _DAY),
        request_timeout_seconds=patience,
        keep_alive_seconds=given.number("LANTERLOO_KEEP_ALIVE_SECONDS", min(30, patience), 1, _DAY),
        requests_per_minute=given.number("LANTERLOO_REQUESTS_PER_MINUTE", 600_000, 0, 10**9),
        keyless_requests_per_minute=given.number(
            "LANTERLOO_KEYLESS_REQUESTS_PER_MINUTE", 30_000, 0, 10**9
        ),
        trusted_proxies=given.networks("LANTERLOO_TRUSTED_PROXIES"),
        webhook_networks=given.networks("LANTERLOO_WEBHOOK_NETWORKS"),
        cors_origins=given.origins("LANTERLOO_CORS_ORIGINS"),
        max_streams=given.number("LANTERLOO_MAX_STREAMS", 1000, 0, 20_000),
        max_keyless_streams=given.number("LANTERLOO_MAX_KEYLESS_STREAMS", 100, 0, 20_000),
        heartbeat_seconds=given.number("LANTERLOO_HEARTBEAT_SECONDS", 15, 1, _DAY),
        log_level=given.log_level("LANTERLOO_LOG_LEVEL", "info"),
    )


class _Environment:
    def __init__(self, environ: Mapping[str, str]) -> None:
        self._environ = environ

    def path(self, name: str) -> Path | None:
        return Path(text).absolute() if (text := self._environ.get(name, "")) else None

    def database(self, name: str) -> str | None:
        url = self._text(name)
        try:
            conninfo_to_dict(url)
        except (psycopg.ProgrammingError, UnicodeError):
            # libpq's own message would repeat the URL, and with it any password.
            raise SetupError(
                f"{name} must be a PostgreSQL connection URL, such as postgresql://user@host/name."
            ) from None
        return url or None

    def number(self, name: str, default: int, least: int, most: int) -> int:
        text = self._text(name, str(default))
        if not (re.fullmatch("[0-9]{1,12}", text) and least <= int(text) <= most):
            raise _wrong(name, f"a whole number from {least} to {most}", text)
        return int(text)

    def networks(self, name: str) -> tuple[Network, ...]:
        try:
            return tuple(ip_network(each, strict=False) for each in self._list(name))
        except ValueError:
            wanted = "addresses or networks, such as 127.0.0.1,10.0.0.0/8"
            raise _wrong(name, wanted, self._text(name)) from None

    def origins(self, name: str) -> frozenset[str]:
        origins = [each.lower().removesuffix("/") for each in self._list(name)]
        for origin in origins:
            if not _ORIGIN.fullmatch(origin):
                raise _wrong(name, "* or origins, such as https://app.example.org", origin)
        # A browser leaves out the scheme's own port.
        return frozenset(re.sub(r"^(https:.*):443$|^(http:.*):80$", r"\1\2", o) for o in origins)

    def log_level(self, name: str, default: str) -> int:
        text = self._text(name, default)
        if text.lower() not in _LOG_LEVELS:
            raise _wrong(name, f"one of {', '.join(_LOG_LEVELS)}", text)
        return _LOG_LEVELS[text.lower()]

    def _text(self, name: str, default: str = "") -> str:
        return self._environ.get(name, default).strip() or default

    def _list(self, name: str) -> list[str]:
        return self._text(name).replace(",", " ").split()


def _wrong(name: str, wanted: str, text: str) -> SetupError:
    return SetupError(f"{name} must be {wanted}, not {text!r}.")


def default_data_dir() -> Path:
    """Give the folder for the cluster and the signing key if LANTERLOO_DATA_DIR is not set."""
    if os.geteuid() == 0:
        return Path("/var/lib/lanterloo")
    if (chosen := Path(os.environ.get("XDG_DATA_HOME", ""))).is_absolute():
        return chosen / "lanterloo"
    within = "Library/Application Support" if sys.platform == "darwin" else ".local/share"
    try:
        return Path.home() / within / "lanterloo"
    except RuntimeError:
        raise SetupError("This user has no home folder, so set LANTERLOO_DATA_DIR.") from None

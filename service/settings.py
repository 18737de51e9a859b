"""Every setting, read from the environment and checked once, at start-up."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from .cluster import default_data_dir
from .errors import SetupError


@dataclass(frozen=True)
class Settings:
    database_url: str | None
    data_dir: Path
    signing_key_file: Path
    pool_size: int
    max_streams: int
    max_keyless_streams: int
    heartbeat_seconds: int


def read_settings(environ: Mapping[str, str]) -> Settings:
    def number(name: str, default: int, least: int) -> int:
        text = environ.get(name) or str(default)
        if not (text.isascii() and text.isdigit() and int(text) >= least):
            raise SetupError(f"{name} must be a whole number, {least} or more, not {text!r}.")
        return int(text)

    data_dir = Path(environ.get("LANTERLOO_DATA_DIR") or default_data_dir()).absolute()
    key_file = environ.get("LANTERLOO_SIGNING_KEY_FILE") or data_dir / "signing-key.pem"
    return Settings(
        database_url=environ.get("DATABASE_URL") or None,
        data_dir=data_dir,
        signing_key_file=Path(key_file).absolute(),
        pool_size=number("LANTERLOO_POOL_SIZE", 10, 1),
        max_streams=number("LANTERLOO_MAX_STREAMS", 1000, 0),
        max_keyless_streams=number("LANTERLOO_MAX_KEYLESS_STREAMS", 100, 0),
        heartbeat_seconds=number("LANTERLOO_HEARTBEAT_SECONDS", 15, 1),
    )

"""Finding the machine's PostgreSQL server programs."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from lanterloo.service.cluster.account import Account
from lanterloo.service.cluster.places import conda_prefix

from ..errors import SetupError

OLDEST_VERSION = 15

# Debian, Red Hat and Homebrew keep the server's programs off PATH.
PACKAGE_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
)


def find_binaries(account: Account, version: str | None = None) -> Path:
    """The folder of `postgres` and `initdb`: of this major version, or of any that will do."""
    passed_over = []
    for folder in _installations():
        found = _major_version(folder, account)
        if found is None:
            passed_over.append(f"{folder}, which user {account.uid} cannot run")
        elif str(found) == version or (version is None and found >= OLDEST_VERSION):
            return folder
        else:
            passed_over.append(f"version {found} in {folder}")
    raise SetupError(_what_to_install(version, passed_over))


def _installations() -> Iterator[Path]:
    folders = [Path(entry) for entry in os.get_exec_path()]
    for pattern in PACKAGE_FOLDERS:
        folders += sorted(Path("/").glob(pattern), reverse=True)
    folders.append(conda_prefix() / "bin")
    programs = (folder / "postgres" for folder in folders if folder.is_absolute())
    real = (program.resolve().parent for program in programs if os.access(program, os.X_OK))
    return (folder for folder in dict.fromkeys(real) if os.access(folder / "initdb", os.X_OK))


def _major_version(folder: Path, account: Account) -> int | None:
    try:
        answer = account.run(folder / "postgres", "--version", capture_output=True)
    except OSError:
        return None
    match = re.search(r"\(PostgreSQL\) (\d+)", answer.stdout)
    return int(match[1]) if match else None


def _what_to_install(version: str | None, passed_over: list[str]) -> str:
    if version is None:
        problem = f"Lanterloo needs PostgreSQL {OLDEST_VERSION} or later, and found none."
        apt, brew, conda = "postgresql", "postgresql@17", "postgresql"
    else:
        problem = f"The private cluster was made by PostgreSQL {version}, which was not found."
        apt, brew, conda = (f"postgresql{mark}{version}" for mark in "-@=")
    return "\n".join(
        [
            f"{problem} Install it with one of:",
            f"  sudo apt-get install {apt}",
            f"  brew install {brew}",
            f"  conda create -p {conda_prefix()} -c conda-forge {conda}",
            "or put its bin folder on PATH, or set DATABASE_URL to a database that you have.",
            *(f"Passed over: {installation}." for installation in passed_over),
        ]
    )

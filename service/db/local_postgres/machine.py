"""What the cluster needs of this machine: PostgreSQL's programs, and an account to run them."""

import os
import pwd
import re
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from ...errors import SetupError

OLDEST_VERSION = 15

# Debian, Red Hat and Homebrew keep the server's programs off PATH.
PACKAGE_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
)


@dataclass(frozen=True)
class Account:
    """The user and group that run PostgreSQL: the caller's own, unless the caller is root."""

    uid: int
    gid: int

    @classmethod
    def for_folder(cls, folder: Path) -> Self:
        """Choose the account for a cluster's folder. Root keeps to whoever owns it already."""
        if os.geteuid() == 0 and folder.exists() and (found := folder.stat()).st_uid != 0:
            return cls(found.st_uid, found.st_gid)
        return cls.for_new_cluster()

    @classmethod
    def for_new_cluster(cls) -> Self:
        if os.geteuid() != 0:
            return cls(os.geteuid(), os.getegid())
        for name in ("postgres", "nobody"):
            with suppress(KeyError):
                user = pwd.getpwnam(name)
                return cls(user.pw_uid, user.pw_gid)
        raise SetupError(
            "PostgreSQL does not run as root, and this machine has no 'postgres' or 'nobody' user."
            " Add one, run as an ordinary user, or set DATABASE_URL."
        )

    @property
    def is_caller(self) -> bool:
        return self.uid == os.geteuid()

    def take(self, folder: Path) -> None:
        if not self.is_caller:
            os.chown(folder, self.uid, self.gid)

    def run(self, *command: str | Path, **options: Any) -> subprocess.CompletedProcess[str]:
        """Run a program as this account, with further options for `subprocess.run`."""
        if not self.is_caller:
            options |= {"user": self.uid, "group": self.gid, "extra_groups": []}
        return subprocess.run(
            command,
            cwd="/",
            # The caller's PGDATA, locale and secrets are none of PostgreSQL's business.
            env={"PATH": os.defpath, "LC_ALL": "C", "TZ": "UTC"},
            stdin=subprocess.DEVNULL,
            # In a session of its own, the terminal's Ctrl-C does not reach it.
            start_new_session=True,
            text=True,
            errors="replace",
            **options,
        )


def find_binaries(account: Account, version: str | None = None) -> Path:
    """Find the folder of `postgres` and `initdb`, of this major version or any that will do."""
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


def conda_prefix() -> Path:
    """Give the folder where the set-up scripts put programs from conda-forge.

    Root's are outside its home, because the account that runs PostgreSQL has to reach them.
    """
    with suppress(RuntimeError):  # The user has no home folder.
        if os.geteuid() != 0:
            return Path.home() / ".local/opt/lanterloo"
    return Path("/opt/lanterloo")

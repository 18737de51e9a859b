"""The account that runs PostgreSQL, which refuses to run as root."""

import os
import pwd
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from ..errors import SetupError


@dataclass(frozen=True)
class Account:
    uid: int
    gid: int

    @classmethod
    def for_folder(cls, folder: Path) -> Self:
        """Root keeps to whoever owns the cluster's folder already."""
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

"""The closed folder that holds the cluster's Unix socket, its only way in."""

import shutil
import tempfile
from pathlib import Path

from lanterloo.service.cluster.account import Account

PORT = 5432  # Only names the socket: nothing listens on TCP.
SOCKET = f".s.PGSQL.{PORT}"
LONGEST_SOCKET_PATH = 103  # In bytes, on macOS. Linux allows 107.


class SocketFolder:
    """The cluster's own folder or, where that path will not do, a temporary one."""

    def __init__(self, cluster_folder: Path) -> None:
        self._usual = cluster_folder
        self._link_to_temporary = cluster_folder.with_name("postgres.socket")

    @property
    def path(self) -> Path:
        link = self._link_to_temporary
        return link.readlink() if link.is_symlink() else self._usual

    def create(self, account: Account) -> str:
        """Get the folder ready, and give its path as seen from PostgreSQL's data directory."""
        self.remove()
        if _can_name_a_socket(str(self._usual / SOCKET)):
            return ".."
        temporary = tempfile.mkdtemp(prefix="lanterloo-", dir="/tmp")  # TMPDIR may be long too.
        self._link_to_temporary.symlink_to(temporary)
        account.take(Path(temporary))
        return temporary

    def unlock(self) -> None:
        (self._usual / f"{SOCKET}.lock").unlink(missing_ok=True)

    def remove(self) -> None:
        if self._link_to_temporary.is_symlink():
            shutil.rmtree(self.path, ignore_errors=True)
            self._link_to_temporary.unlink()


def _can_name_a_socket(path: str) -> bool:
    # libpq reads a comma as the start of another host, even when it is escaped.
    return path.isprintable() and "," not in path and len(path.encode()) <= LONGEST_SOCKET_PATH

"""A real PostgreSQL for the tests, in a temporary folder."""

import os
import signal
import tempfile
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg
from psycopg import sql

from lanterloo.service.db.local_postgres import private_cluster
from lanterloo.service.db.local_postgres.server import Server


@contextmanager
def temporary_cluster(standby_of=None):
    """Give a running `Cluster`, and leave nothing of it behind."""
    with tempfile.TemporaryDirectory(prefix="lanterloo-test-", dir="/tmp") as name:
        data_dir = Path(name).resolve()
        data_dir.chmod(0o711)  # So that programs run as the cluster's user reach its socket.
        if standby_of:
            data = Cluster(data_dir).folder("postgres") / "data"
            options = ["--write-recovery-conf", "--checkpoint=fast", "--no-sync"]
            standby_of.run("pg_basebackup", "-d", standby_of.url(), "-D", data, *options)
        with private_cluster(data_dir):
            yield Cluster(data_dir)


class Cluster:
    """The private cluster under `data_dir`, as a test sees it."""

    def __init__(self, data_dir):
        self.data_dir = data_dir
        self.server = Server(data_dir)

    def url(self, database="lanterloo"):
        return self.server.url(database)

    def create_database(self, template="template0"):
        """Make a database and give its name. Nobody may be connected to the template."""
        name = f"test_{uuid.uuid4().hex}"
        self._administer("CREATE DATABASE {} TEMPLATE {}", name, template)
        return name

    def drop_database(self, name):
        self._administer("DROP DATABASE {} WITH (FORCE)", name)

    @contextmanager
    def database(self, template="template0"):
        """Give the URL of a fresh database, and drop it afterwards."""
        name = self.create_database(template)
        try:
            yield self.url(name)
        finally:
            self.drop_database(name)

    def pid(self):
        return int(self.server.pid_file.read_bytes().split()[0])

    def kill(self):
        """`kill -9` of every process. `server.start()` brings it back."""
        pids = [self.pid(), *(pid for (pid,) in self.execute("SELECT pid FROM pg_stat_activity"))]
        for pid in pids:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)

    def execute(self, statement, database="postgres"):
        """Gives the rows, if there are any."""
        with psycopg.connect(self.url(database), autocommit=True) as admin:
            cursor = admin.execute(statement)
            return cursor.fetchall() if cursor.description is not None else None

    def configure(self, **settings):
        """Change the server's settings, for sessions old and new."""
        for name, value in settings.items():
            self.execute(f"ALTER SYSTEM SET {name} = '{value}'")
        self.execute("SELECT pg_reload_conf()")

    def folder(self, name):
        """Make a folder that the cluster's user owns, for a standby or a backup."""
        folder = self.data_dir / name
        folder.mkdir(mode=0o700)
        self.server.account.take(folder)
        return folder

    def run(self, program, *arguments):
        """Run one of PostgreSQL's programs as the cluster's user, and give its output."""
        binary = self.server.binaries() / program
        ended = self.server.account.run(binary, *arguments, capture_output=True)
        assert ended.returncode == 0, ended.stderr
        return ended.stdout

    def _administer(self, statement, *names):
        self.execute(sql.SQL(statement).format(*map(sql.Identifier, names)))

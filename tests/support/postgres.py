"""A real PostgreSQL for the tests, in a temporary folder."""

import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg
from psycopg import sql

from lanterloo.service.cluster import private_cluster
from lanterloo.service.cluster.server import Server


@contextmanager
def temporary_cluster():
    """Give a running `Cluster`, and leave nothing of it behind."""
    with tempfile.TemporaryDirectory(prefix="lanterloo-test-", dir="/tmp") as name:
        data_dir = Path(name).resolve()
        data_dir.chmod(0o711)  # So that programs run as the cluster's user reach its socket.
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
        with psycopg.connect(self.url("postgres"), autocommit=True) as admin:
            admin.execute(sql.SQL(statement).format(*map(sql.Identifier, names)))

"""The real PgBouncer, in transaction mode, in front of a test's database."""

import subprocess
import uuid
from contextlib import contextmanager, suppress

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from tests.support.servers import wait_until
from tools.programs import find_pgbouncer

# Taking the server's sessions in turn shows up anything that is left on one.
CONFIGURATION = """
[databases]
{dbname} = host={host} port={port} user={user}
[pgbouncer]
pool_mode = transaction
server_round_robin = 1
default_pool_size = 6
min_pool_size = 3
auth_type = any
listen_addr =
listen_port = {port}
unix_socket_dir = {folder}
logfile = {folder}/log
"""


@contextmanager
def pooled(cluster, url):
    """Gives the database's URL through the pooler, which listens only on a Unix socket."""
    folder, account = cluster.folder(uuid.uuid4().hex[:8]), cluster.server.account
    (folder / "ini").write_text(CONFIGURATION.format(**conninfo_to_dict(url), folder=folder))
    through = make_conninfo(url, host=str(folder))
    user = {} if account.is_caller else {"user": account.uid, "group": account.gid}
    with subprocess.Popen([find_pgbouncer(), "-q", folder / "ini"], **user) as process:

        def is_up():
            assert process.poll() is None
            with suppress(psycopg.OperationalError), psycopg.connect(through):
                return True

        try:
            wait_until(is_up)
            yield through
        finally:
            process.kill()

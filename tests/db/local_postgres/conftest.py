import os
import pwd
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from lanterloo.service.db.local_postgres import private_cluster
from lanterloo.service.db.local_postgres.server import Server

COMMAND = Path(__file__).with_name("command.py")


@pytest.fixture(params=["caller", "nobody"] if os.geteuid() == 0 else ["caller"])
def user(request):
    """Root also tries things as an ordinary user."""
    return pwd.getpwnam("nobody") if request.param == "nobody" else pwd.getpwuid(os.geteuid())


@pytest.fixture
def home():
    """A folder closed to other users, with a path short enough for a socket."""
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        yield Path(name).resolve()


@pytest.fixture
def data_dir(home):
    return home / "lanterloo"


@pytest.fixture
def made(data_dir):
    """The server of a cluster that exists and is stopped."""
    with private_cluster(data_dir):
        return Server(data_dir)


@pytest.fixture
def start(home):
    """Start a process that uses a cluster, prints its URL, and ends when its input does."""
    commands = {}
    # Root may have its PostgreSQL where an ordinary user does not look.
    path = f"{Server(home).binaries()}:{os.defpath}"

    def start(data_dir, user=None, **environment):
        uid, gid = (user.pw_uid, user.pw_gid) if user else (os.geteuid(), os.getegid())
        os.chown(home, uid, gid)
        command = subprocess.Popen(
            [sys.executable, COMMAND, data_dir, str(uid), str(gid)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PATH": path} | environment,
            text=True,
            start_new_session=True,
        )
        commands[command] = data_dir
        return command

    yield start
    for command, data_dir in commands.items():
        with command:
            command.kill()
        Server(data_dir).stop()

import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from lanterloo.service.db.local_postgres import private_cluster
from lanterloo.service.db.local_postgres.server import OPEN_FILES, Server
from lanterloo.service.errors import SetupError
from tests.db.local_postgres.probes import answers, ask, finish, started_at, url_of, wait_until
from tests.support.postgres import Cluster

pytestmark = pytest.mark.slow

needs_proc = pytest.mark.skipif(not OPEN_FILES.is_dir(), reason="only /proc shows whose a pid is")


def test_commands_that_start_at_once_share_a_server_until_the_last_ends(start, data_dir, user):
    commands = [start(data_dir, user) for _ in range(3)]
    (url,) = {url_of(command) for command in commands}
    since = started_at(url)

    for command in commands:
        assert started_at(url) == since
        finish(command)
    assert not answers(url)
    assert not Server(data_dir).pid_file.exists()


def test_a_user_may_come_while_another_is_leaving(made, data_dir):
    def visit(_):
        with private_cluster(data_dir) as url:
            return answers(url)

    with ThreadPoolExecutor(3) as threads:
        assert all(threads.map(visit, range(12)))
    assert not answers(made.url())


def test_an_error_in_the_command_passes_through_and_stops_the_server(data_dir, request):
    # The suite's own cluster may already have set a handler in this process.
    earlier = signal.signal(signal.SIGTERM, signal.SIG_DFL)
    request.addfinalizer(lambda: signal.signal(signal.SIGTERM, earlier))
    with pytest.raises(BrokenPipeError), private_cluster(data_dir) as url:
        raise BrokenPipeError
    assert not answers(url)
    assert signal.getsignal(signal.SIGTERM) is signal.SIG_DFL


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_that_ends_the_command_stops_the_server(start, data_dir, ending):
    command = start(data_dir)
    url = url_of(command)

    command.send_signal(ending)

    assert command.wait(60) == 128 + ending
    assert not answers(url)


def test_ctrl_c_lets_the_command_drain_before_the_server_stops(start, data_dir):
    command = start(data_dir)
    url = url_of(command)
    assert os.getsid(Cluster(data_dir).pid()) != os.getsid(command.pid)

    os.killpg(command.pid, signal.SIGINT)

    assert command.stdout.read() == "drained\n"
    finish(command)
    assert not answers(url)


def test_a_server_orphaned_by_kill_9_is_adopted_and_then_stopped(start, data_dir, user):
    killed = start(data_dir, user)
    since = started_at(url_of(killed))
    killed.kill()
    killed.wait()

    heir = start(data_dir, user)
    url = url_of(heir)
    assert started_at(url) == since
    finish(heir)
    assert not answers(url)


def test_a_crashed_server_is_started_again_with_nothing_lost(data_dir):
    with private_cluster(data_dir) as url:
        ask(url, "CREATE TABLE pool AS SELECT 15 AS chips")
        os.kill(Cluster(data_dir).pid(), signal.SIGKILL)

        with private_cluster(data_dir):
            assert ask(url, "SELECT chips FROM pool") == 15


@needs_proc
def test_a_stranger_with_the_pid_of_a_dead_server_is_left_alone(made, data_dir):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, user=made.account.uid) as stranger:
        made.pid_file.write_text(f"{stranger.pid}\n")
        (made.folder / ".s.PGSQL.5432.lock").write_text(f"{stranger.pid}\n")

        with private_cluster(data_dir) as url:
            assert answers(url)
        assert stranger.poll() is None


@needs_proc
def test_a_server_started_by_hand_is_neither_doubled_nor_stopped(made, home, data_dir):
    for folder in home, data_dir:
        folder.chmod(0o711)
    cluster = Cluster(data_dir)
    options = f"--listen_addresses= -k {made.folder}"
    cluster.run("pg_ctl", "start", "-D", made.data, "-o", options, "-l", made.folder / "log")
    try:
        with pytest.raises(SetupError, match="started by hand"):
            private_cluster(data_dir).__enter__()
        assert answers(made.url())
    finally:
        cluster.run("pg_ctl", "stop", "-D", made.data)


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
def test_a_command_ended_during_initdb_does_not_spoil_the_next(start, data_dir, ending):
    command = start(data_dir)
    wait_until((data_dir / "postgres/draft/PG_VERSION").exists)
    command.send_signal(ending)
    command.wait(60)

    with private_cluster(data_dir) as url:
        assert answers(url)
    assert not (data_dir / "postgres/draft").exists()

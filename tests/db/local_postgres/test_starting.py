import os
import stat
from pathlib import Path

import pytest
from psycopg.conninfo import conninfo_to_dict

from lanterloo.service.db.local_postgres import private_cluster
from lanterloo.service.errors import SetupError
from lanterloo.service.settings import default_data_dir
from tests.db.local_postgres.probes import answers, ask, finish, url_of

pytestmark = pytest.mark.slow


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def socket_folder(url):
    return Path(conninfo_to_dict(url)["host"])


def test_the_database_is_durable_utf8_and_private_whatever_the_environment(start, data_dir, user):
    url = url_of(start(data_dir, user, LC_ALL="xx_XX.latin1", PGPORT="1", PGDATA="/nowhere"))

    assert ask(url, "SELECT current_database()") == "lanterloo"
    assert ask(url, "SHOW server_encoding") == "UTF8"
    assert ask(url, "SHOW fsync") == "on"
    assert ask(url, "SHOW max_connections") == "200"
    assert ask(url, "SHOW listen_addresses") == ""
    assert mode(socket_folder(url)) == 0o700


def test_no_folder_is_loosened_and_the_data_folder_stays_the_callers(start, home, data_dir, user):
    finish(start(data_dir, user))

    assert mode(home) == 0o700
    assert mode(data_dir) & 0o066 == 0
    assert data_dir.stat().st_uid == user.pw_uid
    assert (data_dir / "postgres").stat().st_uid != 0


@pytest.mark.parametrize("name", ['Loo night\'s "$5" 100%&?#é', "a,b", "long" * 30])
def test_any_folder_name_will_do(home, name):
    with private_cluster(home / name) as url, private_cluster(home / name) as again:
        assert answers(url)
        assert again == url
        assert mode(socket_folder(url)) == 0o700
    assert socket_folder(url).is_relative_to(home) or not socket_folder(url).exists()


def test_data_survives_a_restart_and_a_move(home, data_dir, monkeypatch):
    with private_cluster(data_dir) as url:
        ask(url, "CREATE TABLE pool AS SELECT 15 AS chips")
    data_dir.rename(home / "moved")
    monkeypatch.chdir(home)

    with private_cluster(Path("moved")) as url:
        assert ask(url, "SELECT chips FROM pool") == 15


def test_an_unusable_folder_is_named_with_the_setting_to_change(data_dir):
    data_dir.write_text("not a folder")

    with pytest.raises(SetupError, match=f"{data_dir}.*LANTERLOO_DATA_DIR"):
        private_cluster(data_dir).__enter__()


def test_a_server_that_cannot_start_is_reported_with_its_log(made, data_dir):
    (made.data / "postgresql.auto.conf").write_text("shared_buffers = plenty\n")

    with pytest.raises(SetupError, match=r"(?s)did not start.*postgres\.log.*plenty"):
        private_cluster(data_dir).__enter__()


def test_without_proc_root_is_told_when_the_folder_is_out_of_reach(data_dir, monkeypatch):
    monkeypatch.setattr(
        "lanterloo.service.db.local_postgres.server.OPEN_FILES", data_dir / "no-proc"
    )

    if os.geteuid() == 0:
        with pytest.raises(SetupError, match=r"cannot reach.*LANTERLOO_DATA_DIR"):
            private_cluster(data_dir).__enter__()
        data_dir.chmod(0o711)
        data_dir.parent.chmod(0o711)
    with private_cluster(data_dir) as url:
        assert answers(url)


@pytest.mark.parametrize(
    ("uid", "platform", "xdg", "expected"),
    [
        (0, "linux", "/data", "/var/lib/lanterloo"),
        (1000, "linux", "", "/home/ann/.local/share/lanterloo"),
        (1000, "linux", "relative", "/home/ann/.local/share/lanterloo"),
        (1000, "linux", "/data", "/data/lanterloo"),
        (1000, "darwin", "", "/home/ann/Library/Application Support/lanterloo"),
    ],
)
def test_the_default_folder_follows_the_platform(monkeypatch, uid, platform, xdg, expected):
    monkeypatch.setattr("os.geteuid", lambda: uid)
    monkeypatch.setattr("sys.platform", platform)
    monkeypatch.setenv("HOME", "/home/ann")
    monkeypatch.setenv("XDG_DATA_HOME", xdg)

    assert default_data_dir() == Path(expected)

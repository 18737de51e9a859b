"""Nothing is assumed of how the database is set up, or of what stands in front of it."""

import json
from contextlib import closing, nullcontext

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from lanterloo.service.db.database import Database
from lanterloo.service.db.local_postgres import server as server_module
from lanterloo.service.db.migrating import migrate
from lanterloo.service.db.sessions import open_session
from lanterloo.service.settings import read_settings
from tests.support.load import assert_sound, playing
from tests.support.moves import report
from tests.support.pooler import pooled
from tests.support.probes import unavailable
from tests.support.races import at_once
from tests.support.servers import Installation

pytestmark = pytest.mark.slow

HAND = report(3, 0, 0, 0)
ODD_DEFAULTS = {
    "default_transaction_isolation": "repeatable read",
    "DateStyle": "SQL, DMY",
    "TimeZone": "Asia/Kathmandu",
    "standard_conforming_strings": "off",
    "bytea_output": "escape",
    "synchronous_commit": "off",
    "lock_timeout": "1ms",
}


@pytest.fixture(params=["directly", "through PgBouncer"])
def odd(request, cluster, tmp_path):
    """An installation, not yet migrated, on a database whose defaults are all awkward."""
    with cluster.database() as url:
        for name, value in ODD_DEFAULTS.items():
            cluster.execute(
                f"ALTER DATABASE {conninfo_to_dict(url)['dbname']} SET {name} = '{value}'"
            )
        with nullcontext(url) if request.param == "directly" else pooled(cluster, url) as reached:
            yield Installation(reached, tmp_path / "data")


def test_commands_play_and_backups_all_work(odd, cluster, tmp_path):
    at_once(3, lambda _: odd.run("migrate"))
    with odd.club() as club, odd.serving("--workers", "2") as server:
        with playing(club, server.url) as load:
            odd.run("backup", tmp_path / "backup.zip")
        load.assert_stored_once()
        assert not server.logged(status=500)
        assert club.reader.items(
            "/v1/players/" + club.reader.items("/v1/players")[0]["id"] + "/history"
        )
        assert club.anonymous.items("/v1/signing-keys")
        imported = club.writer.post("/v1/imports", load.tables[0].game.get("/record", seat=0))
        odd.run(
            "verify", "-", stdin=json.dumps(club.writer.get(f"/v1/games/{imported['id']}/proof"))
        )
    assert "The Crown" in odd.run("keys", "list").stdout
    assert_sound(odd)


def test_a_backup_is_restored(odd, installation, tmp_path):
    with installation.club() as club:
        club.open("hosted").make({"type": "deal"})
    installation.run("backup", tmp_path / "backup.zip")
    odd.run("restore", tmp_path / "backup.zip")
    assert "1 game: none damaged" in odd.run("check").stdout


def test_games_opened_at_once_share_their_new_players(odd):
    migrate(odd.url)
    with odd.club() as club:
        assert club.writer
        at_once(8, lambda _: club.open())
        assert len(club.reader.items("/v1/players")) == 4


def test_every_statement_waits_for_the_disk_and_has_the_servers_time_outs(odd):
    migrate(odd.url)
    query = """
        SELECT current_setting('synchronous_commit'), current_setting('lock_timeout'),
            current_setting('transaction_isolation')
    """
    settings = read_settings(odd.settings)
    with (
        closing(Database(odd.url, settings, serving=True)) as server,
        closing(Database(odd.url, settings)) as command,
    ):
        for database, lock in ((server, "5s"), (command, "0")) * 8:
            with database.connection() as connection:
                assert connection.execute(query).fetchone() == ("on", lock, "read committed")
    with psycopg.connect(odd.url) as another_application:
        assert another_application.execute(query).fetchone() == ("off", "1ms", "repeatable read")


def test_a_stricter_synchronous_commit_is_kept(installation):
    url = make_conninfo(installation.url, options="-c synchronous_commit=remote_apply")
    with closing(open_session(url)) as session:
        assert session.execute("SHOW synchronous_commit").fetchone() == ("remote_apply",)


@pytest.mark.parametrize("theirs", ["0002", "9f3c1a7be204"])
def test_another_applications_alembic_version_is_left_alone(cluster, tmp_path, theirs):
    with cluster.database() as url, psycopg.connect(url, autocommit=True) as other:
        other.execute(f"CREATE TABLE alembic_version AS SELECT '{theirs}'::text AS version_num")
        sharing = Installation(url, tmp_path)
        sharing.run("keys", "create", "--club", "The Crown", "--role", "reader")
        assert_sound(sharing)
        assert other.execute("TABLE alembic_version").fetchall() == [(theirs,)]


def test_a_server_starts_on_a_read_only_primary_under_a_failover_url(
    cluster, installation, tmp_path
):
    with installation.club() as club:
        game, token = club.open(), club.referee.token
    parts = conninfo_to_dict(installation.url)
    cluster.execute(f"ALTER DATABASE {parts['dbname']} SET default_transaction_read_only = on")
    installation.settings["DATABASE_URL"] = make_conninfo(
        installation.url, host=f"{tmp_path},{parts['host']}"
    )
    with installation.serving("--workers", "1", probe="/healthz") as server:
        referee = server.client.using(token)
        assert game.get("/proof", by=referee)["receipt"]["version"] == 1
        assert "refusing writes" in unavailable(game.send(HAND, by=referee))
        cluster.execute(f"ALTER DATABASE {parts['dbname']} RESET default_transaction_read_only")
        assert game.send(HAND, by=referee).status_code == 201


def test_of_two_primaries_the_one_that_takes_writes_is_used(cluster, own_cluster, installation):
    name = conninfo_to_dict(installation.url)["dbname"]
    own_cluster.execute(f"CREATE DATABASE {name}")
    own_cluster.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    hosts = ",".join(str(each.server.socket.path) for each in (own_cluster, cluster))
    both = Installation(
        make_conninfo(installation.url, host=hosts), installation.settings["LANTERLOO_DATA_DIR"]
    )
    both.run("migrate")
    with both.club() as club:
        assert club.open().send(HAND).status_code == 201


def test_the_private_cluster_ignores_the_shells_libpq_variables(tmp_path):
    strays = {"PGSERVICE": "work", "PGCHANNELBINDING": "require", "PGHOSTADDR": "127.0.0.1"}
    assert "up to date" in Installation(None, tmp_path / "data").run("migrate", **strays).stdout


def test_a_server_warns_of_a_database_that_does_not_sync(own_cluster, fragile, monkeypatch):
    own_cluster.server.stop()
    with monkeypatch.context() as unsafe:
        unsafe.setattr(server_module, "SETTINGS", (*server_module.SETTINGS, "fsync=off"))
        own_cluster.server.start()
    try:
        with fragile.serving("--workers", "1") as server:
            assert "fsync off" in server.output()
    finally:
        own_cluster.server.stop()
        own_cluster.server.start()

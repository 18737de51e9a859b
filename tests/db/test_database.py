"""What callers are told while the database fails, and that they are served once it is back."""

import time
from contextlib import ExitStack

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from lanterloo.service.db.migrating import known_revisions
from tests.support.moves import report
from tests.support.probes import locked, unavailable
from tests.support.relay import relayed_database
from tests.support.servers import wait_until

pytestmark = pytest.mark.fault

HAND = report(3, 0, 0, 0)


def readiness(club):
    return club.anonymous.request("GET", "/readyz")


def fill_the_pool(club):
    with ExitStack() as stack:
        for _ in range(club.service.settings.pool_size):
            stack.enter_context(club.service.database.connection())


@pytest.fixture
def alter(cluster, installation):
    """Alters the test's database, and ends its sessions so that they take that up."""
    name = conninfo_to_dict(installation.url)["dbname"]

    def alter_database(change, end_sessions=True):
        cluster.execute(f"ALTER DATABASE {name} {change}")
        if end_sessions:
            sessions = f"pg_stat_activity WHERE datname = '{name}'"
            cluster.execute(f"SELECT pg_terminate_backend(pid, 30000) FROM {sessions}")

    return alter_database


def test_no_request_fails_for_connections_that_died_while_idle(configured, alter):
    club = configured(pool_size=4)
    game = club.open()
    fill_the_pool(club)
    alter("RESET ALL")
    assert game.send(HAND).status_code == 201


def test_a_refused_connection_is_a_503_without_waiting_out_the_pool(configured, alter):
    club = configured(pool_timeout_seconds=600)
    game = club.open()
    game.make(HAND)
    for _ in range(3):
        alter("ALLOW_CONNECTIONS false")
        for response in (readiness(club), game.send(HAND), readiness(club)):
            assert unavailable(response) == "The database cannot be reached."
        alter("ALLOW_CONNECTIONS true", end_sessions=False)
        assert game.send(HAND).status_code == 201


def test_a_read_only_database_serves_reads_and_takes_the_first_write_after(configured, alter):
    club = configured(pool_size=3)
    game = club.open()
    before = game.get()
    alter("SET default_transaction_read_only = on")
    fill_the_pool(club)
    assert "refusing writes" in unavailable(game.send(HAND))
    assert "refusing writes" in unavailable(readiness(club))
    assert game.get() == before

    alter("RESET default_transaction_read_only", end_sessions=False)
    assert game.send(HAND).status_code == 201
    assert readiness(club).status_code == 200


def test_a_command_says_that_the_database_is_read_only(installation, alter):
    alter("SET default_transaction_read_only = on")
    ended = installation.run("keys", "create", "--club", "Crown", "--role", "reader", status=1)
    assert ended.stderr.startswith("Error: The database failed")
    assert "read-only" in ended.stderr


def test_a_full_disk_is_a_503_and_unready_until_there_is_room(configured, installation):
    name = conninfo_to_dict(installation.url)["dbname"]
    with psycopg.connect(installation.url, autocommit=True) as admin:
        # The service's role has only the rights that its tables need, and TEMP is not one.
        admin.execute(f"""
            CREATE ROLE {name} LOGIN IN ROLE pg_read_all_data, pg_write_all_data;
            REVOKE TEMP ON DATABASE {name} FROM PUBLIC
        """)
        club = configured(make_conninfo(installation.url, user=name))
        game = club.open()
        admin.execute("""
            CREATE FUNCTION no_rows() RETURNS trigger
                LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
            CREATE TRIGGER no_rows BEFORE INSERT ON snapshots EXECUTE FUNCTION no_rows()
        """)
        assert "refusing writes" in unavailable(game.send(HAND))
        assert "refusing writes" in unavailable(readiness(club))
        assert game.get()["version"] == 1
        admin.execute("DROP FUNCTION no_rows CASCADE")
        assert readiness(club).status_code == 200
        assert admin.execute("TABLE snapshots").fetchall() == []
    assert game.send(HAND).status_code == 201


def test_postgresqls_reason_for_refusing_a_connection_is_logged(installation, alter):
    with installation.serving("--workers", "1") as server:
        alter("ALLOW_CONNECTIONS false")
        unavailable(server.client.request("GET", "/readyz"))
        [line, *_] = wait_until(lambda: server.logged(message="PostgreSQL gave no connection."))
    assert "is not currently accepting connections" in line["reason"]


def test_a_frozen_database_is_given_up_long_before_the_statement_time_out(configured, installation):
    with relayed_database(installation.url) as (relay, url):
        club = configured(url, statement_timeout_seconds=600, pool_size=3)
        game = club.open()
        game.make(HAND)
        fill_the_pool(club)
        relay.black_hole = True
        unavailable(game.send(HAND))
        relay.black_hole = False
        assert game.send(HAND).status_code == 201


def test_a_long_statement_is_waited_for_but_a_lost_one_is_not(configured, installation):
    with relayed_database(installation.url) as (relay, url):
        database = configured(url, statement_timeout_seconds=3).service.database
        with database.connection() as connection:
            assert connection.execute("SELECT 1 FROM pg_sleep(2.3)").fetchall() == [(1,)]
            relay.lose_connections()
            with pytest.raises(psycopg.OperationalError, match="stopped answering"):
                connection.execute("SELECT 1")


def test_an_idle_connection_that_was_lost_in_silence_fails_no_request(configured, installation):
    with relayed_database(installation.url) as (relay, url):
        club = configured(url)
        assert readiness(club).status_code == 200
        relay.lose_connections()
        time.sleep(2.1)
        assert readiness(club).status_code == 200


def test_a_move_does_not_wait_for_ever_on_a_locked_game(configured, installation):
    game = configured(lock_timeout_seconds=1).open()
    with locked(installation.url, game):
        assert unavailable(game.send(HAND)) == "The database took too long."
    assert game.make(HAND)["events"][0]["version"] == 2


def test_a_server_has_time_outs_and_a_command_has_none(configured, installation, alter):
    query = """
        SELECT current_setting('statement_timeout'), current_setting('lock_timeout'),
            current_setting('idle_in_transaction_session_timeout')
    """
    alter("SET statement_timeout = '7s'")
    with installation.club() as of_command:
        for club, expected in ((configured(), ("30s", "5s", "2min")), (of_command, ("0",) * 3)):
            database = club.service.database
            for borrowed in (database.connection(), database.reporting("a club")):
                with borrowed as connection:
                    assert connection.execute(query).fetchone() == expected


def test_reports_cannot_take_the_connections_that_moves_need(configured):
    club = configured(pool_size=1)
    game = club.open()
    with club.service.database.reporting("a club"):
        assert game.send(HAND).status_code == 201


def test_of_several_hosts_one_that_is_down_is_passed_over(configured, installation, tmp_path):
    hosts = f"{tmp_path},{conninfo_to_dict(installation.url)['host']}"
    club = configured(make_conninfo(installation.url, host=hosts))
    assert club.open().send(HAND).status_code == 201


def test_the_revisions_known_by_name_are_those_that_alembic_applies(cluster, template):
    with cluster.database(template) as url, psycopg.connect(url) as connection:
        [(applied,)] = connection.execute("SELECT version_num FROM lanterloo_version")
    assert applied == known_revisions()[-1]

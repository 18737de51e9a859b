"""Two servers behind nginx, a replica, a failover and a backup, all on loopback."""

import json
import os
import signal
import subprocess
from contextlib import contextmanager, suppress

import httpx
import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from tests.support.clients import Client
from tests.support.load import assert_sound, playing
from tests.support.moves import report
from tests.support.postgres import temporary_cluster
from tests.support.probes import example, metric, stream_of
from tests.support.relay import relayed_database
from tests.support.servers import Installation, free_port, wait_until
from tools.programs import find_nginx

pytestmark = pytest.mark.fault

MOVES = "/v1/games/<game>/events"


@contextmanager
def nginx(folder, first, second):
    """The manual's configuration, on free ports and with its files in `folder`."""
    port = free_port()
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    configuration = example("nginx")
    for written, here in {
        "listen 80;": f"listen 127.0.0.1:{port};",
        "127.0.0.1:8001": f"127.0.0.1:{first.port}",
        "127.0.0.1:8002": f"127.0.0.1:{second.port}",
        "/var/log/nginx": str(folder),
        "http {": "http {" + "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds),
    }.items():
        assert written in configuration
        configuration = configuration.replace(written, here)
    (folder / "nginx.conf").write_text(configuration)
    options = ["-e", "stderr", "-c", folder / "nginx.conf"]
    command = [find_nginx(), *options, "-g", f"daemon off; pid {folder}/nginx.pid;"]
    with (
        subprocess.Popen(command) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=30, trust_env=False) as http,
    ):

        def is_up():
            assert process.poll() is None
            with suppress(httpx.TransportError):
                return http.get("/readyz").is_success

        try:
            wait_until(is_up)
            yield Client(http)
        finally:
            process.terminate()


def test_two_servers_behind_nginx_play_and_stream_the_same_games(installation, tmp_path):
    with (
        installation.club() as club,
        installation.serving("--workers", "1") as first,
        installation.serving("--workers", "1") as second,
        nginx(tmp_path, first, second) as proxy,
    ):
        # Each event is heard before the next is sent, so nothing on the way holds it back.
        game, writer = club.open(), proxy.using(club.writer.token)
        with stream_of(proxy, game) as lines:
            for _ in range(4):
                assert f"id: {game.make(report(3, 0, 0, 0), by=writer)['version']}" in lines
        assert proxy.request("GET", "/metrics").status_code == 404

        share = writer.post(f"{game.path}/shares", {})["token"]
        with playing(club, proxy.http.base_url) as load:
            for server in (first, second):
                assert metric(server.client, "lanterloo_requests_total", route=MOVES) >= 4
            os.killpg(first.process.pid, signal.SIGKILL)
            for _ in range(3):
                with proxy.http.stream("GET", f"{game.path}/stream?share={share}") as stream:
                    assert "id: 1" in stream.iter_lines()
        load.assert_stored_once()
    logs = "".join(log.read_text() for log in tmp_path.glob("*.log"))
    assert f"{game.path}/stream" in logs
    assert share not in logs + second.output()
    assert second.logged(route=MOVES)[-1]["request_id"] in logs
    assert_sound(installation)


def test_a_replica_serves_statistics_and_exports_while_it_keeps_up(own_cluster, fragile):
    with (
        temporary_cluster(standby_of=own_cluster) as standby,
        relayed_database(standby.url(conninfo_to_dict(fragile.url)["dbname"])) as (relay, url),
        fragile.club() as club,
        fragile.serving("--workers", "1", LANTERLOO_REPLICA_URL=url) as server,
    ):
        game, reader = club.open(), server.client.using(club.reader.token)
        ann = game.opened["seats"][0]["player"]["id"]

        def is_read_on_the_replica(reader):
            """Plays a hand, which both reports must show at once, wherever they are read."""
            hands = game.make(report(3, 0, 0, 0))["events"][-1]["hand"]
            relay.carried.clear()
            assert reader.get(f"/v1/players/{ann}/stats")["totals"]["hands"] == hands
            statistics_were = b"sum(" in relay.carried
            events = reader.get("/v1/exports")["events"]
            assert sum(event["type"] == "report" for event in events) == hands
            return statistics_were and b'"report"' in relay.carried

        wait_until(lambda: is_read_on_the_replica(reader))
        standby.execute("SELECT pg_wal_replay_pause()")
        paused = "SELECT WHERE pg_get_wal_replay_pause_state() = 'paused'"
        wait_until(lambda: standby.execute(paused))
        assert not is_read_on_the_replica(reader)

        standby.kill()
        with fragile.club(LANTERLOO_REPLICA_URL=url) as afresh:
            assert not is_read_on_the_replica(afresh.reader)


def test_promoting_a_synchronous_standby_under_load_loses_nothing(own_cluster, fragile, tmp_path):
    with temporary_cluster(standby_of=own_cluster) as standby:
        # The standby comes first, so a server has to look for the primary from the start.
        hosts = ",".join(str(each.server.socket.path) for each in (standby, own_cluster))
        both = Installation(make_conninfo(fragile.url, host=hosts), tmp_path / "data")
        try:
            own_cluster.configure(synchronous_standby_names="*")
            replication = "SELECT sync_state FROM pg_stat_replication"
            wait_until(lambda: own_cluster.execute(replication) == [("sync",)])
            with both.club() as club, both.serving("--workers", "2") as server:
                with playing(club, server.url) as load:
                    own_cluster.kill()
                    load.stalls()
                    assert standby.execute("SELECT pg_promote()") == [(True,)]
                load.assert_stored_once()
            assert_sound(both)
        finally:
            own_cluster.server.start()
            own_cluster.configure(synchronous_standby_names="")


def test_a_dump_and_restore_keeps_every_proof_and_receipt_valid(cluster, installation, tmp_path):
    with installation.club() as club, installation.serving("--workers", "1") as server:
        with playing(club, server.url) as load:
            receipt = load.tables[0].game.get("/proof")
            dump = cluster.folder(f"backup-{os.getpid()}") / "lanterloo.dump"
            cluster.run("pg_dump", "--format=custom", "--file", dump, installation.url)
        [key] = server.client.get("/v1/signing-keys")["items"]

    with cluster.database() as url:
        cluster.run("pg_restore", "--no-owner", "--single-transaction", "--dbname", url, dump)
        restored = Installation(url, installation.settings["LANTERLOO_DATA_DIR"])
        assert_sound(restored)
        with restored.club() as again:
            referee = again.anonymous.using(club.referee.token)
            load.tables[1].game.make(report(3, 0, 0, 0), by=referee)
            proofs = [table.game.get("/proof", by=referee) for table in load.tables]
        with psycopg.connect(url) as connection, pytest.raises(psycopg.Error, match="append-only"):
            connection.execute("DELETE FROM events")
    (tmp_path / "earlier.json").write_text(json.dumps(receipt))
    for proof in proofs[:2]:
        earlier = ["--receipt", tmp_path / "earlier.json"] if proof is proofs[0] else []
        restored.run("verify", "-", "--key", key["public_key"], *earlier, stdin=json.dumps(proof))

"""Starting and stopping `lanterloo serve`, and clients that would keep it waiting."""

import os
import signal
import socket
import struct
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import psycopg
import pytest

from lanterloo.service.app import create_app
from lanterloo.service.db.local_postgres.server import Server as PrivateCluster
from tests.db.local_postgres.probes import answers
from tests.support.clients import in_process
from tests.support.moves import report
from tests.support.probes import locked, metric, raw_request, stream_of
from tests.support.servers import Installation, free_port, wait_until

pytestmark = pytest.mark.slow


def refusal_to_serve(installation, *arguments, **settings):
    ended = installation.run("serve", "--port", free_port(), *arguments, status=1, **settings)
    assert ended.stdout == ""
    assert "Traceback" not in ended.stderr
    return ended.stderr


def test_a_second_server_is_refused_the_port(shared_installation, server):
    assert "the port is in use" in refusal_to_serve(shared_installation, "--port", server.port)


def test_a_bad_host_is_named(shared_installation):
    assert "not 'a..b'" in refusal_to_serve(shared_installation, "--host", "a..b")


def test_a_bad_setting_is_named(shared_installation):
    assert "LANTERLOO_POOL_SIZE" in refusal_to_serve(shared_installation, LANTERLOO_POOL_SIZE="x")


def test_a_server_refuses_a_schema_newer_than_it_knows(installation):
    with psycopg.connect(installation.url) as connection:
        connection.execute("UPDATE lanterloo_version SET version_num = '9999'")
    assert "revision 9999, which is newer" in refusal_to_serve(installation)


@pytest.mark.parametrize(
    ("send", "ending"),
    [(os.kill, signal.SIGTERM), (os.killpg, signal.SIGINT), (os.kill, signal.SIGKILL)],
    ids=["SIGTERM", "Ctrl-C", "killed parent"],
)
def test_stopping_finishes_requests_ends_streams_and_leaves_nothing(
    installation, tmp_path, send, ending
):
    patient = {"TMPDIR": str(tmp_path), "LANTERLOO_LOCK_TIMEOUT_SECONDS": "60"}
    with installation.club() as club, installation.serving("--workers", "2", **patient) as server:
        game, writer = club.open(), server.client.using(club.writer.token)
        with (
            ThreadPoolExecutor() as threads,
            stream_of(server.client, game) as lines,
            locked(installation.url, game) as until_a_move_waits,
        ):
            in_flight = threads.submit(game.send, report(3, 0, 0, 0), by=writer)
            until_a_move_waits()
            for _ in range(3):
                send(server.process.pid, ending)
            assert "id: 1" in list(lines)
            assert not in_flight.done()
        assert in_flight.result().status_code == 201
        assert server.leaves_no_process()
        assert server.process.wait() == (-ending if ending == signal.SIGKILL else 0)
        assert not list(tmp_path.glob("lanterloo-*"))
        assert server.logged(status=201)
        assert not server.logged(level="error")


def test_a_first_run_says_where_it_is_and_a_closed_terminal_stops_its_cluster_too(tmp_path):
    with Installation(None, tmp_path).serving("--host", "localhost") as server:
        wait_until(lambda: "keys create" in server.output())
        assert f"Lanterloo is at http://localhost:{server.port}," in server.output()
        assert answers(PrivateCluster(tmp_path).url())
        os.killpg(server.process.pid, signal.SIGHUP)
        assert server.leaves_no_process(60)
        assert not PrivateCluster(tmp_path).pid_file.exists()


def test_idle_connections_do_not_starve_the_rest(installation):
    few = {"LANTERLOO_MAX_STREAMS": "0", "LANTERLOO_MAX_KEYLESS_STREAMS": "0"}
    with installation.serving("--workers", "1", **few) as server, ExitStack() as stack:
        for _ in range(200):
            idle = stack.enter_context(raw_request(server, "GET /healthz HTTP/1.1", "Host: x", ""))
            idle.settimeout(10)
            assert b"200 OK" in idle.recv(1000)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux times out a request's body.")
def test_slow_headers_and_bodies_time_out_but_a_quiet_stream_does_not(installation):
    hasty = {"LANTERLOO_REQUEST_TIMEOUT_SECONDS": "2", "LANTERLOO_HEARTBEAT_SECONDS": "1"}
    post = ["POST /v1/validations HTTP/1.1", "Host: x", "Content-Length: 100000"]
    with installation.club() as club, installation.serving("--workers", "1", **hasty) as server:
        game = club.open()
        with (
            stream_of(server.client, game) as lines,
            raw_request(server, *post) as slow_headers,
            raw_request(server, *post, "") as slow_body,
        ):
            with pytest.raises(ConnectionError):
                for _ in range(600):
                    slow_body.send(b" ")
                    time.sleep(0.05)
            assert slow_headers.recv(1000) == b""
            # The thread that was reading the body is free again.
            wait_until(lambda: server.logged(route="/v1/validations", code="malformed"))
            game.make(report(3, 0, 0, 0))
            assert "id: 2" in lines
        # Cutting those has left no socket that could be taken for a broken upload's.
        chunks = iter([b"rules: irish\n", b"players: A, B, C\n"])
        assert server.client.request("POST", "/v1/validations", content=chunks).status_code == 200


def test_an_upload_that_is_cut_short_stores_nothing(served_club, server):
    record = b"rules: classic\nplayers: Ann, Ben, Cy, Di\n"

    def status_of_import(length):
        lines = [
            "POST /v1/imports HTTP/1.1",
            "Host: x",
            f"Authorization: Bearer {served_club.writer.token}",
            "Content-Type: text/plain",
            f"Content-Length: {length}",
            f"X-Request-Id: upload-{length}",
        ]
        with raw_request(server, *lines, "", body=record) as upload:
            time.sleep(0.2)
            upload.shutdown(socket.SHUT_WR)
            return wait_until(lambda: server.logged(request_id=f"upload-{length}"))[0]["status"]

    assert status_of_import(len(record) + 9) == 400
    assert served_club.reader.items("/v1/games") == []
    assert status_of_import(len(record)) == 201


@pytest.mark.parametrize("ending", ["shutdown", "close", "reset"])
def test_a_chunked_upload_that_breaks_off_stores_nothing(served_club, server, ending):
    half, name = b"rules: classic\nplayers: Ann, Ben, Cy, Di\nreport: 3 0 0 0\n", f"chunks-{ending}"
    lines = [
        *("POST /v1/imports HTTP/1.1", "Host: x", "Transfer-Encoding: chunked"),
        *(f"Authorization: Bearer {served_club.writer.token}", f"X-Request-Id: {name}", ""),
    ]
    with raw_request(server, *lines, body=b"%x\r\n%b\r\n" % (len(half), half)) as upload:
        time.sleep(0.2)
        if ending == "shutdown":
            upload.shutdown(socket.SHUT_WR)
            assert upload.recv(12) == b"HTTP/1.1 400"
        elif ending == "reset":
            upload.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    assert wait_until(lambda: server.logged(request_id=name))[0]["status"] == 400
    assert served_club.reader.items("/v1/games") == []
    whole = served_club.writer.request("POST", "/v1/imports", content=iter([half[:9], half[9:]]))
    assert whole.status_code == 201


def test_keep_alive_can_be_set_above_the_request_time_out(installation):
    times = {"REQUEST_TIMEOUT": "1", "HEARTBEAT": "1", "KEEP_ALIVE": "620"}
    settings = {f"LANTERLOO_{name}_SECONDS": seconds for name, seconds in times.items()}
    with (
        installation.serving("--workers", "1", **settings) as server,
        raw_request(server, "GET /healthz HTTP/1.1", "Host: x", "") as connection,
    ):
        time.sleep(4)
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n")
        assert connection.makefile("rb").read().count(b"HTTP/1.1 200") == 2


def test_a_download_that_fails_half_way_is_cut_and_does_not_just_end(installation):
    with installation.club() as club, installation.serving("--workers", "1") as server:
        club.open(played_on="2026-03-06")
        damaged = club.open(played_on="2026-03-07")
        damaged.make(report(3, 0, 0, 0))
        with psycopg.connect(installation.url) as connection:
            connection.execute("SET session_replication_role = replica")
            edit = """UPDATE events SET body = '{"type": "Zebedee"}' WHERE version = 2"""
            connection.execute(edit)
        with pytest.raises(httpx.TransportError):
            server.client.using(club.reader.token).request("GET", "/v1/exports")
        assert metric(server.client, "lanterloo_streams_cut_total", route="/v1/exports") == 1
    assert server.logged(message="A streamed answer was cut.")[0]["errors"]
    assert "Zebedee" not in server.output()


def test_flasks_own_hooks_run(service):
    app, ran = create_app(service), []
    app.before_request(lambda: ran.append("before"))
    app.teardown_request(lambda _: ran.append("teardown"))
    app.after_request(lambda response: ran.append(response.status_code) or response)
    in_process(app).request("GET", "/v1/games")
    assert ran == ["before", 401, "teardown"]

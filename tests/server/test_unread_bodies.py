"""A request that is answered before its body is read must not cost the client its connection."""

import socket
import time
from contextlib import closing
from http.client import HTTPConnection

import pytest


@pytest.fixture
def connection(server):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=10)) as opened:
        yield opened


def status_of(connection):
    answer = connection.getresponse()
    answer.read()
    return answer.status


@pytest.mark.parametrize(("route", "status"), [("/seats/0/token", 201), ("/nothing", 404)])
def test_a_body_that_comes_after_its_answer_leaves_the_connection_usable(
    served_club, connection, route, status
):
    path = served_club.open("hosted").path + route
    connection.request("POST", path, headers=served_club.writer.headers | {"Content-Length": "2"})
    assert status_of(connection) == status
    time.sleep(0.2)
    connection.send(b"{}")
    connection.request("GET", "/healthz")
    assert status_of(connection) == 200


def test_a_client_that_sends_all_before_it_reads_still_hears_that_it_is_too_large(connection):
    connection.request("POST", "/v1/validations", b" " * 20_000_000)
    assert status_of(connection) == 413


def test_a_body_too_large_to_wait_for_is_refused_at_once_and_the_connection_closed(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=10) as raw:
        raw.sendall(b"POST /v1/validations HTTP/1.1\r\nContent-Length: 9000000000\r\n\r\n")
        answer = b"".join(iter(lambda: raw.recv(4096), b""))
    assert answer.startswith(b"HTTP/1.1 413")
    assert b"connection: close" in answer


@pytest.mark.parametrize(("size", "status"), [(256 * 1024, 200), (256 * 1024 + 1, 413)])
def test_a_chunked_body_has_the_same_limit_and_leaves_the_connection_usable(
    connection, size, status
):
    body = b'{"players": ["Ann", "Ben", "Cy"]}'.ljust(size)
    connection.request("POST", "/v1/validations", iter([body[:1000], body[1000:]]))
    assert status_of(connection) == status
    connection.request("GET", "/healthz")
    assert status_of(connection) == 200

"""Metrics, logs and request ids."""

import json
import os
import re
import signal
from contextlib import suppress

import httpx
import psycopg
import pytest
from prometheus_client import CollectorRegistry, generate_latest

from lanterloo.service.app import create_runner
from tests.support.clients import Client
from tests.support.moves import deal
from tests.support.probes import MANUAL, example, metric, stream_of
from tests.support.servers import wait_until


@pytest.mark.fault
def test_metrics_add_up_across_workers_and_their_restarts(installation):
    with installation.club() as club, installation.serving("--workers", "2") as server:
        # Each request has a connection of its own, so both workers get some.
        client = Client(httpx.Client(base_url=server.url, headers={"Connection": "close"}))
        asked = 0

        def both_workers_have_answered():
            nonlocal asked
            client.get("/v1/rulesets/classic")
            asked += 1
            return len({line["pid"] for line in server.logged(route=route)}) == 2

        def counts():
            with suppress(httpx.TransportError):
                return [
                    metric(client, "lanterloo_requests_total", route=route, status="200"),
                    metric(client, "lanterloo_request_duration_seconds_count", route=route),
                    metric(client, "lanterloo_streams_open"),
                    metric(client, "lanterloo_worker_starts_total"),
                ]

        route = "/v1/rulesets/<name>"
        wait_until(both_workers_have_answered)
        with stream_of(client, club.open()) as lines:
            next(lines)
            assert counts() == [asked, asked, 1, 2]
            [streaming] = wait_until(lambda: server.logged(route="/v1/games/<game>/stream"))
            os.kill(streaming["pid"], signal.SIGKILL)
            wait_until(lambda: counts() == [asked, asked, 0, 3])


def test_no_label_is_a_callers_own_text(configured):
    client = configured().anonymous
    for method, path in (("GET", "/zebedee"), ("ZEBEDEE", "/"), ("GET", "/v1/games/zebedee")):
        client.request(method, path)
    assert "zebedee" not in client.request("GET", "/metrics").text.lower()
    assert metric(client, "lanterloo_requests_total", route="none") == 2


def test_the_manual_lists_every_metric(service, anonymous):
    create_runner(service, of_the_runner := CollectorRegistry())
    text = anonymous.request("GET", "/metrics").text + generate_latest(of_the_runner).decode()
    names = re.findall(r"# TYPE (\w+)", text)
    offered = {name for name in names if not name.endswith("_created")}
    assert offered == set(re.findall(r"^\| `(lanterloo_\w+)`", MANUAL, re.MULTILINE))


@pytest.mark.parametrize(
    ("sent", "kept"), [("req-1.a_B", True), ("a b", False), ('"', False), ("a" * 41, False)]
)
def test_a_clients_request_id_is_kept_only_if_it_is_tame(anonymous, sent, kept):
    echoed = anonymous.request("GET", "/nowhere", {"X-Request-Id": sent}).headers["X-Request-Id"]
    assert echoed == sent if kept else re.fullmatch("[0-9a-f]{16}", echoed)


def test_the_log_has_each_request_and_its_error_but_nothing_that_was_sent(installation):
    with installation.club() as club, installation.serving("--workers", "1") as server:
        game, writer = club.open(), server.client.using(club.writer.token)
        writer.request("GET", "/v1/games?external_id=Zebedee", {"X-Request-Id": writer.token})
        writer.request("GET", f"/v1/games/{writer.token}")
        writer.request("GET", "/Zebedee")
        writer.request("POST", "/v1/games", json={"players": ["Zebedee"]})
        # PostgreSQL's message quotes the row that it refuses, cards and all.
        with psycopg.connect(installation.url) as connection:
            connection.execute("ALTER TABLE events ADD CHECK (version = 1)")
        failed = game.send(deal("AH 9C 4D", None, None, None, turn_up="7H"), by=writer)
    assert failed.status_code == 500
    error, request = server.logged(request_id=failed.headers["X-Request-Id"])
    assert error["errors"][0]["type"] == "CheckViolation"
    assert any("store.Log.append" in frame for frame in error["errors"][0]["frames"])
    assert request.keys() == json.loads(example("json")).keys()
    assert (request["game"], request["code"]) == (game.id, "internal_error")
    for secret in (writer.token, "Zebedee", "9C", "AH"):
        assert secret not in server.output()


def test_the_log_says_which_credential_looked_at_which_seats_cards(club, caplog):
    game, writer = club.open("hosted"), club.writer.token[:16]
    link = club.anonymous.using(game.seats[1].post(f"{game.path}/shares")["token"])

    def logged(client, method, route, **options):
        with caplog.at_level("INFO", "lanterloo"):
            client.request(method, game.path + route, **options)
        facts = caplog.records[-1].facts
        return tuple(map(facts.get, ("role", "credential", "seat", "reach")))

    for route in ("", "/events", "/proof", "/record", "/audit"):
        assert logged(club.writer, "GET", f"{route}?seat=2") == ("writer", writer, 2, "public")
    assert logged(club.writer, "POST", "/events?seat=3", json={"type": "deal"})[1:3] == (writer, 3)
    assert logged(club.writer, "POST", "/shares", json={"seat": 0})[1:3] == (writer, 0)
    assert logged(club.writer, "POST", "/seats/2/token")[1:3] == (writer, 2)
    assert logged(club.referee, "GET", "")[2:] == (None, "settled")
    assert logged(game.seats[1], "GET", "") == ("seat", "seat:1", 1, "public")
    assert logged(link, "GET", "") == ("guest", "seat:1", 1, "public")
    assert logged(link, "GET", "?seat=2") == ("guest", "seat:1", None, None)


@pytest.mark.parametrize("path", ["/healthz", "/readyz", "/metrics", "/docs", "/openapi.yaml"])
def test_probes_and_the_reference_ignore_parameters(anonymous, path):
    assert anonymous.request("GET", f"{path}?utm_source=x&x=1&x=2").status_code == 200

"""Making webhooks, and their deliveries, with the job run by hand."""

import ssl
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
import trustme
from standardwebhooks import Webhook, WebhookVerificationError

from lanterloo.service.feed.webhooks import delivery, posting
from tests.records.samples import record
from tests.support.clients import refusal
from tests.support.feeds import read_on, told
from tests.support.moves import FRIDAY, FRIDAY_TABLE, amend, report
from tests.support.receivers import answering, hanging, receiving, sending_for_ever
from tests.support.servers import free_port


@pytest.fixture
def club(configured):
    """On a database of its own, where no server's runner takes the jobs."""
    return configured()


@pytest.fixture
def receiver(club):
    with receiving() as listening:
        yield listening.subscribe(club.owner)


def deliver(club, receiver):
    """Runs the job until it has nothing to do for now, and gives the webhook."""
    webhook_id = receiver.webhook["id"]
    while (again := delivery.deliver(club.service, webhook_id)) and again <= datetime.now(UTC):
        pass
    return club.owner.get(receiver.path)


@pytest.fixture
def skip_to(monkeypatch):
    """Sets the time by which retries are judged."""

    def skip(time):
        class Later(datetime):
            now = staticmethod(lambda _: datetime.fromisoformat(time) + timedelta(milliseconds=1))

        monkeypatch.setattr(delivery, "datetime", Later)

    return skip


def test_the_feed_is_delivered_from_the_making_on_as_a_spectator_sees_it(club):
    club.open()
    with receiving() as receiver:
        receiver.url += "?club=1"
        receiver.subscribe(club.owner)
        club.open(**FRIDAY_TABLE).make(*FRIDAY)
        club.writer.post("/v1/imports", record(*[report(2, 1, 0)] * 120, players=["A", "B", "C"]))
        webhook = deliver(club, receiver)
    items, cursor = read_on(club.reader, receiver.webhook["cursor"], view="public")
    assert receiver.items() == items
    assert items[told(items).index("deal")]["event"]["hands"][0] == ["??"] * 3
    assert (len(items), len(receiver.received), webhook["cursor"]) == (260, 3, cursor)
    path, headers, body = receiver.received[0]
    assert (path, headers["Content-Type"]) == ("/loo?club=1", "application/json")
    with pytest.raises(WebhookVerificationError):
        Webhook(receiver.webhook["secret"]).verify(body.replace(b"Ann", b"Eve") + b" ", headers)


def test_only_the_types_asked_for_are_sent(club):
    with receiving() as receiver:
        receiver.subscribe(club.owner, types=["settle", "player"])
        game = club.open(players=["Ann", "Ben", "Cy"])
        game.make(*[amend(title="Friday")] * 250, report(3, 0, 0))
        deliver(club, receiver)
    assert told(receiver.items()) == ["Ann", "Ben", "Cy", "settle"]
    assert len(receiver.received) == 2


def test_a_retry_has_the_same_id_and_items_less_any_erased_name(club, receiver, skip_to):
    receiver.answer = answering(500)
    game = club.open()
    failing = deliver(club, receiver)
    assert (failing["status"], failing["last_error"]) == ("failing", "The receiver answered 500.")
    club.referee.delete(f"/v1/players/{game.players[0]}")
    assert deliver(club, receiver) == failing
    assert len(receiver.received) == 1

    receiver.answer = answering(200)
    skip_to(failing["retry_at"])
    for _ in range(2):
        delivery.deliver(club.service, receiver.webhook["id"])
    failed, retried, following = (each.headers["webhook-id"] for each in receiver.received)
    assert failed == retried != following
    del receiver.received[0]
    assert told(receiver.items()) == [None, "Ben", "Cy", "Di", "open", None]
    mended = club.owner.get(receiver.path)
    assert [mended[name] for name in ("status", "failing_since", "last_error")] == [
        *("active", None, None)
    ]


def test_pauses_grow_and_after_three_days_it_is_given_up(club, receiver, skip_to):
    receiver.answer = answering(503)
    club.open()
    webhook = deliver(club, receiver)
    tries = [datetime.fromisoformat(since := webhook["failing_since"])]
    while webhook["retry_at"]:
        tries.append(datetime.fromisoformat(webhook["retry_at"]))
        skip_to(webhook["retry_at"])
        webhook = deliver(club, receiver)
    pauses = [round((later - earlier).total_seconds()) for earlier, later in pairwise(tries)]
    assert (pauses[:4], pauses[-1], sorted(pauses)) == ([2, 4, 8, 16], 3600, pauses)
    assert timedelta(days=3) <= tries[-1] - tries[0] <= timedelta(days=3, hours=1)
    assert (webhook["status"], webhook["failing_since"]) == ("given_up", since)
    deliver(club, receiver)
    assert len(receiver.received) == len(tries)
    assert told(read_on(club.reader, webhook["cursor"])[0])[-1] == "open"


@pytest.mark.parametrize(
    ("answer", "error"),
    [
        (hanging, "did not answer within"),
        (sending_for_ever(b"HTTP/1.1 200 OK\r\nX: ", b"x", 0.05), "did not answer within"),
        (sending_for_ever(b"", b"HTTP/1.1 100 Continue\r\n\r\n", 0.05), "did not answer within"),
        (sending_for_ever(b"HTTP/1.1 200 OK\r\n", b"X: y\r\n"), "could not be read as HTTP"),
        (lambda handler: handler.wfile.write(b"SSH-2.0\r\n"), "could not be read as HTTP"),
        (lambda handler: None, "hung up"),
    ],
)
def test_a_receiver_that_gives_no_whole_answer_has_failed(
    club, receiver, monkeypatch, answer, error
):
    monkeypatch.setattr(posting, "SECONDS_TO_ANSWER", 1)
    receiver.answer = answer
    club.open()
    assert error in deliver(club, receiver)["last_error"]


def test_a_receiver_that_is_not_there_has_failed(club):
    with receiving() as receiver:
        receiver.url = f"http://127.0.0.1:{free_port()}/"
        receiver.subscribe(club.owner)
        club.open()
        assert "refused the connection" in deliver(club, receiver)["last_error"]


def test_https_needs_a_certificate_for_the_urls_host(club, monkeypatch):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("localhost").configure_cert(tls)

    def error_from(host):
        with receiving(tls=tls) as receiver:
            receiver.url = f"https://{host}:{receiver.server_port}/"
            receiver.subscribe(club.owner)
            club.open()
            error = deliver(club, receiver)["last_error"]
        assert bool(receiver.items()) == (error is None)
        return error

    assert "certificate was refused" in error_from("localhost")
    trusting = ssl.create_default_context()
    authority.configure_trust(trusting)
    monkeypatch.setattr(posting, "_tls", lambda: trusting)
    assert error_from("localhost") is None
    assert "mismatch" in error_from("127.0.0.1")


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_the_address_is_judged_again_at_each_delivery(club, configured, host):
    strict = configured(webhook_networks="")
    with receiving() as receiver:
        receiver.url = f"http://{host}:{receiver.server_port}/"
        answer = strict.owner.request("POST", "/v1/webhooks", json={"url": receiver.url})
        assert refusal(answer, 422, "invalid_request")["errors"][0]["pointer"] == "/url"
        receiver.subscribe(club.owner)
        club.open()
        assert "not a public address" in deliver(strict, receiver)["last_error"]
    assert receiver.received == []


def test_the_secret_is_shown_once_and_again_only_to_a_repeat(club):
    body, once = {"url": "http://127.0.0.1:1/"}, {"Idempotency-Key": "hook"}
    made = club.owner.post("/v1/webhooks", body, once)
    other = club.owner.post("/v1/webhooks", body)
    club.open()
    assert club.owner.post("/v1/webhooks", body, once) == made
    assert made.pop("secret") != other.pop("secret")
    assert club.owner.items("/v1/webhooks", limit=1) == [made, other]


def test_a_deleted_webhook_is_sent_nothing(club, receiver):
    club.open()
    club.owner.delete(receiver.path)
    assert delivery.deliver(club.service, receiver.webhook["id"]) is None
    assert (receiver.received, club.owner.items("/v1/webhooks")) == ([], [])
    refusal(club.owner.request("DELETE", receiver.path), 404, "not_found")


@pytest.mark.parametrize("types", [[], ["settled"], "settle"])
def test_types_must_be_a_list_of_known_ones(club, types):
    body = {"url": "http://127.0.0.1:1/", "types": types}
    problem = refusal(club.owner.request("POST", "/v1/webhooks", json=body), 422, "invalid_request")
    assert problem["errors"][0]["pointer"].startswith("/types")


def test_a_club_has_at_most_twenty(club):
    body = {"url": "http://127.0.0.1:1/"}
    for _ in range(20):
        club.owner.post("/v1/webhooks", body)
    refusal(club.owner.request("POST", "/v1/webhooks", json=body), 413, "too_large")

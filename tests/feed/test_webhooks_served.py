"""Webhooks as two real servers deliver them."""

import pytest

from tests.support.feeds import assert_mirrors, told, whole_feed
from tests.support.load import playing
from tests.support.moves import amend
from tests.support.probes import metric
from tests.support.receivers import answering, hanging, receiving, sending_for_ever
from tests.support.servers import wait_until

pytestmark = pytest.mark.fault


def test_bad_receivers_hold_up_no_move_and_no_good_one(two_servers):
    club, first, second = two_servers
    with (
        receiving() as good,
        receiving() as elsewhere,
        receiving(answering(500)) as failing,
        receiving(hanging) as stuck,
        receiving(answering(307, Location=elsewhere.url)) as redirecting,
        receiving(sending_for_ever(b"HTTP/1.1 200 OK\r\n\r\n", b"x" * 4096)) as endless,
    ):
        for receiver in (*[stuck] * 10, failing, redirecting, endless, good):
            receiver.subscribe(club.owner)
        with playing(club, first.url), playing(club, second.url):
            wait_until(lambda: len(stuck.received) >= 10)
        items = whole_feed(club.reader, view="public")
        wait_until(lambda: good.items() == endless.items() == items)
        assert_mirrors(good.items(), club.reader, view="public")
        ids = [each.headers["webhook-id"] for each in good.received]
        assert len(set(ids)) == len(ids)

        wait_until(lambda: len(failing.received) >= 2)
        assert failing.received[0].body == failing.received[1].body
        failing.answer = answering(204)
        wait_until(lambda: failing.items() == items)
        assert "redirects are not followed" in club.owner.get(redirecting.path)["last_error"]
        assert "within 10 seconds" in wait_until(lambda: club.owner.get(stuck.path)["last_error"])
        assert elsewhere.received == []
        assert club.owner.get(good.path)["failing_since"] is None
    runs = [metric(s.client, "lanterloo_jobs_total", kind="webhook") for s in (first, second)]
    assert sum(runs) >= len(ids)
    for server in (first, second):
        assert not server.logged(level="error")
        assert good.url not in server.output()


def test_a_delivery_cut_off_by_kill_9_is_made_again_after_a_restart(installation):
    with installation.club() as club, receiving(hanging) as receiver:
        game = club.open()
        receiver.subscribe(club.owner)
        with installation.serving("--workers", "1") as server:
            game.make(amend(title="First"))
            wait_until(lambda: receiver.received)
            server.kill()
        receiver.answer = answering(204)
        game.make({"type": "close"})
        with installation.serving("--workers", "1"):
            wait_until(lambda: told(receiver.items()) == ["amend", "close"])
    cut, again, _ = receiver.received
    assert (cut.headers["webhook-id"], cut.body) == (again.headers["webhook-id"], again.body)

"""Server-Sent Events, from real servers."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from lanterloo.service.access.clubs import revoke_key
from tests.support.clients import refusal
from tests.support.moves import FRIDAY, FRIDAY_TABLE, report
from tests.support.servers import wait_until

DISPUTE = {"type": "dispute"}


def refused(listener, status, code):
    listener.response.read()
    return refusal(listener.response, status, code)


def test_a_stream_gives_the_log_so_far_and_then_each_new_event(served_club, listen):
    game = served_club.open(**FRIDAY_TABLE)
    game.make(*FRIDAY[:4])
    stream = listen(game, served_club.reader)
    heard = stream.events(5)
    for move in FRIDAY[4:]:
        game.make(move)
    assert heard + stream.events(11) == game.events()
    assert stream.response.headers["content-type"].startswith("text/event-stream")
    assert stream.response.headers["x-accel-buffering"] == "no"


def test_each_viewer_hears_only_what_they_may_see(served_club, listen):
    game = served_club.open("hosted", "five-card", public=True)
    viewers = [*game.seats[:2], served_club.anonymous, served_club.writer]
    streams = [listen(game, viewer) for viewer in viewers]
    version = game.play_hand(random.Random(1))[-1]["version"]
    for viewer, stream in zip(viewers, streams, strict=True):
        heard = stream.events(version)
        assert heard == game.events(by=viewer)
        assert heard[1]["hands"][3] == ["??"] * 5


def test_racing_moves_stored_by_any_process_come_once_and_in_order(served_club, anonymous, listen):
    game = served_club.open()
    stream = listen(game, served_club.reader)
    elsewhere = anonymous.using(served_club.referee.token)
    fine = {"type": "ruling", "kind": "irregularity", "seat": 0}
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda by: game.make(fine, by=by), [served_club.referee, elsewhere] * 30))
    game.make(*[fine] * 700)
    assert [event["version"] for event in stream.events(761)] == list(range(1, 762))


def test_a_stream_resumes_from_last_event_id_which_outranks_after(served_club, listen):
    game, reader = served_club.open(**FRIDAY_TABLE), served_club.reader
    game.make(*FRIDAY)
    assert listen(game, reader, after=3).events(1)[0]["version"] == 4
    assert listen(game, reader, {"Last-Event-ID": "9"}, after=3).events(1)[0]["version"] == 10
    refused(listen(game, reader, {"Last-Event-ID": "soon"}), 422, "invalid_request")


def test_a_stream_is_not_resumed_from_an_event_that_a_restore_has_lost(served_club, listen):
    game, reader = served_club.open(), served_club.reader
    refused(listen(game, reader, {"Last-Event-ID": "2"}), 409, "version_conflict")


def test_an_event_that_is_already_retracted_comes_marked(served_club, listen):
    game = served_club.open(**FRIDAY_TABLE)
    stream = listen(game, served_club.reader)
    stream.events(1)
    game.make(*FRIDAY[:3], {"type": "retract", "to": 2})
    assert [event["retracted"] for event in stream.events(4)] == [False, True, True, False]


def test_a_share_link_goes_in_the_url_but_a_key_does_not(served_club, server, listen):
    game, nobody = served_club.open("hosted"), served_club.anonymous
    token = game.seats[2].post(f"{game.path}/shares", {})["token"]
    game.make({"type": "deal"})
    assert listen(game, nobody, share=token).events(2) == game.events(by=game.seats[2])
    refused(listen(game, nobody, share=served_club.reader.token), 401, "unauthenticated")
    refused(listen(game, nobody), 401, "unauthenticated")
    assert token.rpartition("_")[2] not in server.output()


def test_revoking_a_key_ends_its_streams_and_those_of_its_share_links(served_club, service, listen):
    game, doomed = served_club.open(), served_club.with_key("writer")
    token = doomed.post(f"{game.path}/shares", {})["token"]
    streams = [listen(game, doomed), listen(game, served_club.anonymous, share=token)]
    other = listen(game, served_club.reader)
    for stream in (*streams, other):
        stream.events(1)
    revoke_key(service, doomed.token)
    game.make(DISPUTE)
    assert [stream.rest() for stream in streams] == [[], []]
    assert other.events(1)[0]["type"] == "dispute"


def test_replacing_a_seats_token_ends_its_stream_and_the_new_one_works(served_club, listen):
    game = served_club.open("hosted")
    old, rival = listen(game, game.seats[0]), listen(game, game.seats[1])
    old.events(1)
    token = served_club.writer.post(f"{game.path}/seats/0/token")["token"]
    new = listen(game, served_club.anonymous.using(token))
    game.make({"type": "deal"})
    assert old.rest() == []
    assert [len(stream.events(2)) for stream in (new, rival)] == [2, 2]


@pytest.mark.slow
def test_a_stream_ends_when_its_share_link_expires(served_club, listen):
    game = served_club.open()
    token = served_club.writer.post(f"{game.path}/shares", {"expires_in": 2})["token"]
    assert listen(game, served_club.anonymous, share=token).rest() == [1]


@pytest.mark.slow
def test_streams_are_capped_beat_free_their_places_and_end_with_the_server(
    shared_installation, new_club, listen
):
    caps = {
        "LANTERLOO_MAX_STREAMS": "30",
        "LANTERLOO_MAX_KEYLESS_STREAMS": "2",
        "LANTERLOO_TRUSTED_PROXIES": "127.0.0.1",
    }
    with shared_installation.serving(
        "--workers", "1", LANTERLOO_HEARTBEAT_SECONDS="1", **caps
    ) as server:
        club = new_club(server.client)
        game = club.open(public=True)
        keyless = [
            listen(game, club.anonymous, {"X-Forwarded-For": f"192.0.2.{n}"}) for n in (1, 2)
        ]
        turned_away = listen(game, club.anonymous)
        assert "no credential" in refused(turned_away, 503, "unavailable")["detail"]
        assert turned_away.response.headers["retry-after"]
        readers = [club.reader] * 27 + [new_club(server.client).reader] * 3
        keyed = [listen(game, reader) for reader in readers]
        refused(listen(game, club.reader), 503, "unavailable")

        game.make(DISPUTE)
        assert {stream.events(2)[1]["type"] for stream in keyless + keyed} == {"dispute"}
        assert keyed[0].message() == [": heartbeat"]

        keyless.pop().response.close()
        wait_until(lambda: listen(game, club.anonymous).response.is_success, 20)

        server.process.terminate()
        assert [stream.rest() for stream in keyless + keyed] == [[]] * 31
        assert server.process.wait(20) == 0


@pytest.mark.slow
def test_a_client_that_stops_reading_is_cut_and_loses_its_place(shared_installation, club, listen):
    game = club.open(public=True)
    wordy = {"type": "ruling", "kind": "irregularity", "seat": 0, "note": "x" * 2000}
    for _ in range(150):  # More than the sockets' buffers hold.
        game.make(*[wordy] * 28, report(3, 0, 0, 0))
    settings = dict.fromkeys(
        [
            f"LANTERLOO_{name}"
            for name in ("MAX_KEYLESS_STREAMS", "HEARTBEAT_SECONDS", "REQUEST_TIMEOUT_SECONDS")
        ],
        "1",
    )
    with shared_installation.serving("--workers", "1", **settings) as server:
        stalled = listen(game, server.client)
        assert stalled.response.is_success
        refused(listen(game, server.client), 503, "unavailable")
        wait_until(lambda: server.logged(message="A connection timed out and was cut."), 20)
        wait_until(lambda: listen(game, server.client, after=4501).response.is_success, 4)


@pytest.mark.slow
def test_no_link_seat_club_or_address_can_take_every_stream(shared_installation, new_club, listen):
    caps = {"LANTERLOO_MAX_STREAMS": "20", "LANTERLOO_MAX_KEYLESS_STREAMS": "4"}
    with shared_installation.serving("--workers", "1", **caps) as server:
        club, other = new_club(server.client), new_club(server.client)
        game = club.open("hosted", public=True)

        def streams_given(clients):
            answers = [listen(game, client).response.status_code for client in clients]
            assert set(answers) <= {200, 429}
            return answers.count(200)

        made = [game.seats[0].post(f"{game.path}/shares", {"expires_in": 99 + n}) for n in range(5)]
        assert streams_given([club.anonymous.using(link["token"]) for link in made]) == 2
        assert streams_given([game.seats[1]] * 5) == 2
        assert streams_given([club.anonymous] * 5) == 2
        assert streams_given([club.reader] * 20) == 14
        assert streams_given([other.reader] * 2) == 2

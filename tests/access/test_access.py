"""Who may do what: keys and their roles, seat tokens and share links."""

import uuid
from datetime import datetime
from time import time

import pytest

from lanterloo.service.access.clubs import revoke_key
from tests.support.clients import PLAYERS, refusal
from tests.support.moves import deal, declare, play, report, ruling

READS = ["", "/events", "/hands", "/hands/1", "/audit", "/views", "/record", "/proof"]
DISPUTE = {"type": "dispute"}
NEW_GAME = {"mode": "recorded", "players": PLAYERS}


def shared(game, by, **link):
    return by.using(by.post(f"{game.path}/shares", link)["token"])


def hands_seen(game, by, **params):
    cards = game.get(by=by, **params)["hand"]["cards"]
    return [seat for seat, held in enumerate(cards) if "??" not in held]


@pytest.mark.parametrize(
    "path", ["/v1/rulesets", "/v1/rulesets/irish", "/healthz", "/readyz", "/docs", "/openapi.yaml"]
)
def test_rule_sets_health_and_docs_need_no_credential(anonymous, path):
    assert anonymous.request("GET", path).status_code == 200


def test_each_credential_may_do_just_what_its_role_allows(club, new_club, hosted):
    callers = {
        "nobody": club.anonymous,
        "guest": shared(hosted, club.writer),
        "seat": hosted.seats[0],
        "reader": club.reader,
        "writer": club.writer,
        "referee": club.referee,
        "other club": new_club().referee,
        "other seat": club.open("hosted").seats[0],
    }
    game, fine = hosted.path, ruling("irregularity", seat=0)
    allowed = [
        *[("GET", game + read, None, "401 200 200 200 200 200 404 404") for read in READS],
        ("GET", "/v1/me", None, "401 200 200 200 200 200 200 200"),
        ("GET", "/v1/games", None, "401 403 403 200 200 200 200 403"),
        ("GET", f"{game}?seat=1", None, "401 403 403 403 200 200 404 404"),
        ("POST", "/v1/games", NEW_GAME, "401 403 403 403 201 201 201 403"),
        ("POST", f"{game}/events", DISPUTE, "401 403 201 403 201 201 404 404"),
        ("POST", f"{game}/events", fine, "401 403 403 403 403 201 404 404"),
        ("POST", f"{game}/shares", {}, "401 403 201 403 201 201 404 404"),
        ("POST", f"{game}/seats/1/token", None, "401 403 403 403 201 201 404 403"),
    ]
    for method, path, body, statuses in allowed:
        got = [caller.request(method, path, json=body).status_code for caller in callers.values()]
        expected = dict(zip(callers, map(int, statuses.split()), strict=True))
        assert dict(zip(callers, got, strict=True)) == expected, (method, path, body)


@pytest.mark.parametrize("read", READS)
def test_a_private_game_cannot_be_told_from_one_that_is_not_there(new_club, hosted, read):
    for stranger in (new_club().referee, hosted.club.anonymous):
        there = stranger.request("GET", hosted.path + read)
        missing = stranger.request("GET", f"/v1/games/{uuid.uuid4()}{read}")
        assert (there.status_code, there.json()) == (missing.status_code, missing.json())


def test_another_clubs_player_is_not_found(club, new_club):
    ann = new_club().open().opened["seats"][0]["player"]["id"]
    body = NEW_GAME | {"players": [{"id": ann}, "Ben", "Cy"]}
    refusal(club.writer.request("POST", "/v1/games", json=body), 404, "not_found")
    refusal(club.open().send({"type": "join", "player": {"id": ann}}), 404, "not_found")


def test_anybody_may_watch_a_public_game_but_only_its_club_may_move(club, new_club):
    game, stranger = club.open("hosted", public=True), new_club().referee
    game.make(deal())
    for watcher in (club.anonymous, stranger):
        assert all(watcher.request("GET", game.path + read).is_success for read in READS)
        assert hands_seen(game, watcher) == []
    refusal(game.send(DISPUTE, by=club.anonymous), 401, "unauthenticated")
    refusal(game.send(DISPUTE, by=stranger), 404, "not_found")
    refusal(club.anonymous.request("GET", f"{game.path}?seat=0"), 401, "unauthenticated")
    refusal(stranger.request("GET", f"{game.path}?seat=0"), 403, "forbidden")


@pytest.mark.parametrize("header", ["", "Bearer", "key-0-0", "Bearer key-0-0", "Bearer _"])
def test_a_bad_credential_is_refused_even_where_none_is_needed(anonymous, header):
    answer = anonymous.request("GET", "/v1/rulesets", {"Authorization": header})
    refusal(answer, 401, "unauthenticated")
    assert answer.headers["WWW-Authenticate"] == "Bearer"


def test_no_key_or_token_is_stored(club, hosted, service):
    secrets = [club.writer.token, hosted.seats[0].token, shared(hosted, club.writer).token]
    once, hook = {"Idempotency-Key": "once"}, {"url": "http://127.0.0.1:1/"}
    secrets += [
        club.owner.post("/v1/keys", {"role": "reader"}, once)["key"],
        club.owner.post(f"/v1/players/{hosted.players[0]}/token", None, once)["token"],
        club.owner.post("/v1/webhooks", hook, once)["secret"],
    ]
    with service.database.connection() as connection:
        tables = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        query = " UNION ALL ".join(f"SELECT t::text FROM {name} t" for [name] in tables)

        def stored(text):
            found = f"SELECT FROM ({query}) AS dump (line) WHERE strpos(line, %s) > 0"
            return connection.execute(found, [text]).rowcount > 0

        assert stored(club.name)
        for secret in secrets:
            assert not stored(secret[-32:])
            assert not stored(secret[-32:].encode().hex())


def test_only_a_hosted_game_has_seat_tokens(club):
    recorded = club.open()
    assert "seat_tokens" not in recorded.opened
    refusal(club.writer.request("POST", f"{recorded.path}/seats/0/token"), 404, "not_found")
    assert len(set(club.open("hosted").opened["seat_tokens"])) == 4


def test_a_seat_token_moves_for_its_own_seat_alone(hosted):
    ann, ben = hosted.seats[:2]
    for move in (declare(0, "stand"), play(0, "AH"), {"type": "exchange", "seat": 0}):
        refusal(hosted.send(move, by=ben), 403, "forbidden")
    refusal(hosted.send(DISPUTE | {"seat": 0}, by=ben), 403, "forbidden")
    refusal(hosted.send(declare(0, "stand"), declare(1, "pass"), by=ann), 403, "forbidden")
    [event] = hosted.make(DISPUTE, by=ben)["events"]
    assert (event["seat"], event["by"]) == (1, "seat:1")


@pytest.mark.parametrize(
    "move",
    [
        {"type": "close"},
        {"type": "settle"},
        {"type": "leave", "seat": 0},
        {"type": "join", "player": "Eve"},
        {"type": "retract", "to": 1},
        {"type": "turn", "card": "AH"},
        {"type": "show", "seat": 0, "cards": ["AH"]},
        report(3, 0, 0, 0),
    ],
    ids=lambda move: move["type"],
)
def test_a_seat_token_makes_no_other_move(hosted, move):
    refusal(hosted.send(move, by=hosted.seats[0]), 403, "forbidden")


def test_any_seat_may_ask_for_the_deal(club):
    game = club.open("hosted")
    assert game.make(deal(), by=game.seats[2])["events"][0]["dealer"] == 0


def test_a_token_that_has_been_altered_is_refused(club, hosted):
    seat, link = hosted.seats[0].token, shared(hosted, club.writer).token
    other_game = seat.replace(hosted.id, club.open("hosted").id)
    for altered in (seat.replace("_0_0_", "_1_0_"), link.replace("public", "all"), other_game):
        refusal(club.anonymous.using(altered).request("GET", hosted.path), 401, "unauthenticated")


def test_replacing_a_token_ends_the_old_one_and_its_links_at_once(club, hosted):
    old, link = hosted.seats[0], shared(hosted, hosted.seats[0])
    assert hands_seen(hosted, old) == hands_seen(hosted, link) == [0]
    new = old.using(club.writer.post(f"{hosted.path}/seats/0/token")["token"])
    for ended in (old, link):
        refusal(ended.request("GET", hosted.path), 401, "unauthenticated")
    refusal(hosted.send(declare(0, "stand"), by=old), 401, "unauthenticated")
    assert hands_seen(hosted, new) == [0]
    assert hands_seen(hosted, hosted.seats[1]) == [1]


def test_a_newcomer_to_a_hosted_game_gets_a_token(club):
    game = club.open("hosted")
    *others, token = game.make({"type": "join", "player": "Eve"})["seat_tokens"]
    game.make(deal())
    assert others == [None] * 4
    assert hands_seen(game, club.anonymous.using(token)) == [4]


def test_a_link_shows_what_its_maker_sees_or_may_ask_to(club, hosted, friday):
    assert hands_seen(hosted, shared(hosted, hosted.seats[2])) == [2]
    assert hands_seen(hosted, shared(hosted, hosted.seats[2], view="public")) == []
    assert hands_seen(hosted, shared(hosted, club.writer)) == []
    assert hands_seen(hosted, shared(hosted, club.writer, seat=1)) == [1]
    assert hands_seen(friday, shared(friday, club.writer), at=2) == [0]
    assert hands_seen(friday, shared(friday, club.writer, view="public"), at=2) == []


def test_a_link_never_shows_more_than_its_maker_may_see(club, hosted):
    path, seat = f"{hosted.path}/shares", hosted.seats[2]
    refusal(seat.request("POST", path, json={"seat": 1}), 403, "forbidden")
    refusal(club.writer.request("POST", path, json={"seat": 4}), 422, "invalid_request")
    both = {"seat": 2, "view": "public"}
    refusal(seat.request("POST", path, json=both), 422, "invalid_request")
    for link in (shared(hosted, seat), shared(hosted, club.writer), shared(hosted, club.referee)):
        refusal(link.request("GET", f"{hosted.path}?seat=1"), 403, "forbidden")


def test_a_link_is_for_one_game(club, hosted, friday):
    refusal(shared(hosted, club.referee).request("GET", friday.path), 404, "not_found")


def test_a_link_expires(club, hosted, wait):
    link = club.writer.post(f"{hosted.path}/shares", {"expires_in": 60})
    guest = club.anonymous.using(link["token"])
    assert datetime.fromisoformat(link["expires_at"]).timestamp() == pytest.approx(
        time() + 60, abs=9
    )
    assert link["url"] == f"/games/{hosted.id}#share={link['token']}"
    wait(45)
    assert guest.get("/v1/me")["role"] == "guest"
    wait(17)
    assert "expired" in refusal(guest.request("GET", hosted.path), 401, "unauthenticated")["detail"]


def test_a_revoked_key_and_its_links_end_within_five_seconds(club, hosted, wait):
    key = club.with_key("writer")
    link = shared(hosted, key)
    assert hosted.get(by=key) == hosted.get(by=link)
    revoke_key(club.service, key.token)
    wait(4.5)
    for ended in (key, link):
        refusal(ended.request("GET", hosted.path), 401, "unauthenticated")
    assert hosted.get(by=club.writer)["id"] == hosted.id


def test_a_credential_can_ask_what_it_is_and_what_it_may_see(club, hosted):
    seat = hosted.seats[1]
    assert seat.get("/v1/me") == {"role": "seat", "club": None, "game": hosted.id, "seat": 1}
    assert club.reader.get("/v1/me")["club"] == club.name
    views = [hosted.get("/views", by) for by in (seat, club.reader, club.referee)]
    assert views == [
        {"seat": 1, "reach": "public", "seats": [1], "may_share": True},
        {"seat": None, "reach": "public", "seats": [], "may_share": False},
        {"seat": None, "reach": "settled", "seats": [0, 1, 2, 3], "may_share": True},
    ]


def test_a_proxys_own_sign_in_is_no_credential_and_no_fault(club):
    game, basic = club.open(), {"Authorization": "Basic QW5uOng="}
    assert club.anonymous.request("GET", "/v1/rulesets", basic).status_code == 200
    assert (
        "Bearer"
        in refusal(club.anonymous.request("GET", game.path, basic), 401, "unauthenticated")[
            "detail"
        ]
    )


def test_a_seat_that_has_left_may_not_deal_until_it_comes_back(club):
    game = club.open("hosted")
    game.make({"type": "leave", "seat": 3})
    assert (
        "has left"
        in refusal(game.send({"type": "deal"}, by=game.seats[3]), 403, "forbidden")["detail"]
    )
    game.make({"type": "dispute"}, by=game.seats[3])
    game.make({"type": "join", "player": "Di"})
    game.make({"type": "deal"}, by=game.seats[3])

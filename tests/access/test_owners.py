"""An owner's management of the club's keys."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.support.clients import refusal
from tests.support.moves import report, ruling
from tests.support.races import at_once

ONCE = {"Idempotency-Key": "once"}


def make(club, by=None, headers=None, **body):
    return (by or club.owner).post("/v1/keys", {"role": "writer", **body}, headers)


def test_a_new_key_works_and_is_listed_without_itself(club):
    made = make(club, label="League app")
    client = club.anonymous.using(made.pop("key"))
    assert client.get("/v1/me")["role"] == "writer"
    assert club.open().make(report(3, 0, 0, 0), by=client)["events"][0]["by"] == made["id"]
    listed = club.owner.items("/v1/keys", limit=1)
    assert [key["role"] for key in listed] == ["owner", "writer", "writer"]
    assert listed[1] == made == club.owner.get(f"/v1/keys/{made['id']}")
    assert made["label"] == "League app"


def test_an_owner_may_do_what_a_referee_may(club, friday, hosted, rng):
    friday.make(ruling("revoke", hand=1, seat=3), by=club.owner)
    club.owner.post("/v1/imports", friday.get("/record") | {"played_on": "2026-01-01"})
    hosted.play_hand(rng)
    assert hosted.events(by=club.owner) == hosted.events() != hosted.events(by=club.writer)


def test_repeats_get_the_same_key_even_at_one_moment(club):
    assert club.owner
    first, *others = at_once(6, lambda _: make(club, headers=ONCE))
    assert others == [first] * 5
    assert len(club.owner.items("/v1/keys")) == 2
    assert make(club, club.with_key("owner"), ONCE)["key"] != first["key"]
    answer = club.owner.request("POST", "/v1/keys", ONCE, json={"role": "owner"})
    refusal(answer, 422, "idempotency_key_reused")


def test_a_revoked_key_ends_with_its_links_but_not_with_the_keys_that_it_made(club, friday, wait):
    old = club.owner
    new = club.anonymous.using(make(club, role="owner")["key"])
    link = club.anonymous.using(old.post(f"{friday.path}/shares")["token"])
    revoked = new.delete(f"/v1/keys/{old.token[:16]}")
    wait(3)
    for client in (old, link):
        refusal(client.request("GET", "/v1/me"), 401, "unauthenticated")
    assert revoked["status"] == "revoked"
    assert (
        new.items("/v1/keys", revoked=True)
        == [revoked]
        == [new.delete(f"/v1/keys/{revoked['id']}")]
    )
    assert revoked["id"] not in [key["id"] for key in new.items("/v1/keys")]


def test_a_key_expires_with_its_links(club, friday, wait):
    expires_at = (datetime.now(UTC) + timedelta(hours=1)).isoformat()
    key = club.anonymous.using(make(club, expires_at=expires_at)["key"])
    link = club.anonymous.using(key.post(f"{friday.path}/shares")["token"])
    assert friday.get(by=link) == friday.get(by=key)
    wait(3601)
    for client in (key, link):
        assert (
            "expired" in refusal(client.request("GET", "/v1/me"), 401, "unauthenticated")["detail"]
        )


@pytest.mark.parametrize(
    "body",
    [{"role": "player"}, {"label": " "}, {"expires_at": "2001-01-01T00:00:00Z"}, {"expires_at": 1}],
)
def test_a_bad_field_is_named(club, body):
    answer = club.owner.request("POST", "/v1/keys", json={"role": "reader"} | body)
    assert refusal(answer, 422, "invalid_request")["errors"][0]["pointer"] == f"/{min(body)}"


def test_only_a_key_of_the_club_is_found_and_only_by_its_id(club, friday):
    player = club.as_player(friday.players[0])
    for wrong in (player.token[:19], club.writer.token, "key-000000000000", "%00"):
        refusal(club.owner.request("DELETE", f"/v1/keys/{wrong}"), 404, "not_found")
    assert "player" not in {key["role"] for key in club.owner.items("/v1/keys")}

"""`POST /v1/imports/batch`."""

import json

import pytest

from lanterloo.service.records import limits, uploads
from tests.records.samples import game_ids, record, report, send
from tests.support.clients import refusal, succeeded

GOOD, BAD = record(), record(report(3, 3, 3), players=["Xan", "Yve", "Zed"])
LATER = record(played_on="2026-03-13")
TYPED = "rules: three-card\nplayers: {}\ndate: {}\nreport: {}\n"


def batch(client, body, **options):
    return succeeded(send(client, body, "/v1/imports/batch", **options))["games"]


def lines(*records):
    return "\n".join(map(json.dumps, records))


def statuses(games):
    return [game["status"] for game in games]


@pytest.mark.parametrize(
    "body",
    [
        lines(GOOD, BAD, GOOD, LATER),
        json.dumps([GOOD, BAD, GOOD, LATER], indent=1),
        TYPED.format("Ann, Ben, Cy", "2026-03-06", "2 1 0")
        + TYPED.format("Xan, Yve, Zed", "2026-03-06", "3 3 3")
        + TYPED.format("Ann, Ben, Cy", "2026-03-06", "2 1 0")
        + TYPED.format("Ann, Ben, Cy", "2026-03-13", "2 1 0"),
    ],
    ids=["lines", "list", "notation"],
)
def test_each_game_stands_or_falls_alone(club, body):
    assert statuses(batch(club.writer, body, dry_run=True)) == [200, 422, 200, 200]
    assert game_ids(club) == []
    first, refused, again, _ = games = batch(club.writer, body)
    assert statuses(games) == [201, 422, 200, 201]
    assert (refused["problem"]["code"], refused["problem"]["position"]) == ("invalid_deal", 1)
    assert again["game"]["id"] == first["game"]["id"]
    assert len(club.reader.items("/v1/players")) == 3


def test_a_line_that_cannot_be_read_fails_in_its_place(club):
    games = batch(club.writer, f"{lines(GOOD)}\n{{broken\n[1]\n{lines(LATER)}")
    assert statuses(games) == [201, 400, 422, 201]
    assert games[1]["problem"]["line"] == 2


def test_a_batch_updates_and_closes(club):
    batch(club.writer, lines(GOOD, LATER))
    games = batch(club.writer, lines(record(report(0, 3, 0)), LATER), update=True, close=True)
    assert statuses(games) == [200, 200]
    assert [each["game"]["changes"]["retracted"] for each in games] == [2, 0]
    assert [each["game"]["winners"] for each in games] == [[1], [1]]


def test_after_a_refusal_the_order_no_longer_says_which_alike_game_is_meant(club):
    stored = batch(club.writer, lines(GOOD, record(report(0, 3, 0))))
    mended = lines(record(report(3, 3, 3)), record(report(0, 0, 3)))
    assert statuses(batch(club.writer, mended, update=True)) == [422, 409]
    assert club.reader.get(f"/v1/games/{stored[0]['game']['id']}")["version"] == 3


def test_one_file_may_extend_a_game_that_it_holds_but_not_contradict_it(club):
    hands = [report(2, 1, 0), report(0, 3, 0)]
    copies = [record(*each, external_id="a") for each in (hands[:1], hands, hands[:1], hands[::-1])]
    games = batch(club.referee, lines(*copies), update=True, close=True)
    assert statuses(games) == [201, 200, 200, 409]
    assert "earlier record" in games[3]["problem"]["detail"]


def test_a_repeat_under_one_idempotency_key_gives_the_first_answers(club):
    body, key = lines(GOOD, BAD, LATER), {"Idempotency-Key": "season"}
    assert batch(club.writer, body, headers=key) == batch(club.writer, body, headers=key)


def test_a_key_that_is_used_again_for_a_mended_batch_stores_none_of_it(club):
    key = {"Idempotency-Key": "season"}
    batch(club.writer, lines(BAD, LATER), headers=key)
    mended = send(club.writer, lines(GOOD, LATER), "/v1/imports/batch", key)
    refusal(mended, 422, "idempotency_key_reused")
    assert len(game_ids(club)) == 1


def test_too_many_games_are_refused_before_any_is_stored(club, monkeypatch):
    monkeypatch.setattr(uploads, "WITH_A_KEY", limits.WITH_A_KEY._replace(games=2))
    refusal(send(club.writer, lines(GOOD, LATER, GOOD), "/v1/imports/batch"), 413, "too_large")
    assert game_ids(club) == []


def test_an_empty_list_is_an_empty_batch(club):
    assert batch(club.writer, "[]", headers={"Content-Type": "application/json"}) == []


def test_a_list_that_is_sent_as_one_record_is_told_of_batches(club):
    problem = refusal(send(club.writer, json.dumps([GOOD])), 422, "invalid_request")
    assert "/v1/imports/batch" in problem["detail"]

"""Making, renaming, merging and erasing players."""

import psycopg
import pytest

from lanterloo.service.players.sql import name_digest
from tests.statistics.looking import hands, id_of, nets, stats, totals
from tests.support.clients import refusal, succeeded
from tests.support.moves import report


def create(club, **body):
    return club.writer.post("/v1/players", body)


def rename(club, player, name, by=None):
    return (by or club.writer).request("PATCH", f"/v1/players/{player}", json={"name": name})


def change(club, player, **body):
    return club.writer.request("PATCH", f"/v1/players/{player}", json=body)


def merge(club, gone, into, by=None, headers=None):
    path = f"/v1/players/{gone}/merge"
    return (by or club.referee).request("POST", path, headers, json={"into": into})


def erase(club, player, by=None):
    return (by or club.referee).request("DELETE", f"/v1/players/{player}")


def test_a_new_player_is_found_by_id_name_and_external_id(club):
    response = club.writer.request("POST", "/v1/players", json={"name": "Zoë", "external_id": "7"})
    zoe = response.json()
    create(club, name="Ben")
    assert response.status_code == 201
    assert club.reader.get(response.headers["Location"]) == zoe
    assert club.reader.items("/v1/players", name=" ZOE\u0308") == [zoe]
    assert club.reader.items("/v1/players", external_id="7") == [zoe]
    assert club.reader.items("/v1/players", external_id="7", name="Ben") == []


def test_players_are_listed_in_the_order_made(club):
    made = [create(club, name=name) for name in ("Cy", "Ann", "Ben")]
    assert club.reader.items("/v1/players", limit=2) == made


def test_two_players_may_share_a_name_but_not_an_external_id(club):
    made = [create(club, name="Ann", external_id=each) for each in ("1", None)]
    assert club.reader.items("/v1/players", name="ann") == made
    again = club.writer.request("POST", "/v1/players", json={"name": "Di", "external_id": "1"})
    refusal(again, 409, "external_id_taken")


def test_a_repeated_request_makes_one_player(club):
    def send(name):
        body, key = {"name": name, "external_id": "1"}, {"Idempotency-Key": "k"}
        return club.writer.request("POST", "/v1/players", key, json=body)

    assert [succeeded(send("Ann"))] == [succeeded(send("Ann"))] == club.reader.items("/v1/players")
    refusal(send("Ben"), 422, "idempotency_key_reused")


def test_an_old_name_still_finds_its_player(club, evening):
    ann = id_of(club, "Ann")
    assert succeeded(rename(club, ann, "Anne"))["name"] == "Anne"
    assert id_of(club, "Ann") == id_of(club, "Anne") == ann
    assert evening.get()["seats"][0]["player"] == {"id": ann, "name": "Anne"}
    assert club.open().opened["created_players"] == []
    assert succeeded(rename(club, ann, "Ann"))["name"] == "Ann"


def test_an_external_id_can_be_given_changed_and_removed(club):
    ann = create(club, name="Ann")
    for external_id in ("1", "1", "2"):
        changed = succeeded(change(club, ann["id"], external_id=external_id))
        assert [changed] == club.reader.items("/v1/players", external_id=external_id, name="Ann")
    assert club.reader.items("/v1/players", external_id="1") == []
    assert succeeded(rename(club, ann["id"], "Ann"))["external_id"] == "2"
    assert succeeded(change(club, ann["id"], external_id=None)) == ann
    assert club.reader.items("/v1/players") == [ann]
    refusal(change(club, ann["id"]), 422, "invalid_request")


def test_another_players_external_id_is_refused_until_the_two_are_merged(club):
    ann, annie = create(club, name="Ann"), create(club, name="Annie", external_id="7")
    taken = change(club, ann["id"], name="Anne", external_id="7")
    assert "7: Annie" in refusal(taken, 409, "external_id_taken")["detail"]
    assert club.reader.items("/v1/players") == [ann, annie]
    succeeded(merge(club, annie["id"], ann["id"]))
    assert succeeded(change(club, ann["id"], external_id="7"))["external_id"] == "7"


def test_a_merge_gives_one_player_the_games_of_both(club, evening):
    club.open(players=["Eve", "Benny", "Fay"]).make(report(0, 3, None))
    ben, benny = id_of(club, "Ben"), id_of(club, "Benny")
    kept = succeeded(merge(club, benny, ben))
    assert kept == {"id": ben, "name": "Ben", "external_id": None, "merged": [benny]}
    assert club.reader.get(f"/v1/players/{benny}") == kept
    assert id_of(club, "Benny") == ben
    assert club.reader.get(f"/v1/players/{benny}/stats") == stats(club, "Ben")
    assert (totals(club, "Ben")["games"], nets(club)["Ben"]) == (2, 1)
    assert "Benny" not in nets(club)
    assert [row["player"]["id"] for row in hands(club, "Ben")] == [ben] * 5
    assert totals(club, "Eve", opponent=ben)["games"] == 1


def test_a_merge_carries_earlier_merges_along_and_can_be_repeated(club):
    first, second, third = (create(club, name=name)["id"] for name in "ABC")
    succeeded(merge(club, first, second))
    key = {"Idempotency-Key": "k"}
    answers = [succeeded(merge(club, second, third, headers=each)) for each in (key, key, None)]
    assert answers == club.reader.items("/v1/players") * 3
    assert answers[0]["merged"] == [first, second]
    refusal(merge(club, second, first, headers=key), 422, "idempotency_key_reused")
    assert succeeded(merge(club, third, first)) == answers[0]


def test_two_who_share_a_game_cannot_be_merged(club, evening):
    ann, ben, annie = id_of(club, "Ann"), id_of(club, "Ben"), create(club, name="Annie")["id"]
    succeeded(merge(club, ann, annie))
    assert evening.id in refusal(merge(club, annie, ben), 422, "invalid_request")["detail"]
    refusal(merge(club, ben, ben), 422, "invalid_request")
    assert len(club.reader.items("/v1/players")) == 4


def test_each_change_needs_its_role_and_its_club(club, new_club):
    ann, ben, other = create(club, name="Ann")["id"], create(club, name="Ben")["id"], new_club()
    stranger = create(other, name="Ann")["id"]
    for response in (
        club.reader.request("POST", "/v1/players", json={"name": "Cy"}),
        rename(club, ann, "Cy", by=club.reader),
        merge(club, ann, ben, by=club.writer),
        erase(club, ann, by=club.writer),
    ):
        refusal(response, 403, "forbidden")
    for response in (
        *(rename(other, ann, "Cy"), erase(other, ann)),
        *(merge(other, ann, stranger), merge(other, stranger, ann)),
    ):
        refusal(response, 404, "not_found")
    assert [player["name"] for player in club.reader.items("/v1/players")] == ["Ann", "Ben"]


@pytest.mark.parametrize("body", [{}, {"name": " "}, {"name": "a\x00"}, {"name": "x" * 101}, []])
def test_a_player_needs_a_name_that_can_be_kept(club, body):
    refusal(club.writer.request("POST", "/v1/players", json=body), 422, "invalid_request")
    assert club.reader.items("/v1/players") == []


def test_an_erased_player_is_not_named_again(club):
    ann, ben = create(club, name="Ann")["id"], create(club, name="Ben")["id"]
    assert succeeded(erase(club, ann)) == succeeded(erase(club, ann))
    for response in (rename(club, ann, "Ann"), merge(club, ann, ben), merge(club, ben, ann)):
        refusal(response, 422, "invalid_request")
    refusal(change(club, ann, external_id="7"), 422, "invalid_request")
    assert create(club, name="Ann")["id"] != ann


def test_erasure_leaves_no_name_in_any_table_or_answer_and_every_figure_standing(installation):
    secrets = ["Quillfeather", "Marchbanks", "Thistlewood", "member-4471", "member-9923"]
    first, renamed, double, first_id, double_id = secrets
    table = {"mode": "recorded", "rules": "three-card"}
    with installation.club() as club:
        opening = table | {"players": [{"name": first, "external_id": first_id}, "Ben", "Cy"]}
        game = club.writer.post("/v1/games", opening, {"Idempotency-Key": "a"})["id"]
        club.writer.post(f"/v1/games/{game}/events", report(3, 0, None))
        record = table | {"players": [{"name": double, "external_id": double_id}, "Ben", "Cy"]}
        record["events"] = [report(0, 3, None)]
        imported = club.writer.post("/v1/imports", record, {"Idempotency-Key": "b"})["id"]
        player = id_of(club, first)
        succeeded(rename(club, player, renamed))
        succeeded(merge(club, id_of(club, double), player))
        before = stats(club, "Ben"), stats(club, renamed)

        def traces():
            paths = ["/v1/players", "/v1/games", "/v1/hands", "/v1/leaderboard", "/v1/exports"]
            paths += [f"/v1/players/{player}{route}" for route in ("", "/stats", "/history")]
            routes = ("", "/events", "/hands/1", "/audit", "/record", "/proof")
            paths += [f"/v1/games/{each}{route}" for each in (game, imported) for route in routes]
            responses = [club.referee.request("GET", path) for path in paths]
            responses.append(
                club.writer.request("POST", "/v1/games", {"Idempotency-Key": "a"}, json=opening)
            )
            assert all(response.is_success for response in responses)
            text = (every_table(installation.url) + "".join(r.text for r in responses)).lower()
            forms = [*secrets, *(name_digest(name).hex() for name in secrets[:3])]
            return [form for form in forms if form.lower() in text]

        assert len(traces()) == 7  # Of the first name, only the digest is kept.
        succeeded(erase(club, player))
        assert traces() == []
        erased = club.reader.get(f"/v1/players/{player}/stats")
        assert (stats(club, "Ben"), erased | {"player": before[1]["player"]}) == before
        assert erased["player"] == {"id": player, "name": None}


def every_table(url):
    with psycopg.connect(url) as database:
        tables = database.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        dumps = [database.execute(f"SELECT t::text FROM {name} t").fetchall() for (name,) in tables]
    return repr(dumps)


def test_an_alias_finds_a_player_and_leaves_their_name_alone(club):
    maggie = club.writer.post("/v1/players", {"name": "Maggie"})
    answer = club.writer.request("PATCH", f"/v1/players/{maggie['id']}", json={"alias": "Maggy"})
    assert club.reader.items("/v1/players", name="maggy") == [answer.json()] == [maggie]

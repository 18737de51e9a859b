"""`POST /v1/imports`."""

import json
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from lanterloo.domain import Player, table
from lanterloo.service.access.callers import operator_of
from lanterloo.service.access.clubs import club_named
from lanterloo.service.db.races import Raced
from lanterloo.service.players.roster import Roster
from lanterloo.service.records.files import json_record
from lanterloo.service.records.importing import Importer
from tests.domain.notation.samples import CROWN
from tests.records.samples import SHEET, VOID, download, game_ids, names, record, report, send
from tests.support.clients import Game, refusal


def test_an_import_keeps_its_findings_and_can_be_played_on(club):
    response = send(club.writer, CROWN)
    game = Game(club, response.json())
    assert (response.status_code, response.headers["location"]) == (201, game.path)
    assert names(game.opened["created_players"]) == ["Ann", "Ben", "Cy", "Di"]
    assert game.opened["receipt"]["hash"] == game.events()[-1]["hash"]
    assert [finding["card"] for finding in game.get("/audit")["findings"]] == ["5S"]
    assert game.make({"type": "ruling", "kind": "revoke", "seat": 3})["pool"] == 3


@pytest.mark.parametrize(
    ("body", "status", "code", "place"),
    [
        (CROWN.replace("Ben: pass", "Cy: pass"), 409, "out_of_turn", {"position": 3, "line": 11}),
        (record(report(2, 1, 0), report(2, 2, 0)), 422, "invalid_deal", {"position": 2}),
        (
            record(report(2, 1, 0), {"type": "settle", "pool": 9}),
            422,
            "wrong_settlement",
            {"position": 2, "claimed": {"pool": 9}, "due": {"pool": 4}},
        ),
        (record(players=["Ann", "Ben", {"id": str(uuid4())}]), 404, "not_found", {}),
        (record(players=["Ann", "Ben", "ANN"]), 422, "invalid_request", {}),
        (record(VOID), 403, "forbidden", {}),
    ],
)
def test_a_refused_record_stores_no_game_and_no_player(club, body, status, code, place):
    problem = refusal(send(club.writer, body), status, code)
    assert {name: problem[name] for name in place} == place
    assert game_ids(club) == []
    assert len(club.writer.post("/v1/imports", record())["created_players"]) == 3


def test_a_reader_may_not_import(club):
    refusal(send(club.reader, record()), 403, "forbidden")


def test_the_same_game_is_known_however_it_is_written(club):
    first = club.writer.post("/v1/imports", record())
    ann = first["seats"][0]["player"]["id"]
    for same in (
        record(),
        record(title="Another title", rules={"preset": "three-card", "stake": 3}),
        record(report(2, 1, 0) | {"dealer": 0}, {"type": "settle", "hand": 1}),
        record(players=[{"id": ann}, " BEN", "cy"]),
        "rules: three-card\nplayers: ann, ben, cy\ndate: 6 March 2026\nreport: Ann 2, Ben 1, Cy 0",
    ):
        again = send(club.writer, same)
        assert (again.status_code, again.json()["id"]) == (200, first["id"])
        assert (again.json()["created"], again.json()["created_players"]) == (False, [])


def test_another_date_player_rule_or_move_is_another_game(club):
    for other in (
        record(),
        record(played_on=None),
        record(played_on="2026-03-07"),
        record(players=["Ann", "Cy", "Ben"]),
        record(players=["Ann", "Ben", "Di"]),
        record(rules="unlimited"),
        record(pool=3),
        record(report(1, 2, 0)),
        record(report(2, 1, 0), {"type": "close"}),
        record(external_id="a"),
        record(external_id="b"),
    ):
        assert send(club.writer, other).status_code == 201
        assert send(club.writer, other).status_code == 200


def test_an_external_id_with_other_content_is_a_conflict(club):
    club.writer.post("/v1/imports", record(external_id="a"))
    for other in ({"played_on": "2026-01-01"}, {"players": "ABC"}, {"rules": "irish"}):
        refusal(send(club.writer, record(external_id="a", **other)), 409, "external_id_taken")
    refusal(send(club.writer, record(report(1, 1, 1), external_id="a")), 409, "external_id_taken")
    assert len(game_ids(club)) == 1


def test_a_game_played_live_is_known_by_its_external_id(club):
    game = club.open(players=["Ann", "Ben", "Cy"], played_on="2026-03-06", external_id="a")
    game.make(report(2, 1, 0))
    again = send(club.writer, record(external_id="a"))
    assert (again.status_code, again.json()["id"]) == (200, game.id)


def test_an_import_does_not_test_a_guess_at_hidden_cards(club):
    game = club.open("hosted", external_id="a")
    game.make({"type": "deal"})
    true, false = game.get("/record", seat=0), game.get("/record", seat=0)
    false["events"][0]["hands"].reverse()
    assert [send(club.writer, guess).status_code for guess in (true, false)] == [200, 200]


@pytest.mark.parametrize("table", [{}, {"external_id": "a"}])
def test_voiding_a_game_frees_its_content_and_its_external_id(club, table):
    Game(club, club.writer.post("/v1/imports", record(**table))).make(VOID)
    assert send(club.writer, record(**table)).status_code == 201
    assert send(club.writer, record(**table)).status_code == 200


@pytest.mark.parametrize(
    "body", [record(), record(external_id="a"), record(VOID), record(id=str(uuid4()))]
)
def test_twins_that_arrive_together_make_one_game(served_club, body):
    referee = served_club.referee
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: send(referee, body), range(8)))
    assert sorted(answer.status_code for answer in answers) == [200] * 7 + [201]
    assert [*{answer.json()["id"] for answer in answers}] == game_ids(served_club)


def test_different_games_that_arrive_together_share_their_new_players(served_club):
    writer = served_club.writer
    with ThreadPoolExecutor(8) as pool:
        games = list(pool.map(lambda n: writer.post("/v1/imports", record(pool=n)), range(8)))
    assert len({seat["player"]["id"] for game in games for seat in game["seats"]}) == 3


def test_an_idempotency_key_gets_the_first_answer(club):
    key = {"Idempotency-Key": "one"}
    first = send(club.writer, record(), headers=key)
    Game(club, first.json()).make(report(1, 1, 1), VOID)
    again = send(club.writer, record(), headers=key)
    assert (again.status_code, again.json()) == (201, first.json())
    refusal(send(club.writer, record(pool=1), headers=key), 422, "idempotency_key_reused")


def test_a_dry_run_answers_but_stores_nothing(club):
    rehearsed = send(club.writer, CROWN, dry_run=True)
    answer = rehearsed.json()
    assert (rehearsed.status_code, answer["id"], answer["created"]) == (200, None, True)
    assert game_ids(club) == []
    real = send(club.writer, CROWN).json()
    assert names(answer["created_players"]) == names(real["created_players"])
    assert [seat["net"] for seat in answer["seats"]] == [seat["net"] for seat in real["seats"]]
    assert send(club.writer, CROWN, dry_run=True).json()["id"] == real["id"]


def test_a_bare_name_rejoins_as_the_seated_player_though_the_club_has_a_namesake(club):
    club.open(players=[{"name": "Ann", "external_id": "1"}, "Ben", "Cy"])
    moves = {"type": "leave", "seat": 0}, {"type": "join", "player": "ann"}
    players = [{"name": "Ann", "external_id": "2"}, "Ben", "Cy"]
    state = club.writer.post("/v1/imports", record(*moves, players=players))
    assert [seat["present"] for seat in state["seats"]] == [True] * 3
    refusal(send(club.writer, record()), 422, "ambiguous_player")


def test_a_score_sheet_makes_a_game_for_each_date(club):
    options = {"rules": "three-card, stake=6", "external_id": "plough"}
    first = send(club.writer, SHEET, headers={"Content-Type": "text/csv"}, **options)
    games = first.json()["games"]
    assert first.status_code == 201
    assert [(game["external_id"], game["hands_dealt"]) for game in games] == [
        ("plough/2026-03-06", 2),
        ("plough/2026-03-13", 1),
    ]
    assert [seat["net"] for seat in games[1]["seats"]] == [-12, 0, 3, 3]
    assert [len(game["created_players"]) for game in games] == [4, 0]
    longer = send(club.writer, SHEET + "20/03/2026;3;0;-;-\n", **options)
    assert [game["created"] for game in longer.json()["games"]] == [False, False, True]


def test_a_score_sheet_is_stored_all_or_nothing(club):
    club.open(external_id="plough/2026-03-13")
    response = send(club.writer, SHEET, rules="three-card", external_id="plough")
    refusal(response, 409, "external_id_taken")
    assert len(game_ids(club)) == 1


def test_an_idempotency_key_covers_the_options_of_a_score_sheet(club):
    key = {"Idempotency-Key": "one"}
    assert send(club.writer, SHEET, headers=key, rules="three-card").status_code == 201
    response = send(club.writer, SHEET, headers=key, rules="unlimited")
    refusal(response, 422, "idempotency_key_reused")


def test_an_export_that_differs_from_its_game_replaces_it_only_once_that_is_void(club):
    game = Game(club, club.writer.post("/v1/imports", record()))
    exported = json.loads(download(club.reader))
    corrected = exported | {"events": [report(1, 1, 1)]}
    game.make(report(3, 0, 0))
    assert send(club.writer, exported).json()["id"] == game.id
    refusal(send(club.writer, corrected), 409, "external_id_taken")
    game.make(VOID)
    assert [send(club.writer, corrected).status_code for _ in range(2)] == [201, 200]


def test_a_bulk_import_notices_a_merge_made_while_it_runs(club):
    club.writer.get("/v1/me")  # This makes the club.
    importer = Importer(club.service, operator_of(club_named(club.service, club.name)))
    [first], _ = (importer.take([json_record(record(pool=pool))]) for pool in range(2))
    annie = club.writer.post("/v1/players", {"name": "Annie"})["id"]
    club.referee.post(f"/v1/players/{first.created[0].id}/merge", {"into": annie})
    importer.take([json_record(record(pool=2))])
    assert (
        club.reader.get(f"/v1/games/{game_ids(club)[0]}/events")["items"][0]["players"][0] == annie
    )


def test_a_join_is_planned_again_if_a_merge_would_give_one_player_two_seats(club):
    seated = [seat["player"]["id"] for seat in club.open().opened["seats"]]
    eve = club.writer.post("/v1/players", {"name": "Eve"})["id"]
    roster = Roster(club_named(club.service, club.name).id)
    with club.service.database.connection() as connection:
        roster.rejoining(connection, roster.resolve(connection, Player("Eve")), seated)
        club.referee.post(f"/v1/players/{seated[0]}/merge", {"into": eve})
        with pytest.raises(Raced):
            roster.commit(connection)


@pytest.mark.slow
def test_a_long_record_is_chained_and_stored_across_its_pages(installation):
    with installation.club() as club:
        state = club.writer.post("/v1/imports", record(*[report(1, 1, 1)] * 2100))
        assert state["version"] == 4201
        assert len(json.loads(download(club.reader))["events"]) == 4200
    installation.run("check")


def test_an_imported_game_has_the_authors_that_it_would_have_had_if_played(club):
    moves = report(2, 1, 0), {"type": "dispute"}, report(1, 1, 1)
    played = club.open(players=["Ann", "Ben", "Cy"], max_hands=2)
    played.make(*moves, by=club.writer)
    claims = {"type": "settle"}, {"type": "close"}
    authors = [(event["type"], event["by"]) for event in played.events()]
    assert authors[-2:] == [("settle", "service"), ("close", "service")]
    for name, spelt_out in (("bare", moves), ("claimed", moves + claims)):
        body = record(*spelt_out, max_hands=2, external_id=name)
        imported = Game(club, club.writer.post("/v1/imports", body))
        assert [(event["type"], event["by"]) for event in imported.events()] == authors


def test_the_work_of_matching_names_grows_in_step_with_the_joins(club, monkeypatch):
    normalised, name_key = [], table.name_key
    monkeypatch.setattr(table, "name_key", lambda name: normalised.append(name) or name_key(name))

    def work_for(joins):
        normalised.clear()
        moves = [{"type": "join", "player": f"Zoë {number}"} for number in range(joins)]
        response = club.writer.request("POST", "/v1/imports", json=record(*moves))
        assert response.status_code == 422
        return len(normalised)

    assert 0 < work_for(400) <= 2 * work_for(200)


@pytest.mark.parametrize(
    "change",
    [
        {"players": ["Ann", "Ben", "Zed"]},
        {"players": ["Ben", "Ann", "Cy"]},
        {"title": "Another night"},
        {"public": True},
    ],
)
def test_an_exported_line_that_was_changed_is_refused_and_not_dropped(club, new_club, change):
    club.writer.post("/v1/imports", record())
    line, other = club.reader.get("/v1/exports"), new_club()
    other.writer.post("/v1/imports", line)
    for each in (club, other):
        refusal(send(each.writer, line | change), 409, "external_id_taken")
        assert send(each.writer, line).status_code == 200
        assert len(each.reader.items("/v1/players")) == 3


def test_an_exported_line_still_finds_its_game_after_a_rename_and_an_erasure(club):
    ann, ben, _ = (
        seat["player"]["id"] for seat in club.writer.post("/v1/imports", record())["seats"]
    )
    line = club.reader.get("/v1/exports")
    club.referee.request("PATCH", f"/v1/players/{ann}", json={"name": "Annie"})
    club.referee.request("DELETE", f"/v1/players/{ben}")
    assert send(club.writer, line).status_code == 200


def test_a_ruling_stored_without_its_disputes_hand_is_still_the_same_game(club, monkeypatch):
    body = record(
        report(2, 1, 0), {"type": "dispute"}, {"type": "ruling", "kind": "dismiss", "dispute": 4}
    )
    with monkeypatch.context() as earlier:
        earlier.setattr("lanterloo.domain.game.hand_meant", lambda ruling, _: ruling.hand)
        game = Game(club, club.referee.post("/v1/imports", body))
    assert game.events()[-1]["hand"] is None
    for again in (body, club.reader.get("/v1/exports")):
        assert club.referee.post("/v1/imports", again)["id"] == game.id


def test_an_import_can_be_told_whom_a_name_means(club):
    maggie, _, ann = (
        club.writer.post("/v1/players", {"name": n}) for n in ("Maggie", "Ann", "Ann")
    )
    text = "rules: three-card\nplayers: Ann, Ben, Cy\njoin: Maggy\nreport: maggy 3, Ann 0"
    problem = refusal(send(club.writer, text), 422, "ambiguous_player")
    assert (problem["name"], ann["id"] in problem["candidates"]) == ("Ann", True)

    same = [f"MAGGY={maggie['id']}", f"Ann={ann['id']}"]
    answer = send(club.writer, text, same_player=same).json()
    assert [answer["seats"][seat]["player"]["id"] for seat in (0, 3)] == [ann["id"], maggie["id"]]
    assert [player["name"] for player in answer["created_players"]] == ["Ben", "Cy"]
    assert send(club.writer, text, same_player=same).status_code == 200
    refusal(send(club.writer, text, same_player="Maggy"), 422, "invalid_request")
    refusal(send(club.writer, text, same_player=f"Ann={answer['id']}"), 404, "not_found")

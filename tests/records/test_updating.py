"""Importing a game that the club has, or one like it: `update`, `close` and the notices."""

import json

import pytest

from lanterloo.service.proofs.check import check_game
from tests.records.samples import (
    VOID,
    download,
    game_ids,
    imported,
    names,
    nets,
    notices,
    put,
    record,
    report,
    send,
)
from tests.support.clients import Game, refusal, succeeded
from tests.support.moves import amend, ruling

HANDS = [report(2, 1, 0), report(0, 3, None), report(3, None, 0)]
MENDED = [*HANDS[:2], report(0, None, 3)]

WEEK_1 = "Date,Ann,Ben,Cy\n2026-03-06,2,1,0\n,0,3,-\n,3,-,0\n"
WEEK_2 = "Date,Ann,Ben,Cy,Di\n2026-03-06,2,1,0,\n,0,3,-,\n,3,-,0,\n2026-03-13,1,-,0,2\n"


def sheet(client, text, status, **params):
    response = send(client, text, rules="three-card", **params)
    assert response.status_code == status, response.text
    return response.json()["games"]


def blocks(*games):
    """A sheet of one evening, whose hand numbers start again for each game."""
    rows = [f"2026-03-06,{n},{hand}" for game in games for n, hand in enumerate(game, 1)]
    return "\n".join(["Date,Hand,Ann,Ben,Cy", *rows])


def test_a_season_is_kept_by_sending_its_sheet_again(club):
    how = {"update": True, "close": True}
    [first] = sheet(club.writer, WEEK_1, 201, **how)
    same, second = sheet(club.writer, WEEK_2, 201, **how)
    assert (same["id"], same["version"], same["created"]) == (first["id"], first["version"], False)
    assert names(second["created_players"]) == ["Di"]
    [mended] = sheet(club.writer, WEEK_1.replace("3,-,0", "0,-,3"), 200, **how)
    assert (mended["id"], mended["changes"]["delta"]) == (first["id"], [-6, 0, 6])
    assert (first["winners"], mended["winners"], second["winners"]) == ([1], [1], [3])
    assert len(game_ids(club)) == 2
    assert club.reader.get("/v1/settle-up")["payments"]


@pytest.mark.parametrize("identity", [{}, {"external_id": "week-1"}], ids=str)
def test_an_update_extends_and_corrects_but_leaves_a_game_alone_for_an_old_copy(club, identity):
    game = imported(club, record(*HANDS[:2], **identity))

    def update(*hands, **more):
        response = send(club.writer, record(*hands, **identity, **more), update=True)
        assert (response.status_code, response.json()["id"]) == (200, game.id)
        return response.json()

    assert update(*HANDS)["changes"] == {"retracted": 0, "added": 2, "delta": [3, 0, -3]}
    assert update(*MENDED)["changes"] == {"retracted": 2, "added": 2, "delta": [-6, 0, 6]}
    old = update(HANDS[0], title="Stale")
    assert (old["changes"]["added"], old["title"], notices(old)) == (0, None, ["passed_over"])
    assert update(*MENDED, title="Friday")["title"] == "Friday"


def test_an_update_needs_a_referee_where_a_correction_would(club):
    game = imported(club, record(*HANDS, HANDS[0]))
    mended = record(report(1, 1, 1), *HANDS[1:], HANDS[0])
    refusal(send(club.writer, mended, update=True), 403, "forbidden")
    assert succeeded(send(club.referee, mended, update=True))["id"] == game.id


def test_an_update_cannot_change_a_games_terms(club):
    imported(club, record(external_id="a"))
    refusal(send(club.writer, record(external_id="a", pool=3), update=True), 409, "different_game")


def test_without_update_a_match_that_differs_is_told_of_update(club):
    game = imported(club, record(*HANDS, external_id="week-1"))
    for differing in (MENDED, [*HANDS, HANDS[0]]):
        response = send(club.writer, record(*differing, external_id="week-1"))
        assert "`update`" in refusal(response, 409, "external_id_taken")["detail"]
    old = send(club.writer, record(HANDS[0], external_id="week-1"))
    assert (old.status_code, old.json()["version"]) == (200, game.opened["version"])


def test_an_exported_record_updates_its_game_by_id(club):
    game = imported(club, record(*HANDS))
    own = json.loads(download(club.referee)) | {"played_on": "2026-03-07", "events": MENDED}
    refusal(send(club.writer, own), 409, "external_id_taken")
    answer = succeeded(send(club.writer, own, update=True))
    assert (answer["id"], answer["played_on"]) == (game.id, "2026-03-07")


def test_without_update_a_record_like_a_stored_game_is_stored_with_a_notice(club):
    game = imported(club, record(*HANDS))
    [notice] = succeeded(send(club.writer, record(*MENDED)))["notices"]
    assert (notice["code"], game.id in notice["detail"]) == ("like_another_game", True)
    assert len(game_ids(club)) == 2


@pytest.mark.parametrize(
    "unlike",
    [{"played_on": "2026-03-07"}, {"rules": "unlimited"}, {"players": ["Ann", "Eve", "Fay"]}],
    ids=str,
)
def test_a_record_with_another_date_rules_or_players_is_another_game(club, unlike):
    imported(club, record(*HANDS))
    response = send(club.writer, record(*MENDED, **unlike), update=True)
    assert (response.status_code, notices(response.json())) == (201, [])


def test_resemblance_ignores_a_seat_that_never_played(club):
    """The first release seated a column of blanks, or one that was no player's."""
    idle = [report(*hand["tricks"], None) for hand in HANDS]
    game = imported(club, record(*idle, players=["Ann", "Ben", "Cy", "Pot"]))
    problem = refusal(send(club.referee, record(*HANDS), update=True), 409, "different_game")
    assert game.id in problem["detail"]
    assert notices(succeeded(send(club.writer, record(*HANDS)))) == ["like_another_game"]


def test_an_update_will_not_choose_between_two_alike_games(club):
    for hands in (HANDS, MENDED):
        imported(club, record(*hands))
    response = send(club.referee, record(*HANDS[:2], report(1, 1, 1)), update=True)
    assert "2 games" in refusal(response, 409, "external_id_taken")["detail"]


def test_alike_games_in_one_file_match_in_order_and_each_only_once(club):
    one, two, three = ["2,1,0", "0,3,-"], ["1,1,1", "3,-,0"], ["0,0,3", "0,3,0"]
    stored = sheet(club.writer, blocks(one, two), 201)
    mended = blocks([one[0], "3,0,-"], [two[0], "0,-,3"], three)
    games = sheet(club.writer, mended, 201, update=True)
    assert [game["id"] for game in games[:2]] == [game["id"] for game in stored]
    assert [game["changes"]["retracted"] for game in games] == [2, 2, 0]
    assert [game["created"] for game in games] == [False, False, True]
    assert [each["id"] for each in sheet(club.writer, mended, 200)] == [g["id"] for g in games]


@pytest.mark.parametrize("update", [False, True])
def test_two_blocks_that_are_just_alike_are_two_games(club, update):
    twice = blocks(["2,1,0", "0,3,-"], ["2,1,0", "0,3,-"])
    stored = [game["id"] for game in sheet(club.writer, twice, 201, update=update)]
    assert [game["id"] for game in sheet(club.writer, twice, 200, update=update)] == stored
    assert len(set(stored)) == 2


def test_a_dates_later_games_have_numbered_external_ids(club):
    games = sheet(club.writer, blocks(["2,1,0", "1,1,1"], ["0,3,0"]), 201, external_id="crown")
    assert [game["external_id"] for game in games] == ["crown/2026-03-06", "crown/2026-03-06/2"]


def test_close_closes_a_game_that_is_already_there_and_it_still_matches(club):
    [left_open] = sheet(club.writer, WEEK_1, 201)
    assert (notices(left_open), left_open["winners"]) == (["left_open"], None)
    [closed] = sheet(club.writer, WEEK_1, 200, close=True)
    assert (notices(closed), closed["winners"], closed["changes"]["added"]) == ([], [1], 1)
    for how in ({}, {"close": True}, {"update": True}):
        [again] = sheet(club.writer, WEEK_1, 200, **how)
        assert (again["id"], again["version"], notices(again)) == (closed["id"], 8, [])


def test_a_closed_game_takes_a_hand_that_was_left_off_its_sheet(club):
    sheet(club.writer, WEEK_1, 201, close=True)
    [longer] = sheet(club.writer, WEEK_1 + ",-,0,3\n", 200, update=True, close=True)
    assert (longer["changes"]["retracted"], longer["changes"]["added"]) == (1, 3)
    [reopened] = sheet(club.writer, WEEK_1 + ",-,3,0\n", 200, update=True)
    assert (reopened["winners"], notices(reopened)) == (None, ["left_open"])


def test_sending_a_sheet_again_keeps_a_ruling_made_since(club):
    [stored] = sheet(club.writer, WEEK_1, 201, close=True)
    game = Game(club, stored)
    game.make(ruling("irregularity", seat=1))
    fined = game.get()
    [again] = sheet(club.referee, WEEK_1, 200, update=True, close=True)
    assert (again["version"], nets(again)) == (fined["version"], nets(fined))


def test_a_sheets_update_is_all_or_nothing(club):
    sheet(club.writer, WEEK_2, 201)
    before = download(club.referee)
    too_far_back = WEEK_2.replace("2,1,0,", "1,1,1,").replace("1,-,0,2", "3,-,0,0")
    refusal(send(club.writer, too_far_back, rules="three-card", update=True), 403, "forbidden")
    assert download(club.referee) == before


def test_a_dry_run_of_an_update_stores_nothing(club):
    sheet(club.writer, WEEK_1, 201)
    before, mended = download(club.referee), WEEK_2.replace("3,-,0", "0,-,3")
    rehearsed = sheet(club.writer, mended, 200, update=True, close=True, dry_run=True)
    assert download(club.referee) == before
    real = sheet(club.writer, mended, 201, update=True, close=True)
    for name in ("changes", "winners", "created", "notices"):
        assert [game[name] for game in rehearsed] == [game[name] for game in real]


def test_a_new_name_close_to_a_known_one_is_pointed_out(club):
    imported(club, record(players=["Maggie", "Ben", "Cy"]))
    answer = imported(club, record(players=["Magie", "Ben", "Len"], played_on="2026-03-13")).opened
    [notice] = answer["notices"]
    assert notice["code"] == "like_another_player"
    assert notice["detail"].startswith("Magie is a new player, but the club already has Maggie.")


def test_an_import_never_changes_a_hosted_game(club):
    hosted = club.open("hosted", players=["Ann", "Ben", "Cy"], external_id="live")
    own = hosted.get("/record")
    same = succeeded(send(club.referee, own, update=True, close=True))
    assert (same["id"], same["winners"]) == (hosted.id, None)
    for differing in (own | {"events": HANDS}, record(*HANDS, external_id="live")):
        problem = refusal(send(club.referee, differing, update=True), 409, "external_id_taken")
        assert "position" not in problem
    assert hosted.get()["version"] == 1


def test_a_void_game_is_not_updated_but_replaced(club):
    game = imported(club, record(*HANDS))
    game.make(VOID)
    response = send(club.writer, record(*MENDED), update=True)
    assert response.status_code == 201
    assert f"replace game {game.id}" in response.json()["notices"][0]["detail"]
    assert game.get()["version"] == 8


@pytest.mark.parametrize("form", ["json", "loo"])
@pytest.mark.parametrize("update", [False, True])
def test_a_games_own_downloaded_record_is_that_game(club, friday, hosted, rng, form, update):
    empty, void = club.open(), club.open()
    void.make(report(2, 1, 0, None), VOID)
    hosted.play_hand(rng)
    for game in (friday, hosted, empty, void):
        own = download(club.referee, f"{game.path}/record", format=form)
        response = send(club.referee, own, update=update)
        assert (response.status_code, response.json()["id"]) == (200, game.id)
        assert response.json()["changes"]["added"] == 0


@pytest.mark.parametrize(
    ("cells", "before", "after"),
    [
        ("tricks", ["2,1,", "1,1,1", "3,,0", "0,3,"], ["2,1,,", "1,1,1,", "3,,0,", "3,0,,"]),
        ("chips", ["2,-2,0", "1,-1,0"], ["2,-2,0,0", "2,-2,0,0"]),
    ],
)
def test_a_new_members_column_leaves_the_stored_evenings_their_seats(club, cells, before, after):
    def dated(names, rows):
        return "".join([f"Date,{names}\n", *(f"2026-03-06,{row}\n" for row in rows)])

    how = {"cells": cells, "update": True, "close": True}
    [stored] = sheet(club.writer, dated("Ann,Ben,Cy", before), 201, **how)
    [mended] = sheet(club.writer, dated("Ann,Ben,Cy,Di", after), 200, **how)
    assert (mended["id"], list(nets(mended))) == (stored["id"], ["Ann", "Ben", "Cy"])
    assert (mended["changes"]["retracted"] > 0, mended["created_players"]) == (True, [])
    assert "to have been away" in mended["notices"][-1]["detail"]


def test_a_game_with_most_of_a_stored_ones_players_is_another_and_says_so(club):
    game = imported(club, record(*HANDS))
    response = send(club.writer, record(*HANDS, players=["Ann", "Ben", "Eve"]), update=True)
    [notice] = response.json()["notices"]
    assert (response.status_code, notice["code"]) == (201, "assumed")
    assert game.id in notice["detail"]


def test_with_no_date_an_update_needs_more_in_common_than_the_players(club):
    game = imported(club, record(*HANDS, played_on=None))
    assert (
        succeeded(send(club.writer, record(*MENDED, played_on=None), update=True))["id"] == game.id
    )
    response = send(club.referee, record(*HANDS[::-1], played_on=None), update=True)
    assert "no date" in refusal(response, 409, "external_id_taken")["detail"]


def test_an_update_says_when_it_undoes_an_amend(club):
    game = imported(club, record(*HANDS, tags=["spring"], external_id="a"))
    game.make(amend(seat=2, player="Eve"), amend(tags=["spring", "cup"]))
    again = record(*HANDS, tags=["spring"], external_id="a")
    [notice] = succeeded(send(club.referee, again, update=True))["notices"]
    assert "players and tags" in notice["detail"]


def test_a_record_downloaded_before_a_dispute_is_still_that_game(club):
    game = imported(club, record(*HANDS), close=True)
    own = game.get("/record")
    game.make({"type": "dispute"})
    assert send(club.writer, own).status_code == 200


@pytest.mark.parametrize("role", ["writer", "referee"])
def test_a_scorer_who_never_heard_of_a_dispute_goes_on_and_it_stands(club, service, role):
    def score(*hands):
        return send(getattr(club, role), record(*hands, external_id="a"), update=True)

    game = Game(club, succeeded(score(HANDS[0])))
    game.make({"type": "dispute"}, by=club.as_player(game.players[1]))
    succeeded(score(*HANDS[:2]))
    game.make(ruling("dismiss", dispute=4), {"type": "dispute"})
    succeeded(put(game, record(*HANDS)))
    answer = succeeded(score(*MENDED))
    assert (answer["disputes"], answer["notices"]) == ([8], [])
    assert [event["version"] for event in game.events() if event["retracted"]] == [9, 10]
    assert succeeded(score(*MENDED))["version"] == answer["version"]
    assert nets(answer) == nets(imported(club, record(*MENDED, external_id="b")).opened)
    assert check_game(service, game.id) == []


def test_a_scorer_must_hear_of_a_ruling_that_moves_chips(club):
    game = imported(club, record(HANDS[0], external_id="a"))
    game.make(ruling("irregularity", seat=1))
    response = send(club.writer, record(*HANDS, external_id="a"), update=True)
    assert "would retract a dispute or a ruling" in refusal(response, 403, "forbidden")["detail"]
    heard = game.get("/record", standing=True)
    heard["events"] += HANDS[1:]
    assert succeeded(send(club.writer, heard, update=True))["hands_played"] == 3


def test_a_match_that_no_update_could_mend_is_not_sent_to_try_one(club):
    imported(club, record(external_id="a"))
    problem = refusal(send(club.writer, record(external_id="a", pool=3)), 409, "external_id_taken")
    assert "can change its opening pool" in problem["detail"]


def test_a_tag_is_given_to_a_record_of_any_form(club):
    assert imported(club, record(tags=["cup"]), tag="spring").opened["tags"] == ["cup", "spring"]
    many = record(tags=list(map(str, range(20))))
    refusal(send(club.writer, many, tag="spring"), 422, "invalid_request")

"""`PUT /v1/games/{id}/record`."""

import pytest

from lanterloo.service.games import limits
from tests.domain.notation.samples import CROWN
from tests.records.samples import (
    download,
    imported,
    names,
    nets,
    notices,
    put,
    record,
    report,
    send,
)
from tests.support.clients import refusal, succeeded
from tests.support.moves import CLOSE, amend, ruling, tally

# Ann deals first. Each hand has 3 in the pool, or 4 with an odd chip, and loos one player.
HANDS = [report(2, 1, 0), report(0, 3, None), report(3, None, 0), report(None, 0, 3)]
NOTHING = {"retracted": 0, "added": 0, "delta": [0, 0, 0]}


@pytest.fixture
def game(club):
    return imported(club, record(*HANDS, title="Friday", tags=["spring"]))


def with_hand(number, hand):
    return [*HANDS[: number - 1], hand, *HANDS[number:]]


def kinds(game, after):
    return [event["type"] for event in game.events(after=after)]


def player_id(game, seat):
    return game.get()["seats"][seat]["player"]["id"]


def test_a_dispute_is_left_out_on_purpose_only_by_one_who_has_the_etag(game):
    game.make({"type": "dispute"}, report(1, 1, 1))
    without = record(*HANDS, report(1, 1, 1))
    assert succeeded(put(game, without))["disputes"] == [10]
    refusal(put(game, without, correcting=True), 403, "forbidden")
    assert succeeded(put(game, without, game.club.referee, correcting=True))["disputes"] == []


@pytest.mark.parametrize("correcting", [False, True])
def test_a_record_that_says_the_same_stores_nothing(game, correcting):
    answer = succeeded(put(game, record(*HANDS), correcting=correcting))
    assert (answer["version"], answer["changes"]) == (9, NOTHING)
    assert answer["receipt"] == game.opened["receipt"]
    assert (answer["title"], answer["tags"]) == ("Friday", ["spring"])


@pytest.mark.parametrize("correcting", [False, True])
def test_a_record_that_goes_on_is_appended(game, correcting):
    answer = succeeded(put(game, record(*HANDS, report(3, 0, None)), correcting=correcting))
    assert answer["changes"] == {"retracted": 0, "added": 2, "delta": [3, -3, 0]}
    assert kinds(game, 9) == ["report", "settle"]
    assert answer["receipt"]["hash"] == game.events()[-1]["hash"]


def test_a_record_that_stops_short_retracts_the_rest_only_with_the_etag(game):
    assert succeeded(put(game, record(*HANDS[:3])))["changes"] == NOTHING
    answer = succeeded(put(game, record(*HANDS[:3]), correcting=True))
    assert answer["changes"] == {"retracted": 2, "added": 0, "delta": [0, 3, -3]}
    assert kinds(game, 9) == ["retract"]


@pytest.mark.parametrize(
    ("differing", "facts"),
    [
        (record(*with_hand(3, report(0, None, 3))), {"position": 3}),
        (record(*HANDS, players=["Ann", "Ben", "Eve"]), {"field": "players"}),
        (record(*HANDS, title="Saturday"), {"field": "title"}),
        (record(*HANDS, played_on="2026-03-07"), {"field": "played_on"}),
        (record(*HANDS, tags=[]), {"field": "tags"}),
        (record(*HANDS, public=True), {"field": "public"}),
    ],
)
def test_a_difference_needs_the_etag(club, game, differing, facts):
    problem = refusal(put(game, differing, club.referee), 428, "precondition_required")
    assert facts.items() <= problem.items()
    assert game.get()["version"] == 9
    assert len(club.reader.items("/v1/players")) == 3
    succeeded(put(game, differing, club.referee, correcting=True))
    assert succeeded(put(game, differing))["changes"] == NOTHING


@pytest.mark.parametrize(
    "terms",
    [
        {"rules": "unlimited"},
        {"pool": 6},
        {"starting_chips": 50},
        {"max_hands": 9},
        {"follows_loo": True},
        {"external_id": "week-2"},
        {"reveal": "hand"},
    ],
    ids=str,
)
def test_no_record_changes_the_terms_of_a_game(game, terms):
    problem = refusal(put(game, record(*HANDS, **terms), correcting=True), 409, "different_game")
    assert [problem["field"]] == list(terms)


def test_no_record_changes_how_many_seats_a_game_opened_with(game):
    four = record(report(2, 1, 0, None), players=["Ann", "Ben", "Cy", "Di"])
    assert refusal(put(game, four, correcting=True), 409, "different_game")["field"] == "players"


def test_a_scorer_may_correct_as_far_back_as_a_retraction_goes(club, game):
    answer = succeeded(put(game, record(*with_hand(3, report(0, None, 3))), correcting=True))
    assert answer["changes"] == {"retracted": 4, "added": 4, "delta": [-6, 0, 6]}
    assert kinds(game, 9) == ["retract", "report", "settle", "report", "settle"]
    assert not game.events(after=9)[0].get("correction")
    board = {row["player"]["name"]: row["net"] for row in club.reader.items("/v1/leaderboard")}
    assert board == nets(answer)


def test_only_a_referee_corrects_further_back(club, game):
    mended = record(*with_hand(1, report(1, 1, 1)))
    assert "referee" in refusal(put(game, mended, correcting=True), 403, "forbidden")["detail"]
    answer = succeeded(put(game, mended, club.referee, correcting=True))
    retraction = game.events(after=9)[0]
    assert (retraction["to"], retraction["correction"]) == (1, True)
    assert nets(answer) == nets(imported(club, mended | {"played_on": "2026-04-01"}).opened)


def test_a_mistyped_card_is_put_right_and_its_finding_goes(club):
    game = imported(club, CROWN)
    assert [finding["card"] for finding in game.get("/audit")["findings"]] == ["5S"]
    mended = CROWN.replace("8H", "8S")
    assert "line" in refusal(put(game, mended), 428, "precondition_required")
    succeeded(put(game, mended, correcting=True))
    assert game.get("/audit")["findings"] == []


def test_a_changed_player_is_a_referees_amend_and_takes_the_results(club, game):
    other = record(*HANDS, players=["Ann", "Ben", "Eve"])
    refusal(put(game, other, correcting=True), 403, "forbidden")
    answer = succeeded(put(game, other, club.referee, correcting=True))
    assert (kinds(game, 9), names(answer["created_players"])) == (["amend"], ["Eve"])
    board = {row["player"]["name"]: row["net"] for row in club.reader.items("/v1/leaderboard")}
    assert board == nets(answer) == {"Ann": -2, "Ben": 2, "Eve": -3}


def test_players_are_compared_through_merges(club, game):
    kept = club.writer.post("/v1/players", {"name": "Cyril"})["id"]
    club.referee.post(f"/v1/players/{player_id(game, 2)}/merge", {"into": kept})
    answer = succeeded(put(game, record(*HANDS, players=["Ann", "Ben", "Cyril"])))
    assert answer["changes"] == NOTHING


def test_an_old_file_still_knows_a_renamed_player(club, game):
    rename = {"name": "Cyril"}
    succeeded(club.writer.request("PATCH", f"/v1/players/{player_id(game, 2)}", json=rename))
    for name in ("Cy", "Cyril"):
        answer = succeeded(put(game, record(*HANDS, players=["Ann", "Ben", name])))
        assert (answer["changes"], answer["created_players"]) == (NOTHING, [])


def test_an_old_file_never_brings_back_an_erased_player(club, game):
    assert club.referee.request("DELETE", f"/v1/players/{player_id(game, 2)}").is_success
    mended = record(*with_hand(4, report(None, 3, 0)))
    answer = succeeded(put(game, mended, correcting=True))
    assert (list(nets(answer)), answer["created_players"]) == (["Ann", "Ben", None], [])
    assert "Cy" not in download(club.referee)


def test_an_erased_player_is_followed_to_another_seat(club, game):
    assert club.referee.request("DELETE", f"/v1/players/{player_id(game, 1)}").is_success
    reordered = record(*HANDS, players=["Ann", "Cy", "Ben"])
    answer = succeeded(put(game, reordered, club.referee, correcting=True))
    assert (list(nets(answer)), answer["created_players"]) == (["Ann", "Cy", None], [])


def test_no_correction_gives_a_merged_player_two_seats(club, game):
    cy = player_id(game, 2)
    game.make(amend(seat=2, player="Eve"))
    club.referee.post(f"/v1/players/{cy}/merge", {"into": player_id(game, 0)})
    response = game.send({"type": "retract", "to": 9, "correction": True})
    assert "two seats" in refusal(response, 422, "invalid_request")["detail"]


def test_a_record_as_it_stands_can_be_mended_again_and_again(club, game):
    for number, title in enumerate(["Saturday", "Sunday"], 1):
        own = game.get("/record", standing=True)
        own |= {"title": title, "events": [tally(1, -1, 0), *own["events"]]}
        answer = succeeded(put(game, own, club.referee, correcting=True))
        assert (answer["title"], answer["changes"]["delta"]) == (title, [1, -1, 0])
        assert len(own["events"]) == len(HANDS) + number


def test_a_heading_that_an_amend_overrides_is_pointed_out(game):
    game.make(amend(title="Saturday"))
    answer = succeeded(put(game, game.get("/record") | {"title": "Sunday"}, correcting=True))
    assert (answer["title"], notices(answer)) == ("Saturday", ["passed_over"])


def test_corrections_cannot_make_a_hand_endless(game, monkeypatch):
    monkeypatch.setattr(limits, "MOST_EVENTS_TO_A_HAND", 4)
    for chips in (1, 2):
        succeeded(put(game, record(*HANDS, tally(-chips, 0, 0)), correcting=True))
    refusal(put(game, record(*HANDS, tally(-3, 0, 0)), correcting=True), 413, "too_large")
    succeeded(put(game, record(*HANDS, tally(-3, 0, 0), HANDS[0]), correcting=True))


def test_rulings_are_stored_again_with_their_versions_renumbered(club):
    def evening(first, dispute):
        return record(
            *first,
            *HANDS[1:],
            {"type": "dispute", "note": "Answered"},
            ruling("irregularity", seat=1, dispute=dispute),
            {"type": "dispute", "note": "Still open"},
        )

    game = imported(club, evening(HANDS[:1], 10))
    mended = evening([{"type": "tally", "delta": [-1, 1, 0]}, HANDS[0]], 11)
    refusal(put(game, mended, correcting=True), 403, "forbidden")
    answer = succeeded(put(game, mended, club.referee, correcting=True))
    answered, ruled, still_open = game.events()[-3:]
    assert ruled["dispute"] == answered["version"] == 23
    assert answer["disputes"] == [still_open["version"]]
    assert notices(answer) == []


def test_a_correction_says_when_it_drops_a_ruling(club, game):
    game.make(ruling("irregularity", seat=1))
    assert succeeded(put(game, record(*HANDS)))["changes"] == NOTHING
    answer = succeeded(put(game, record(*HANDS), club.referee, correcting=True))
    assert answer["changes"] == {"retracted": 1, "added": 0, "delta": [0, 3, 0]}
    assert "1 ruling" in answer["notices"][0]["detail"]


def test_a_scorer_cannot_add_a_ruling_but_may_go_on_past_one(club, game):
    fined = [*HANDS, ruling("irregularity", seat=1)]
    refusal(put(game, record(*fined)), 403, "forbidden")
    game.make(fined[-1])
    assert succeeded(put(game, record(*fined, HANDS[0])))["changes"]["added"] == 2


def test_moves_are_compared_less_whatever_was_retracted(game):
    game.make({"type": "retract", "to": 7}, report(1, 1, 1))
    standing = [*HANDS[:3], report(1, 1, 1)]
    undone = [HANDS[0], report(1, 1, 1), {"type": "retract", "to": 3}, *standing[1:]]
    for moves in (standing, undone):
        assert succeeded(put(game, record(*moves)))["changes"] == NOTHING


@pytest.mark.parametrize("form", ["json", "loo"])
def test_a_games_own_record_is_that_game(club, game, form):
    game.make(amend(title="", seat=None), amend(seat=0, player="Cy"), CLOSE)
    own = download(club.referee, f"{game.path}/record", format=form)
    assert succeeded(put(game, own))["changes"] == NOTHING
    again = send(club.referee, own)
    assert (again.status_code, again.json()["id"]) == (200, game.id)


def test_a_closed_game_is_corrected_and_has_its_winners_again(club):
    game = imported(club, record(*HANDS, CLOSE))
    answer = succeeded(put(game, record(*with_hand(4, report(0, None, 3)), CLOSE), correcting=True))
    fresh = imported(club, record(*with_hand(4, report(0, None, 3)), CLOSE, played_on="2026-04-01"))
    assert (answer["winners"], nets(answer)) == (fresh.opened["winners"], nets(fresh.opened))
    assert nets(answer) != nets(game.opened)


def test_a_sheet_takes_its_terms_from_the_game(club):
    game = imported(club, record(HANDS[0], rules="unlimited", pool=9))
    answer = succeeded(
        put(game, "Ann,Ben,Cy\n2,1,0\n0,3,-\n", headers={"Content-Type": "text/csv"})
    )
    assert (answer["changes"]["added"], answer["played_on"]) == (2, "2026-03-06")


def test_a_sheet_of_several_games_is_sent_to_none_of_them(game):
    sheet = "Date,Ann,Ben,Cy\n2026-03-06,2,1,0\n2026-03-13,0,3,0\n"
    assert "`update`" in refusal(put(game, sheet), 422, "invalid_request")["detail"]


def test_a_dry_run_answers_as_the_correction_would_and_stores_nothing(club, game):
    mended = record(*with_hand(3, report(0, None, 3)), players=["Ann", "Ben", "Eve"])
    rehearsed = succeeded(put(game, mended, club.referee, correcting=True, dry_run=True))
    assert (game.get()["version"], len(club.reader.items("/v1/players"))) == (9, 3)
    real = succeeded(put(game, mended, club.referee, correcting=True))
    assert (rehearsed["changes"], nets(rehearsed)) == (real["changes"], nets(real))
    assert (rehearsed["id"], rehearsed["receipt"]) == (game.id, None)


def test_a_repeat_under_one_idempotency_key_gives_the_first_answer(club, game):
    etag = club.writer.request("GET", game.path).headers["ETag"]
    headers, mended = {"If-Match": etag, "Idempotency-Key": "k"}, record(*HANDS[:3], HANDS[0])
    first = succeeded(put(game, mended, headers=headers))
    assert succeeded(put(game, mended, headers=headers)) == first
    refusal(put(game, record(*HANDS), headers=headers), 422, "idempotency_key_reused")
    refusal(put(game, mended, headers={"If-Match": etag}), 412, "version_conflict")


def test_a_record_that_cannot_be_followed_changes_nothing(game):
    broken = record(HANDS[0], report(3, 3, 3), title="Changed")
    assert refusal(put(game, broken, correcting=True), 422, "invalid_deal")["position"] == 2
    assert game.get()["version"] == 9


def test_only_the_clubs_writers_send_a_record(club, new_club, game):
    refusal(put(game, record(*HANDS), club.reader), 403, "forbidden")
    refusal(put(game, record(*HANDS), new_club().referee), 404, "not_found")


def test_a_hosted_game_tells_no_guess_at_a_card_from_the_truth(club, hosted):
    true = club.referee.get(f"{hosted.path}/record")
    held = hosted.get(by=hosted.seats[0])["hand"]["cards"][0]
    deal = true["events"][0]
    wrong = [
        card for card in ("2C", "2D", "2H", "2S", "3C") if card not in (*held, deal["turn_up"])
    ]
    answers = []
    for cards in (held, [wrong[0], "??", "??"]):
        guess = deal | {"hands": [cards, None, None, None], "miss": None}
        for body in ([guess], [guess, {"type": "declare", "seat": 0, "choice": "stand"}]):
            response = put(hosted, true | {"events": body}, correcting=True)
            answers.append((response.status_code, response.json()))
    assert answers[:2] == answers[2:]
    assert [status for status, _ in answers[:2]] == [200, 409]
    assert answers[1][1].keys() == {"type", "title", "status", "code", "detail"}
    assert hosted.get()["version"] == 2

"""Making moves: the answer, the refusals, conditions, batches and dry runs."""

import pytest

from tests.support.clients import refusal
from tests.support.moves import FRIDAY, FRIDAY_TABLE, deal, declare, play, report, ruling

KNOWN = deal("AH 9C 4D", "2H 3H 4S", None, None, dealer=3, turn_up="7D")
TO_BENS_CARD = [KNOWN, *(declare(seat, "stand") for seat in range(4)), play(0, "AH")]
HAND = report(2, 1, 0, None)


def etag(game, **params):
    return game.club.reader.request("GET", game.path, params=params).headers["ETag"]


def test_the_answer_to_a_move_has_all_that_it_stored(club):
    game = club.open(**FRIDAY_TABLE)
    game.make(*FRIDAY[:-1])
    response = game.send(FRIDAY[-1], by=club.writer)
    answer, state = response.json(), game.get()
    assert response.status_code == 201
    assert answer["events"] == game.events(after=14)
    assert [(event["type"], event["by"]) for event in answer["events"]] == [
        ("play", club.writer.token[:16]),
        ("settle", "service"),
    ]
    assert all(answer[name] == state[name] for name in ("version", "turn", "pool"))
    receipt = answer["receipt"]
    assert (receipt["version"], receipt["hash"]) == (16, answer["events"][-1]["hash"])


def test_a_seats_net_is_the_sum_of_its_deltas(friday):
    friday.make(ruling("revoke", seat=3), {"type": "close"})
    deltas = [event["delta"] for event in friday.events() if "delta" in event]
    nets = [seat["net"] for seat in friday.get()["seats"]]
    assert nets == [sum(column) for column in zip(*deltas, strict=True)]
    assert any(nets)


def test_an_illegal_card_is_refused_with_who_which_duty_and_the_legal_cards(club):
    game = club.open()
    game.make(*TO_BENS_CARD)
    problem = refusal(game.send(play(1, "4S")), 422, "illegal_play")
    assert (problem["rule"], problem["legal"]) == ("follow_suit", ["2H", "3H"])
    assert problem["detail"] == (
        "Ben must follow suit to a heart lead, so cannot play 4S. The legal cards are 2H and 3H."
    )


def test_a_recorded_game_keeps_an_illegal_card_that_is_sent_as_played(club):
    game = club.open()
    game.make(*TO_BENS_CARD)
    [finding] = game.make(play(1, "4S", as_played=True))["findings"]
    assert finding["event"] == finding["proved_by"] == {"version": 8}


def test_a_finding_is_in_the_answer_to_the_move_that_proved_it_and_no_other(club):
    game = club.open(**FRIDAY_TABLE)
    found = [game.make(move)["findings"] for move in FRIDAY]
    assert [len(findings) for findings in found] == [0] * 12 + [1, 0]
    [finding] = found[12]
    assert finding["detail"] == "Di played 5S to a heart lead while holding 8H."
    assert (finding["event"], finding["proved_by"]) == ({"version": 9}, {"version": 14})


def test_a_hosted_game_refuses_an_illegal_card_even_as_played(club, rng):
    game = club.open("hosted", "five-card")
    while True:
        game.play_turn(rng)
        seat = game.get()["turn"]["seat"]
        state = game.get(seat=seat)
        if state["turn"]["action"] == "play" and (
            illegal := set(state["hand"]["cards"][seat]) - set(state["turn"]["options"])
        ):
            break
    answer = game.send(play(seat, min(illegal), as_played=True), by=game.seats[seat])
    assert refusal(answer, 422, "illegal_play")["legal"] == state["turn"]["options"]


@pytest.mark.parametrize(
    "move",
    [
        KNOWN,
        HAND,
        {"type": "exchange", "seat": 0, "discard": ["AH"], "draw": ["KH"]},
        {"type": "turn", "card": "5S"},
        {"type": "show", "seat": 0, "cards": ["AH"]},
        {"type": "settle"},
        {"type": "retract", "to": 1},
    ],
    ids=lambda move: move["type"],
)
def test_a_hosted_game_takes_no_card_or_result_from_a_client(hosted, move):
    assert "hosted" in refusal(hosted.send(move), 422, "invalid_request")["detail"]


@pytest.mark.parametrize(
    ("before", "move", "status", "code"),
    [
        ([], play(0, "AH"), 409, "wrong_phase"),
        ([KNOWN], declare(1, "stand"), 409, "out_of_turn"),
        ([{"type": "close"}], KNOWN, 409, "game_closed"),
        ([], KNOWN | {"turn_up": "AH"}, 422, "invalid_deal"),
        ([], deal("AH 9C", None, None, None, turn_up="7D"), 422, "invalid_deal"),
        ([KNOWN], declare(0, "defend"), 422, "declaration_not_open"),
        (TO_BENS_CARD, play(1, "KH"), 422, "card_not_held"),
        ([*TO_BENS_CARD, play(1, "2H")], play(2, "3H"), 422, "card_not_held"),
        (TO_BENS_CARD[:-1], {"type": "settle"}, 422, "no_flush"),
        (TO_BENS_CARD, ruling("revoke", seat=0), 422, "no_finding"),
        ([HAND], {"type": "close", "winners": [2]}, 422, "wrong_settlement"),
    ],
)
def test_each_refusal_has_its_code_in_a_dry_run_too(club, before, move, status, code):
    game = club.open(rules={"flush": "trumps"})
    version = game.make(*before)["version"] if before else 1
    problem = refusal(game.send(move), status, code)
    assert game.send(move, dry_run=True).json() == problem
    assert game.get()["version"] == version


def test_a_move_is_checked_for_shape_then_right_then_phase_then_seat_then_card(club, hosted):
    ben, not_held = hosted.seats[1], hosted.get()["hand"]["turn_up"]
    for by in (club.reader, ben):
        refusal(hosted.send(play(2, "1Z"), by=by), 422, "invalid_request")
        refusal(hosted.send(play(2, not_held), by=by), 403, "forbidden")
    refusal(hosted.send(play(1, not_held), by=ben), 409, "wrong_phase")
    hosted.make(*(declare(seat, "stand") for seat in range(4)))
    refusal(hosted.send(play(1, not_held), by=ben), 409, "out_of_turn")
    refusal(hosted.send(play(0, not_held), by=hosted.seats[0]), 422, "card_not_held")


def test_a_newcomer_gets_the_next_seat_and_one_who_left_gets_their_own_back(club):
    game = club.open()
    game.make({"type": "leave", "seat": 1})
    eve = game.make({"type": "join", "player": "Eve", "after": 2})
    ben = game.make({"type": "join", "player": "ben"})
    assert [answer["events"][0]["seat"] for answer in (eve, ben)] == [4, 1]
    assert [len(answer["created_players"]) for answer in (eve, ben)] == [1, 0]
    assert game.get()["order"] == [0, 1, 2, 4, 3]


def test_expected_version_makes_a_move_or_a_batch_conditional(club):
    game = club.open()
    for body in (HAND, {"events": [HAND]}):
        version = game.get()["version"]
        stale = refusal(game.send(body | {"expected_version": 2}), 409, "version_conflict")
        assert stale["version"] == version
        assert game.make(body | {"expected_version": version})["version"] == version + 2


def test_if_match_makes_a_move_conditional(club):
    game = club.open()
    first = etag(game)
    game.make(HAND, headers={"If-Match": first})
    for stale in (first, '"nonsense"', ""):
        problem = refusal(game.send(HAND, headers={"If-Match": stale}), 412, "version_conflict")
        assert problem["version"] == 3
    for form in ("W/{}", '"other", {}', "*"):
        game.make(HAND, headers={"If-Match": form.format(etag(game))})


def test_a_state_that_has_not_changed_is_not_sent_again(club, hosted):
    known = {"If-None-Match": etag(hosted)}
    same = club.reader.request("GET", hosted.path, known)
    assert (same.status_code, same.content) == (304, b"")
    assert same.headers["ETag"] == known["If-None-Match"]
    assert hosted.seats[0].request("GET", hosted.path, known).status_code == 200
    hosted.make(declare(0, "pass"))
    assert club.reader.request("GET", hosted.path, known).status_code == 200
    assert etag(hosted, at=2) == known["If-None-Match"]


def test_a_batch_is_stored_all_or_nothing(club):
    game, eve = club.open(), {"type": "join", "player": "Eve"}
    answer = game.send(eve, report(2, 1, 0, None, None), play(0, "AH"))
    assert refusal(answer, 409, "wrong_phase")["position"] == 3
    assert game.get()["version"] == 1
    assert game.get("/hands")["items"] == []
    assert len(game.make(eve)["created_players"]) == 1


def test_a_dry_run_answers_200_as_the_move_would_and_stores_nothing(club):
    game = club.open(**FRIDAY_TABLE)
    moves = [*FRIDAY, {"type": "join", "player": "Eve"}]
    response = game.send(*moves, dry_run=True)
    assert (response.status_code, game.get()["version"]) == (200, 1)
    dry, real = response.json(), game.make(*moves)
    assert dry["receipt"] is None
    assert {event["hash"] for event in dry["events"]} == {None}
    assert [event["type"] for event in dry["events"]] == [event["type"] for event in real["events"]]
    assert all(dry[name] == real[name] for name in ("version", "pool", "findings"))
    assert len(real["created_players"]) == 1


def test_a_dispute_does_not_restart_the_turns_clock(hosted):
    since = hosted.events()[-1]["at"]
    assert hosted.make({"type": "dispute"})["turn"]["since"] == since
    assert hosted.get()["turn"]["since"] == since
    moved = hosted.make(declare(0, "pass"))
    assert moved["turn"]["since"] == moved["events"][0]["at"]


def test_a_stored_settlement_can_be_copied_into_a_record_as_it_stands(anonymous, friday):
    record = FRIDAY_TABLE | {"players": list("ABCD"), "events": [*FRIDAY, friday.events()[-1]]}
    assert [f["rule"] for f in anonymous.post("/v1/validations", record)["findings"]] == [
        "follow_suit"
    ]

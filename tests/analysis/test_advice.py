"""`POST /v1/advice`, and the effects of revokes over HTTP."""

import pytest

from lanterloo.service.games import limits
from tests.support.clients import refusal, succeeded
from tests.support.moves import FRIDAY, FRIDAY_TABLE, deal, declare

TABLE = {"players": ["Ann", "Ben", "Cy"], "pool": 6}
SO_FAR = [declare(0, "stand"), declare(1, "pass")]
TYPED = "rules: three-card\nplayers: Ann, Ben, Cy\npool: 6\ndeal: Cy\nturn-up: 7H\n"


def record(*hands, moves=SO_FAR, **table):
    return TABLE | table | {"events": [deal(*hands, dealer=2, turn_up="7H"), *moves]}


def test_advice_needs_no_key_and_puts_the_best_option_first(anonymous):
    advice = anonymous.post("/v1/advice", record(None, None, "4H 3H 2H"), model="none")
    best, *_, worst = advice.pop("options")
    assert advice == {"seat": 2, "action": "declare", "model": "none"}
    assert best["option"] == "stand"
    assert best["chips"] == pytest.approx(78801 / 17296, abs=3 * best["error"])
    assert worst == {"option": "pass", "value": 0, "chips": 0, "error": 0}


def test_the_advice_is_the_same_in_any_form_and_whatever_the_others_hold(club):
    typed = f"{TYPED}Cy: holds 2h 3h 4h\nAnn: stand\nBen: pass\n"
    advice = succeeded(club.reader.request("POST", "/v1/advice", content=typed))
    assert advice["model"] == "thumb/1"
    assert advice == club.reader.post("/v1/advice", record("AH KH QH", "2C 3C 4C", "4H 3H 2H"))


def test_with_no_key_a_costly_question_gets_fewer_samples_and_a_larger_error(club):
    moves = [declare(seat, "stand") for seat in range(5)]
    hands = ["9H AC 5D KD 2S", None, None, None, None]
    events = [deal(*hands, dealer=4, turn_up="7H"), *moves]
    asked = {"rules": "five-card", "players": list("ABCDE"), "events": events}
    keyed, keyless = (each.post("/v1/advice", asked) for each in (club.reader, club.anonymous))
    assert len(keyless["options"]) == 32
    assert ["AC", "KD", "9H", "5D", "2S"] in [each["option"] for each in keyless["options"]]
    assert keyless["options"][0]["error"] > keyed["options"][0]["error"]


def test_a_record_that_asks_nothing_is_told_why(anonymous):
    def refused(body, status, code):
        return refusal(anonymous.request("POST", "/v1/advice", json=body), status, code)

    assert "no hand is in progress" in refused(TABLE, 409, "wrong_phase")["detail"]
    assert "Cy is to declare, but" in refused(record(), 422, "invalid_request")["detail"]
    problem = refused(record(moves=[declare(1, "pass")]), 409, "out_of_turn")
    assert (problem["position"], problem["detail"][:18]) == (2, "Ben is out of turn")


EFFECT = {
    "tricks": [1, 0, 1, 1],
    "least": [1, 0, 2, 0],
    "most": [1, 0, 2, 0],
    "detail": (
        "Had Di followed suit, Cy would have taken two tricks and Di been looed, "
        "however the rest was played."
    ),
}


def test_an_audit_a_replay_and_a_validation_give_the_effect_when_asked(friday, anonymous):
    written = FRIDAY_TABLE | {"players": ["Ann", "Ben", "Cy", "Di"], "events": FRIDAY}
    for ask in (
        lambda **more: friday.get("/audit", **more),
        lambda **more: friday.get("/audit", hand=1, **more),
        lambda **more: friday.get("/hands/1", **more),
        lambda **more: anonymous.post("/v1/validations", written, **more),
        lambda **more: anonymous.post("/v1/validations", written, replay=1, **more)["replay"],
    ):
        assert "effect" not in ask()["findings"][0]
        assert ask(effect=True)["findings"][0]["effect"] == EFFECT


def test_the_effect_is_null_in_a_hand_in_progress(club):
    game = club.open(**FRIDAY_TABLE)
    game.make(*FRIDAY[:-1])
    assert game.get("/audit", effect=True)["findings"][0]["effect"] is None


def test_a_request_with_no_key_has_a_smaller_budget_of_states(club, monkeypatch):
    monkeypatch.setattr(limits, "MOST_STATES", 10)
    game = club.open(**FRIDAY_TABLE, public=True)
    game.make(*FRIDAY)
    assert game.get("/audit", club.anonymous, effect=True)["findings"][0]["effect"] is None
    assert game.get("/audit", club.reader, effect=True)["findings"][0]["effect"] == EFFECT


def test_a_records_hand_is_analysed_as_the_stored_one_is(club, friday):
    def ask(client, **params):
        text = club.reader.request("GET", f"{friday.path}/record?format=loo").text
        return client.request("POST", "/v1/analysis", content=text, params=params)

    stored, written = friday.get("/hands/1/analysis"), ask(club.reader).json()
    assert stored["decisions"]
    for decision in written["decisions"]:
        decision["event"] = {"version": decision["event"]["position"] + 1}
    assert written == stored
    assert len(ask(club.anonymous).json()["decisions"]) == len(stored["decisions"])
    refusal(ask(club.anonymous, hand=2), 409, "wrong_phase")

"""Putting it right, always by a new event: disputes, rulings and retractions."""

import pytest

from tests.support.clients import refusal
from tests.support.moves import FRIDAY, deal, play, report, ruling

HAND = report(1, 1, 1, 0)
CLOSE = {"type": "close"}
REVOKE = ruling("revoke", hand=1, seat=3)


def nets(game, **params):
    return [seat["net"] for seat in game.get(**params)["seats"]]


def retract(to):
    return {"type": "retract", "to": to}


def friday_under(club, remedy, moves=FRIDAY):
    """Di, who revokes, wins the last trick and 4 chips. A stake, a loo and the fine are 3."""
    game = club.open(rules={"preset": "classic", "revoke": remedy}, pool=9)
    game.make(*moves)
    return game


def test_a_dispute_is_open_until_a_ruling_names_its_version(club, friday):
    def disputed():
        return [game["open_disputes"] for game in club.referee.items("/v1/games", disputed=True)]

    version = friday.make({"type": "dispute", "hand": 1, "note": "Di had a heart."})["version"]
    friday.make(REVOKE)
    assert (friday.get()["disputes"], disputed()) == ([version], [1])
    friday.make(ruling("dismiss", dispute=version))
    assert (friday.get()["disputes"], disputed()) == ([], [])
    assert friday.get(at=version)["disputes"] == [version]
    refusal(friday.send(ruling("dismiss", dispute=version)), 422, "invalid_request")


@pytest.mark.parametrize("since", [[], [HAND] * 12, [HAND, HAND, CLOSE]], ids=len)
@pytest.mark.parametrize(("remedy", "cost"), [("fine", 3), ("forfeit", 7), ("replay", 6)])
def test_a_revoke_in_a_settled_hand_costs_what_its_finding_says(club, remedy, cost, since):
    game = friday_under(club, remedy, FRIDAY + since)
    before, [finding] = game.get(), game.get("/audit", hand=1)["findings"]
    [ruled] = game.make(REVOKE)["events"]
    assert finding["cost"] == cost == -ruled["delta"][3]
    assert nets(game)[3] == before["seats"][3]["net"] - cost
    assert sum(nets(game)) + game.get()["pool"] == 9
    assert game.get(at=before["version"]) == before

    replay = game.get("/hands/1")
    assert replay["afterwards"] == [ruled]
    for answer in (replay, game.get("/audit"), game.get("/audit", hand=1)):
        assert [each["ruling"] for each in answer["findings"]] == [{"version": ruled["version"]}]
    refusal(game.send(REVOKE), 422, "no_finding")


def test_a_revoke_is_answered_once_within_a_batch_or_many_hands_after_its_ruling(friday):
    friday.make(HAND)
    assert refusal(friday.send(REVOKE, REVOKE), 422, "no_finding")["position"] == 2
    friday.make(REVOKE, HAND, HAND, HAND)
    refusal(friday.send(REVOKE), 422, "no_finding")


@pytest.mark.parametrize(("remedy", "won"), [("fine", 4), ("forfeit", 0)])
def test_a_revoke_ruled_in_play_is_paid_for_as_the_hand_ends(club, remedy, won):
    game = friday_under(club, remedy, FRIDAY[:-1])
    assert game.make(REVOKE)["events"][0]["delta"] == [0] * 4
    settled = game.make(FRIDAY[-1])["events"][-1]
    assert (settled["won"][3], settled["paid"][3]) == (won, 3)


def test_a_replay_takes_the_cards_back_and_play_resumes_there(club):
    game = friday_under(club, "replay", FRIDAY[:-1])
    turn = game.make(REVOKE)["turn"]
    assert (turn["seat"], turn["options"]) == (3, ["8H"])
    assert game.get()["turn"] == turn
    rest = [play(3, "8H"), *FRIDAY[8:12], play(3, "5S"), FRIDAY[-1]]
    assert game.make(*rest)["events"][-1]["looed"] == [3]
    frames = game.get("/hands/1")["frames"]
    assert [frame["event"] for frame in frames] == game.events(after=1)


def test_a_misdeal_throws_the_hand_in_and_the_same_dealer_deals_again(hosted):
    answer = hosted.make(ruling("misdeal"))
    assert (answer["events"][-1]["how"], answer["turn"]["seat"]) == ("misdeal", 3)
    hosted.make(deal())
    state = hosted.get()
    assert (state["hand"]["number"], state["hands_played"]) == (2, 0)
    assert nets(hosted) == [0, 0, 0, -6]


def test_a_closed_game_still_takes_disputes_rulings_and_retractions(club):
    game = club.open()
    game.make(HAND, CLOSE)
    assert game.get()["turn"] is None
    refusal(game.send(HAND), 409, "game_closed")
    game.make(retract(3))
    assert [each["status"] for each in club.reader.items("/v1/games")] == ["open"]
    game.make(CLOSE, {"type": "dispute"}, ruling("irregularity", seat=0))
    game.make(ruling("adjust", delta=[0, -50, 0, 50]), ruling("void"))
    state = game.get()
    assert (state["status"], state["winners"], state["voided"]) == ("closed", [3], True)


def test_a_retraction_brings_back_a_state_and_leaves_its_events_marked(friday):
    then = friday.get(at=8)
    undone = friday.make(retract(8), by=friday.club.writer)
    assert friday.get() == then | {"version": 17, "turn": undone["turn"]}
    assert [each["version"] for each in friday.events() if each["retracted"]] == [*range(9, 17)]
    assert friday.events(limit=3) == friday.events()
    assert friday.get(at=16)["hands_played"] == 1
    assert friday.get("/audit")["findings"] == []
    assert [frame["state"]["version"] for frame in friday.get("/hands/1")["frames"]] == [
        *range(2, 9)
    ]


def test_a_retracted_newcomer_has_no_seat(club):
    game = club.open()
    [eve] = game.make({"type": "join", "player": "Eve"})["created_players"]
    game.make(retract(1), {"type": "join", "player": "Fay"})
    assert club.reader.items("/v1/games", player=eve["id"]) == []
    assert club.reader.items("/v1/games")[0]["players"][4]["name"] == "Fay"


@pytest.mark.parametrize(
    ("before", "to", "why"),
    [
        ([HAND], 2, "middle of a move"),
        ([HAND], 3, "versions before this one"),
        ([HAND, retract(1), HAND], 3, "itself been retracted"),
        ([HAND] * 3, 1, "more than two hands back"),
        ([*[HAND] * 3, retract(3)], 1, "more than two hands back"),
        ([HAND, {"type": "dispute"}, HAND], 3, "dispute or ruling"),
    ],
)
def test_a_retraction_goes_back_only_so_far(club, before, to, why):
    game = club.open()
    game.make(*before)
    assert why in refusal(game.send(retract(to)), 422, "invalid_request")["detail"]


def disputed_first_of_two_hands(game):
    """Di, who revoked in the first hand, is disputed while a second is being played."""
    dispute = game.make({"type": "dispute", "hand": 1})["version"]
    game.make(report(3, 0, 0, 0), {"type": "deal", "turn_up": "2C"})
    return dispute


@pytest.mark.parametrize("kind", ["revoke", "irregularity", "dismiss", "void"])
def test_a_ruling_belongs_to_the_hand_of_its_dispute(friday, kind):
    dispute = disputed_first_of_two_hands(friday)
    move = ruling(kind, seat=3, dispute=dispute)
    as_a_record = friday.get("/record")
    as_a_record["events"].append(move)
    [event] = friday.make(move)["events"]
    assert event["hand"] == 1
    assert friday.get("/hands/1")["afterwards"][-1] == event
    verdict = friday.club.anonymous.post("/v1/validations", as_a_record)
    assert verdict["net"] == [seat["net"] for seat in friday.get()["seats"]]
    assert "error" not in verdict


def test_a_dispute_over_an_old_hand_does_not_throw_in_the_present_one(friday):
    dispute = disputed_first_of_two_hands(friday)
    refused = refusal(friday.send(ruling("misdeal", dispute=dispute)), 409, "wrong_phase")
    assert "about hand 1" in refused["detail"]
    assert friday.make(ruling("misdeal", hand=3, dispute=dispute))["events"][0]["hand"] == 3


def test_a_writer_cannot_throw_in_a_hand_and_its_fine_with_a_reseed(club):
    game = friday_under(club, "fine", [*FRIDAY[:-1], REVOKE])
    refusal(game.send({"type": "reseed"}, by=club.writer), 403, "forbidden")
    assert game.make({"type": "reseed"}, by=club.referee)["events"][0]["hand"] == 1

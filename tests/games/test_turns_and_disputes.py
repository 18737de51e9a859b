"""Asking across a club's games: whose turn is it, and what is in dispute?"""

from itertools import chain

import pytest

from lanterloo.service.proofs.check import check_game, rebuild_game
from tests.support.moves import CLOSE, amend, deal, declare, report, ruling


def listed_turn(game):
    [turn] = [row["turn"] for row in game.club.reader.items("/v1/games") if row["id"] == game.id]
    return turn


def turn_less_options(game):
    return {name: value for name, value in game.get()["turn"].items() if name != "options"}


def dispute(note, **fields):
    return {"type": "dispute", "note": note, **fields}


def notes(club, **params):
    return [each["note"] for each in club.reader.items("/v1/disputes", limit=1, **params)]


def test_a_games_row_has_the_turn_of_its_state_with_no_options(club, friday, rng):
    game = club.open("hosted", "irish", clock={"seconds": 3600})
    for _ in range(30):
        assert listed_turn(game) == turn_less_options(game)
        game.play_turn(rng)
    for move in (report(3, 0, 0, 0), {"type": "retract", "to": 12}, amend(title="A"), dispute("B")):
        friday.make(move)
        assert listed_turn(friday) == turn_less_options(friday)
    game.make(CLOSE)
    assert listed_turn(game) is None


def test_to_move_lists_the_open_hosted_games_that_wait_for_a_player(club, hosted):
    ann, ben = hosted.players[:2]
    to_deal = club.open("hosted", players=["Ben", "Ann", "Cy"])
    club.open("recorded")
    club.open("hosted").make(CLOSE)

    def waiting_for(player):
        return [game["id"] for game in club.reader.items("/v1/games", to_move=player)]

    assert (waiting_for(ann), waiting_for(ben)) == ([hosted.id], [to_deal.id])
    hosted.make(declare(0, "pass"))
    assert (waiting_for(ann), waiting_for(ben)) == ([], [to_deal.id, hosted.id])
    to_deal.make({"type": "leave", "seat": 2})
    assert waiting_for(ben) == [hosted.id]
    to_deal.make({"type": "join", "player": "Di"})
    assert waiting_for(ben) == [to_deal.id, hosted.id]


def test_a_wrong_turn_in_a_games_row_is_found_and_mended(service, hosted):
    with service.database.connection() as connection:
        connection.execute("UPDATE games SET turn = 'null' WHERE id = %s", [hosted.id])
    [damage] = check_game(service, hosted.id)
    assert "row has turn None" in damage.what
    rebuild_game(service, hosted.id)
    assert listed_turn(hosted) == turn_less_options(hosted)


def test_disputes_are_listed_with_the_rulings_that_answered_them(club, new_club, friday, evening):
    new_club().open().make(dispute("Another club's"))
    [raised] = friday.make(dispute("Di had a heart", seat=0))["events"]
    friday.make(dispute("Who dealt?"), ruling("adjust", delta=[1, -1, 0, 0]))
    [ruled] = friday.make(ruling("revoke", seat=3, dispute=raised["version"]))["events"]
    evening.make(dispute("Last March", hand=2))
    assert notes(club) == ["Who dealt?", "Di had a heart", "Last March"]
    assert notes(club, status="open") == ["Who dealt?", "Last March"]
    assert notes(club, until="2026-03-06") == ["Last March"]
    assert club.reader.items("/v1/disputes", status="ruled") == [
        {name: raised[name] for name in ("version", "hand", "seat", "note", "at", "by")}
        | {"game": friday.id, "played_on": friday.opened["played_on"], "ruling": ruled}
    ]


def test_a_correction_takes_back_the_disputes_and_rulings_that_it_passes(club, friday):
    first = friday.make(dispute("First"))["version"]
    friday.make(dispute("Second"), ruling("dismiss", dispute=first))
    friday.make({"type": "retract", "to": first, "correction": True})
    assert (notes(club), notes(club, status="open")) == (["First"], ["First"])


def test_the_state_says_what_the_next_deal_asks_for(club):
    game = club.open(rules="classic")
    terms = {"stake": 3, "forced": True, "turns_up": False, "has_miss": False}
    assert game.get()["next_deal"] == terms
    game.make(report(3, 0, 0, 0))
    assert game.get()["next_deal"] == {
        "stake": 3,
        "forced": False,
        "turns_up": True,
        "has_miss": True,
    }
    game.make(deal(turn_up="7H"))
    assert game.get()["next_deal"] is None


@pytest.mark.parametrize("limit", [1, 2, 3, 4, 5, 100])
def test_a_games_hands_can_be_listed_from_the_last(club, limit):
    game = club.open()
    assert club.reader.items(f"{game.path}/hands", order="latest", limit=limit) == []
    game.make(*[report(1, 1, 1, None)] * 3, deal(turn_up="7H"))
    latest = club.reader.items(f"{game.path}/hands", order="latest", limit=limit)
    assert [each["hand"] for each in latest] == [4, 3, 2, 1]
    assert latest[::-1] == club.reader.items(f"{game.path}/hands", limit=limit)


@pytest.mark.parametrize("raised_after", [0, 1, 2])
def test_a_ruling_that_names_only_its_dispute_is_in_that_hands_replay(
    club, monkeypatch, raised_after
):
    game = club.open()
    passes = [declare(seat, "pass") for seat in (1, 2, 3)]
    parts = [[deal(turn_up="7H")], passes, [report(1, 1, 1, None)]]
    game.make(*chain(*parts[: raised_after + 1]))
    raised = game.make({"type": "dispute", "hand": 1})["version"]
    game.make(*chain(*parts[raised_after + 1 :]), report(3, 0, 0, 0))
    # The first release stored such a ruling with no hand.
    monkeypatch.setattr("lanterloo.domain.game.hand_meant", lambda move, _: move.hand)
    [ruled] = game.make(ruling("dismiss", dispute=raised))["events"]
    assert ruled["hand"] is None
    assert game.get("/hands/1")["afterwards"][-1] == ruled
    assert game.get("/hands/3")["afterwards"] == []

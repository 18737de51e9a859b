"""Asking across a club's games: whose turn is it, and what is in dispute?"""

from lanterloo.service.proofs.check import check_game, rebuild_game
from tests.support.moves import CLOSE, amend, declare, report, ruling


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

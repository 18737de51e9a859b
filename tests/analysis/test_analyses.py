"""The analysis of stored hands and games."""

import json

import pytest

from lanterloo.service.analysis import kept, routes
from lanterloo.service.proofs.check import check_game, rebuild_game
from tests.support.clients import refusal
from tests.support.moves import CLOSE, deal, declare, play, report, ruling
from tests.support.servers import wait_until

ANN, BEN, CY = range(3)
TABLE = {"players": ["Ann", "Ben", "Cy"], "pool": 6}


def hand(bens="9C 2D 4S", cys_choice="stand"):
    """Ann has the top trumps, Ben passes, and Cy stands on nothing."""
    moves = [deal("AH KH QH", bens, "2C 5D 3S", dealer=2, turn_up="7H")]
    moves += [declare(ANN, "stand"), declare(BEN, "pass"), declare(CY, cys_choice)]
    cards = "AH 2C KH 5D QH 3S".split() if cys_choice == "stand" else []  # noqa: SIM905
    return moves + [play(CY if n % 2 else ANN, card) for n, card in enumerate(cards)]


@pytest.fixture
def club(configured):
    """A club that no runner serves, so that a test decides when the work is done."""
    return configured()


def played(club, *moves, **table):
    game = club.open(**TABLE | table)
    game.make(*moves)
    return game


def analysed(game, by=None, **view):
    if "done" in game.get("/analysis", by, **view):
        while kept.analyse_game(game.club.service, game.id):
            pass
    return game.get("/analysis", by, **view)


@pytest.fixture
def work(monkeypatch):
    """The number of each hand that the engine is set to analyse."""
    hands, analyse_hand = [], kept.analyse_hand

    def counted(game, number, budget):
        hands.append(number)
        return analyse_hand(game, number, budget)

    monkeypatch.setattr(kept, "analyse_hand", counted)
    return hands


def test_a_hand_has_its_luck_and_each_real_choice(club):
    analysis = played(club, *hand()).get("/hands/1/analysis")
    assert (analysis["hand"], analysis["model"]) == (1, "thumb/1")
    assert analysis["luck"][ANN] > 0 > analysis["luck"][CY]
    chosen = [(each["event"]["version"], each["chosen"]) for each in analysis["decisions"]]
    assert chosen[:4] == [(3, "stand"), (4, "pass"), (5, "stand"), (6, "AH")]
    blunder = analysis["decisions"][2]
    values = {each["option"]: each["value"] for each in blunder["options"]}
    assert blunder["loss"] == pytest.approx(max(values.values()) - values["stand"])
    assert blunder["loss"] > 1


def test_only_a_settled_hand_has_an_analysis(club):
    game = played(club, *hand()[:2])

    def ask(number):
        return club.reader.request("GET", f"{game.path}/hands/{number}/analysis")

    assert "in progress" in refusal(ask(1), 409, "wrong_phase")["detail"]
    game.make(ruling("misdeal"), report(3, 0, None))
    assert "thrown in" in refusal(ask(1), 409, "wrong_phase")["detail"]
    assert ask(2).json() == {"hand": 2, "model": "thumb/1", "luck": None, "decisions": []}
    for number in (0, 3, 10**20):
        refusal(ask(number), 404, "not_found")


def test_games_that_differ_only_in_cards_hidden_from_a_seat_give_it_the_same_analysis(club):
    one, other = (played(club, *hand(bens)) for bens in ("9C 2D 4S", "JH TH 9H"))
    whole = one.get("/hands/1/analysis")  # This is kept first, and must not serve other views.
    assert whole != other.get("/hands/1/analysis")
    for view in ({"seat": CY}, {"view": "public"}):
        seen = one.get("/hands/1/analysis", **view)
        assert seen == other.get("/hands/1/analysis", **view)
        assert seen["luck"] is None
        assert seen["decisions"] == [each for each in whole["decisions"] if each["seat"] != BEN]
        assert analysed(one, **view) == analysed(other, **view)


def test_in_a_hosted_game_a_seat_is_not_told_of_anothers_pass_until_it_is_revealed(club):
    game = club.open("hosted", reveal="close")
    game.make({"type": "deal", "dealer": 3}, *(declare(seat, "pass") for seat in range(3)))

    def seats(by):
        return [each["seat"] for each in game.get("/hands/1/analysis", by)["decisions"]]

    assert [seats(by) for by in (club.referee, game.seats[1], club.reader)] == [[0, 1, 2], [1], []]
    assert analysed(game, game.seats[1])["seats"][0]["luck"] is None
    game.make(CLOSE)
    assert seats(game.seats[1]) == seats(club.reader) == [0, 1, 2]
    assert analysed(game, game.seats[1]) == analysed(game)


def test_a_game_is_worked_out_in_the_background_and_a_second_reader_pays_nothing(club, work):
    game = played(club, *hand(), {"type": "join", "player": "Di"}, report(3, 0, None, None))
    first = game.get("/hands/1/analysis")
    waiting = club.reader.request("GET", f"{game.path}/analysis")
    assert (waiting.status_code, waiting.json()) == (202, {"done": 0, "of": 2})
    assert waiting.headers["Retry-After"] == "1"
    analysis = analysed(game)
    assert [seat["net"] for seat in analysis["seats"]] == [s["net"] for s in game.get()["seats"]]
    assert analysis["worst"][0] == first["decisions"][2]
    assert analysis["seats"][CY]["loss"] == pytest.approx(
        sum(each["loss"] for each in first["decisions"] if each["seat"] == CY)
    )
    assert game.get("/analysis", club.reader) == analysis
    assert game.get("/hands/1/analysis", club.writer) == first
    game.make(report(3, 0, None, None), deal(turn_up="2C"), CLOSE)
    assert game.get("/analysis") == {"done": 2, "of": 3}
    assert analysed(game)["hands"] == 3
    assert work == [1, 2, 3]
    assert check_game(club.service, game.id) == []


def test_a_game_with_no_hand_is_answered_at_once(club):
    analysis = club.open(**TABLE).get("/analysis")
    assert (analysis["hands"], analysis["worst"]) == (0, [])
    assert analysis["seats"][CY] == {"seat": CY, "net": 0, "luck": None, "loss": 0, "decisions": 0}


def test_a_correction_or_a_rebuild_has_it_worked_out_again(club, work):
    game = played(club, *hand())
    before = analysed(game)
    rebuild_game(club.service, game.id)
    assert game.get("/analysis") == {"done": 0, "of": 1}
    assert analysed(game) == before
    game.make({"type": "retract", "to": 4}, declare(CY, "pass"))
    assert game.get("/hands/1/analysis")["decisions"][-1]["chosen"] == "pass"
    assert analysed(game)["seats"] == analysed(played(club, *hand(cys_choice="pass")))["seats"]
    assert work == [1, 1, 1, 1]


def test_a_hand_that_is_corrected_while_it_is_being_analysed_is_not_kept(club, monkeypatch):
    game, analyse_hand = played(club, *hand()), kept.analyse_hand

    def overtaken(*arguments):
        monkeypatch.undo()
        game.make({"type": "retract", "to": 4}, declare(CY, "pass"))
        return analyse_hand(*arguments)

    monkeypatch.setattr(kept, "analyse_hand", overtaken)
    assert analysed(game) == {"done": 0, "of": 1}
    assert analysed(game)["seats"][CY]["decisions"] == 1
    assert game.get("/hands/1/analysis")["decisions"][-1]["chosen"] == "pass"


def test_with_no_credential_the_errors_are_larger_whoever_asked_first(club, monkeypatch):
    monkeypatch.setattr(routes, "KEYLESS_HAND_BUDGET", 50_000)  # So small a hand needs no more.
    game = played(club, *hand(), public=True, pool=3)

    def error(by):
        decisions = game.get("/hands/1/analysis", by, view="public")["decisions"]
        return max(option["error"] for each in decisions for option in each["options"])

    assert error(club.reader) < error(club.anonymous)


@pytest.mark.slow
def test_a_server_analyses_a_game_and_the_command_says_the_same(served_club, shared_installation):
    game = played(served_club, *hand(), report(3, 0, None))
    wait_until(lambda: "seats" in game.get("/analysis"))
    served = game.get("/analysis")
    record = json.dumps(game.get("/record"))
    printed = json.loads(shared_installation.run("analyse", "--json", "-", stdin=record).stdout)
    for decision in (*served["worst"], *printed["worst"]):
        del decision["event"]  # One has versions, and the other positions.
    assert printed == served

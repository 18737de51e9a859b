"""Corrections that are sent at the same moment as others, or as moves, to a real server."""

import pytest

from tests.records.samples import game_ids, imported, nets, put, record, report, send
from tests.support.clients import refusal
from tests.support.races import at_once

pytestmark = pytest.mark.slow

HANDS = [report(2, 1, 0)] * 4
OTHERS = [report(3, 0, 0), report(0, 3, 0), report(0, 0, 3), report(1, 1, 1)]


def with_etag(club, day):
    game = imported(club, record(*HANDS, played_on=f"2026-03-{day:02}"))
    return game, {"If-Match": club.referee.request("GET", game.path).headers["ETag"]}


def mended(game, hand):
    return record(hand, *HANDS[1:], played_on=game.opened["played_on"])


def the_winner(responses):
    [winner] = [response for response in responses if response.is_success]
    for response in responses:
        if response is not winner:
            assert refusal(response, 412, "version_conflict")["version"] == winner.json()["version"]
    return winner.json()


@pytest.mark.parametrize("day", range(1, 6))
def test_of_several_corrections_one_wins(served_club, day):
    game, etag = with_etag(served_club, day)

    def correct(number):
        return put(game, mended(game, OTHERS[number]), served_club.referee, headers=etag)

    winner = the_winner(at_once(len(OTHERS), correct))
    assert (game.get()["version"], nets(game.get())) == (18, nets(winner))


@pytest.mark.parametrize("day", range(1, 6))
def test_of_a_correction_and_a_move_one_wins(served_club, day):
    game, etag = with_etag(served_club, day)
    requests = [
        lambda: put(game, mended(game, OTHERS[0]), served_club.referee, headers=etag),
        lambda: game.send(OTHERS[1], headers=etag),
    ]
    winner = the_winner(at_once(2, lambda number: requests[number]()))
    assert game.get()["version"] == winner["version"]


def test_the_same_update_sent_many_times_at_once_is_stored_once(served_club):
    game, _ = with_etag(served_club, 1)
    body, referee = mended(game, OTHERS[0]), served_club.referee
    answers = at_once(4, lambda _: send(referee, body, update=True, close=True).json())
    assert sorted(answer["changes"]["retracted"] for answer in answers) == [0, 0, 0, 8]
    assert (game_ids(served_club), game.get()["version"]) == ([game.id], 19)

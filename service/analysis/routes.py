"""The routes of analysis: a settled hand's, and a whole game's."""

from flask import Response

from lanterloo.domain.analysis.review import HAND_BUDGET, sum_up

from ..access.calls import Call, Viewing
from ..games.decisions import (
    AnalysisProgress,
    GameAnalysisJson,
    HandAnalysisJson,
    game_json,
    hand_json,
)
from ..games.limits import KEYLESS_HAND_BUDGET
from ..games.replays import check_hand_exists, only_hand
from ..http.routing import Routes, json_response
from ..log.games import GameRow
from ..log.reading import fold_hands
from . import kept
from .kept import Viewer

analysis_routes = Routes("Analysis", "What each choice was worth, and how much was luck.")


@analysis_routes.route(
    "GET", "/v1/games/<game>/hands/<int:hand>/analysis", query=Viewing, errors=["wrong_phase"]
)
def read_hand_analysis(call: Call, game: str, hand: int) -> HandAnalysisJson:
    """Analyse a settled hand

    Gives the worth of each option at each real choice of a seat whose cards the viewer can see.
    The first reader may wait a few seconds, and the answer is then kept. With no credential it
    takes fewer samples, and reports the larger errors.
    """
    hands, (row, viewer) = only_hand(hand), _viewed(call, game)
    with call.connection() as connection:
        if analysis := kept.kept_hand(connection, row, viewer, hand):
            return hand_json(analysis)
    with call.crowd.long_work(call.party):
        folded = fold_hands(call.connection, row, hands, viewer.sight)
        check_hand_exists(folded.state, hand)
        return hand_json(kept.analyse_and_keep(call.service, row, viewer, folded, hand))


@analysis_routes.route(
    "GET",
    "/v1/games/<game>/analysis",
    query=Viewing,
    answer=GameAnalysisJson,
    meanwhile=AnalysisProgress,
)
def read_game_analysis(call: Call, game: str) -> Response:
    """Analyse a game

    Sums up its settled hands for each seat, and lists the worst decisions. It is worked out in
    the background and then kept, so until it is ready the answer is 202.
    """
    row, viewer = _viewed(call, game)
    with call.connection() as connection:
        done, so_far = kept.kept_game(connection, row, viewer)
        if done >= (hands := kept.hands_to_analyse(connection, row)):
            net = call.service.log.read(connection, row).state.net
            return json_response(game_json(sum_up((), net, so_far)))
    with call.service.database.storing(row.club_id) as connection:
        kept.ask_for_game(connection, row, viewer)
    return json_response(AnalysisProgress(done=done, of=hands), 202, **{"Retry-After": "1"})


def _viewed(call: Call, game: str) -> tuple[GameRow, Viewer]:
    row, sight = call.viewed(game)
    budget = KEYLESS_HAND_BUDGET if call.caller.role == "anonymous" else HAND_BUDGET
    return row, Viewer.of(sight, budget)

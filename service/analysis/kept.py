"""Working analyses out and keeping them: a hand's when it is asked for, and a game's as a job.

Each is made from the log as its viewer sees it, so none can hold a card that they may not see.
"""

import time
from datetime import UTC, datetime
from typing import Any, Final, NamedTuple, Self

import orjson

from lanterloo.domain.analysis import GameAnalysis, HandAnalysis, analyse_hand
from lanterloo.domain.analysis.review import NO_HANDS, settled_hands, sum_up
from lanterloo.domain.game import Game
from lanterloo.domain.sight import EVERYTHING, Sight
from lanterloo.domain.state import State

from ..context import Service
from ..db.jobs import ask_for
from ..db.sessions import Connection
from ..games.decisions import game_from, game_json, hand_from, hand_json
from ..log.games import GameRow, find_game
from ..log.projections import Deferred, DerivedTable
from ..log.reading import fold_hands, state_after_hand
from ..runner import Job

_KIND: Final = "analysis"
_SECONDS_TO_A_TURN: Final = 1  # after which other games have theirs

_FOR_THE_VIEWER: Final = "(game_id, viewer, budget) = (%(game)s, %(cards)s, %(budget)s)"
# A correction removes a hand's snapshot before its analyses. So once the snapshot is locked, either
# the hand has gone and nothing is kept, or the correction comes later and removes what is kept.
_WHILE_THE_HAND_STANDS: Final = """
    EXISTS (
        SELECT FROM snapshots
        WHERE (game_id, hand, version) = (%(game)s, %(hand)s, %(version)s) FOR KEY SHARE
    )
"""


class Viewer(NamedTuple):
    """Whom an analysis is for: whose `cards` they see in settled hands, and their budget."""

    cards: str  # `all`, `public` or a seat's number
    budget: int

    @classmethod
    def of(cls, sight: Sight, budget: int) -> Self:
        # Whoever sees all the cards of one ended hand sees those of every other.
        own = "public" if sight.seat is None else str(sight.seat)
        return cls("all" if sight.through else own, budget)

    @property
    def sight(self) -> Sight:
        seat = int(self.cards) if self.cards.isdigit() else None
        return EVERYTHING if self.cards == "all" else Sight(seat)


class Analyses(Deferred):
    tables = (DerivedTable("hand_analyses"), DerivedTable("game_analyses"))

    def undo(self, connection: Connection, game: GameRow, back_to: State) -> None:
        for table in self.tables:
            table.delete(connection, game.id, f"hand > {back_to.hands_ended:d}")


def kept_hand(
    connection: Connection, row: GameRow, viewer: Viewer, hand: int
) -> HandAnalysis | None:
    query = f"SELECT analysis FROM hand_analyses WHERE {_FOR_THE_VIEWER} AND hand = %(hand)s"
    found = connection.execute(query, _values(row, viewer, hand=hand)).fetchone()
    return hand_from(found[0]) if found else None


def analyse_and_keep(
    service: Service, row: GameRow, viewer: Viewer, game: Game, hand: int
) -> HandAnalysis:
    """Analyse a hand of a game that was folded for this viewer. No connection is held meanwhile."""
    analysis = analyse_hand(game, hand, viewer.budget)
    query = f"""
        INSERT INTO hand_analyses (game_id, viewer, budget, hand, version, analysis)
        SELECT %(game)s, %(cards)s, %(budget)s, %(hand)s, %(version)s, %(analysis)s
        WHERE {_WHILE_THE_HAND_STANDS} ON CONFLICT DO NOTHING
    """
    kept = {
        "hand": hand,
        "version": game.ended[hand].version,
        "analysis": _text(hand_json(analysis)),
    }
    with service.database.storing(row.club_id) as connection:
        connection.execute(query, _values(row, viewer, **kept))
    return analysis


def kept_game(connection: Connection, row: GameRow, viewer: Viewer) -> tuple[int, GameAnalysis]:
    """Give the last hand that a game's analysis has reached, and the analysis so far."""
    query = f"SELECT hand, analysis FROM game_analyses WHERE {_FOR_THE_VIEWER} AND hand > 0"
    found = connection.execute(query, _values(row, viewer)).fetchone()
    return (found[0], game_from(found[1])) if found else (0, NO_HANDS)


def hands_to_analyse(connection: Connection, row: GameRow) -> int:
    """Count the hands that have ended, but for one that the close threw in."""
    return state_after_hand(connection, row, row.head.hands_ended).hands_ended


def ask_for_game(connection: Connection, row: GameRow, viewer: Viewer) -> None:
    query = """
        INSERT INTO game_analyses (game_id, viewer, budget)
        VALUES (%(game)s, %(cards)s, %(budget)s) ON CONFLICT DO NOTHING
    """
    connection.execute(query, _values(row, viewer))
    ask_for(connection, _KIND, row.id)


def analyse_game(service: Service, game_id: str) -> datetime | None:
    """Take a game's analyses on by a few hands, and ask to be run again if any are left."""
    query = """
        SELECT viewer, budget FROM game_analyses WHERE game_id = %s AND hand < %s
        ORDER BY hand, budget LIMIT 1
    """
    turn_ends = time.monotonic() + _SECONDS_TO_A_TURN
    while time.monotonic() < turn_ends:
        with service.database.connection() as connection:
            if (row := find_game(connection, game_id)) is None:
                return None
            values = [game_id, hands_to_analyse(connection, row)]
            if (behind := connection.execute(query, values).fetchone()) is None:
                return None
        if not _add_a_hand(service, row, Viewer(*behind)):
            return None  # A reader who is still waiting will ask again.
    return datetime.now(UTC)


def _add_a_hand(service: Service, row: GameRow, viewer: Viewer) -> bool:
    """Add the next hand, and say whether it went in: a correction may have come first."""
    with service.database.connection() as connection:
        done, so_far = kept_game(connection, row, viewer)
        hand = done + 1
        game = fold_hands(connection, row, range(hand, hand + 1), viewer.sight)
        kept = kept_hand(connection, row, viewer, hand)
    if hand not in game.ended:
        return False
    if hand in settled_hands(game):
        analysis = kept or analyse_and_keep(service, row, viewer, game, hand)
        so_far = sum_up([analysis], game.state.net, so_far)
    query = f"""
        UPDATE game_analyses SET (hand, version, analysis) = (%(hand)s, %(version)s, %(analysis)s)
        WHERE {_FOR_THE_VIEWER} AND hand = %(hand)s - 1 AND {_WHILE_THE_HAND_STANDS}
    """
    added = {
        "hand": hand,
        "version": game.ended[hand].version,
        "analysis": _text(game_json(so_far)),
    }
    with service.database.connection() as connection:
        return bool(connection.execute(query, _values(row, viewer, **added)).rowcount)


def _values(row: GameRow, viewer: Viewer, **more: object) -> dict[str, Any]:
    return {"game": row.id, **viewer._asdict(), **more}


def _text(analysis: object) -> str:
    return orjson.dumps(analysis).decode()


# One at a time, since under one interpreter lock more would be no faster.
ANALYSES: Final = Job(_KIND, analyse_game, lease_seconds=10, most_at_once=1)

"""Working out the luck of closed games in the background, for statistics and ratings.

A game has luck only if all the club's keys may see its every deal and draw.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import zip_longest
from operator import add
from typing import Final

from lanterloo.domain.analysis.advice import rounded
from lanterloo.domain.analysis.luck import is_known_in_full, luck_in
from lanterloo.domain.analysis.review import settled_hands
from lanterloo.domain.events import Closed
from lanterloo.domain.game import Step
from lanterloo.domain.sight import EVERYTHING
from lanterloo.domain.state import EndedHand, State

from ..context import Service
from ..db.jobs import ask_for
from ..db.sessions import Connection
from ..log.games import GameRow, find_game
from ..log.projections import Deferred, DerivedTable
from ..log.reading import fold_hands
from ..runner import Job

_KIND: Final = "luck"
_HANDS_TO_A_TURN: Final = 25  # after which other games have theirs


class PendingLuck(Deferred):
    """Marks a game's luck as pending when it closes, and forgets it if the close is undone."""

    tables = (DerivedTable("luck"),)

    def __init__(self) -> None:
        super().__init__()
        self._closed: State | None = None

    def add(self, step: Step) -> None:
        super().add(step)
        if isinstance(step.event, Closed):
            self._closed = step.after
        elif not step.after.closed:
            self._closed = None

    def undo(self, connection: Connection, game: GameRow, back_to: State) -> None:
        if not back_to.closed:
            self.tables[0].delete(connection, game.id)

    def write(self, connection: Connection, game: GameRow) -> None:
        super().write(connection, game)
        if self._closed and self._closed.hands_played and _may_have_luck(connection, game.id):
            self.tables[0].delete(connection, game.id)  # An older server may have left a row.
            query = "INSERT INTO luck (game_id, club_id, version) VALUES (%s, %s, %s)"
            connection.execute(query, [game.id, game.club_id, self._closed.version])
            ask_for(connection, _KIND, game.id)


def _may_have_luck(connection: Connection, game_id: str) -> bool:
    """Rule out most games at once, by their first hand. The job looks at all the others."""
    row = find_game(connection, game_id)  # as the append has just left it
    if row is None or (row.opening.mode, row.opening.reveal) == ("hosted", "never"):
        return False
    game = fold_hands(connection, row, range(1, 2), EVERYTHING)
    return all(is_known_in_full(game.ended[number].hand) for number in settled_hands(game))


def work_out_luck(service: Service, game_id: str) -> datetime | None:
    """Add a few more hands to a game's luck, and ask to be run again if any are left."""
    query = "SELECT version, hand, chips, squares FROM luck WHERE game_id = %s AND pending"
    with service.database.connection() as connection:
        found = connection.execute(query, [game_id]).fetchone()
        if found is None or (row := find_game(connection, game_id)) is None:
            return None
        version, done, chips, squares = found
        hands = range(done + 1, done + _HANDS_TO_A_TURN + 1)
        game = fold_hands(connection, row, hands, EVERYTHING)
    # A correction replaces the row, and another runner moves it on. Either makes this do nothing.
    unchanged = "(game_id, version, hand) = (%s, %s, %s)"
    for number in filter(hands.__contains__, settled_hands(game)):
        if (luck := luck_in(game, number)) is None:
            with service.database.connection() as connection:
                connection.execute(f"DELETE FROM luck WHERE {unchanged}", [game_id, version, done])
            return None
        chips = [*map(sum, zip_longest(chips, map(rounded, luck), fillvalue=0.0))]
        squared = [won**2 for won in _less_luck(game.ended[number], luck)]
        squares = [*map(sum, zip_longest(squares, squared, fillvalue=0.0))]
    pending = hands[-1] < row.head.hands_ended
    with service.database.connection() as connection:
        connection.execute(
            f"UPDATE luck SET (pending, hand, chips, squares) = (%s, %s, %s, %s) WHERE {unchanged}",
            [pending, hands[-1], chips, squares, game_id, version, done],
        )
    return datetime.now(UTC) if pending else None


def _less_luck(ended: EndedHand, luck: Sequence[float]) -> list[float]:
    """Give each seat's result in a hand, less its luck, with its share of the change in the pool.

    Without that share, chips that only pass from one hand to the next would look like variance.
    """
    hand, settled, _ = ended
    nets = [*map(add, hand.deal.delta, settled.delta if settled else ())]
    mean = sum(nets[seat] for seat in hand.order) / len(hand.order)
    return [net - mean - luck[seat] if seat in hand.order else 0 for seat, net in enumerate(nets)]


LUCK: Final = Job(_KIND, work_out_luck, lease_seconds=10, most_at_once=1)

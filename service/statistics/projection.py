"""The projection that keeps `hands` and `standings`, from which every figure is read."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Final

from lanterloo.domain.events import Closed, Opened, Retracted, Ruled, Settled
from lanterloo.domain.game import Step
from lanterloo.domain.state import State

from ..storage.games import GameRow
from ..storage.pool import Connection
from ..storage.projections import DerivedTable, Projection
from .hands import HandRow, hand_rows
from .standings import StandingRow, summed_up


def _added(*columns: str) -> str:
    return ", ".join(f"{column} = old.{column} + excluded.{column}" for column in columns)


def _greater(record: str) -> str:
    return f"""
        {record} = greatest(old.{record}, excluded.{record}),
        {record}_hand = CASE WHEN excluded.{record} > old.{record}
            THEN excluded.{record}_hand ELSE old.{record}_hand END
    """


HANDS: Final = DerivedTable("hands", HandRow, ("seat", "hand"))
STANDINGS: Final = DerivedTable(
    "standings",
    StandingRow,
    ("seat",),
    ("club_id", "played_on", "preset", "stake"),
    f"""
    version = excluded.version, net = excluded.net, winner = excluded.winner,
    {_added("hands", "at_risk", "looed", "hands_net", "net_squares")},
    {_greater("biggest_win")}, {_greater("biggest_loo")},
    outcomes = old.outcomes || substr(excluded.outcomes, length(old.outcomes) + 1)
    """,
)
_REVEAL: Final = """
    UPDATE hands SET trumps = sealed_trumps, sealed_trumps = NULL
    WHERE game_id = %s AND sealed_trumps IS NOT NULL
"""


class Statistics(Projection):
    """A row for each seat in each settled hand, and one for how each seat stands in its game."""

    tables = (HANDS, STANDINGS)

    def __init__(self) -> None:
        super().__init__()
        self._state: State | None = None
        self._changed: dict[int, int] = {}  # by seat, the last version to change its standing
        self._seats_kept: int | None = None  # the fewest that a retraction left
        self._revealed = False

    def rows_of(self, step: Step) -> list[HandRow]:
        return hand_rows(step.before, step.event) if isinstance(step.event, Settled) else []

    def add(self, step: Step) -> None:
        super().add(step)
        self._state = after = step.after
        if isinstance(step.event, Retracted):
            seats = len(after.players)
            self._seats_kept = min(seats, self._seats_kept or seats)
            self._changed.clear()
        elif isinstance(step.event, Closed) and after.opening.reveal == "close":
            self._revealed = True
            self.rows = [row.unsealed() for row in self.rows]
        self._changed |= dict.fromkeys(_seats_changed(step), after.version)

    def gathered(self) -> dict[DerivedTable, Sequence[Any]]:
        return {HANDS: self.rows, STANDINGS: self._standings(self.rows)}

    def write(self, connection: Connection, game: GameRow) -> bool:
        hands = self.rows
        if removed := super().write(connection, game):
            # Records and runs cannot be subtracted, so the game is summed up afresh.
            STANDINGS.delete(connection, game.id)
            hands = [*map(HandRow._make, HANDS.stored(connection, game.id))]
        elif self._seats_kept is not None:
            STANDINGS.delete(connection, game.id, f"seat >= {self._seats_kept:d}")
        if self._revealed:
            connection.execute(_REVEAL, [game.id])
        STANDINGS.insert(connection, game, self._standings(hands))
        return removed

    def _standings(self, hands: Sequence[HandRow]) -> list[StandingRow]:
        by_seat = defaultdict(list)
        for row in hands:
            by_seat[row.seat].append(row)
        return [
            summed_up(self._state, seat, version, by_seat[seat])
            for seat, version in self._changed.items()
            if self._state
        ]


def _seats_changed(step: Step) -> Sequence[int]:
    """Give the seats whose standing a step can have changed."""
    event, before, after = step
    seats = range(len(after.players))
    if isinstance(event, Opened | Retracted) or (
        after.closed and isinstance(event, Closed | Ruled)
    ):
        return seats
    dealt_in = before.hand.order if before.hand and isinstance(event, Settled) else ()
    # Chips can reach a seat that was not dealt in: one that has left still has its chalks.
    nets = dict(enumerate(before.net))
    return [seat for seat in seats if seat in dealt_in or nets.get(seat) != after.net[seat]]

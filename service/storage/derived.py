"""The rows that derive from a game's log. They are written in the transaction that appends."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, Final, NamedTuple

import orjson

from lanterloo.domain.codec import snapshot_to_json
from lanterloo.domain.events import (
    Closed,
    Dealt,
    Joined,
    Opened,
    Reported,
    Retracted,
    Ruled,
    Settled,
)
from lanterloo.domain.evolve import opening_state
from lanterloo.domain.game import Step

from ..statistics.hands import HandRow, hand_rows
from ..statistics.standings import summed_up
from .derived_tables import (
    HANDS,
    SEATS,
    SNAPSHOTS,
    STANDINGS,
    Inserts,
    SeatRow,
    SnapshotRow,
    Table,
    copied_from,
    drop,
    inserts,
    store,
    stored,
)
from .games import GameRow
from .pool import Connection

_COUNTED: Final = {Dealt, Reported, Settled, Joined, Ruled, Retracted, Closed}


class Difference(NamedTuple):
    """A stored row that is not what the log gives."""

    version: int
    detail: str


class Derived:
    """Gathers rows step by step, so that a long game need not keep its steps."""

    def __init__(self, opening: Opened | None = None) -> None:
        """Give the opening if the steps start from it."""
        players = opening.players if opening else ()
        self._whole = opening is not None
        self._seats = [SeatRow(seat, 1, player) for seat, player in enumerate(players)]
        self._snapshots: list[SnapshotRow] = []
        self._hands: list[HandRow] = []
        self._state = opening_state(opening) if opening else None
        # Each seat whose standing has changed, and the version that last changed it.
        self._changed = dict.fromkeys(range(len(players)), 1)
        self._keep_until: int | None = None  # the version that a retraction went back to
        self._revealed = False

    def add(self, step: Step) -> None:
        if type(step.event) not in _COUNTED:
            return
        event, before, after = step
        self._state = after
        changed: Sequence[int] = range(len(after.players))
        match event:
            case Settled():
                state = orjson.dumps(snapshot_to_json(after)).decode()
                self._snapshots.append(SnapshotRow(event.hand, after.version, state))
                self._hands += hand_rows(before, event)
                changed = before.hand.order if before.hand else ()
            case Joined():
                changed = range(len(before.players), len(after.players))
                self._seats += [SeatRow(seat, after.version, event.player) for seat in changed]
            case Retracted():
                self._retract(event.to, len(after.players))
            case Closed():
                self._revealed = after.opening.reveal == "close" and after.opening.mode == "hosted"
                if self._revealed:
                    self._hands = [row.unsealed() for row in self._hands]
            case Dealt() | Reported() | Ruled() if not after.closed:
                changed = [seat for seat, chips in enumerate(event.delta) if chips]
        self._changed |= dict.fromkeys(changed, after.version)

    def _retract(self, to: int, seats: int) -> None:
        self._keep_until = min(to, self._keep_until or to)
        self._changed = {seat: version for seat, version in self._changed.items() if seat < seats}
        for rows in (self._seats, self._snapshots, self._hands):
            while rows and rows[-1].version > to:
                rows.pop()

    def additions(self, game: GameRow) -> Inserts | None:
        """The rows, to go into the append's own statement. None if they need `write`."""
        if self._seats or self._keep_until is not None or self._revealed:
            return None
        return inserts(game, self._rows(self._hands)) if self._changed else Inserts()

    def write(self, connection: Connection, game: GameRow) -> None:
        """Hold the game's lock."""
        hands = self._hands
        if not self._whole and self._revise(connection, game.id):
            # Records and runs cannot be subtracted, so the game is summed up afresh.
            drop(connection, STANDINGS, game.id)
            hands = [*map(HandRow._make, stored(connection, HANDS, game.id)), *hands]
        store(connection, game, self._rows(hands))

    def write_figures(self, connection: Connection, game: GameRow) -> None:
        """For a whole log: all but the seats, which is all that needs no player to be stored."""
        store(connection, game, self._rows(self._hands) | {SEATS: ()})

    def write_seats(self, connection: Connection, game: GameRow) -> None:
        store(connection, game, {SEATS: self._seats})

    def _revise(self, connection: Connection, game_id: str) -> bool:
        """Apply a retraction or a reveal to the stored rows. True if it changed any hand."""
        revised = 0
        if self._keep_until is not None:
            undone = f"version > {self._keep_until:d}"
            if drop(connection, SEATS, game_id, undone):
                kept = len(self._changed) - len(self._seats)
                drop(connection, STANDINGS, game_id, f"seat >= {kept:d}")
            drop(connection, SNAPSHOTS, game_id, undone)
            revised += drop(connection, HANDS, game_id, undone)
        if self._revealed:
            revised += connection.execute(
                """
                UPDATE hands SET trumps = sealed_trumps, sealed_trumps = NULL
                WHERE game_id = %s AND sealed_trumps IS NOT NULL
                """,
                [game_id],
            ).rowcount
        return bool(revised)

    def _rows(self, hands: Sequence[HandRow]) -> dict[Table, Sequence[Any]]:
        """The new rows of each table, with standings that sum up `hands`."""
        by_seat = defaultdict(list)
        for row in hands:
            by_seat[row.seat].append(row)
        state = self._state
        sums = [
            summed_up(state, *each, by_seat[each[0]]) for each in self._changed.items() if state
        ]
        return {
            SEATS: self._seats,
            SNAPSHOTS: self._snapshots,
            HANDS: self._hands,
            STANDINGS: sums,
        }

    def differences(self, connection: Connection, game: GameRow) -> list[Difference]:
        """For a whole log: how the stored rows differ from its own, earliest version first.

        Read the log and call this in one snapshot, or a move made meanwhile will look like one.
        """
        found = []
        for table, rows in self._rows(self._hands).items():
            for row, detail in _mismatches(connection, game, table, rows):
                version = row.get("version") or self._changed.get(row["seat"], game.head.version)
                found.append(Difference(version, detail))
        return sorted(found)


def _mismatches(
    connection: Connection, game: GameRow, table: Table, rows: Sequence[Any]
) -> Iterator[tuple[dict[str, Any], str]]:
    """Each row that is wrong, missing or extra, and what is the matter with it."""
    columns = (*table.row._fields, *table.copied)
    copied = tuple(copied_from(game)[column] for column in table.copied)
    due = {row + copied for row in rows}
    have = set(stored(connection, table, game.id, table.copied))

    def by_key(values: set[tuple[Any, ...]]) -> dict[str, dict[str, Any]]:
        named = [dict(zip(columns, each, strict=True)) for each in values]
        return {", ".join(f"{name} {row[name]}" for name in table.key): row for row in named}

    missing, extra = by_key(due - have), by_key(have - due)
    for key, row in (extra | missing).items():
        if key not in extra:
            fault = "is missing"
        elif key not in missing:
            fault = "is not in the log"
        else:
            wrong = [name for name in columns if row[name] != extra[key][name]]
            fault = f"differs from the log in {', '.join(wrong)}"
        yield row, f"the row of {table.name} for {key} {fault}"

"""Playing a sheet's game through the rules, to find the rows that they refuse."""

from collections.abc import Callable
from dataclasses import replace

from ...game import Game
from ...moves import Move
from ...refusal import with_names
from ...table import Player, Table, name_key
from ..faults import Faults, check_table
from .grid import Row


class Scorer:
    """A game in play, with the moves made in it and the row that gave each."""

    def __init__(
        self,
        table: Table,
        names: dict[str, str],
        faults: Faults,
        watch: Callable[[Move], None] | None,
    ) -> None:
        """Seat `names`, which are by `name_key`. Raises Misread if the rules do not allow it."""
        known = {name_key(player.name): player for player in table.players if player.name}
        players = tuple(known.get(key) or Player(name) for key, name in names.items())
        self.table, self.seats = replace(table, players=players), list(names)
        check_table(self.table)
        self.game = Game.open(self.table)
        self.moves: list[Move] = []
        self.lines: list[int] = []
        self._faults, self._watch = faults, watch

    @property
    def net(self) -> dict[str, int]:
        return dict(zip(self.seats, self.game.state.net, strict=True))

    def make(self, move: Move, row: Row) -> None:
        if self._watch:
            self._watch(move)
        self.game.make(move)
        self.moves.append(move)
        self.lines.append(row.number)

    def fault(self, row: Row, cause: object) -> None:
        names = [str(player) for player in self.table.players]
        self._faults.add(row.number, str(row), with_names(str(cause), names))

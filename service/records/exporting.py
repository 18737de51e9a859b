"""Writing stored games out as records, a page of the log at a time."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import islice
from typing import Any, Final, Literal, TypeAlias
from uuid import UUID, uuid5

from lanterloo.domain.events import Joined
from lanterloo.domain.moves import Amend, Close, Dispute, Join, Move, Ruling, Settle
from lanterloo.domain.notation import write_record
from lanterloo.domain.record import Record, move_of, table_from
from lanterloo.domain.sight import Sight, seen
from lanterloo.domain.table import Player, Table

from ..access.callers import Caller, own_game, view_for
from ..access.calls import Call
from ..context import Service
from ..db.sessions import Connection
from ..games import listing
from ..log.games import GameRow, seated_ids
from ..log.reading import entries, standing_entries
from ..players.schemas import ERASED
from ..players.sql import matching_players, players_of
from .schemas import record_json

ExportForm: TypeAlias = Literal["json", "loo"]
_Connect: TypeAlias = Callable[[], AbstractContextManager[Connection]]

_GAMES_A_PAGE: Final = 100


def game_record(
    call: Call, game: GameRow, sight: Sight, form: ExportForm, standing: bool
) -> Iterator[bytes]:
    """Write one game's record. Only the club's own keys are given its players' external ids."""
    of_the_club = call.caller.game is None and call.caller.belongs_to(game)
    return _RecordWriter(call.connection, of_the_club).write(game, sight, form, standing=standing)


def export_games(
    service: Service, caller: Caller, filters: Mapping[str, Any], form: ExportForm = "json"
) -> Iterator[Iterator[bytes]]:
    """Write the record of each of the club's games that the filters keep, the earliest first."""
    connect = partial(service.database.reporting, caller.club.id)
    writer, after = _RecordWriter(connect, with_external_ids=True), None
    while True:
        with connect() as connection:
            listed = listing.list_games(
                connection, caller.club.id, filters, _GAMES_A_PAGE, after, newest_first=False
            )
            rows = [own_game(connection, caller, game.id) for game in listed]
        for row in rows:
            sight = view_for(caller, row, None).sight_of(row)
            yield writer.write(row, sight, form, row.id)
        if len(rows) < _GAMES_A_PAGE:
            return
        after = date.fromisoformat(str(listed[-1].opening["played_on"])), rows[-1].id


class _RecordWriter:
    """Writes records, naming each player in one way. It holds no connection between pieces."""

    def __init__(self, connect: _Connect, with_external_ids: bool) -> None:
        self._connect = connect
        self._with_external_ids = with_external_ids
        self._players: dict[str, Player] = {}  # by their id in a log

    def write(
        self,
        game: GameRow,
        sight: Sight,
        form: ExportForm,
        source_id: str | None = None,
        *,
        standing: bool = False,
    ) -> Iterator[bytes]:
        """Write the game's whole log or, if `standing`, only what is needed to mend it."""
        with self._connect() as connection:
            seated = seated_ids(connection, game.id)
        written = {each: self._player(game, each) for each in seated}
        first = seated[: len(game.opening.players)] if standing else game.opening.players
        players = [self._named(game, logged, written) for logged in first]
        # The heading has the details as they now are, for a reader who does not follow the moves.
        table = table_from(replace(game.opening, **game.details._asdict()), players)
        if standing:
            moves = self._standing_moves(game, sight, [written[each] for each in seated])
        else:
            moves = self._moves(game, sight, written)
        if form == "json":
            return record_json(table, moves, source_id)
        return _notation(table, moves)

    def _moves(self, game: GameRow, sight: Sight, written: dict[str, Player]) -> Iterator[Move]:
        for entry in entries(self._connect, game.id, 2, game.head.version):
            move = move_of(seen(entry.event, sight))
            if isinstance(move, Join | Amend) and move.player:
                move = replace(move, player=self._named(game, move.player.key, written))
            yield move

    def _standing_moves(self, game: GameRow, sight: Sight, seated: list[Player]) -> Iterator[Move]:
        """Give the moves that stand, less any figures, which a mended card would make wrong."""
        disputes: dict[int | None, int] = {}  # each one's version in the record, by that in the log
        log = standing_entries(self._connect, game, 2, game.head.version)
        for version, entry in enumerate(log, 2):
            match move := move_of(seen(entry.event, sight)):
                case Join() if isinstance(entry.event, Joined):
                    yield replace(move, player=seated[entry.event.seat])
                case Dispute():
                    disputes[entry.version] = version
                    yield move
                case Ruling():
                    yield replace(move, dispute=disputes.get(move.dispute))
                case Settle(how="flush") | Close():
                    yield type(move)()
                case Settle():
                    pass  # It follows by itself.
                case _:
                    yield move

    def _named(self, game: GameRow, logged: str, written: dict[str, Player]) -> Player:
        """Give the player to write for an id in the log. `written` has those given so far.

        One who lost their seat to a retraction or an amend may since have been merged with a
        player of this game. The record still needs two people, so a nameless one stands in.
        """
        if logged not in written:
            player = self._player(game, logged)
            stand_in = Player(id=f"{ERASED}{uuid5(UUID(game.id), logged)}")
            written[logged] = stand_in if player in written.values() else player
        return written[logged]

    def _player(self, game: GameRow, logged: str) -> Player:
        if logged not in self._players:
            with self._connect() as connection:
                [player] = players_of(connection, [logged])
                plainest = self._plainest(connection, game.club_id, player)
            self._players[logged] = self._players.setdefault(str(player.id), plainest)
        return self._players[logged]

    def _plainest(self, connection: Connection, club_id: str, player: Player) -> Player:
        """Give the simplest way to write a player that an import cannot mistake for another."""
        if player.name is None:
            return Player(id=f"{ERASED}{player.id}")
        if player.external_id is not None and self._with_external_ids:
            return Player(player.name, external_id=player.external_id)
        if matching_players(connection, club_id, Player(player.name)) == [player]:
            return Player(player.name)
        return Player(player.name, player.id, computer=player.computer)


def _notation(table: Table, moves: Iterator[Move]) -> Iterator[bytes]:
    lines = write_record(Record(table, tuple(moves)))
    while batch := list(islice(lines, 1000)):
        yield "".join(f"{line}\n" for line in batch).encode()

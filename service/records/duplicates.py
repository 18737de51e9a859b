"""Telling whether a club already has the game that a record describes."""

import hmac
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Final, NamedTuple
from uuid import UUID

from lanterloo.domain.codec import event_to_json
from lanterloo.domain.events import Dealt, Event, Joined, Opened, Reseeded, Ruled
from lanterloo.domain.moves import Ruling
from lanterloo.domain.record import Record
from lanterloo.domain.sight import EVERYTHING, Sight, seen
from lanterloo.domain.table import Player

from ..access.clubs import Club
from ..db.sessions import Connection
from ..errors import Problem
from ..ids import new_id
from ..log.chain import canonical
from ..log.games import GameRow, find_game
from ..log.reading import entries
from ..players.schemas import ERASED
from ..players.sql import players_of

# A copy of an exported game keeps this much of its id, and so its place among the day's games.
_KEPT: Final = 28
_HALF_KEY: Final = 16
_TERMS: Final = ("rules", "pool", "follows_loo", "starting_chips", "max_hands")
_DETAILS: Final = ("title", "external_id", "public", "reveal")


class Candidate(NamedTuple):
    row: GameRow
    import_key: bytes | None


class Newcomer(NamedTuple):
    """The id and the import key under which to store a game that the club does not have."""

    id: str
    import_key: bytes | None


class Fingerprint:
    """A judged record, reduced to what decides whether two games are the same.

    Its import key has two halves, both keyed with the club's secret. The first covers the play and
    the date as written, and the second the players as written. So a game is still found by the
    first half when its players are spelled another way, and by the whole when one has been erased.
    """

    def __init__(
        self,
        club: Club,
        record: Record,
        events: list[Event],
        players: Mapping[Player, Player],  # the club's own, by how the record writes them
        voided: bool,
    ) -> None:
        date = record.table.played_on.isoformat() if record.table.played_on else None
        self._club = club
        self._events = events
        self._date = date
        self._voided = voided
        self._table = record.table
        self._nameless = {ours.id for each, ours in players.items() if _is_erased(each)}
        play, self._player_ids = _digest(events)
        plays = [play]
        if (written := [*_as_written(events, record)]) != events:
            plays.append(_digest(written)[0])
        dated = [self._keyed(each + (date or "").encode()) for each in plays]
        self._first_halves = {*dated, *map(self._keyed, plays)}
        names = self._keyed(canonical([player.key for player in players]))
        self._keys = [half + names for half in dated]
        self.key = self._keys[0]

    def look_up(self, connection: Connection, source_id: str | None) -> GameRow | Newcomer:
        """Find the club's copy of this game, or else say what to store it under.

        Refuse a record whose id or external id is that of a different game.
        """
        external_id, names_its_source = self._table.external_id, source_id is not None
        if self._voided and source_id is None:
            # The unique indexes skip void games, so an id made from the record stops a second copy.
            source_id = str(UUID(bytes=self._keyed(self._keys[-1] + (external_id or "").encode())))
        kin = (source_id[:_KEPT] + "0" * 8, source_id[:_KEPT] + "f" * 8) if source_id else None
        found = candidates(connection, self._club.id, kin, external_id, [*self._first_halves])
        copies = [each.row for each in found if kin and kin[0] <= each.row.id <= kin[1]]
        for row in copies:
            if row.head.voided and not self._voided:
                continue
            if self._is_the_start_of(connection, row) and (
                not names_its_source or self._has_the_details_of(row)
            ):
                return row
            raise _taken(f"a copy of the exported game {source_id}", row)
        own_id = self._copy_id(source_id) if source_id and not copies else None
        if self._voided:
            return Newcomer(own_id or new_id(), None)
        standing = [each for each in found if not each.row.head.voided]
        if same := self._same_game(connection, standing, external_id, is_exported=bool(own_id)):
            return same
        key_is_free = all(each.import_key != self.key for each in standing)
        return Newcomer(own_id or new_id(), self.key if key_is_free else None)

    def _same_game(
        self,
        connection: Connection,
        standing: list[Candidate],
        external_id: str | None,
        is_exported: bool,
    ) -> GameRow | None:
        for row, key in standing:
            if external_id is not None:
                if row.opening.external_id != external_id:
                    continue
                if key in self._keys or self._is_all_of(connection, row):
                    return row
                raise _taken(f"a game with the external id {external_id}", row)
            if is_exported and row.id == self._copy_id(row.id):
                continue  # It is the copy of another exported game, however alike the two are.
            if key in self._keys:
                return row
            alike = key is not None and key[:_HALF_KEY] in self._first_halves
            if alike and self._is_all_of(connection, row):
                return row
        return None

    def _is_all_of(self, connection: Connection, row: GameRow) -> bool:
        if row.head.version != len(self._events):
            return False
        ids = self._players_if_it_starts(connection, row)
        return ids is not None and self._player_ids == [
            player.id for player in players_of(connection, ids)
        ]

    def _is_the_start_of(self, connection: Connection, row: GameRow) -> bool:
        """Say whether a stored game starts as the record does. It may have gone on since."""
        ids = self._players_if_it_starts(connection, row)
        # A player who is erased, here or in the record, has no name to be told by.
        return ids is not None and all(
            written == stored.id or stored.name is None or written in self._nameless
            for written, stored in zip(self._player_ids, players_of(connection, ids), strict=True)
        )

    def _has_the_details_of(self, row: GameRow) -> bool:
        return all(getattr(self._table, name) == getattr(row.opening, name) for name in _DETAILS)

    def _players_if_it_starts(self, connection: Connection, row: GameRow) -> list[str] | None:
        if self._date not in (None, row.opening.played_on):
            return None
        # The answer must not tell a guess at a hosted game's hidden cards from the truth.
        sight = Sight() if row.opening.mode == "hosted" else EVERYTHING
        stored = (entry.event for entry in entries(connection, row.id, 1, len(self._events)))
        play, ids = _digest(_as_recorded(stored, sight))
        return ids if play == _digest(_as_recorded(self._events, sight))[0] else None

    def _copy_id(self, source_id: str) -> str:
        return source_id[:_KEPT] + self._keyed(source_id[:_KEPT].encode())[:4].hex()

    def _keyed(self, message: bytes) -> bytes:
        return hmac.digest(self._club.secret, b"import\n" + message, "sha256")[:_HALF_KEY]


def _digest(events: Iterable[Event]) -> tuple[bytes, list[str]]:
    """Hash a game's terms and play but not its players, whose ids are given in order of arrival."""
    digest, players = sha256(), dict[str, int]()
    for event in events:
        body = event_to_json(event)
        if type(event) is Opened:
            players = {player: seat for seat, player in enumerate(event.players)}
            body = {"seats": len(players), **{name: body[name] for name in _TERMS}}
        elif type(event) is Joined:
            body["player"] = players.setdefault(event.player, len(players))
        digest.update(canonical(body))
    return digest.digest(), list(players)


def _as_written(events: Iterable[Event], record: Record) -> Iterator[Event]:
    """Leave out each hand that a ruling took from its dispute, as older import keys do."""
    rulings = (move for move in record.moves if type(move) is Ruling)
    for event in events:
        if type(event) is Ruled and next(rulings).hand is None:
            event = _less_its_disputes_hand(event)
        yield event


def _less_its_disputes_hand(ruling: Ruled) -> Ruled:
    # A revoke or a misdeal has always been stored with its hand.
    keeps_it = ruling.dispute is None or ruling.kind in ("revoke", "misdeal")
    return ruling if keeps_it else replace(ruling, hand=None)


def _is_erased(player: Player) -> bool:
    return (player.id or "").startswith(ERASED)


def _as_recorded(events: Iterable[Event], sight: Sight) -> Iterator[Event]:
    for event in events:
        if type(event) is Dealt:
            event = replace(event, cut=None, seed=None, next_commitment=None)
        elif type(event) is Reseeded:
            event = replace(event, next_commitment=None)
        elif type(event) is Ruled:
            event = _less_its_disputes_hand(event)
        yield seen(event, sight)


def _taken(what: str, row: GameRow) -> Problem:
    detail = (
        f"The club already has {what}, and it differs from this record. "
        f"To replace it, have a referee rule game {row.id} void first."
    )
    return Problem("external_id_taken", detail)


def candidates(
    connection: Connection,
    club_id: str,
    ids: tuple[str, str] | None,
    external_id: str | None,
    key_starts: list[bytes],
) -> list[Candidate]:
    """Find the club's games that a record could be a copy of: those with an id in the range `ids`,
    and those, not void, that have the external id or an import key with one of these starts.
    """
    standing = "NOT voided AND"
    wanted: list[tuple[str, Sequence[object]]] = [
        (f"{standing} import_key BETWEEN %s AND %s", (start, start + b"\xff" * 32))
        for start in key_starts
    ]
    if ids:
        wanted.append(("id BETWEEN %s AND %s", ids))
    if external_id is not None:
        wanted.append((f"{standing} external_id = %s", [external_id]))
    # There is seldom a match, so this query is kept plain, and the rows are read afterwards.
    query = " UNION ".join(
        f"SELECT id, import_key FROM games WHERE club_id = %s AND {test}" for test, _ in wanted
    )
    found = connection.execute(query, [v for _, values in wanted for v in (club_id, *values)])
    return [
        Candidate(row, key)
        for game_id, key in sorted(found.fetchall())
        if (row := find_game(connection, game_id))
    ]

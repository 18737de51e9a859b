"""Importing records: judge first, then store whatever the club does not have yet."""

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Final, NamedTuple, cast

from lanterloo.domain.limits import MAX_SEATS
from lanterloo.domain.moves import Join, Ruling
from lanterloo.domain.record import Record
from lanterloo.domain.referee.audit import Reading, Verdict
from lanterloo.domain.refusal import Refusal
from lanterloo.domain.table import Player, meant_by

from ..access.callers import OPERATOR, Caller
from ..context import Service
from ..db.idempotency import Idempotency, recall, remember
from ..db.races import Raced, until_unraced
from ..db.sessions import Connection
from ..errors import Problem
from ..games.answers import GameState, game_state, place
from ..games.limits import check_hand_is_not_endless
from ..games.opening import seated
from ..games.reading import read_state
from ..log.chain import timestamp
from ..log.games import GameRow, insert_game, new_game
from ..log.reading import EVENTS_TO_A_PAGE, links
from ..log.receipts import Receipt, SigningKey
from ..log.store import Draft, opening_step
from ..players.roster import Roster
from ..players.schemas import PlayerName, player_name, refused
from ..players.sql import players_of
from .duplicates import Fingerprint, Newcomer
from .schemas import Written

# Each player that a record names costs a query. With retracted joins they can outnumber the seats.
_MOST_MENTIONS: Final = 1000


class ImportedGame(GameState):
    created: Annotated[bool, "False if the club had the game already."]
    created_players: Annotated[list[PlayerName], "The players that this request made."]
    receipt: Annotated[Receipt | None, "Null in a dry run."]


class _RememberedImport(NamedTuple):
    """The outcome of one import: enough to answer a repeat of the request."""

    game: str
    version: int
    is_new: bool
    created: list[str]


class Import(NamedTuple):
    """A record that has been judged fit to store, and the game that it is or will be."""

    verdict: Verdict
    seated: list[Player]
    row: GameRow
    draft: Draft | None = None  # None if the club has the game
    import_key: bytes | None = None
    created: Sequence[Player] = ()

    def outcome(self) -> _RememberedImport:
        version = self.draft.state.version if self.draft else self.row.head.version
        return _RememberedImport(
            self.row.id, version, bool(self.draft), [str(p.id) for p in self.created]
        )


class Importer:
    """Takes records into a club. A dry run judges them in the same way, but stores nothing."""

    def __init__(self, service: Service, caller: Caller, *, dry_run: bool = False) -> None:
        self._service = service
        self._caller = caller
        self._dry_run = dry_run
        # A dry run must remember the players and games that a real one would find stored.
        self._roster = Roster(caller.club.id)
        self._rehearsed: dict[object, bytes] = {}

    def take(self, records: Sequence[Written], once: Idempotency | None = None) -> list[Import]:
        """Judge some records, and store all that are new or none of them.

        Raises Raced if another request stored one of the games, or changed a player, meanwhile.
        """
        if self._dry_run:
            return [self._judge(written, self._roster) for written in records]
        roster = Roster(self._caller.club.id)
        imports = [self._judge(written, roster) for written in records]
        self._store(imports, roster, once)
        return imports

    def _judge(self, written: Written, roster: Roster) -> Import:
        """Judge a record, holding no connection while that takes. Only a new game adds players."""
        record, club, connect = written.record, self._caller.club, self._service.database.connection
        if self._caller.role != "referee" and Ruling in map(type, record.moves):
            detail = "This record holds a ruling, so only a referee key imports it."
            raise Problem("forbidden", detail)
        mentions, planned, draft = _mentions(record), len(roster.created), self._service.log.draft()
        try:
            with connect() as connection:
                ours = {
                    each: roster.adopt(connection, each, club.secret) for each in mentions.values()
                }
            reading = Reading(
                _with_players(record, {m: ours[first] for m, first in mentions.items()})
            )
            verdict = _follow(reading, draft, self._caller)
            state, events = verdict.state, [entry.event for entry in draft.entries]
            fingerprint = Fingerprint(club, record, events, ours, state.voided)
            found = self._look_up(fingerprint, written, roster)
            players = reading.players[: len(state.players)]
            if isinstance(found, GameRow):
                roster.forget(planned)
                return Import(verdict, players, found)
            row = new_game(found.id, club.id, os.urandom(32), state)
            if self._dry_run and self._was_rehearsed(written, fingerprint.key, state.voided):
                roster.forget(planned)
                return Import(verdict, players, row)
        except Exception:
            roster.forget(planned)
            raise
        return Import(verdict, players, row, draft, found.import_key, roster.created[planned:])

    def _look_up(
        self, fingerprint: Fingerprint, written: Written, roster: Roster
    ) -> GameRow | Newcomer:
        with self._service.database.connection() as connection:
            try:
                return fingerprint.look_up(connection, written.source_id)
            except Problem:
                # The players seem to differ if a twin has just stored the ones that were to be new.
                roster.confirm(connection)
                raise

    def _was_rehearsed(self, written: Written, key: bytes, voided: bool) -> bool:
        """Say whether this dry run has met the game before, and note it if not."""
        external_id = written.record.table.external_id
        # A void game leaves its external id free for the one that replaced it.
        identity = written.source_id or ((external_id, key) if voided else external_id) or key
        if identity not in self._rehearsed:
            self._rehearsed[identity] = self._rehearsed[key] = key
            return False
        if self._rehearsed[identity] != key:
            detail = f"An earlier record has the id {identity!s} too, and differs from this one."
            raise Problem("external_id_taken", detail)
        return True

    def _store(self, imports: list[Import], roster: Roster, once: Idempotency | None) -> None:
        new = [(each, each.draft) for each in imports if each.draft]
        if not new and not once:
            return
        storing = self._service.database.storing(self._caller.club.id)
        with storing as connection, connection.transaction():
            if len(new) > 1 or any(len(draft.entries) > EVENTS_TO_A_PAGE for _, draft in new):
                outwait_twins(connection)
            remember(connection, once, {"games": [list(each.outcome()) for each in imports]})
            # Store in date order, or two score sheets that share evenings could deadlock.
            for each, draft in sorted(new, key=lambda pair: str(pair[0].row.opening.played_on)):
                if not insert_game(connection, each.row, each.import_key):
                    raise Raced
                self._service.log.append(connection, each.row, draft)
            if new:
                roster.commit(connection)


def import_records(
    service: Service,
    caller: Caller,
    records: Sequence[Written],
    once: Idempotency | None = None,
    *,
    dry_run: bool = False,
) -> list[ImportedGame]:
    """Import the records of one request, all or nothing, and give the answer for each."""
    key = None if dry_run else service.signer.key()

    def attempt() -> list[ImportedGame]:
        with service.database.connection() as connection:
            first = recall(connection, once)
        if first:
            return [
                _stored_answer(service, caller, key, _RememberedImport(*each))
                for each in first["games"]
            ]
        imports = Importer(service, caller, dry_run=dry_run).take(records, once)
        return [
            _rehearsed_answer(each, imports)
            if dry_run and each.draft
            else _stored_answer(service, caller, key, each.outcome())
            for each in imports
        ]

    return until_unraced(attempt)


def _stored_answer(
    service: Service, caller: Caller, key: SigningKey | None, outcome: _RememberedImport
) -> ImportedGame:
    state = read_state(service, caller, outcome.game, None, outcome.version)
    with service.database.connection() as connection:
        created = players_of(connection, outcome.created)
        [head] = links(connection, outcome.game, outcome.version, outcome.version)
    receipt = key.receipt(outcome.game, head.version, head.hash) if key else None
    return _answer(state, outcome.is_new, created, receipt)


def _rehearsed_answer(judged: Import, imports: list[Import]) -> ImportedGame:
    """Give what a real import would answer, less the ids of whatever it would make."""
    unmade = {player: Player(player.name) for each in imports for player in each.created}
    players = [unmade.get(player, player) for player in judged.seated]
    state = game_state(None, judged.verdict.state, players, timestamp())
    return _answer(state, True, [unmade[player] for player in judged.created], None)


def _answer(
    state: GameState, is_new: bool, created: list[Player], receipt: Receipt | None
) -> ImportedGame:
    more = {"created": is_new, "created_players": [*map(player_name, created)], "receipt": receipt}
    return cast("ImportedGame", {**state, **more})


def _mentions(record: Record) -> dict[Player, Player]:
    """Map each way that the record writes a player to the way that it first wrote that one."""
    joins = (move.player for move in record.moves if type(move) is Join)
    written = dict.fromkeys([*record.table.players, *joins])
    if len(written) > _MOST_MENTIONS:
        raise Problem("too_large", f"A game has at most {MAX_SEATS} seats.")
    first: dict[Player, Player] = {}
    known: dict[str, set[Player]] = defaultdict(set)  # by each key that could mean them
    for player in written:
        meant = [] if player in record.table.players else meant_by(player, known[player.key])
        first[player] = one = meant[0] if len(meant) == 1 else player
        known[one.key].add(one)
        known[Player(str(one)).key].add(one)
    return first


def _with_players(record: Record, ours: dict[Player, Player]) -> Record:
    moves = [
        replace(move, player=ours[move.player]) if type(move) is Join else move
        for move in record.moves
    ]
    return Record(seated(record.table, ours.__getitem__), tuple(moves), record.lines)


def _follow(reading: Reading, draft: Draft, caller: Caller) -> Verdict:
    """Add a record's events to `draft`, or refuse a record that is invalid or wrongly settled."""
    draft.add([opening_step(reading.game.state)], caller.author)
    at: dict[str, Any]
    for steps, move in zip(reading.by_move(), reading.record.moves, strict=False):
        draft.add(steps, caller.author)
        if caller.id == OPERATOR:  # A command can move a game that was stored before the limit.
            continue
        try:
            check_hand_is_not_endless(reading.game, move, 1)
        except Refusal as refusal:
            at = dict(place(reading.place_of(draft.state.version)))
            raise refused(refusal, reading.players, **at) from None
    if error := reading.error:
        at = dict(place(error.event))
        raise refused(error.refusal, reading.players, **at)
    for wrong in reading.wrong_settlements:
        at = dict(place(wrong.event))
        raise Problem("wrong_settlement", wrong.detail, claimed=wrong.claimed, due=wrong.due, **at)
    return reading.verdict()


def outwait_twins(connection: Connection) -> None:
    """Let this transaction wait for locks without limit: a rival may be storing a long record."""
    connection.execute("SET LOCAL lock_timeout = 0")

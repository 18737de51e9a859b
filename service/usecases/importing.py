"""Importing records: judge first, then store whatever the club does not have yet."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Annotated, Any, NamedTuple, cast

from lanterloo.domain.audit import Reading, Verdict
from lanterloo.domain.events import Event, Settled
from lanterloo.domain.findings import Place, WrongSettlement
from lanterloo.domain.moves import Join, Ruling
from lanterloo.domain.players import Player, name_key
from lanterloo.domain.record import Record

from ..errors import Problem
from ..ids import timestamp
from ..proof.chain import Entry, genesis, new_entry
from ..proof.receipts import Receipt
from ..shapes import verdicts
from ..shapes.players import PlayerName, player_name
from ..shapes.records import Written
from ..shapes.states import GameState, game_state
from ..storage import log
from ..storage.database import Connection
from ..storage.derived import Derived
from ..storage.games import GameRow, head_of, insert_game
from ..storage.idempotency import Idempotency, Raced, recall, remember
from ..storage.imports import set_head_hash
from .access import Asked, Caller
from .reading import viewed_state
from .recognising import Likeness, Newcomer
from .retrying import until_unraced
from .roster import Roster, players_of, refused
from .service import Service


class ImportedGame(GameState):
    created: Annotated[bool, "False if the club had the game already."]
    created_players: Annotated[list[PlayerName], "The players that this request made."]
    receipt: Annotated[Receipt | None, "Null in a dry run."]


class Import(NamedTuple):
    """A record that has been judged fit to store, and what is to become of it."""

    verdict: Verdict
    events: list[Event]
    derived: Derived
    players: dict[str, Player]  # by id
    key: bytes
    place: GameRow | Newcomer
    created: list[Player]

    @property
    def is_new(self) -> bool:
        return isinstance(self.place, Newcomer)


def import_records(
    service: Service,
    caller: Caller,
    records: Sequence[Written],
    request: Idempotency | None = None,
    dry_run: bool = False,
) -> list[ImportedGame]:
    """All or nothing."""
    key = service.signer.key()
    with service.database.connection() as connection:
        earlier = recall(connection, request)
    if dry_run:
        roster = Roster(caller.club.id)
        imports = [judge_import(service, caller, roster, written) for written in records]
        outcome = earlier or _outcome(imports)
    elif earlier:
        imports, outcome = [], earlier
    else:
        imports, outcome = store_records(service, caller, records, request)
    answers, made = [], set[str]()
    for number, (game_id, version, is_new, created) in enumerate(outcome["games"]):
        judged = imports[number] if imports else None
        with service.database.connection() as connection:
            if judged and dry_run and judged.is_new and not earlier:
                state = judged.verdict.state
                seated = [judged.players[each] for each in state.players]
                answer = cast("ImportedGame", game_state(None, state, seated, timestamp()))
                players = judged.created
            else:
                _, stored = viewed_state(connection, caller, game_id, Asked(), version)
                answer, players = cast("ImportedGame", stored), players_of(connection, created)
            answer["receipt"] = None
            if not dry_run:
                [head] = log.entries(connection, game_id, version, version)
                answer["receipt"] = key.receipt(game_id, version, head.hash)
        answer["created"] = is_new
        answer["created_players"] = [player_name(each) for each in players if each.id not in made]
        made.update(created)
        answers.append(answer)
    return answers


def store_records(
    service: Service, caller: Caller, records: Sequence[Written], request: Idempotency | None = None
) -> tuple[list[Import], dict[str, Any]]:
    def attempt() -> tuple[list[Import], dict[str, Any]]:
        roster = Roster(caller.club.id)
        imports = [judge_import(service, caller, roster, written) for written in records]
        outcome = _outcome(imports)
        with service.database.connection() as connection:
            if earlier := recall(connection, request):
                return [], earlier
            new = [each for each in imports if each.is_new]
            if new or request:
                with connection.transaction():
                    remember(connection, request, outcome)
                    _store(connection, caller, roster, new)
        return imports, outcome

    return until_unraced(attempt)


def judge_import(service: Service, caller: Caller, roster: Roster, written: Written) -> Import:
    """Stores nothing, and holds no connection while it judges."""
    record, club = written.record, caller.club
    if caller.role != "referee" and any(type(move) is Ruling for move in record.moves):
        raise Problem("forbidden", "This record holds a ruling, so only a referee key imports it.")
    as_written = _everybody(record)
    with service.database.connection() as connection:
        ours = {each: roster.adopt(connection, each, club.secret) for each in as_written.values()}
    reading = Reading(_seated(record, {alias: ours[each] for alias, each in as_written.items()}))
    opening = reading.game.state.opening
    events: list[Event] = [opening]
    derived = Derived(opening)
    for step in reading.steps():
        events.append(step.event)
        derived.add(step)
    verdict = reading.verdict()
    _check_fit_to_store(verdict, reading.players)

    day = opening.played_on if record.table.played_on else None
    likeness = Likeness(club, events, list(ours), day, verdict.state.voided)
    with service.database.connection() as connection:
        place = likeness.look_up(connection, opening.external_id, written.source_id)
    players = {str(player.id): player for player in ours.values()}
    is_new = isinstance(place, Newcomer)
    created = [each for each in roster.created if is_new and each.id in players]
    return Import(verdict, events, derived, players, likeness.key, place, created)


def _everybody(record: Record) -> dict[Player, Player]:
    """Each player that the record mentions, and the mention that first brought them in."""
    first = {player: player for player in record.table.players}
    for move in record.moves:
        if type(move) is Join and (player := move.player) not in first:
            known = set(first.values())
            same = [each for each in known if each.key == player.key]
            if not same and player == Player(player.name):
                same = [each for each in known if name_key(str(each)) == name_key(str(player))]
            first[player] = same[0] if len(same) == 1 else player
    return first


def _seated(record: Record, ours: dict[Player, Player]) -> Record:
    """The record with the club's own players in it, and a date."""
    table = replace(
        record.table,
        players=tuple(ours[player] for player in record.table.players),
        played_on=record.table.played_on or datetime.now(UTC).date(),
    )
    moves = [
        replace(move, player=ours[move.player]) if type(move) is Join else move
        for move in record.moves
    ]
    return Record(table, tuple(moves), record.lines)


def _check_fit_to_store(verdict: Verdict, players: list[Player]) -> None:
    if verdict.error:
        raise refused(verdict.error.refusal, players, **_at(verdict.error.event))
    for wrong in verdict.findings:
        if isinstance(wrong, WrongSettlement):
            facts = {"claimed": wrong.claimed, "due": wrong.due, **_at(wrong.event)}
            raise Problem("wrong_settlement", wrong.detail, **facts)


def _at(place: Place) -> dict[str, Any]:
    return dict(verdicts.place(place))


def _outcome(imports: list[Import]) -> dict[str, Any]:
    return {
        "games": [
            (
                each.place.id,
                each.place.head.version if isinstance(each.place, GameRow) else len(each.events),
                each.is_new,
                [player.id for player in each.created],
            )
            for each in imports
        ]
    }


def _store(connection: Connection, caller: Caller, roster: Roster, new: list[Import]) -> None:
    rows = []
    # In one order, or two sheets that share evenings could each wait for the other.
    for each in sorted(new, key=lambda each: str(each.verdict.state.opening.played_on)):
        game_id, import_key = cast("Newcomer", each.place)
        state = each.verdict.state
        head = head_of(state, genesis(game_id))
        row = GameRow(game_id, caller.club.id, os.urandom(32), [], state.opening, head)
        if not insert_game(connection, row, import_key):
            raise Raced
        chain = _Chain(game_id, caller.signature, each.events)
        log.copy_entries(connection, game_id, chain)
        set_head_hash(connection, game_id, chain.hash)
        rows.append((each.derived, row._replace(head=head._replace(hash=chain.hash))))
    if rows:
        roster.commit(connection)
    for derived, row in rows:
        derived.write(connection, row)


class _Chain:
    """Hashes each event as it is sent, so that a long log is never in memory whole."""

    def __init__(self, game_id: str, author: str, events: list[Event]) -> None:
        self.hash = genesis(game_id)
        self._author = author
        self._events = events

    def __iter__(self) -> Iterator[Entry]:
        now = timestamp()
        for version, event in enumerate(self._events, 1):
            by = "service" if type(event) is Settled and event.how != "flush" else self._author
            entry = new_entry(self.hash, version, now, by, event)
            self.hash = entry.hash
            yield entry

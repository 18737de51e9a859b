"""Importing records: judge each, find whether the club has its game, and plan what to store."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated, NamedTuple, cast

from lanterloo.domain.evolve import opening_state
from lanterloo.domain.moves import Close, needs_a_referee
from lanterloo.domain.notices import Notice
from lanterloo.domain.refusal import listed

from ..access.callers import REFEREES, Caller
from ..context import Service
from ..db.idempotency import Idempotency, recall, remember
from ..db.races import Raced, until_unraced
from ..db.sessions import Connection
from ..errors import Problem
from ..log.games import GameRow, new_game
from ..log.store import Draft
from ..players.roster import Roster
from .comparing import Comparison, compare
from .correcting import HOSTED, check_terms, correction, past_mending
from .duplicates import Fingerprint, Match, Matcher, Newcomer, likeness
from .files import FAILURES, Failure
from .judging import Judged, judge
from .later_members import AWAY_AFTER_ALL, later_members, without_seats
from .plans import CorrectedGame, Plan, carry_out, store, with_its_players
from .resemblance import like_another_game
from .schemas import Written


class ImportOptions(NamedTuple):
    update: bool = False  # extend or correct a game that the club has
    close: bool = False
    dry_run: bool = False


class ImportedGame(CorrectedGame):
    created: Annotated[bool, "Whether the game is new to the club."]


class Importer:
    """Takes records into a club. A dry run judges them in the same way, but stores nothing."""

    def __init__(
        self, service: Service, caller: Caller, options: ImportOptions | None = None
    ) -> None:
        self._service = service
        self._caller = caller
        self.options = options or ImportOptions()
        # A dry run must remember the players and games that a real one would find stored.
        self._roster = Roster(caller.club.id)
        self._rehearsed: dict[object, bytes] = {}
        self.begin_file()

    def begin_file(self) -> None:
        """Say that the records to come are of another file, which may have the same games again."""
        self.matcher = Matcher(self._service.log, self._caller.club, self.options.update)
        self._alike_so_far = Counter[object]()

    def take(self, records: Sequence[Written], once: Idempotency | None = None) -> list[Plan]:
        """Judge some records, and store all that they change or none of it.

        Raises Raced if another request changed one of the games, or a player, meanwhile.
        """
        roster = self._roster if self.options.dry_run else Roster(self._caller.club.id)
        planned = [self._plan(written, roster) for written in records]
        plans = [plan for plan, _ in planned]
        try:
            if not self.options.dry_run:
                store(self._service, self._caller, plans, roster, once)
        except Raced:
            for plan, mark in reversed(planned):
                self.matcher.unnote(plan.row.id, plan.judged, mark)
            raise
        return plans

    def _plan(self, written: Written, roster: Roster) -> tuple[Plan, Fingerprint]:
        if not self.options.update:
            self._check_may_import(written)
        planned, draft = len(roster.created), self._service.log.draft()
        try:
            judged = judge(self._service, self._caller, written, roster, draft)
            mark = Fingerprint(self._caller.club, judged)
            with self._service.database.connection() as connection:
                found = self.matcher.find(connection, judged, mark, roster)
            if isinstance(found, Match) and (away := self._later_members(found, judged)):
                roster.forget(planned)
                plan, mark = self._plan(without_seats(written, away), roster)
                return plan._replace(remarks=[*plan.remarks, AWAY_AFTER_ALL]), mark
            with self._service.database.connection() as connection:
                if isinstance(found, Newcomer):
                    plan = self._new(judged, found, draft, self.matcher.keys_of(mark)[0])
                else:
                    plan = self._known(connection, judged, found, roster)
                plan = with_its_players(connection, self._closed(plan), roster, planned)
        except Exception as error:
            roster.forget(planned)
            if not isinstance(error, Raced):
                self.matcher.lose_the_order(written)
            raise
        self.matcher.note(plan.row.id, judged, mark)
        return plan, mark

    def _later_members(self, match: Match, judged: Judged) -> list[int]:
        if not (self.options.update and judged.written.on_a_sheet):
            return []
        with self._service.database.connection() as connection:
            return later_members(connection, match.row, judged)

    def _check_may_import(self, written: Written) -> None:
        if self._caller.role not in REFEREES and any(map(needs_a_referee, written.record.moves)):
            detail = (
                "This record holds a ruling, a correction or an amended seat, so only a referee "
                "key imports it."
            )
            raise Problem("forbidden", detail)

    def _new(self, judged: Judged, new: Newcomer, draft: Draft, key: bytes) -> Plan:
        self._check_may_import(judged.written)
        state, game = judged.state, judged.reading.game
        row = new_game(new.id, self._caller.club.id, os.urandom(32), state)
        if self.options.dry_run and self._was_rehearsed(judged, key):
            return Plan(judged, row, state, game, self._service.log.draft())
        remarks = [*like_another_game(new.like)]
        return Plan(
            judged, row, opening_state(state.opening), game, draft, 0, remarks, new.import_key
        )

    def _known(self, connection: Connection, judged: Judged, match: Match, roster: Roster) -> Plan:
        row, found = match.row, match.comparison
        if self.options.update and row.opening.mode == "recorded":
            check_terms(row, found)
            wanted = _as_an_update(found)
            if wanted.has_more_play and self.matcher.has_matched(row.id):
                detail = f"An earlier record of this file is game {row.id} too, and the two differ."
                raise Problem("external_id_taken", detail)
        elif self._is_as_stored(connection, judged, match):
            wanted = _nothing_of(found)
        else:
            # The players seem to differ if a twin has just stored the ones that were to be new.
            roster.confirm(connection)
            raise _taken(judged, match)
        plan = correction(connection, self._service.log, self._caller, row, judged, wanted)
        if row.opening.mode == "hosted":
            return plan
        remarks = *_left_undone(row.id, found, wanted), *_undone_amends(row, wanted)
        return plan._replace(remarks=[*plan.remarks, *remarks])

    def _is_as_stored(self, connection: Connection, judged: Judged, match: Match) -> bool:
        """Say whether a record is its match, or an old copy, as strictly as its ids call for."""
        row, by, found = match
        if by == "likeness":
            return row.opening.mode == "recorded" or found.adds_nothing
        if by == "external_id":
            return found.adds_nothing and "played_on" not in found.details
        if found.adds_nothing and not found.term and not found.details:
            return True
        # An export is the game as it once was, even if that has since been amended or retracted.
        then = self._service.log.read(connection, row, len(judged.events)).state
        found = compare(connection, row, then, judged)
        return found.adds_nothing and not found.term and not found.details

    def _closed(self, plan: Plan) -> Plan:
        """Close the plan's game if that is asked for, or else point out one that is left open."""
        if plan.game.state.closed or plan.row.opening.mode == "hosted" or plan.is_rehearsed:
            return plan
        if self.options.close:
            plan.draft.add(plan.game.make(Close()), self._caller.author)
        elif plan.judged.written.on_a_sheet or plan.before.closed:
            detail = (
                "The game is left open, so nobody has won it and it is not settled up. "
                "Import it with `close` to end it."
            )
            return plan._replace(remarks=[*plan.remarks, Notice("left_open", detail)])
        return plan

    def _was_rehearsed(self, judged: Judged, key: bytes) -> bool:
        """Say whether this dry run has met the game before, and note it if not."""
        written, external_id = judged.written, judged.written.record.table.external_id
        # A void game leaves its external id free for the one that replaced it.
        named = (external_id, key) if judged.state.voided else external_id
        identity: object = written.source_id or named or key
        self._alike_so_far[alike := likeness(written)] += 1
        if self.options.update and identity == key and key not in self._rehearsed:
            identity = alike, self._alike_so_far[alike]
        if identity not in self._rehearsed:
            self._rehearsed[identity] = self._rehearsed[key] = key
            return False
        if self._rehearsed[identity] != key and not self.options.update:
            detail = f"An earlier record has the id {identity!s} too, and differs from this one."
            raise Problem("external_id_taken", detail)
        return True


def _nothing_of(found: Comparison) -> Comparison:
    return found._replace(unsaid=[], new_moves=[], players=[], reseats=False, details={})


def _as_an_update(found: Comparison) -> Comparison:
    """Give the part of a comparison that an update acts on. It never cuts a game short."""
    if found.new_moves:
        return found
    return _nothing_of(found) if found.has_more_play else found._replace(unsaid=[])


def _left_undone(game_id: str, found: Comparison, wanted: Comparison) -> Iterator[Notice]:
    """Point out whatever a record says that its game will not."""
    differences = [
        *(["moves"] if found.new_moves != wanted.new_moves else []),
        *(["players"] if found.reseats != wanted.reseats else []),
        *(name for name in found.details if name not in wanted.details),
    ]
    if not found.new_moves and found.has_more_play:
        detail = (
            f"Game {game_id} goes on after this record ends, so this is taken for an old copy. To "
            "drop the game's last moves, send the record to the game with PUT and If-Match."
        )
        yield Notice("passed_over", detail)
    elif differences:
        detail = (
            f"This record is game {game_id}, which now differs from it in its "
            f"{listed(differences)}. To make the game say what the record does, use `update`."
        )
        yield Notice("passed_over", detail)


def _undone_amends(row: GameRow, wanted: Comparison) -> Iterator[Notice]:
    """Point out what an update changes that someone may have put right by hand."""
    first, now = row.opening.details._asdict(), row.details._asdict()
    changed = [name for name in wanted.details if first[name] != now[name]]
    if changed := ["players"] * wanted.reseats + changed:
        detail = (
            f"The record is taken to be right about the game's {listed(changed)}, whatever was "
            "amended before. If it is not, mend the record and import it again."
        )
        yield Notice("assumed", detail)


def _taken(judged: Judged, match: Match) -> Problem:
    row, by, found = match
    what = {
        "external_id": f"a game with the external id {row.opening.external_id}",
        "id": f"a copy of the exported game {judged.written.source_id}",
        "likeness": "a game with this date, these rules and these players",
    }[by]
    if row.opening.mode == "hosted":
        way_out = f"{HOSTED} If this is another game, give it an external_id of its own."
    elif found.term:
        way_out = past_mending(found.term)
    else:
        way_out = f"To make game {row.id} say what the record does, import it with `update`."
    detail = f"The club already has {what}, and it differs from this record. {way_out}"
    return Problem("external_id_taken", detail)


def import_records(
    service: Service,
    caller: Caller,
    records: Sequence[Written],
    options: ImportOptions,
    once: Idempotency | None = None,
) -> list[ImportedGame]:
    """Import one record or the games of one score sheet, all or nothing, and answer for each."""

    def attempt() -> list[Plan]:
        importer = Importer(service, caller, options)
        importer.matcher.foresee(records)
        return importer.take(records, once)

    return _imported(carry_out(service, caller, records, attempt, once, options.dry_run))


def import_batch(
    service: Service,
    caller: Caller,
    records: Sequence[Written | Failure],
    options: ImportOptions,
    once: Idempotency | None,
) -> Iterator[ImportedGame | Failure]:
    """Import many records, each standing or falling alone, and give what came of each."""
    until_unraced(partial(_claim, service, caller, once))
    importer = Importer(service, caller, options)
    importer.matcher.foresee(each for each in records if isinstance(each, Written))
    for number, written in enumerate(records):
        if not isinstance(written, Written):
            yield written
            continue
        its_own = once and once.of_part(number)
        attempt = partial(importer.take, [written], its_own)
        try:
            [game] = _imported(
                carry_out(service, caller, [written], attempt, its_own, options.dry_run)
            )
        except FAILURES as failure:
            yield failure.with_traceback(None)  # That would keep the judged record alive.
        else:
            importer.matcher.rule_out(str(game["id"]))
            yield game


def _claim(service: Service, caller: Caller, once: Idempotency | None) -> None:
    """Tie an idempotency key to its body, so that another body is refused before any is stored."""
    if once:
        with service.database.storing(caller.club.id) as connection:
            if recall(connection, once) is None:
                remember(connection, once, {})


def _imported(answers: list[tuple[CorrectedGame, bool]]) -> list[ImportedGame]:
    return [cast("ImportedGame", {**game, "created": is_new}) for game, is_new in answers]

"""Making a stored game say what a record says, by appending to its log."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, Final

from lanterloo.domain import events
from lanterloo.domain.events import Amended, Event, Joined
from lanterloo.domain.game import Game, Step
from lanterloo.domain.limits import MAX_EVENTS
from lanterloo.domain.moves import Retract
from lanterloo.domain.notices import Notice
from lanterloo.domain.record import table_from
from lanterloo.domain.refusal import Refusal, counted
from lanterloo.domain.table import Table

from ..access.callers import OPERATOR, REFEREES, Caller, own_game
from ..context import Service
from ..db.idempotency import Idempotency
from ..db.sessions import Connection
from ..errors import Problem
from ..games.answers import place
from ..games.limits import check_hand_is_not_endless
from ..games.moves import check_if_match, check_may_be_restored
from ..log.games import GameRow, seated_ids
from ..log.reading import LATEST, standing_entries
from ..log.store import Log
from ..players.roster import Roster
from ..players.sql import players_of
from .comparing import Comparison, compare, renumbered
from .judging import Judged, judge
from .plans import CorrectedGame, Plan, carry_out, store, with_its_players
from .schemas import Written

HOSTED: Final = "A hosted game is dealt by the service, and no record can change it."

_TERMS_IN_WORDS: Final = {
    "players": "the number of seats that it opens with",
    "pool": "its opening pool",
    "rules": "its rules",
}


def terms_of(row: GameRow) -> Table:
    """Give a table with only what no move can change in a game, which a sheet does not say."""
    table = table_from(row.opening, ())
    return replace(table, title=None, played_on=None, tags=(), public=False, external_id=None)


def put_record(
    service: Service,
    caller: Caller,
    game_id: str,
    written: Written,
    if_match: frozenset[int] | None,
    once: Idempotency | None,
    dry_run: bool,
) -> CorrectedGame:
    """Bring a game into line with a record. Only with `if_match` may that undo anything."""

    def attempt() -> list[Plan]:
        with service.database.connection() as connection:
            seated = players_of(connection, seated_ids(connection, game_id))
        roster = Roster(caller.club.id, preferred=seated)
        judged = judge(service, caller, written, roster)
        with service.database.connection() as connection:
            row = own_game(connection, caller, game_id)
            check_if_match(if_match, row.head.version)
            stored, has_the_etag = service.log.read(connection, row).state, if_match is not None
            found = compare(connection, row, stored, judged, strictly=has_the_etag)
            found = _as_far_as_allowed(row, found, has_the_etag)
            plan = correction(connection, service.log, caller, row, judged, found)
            plan = with_its_players(connection, plan, roster, 0)
        if not dry_run:
            store(service, caller, [plan], roster, once)
        return [plan]

    [(answer, _)] = carry_out(service, caller, [written], attempt, once, dry_run)
    return answer


def _as_far_as_allowed(row: GameRow, found: Comparison, has_the_etag: bool) -> Comparison:
    """Refuse a record that may not be put, and keep an old copy from retracting anything."""
    if not has_the_etag and not found.new_moves:
        found = found._replace(unsaid=[])
    if row.opening.mode == "hosted":
        if found.term or found.unsaid or found.new_moves or found.reseats or found.details:
            raise Problem("different_game", f"This record differs from the game. {HOSTED}")
        return found
    check_terms(row, found)
    if has_the_etag:
        return found
    facts: dict[str, Any]
    if found.parts_ways and found.first_new:
        facts = dict(place(found.first_new))
        where = f"line {facts['line']}" if "line" in facts else f"move {facts['position']}"
    elif found.reseats or found.details:
        facts = {"field": "players" if found.reseats else next(iter(found.details))}
        where = f"its {facts['field']}"
    else:
        return found
    detail = (
        f"The record first differs from the game at {where}. To correct the game, send the record "
        "again with the ETag of the game's state as If-Match."
    )
    raise Problem("precondition_required", detail, **facts)


def check_terms(row: GameRow, found: Comparison) -> None:
    if found.term:
        detail = f"The record differs from game {row.id}. {past_mending(found.term)}"
        raise Problem("different_game", detail, field=found.term)


def past_mending(term: str) -> str:
    return (
        f"No move or `update` can change {_TERMS_IN_WORDS.get(term, f'its {term}')}. To replace "
        "the game, have a referee rule it void, and then import the record."
    )


def correction(
    connection: Connection,
    log: Log,
    caller: Caller,
    row: GameRow,
    judged: Judged,
    found: Comparison,
) -> Plan:
    """Plan the events that put right all that a comparison found.

    The game is read only from the hand of the first difference on.
    """
    to = found.unsaid[0].version - 1 if found.unsaid else LATEST
    loaded, draft = log.read(connection, row, back_to=to), log.draft()
    game = loaded.game()
    before, gone = game.state, Counter[type[Event]]()
    if found.reseats:
        _need_a_referee(caller, "changes who had a seat")
    if found.unsaid:
        draft.add(_retraction(game, caller, to, found.reseats), caller.author)
        undone = standing_entries(connection, row, to + 1, before.version)
        gone.update(type(entry.event) for entry in undone)
    for move in _events_to_add(game, judged, found):
        if isinstance(move[0], events.Ruled | events.Reseeded):
            _need_a_referee(caller, f"adds a {move[0].type}")
        draft.add([game.apply(event) for event in move], caller.author)
    if game.state.version > MAX_EVENTS and draft.entries:
        detail = f"A game holds at most {MAX_EVENTS:,} events, counting those retracted."
        raise Problem("too_large", detail)
    if caller.id != OPERATOR and (found.unsaid or found.details):  # These can recur without end.
        check_hand_is_not_endless(game, Retract(to), loaded.start.version)
    check_may_be_restored(connection, row, game.state)
    remarks = [*_losses(judged, found, gone), *_overridden(judged)]
    return Plan(judged, row, before, game, draft, gone.total(), remarks)


def _retraction(game: Game, caller: Caller, to: int, reseats: bool) -> list[Step]:
    """Retract as a scorer would, if that is allowed, and otherwise as a referee's correction."""
    if not reseats:
        with suppress(Refusal):
            return game.make(Retract(to))
    _need_a_referee(caller, "goes back more than two hands, or would retract a dispute or a ruling")
    return game.make(Retract(to, correction=True))


def _events_to_add(game: Game, judged: Judged, found: Comparison) -> Iterator[list[Event]]:
    """Give the events of each move that is wanted. Apply each before asking for the next.

    The record's were judged after the very moves that the game now has, so they stand as they are.
    """
    for seat, player in enumerate(found.players[: len(game.state.players)]):
        if game.state.players[seat] != player:
            yield [Amended(seat=seat, player=player)]
    if found.details:
        yield [Amended(**found.details)]
    versions = dict(found.versions)
    for move in found.new_moves:
        versions.update((at, game.state.version + n) for n, at in enumerate(move, 1))
        yield [
            replace(event, player=found.players[event.seat])
            if type(event := judged.events[at - 1]) is Joined
            else renumbered(event, versions)
            for at in move
        ]


def _losses(judged: Judged, found: Comparison, gone: Counter[type[Event]]) -> Iterator[Notice]:
    """Point out the disputes and rulings that are retracted and not stored again."""
    added = [type(judged.events[move[0] - 1]) for move in found.new_moves]
    for kind in (events.Disputed, events.Ruled):
        if (lost := gone[kind] - added.count(kind)) > 0:
            what = counted(lost, kind.type)
            yield Notice("passed_over", f"This retracts {what} that the record does not hold.")


def _overridden(judged: Judged) -> Iterator[Notice]:
    """Point out a heading that has been mended in vain, since an amend below it says otherwise."""
    first, last = judged.state.opening.details, judged.state.details
    for name, written, amended in zip(first._fields, first, last, strict=True):
        if written != amended and getattr(judged.written.record.table, name):
            detail = f"The record's {name} is passed over, since an amend in it gives another."
            yield Notice("passed_over", detail)


def _need_a_referee(caller: Caller, does: str) -> None:
    if caller.role not in REFEREES:
        raise Problem("forbidden", f"This record {does}, so only a referee key can store it.")

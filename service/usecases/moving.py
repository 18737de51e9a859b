"""Making moves: load the game, judge, and append if the game has not moved meanwhile."""

from contextlib import suppress
from typing import Any

from lanterloo.domain.game import Game, earliest_hand_end
from lanterloo.domain.moves import Retract
from lanterloo.domain.refusal import Refusal

from ..errors import Problem
from ..ids import timestamp
from ..proof.chain import new_entry
from ..storage import log
from ..storage.derived import Derived
from ..storage.derived_tables import Inserts
from ..storage.games import head_of, lock_game
from ..storage.idempotency import Idempotency, Raced
from ..storage.log import Loaded
from ..storage.pool import Connection
from .access import Asked, View, check_may_make, check_seat_exists, no_such_game, view_for
from .answering import Moved, answer_to
from .judging import Judge
from .recent import RecentGames
from .retrying import until_unraced
from .roster import Roster
from .service import Service
from .submissions import Outcome, Submission


def make_moves(service: Service, sent: Submission) -> Moved:
    key = service.signer.key()
    with service.database.connection() as connection:
        outcome = _guess(connection, sent, service.recent) or _load_and_attempt(connection, sent)
        answer = answer_to(connection, sent, outcome)
    if not sent.dry_run:
        head = outcome.entries[-1]
        answer["receipt"] = key.receipt(sent.game_id, head.version, head.hash)
        if turn := answer["turn"]:
            state = outcome.game.state
            row = outcome.loaded.row._replace(head=head_of(state, head.hash))
            service.recent.keep(Loaded(row, state, [], [turn["since"]], None))
    return answer


def _guess(connection: Connection, sent: Submission, recent: RecentGames) -> Outcome | None:
    """The outcome, if the game is still as this process left it and the moves are stored."""
    # A dry run has no append to prove the guess. The others need the events before the state.
    if sent.dry_run or sent.asked != Asked() or _retracts(sent):
        return None
    if loaded := recent.take(sent.game_id):
        with suppress(Raced, Problem):
            return _attempt(connection, sent, loaded, guessed=True)
    return None


def _load_and_attempt(connection: Connection, sent: Submission) -> Outcome:
    def attempt() -> Outcome:
        loaded = _load(connection, sent, request=sent.request)
        if _retracts(sent):
            reach = earliest_hand_end(Game(loaded.start, loaded.events).state)
            loaded = _load(connection, sent, request=sent.request, from_hand=reach)
        return _attempt(connection, sent, loaded, guessed=False)

    def attempt_in_turn() -> Outcome:
        with connection.transaction():
            lock_game(connection, sent.game_id)
            return attempt()

    try:
        return attempt()
    except Raced:
        # A loser queues for the game's lock, so that it cannot go on losing.
        return until_unraced(attempt_in_turn)


def _retracts(sent: Submission) -> bool:
    return Retract in map(type, sent.batch.moves)


def _attempt(connection: Connection, sent: Submission, loaded: Loaded, guessed: bool) -> Outcome:
    caller, moves = sent.caller, sent.batch.moves
    if not caller.belongs_to(loaded.row):
        raise no_such_game(caller)
    for move in moves:
        check_may_make(caller, move)
    view = view_for(caller, loaded.row, sent.asked)
    if sent.request and loaded.remembered:
        sent.request.check_same_body(loaded.remembered[0])
        return _first_outcome(connection, sent, view, loaded.remembered[1])
    _check_version(sent, loaded.row.head.version)
    game = Game(loaded.start, loaded.events)
    check_seat_exists(sent.asked.seat, len(game.state.players))
    judge = Judge(connection, caller, view, loaded.row, game)
    try:
        judge.judge(moves)
    except Refusal as refusal:
        raise Raced if guessed else judge.told(refusal) from None
    entries, previous, now = [], loaded.row.head.hash, timestamp()
    for step, author in zip(judge.steps, judge.authors, strict=True):
        entries.append(new_entry(previous, step.after.version, now, author, step.event))
        previous = entries[-1].hash
    created = [str(player.id) for player in judge.roster.created]
    outcome = Outcome(loaded, view, game, judge.steps, entries, judge.roster, created)
    if not sent.dry_run:
        _store(connection, outcome, sent.request)
    return outcome


def _load(connection: Connection, sent: Submission, **bounds: Any) -> Loaded:
    loaded = log.load(connection, sent.game_id, **bounds)
    if loaded is None:
        raise no_such_game(sent.caller)
    return loaded


def _check_version(sent: Submission, version: int) -> None:
    detail = f"The game is at version {version}, which is not the one that the move expects."
    if sent.if_match is not None and version not in sent.if_match:
        raise Problem("version_conflict", detail, status=412, version=version)
    if sent.batch.expected_version not in (None, version):
        raise Problem("version_conflict", detail, version=version)


def _store(connection: Connection, outcome: Outcome, request: Idempotency | None) -> None:
    row, entries = outcome.loaded.row, outcome.entries
    head = head_of(outcome.game.state, entries[-1].hash)
    remembered = {
        "game": row.id,
        "first": entries[0].version,
        "last": head.version,
        "created": outcome.created,
    }
    derived = Derived()
    for step in outcome.steps:
        derived.add(step)
    if not outcome.roster and (additions := derived.additions(row)) is not None:
        log.append(connection, row, entries, head, request, remembered, additions)
        return
    with connection.transaction():
        log.append(connection, row, entries, head, request, remembered, Inserts())
        outcome.roster.commit(connection)
        derived.write(connection, row)


def _first_outcome(
    connection: Connection, sent: Submission, view: View, remembered: dict[str, Any]
) -> Outcome:
    """What a request with this idempotency key stored, read back from the log."""
    loaded = _load(connection, sent, version=remembered["first"] - 1)
    entries = log.entries(connection, sent.game_id, remembered["first"], remembered["last"])
    game = Game(loaded.start, loaded.events)
    steps = [game.apply(entry.event) for entry in entries]
    roster = Roster(loaded.row.club_id)
    return Outcome(loaded, view, game, steps, entries, roster, remembered["created"])

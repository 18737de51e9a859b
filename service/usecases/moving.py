"""Making moves: load the game, judge, and append if the game has not moved meanwhile."""

from typing import Annotated, Any, NamedTuple, NotRequired, TypedDict

from lanterloo.domain.events import Joined, Played, Shown
from lanterloo.domain.findings import findings_in
from lanterloo.domain.game import Game, Step, earliest_hand_end
from lanterloo.domain.moves import Retract
from lanterloo.domain.peeking import preview
from lanterloo.domain.view import EVERYTHING, Sight, seen

from ..errors import Problem
from ..ids import timestamp
from ..proof.chain import Entry, new_entry
from ..proof.receipts import Receipt
from ..shapes.batches import Batch
from ..shapes.events import StoredEvent, stored_event
from ..shapes.players import PlayerName, player_name, spoken_names
from ..shapes.states import Turn, turn_began, turn_in
from ..shapes.verdicts import Finding, finding
from ..storage import log
from ..storage.database import Connection
from ..storage.derived import Derived
from ..storage.games import head_of, lock_game
from ..storage.idempotency import Idempotency, Raced
from ..storage.log import Loaded
from .access import Asked, Caller, View, check_may_make, check_seat_exists, no_such_game, view_for
from .judging import Judge
from .reading import turn_since
from .replaying import hand_of
from .retrying import until_unraced
from .roster import Roster
from .secrets import seat_token
from .service import Service


class Moved(TypedDict):
    version: int
    events: Annotated[list[StoredEvent], "All that was stored, the service's own events too."]
    turn: Annotated[Turn | None, "Null if the game is closed, or a dry run may not tell."]
    pool: int
    findings: Annotated[list[Finding], "The illegal cards that these events proved."]
    receipt: Annotated[Receipt | None, "Null in a dry run."]
    created_players: NotRequired[Annotated[list[PlayerName], "With a `join`."]]
    seat_tokens: NotRequired[
        Annotated[list[str | None], "By seat: a token for each newcomer to a hosted game."]
    ]


class Submission(NamedTuple):
    """A batch of moves, and the terms on which it is sent."""

    caller: Caller
    game_id: str
    batch: Batch
    asked: Asked = Asked()
    if_match: frozenset[int] | None = None  # the versions that an If-Match header names
    request: Idempotency | None = None
    dry_run: bool = False


class _Outcome(NamedTuple):
    loaded: Loaded  # the game before the moves
    view: View
    game: Game  # and after them
    steps: list[Step]
    entries: list[Entry]
    roster: Roster
    created: list[str]


def make_moves(service: Service, sent: Submission) -> Moved:
    key = service.signer.key()
    with service.database.connection() as connection:

        def attempt_in_turn() -> _Outcome:
            with connection.transaction():
                lock_game(connection, sent.game_id)
                return _attempt(connection, sent)

        try:
            outcome = _attempt(connection, sent)
        except Raced:
            # A loser queues for the game's lock, so that it cannot go on losing.
            outcome = until_unraced(attempt_in_turn)
        answer = _answer(connection, outcome, sent.dry_run)
    if not sent.dry_run:
        head = outcome.entries[-1]
        answer["receipt"] = key.receipt(sent.game_id, head.version, head.hash)
    return answer


def _attempt(connection: Connection, sent: Submission) -> _Outcome:
    caller, moves = sent.caller, sent.batch.moves
    loaded = _load(connection, sent, request=sent.request)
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
    if any(type(move) is Retract for move in moves):
        head = loaded.row.head
        loaded = _load(connection, sent, from_hand=earliest_hand_end(game.state))
        if loaded.row.head != head:
            raise Raced
        game = Game(loaded.start, loaded.events)

    check_seat_exists(sent.asked.seat, len(game.state.players))
    judge = Judge(connection, caller, view, loaded.row, game)
    judge.judge(moves)
    entries, previous, now = [], loaded.row.head.hash, timestamp()
    for step, author in zip(judge.steps, judge.authors, strict=True):
        entries.append(new_entry(previous, step.after.version, now, author, step.event))
        previous = entries[-1].hash
    created = [str(player.id) for player in judge.roster.created]
    outcome = _Outcome(loaded, view, game, judge.steps, entries, judge.roster, created)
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


def _store(connection: Connection, outcome: _Outcome, request: Idempotency | None) -> None:
    row, entries = outcome.loaded.row, outcome.entries
    head = head_of(outcome.game.state, entries[-1].hash)
    remembered = {"first": entries[0].version, "last": head.version, "created": outcome.created}
    derived = Derived()
    for step in outcome.steps:
        derived.add(step)
    if not (derived or outcome.roster):
        log.append(connection, row, entries, head, request, remembered)
        return
    with connection.transaction():
        log.append(connection, row, entries, head, request, remembered)
        outcome.roster.commit(connection)
        derived.write(connection, row)


def _first_outcome(
    connection: Connection, sent: Submission, view: View, remembered: dict[str, Any]
) -> _Outcome:
    """What a request with this idempotency key stored, read back from the log."""
    loaded = _load(connection, sent, version=remembered["first"] - 1)
    entries = log.entries(connection, sent.game_id, remembered["first"], remembered["last"])
    game = Game(loaded.start, loaded.events)
    steps = [game.apply(entry.event) for entry in entries]
    roster = Roster(loaded.row.club_id)
    return _Outcome(loaded, view, game, steps, entries, roster, remembered["created"])


def _answer(connection: Connection, outcome: _Outcome, dry_run: bool) -> Moved:
    row, steps, entries = outcome.loaded.row, outcome.steps, outcome.entries
    hosted = row.opening.mode == "hosted"
    events, cut_short = [step.event for step in steps], False
    if dry_run:
        entries = [entry._replace(hash=b"") for entry in entries]
        if hosted:
            events, cut_short = preview(steps)
    state = steps[len(events) - 1].after
    sight = outcome.view.sight(row.opening, state.hands_ended, state.closed)
    since = turn_since(outcome.loaded)
    for event in events:
        since = turn_began(since, event, entries[0].at)
    turn = None if cut_short else turn_in(state, since)
    if turn and turn["action"] == "play" and not _sees(sight, turn["seat"], state.hands_dealt):
        turn["options"] = None
    answer: Moved = {
        "version": state.version,
        "events": [stored_event(*each, sight) for each in zip(entries, events, strict=False)],
        "turn": turn,
        "pool": state.pool,
        "findings": [] if hosted else _findings_proved(connection, outcome, sight),
        "receipt": None,
    }
    if any(type(event) is Joined for event in events):
        created = outcome.roster.players(connection, outcome.created)
        answer["created_players"] = [player_name(player) for player in created]
        if hosted and not dry_run:
            known, seats = len(steps[0].before.players), range(len(state.players))
            answer["seat_tokens"] = [seat_token(row, n, 0) if n >= known else None for n in seats]
    return answer


def _sees(sight: Sight, seat: int | None, hand: int) -> bool:
    return seat == sight.seat or hand <= sight.through


def _findings_proved(connection: Connection, outcome: _Outcome, sight: Sight) -> list[Finding]:
    game, first = outcome.game, outcome.entries[0].version
    if sight != EVERYTHING:
        events = [*outcome.loaded.events, *(step.event for step in outcome.steps)]
        game = Game(outcome.loaded.start, [seen(event, sight) for event in events])
    hands = {step.event.hand for step in outcome.steps if isinstance(step.event, Played | Shown)}
    proved = [
        found
        for number in sorted(hands)
        if number <= game.state.hands_dealt  # unless the batch went on to retract it
        for found in findings_in(game.state, hand_of(game, number))
        if (found.proved_by.version or 0) >= first
    ]
    if not proved:
        return []
    names = spoken_names(outcome.roster.players(connection, game.state.players))
    return [finding(found, names) for found in proved]

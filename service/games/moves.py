"""Making moves: load the game, decide, append, answer."""

from collections import defaultdict
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import Annotated, Any, Final, NamedTuple, NotRequired, TypedDict

from lanterloo.domain.cards import UNKNOWN
from lanterloo.domain.events import Amended, Event, Joined, Retracted, Revealing
from lanterloo.domain.game import Game, Step, earliest_hand_end, hand_of
from lanterloo.domain.hosting.dealer import host
from lanterloo.domain.hosting.lookahead import LookAheadGuard, preview
from lanterloo.domain.moves import Amend, Deal, Dispute, Join, Move, Play, Retract, Ruling
from lanterloo.domain.play.rulings import hand_meant
from lanterloo.domain.referee.findings import findings_in
from lanterloo.domain.refusal import Refusal
from lanterloo.domain.sight import EVERYTHING, Sight
from lanterloo.domain.state import State

from ..access.callers import (
    SEATED,
    Caller,
    View,
    check_may_make,
    check_seat_exists,
    no_such_game,
    view_for,
)
from ..access.tokens import seat_token
from ..context import Service
from ..db.idempotency import Idempotency, recall, remember
from ..db.races import Raced, until_unraced
from ..db.sessions import Connection
from ..errors import Problem
from ..log.chain import Entry
from ..log.games import GameRow, fresh_seed, lock_game, promised_seed, replacement_of
from ..log.reading import disputes_at, entries, fold_hands, state_after_hand
from ..log.receipts import Receipt, SigningKey
from ..log.store import Draft, Loaded, Log
from ..log.turns import TurnJson, turn_began, turn_in
from ..players.roster import Roster
from ..players.schemas import PlayerName, player_name, refused, spoken_names
from .answers import FindingJson, StoredEvent, finding, stored_event
from .limits import check_hand_is_not_endless, check_room_for_dispute
from .schemas import Batch
from .timing import check_in_time, clear_the_table, set_alarm

_MOVED_ON: Final = "The game is at version {}, which is not the one that the request expects."


class Submission(NamedTuple):
    """A batch of moves, and the terms on which it is sent."""

    caller: Caller
    game_id: str
    batch: Batch
    asked: View | None = None
    if_match: frozenset[int] | None = None  # the versions that an If-Match header names
    once: Idempotency | None = None
    dry_run: bool = False


class Moved(TypedDict):
    version: int
    events: Annotated[list[StoredEvent], "The events stored, with any that the service added."]
    turn: Annotated[TurnJson | None, "Null if the game is closed, or a dry run may not tell."]
    pool: int
    findings: Annotated[list[FindingJson], "The illegal cards that these events proved."]
    receipt: Annotated[Receipt | None, "Null in a dry run."]
    created_players: NotRequired[Annotated[list[PlayerName], "The players that these moves made."]]
    seat_tokens: NotRequired[
        Annotated[
            list[str | None],
            "By seat: a token for each newcomer to a hosted game. A computer's is empty.",
        ]
    ]


class _Outcome(NamedTuple):
    """What came of a submission's moves."""

    loaded: Loaded  # the game before them
    game: Game  # and after them
    steps: list[Step]
    entries: list[Entry]
    roster: Roster
    created: list[str]  # the ids of the players that they made
    generation: int  # of those newcomers' tokens


def make_moves(service: Service, sent: Submission) -> Moved:
    """Judge a submission's moves and store them, all or nothing."""
    key = service.signer.key()
    with service.database.storing(sent.caller.club.id, sent.game_id) as connection:
        for _ in range(2):
            with suppress(Raced):
                return _attempt(connection, service.log, key, sent)

        def attempt_in_turn() -> Moved:
            # A request that keeps losing races queues for the game's lock.
            with connection.transaction():
                lock_game(connection, sent.game_id)
                return _attempt(connection, service.log, key, sent)

        return until_unraced(attempt_in_turn)


def _attempt(connection: Connection, log: Log, key: SigningKey, sent: Submission) -> Moved:
    with log.load(connection, sent.game_id) as (loaded, draft):
        if loaded is None or not sent.caller.belongs_to(loaded.row):
            raise no_such_game(sent.caller)
        view = _check_rights(sent, loaded)
        if first := sent.once and recall(connection, sent.once):
            outcome = _first_outcome(connection, log, loaded.row, first)
        else:
            _check_version(sent, loaded.state.version)
            outcome = _decide(connection, log, sent, view, loaded, draft)
            if not sent.dry_run:
                _append(connection, log, sent, draft, outcome)
    return _answer(connection, key, sent, view, outcome)


def _check_rights(sent: Submission, loaded: Loaded) -> View:
    """Refuse a move or a view that is not the caller's, and give the view that the answer takes."""
    for move in sent.batch.moves:
        check_may_make(sent.caller, move, loaded.row.opening.mode)
    view = view_for(sent.caller, loaded.row, sent.asked)
    check_seat_exists(view.seat, len(loaded.state.players))
    return view


def _check_version(sent: Submission, version: int) -> None:
    check_if_match(sent.if_match, version)
    if sent.batch.expected_version not in (None, version):
        raise Problem("version_conflict", _MOVED_ON.format(version), version=version)


def check_if_match(versions: frozenset[int] | None, version: int) -> None:
    if versions is not None and version not in versions:
        raise Problem("version_conflict", _MOVED_ON.format(version), status=412, version=version)


def _decide(
    connection: Connection, log: Log, sent: Submission, view: View, loaded: Loaded, draft: Draft
) -> _Outcome:
    """Take the game through the moves, adding their events to `draft`. Nothing is stored."""
    row, game, moves = loaded.row, Game(loaded.state), sent.batch.moves
    if Retract in map(type, moves):  # A retraction needs the earlier states too.
        hand = 0 if any(map(_is_a_correction, moves)) else earliest_hand_end(loaded.state)
        loaded = log.read(connection, row, back_to=state_after_hand(connection, row, hand).version)
        game = loaded.game()
    roster = Roster(row.club_id)
    hosted, is_batch = row.opening.mode == "hosted", len(moves) > 1
    guard = LookAheadGuard(by_seat=sent.caller.role in SEATED) if hosted and is_batch else None
    dealt = game.state.hands_dealt
    seeds = defaultdict(fresh_seed, {dealt + 1: promised_seed(row, dealt + 1)} if hosted else {})
    steps: list[Step] = []
    for position, move in enumerate(moves, 1):
        try:
            move = _prepared(connection, sent.caller, row, roster, game, move)
            if guard:
                guard.check(steps, move)
            check_in_time(game.state, move, draft.at)
            new = host(game, move, seeds.__getitem__) if hosted else game.make(move)
            check_hand_is_not_endless(game, move, loaded.start.version)
            if _is_a_correction(move):
                _check_nobody_has_two_seats(connection, roster, game.state)
        except Refusal as refusal:
            players = roster.players(connection, game.state.players)
            place = {"position": position} if is_batch else {}
            raise refused(_hiding_legal_cards(refusal, view), players, **place) from None
        draft.add(new, sent.caller.author)
        steps += new
        if row.opening.is_timed and game.state.hands_ended > new[0].before.hands_ended:
            steps += clear_the_table(connection, loaded, game, draft)
    check_may_be_restored(connection, row, game.state)
    if hosted and game.state.hands_dealt > dealt:
        draft.next_seed = seeds[game.state.hands_dealt + 1]
    created = [str(player.id) for player in roster.created]
    generation = row.generation(len(loaded.state.players))
    return _Outcome(loaded, game, steps, draft.entries, roster, created, generation)


def _is_a_correction(move: Move) -> bool:
    return type(move) is Retract and move.correction


def _check_nobody_has_two_seats(connection: Connection, roster: Roster, state: State) -> None:
    """Refuse to undo an amended seat if its first player has since been merged with another."""
    if len({player.id for player in roster.watch(connection, state.players)}) < len(state.players):
        detail = (
            "That would give one player two seats, since two who sat here have been merged. "
            "Send the record as it should be instead."
        )
        raise Refusal("invalid_request", detail)


def _prepared(
    connection: Connection, caller: Caller, row: GameRow, roster: Roster, game: Game, move: Move
) -> Move:
    """Complete a move with what the domain cannot look up: a player, a seat or the past."""
    state, own_seat = game.state, caller.own_seat
    if isinstance(move, Deal) and own_seat is not None and not state.present[own_seat]:
        raise Problem("forbidden", f"Seat {own_seat} has left the table, so may not deal.")
    if isinstance(move, Join | Amend) and move.player:
        players = roster.players(connection, state.players)
        present = [each.id for each, here in zip(players, state.present, strict=True) if here]
        player = roster.to_seat(connection, move.player, row.opening.mode, present)
        return replace(move, player=roster.rejoining(connection, player, state.players))
    if isinstance(move, Dispute | Ruling) and (unread := {*state.disputes} - {*game.disputed}):
        game.disputed |= disputes_at(connection, row.id, [*unread])
    if isinstance(move, Dispute):
        move = move if own_seat is None else replace(move, seat=own_seat)
        check_room_for_dispute(game, move, caller)
    if isinstance(move, Ruling) and move.kind == "revoke":
        number = hand_meant(move, game.disputed) or state.hands_dealt
        if 1 <= number <= state.hands_ended and number not in game.ended:
            past = fold_hands(connection, row, range(number, number + 1), EVERYTHING)
            game.ended[number] = past.ended[number]
    return move


def check_may_be_restored(connection: Connection, row: GameRow, after: State) -> None:
    """Refuse to bring a void game back if another has taken its place."""
    if row.head.voided and not after.voided and (other := replacement_of(connection, row.id)):
        detail = f"Game {other} has taken this game's place. Rule that one void first."
        raise Problem("external_id_taken", detail)


def _hiding_legal_cards(refusal: Refusal, view: View) -> Refusal:
    """Hide a refusal's legal cards from a viewer who may not see that seat's hand."""
    seat, card = refusal.facts.get("seat"), refusal.facts.get("card")
    if refusal.code != "illegal_play" or view.reach == "all" or view.seat == seat:
        return refusal
    detail = (
        f"Seat {seat} cannot play {card}: it breaks the duty {refusal.facts['rule']}. "
        f"Add ?seat={seat} to be told the legal cards."
    )
    return Refusal(refusal.code, detail, **refusal.facts | {"legal": [UNKNOWN]})


def _append(
    connection: Connection, log: Log, sent: Submission, draft: Draft, outcome: _Outcome
) -> None:
    row = outcome.loaded.row
    has_alarm = row.opening.is_timed or bool(draft.state.computers)
    is_atomic = draft.is_one_statement() and not sent.once and not has_alarm
    with nullcontext() if is_atomic else connection.transaction():
        log.append(connection, row, draft)
        if has_alarm:
            set_alarm(connection, row.id, draft.state, outcome.loaded.entries + draft.entries)
        if sent.once:
            versions = {"first": draft.entries[0].version, "last": draft.state.version}
            first = {"game": row.id, **versions, "created": outcome.created}
            tokens = {"generation": outcome.generation} if outcome.generation else {}
            remember(connection, sent.once, first | tokens)
        events = [step.event for step in outcome.steps]
        if any(map(_seats_a_player, events)) or any(map(_brings_back_players, events)):
            outcome.roster.commit(connection)


def _seats_a_player(event: Event) -> bool:
    return type(event) is Joined or (type(event) is Amended and event.player is not None)


def _brings_back_players(event: Event) -> bool:
    return type(event) is Retracted and event.correction


def _first_outcome(
    connection: Connection, log: Log, row: GameRow, first: dict[str, Any]
) -> _Outcome:
    """Read back from the log what the first request with this idempotency key stored."""
    if first["last"] > row.head.version:  # It was stored after this one loaded the game.
        raise Raced
    loaded = log.read(connection, row, first["first"] - 1)
    game, stored = loaded.game(), list(entries(connection, row.id, first["first"], first["last"]))
    steps = [game.apply(entry.event) for entry in stored]
    return _Outcome(
        loaded,
        game,
        steps,
        stored,
        Roster(row.club_id),
        first["created"],
        first.get("generation", 0),
    )


def _answer(
    connection: Connection, key: SigningKey, sent: Submission, view: View, outcome: _Outcome
) -> Moved:
    row, steps, told, cut_short = outcome.loaded.row, outcome.steps, outcome.entries, False
    hosted = row.opening.mode == "hosted"
    if hosted and sent.dry_run:
        events, cut_short = preview(steps)
        told = [entry._replace(event=event) for entry, event in zip(told, events, strict=False)]
    last, state = told[-1], steps[len(told) - 1].after
    sight = view.sight(row.opening, state.hands_ended, state.closed)
    turn = None if cut_short else turn_in(state, turn_began(outcome.loaded.entries + told))
    if turn and turn["action"] == "play" and not sight.sees(turn["seat"], state.hands_dealt):
        turn["options"] = None
    answer: Moved = {
        "version": state.version,
        "events": [stored_event(entry, sight) for entry in told],
        "turn": turn,
        "pool": state.pool,
        "findings": _findings_proved(connection, outcome, sight)
        if _may_prove_a_revoke(sent, steps)
        else [],
        "receipt": key.receipt(row.id, last.version, last.hash) if last.hash else None,
    }
    if any(_seats_a_player(entry.event) for entry in told):
        created = outcome.roster.players(connection, outcome.created)
        answer["created_players"] = [player_name(player) for player in created]
        if hosted and not sent.dry_run:
            known = len(steps[0].before.players)
            answer["seat_tokens"] = [None] * known + [
                "" if state.computer_at(seat) else seat_token(row, seat, outcome.generation)
                for seat in range(known, len(state.players))
            ]
    return answer


def _may_prove_a_revoke(sent: Submission, steps: list[Step]) -> bool:
    """Say whether the moves could have proved a revoke, so that most can skip the search."""
    if steps[0].before.opening.mode == "hosted":
        return False
    # A card that was checked against a fully known hand proves nothing new.
    return (
        sent.asked is not None
        or any(type(move) is Play and move.as_played for move in sent.batch.moves)
        or any(
            isinstance(event, Revealing) and before.hand and UNKNOWN in before.hand.held[event.seat]
            for event, before, _ in steps
        )
    )


def _findings_proved(connection: Connection, outcome: _Outcome, sight: Sight) -> list[FindingJson]:
    game, loaded = outcome.game, outcome.loaded
    if sight != EVERYTHING:
        game = loaded._replace(entries=loaded.entries + outcome.entries).game(sight)
    hands = {step.event.hand for step in outcome.steps if isinstance(step.event, Revealing)}
    proved = [
        found
        for number in sorted(hands)
        if number <= game.state.hands_dealt  # unless the batch went on to retract it
        for found in findings_in(game.state, hand_of(game, number))
        if (found.proved_by.version or 0) > loaded.state.version
    ]
    if not proved:
        return []
    names = spoken_names(outcome.roster.players(connection, game.state.players))
    return [finding(found, names) for found in proved]

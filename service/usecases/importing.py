"""Importing records: judge first, then store whatever the club does not have yet."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Final, NamedTuple, cast

from lanterloo.domain.audit import Reading, Verdict
from lanterloo.domain.limits import MAX_SEATS
from lanterloo.domain.moves import Join, Ruling
from lanterloo.domain.players import Player, name_key
from lanterloo.domain.record import Record

from ..errors import Problem
from ..ids import timestamp
from ..proof.receipts import Receipt
from ..shapes.players import PlayerName, player_name
from ..shapes.records import Written
from ..shapes.states import GameState, game_state
from ..shapes.verdicts import place
from ..storage import log
from ..storage.games import GameRow, insert_game, new_game
from ..storage.idempotency import Idempotency, Raced, recall, remember
from ..storage.imports import outwait_twins
from ..storage.log import Draft, opening_step
from .access import Asked, Caller
from .opening import seated
from .reading import read_state
from .recognising import Likeness
from .retrying import until_unraced
from .roster import Roster, players_of, refused
from .service import Service

# Each is looked up before the record is judged. Retracted joins make it more than the seats.
_MOST_MENTIONS: Final = 1000
_LONG_LOG: Final = 2000


class ImportedGame(GameState):
    created: Annotated[bool, "False if the club had the game already."]
    created_players: Annotated[list[PlayerName], "The players that this request made."]
    receipt: Annotated[Receipt | None, "Null in a dry run."]


class Import(NamedTuple):
    """A record that has been judged fit to store, and the game that it is or will be."""

    verdict: Verdict
    seated: list[Player]
    key: bytes
    row: GameRow
    unstored: Draft | None = None  # unless the club has the game
    import_key: bytes | None = None
    created: Sequence[Player] = ()


class _Outcome(NamedTuple):
    """Enough to give an import's answer again."""

    game: str
    version: int
    is_new: bool
    created: list[str]


def import_records(
    service: Service, caller: Caller, records: Sequence[Written], request: Idempotency | None
) -> list[ImportedGame]:
    """All or nothing."""
    key = service.signer.key()

    def attempt() -> dict[str, Any]:
        with service.database.connection() as connection:
            earlier = recall(connection, request)
        roster = Roster(caller.club.id)
        return earlier or _remembered(try_import(service, caller, roster, records, request))

    answers = []
    for each in until_unraced(attempt)["games"]:
        outcome = _Outcome(*each)
        answer = _stored_answer(service, caller, outcome)
        with service.database.connection() as connection:
            [head] = log.links(connection, outcome.game, outcome.version, outcome.version)
        answer["receipt"] = key.receipt(outcome.game, head.version, head.hash)
        answers.append(answer)
    return answers


def rehearse_import(
    service: Service, caller: Caller, records: Sequence[Written]
) -> list[ImportedGame]:
    """What `import_records` would answer, less the ids of whatever it would make."""
    roster, answers = Roster(caller.club.id), []
    for written in records:
        judged = judge_import(service, caller, roster, written)
        if judged.unstored is None:
            answers.append(_stored_answer(service, caller, _outcome(judged)))
            continue
        unmade = {player: Player(player.name) for player in roster.created}
        players = [unmade.get(player, player) for player in judged.seated]
        state = game_state(None, judged.verdict.state, players, timestamp())
        answers.append(_answer(state, True, [unmade[player] for player in judged.created]))
    return answers


def try_import(
    service: Service,
    caller: Caller,
    roster: Roster,
    records: Sequence[Written],
    request: Idempotency | None = None,
) -> list[Import]:
    """Raises Raced if another request stored one of the games, or changed a player, meanwhile."""
    imports = [judge_import(service, caller, roster, written) for written in records]
    new = [(each, each.unstored) for each in imports if each.unstored]
    if new or request:
        with service.database.connection() as connection, connection.transaction():
            if sum(len(draft.entries) for _, draft in new) > _LONG_LOG or len(new) > 1:
                outwait_twins(connection)
            remember(connection, request, _remembered(imports))
            # In one order, or two score sheets that share evenings could each wait for the other.
            for each, draft in sorted(new, key=lambda pair: str(pair[0].row.opening.played_on)):
                if not insert_game(connection, each.row, each.import_key):
                    raise Raced
                service.log.append(connection, each.row, draft)
            if new:
                roster.commit(connection)
    return imports


def judge_import(service: Service, caller: Caller, roster: Roster, written: Written) -> Import:
    """Stores nothing, and holds no connection while it judges. `roster` gains only the players
    of a game that is to be stored."""
    record, club = written.record, caller.club
    if caller.role != "referee" and Ruling in map(type, record.moves):
        raise Problem("forbidden", "This record holds a ruling, so only a referee key imports it.")
    mentions, planned = _mentions(record), len(roster.created)
    try:
        with service.database.connection() as connection:
            ours = {each: roster.adopt(connection, each, club.secret) for each in mentions.values()}
        reading = Reading(_with_players(record, {m: ours[first] for m, first in mentions.items()}))
        draft = service.log.draft()
        verdict = _judge(reading, draft, caller.signature)
        events = [entry.event for entry in draft.entries]
        state = verdict.state
        day = state.opening.played_on if record.table.played_on else None
        likeness = Likeness(club, events, list(ours), day, state.voided)
        with service.database.connection() as connection:
            found = likeness.look_up(connection, state.opening.external_id, written.source_id)
    except Exception:
        roster.forget(planned)
        raise
    players = reading.players[: len(state.players)]
    if isinstance(found, GameRow):
        roster.forget(planned)
        return Import(verdict, players, likeness.key, found)
    row = new_game(found.id, club.id, os.urandom(32), state)
    return Import(
        verdict, players, likeness.key, row, draft, found.import_key, roster.created[planned:]
    )


def _mentions(record: Record) -> dict[Player, Player]:
    """Each way that the record writes a player, and the way that it first wrote that one."""
    first = {player: player for player in record.table.players}
    by_key = {player.key: player for player in first}
    by_name: dict[str, set[Player]] = {}
    for player in first:
        by_name.setdefault(name_key(str(player)), set()).add(player)
    for move in record.moves:
        if type(move) is not Join or (player := move.player) in first:
            continue
        if len(first) >= _MOST_MENTIONS:
            raise Problem("too_large", f"A game has at most {MAX_SEATS} seats.")
        namesakes = by_name.setdefault(name_key(str(player)), set())
        if player.key not in by_key and player == Player(player.name) and len(namesakes) == 1:
            [first[player]] = namesakes
        else:
            first[player] = by_key.setdefault(player.key, player)
            namesakes.add(first[player])
    return first


def _with_players(record: Record, ours: dict[Player, Player]) -> Record:
    moves = [
        replace(move, player=ours[move.player]) if type(move) is Join else move
        for move in record.moves
    ]
    return Record(seated(record.table, ours.__getitem__), tuple(moves), record.lines)


def _judge(reading: Reading, draft: Draft, author: str) -> Verdict:
    draft.add([opening_step(reading.game.state)], author)
    for steps in reading.by_move():
        draft.add(steps, author)
    at: dict[str, Any]
    if error := reading.error:
        at = dict(place(error.event))
        raise refused(error.refusal, reading.players, **at)
    for wrong in reading.wrong_settlements:
        at = dict(place(wrong.event))
        raise Problem("wrong_settlement", wrong.detail, claimed=wrong.claimed, due=wrong.due, **at)
    return reading.verdict()


def _outcome(judged: Import) -> _Outcome:
    created = [str(player.id) for player in judged.created]
    version = judged.unstored.state.version if judged.unstored else judged.row.head.version
    return _Outcome(judged.row.id, version, bool(judged.unstored), created)


def _remembered(imports: list[Import]) -> dict[str, Any]:
    return {"games": [list(_outcome(each)) for each in imports]}


def _stored_answer(service: Service, caller: Caller, outcome: _Outcome) -> ImportedGame:
    state = read_state(service, caller, outcome.game, Asked(), outcome.version)
    with service.database.connection() as connection:
        return _answer(state, outcome.is_new, players_of(connection, outcome.created))


def _answer(state: GameState, is_new: bool, created: list[Player]) -> ImportedGame:
    more = {"created": is_new, "created_players": list(map(player_name, created)), "receipt": None}
    return cast("ImportedGame", {**state, **more})

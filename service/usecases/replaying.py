"""Going back through a game, hand by hand."""

from collections import Counter
from dataclasses import replace
from typing import Final

from lanterloo.domain.events import Dealt, Reported, Settled
from lanterloo.domain.game import Game, Step, hand_of
from lanterloo.domain.referee.audit import Verdict as Judged
from lanterloo.domain.referee.audit import verdict_on
from lanterloo.domain.sight import Sight

from ..errors import Problem
from ..proof.chain import Entry
from ..shapes.players import spoken_names
from ..shapes.replays import HandLine, Replay, ReplayBuilder, hand_line
from ..shapes.verdicts import Verdict, verdict
from ..storage import log
from ..storage.games import GameRow
from .access import Asked, Caller
from .history import Turn, fold_hands, turn_to_fold
from .reading import viewed
from .roster import players_of
from .service import Service

_HANDS_AT_ONCE: Final = 200  # that an audit keeps in memory


class ListedHand(HandLine):
    findings: int


def list_hands(
    service: Service, caller: Caller, game_id: str, asked: Asked, hands: range, turn: Turn
) -> list[ListedHand]:
    began: dict[int, int] = {}

    def note_beginning(entry: Entry, step: Step) -> None:
        if isinstance(step.event, Dealt | Reported):
            began[step.event.hand] = entry.version

    with service.database.connection() as connection:
        row, sight = viewed(connection, caller, game_id, asked)
    with turn_to_fold(row, hands, turn):
        game = fold_hands(service.database.connection, row, hands, sight, note_beginning)
        found = Counter(finding.hand for finding in verdict_on(game, ()).findings)
    return [
        {**hand_line(hand_of(game, number), began[number]), "findings": found[number]}
        for number in hands
        if number <= game.state.hands_dealt
    ]


def replay_hand(service: Service, caller: Caller, game_id: str, asked: Asked, hand: int) -> Replay:
    builder, hands = ReplayBuilder(hand), range(hand, hand + 1)
    with service.database.connection() as connection:
        row, sight = viewed(connection, caller, game_id, asked)
    game = fold_hands(service.database.connection, row, hands, sight, builder.watch)
    _check_hand_exists(game, hand)
    with service.database.connection() as connection:
        players = players_of(connection, game.state.players)
        for entry in log.disputes_and_rulings(connection, row, game.state.version, hands):
            builder.note(entry)
    judged = verdict(verdict_on(game, spoken_names(players), hand))
    return builder.build(game, row.id, players, judged, lambda version: {"version": version})


def audit_game(
    service: Service, caller: Caller, game_id: str, asked: Asked, hand: int | None, turn: Turn
) -> Verdict:
    with service.database.connection() as connection:
        row, sight = viewed(connection, caller, game_id, asked)
    if hand is None:
        hands = range(1, row.head.hands_ended + 2)
        with turn_to_fold(row, hands, turn):
            return _named(service, _judge_in_batches(service, row, hands, sight))
    game = fold_hands(service.database.connection, row, range(hand, hand + 1), sight)
    _check_hand_exists(game, hand)
    return _named(service, verdict_on(game, (), hand))


def _judge_in_batches(service: Service, row: GameRow, hands: range, sight: Sight) -> Judged:
    findings = []
    settlements: dict[int, Settled | None] = {}
    for start in range(0, len(hands), _HANDS_AT_ONCE):
        batch = hands[start : start + _HANDS_AT_ONCE]
        judged = verdict_on(fold_hands(service.database.connection, row, batch, sight), ())
        # A fold takes in other hands too, if a retraction has meanwhile removed a snapshot.
        findings += [finding for finding in judged.findings if finding.hand in batch]
        settlements |= judged.settlements
    word = "illegal" if findings else judged.verdict
    return replace(judged, verdict=word, findings=findings, settlements=settlements)


def _named(service: Service, judged: Judged) -> Verdict:
    with service.database.connection() as connection:
        names = spoken_names(players_of(connection, judged.state.players))
    return verdict(replace(judged, names=names))


def _check_hand_exists(game: Game, hand: int) -> None:
    if hand > game.state.hands_dealt:
        detail = f"The game has no hand {hand}. Hands dealt so far: {game.state.hands_dealt}."
        raise Problem("not_found", detail)

"""An evening's play by bots, as a scorer at the table would have written it down."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import Final

from lanterloo.domain.events import Event
from lanterloo.domain.game import Game
from lanterloo.domain.hosting.dealer import host
from lanterloo.domain.moves import Close, Deal, Dispute, Move, Play
from lanterloo.domain.play.turn import next_turn
from lanterloo.domain.record import Record, move_of
from lanterloo.domain.referee.audit import audit
from lanterloo.domain.referee.findings import Finding
from lanterloo.domain.sight import EVERYTHING, Sight, seen
from lanterloo.domain.state import State
from lanterloo.domain.table import Table

from .bots import BOTS

_BY_NAME: Final = {bot.name: bot for bot in BOTS}


def next_move(rng: Random, table: Table, state: State) -> Move:
    if state.hand is None:
        return Deal()
    return _BY_NAME[str(table.players[state.hand.actor])].move(rng, state)


def evening(rng: Random, table: Table, hands: int, all_cards: bool) -> Record:
    """Unless `all_cards`, the scorer saw only their own hand and what was played."""
    sight = EVERYTHING if all_cards else Sight(seat=0)
    moves = [move_of(seen(event, sight)) for event in _play(rng, table, hands, revoke=False)]
    return Record(table, (*moves, Close()))


def quarrel(rng: Random, table: Table) -> tuple[Record, Finding]:
    """An evening that stops at a revoke which a later card proved, with a dispute open on it."""
    while True:
        moves = [move_of(seen(event, Sight())) for event in _play(rng, table, 3, revoke=True)]
        match audit(Record(table, tuple(moves))).findings:
            case [Finding() as finding]:
                offender = table.players[finding.seat]
                note = f"{offender} had {finding.proving_card} all along."
                dispute = Dispute(finding.hand, (finding.seat + 1) % len(table.players), note)
                return Record(table, (*moves, dispute)), finding


def _play(rng: Random, table: Table, hands: int, revoke: bool) -> Iterator[Event]:
    """With `revoke`, the first player who could break a duty in the last hand does so."""
    game = Game.open(table, "hosted")
    seed_of = partial(_seed, rng.random())
    while game.state.hands_ended < hands:
        move = next_move(rng, table, game.state)
        illegal = revoke and game.state.hands_dealt == hands and _illegal_card(game.state)
        if illegal and isinstance(move, Play):
            steps, revoke = game.make(replace(move, card=illegal, as_played=True)), False
        else:
            steps = host(game, move, seed_of)
        yield from (step.event for step in steps)


def _seed(secret: float, hand: int) -> str:
    return Random(f"{secret}/{hand}").randbytes(32).hex()


def _illegal_card(state: State) -> str | None:
    hand, turn = state.hand, next_turn(state)
    if hand is None or turn is None or turn.action != "play" or not hand.trick:
        return None
    return next((card for card in hand.held[hand.actor] if card not in (turn.options or ())), None)

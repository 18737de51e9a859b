"""Measures how fast records are audited in process, beside PokerKit's replay of poker hands."""

import random
import warnings
from collections.abc import Iterator
from typing import Any

from pokerkit import Automation, HandHistory, NoLimitTexasHoldem

from lanterloo.domain import PRESETS, Table, audit

from .figures import Pair, in_turn, rate
from .play import PLAYERS, bots_game
from .rig import Rig


def measure(rig: Rig) -> Iterator[Pair]:
    """Measure both games at a small table and at a larger one, since a hand has a fixed cost."""
    return (_at_a_table_of(seats, rig) for seats in (4, 6))


def _at_a_table_of(seats: int, rig: Rig) -> Pair:
    tables = [Table(preset.rules, PLAYERS[:seats]) for preset in PRESETS.values()]
    records = [
        bots_game(rig.scaled(20), seed, table, all_cards)
        for seed, table in enumerate(tables * 4)
        for all_cards in (True, False)
    ]
    random.seed(0)  # PokerKit shuffles with the global generator.
    histories = [_hand_of_poker(seats) for _ in range(rig.scaled(100))]

    def audit_all() -> int:
        if any(audit(record).verdict != "legal" for record in records):
            raise RuntimeError("A record was not read to its end.")
        return sum(len(record.moves) for record in records)

    def replay_all() -> int:
        with warnings.catch_warnings(action="ignore"):
            for history in histories:
                for _ in history:
                    pass
        return sum(len(history.actions) for history in histories)

    ours, theirs = in_turn(rig.scaled(15), rate(audit_all), rate(replay_all))
    work = f"Moves audited, at {seats} seats"
    return Pair(work, "actions that PokerKit replays", "a second", ours, theirs, at_least=6)


def _hand_of_poker(seats: int) -> Any:
    """Play a hand of no-limit hold'em at random, and give its history."""
    game = NoLimitTexasHoldem(tuple(Automation), True, 0, (1, 2), 2)
    state = game(200, seats)
    while state.status:
        whim = random.random()
        if whim < 0.4 and state.checking_or_calling_amount:
            state.fold()
        elif whim > 0.8 and state.can_complete_bet_or_raise_to():
            state.complete_bet_or_raise_to()
        else:
            state.check_or_call()
    return HandHistory.from_game_state(game, state)

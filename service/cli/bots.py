"""The demo's computer players, and their evenings as a scorer would have written them down."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from typing import Final, NamedTuple

from lanterloo.domain.analysis import computer_move
from lanterloo.domain.events import Event
from lanterloo.domain.game import Game
from lanterloo.domain.hosting.dealer import host
from lanterloo.domain.moves import Close, Dispute, Move, Play
from lanterloo.domain.play.turn import next_turn
from lanterloo.domain.record import Record, move_of
from lanterloo.domain.referee.audit import audit
from lanterloo.domain.referee.findings import Finding
from lanterloo.domain.sight import EVERYTHING, Sight, seen
from lanterloo.domain.state import State
from lanterloo.domain.table import Level, Player, Table


class Bot(NamedTuple):
    """A member of the demo's club, who plays as a computer of this level does."""

    player: Player
    level: Level


# The first three are computer players. The rest stand in for people, and so are on the leaderboard.
BOTS: Final = (
    Bot(Player("Admiral Trumpington", computer="expert"), "expert"),
    Bot(Player("Captain Cautious", computer="steady"), "steady"),
    Bot(Player("Hasty Harlequin", computer="novice"), "novice"),
    Bot(Player("Baroness Bluff"), "novice"),
    Bot(Player("Dame Dither"), "novice"),
    Bot(Player("Earl of Eldest"), "steady"),
    Bot(Player("Friar Flush"), "steady"),
    Bot(Player("Granny Gambit"), "steady"),
)
LEVELS: Final = {bot.player.name: bot.level for bot in BOTS}
_BUDGET: Final = 30_000  # An expert thinks quickly here, so that the demo does not take minutes.


def next_move(table: Table, state: State) -> Move:
    """Give the move of whoever is next. Somebody who is not one of `BOTS` plays steadily."""
    name = table.players[state.hand.actor].name if state.hand else None
    return computer_move(state, LEVELS.get(name, "steady"), _BUDGET)


def evening(rng: Random, table: Table, hands: int, all_cards: bool) -> Record:
    """Play an evening and give its record. Unless `all_cards`, it has only what seat 0 saw."""
    sight = EVERYTHING if all_cards else Sight(seat=0)
    moves = [move_of(seen(event, sight)) for event in _play(rng, table, hands, revoke=False)]
    return Record(table, (*moves, Close()))


def quarrel(rng: Random, table: Table) -> tuple[Record, Finding]:
    """Play an evening that ends in a dispute over a revoke, and give its record and finding."""
    while True:
        moves = [move_of(seen(event, Sight())) for event in _play(rng, table, 3, revoke=True)]
        match audit(Record(table, tuple(moves))).findings:
            case [Finding() as finding]:
                offender = table.players[finding.seat]
                note = f"{offender} had {finding.proving_card} all along."
                dispute = Dispute(finding.hand, (finding.seat + 1) % len(table.players), note)
                return Record(table, (*moves, dispute)), finding


def _play(rng: Random, table: Table, hands: int, revoke: bool) -> Iterator[Event]:
    """Give the events of hands played by bots. With `revoke`, the last has a revoke if it can."""
    game = Game.open(table, "hosted")
    seed_of = seeds(rng.random())
    while game.state.hands_ended < hands:
        move = next_move(table, game.state)
        illegal = revoke and game.state.hands_dealt == hands and _illegal_card(game.state)
        if illegal and isinstance(move, Play):
            steps, revoke = game.make(replace(move, card=illegal, as_played=True)), False
        else:
            steps = host(game, move, seed_of)
        yield from (step.event for step in steps)


def seeds(secret: object) -> Callable[[int], str]:
    """Give each hand's seed, so that the same `secret` always gives the same deals."""
    return lambda hand: Random(f"{secret}/{hand}").randbytes(32).hex()


def _illegal_card(state: State) -> str | None:
    hand, turn = state.hand, next_turn(state)
    if hand is None or turn is None or turn.action != "play" or not hand.trick:
        return None
    return next((card for card in hand.held[hand.actor] if card not in (turn.options or ())), None)

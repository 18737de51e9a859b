"""Simple players of Loo, and their evenings as a scorer would have written them down."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import Final, NamedTuple

from lanterloo.domain.cards import Card, Ranking, ranking
from lanterloo.domain.events import Event
from lanterloo.domain.game import Game
from lanterloo.domain.hosting.dealer import host
from lanterloo.domain.moves import Choice, Close, Deal, Declare, Dispute, Exchange, Move, Play
from lanterloo.domain.play.turn import next_turn
from lanterloo.domain.record import Record, move_of
from lanterloo.domain.referee.audit import audit
from lanterloo.domain.referee.findings import Finding
from lanterloo.domain.sight import EVERYTHING, Sight, seen
from lanterloo.domain.state import Hand, State
from lanterloo.domain.table import Table


class Bot(NamedTuple):
    """A simple player of Loo for the demo, whose style is set by three numbers."""

    name: str
    caution: float  # how many tricks it must expect before it stands
    curiosity: float  # how often it takes the miss for a poor hand
    carelessness: float  # how often it plays any legal card

    def move(self, rng: Random, state: State) -> Move:
        """Choose this bot's move, when it is its turn to declare, exchange or play."""
        hand, turn = state.hand, next_turn(state)
        if hand is None or turn is None:
            raise ValueError("No hand is in progress.")
        ranks, held = ranking(state.rules.pam, hand.trump), hand.held[hand.actor]
        if turn.action == "declare":
            expected = sum(_promise(ranks, card) for card in held) + rng.gauss(0, 0.1)
            return Declare(hand.actor, self._choice(rng, expected, turn.options or ()))
        if turn.action == "exchange":
            return Exchange(hand.actor, tuple(c for c in held if _promise(ranks, c) < 0.2))
        legal = sorted(turn.options or held, key=lambda card: _promise(ranks, card))
        careless = rng.random() < self.carelessness
        return Play(hand.actor, rng.choice(legal) if careless else _best(ranks, hand, legal))

    def _choice(self, rng: Random, expected: float, options: tuple[str, ...]) -> Choice:
        if expected >= self.caution:
            return "stand"
        if "miss" in options and rng.random() < self.curiosity:
            return "miss"
        return "pass" if "pass" in options else "defend"


BOTS: Final = (
    Bot("Admiral Trumpington", 0.7, 0.3, 0.0),
    Bot("Baroness Bluff", 0.3, 0.8, 0.1),
    Bot("Captain Cautious", 1.1, 0.05, 0.0),
    Bot("Dame Dither", 0.6, 0.4, 0.5),
    Bot("Earl of Eldest", 0.8, 0.2, 0.1),
    Bot("Friar Flush", 0.5, 0.5, 0.05),
    Bot("Granny Gambit", 0.6, 0.1, 0.0),
    Bot("Hasty Harlequin", 0.15, 0.9, 0.3),
)


def _promise(ranks: Ranking, card: Card) -> float:
    """Estimate the chance that a card takes a trick."""
    higher = len(ranks.above[card])
    if card in ranks.trumps or card == ranks.pam:
        return 1 - higher / 18
    return 0.4 * 0.45**higher


def _best(ranks: Ranking, hand: Hand, legal: list[Card]) -> Card:
    """Choose a card: the best to lead, or else the cheapest that wins, or else the worst."""
    if not hand.trick:
        return legal[-1]
    winning = ranks.beating[ranks.best(hand.trick).card]
    return next((card for card in legal if card in winning), legal[0])


_BY_NAME: Final = {bot.name: bot for bot in BOTS}


def next_move(rng: Random, table: Table, state: State) -> Move:
    if state.hand is None:
        return Deal()
    return _BY_NAME[str(table.players[state.hand.actor])].move(rng, state)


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

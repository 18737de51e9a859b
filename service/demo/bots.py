"""Simple players of Loo. Each looks only at its own cards and at what is on the table."""

from random import Random
from typing import Final, NamedTuple

from lanterloo.domain.cards import Card, Ranking, ranking
from lanterloo.domain.moves import Choice, Declare, Exchange, Move, Play
from lanterloo.domain.play.turn import next_turn
from lanterloo.domain.state import Hand, State


class Bot(NamedTuple):
    name: str
    caution: float  # how many tricks it must expect before it stands
    curiosity: float  # how often it takes the miss for a poor hand
    carelessness: float  # how often it plays any legal card

    def move(self, rng: Random, state: State) -> Move:
        """When it is this bot's turn to declare, exchange or play."""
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
    """Roughly, the chance that the card takes a trick."""
    higher = len(ranks.above[card])
    if card in ranks.trumps or card == ranks.pam:
        return 1 - higher / 18
    return 0.4 * 0.45**higher


def _best(ranks: Ranking, hand: Hand, legal: list[Card]) -> Card:
    """Leads its best card, wins as cheaply as it can, or else throws its worst."""
    if not hand.trick:
        return legal[-1]
    winning = ranks.beating[ranks.best(hand.trick).card]
    return next((card for card in legal if card in winning), legal[0])

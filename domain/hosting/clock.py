"""What the clock does for a seat that has run out of time. The service says when that is."""

from ..cards import ranking
from ..moves import Choice, Deal, Declare, Exchange, Move, Play
from ..play.turn import next_turn
from ..state import State

_MEEKEST_FIRST: tuple[Choice, ...] = ("pass", "defend", "stand")


def meekest_move(state: State) -> Move:
    """Give the move that risks least, for the seat whose turn it is in an open hosted game."""
    hand, turn = state.hand, next_turn(state)
    if hand is None or turn is None:
        return Deal()
    options = turn.options or ()
    if turn.action == "declare":
        return Declare(hand.actor, next(each for each in _MEEKEST_FIRST if each in options))
    if turn.action == "exchange":
        return Exchange(hand.actor)
    ranks = ranking(state.rules.pam, hand.trump)
    lowest = min(
        options, key=lambda card: (card == ranks.pam, card in ranks.trumps, ranks.height[card])
    )
    return Play(hand.actor, lowest)

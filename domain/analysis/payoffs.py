"""What the end of a hand is worth to each seat. The domain settles it, once for each ending."""

from typing import NamedTuple

from ..events import Settled
from ..evolve import evolve
from ..play.dealing import stake_due
from ..play.settlement import HANDS_TO_A_ROUND_OF_CHALKS, flush_settlement, settlement_due
from ..state import Hand, State
from .position import Position


class Payoff(NamedTuple):
    """The worth of one ending, by place."""

    chips: tuple[int, ...]  # won less paid
    values: tuple[float, ...]  # with a share of the pool that is left, and less the next stake


class Payoffs:
    """The payoffs of the endings that one hand in progress can have."""

    def __init__(self, state: State, hand: Hand) -> None:
        self._state, self._hand = state, hand
        self._known: dict[object, Payoff] = {}

    def of(self, end: Position) -> Payoff:
        ending = end.playing, end.defending, end.flush, *sorted(end.winners)
        if (payoff := self._known.get(ending)) is None:
            payoff = self._known[ending] = self._payoff(self._settle(end))
        return payoff

    def _settle(self, end: Position) -> Settled:
        order, declared = self._hand.order, [*self._hand.declared]
        declared[self._hand.dealer] = "defend" if end.defending else None
        hand = self._hand._replace(
            playing=tuple([order[place] for place in end.playing]),
            winners=tuple([order[place] for place in end.winners]),
            declared=tuple(declared),
        )
        if end.flush is None:
            return settlement_due(self._state, hand)
        pam = None if end.flush.pam is None else order[end.flush.pam]
        return flush_settlement(self._state, hand, [order[at] for at in end.flush.holders], pam)

    def _payoff(self, settled: Settled) -> Payoff:
        after, order = evolve(self._state, settled), self._hand.order
        chips = tuple([settled.delta[seat] for seat in order])
        values = [won + share for won, share in zip(chips, _shares(after, order), strict=True)]
        if after.hands_played != after.opening.max_hands:
            values[0] -= stake_due(after)  # The eldest deals next.
        return Payoff(chips, tuple(values))


def _shares(state: State, order: tuple[int, ...]) -> list[float]:
    """Share the pool equally, or else by the chalks, counting those still to be won as equal."""
    if not any(state.chalks):
        return [state.pool / len(order)] * len(order)
    hands_left = -state.hands_played % HANDS_TO_A_ROUND_OF_CHALKS
    if state.opening.max_hands:
        hands_left = min(hands_left, state.opening.max_hands - state.hands_played)
    to_come = hands_left * state.rules.hand_size
    for_a_chalk = state.pool / (sum(state.chalks) + to_come)
    return [for_a_chalk * (state.chalks[seat] + to_come / len(order)) for seat in order]

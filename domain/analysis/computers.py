"""The computer players: the move that each level makes."""

from operator import sub
from typing import Final, assert_never

from ..moves import Deal, Move
from ..state import State
from ..table import Level
from . import thumb
from .advice import Trial, mean, standard_error
from .outlook import Option, Outlook

_SLIPS: Final = 0.25  # the share of a novice's choices that are made at random
_EXPERT_BUDGET: Final = 150_000
_FIRST_SAMPLES: Final = 24
_ERRORS_BEHIND: Final = 2.5  # An expert stops thinking about an option that trails by this much,
_TOO_SMALL_TO_MATTER: Final = 0.01  # or that could gain no more than this share of the pool.


def computer_move(state: State, level: Level, budget: int = _EXPERT_BUDGET) -> Move:
    """Give a computer's move for the seat whose turn it is, which is a deal between hands.

    It depends only on what that seat may see, and is always the same there. Only an expert
    spends any of the `budget`.
    """
    if state.hand is None:
        return Deal()
    outlook = Outlook(state)
    match level:
        case "novice":
            return outlook.move(with_slips(outlook, _SLIPS))
        case "steady":
            return outlook.move(_by_thumb(outlook))
        case "expert":
            return outlook.move(_of_highest_value(outlook, budget))
        case _:
            assert_never(level)


def _by_thumb(outlook: Outlook) -> Option:
    if outlook.action == "declare":
        return thumb.declaration(outlook.position, outlook.held)
    if outlook.action == "exchange":
        return thumb.discard(outlook.position, outlook.held)
    return "flush" if outlook.may_claim_a_flush() else thumb.card(outlook.position, outlook.held)


def with_slips(outlook: Outlook, share: float) -> Option:
    """Follow the rule of thumb, but for a `share` of choices take any option."""
    chance = outlook.chance()
    return chance.choice(outlook.options()) if chance.random() < share else _by_thumb(outlook)


def _of_highest_value(outlook: Outlook, budget: int) -> Option:
    """Find the option that advice would put first, spending samples only on the close ones."""
    trial = Trial(outlook, "thumb/1", budget)
    best, values = _by_thumb(outlook), trial.values
    while len(values) > 1 and trial.sample(max(trial.count // 2, _FIRST_SAMPLES)):
        best = max(values, key=lambda option: (sum(values[option]), option == best))
        for option in values.keys() - {best}:
            lead = list(map(sub, values[best], values[option]))
            # So few samples may all have missed an ending that costs the whole pool.
            doubt = _ERRORS_BEHIND * standard_error(lead) + trial.at_stake / trial.count
            if mean(lead) + _TOO_SMALL_TO_MATTER * trial.at_stake > doubt:
                del values[option]
    return best

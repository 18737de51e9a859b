"""Advice: what each option is worth to the seat whose turn it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from math import sqrt
from operator import mul
from typing import Final, Literal, TypeAlias

from ..state import State
from .outlook import NamedOption, Option, Outlook, make
from .payoffs import Payoffs
from .position import Action
from .sampling import samples
from .thumb import roll_out

# What is assumed of the choices that others have made. The number changes if the answers do.
Model: TypeAlias = Literal["thumb/1", "none"]

# A budget counts the cards dealt in samples and rollouts, so that an answer never depends on time.
ADVICE_BUDGET: Final = 1_000_000

_DECIMALS: Final = 3
_ERROR_WANTED: Final = 0.02  # of the pool, or of the loo if that is more
_FEWEST_SAMPLES: Final = 8
_FIRST_SAMPLES: Final = 256  # With fewer, a rare ending is easily missed.
_ROLLOUTS_FOR_A_SAMPLE: Final = 2  # what guessing the cards costs


@dataclass(frozen=True)
class Worth:
    """What one option is worth, in chips. `error` is one standard error of `value`.

    `chips` is what the seat can expect to win less what it pays in this hand. `value` adds its
    share of the pool that is left, less the next stake if that falls to it.
    """

    option: NamedOption  # a declaration, a card, `flush`, or the cards to discard
    value: float
    chips: float
    error: float


@dataclass(frozen=True)
class Advice:
    """The worth of each option that a seat has, the best first."""

    seat: int
    action: Action
    model: Model
    options: tuple[Worth, ...]


def advise(state: State, model: Model = "thumb/1", budget: int = ADVICE_BUDGET) -> Advice:
    """Weigh the options of the seat whose turn it is, using only the cards that it may see.

    It samples until the error is 2% of the pool, or the budget is spent. Raises a Refusal if
    nobody has a choice to make, or if that seat's cards are not all known.
    """
    outlook = Outlook(state)
    trial = Trial(outlook, model, budget)
    wanted, more = _ERROR_WANTED * trial.at_stake, _FIRST_SAMPLES
    while trial.sample(more):
        if (error := max(map(standard_error, trial.values.values()))) <= wanted:
            break
        more = max(int(trial.count * ((error / wanted) ** 2 - 1)), trial.count // 10)
    options = [
        Worth(
            outlook.named(option),
            value=rounded(mean(values)),
            chips=rounded(trial.chips[option] / trial.count),
            error=rounded(standard_error(values)),
        )
        for option, values in trial.values.items()
    ]
    options.sort(key=lambda worth: -worth.value)
    return Advice(outlook.seat, outlook.action, model, tuple(options))


class Trial:
    """A seat's options, each rolled out on the same guesses at the hidden cards."""

    def __init__(self, outlook: Outlook, model: Model, budget: int) -> None:
        state, hand = outlook.state, outlook.hand
        self.values: dict[Option, list[float]] = {option: [] for option in outlook.options()}
        self.chips = dict.fromkeys(self.values, 0)
        self.count = 0
        self.at_stake = max(state.pool, state.rules.loo_for(state.pool), 1)
        self._place = outlook.place
        self._samples = samples(outlook, infers=model != "none")
        self._payoffs = Payoffs(state, hand)
        self._rollouts_left = budget // (len(hand.order) * state.rules.hand_size)

    def sample(self, count: int) -> bool:
        """Take up to `count` more samples, and say whether the budget had room for any."""
        cost, place = len(self.values) + _ROLLOUTS_FOR_A_SAMPLE, self._place
        count = max(min(count, self._rollouts_left // cost), _FEWEST_SAMPLES - self.count, 0)
        for sample in islice(self._samples, count):
            for option, values in self.values.items():
                make(position := sample.copy(), option)
                roll_out(position)
                payoff = self._payoffs.of(position)
                values.append(payoff.values[place])
                self.chips[option] += payoff.chips[place]
        self.count += count
        self._rollouts_left -= count * cost
        return count > 0


def mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)


def standard_error(values: Sequence[float]) -> float:
    """Give the error of a mean, widened as far as each sample is like the one before."""
    middle = mean(values)
    offsets = [value - middle for value in values]
    squares = sum(map(mul, offsets, offsets))
    if squares < 1e-18 * max(middle**2, 1):  # The values differ only by rounding.
        return 0.0
    likeness = max(sum(map(mul, offsets, offsets[1:])) / squares, 0)
    return sqrt(squares / (len(values) - 1) / len(values) * (1 + likeness) / (1 - likeness))


def rounded(chips: float) -> float:
    return round(chips, _DECIMALS) + 0.0  # Adding zero turns -0.0 into 0.0.

"""Games played in process by the engine's players, for the parts that measure the engine."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from lanterloo.domain import Game, State, Table, host, rule_set
from lanterloo.domain.analysis import computer_move
from lanterloo.domain.analysis.computers import with_slips
from lanterloo.domain.analysis.luck import luck_in
from lanterloo.domain.analysis.outlook import Outlook
from lanterloo.domain.moves import Deal, Move
from lanterloo.service.cli.bots import seeds

from .play import PLAYERS

Style: TypeAlias = Callable[[State], Move]

STEADY: Style = partial(computer_move, level="steady")
EXPERT: Style = partial(computer_move, level="expert")


def slipping(share: float, state: State) -> Move:
    """Play as `steady` does, but make this share of choices at random."""
    outlook = Outlook(state)
    return outlook.move(with_slips(outlook, share))


def opened(preset: str, seats: int = 5, hands: int | None = None) -> Game:
    return Game.open(Table(rule_set(preset), PLAYERS[:seats], max_hands=hands), "hosted")


def evening(preset: str, styles: Sequence[Style], hands: int, secret: object) -> Game:
    """Play a game to its close. The same `secret` gives the same deals, whoever plays them."""
    game = opened(preset, len(styles), hands)
    while not (state := game.state).closed:
        host(game, styles[state.hand.actor](state) if state.hand else Deal(), seeds(secret))
    return game


def less_luck(game: Game) -> list[float]:
    """Give each seat's net, less its luck in every hand."""
    lucks = [found for number in game.ended if (found := luck_in(game, number))]
    return [net - sum(luck[seat] for luck in lucks) for seat, net in enumerate(game.state.net)]

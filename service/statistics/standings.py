"""A seat's whole game, summed up from its hands: the rows that a player's figures are read from."""

from collections.abc import Sequence
from decimal import Decimal
from operator import attrgetter
from typing import NamedTuple, TypedDict

from lanterloo.domain.state import State

from .estimates import Estimate, Rate, Result, proportion, stakes_per_100
from .hands import HandRow
from .runs import outcomes


class StandingRow(NamedTuple):
    # These come from the state, so `net` has every chip that has moved, in a hand or not.
    seat: int
    player_id: str
    version: int  # of the last event that changed the row
    net: int
    winner: bool
    # These come from hands.
    hands: int = 0
    at_risk: int = 0
    looed: int = 0
    hands_net: int = 0
    net_squares: Decimal = Decimal()
    biggest_win: int = 0
    biggest_win_hand: int = 0
    biggest_loo: int = 0
    biggest_loo_hand: int = 0
    outcomes: str = ""


class Sums(NamedTuple):
    """Of any number of standings at one stake."""

    stake: int
    games: int
    games_won: int
    hands: int
    at_risk: int
    looed: int
    net: int
    hands_net: int
    net_squares: int


class Form(TypedDict):
    games: int
    games_won: int
    hands: int
    net: int
    stakes_per_100: Estimate
    loo_rate: Rate


def form_of(sums: Sequence[Sums]) -> Form:
    results = [Result(s.stake, s.hands, s.net, s.hands_net, s.net_squares) for s in sums]
    return {
        "games": sum([each.games for each in sums]),
        "games_won": sum([each.games_won for each in sums]),
        "hands": sum([each.hands for each in sums]),
        "net": sum([each.net for each in sums]),
        "stakes_per_100": stakes_per_100(results),
        "loo_rate": proportion(sum([s.looed for s in sums]), sum([s.at_risk for s in sums])),
    }


def summed_up(state: State, seat: int, version: int, rows: Sequence[HandRow]) -> StandingRow:
    """Sum up a seat's hands: all of them, or only the latest, to be added to what is stored."""
    winner = seat in (state.winners or ())
    standing = StandingRow(seat, state.players[seat], version, state.net[seat], winner)
    if not rows:
        return standing
    best, worst = max(rows, key=attrgetter("won")), max(rows, key=attrgetter("loo"))
    return standing._replace(
        hands=len(rows),
        at_risk=sum(row.declared in ("stand", "miss", "forced") for row in rows),
        looed=sum(row.looed for row in rows),
        hands_net=sum(row.net for row in rows),
        net_squares=Decimal(sum(row.net**2 for row in rows)),
        biggest_win=best.won,
        biggest_win_hand=best.hand if best.won else 0,
        biggest_loo=worst.loo,
        biggest_loo_hand=worst.hand if worst.loo else 0,
        outcomes=outcomes(rows),
    )

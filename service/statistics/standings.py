"""A seat's whole game, summed up from its hands: the rows that a player's figures are read from."""

from collections.abc import Sequence
from decimal import Decimal
from operator import attrgetter
from typing import NamedTuple, TypedDict

from lanterloo.domain.state import State

from .estimates import Estimate, Rate, Result, proportion, stakes_per_100
from .hands import HandRow
from .runs import outcomes
from .tallies import BREAKDOWNS, packed, tally_of, total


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


class TallyRow(NamedTuple):
    seat: int
    player_id: str
    by_declared: Decimal
    by_position: Decimal
    by_table_size: Decimal
    by_trumps: Decimal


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


def summed_up(
    state: State, seat: int, version: int, rows: Sequence[HandRow]
) -> tuple[StandingRow, TallyRow | None]:
    """From all the seat's hands, or from only the latest, to be added to what is stored."""
    player = state.players[seat]
    standing = (seat, player, version, state.net[seat], seat in (state.winners or ()))
    if not rows:
        return StandingRow(*standing), None
    tallies = [tally_of(row) for row in rows]
    tally = total(tallies)
    best, worst = max(rows, key=attrgetter("won")), max(rows, key=attrgetter("loo"))
    with_hands = StandingRow(
        *standing,
        hands=tally.hands,
        at_risk=tally.at_risk,
        looed=tally.looed,
        hands_net=tally.net,
        net_squares=Decimal(tally.net_squares),
        biggest_win=best.won,
        biggest_win_hand=best.hand if best.won else 0,
        biggest_loo=worst.loo,
        biggest_loo_hand=worst.hand if worst.loo else 0,
        outcomes=outcomes(rows),
    )
    return with_hands, TallyRow(seat, player, *[packed(name, rows, tallies) for name in BREAKDOWNS])

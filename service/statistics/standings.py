"""A seat's whole game, summed up from its hands: the rows that a player's figures are read from."""

from collections.abc import Sequence
from decimal import Decimal
from operator import attrgetter
from typing import NamedTuple

from lanterloo.domain.state import State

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

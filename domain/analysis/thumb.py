"""The rule of thumb: the model of how other players choose, and how the `steady` computer plays."""

from functools import cache
from typing import Final

from ..moves import Choice
from .bits import PAM, Bits, highest, lowest, of_ranks
from .position import Position

_ACES: Final = of_ranks("A")
_TENS_AND_UP: Final = of_ranks("TJQKA") | PAM
_KINGS_AND_UP: Final = of_ranks("KA") | PAM
_POINTS_TO_STAND: Final = 3


@cache
def _points(trumps: Bits, aces: Bits) -> int:
    """Count 2 for a trump up to the nine, 3 up to the queen, 4 above, and 1 for a plain ace."""
    honours = (trumps & _TENS_AND_UP).bit_count() + (trumps & _KINGS_AND_UP).bit_count()
    return 2 * trumps.bit_count() + honours + (aces & ~trumps).bit_count()


def declaration(position: Position, held: Bits) -> Choice:
    """Stand on three points or a flush. Else take the miss if nobody is in, or else keep out."""
    if _points(held & position.pack.masters, held & _ACES) >= _POINTS_TO_STAND:
        return "stand"
    if position.rules.flush != "none" and position.is_flush(held):
        return "stand"
    if not position.playing:
        return "miss" if position.miss_is_open else "pass"
    return "pass" if position.may_pass() else "defend"


def worth_keeping(position: Position) -> Bits:
    return position.pack.masters | _ACES


def discard(position: Position, held: Bits) -> Bits:
    """Keep trumps, aces and a flush."""
    return 0 if position.is_flush(held) else held & ~worth_keeping(position)


def card(position: Position, held: Bits) -> Bits:
    """Lead high. Win with the highest card, or the cheapest when last; else play the lowest."""
    cards = held if held.bit_count() == 1 else position.legal(held)
    if cards.bit_count() == 1:
        return cards
    masters = position.pack.masters
    if position.trick:
        winning = cards & position.pack.beating[position.best()]
        cards = winning or cards
        if not winning or len(position.waiting) == 1:
            return lowest(cards & ~masters or cards)
    return highest(cards & masters or cards)


def roll_out(position: Position) -> None:
    """Play the rest of the hand, with every seat following the rule of thumb."""
    held = position.held
    while position.action == "declare":
        position.declare(declaration(position, held[position.waiting[0]]))
    while position.action == "exchange":
        position.exchange(discard(position, held[position.waiting[0]]))
    while position.action:
        position.play(card(position, held[position.waiting[0]]))

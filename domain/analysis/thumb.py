"""The rule of thumb: the model of how other players choose, and how the `steady` computer plays."""

from typing import Final

from ..moves import Choice
from .bits import PAM, Bits, highest, lowest, of_ranks
from .position import Position

_ACES: Final = of_ranks("A")
_TENS_AND_UP: Final = of_ranks("TJQKA") | PAM
_KINGS_AND_UP: Final = of_ranks("KA") | PAM
_POINTS_TO_STAND: Final = 3


def points(position: Position, held: Bits) -> int:
    """Count 2 for a trump up to the nine, 3 up to the queen, 4 above, and 1 for a plain ace."""
    trumps = held & position.pack.masters
    return (
        2 * trumps.bit_count()
        + (trumps & _TENS_AND_UP).bit_count()
        + (trumps & _KINGS_AND_UP).bit_count()
        + (held & _ACES & ~trumps).bit_count()
    )


def declaration(position: Position, held: Bits) -> Choice:
    """Stand on three points or a flush. Else take the miss if nobody is in, or else keep out."""
    if points(position, held) >= _POINTS_TO_STAND or position.is_flush(held):
        return "stand"
    if not position.playing:
        return "miss" if position.miss_is_open else "pass"
    return "pass" if "pass" in position.declarations() else "defend"


def worth_keeping(position: Position) -> Bits:
    return position.pack.masters | _ACES


def discard(position: Position, held: Bits) -> Bits:
    """Keep trumps, aces and a flush."""
    return 0 if position.is_flush(held) else held & ~worth_keeping(position)


def card(position: Position, held: Bits) -> Bits:
    """Lead high. Win with the highest card, or the cheapest when last; else play the lowest."""
    cards = position.legal(held)
    if not cards & (cards - 1):  # There is only one.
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

"""Flushes: hands that take the pool without a card being played."""

from ..cards import UNKNOWN, Cards, ranking
from ..rules.options import Rules
from ..state import Hand


def flush_is_open(rules: Rules, hand: Hand) -> bool:
    """Say whether a flush can be claimed: before the first lead, in a hand with a turn-up."""
    return (
        rules.flush != "none"
        and hand.phase == "play"
        and hand.began_with_a_trump
        and not hand.plays
        and not hand.replays
    )


def flushes(rules: Rules, hand: Hand) -> list[int]:
    """Give the playing seats that are known to hold a flush, from the eldest."""
    return [seat for seat in hand.playing if _is_flush(rules, hand, hand.held[seat])]


def pam_holder(rules: Rules, hand: Hand) -> int | None:
    pam = ranking(rules.pam, hand.trump).pam
    return next((seat for seat in hand.playing if pam in hand.held[seat]), None)


def _is_flush(rules: Rules, hand: Hand, cards: Cards) -> bool:
    if UNKNOWN in cards:
        return False
    pam = ranking(rules.pam, hand.trump).pam
    suits = {card[1] for card in cards if card != pam}
    if rules.flush == "trumps":
        return suits == {hand.trump}
    return len(suits) == 1 or (rules.blaze and all(card[0] in "KQJ" for card in cards))

"""The duties of leading and following: the one place that says which cards are legal."""

from collections.abc import Iterator
from typing import Final, Literal, TypeAlias

from ..cards import IN_PACK, SUIT_NAMES, UNKNOWN, Card, Cards, PlayedCard, Ranking, ranking
from ..rules.options import Rules
from ..state import Hand
from .knowledge import possible_turn_ups

Duty: TypeAlias = Literal[
    "lead_ace",
    "lead_trump",
    "lead_highest",
    "follow_suit",
    "pam_civil",
    "head_trick",
    "must_trump",
    "overtrump",
]

# The duties in force, in the order that they apply, each with the cards that would meet it.
_Duties: TypeAlias = Iterator[tuple[Duty, frozenset[Card]]]

_ANY_CARD: Final = IN_PACK["full"]


def forbidden_cards(rules: Rules, hand: Hand, place: int, held: Cards) -> dict[Card, Duty]:
    """Give each known card of `held` that may not be played, with the duty that it would break.

    `place` counts the hand's cards played before this one, so that past plays can be judged too.
    """
    following = place % len(hand.playing)
    if not following and rules.lead == "free" and not rules.trump_after_trick:
        return {}
    ranks, known = ranking_at(rules, hand, place), _ANY_CARD.intersection(held)
    if following:
        trick = hand.plays[place - following : place]
        return _dropped(known, _following(rules, ranks, trick, known))
    if not hand.turn_up_is_unknown:
        return _dropped(known, _leading(rules, ranks, hand, place, held, hand.turn_up))
    # A lead is illegal only if it would be so whichever card had been turned up.
    *others, lowest = (
        _dropped(known, _leading(rules, ranks, hand, place, held, turn_up))
        for turn_up in possible_turn_ups(rules, hand, held)
    )
    return {card: duty for card, duty in lowest.items() if all(card in each for each in others)}


def _dropped(left: frozenset[Card], duties: _Duties) -> dict[Card, Duty]:
    """Take the duties in turn, and give each card that one of them drops."""
    forbidden: dict[Card, Duty] = {}
    for duty, meets in duties:
        if kept := left & meets:
            for card in left - kept:
                forbidden[card] = duty
            if len(kept) == 1:
                break
            left = kept
    return forbidden


def legal_cards(held: Cards, forbidden: dict[Card, Duty]) -> Cards:
    return tuple([card for card in held if card != UNKNOWN and card not in forbidden])


def ranking_at(rules: Rules, hand: Hand, place: int) -> Ranking:
    return ranking(rules.pam, hand.plays[place].trump if place < len(hand.plays) else hand.trump)


def suit_led(rules: Rules, hand: Hand, place: int) -> str:
    """Name the suit led to the trick that the card at `place` belongs to."""
    lead = hand.plays[place - place % len(hand.playing)].card
    return SUIT_NAMES[ranking_at(rules, hand, place).suit[lead]]


def word_on_pam(rules: Rules, hand: Hand, place: int, cards: Cards) -> str:
    """Give a sentence that explains Pam, if it is among `cards` and counts as another suit."""
    ranks = ranking_at(rules, hand, place)
    if ranks.pam in cards and ranks.suit[ranks.pam] != ranks.pam[1]:
        return f" {ranks.pam} is Pam, and counts as a {SUIT_NAMES[ranks.suit[ranks.pam]]}."
    return ""


def _leading(
    rules: Rules, ranks: Ranking, hand: Hand, place: int, held: Cards, turn_up: Card | None
) -> _Duties:
    if ranks.trump is None:
        return
    lead = rules.lead if turn_up else "free"
    trumps = ranks.trumps.intersection(held)
    holds_two = lead == "two_trumps" and len(trumps) >= 2
    if lead != "free":
        ace = "A" + ranks.trump
        yield "lead_ace", frozenset(["K" + ranks.trump if turn_up == ace else ace])
    if lead == "any_trump" or holds_two or (rules.trump_after_trick and place > 0):
        yield "lead_trump", ranks.trumps
    # An unknown card might fill the gap between two trumps, so this waits for the whole hand.
    if holds_two and len(hand.playing) == 2 and UNKNOWN not in held:
        gone = {turn_up, *held, *(play.card for play in hand.plays[:place])}
        out = IN_PACK[rules.pack] - gone
        unbeaten = ranks.above[ranks.highest(trumps)] & out
        yield "lead_highest", frozenset(c for c in trumps if ranks.above[c] & out == unbeaten)


def _following(
    rules: Rules, ranks: Ranking, trick: tuple[PlayedCard, ...], held: frozenset[Card]
) -> _Duties:
    lead = trick[0].card
    led = ranks.suit[lead]
    suit, trump_led = ranks.of_suit[led], led == ranks.trump
    if not held.isdisjoint(suit):
        yield "follow_suit", suit
        if rules.pam_civil and trump_led and lead[0] == "A":
            yield "pam_civil", suit - {ranks.pam}
        must_head = rules.head == "always" or (rules.head == "trumps" and trump_led)
        if must_head and (trump_led or ranks.trumps.isdisjoint([play.card for play in trick])):
            yield "head_trick", ranks.over(trick, suit)
    elif rules.when_void != "free" and not held.isdisjoint(ranks.trumps):
        winning = ranks.over(trick, ranks.trumps)
        if rules.when_void != "overtrump_else_free" or not held.isdisjoint(winning):
            yield "must_trump", ranks.trumps
        if rules.when_void != "any_trump":
            yield "overtrump", winning

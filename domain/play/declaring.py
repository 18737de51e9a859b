"""Judging the moves before the first lead: declarations, and exchanges with the stock."""

from ..cards import IN_PACK, UNKNOWN, without
from ..events import Declared, Exchanged
from ..moves import Declare, Exchange
from ..refusal import Refusal, counted, listed
from ..rules.options import Rules
from ..state import Hand, State
from .knowledge import check_cards, check_held, check_not_elsewhere, stock_size
from .turn import hand_in_phase, open_declarations


def judge_declare(state: State, move: Declare) -> Declared:
    hand = hand_in_phase(state, "declare", move.seat)
    options = open_declarations(state.rules, hand)
    if move.choice not in options:
        detail = (
            f"Seat {move.seat} cannot say {move.choice}: {_why_not(state.rules, move, options)}. "
            f"The choice is {listed(options, 'or')}."
        )
        raise Refusal("declaration_not_open", detail, seat=move.seat, options=options)
    takes_miss = move.choice in ("miss", "defend")
    return Declared(hand.number, move.seat, move.choice, hand.miss if takes_miss else None)


def _why_not(rules: Rules, move: Declare, options: tuple[str, ...]) -> str:
    if "defend" in options and move.choice == "miss":
        return "against a lone player, the dealer takes the miss only to defend"
    if "defend" in options:
        return "the dealer must oppose a lone player"
    if move.choice == "defend":
        return "only a dealer defends, under a defence, against one player who stood"
    return "the miss has been taken" if rules.exchange == "miss" else "these rules have no miss"


def judge_exchange(state: State, move: Exchange) -> Exchanged:
    rules, seat, discard = state.rules, move.seat, move.discard
    hand = hand_in_phase(state, "exchange", seat)
    check_held(rules, hand, seat, discard)
    draw = (UNKNOWN,) * len(discard) if move.draw is None else move.draw
    if len(draw) != len(discard):
        detail = f"Seat {seat} discards {counted(len(discard), 'card')} but draws {len(draw)}."
        raise Refusal("invalid_deal", detail)
    check_cards(rules, draw, "invalid_deal")
    reshuffled = len(draw) > stock_size(rules, hand, hand.exchanges)
    event = Exchanged(hand.number, seat, discard, draw, reshuffled)
    named = IN_PACK[rules.pack].intersection(draw)
    all_unseen = named.isdisjoint(discard) and hand.known.keys().isdisjoint(named)
    if hand.turn_up_is_unknown or not all_unseen:
        check_not_elsewhere(rules, _drawing(hand, event, state.version), seat, draw, "draw")
    return event


def _drawing(hand: Hand, event: Exchanged, version: int) -> Hand:
    """Give the hand with the new discards already down, since a reshuffle takes them in."""
    held = list(hand.held)
    held[event.seat] = without(held[event.seat], event.discard)
    return hand._replace(
        held=tuple(held),
        known={**hand.known, **{card: version for card in event.discard if card != UNKNOWN}},
        exchanges=(*hand.exchanges, event),
    )

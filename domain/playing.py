"""The moves of a hand: declaring, exchanging, playing, turning a late trump and showing."""

from typing import Final

from .cards import IN_PACK, UNKNOWN, Card
from .duties import Duty, forbidden_cards, legal_cards, suit_led, word_on_pam
from .events import Declared, Exchanged, Played, Shown, Turned
from .knowledge import (
    check_cards,
    check_held,
    check_not_elsewhere,
    revealed,
    stock_size,
    whereabouts,
    without,
)
from .moves import Declare, Exchange, Play, Show, Turn
from .ranking import ranking
from .refusal import Refusal, counted, listed
from .rules import Rules
from .state import Hand, State
from .turn import check_open, check_seat, hand_in_phase, open_declarations, wrong_phase

_MUST: Final[dict[Duty, str]] = {
    "lead_ace": "lead the ace of trumps (or the king, if the ace is turned up)",
    "lead_trump": "lead a trump",
    "lead_highest": "lead their highest trump",
    "follow_suit": "follow suit to a {suit} lead",
    "pam_civil": "keep Pam back and let the ace of trumps pass",
    "head_trick": "head the trick with a higher {suit}",
    "must_trump": "trump, having no {suit}",
    "overtrump": "beat the highest trump in the trick",
}


def judge_declare(state: State, move: Declare) -> Declared:
    hand = hand_in_phase(state, "declare", move.seat)
    options = open_declarations(state.opening.rules, hand)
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
    if named and not (named.isdisjoint(discard) and hand.known.keys().isdisjoint(named)):
        check_not_elsewhere(rules, _drawing(hand, event, state.version), seat, draw, "draw")
    return event


def _drawing(hand: Hand, event: Exchanged, version: int) -> Hand:
    """The hand with the discards already down, since a reshuffle takes them in."""
    held = list(hand.held)
    held[event.seat] = without(held[event.seat], event.discard)
    return hand._replace(
        held=tuple(held),
        known={**hand.known, **{card: version for card in event.discard if card != UNKNOWN}},
        exchanges=(*hand.exchanges, event),
    )


def judge_play(state: State, move: Play) -> Played:
    rules, seat, card = state.opening.rules, move.seat, move.card
    hand = hand_in_phase(state, "play", seat)
    _check_face_up(card)
    held = hand.held[seat]
    if card not in held and not (
        UNKNOWN in held and card not in hand.known and card in IN_PACK[rules.pack]
    ):
        # Neither known to be held nor plainly one of the unknown cards, so look closer.
        check_held(rules, hand, seat, (card,))
    if not move.as_played:
        _check_legal(rules, hand, seat, card)
    ends_trick = (len(hand.plays) + 1) % len(hand.playing) == 0
    return Played(hand.number, seat, card, _winner(rules, hand, seat, card) if ends_trick else None)


def _winner(rules: Rules, hand: Hand, seat: int, card: Card) -> int | None:
    """Who takes the trick that `card` completes, or None if that waits for a late trump."""
    trick = hand.trick
    if hand.trump is None and any(play.card[1] != card[1] for play in trick):
        return None
    ranks = ranking(rules.pam, hand.trump)
    best = ranks.best(trick)
    return seat if card in ranks.beating[best.card] else best.seat


def _check_legal(rules: Rules, hand: Hand, seat: int, card: Card) -> None:
    held, place = revealed(hand.held[seat], (card,)), len(hand.plays)
    forbidden = forbidden_cards(rules, hand, place, held)
    if card in forbidden:
        duty, legal = forbidden[card], legal_cards(held, forbidden)
        must = _MUST[duty].format(suit=suit_led(rules, hand, place) if hand.trick else "")
        lawful = "The only legal card is" if len(legal) == 1 else "The legal cards are"
        detail = f"Seat {seat} must {must}, so cannot play {card}. {lawful} {listed(legal)}."
        detail += word_on_pam(rules, hand, place, (card, *legal))
        raise Refusal("illegal_play", detail, seat=seat, card=card, rule=duty, legal=legal)


def judge_turn(state: State, move: Turn) -> Turned:
    hand, card = hand_in_phase(state, "turn"), move.card
    _check_face_up(card)
    check_cards(state.rules, (card,), "invalid_deal")
    if card in hand.known and card not in hand.late_trumps:
        detail = f"{card} cannot be turned from the stock: {whereabouts(hand, card)}."
        raise Refusal("card_not_held", detail)
    return Turned(hand.number, card, ranking(state.rules.pam, card[1]).best(hand.trick).seat)


def judge_show(state: State, move: Show) -> Shown:
    check_open(state)
    hand = state.hand
    if hand is None or hand.phase not in ("play", "turn"):
        raise wrong_phase(state, "show cards")
    check_seat(state, move.seat)
    if move.seat not in hand.playing:
        detail = f"Seat {move.seat} is not playing this hand, so has no cards to show."
        raise Refusal("out_of_turn", detail, seat=move.seat)
    if not move.cards:
        raise Refusal("invalid_request", "A show names at least one card.")
    for card in move.cards:
        _check_face_up(card)
    check_held(state.rules, hand, move.seat, move.cards)
    return Shown(hand.number, move.seat, move.cards)


def _check_face_up(card: Card) -> None:
    if card == UNKNOWN:
        raise Refusal("invalid_request", "A card that is face up must be named, and cannot be ??.")

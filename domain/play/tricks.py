"""Judging the play of a hand: a card played, a late trump turned, and cards shown."""

from typing import Final

from ..cards import UNKNOWN, Card, ranking, revealed
from ..events import Played, Shown, Turned
from ..moves import Play, Show, Turn
from ..refusal import Refusal, listed
from ..rules.options import Rules
from ..state import Hand, State
from .duties import Duty, forbidden_cards, legal_cards, suit_led, word_on_pam
from .knowledge import check_cards, check_held, whereabouts
from .turn import check_open, check_seat, hand_in_phase, wrong_phase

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


def judge_play(state: State, move: Play) -> Played:
    rules, seat, card = state.rules, move.seat, move.card
    hand = hand_in_phase(state, "play", seat)
    _check_face_up(card)
    if card not in hand.held[seat]:
        check_held(rules, hand, seat, (card,))
    if not move.as_played:
        _check_legal(rules, hand, seat, card)
    ends_trick = (len(hand.plays) + 1) % len(hand.playing) == 0
    return Played(hand.number, seat, card, _winner(rules, hand, seat, card) if ends_trick else None)


def _winner(rules: Rules, hand: Hand, seat: int, card: Card) -> int | None:
    """Give the winner of the trick that `card` completes, or None if a late trump must decide."""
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

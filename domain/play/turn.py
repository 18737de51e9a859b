"""Whose turn it is and what is open to them, and the refusals for any other move."""

from typing import Final, Literal, NamedTuple

from ..cards import UNKNOWN
from ..moves import Choice
from ..refusal import Refusal
from ..rules.options import Rules
from ..state import Hand, Phase, State
from .duties import forbidden_cards, legal_cards


class NextTurn(NamedTuple):
    """The move that a game is waiting for: who is to make it, and what they may choose."""

    seat: int | None  # None if nobody is present to deal
    action: Literal["deal", "declare", "exchange", "play", "turn"]
    options: tuple[str, ...] | None = None  # the declarations, or the legal cards if all are known


_AWAITED: Final = {
    "declare": "declare",
    "exchange": "exchange",
    "play": "play a card",
    "turn": "turn a card for trumps",
    "settle": "settle the hand",
}


def next_turn(state: State) -> NextTurn | None:
    """Say who is to do what next. Give None if the game is closed, or a settlement is due."""
    hand = state.hand
    if hand is None:
        return None if state.closed else NextTurn(next_dealer(state), "deal")
    if hand.phase == "settle":
        return None
    if hand.phase == "declare":
        return NextTurn(hand.actor, "declare", open_declarations(state.rules, hand))
    held = hand.held[hand.actor]
    if hand.phase == "play" and UNKNOWN not in held:
        forbidden = forbidden_cards(state.rules, hand, len(hand.plays), held)
        return NextTurn(hand.actor, "play", legal_cards(held, forbidden))
    return NextTurn(hand.actor, hand.phase)


def next_dealer(state: State) -> int | None:
    if not any(state.present):
        return None
    if state.dealer is None:
        return state.present.index(True)
    if state.misdealt and state.present[state.dealer]:
        return state.dealer
    return state.present_after(state.dealer)[0]


def open_declarations(rules: Rules, hand: Hand) -> tuple[Choice, ...]:
    if (
        rules.defence != "none"
        and hand.actor == hand.dealer
        and len(hand.playing) == 1
        and hand.declared[hand.playing[0]] == "stand"
    ):
        if rules.defence == "stand_or_defend":
            return ("stand", "defend")
        return ("stand", "miss", "defend")
    return ("stand", "pass") if hand.miss is None else ("stand", "pass", "miss")


def check_open(state: State) -> None:
    if state.winners is not None:
        raise Refusal("game_closed", "The game is closed.")


def check_between_hands(state: State, wanted: str) -> None:
    check_open(state)
    if state.hand is not None:
        raise wrong_phase(state, wanted)


def hand_in_phase(state: State, phase: Phase, seat: int | None = None) -> Hand:
    """Give the hand in progress, but refuse unless it is in `phase` and waits for `seat`."""
    hand = state.hand
    if hand is None or hand.phase != phase:
        check_open(state)
        raise wrong_phase(state, _AWAITED[phase])
    if seat is not None and seat != hand.actor:
        check_seat(state, seat)
        detail = f"Seat {seat} is out of turn: Seat {hand.actor} is to {_AWAITED[phase]}."
        raise Refusal("out_of_turn", detail, seat=seat)
    return hand


def wrong_phase(state: State, wanted: str) -> Refusal:
    hand = state.hand
    if hand is None:
        now = "no hand is in progress, and the next move is a deal"
    else:
        now = f"in hand {hand.number}, Seat {hand.actor} is to {_AWAITED[hand.phase]}"
    return Refusal("wrong_phase", f"Nobody can {wanted} now: {now}.")


def check_seat(state: State, seat: int) -> None:
    if not 0 <= seat < len(state.players):
        last = len(state.players) - 1
        raise Refusal("invalid_request", f"There is no seat {seat}: the seats are 0 to {last}.")

"""What the seat whose turn it is knows of a hand, and what it may do.

This is the only place where advice, or a computer, reads the domain's state. It takes nothing that
is hidden from the seat, so the same answer follows whether or not the state has those cards.
"""

from collections.abc import Iterator
from itertools import combinations
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from ..cards import UNKNOWN, Card, Cards
from ..codec import rules_to_json
from ..events import Dealt
from ..moves import Choice, Declare, Exchange, Move, Play, Settle
from ..play.flush import flush_is_open
from ..play.knowledge import stock_size
from ..refusal import Refusal
from ..state import Hand, State
from .bits import Bits, each
from .position import Action, Position

# A declaration, a claim, a card or a discard, as the engine has it and as a caller does.
Option: TypeAlias = Choice | Literal["flush"] | Bits
NamedOption: TypeAlias = str | Cards


class Seen(NamedTuple):
    """A choice that was made in the open, and the position just before it, with no cards held."""

    position: Position
    option: Option


class Draw(NamedTuple):
    place: int
    cards: int  # how many
    reshuffled: bool


def replay(position: Position, hand: Hand) -> Iterator[Seen]:
    """Take a position from the deal through a hand's declarations and plays, giving each."""
    for seat in hand.order:
        if choice := hand.declared[seat]:
            yield Seen(position.copy(), choice)
            position.declare(choice)
    for _ in hand.exchanges:
        position.exchange(0)
    position.stock = [position.bit(hand.turned)] if hand.turned else []
    for play in hand.plays:
        yield Seen(position.copy(), card := position.bit(play.card))
        position.play(card)


def make(position: Position, option: Option) -> None:
    if option == "flush":
        position.begin_play()
    elif isinstance(option, str):
        position.declare(option)
    elif position.action == "exchange":
        position.exchange(option)
    else:
        position.play(option)


class Outlook:
    """A hand as the seat whose turn it is sees it. Refuses a state in which it has no choice."""

    def __init__(self, state: State) -> None:
        self.hand = hand = _hand_with_a_choice(state)
        self.state, self.seat, self.place = state, hand.actor, hand.order.index(hand.actor)
        self.position = position = Position.at_the_deal(state.rules, hand)
        bits, rules = position.pack.bits, state.rules
        self.draws = [
            Draw(hand.order.index(each.seat), len(each.discard), each.reshuffled)
            for each in hand.exchanges
        ]
        self.stock_size = stock_size(rules, hand, hand.exchanges)
        # By place, the cards that each is known to have had when play began.
        self.shown = [bits(_shown_by(hand, seat)) for seat in hand.order]
        self.shown[self.place] |= bits(hand.held[self.seat])
        face_up = sum(self.shown) | bits({hand.turn_up or UNKNOWN, hand.turned or UNKNOWN})
        self.laid_aside = bits(_laid_aside_by(hand, self.seat)) & ~face_up
        self.unseen = position.pack.cards & ~(face_up | self.laid_aside)
        if hand.turn_up_is_unknown:
            position.turn_ups = each(self.unseen & position.pack.trumps) or [0]
        self.seen = list(replay(position, hand))
        self.held = bits(hand.held[self.seat])

    @property
    def action(self) -> Action:
        return self.position.action or "play"

    def options(self) -> list[Option]:
        if self.action == "declare":
            return list(self.position.declarations())
        if self.action == "play":
            claim: list[Option] = ["flush"] if self.may_claim_a_flush() else []
            return [*claim, *each(self.position.legal(self.held))]
        cards = each(self.held)
        return [sum(some) for n in range(len(cards) + 1) for some in combinations(cards, n)]

    def may_claim_a_flush(self) -> bool:
        """Say whether the seat is to lead with a flush. In a hosted game the service claims it."""
        return flush_is_open(self.state.rules, self.hand) and self.position.is_flush(self.held)

    def named(self, option: Option) -> NamedOption:
        if isinstance(option, str):
            return option
        cards = self.position.pack.named(option)
        return cards if self.action == "exchange" else cards[0]

    def move(self, option: Option) -> Move:
        if option == "flush":
            return Settle()
        if isinstance(option, str):
            return Declare(self.seat, option)
        cards = self.position.pack.named(option)
        return Play(self.seat, cards[0]) if self.action == "play" else Exchange(self.seat, cards)

    def chance(self) -> Random:
        """Make a source of chance that depends only on what the seat sees."""
        choices = [each.option for each in self.seen]
        facts = rules_to_json(self.state.rules), self.state.pool, self.hand.turn_up, self.hand.trump
        return Random(repr((facts, self.shown, self.laid_aside, choices, self.draws)))


def _hand_with_a_choice(state: State) -> Hand:
    hand = state.hand
    if hand is None or hand.phase in ("turn", "settle"):
        why = "the game is closed" if state.closed else "no hand is in progress"
        why = "the dealer is to turn a card for trumps" if hand and hand.phase == "turn" else why
        raise Refusal("wrong_phase", f"Nobody has a choice to make: {why}.")
    if UNKNOWN in hand.held[hand.actor]:
        detail = f"Seat {hand.actor} is to {hand.phase}, but not all of their cards are known."
        raise Refusal("invalid_request", f"{detail} Give their whole hand.", seat=hand.actor)
    return hand


def _shown_by(hand: Hand, seat: int) -> set[Card]:
    """Give the cards that a seat has played or shown, even if a replay took them back."""
    plays = [*hand.plays, *(play for each in hand.replays for play in each.hand.plays)]
    shown = [card for holder, card in hand.shown if holder == seat]
    return {*shown, *(play.card for play in plays if play.seat == seat)}


def _laid_aside_by(hand: Hand, seat: int) -> set[Card]:
    """Give the cards that a seat was dealt or discarded."""
    dealt = hand.deal.hands[seat] if type(hand.deal) is Dealt else None
    discards = [card for each in hand.exchanges if each.seat == seat for card in each.discard]
    return {*(dealt or ()), *discards}

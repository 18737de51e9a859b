"""What a viewer may see. Every answer is built from events that have passed through `seen`."""

from typing import NamedTuple, assert_never

from .cards import Cards, face_down
from .events import (
    Closed,
    Dealt,
    Declared,
    Disputed,
    Event,
    Exchanged,
    Joined,
    Left,
    Opened,
    Played,
    Reported,
    Retracted,
    Reveal,
    Ruled,
    Settled,
    Shown,
    Turned,
)
from .limits import MAX_HANDS


class Sight(NamedTuple):
    """The cards of `seat`, and every card of the hands up to number `through`."""

    seat: int | None = None
    through: int = 0

    def sees(self, seat: int | None, hand: int) -> bool:
        """Say whether the viewer sees that seat's cards in that hand."""
        return hand <= self.through or (seat is not None and seat == self.seat)


EVERYTHING = Sight(through=MAX_HANDS)


def hands_revealed(reveal: Reveal, hands_ended: int, closed: bool) -> int:
    """How many hands `reveal` has opened so far."""
    if reveal == "never":
        return 0
    if closed:
        return MAX_HANDS
    return hands_ended if reveal == "hand" else 0


def seen(event: Event, sight: Sight) -> Event:
    """The event with `??` for each card that is hidden from the viewer.

    This is an allow-list: mypy refuses a new kind of event, or a new field of one that holds
    hidden cards, until it is named here.
    """
    match event:
        case Dealt() | Declared() | Exchanged() if event.hand <= sight.through:
            return event
        case Declared():
            if event.seat == sight.seat or event.cards is None:
                return event
            return Declared(event.hand, event.seat, event.choice, face_down(event.cards))
        case Dealt():
            return Dealt(
                hand=event.hand,
                dealer=event.dealer,
                forced=event.forced,
                hands=tuple(
                    cards if seat == sight.seat else _hidden(cards)
                    for seat, cards in enumerate(event.hands)
                ),
                miss=_hidden(event.miss),
                turn_up=event.turn_up,
                delta=event.delta,
                pool=event.pool,
                cut=event.cut,
                seed=None,
                next_commitment=event.next_commitment,
            )
        case Exchanged():
            if event.seat == sight.seat:
                return event
            cards = face_down(event.discard)
            return Exchanged(event.hand, event.seat, cards, cards, event.reshuffled)
        case Played() | Settled() | Turned() | Shown() | Reported() | Opened() | Closed():
            return event
        case Joined() | Left() | Disputed() | Ruled() | Retracted():
            return event
        case _:
            assert_never(event)


def _hidden(cards: Cards | None) -> Cards | None:
    return cards and face_down(cards)

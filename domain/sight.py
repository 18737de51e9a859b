"""What a viewer may see. Every answer is built from events that have passed through `seen`."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Final, NamedTuple, TypeVar, assert_never

from . import events
from .cards import UNKNOWN, Card
from .events import Event
from .limits import MAX_HANDS
from .table import Reveal

_Event = TypeVar("_Event", bound=Event)

# For each type of event that has any, the fields that hold cards face down. The log salts these
# cards in this order, so the order is part of the stored format.
FACE_DOWN: Final = {
    "deal": ("hands", "miss"),
    "declare": ("cards",),
    "exchange": ("discard", "draw"),
}


class Sight(NamedTuple):
    """What a viewer may see: the cards of `seat`, and all cards of hands 1 to `through`."""

    seat: int | None = None
    through: int = 0

    def sees(self, seat: int | None, hand: int) -> bool:
        """Say whether the viewer sees that seat's cards in that hand."""
        return hand <= self.through or (seat is not None and seat == self.seat)


EVERYTHING = Sight(through=MAX_HANDS)


def hands_revealed(reveal: Reveal, hands_ended: int, closed: bool) -> int:
    """Count the hands whose cards the table's `reveal` setting has made visible so far."""
    if reveal == "never":
        return 0
    if closed:
        return MAX_HANDS
    return hands_ended if reveal == "hand" else 0


def seen(event: Event, sight: Sight) -> Event:
    """Give an event as a viewer sees it, with `??` for each card that is hidden from them."""
    match event:
        case events.Declared() | events.Exchanged():
            return event if sight.sees(event.seat, event.hand) else _face_down(event)
        case events.Dealt() if event.hand <= sight.through:
            return event
        case events.Dealt():
            hidden = _face_down(event)
            hands = tuple(
                cards if seat == sight.seat else hidden.hands[seat]
                for seat, cards in enumerate(event.hands)
            )
            return replace(hidden, hands=hands, seed=None)  # The seed would give every card away.
        case (
            events.Played()
            | events.Settled()
            | events.Turned()
            | events.Shown()
            | events.Reported()
            | events.Tallied()
            | events.Opened()
            | events.Closed()
        ):
            return event
        case (
            events.Joined()
            | events.Left()
            | events.Disputed()
            | events.Ruled()
            | events.Retracted()
            | events.Amended()
            | events.Reseeded()
        ):
            return event
        case _:
            assert_never(event)


def face_down_changed(
    fields: Mapping[str, Any], kind: str, change: Callable[[Card], object]
) -> dict[str, Any]:
    """Give those of an event's `fields` that are face down, with `change` applied to each card."""

    def changed(value: Any) -> object:
        if value is None:
            return None
        return tuple([change(each) if type(each) is str else changed(each) for each in value])

    return {name: changed(fields[name]) for name in FACE_DOWN[kind]}


def _face_down(event: _Event) -> _Event:
    return replace(event, **face_down_changed(vars(event), event.type, lambda _: UNKNOWN))

"""A hand, step by step, as an answer gives it."""

from collections.abc import Callable, Sequence
from typing import Annotated, Final, NamedTuple, TypedDict

from lanterloo.domain.cards import Card
from lanterloo.domain.events import Dealt, Reported, Retracted
from lanterloo.domain.game import Step
from lanterloo.domain.moves import Choice
from lanterloo.domain.players import Player
from lanterloo.domain.state import EndedHand, Hand
from lanterloo.domain.view import EVERYTHING

from ..errors import Problem
from ..proof.chain import Entry
from .events import StoredEvent, stored_event
from .states import GameState, begins_a_turn, game_state
from .verdicts import Finding, Place, Settlement, WrongSettlement, settlement

# Shows and disputes can draw a hand out without end, and each frame holds a whole state.
_MOST_FRAMES: Final = 5000


class HandLine(TypedDict):
    hand: int
    first_version: Annotated[int, "That of the deal or the report."]
    last_version: Annotated[int | None, "That of the event that ended it."]
    dealer: int
    forced: bool
    turn_up: Card | None
    trump: str | None
    declared: Sequence[Choice | None]
    settlement: Annotated[Settlement | None, "Null if in progress, or thrown in at the close."]


class Frame(TypedDict):
    place: Annotated[Place, "As findings give places."]
    event: StoredEvent
    state: Annotated[GameState, "After the event."]


class Replay(HandLine):
    """One hand, from its deal to its end. Retracted events are left out."""

    frames: list[Frame]
    findings: list[Finding | WrongSettlement]
    afterwards: Annotated[list[StoredEvent], "Later disputes and rulings about this hand."]


def hand_line(of: Hand | EndedHand, first_version: int) -> HandLine:
    hand, settled, last = (of, None, None) if isinstance(of, Hand) else of
    return {
        "hand": hand.number,
        "first_version": first_version,
        "last_version": last,
        "dealer": hand.dealer,
        "forced": hand.forced,
        "turn_up": hand.turn_up,
        "trump": hand.trump,
        "declared": hand.declared,
        "settlement": settlement(settled),
    }


class _Shot(NamedTuple):
    entry: Entry
    step: Step
    since: str


class Film:
    """Watches a game being folded, and keeps the steps of one hand."""

    def __init__(self, hand: int) -> None:
        self._hand = hand
        self._shots: list[_Shot] = []
        self._since = ""

    def watch(self, entry: Entry, step: Step) -> None:
        event = step.event
        if begins_a_turn(event):
            self._since = entry.at
        if isinstance(event, Retracted):
            self._shots = [shot for shot in self._shots if shot.entry.version <= event.to]
            return
        hand = step.after.hand if isinstance(event, Dealt | Reported) else step.before.hand
        if hand is not None and hand.number == self._hand:
            self._shots.append(_Shot(entry, step, self._since))

    def frames(
        self, game_id: str | None, players: Sequence[Player], place: Callable[[int], Place]
    ) -> list[Frame]:
        """The steps were folded from events as the viewer sees them, so need no more hiding."""
        if len(self._shots) > _MOST_FRAMES:
            detail = f"A replay has at most {_MOST_FRAMES:,} frames. Read this hand as events."
            raise Problem("too_large", detail)
        return [
            {
                "place": place(entry.version),
                "event": stored_event(entry, EVERYTHING),
                "state": game_state(game_id, step.after, players, since),
            }
            for entry, step, since in self._shots
        ]

"""A hand, step by step, as an answer gives it."""

from collections.abc import Callable, Sequence
from typing import Annotated, Final, NamedTuple, TypedDict

from lanterloo.domain.cards import Card
from lanterloo.domain.events import Dealt, Disputed, Reported, Retracted, Ruled
from lanterloo.domain.game import Game, Step, hand_of
from lanterloo.domain.moves import Choice
from lanterloo.domain.sight import EVERYTHING
from lanterloo.domain.state import EndedHand, Hand, State
from lanterloo.domain.table import Player

from ..errors import Problem
from ..proof.chain import Entry
from .events import StoredEvent, stored_event
from .states import GameState, begins_a_turn, game_state
from .verdicts import Finding, Place, Settlement, Verdict, WrongSettlement, settlement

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


class _Moment(NamedTuple):
    entry: Entry
    state: State  # after it
    since: str  # when the turn began


class ReplayBuilder:
    """Watches a game being folded, stored or from a record, and makes the replay of one hand."""

    def __init__(self, hand: int) -> None:
        self._hand = hand
        self._moments: list[_Moment] = []
        self._contested: dict[int, Entry] = {}  # by version
        self._since = ""

    def watch(self, entry: Entry, step: Step) -> None:
        """Take the next event, which must already be as the viewer sees it."""
        event = step.event
        if begins_a_turn(event):
            self._since = entry.at
        if isinstance(event, Retracted):
            self._moments = [each for each in self._moments if each.entry.version <= event.to]
            return
        hand = step.after.hand if isinstance(event, Dealt | Reported) else step.before.hand
        if hand is not None and hand.number == self._hand:
            self._moments.append(_Moment(entry, step.after, self._since))
        else:
            self.note(entry)

    def note(self, entry: Entry) -> None:
        """Keep an event from after the hand, if it is a dispute or a ruling about it."""
        if isinstance(entry.event, Disputed | Ruled) and entry.event.hand == self._hand:
            self._contested[entry.version] = entry

    def build(
        self,
        game: Game,
        game_id: str | None,
        players: Sequence[Player],
        judged: Verdict,
        place: Callable[[int], Place],
    ) -> Replay:
        if len(self._moments) > _MOST_FRAMES:
            detail = f"A replay has at most {_MOST_FRAMES:,} frames. Read this hand as events."
            raise Problem("too_large", detail)
        first, last = self._moments[0].entry.version, self._moments[-1].entry.version
        return {
            **hand_line(hand_of(game, self._hand), first),
            "frames": [
                {
                    "place": place(entry.version),
                    "event": stored_event(entry, EVERYTHING),
                    "state": game_state(game_id, state, players, since),
                }
                for entry, state, since in self._moments
            ],
            "findings": [each for each in judged["findings"] if each["hand"] == self._hand],
            "afterwards": [
                stored_event(entry, EVERYTHING)
                for version, entry in self._contested.items()
                if version > last
            ],
        }

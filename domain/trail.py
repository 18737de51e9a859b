"""The trail of a game: the events that stand, kept so that a retraction can go back to any."""

from bisect import bisect
from functools import reduce
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import Final, NamedTuple

from . import events
from .events import Event
from .evolve import evolve
from .state import State

# Most events are these. A hand has few of them, so their states are worked out again when wanted.
_CARDS: Final = (events.Dealt, events.Declared, events.Exchanged, events.Played)


class _Stretch(NamedTuple):
    start: State
    cards: list[Event]  # the events that came straight after


class Trail:
    """The states that a game has been through, less those that were retracted."""

    def __init__(self, start: State) -> None:
        self.start = start
        self._stretches = [_Stretch(start, [])]

    def add(self, event: Event, after: State) -> None:
        if type(event) in _CARDS:
            self._stretches[-1].cards.append(event)
        else:
            self._stretches.append(_Stretch(after, []))

    def state_at(self, version: int) -> State | None:
        """Give the state at a version, or None if that was retracted or is before the start."""
        if version < self.start.version:
            return None
        start, cards = self._stretches[self._count_through(version) - 1]
        steps = version - start.version
        return reduce(evolve, cards[:steps], start) if steps <= len(cards) else None

    def cards_since_the_deal(self, version: int) -> list[tuple[Event, State, State]]:
        """Give the deal and the choices that led up to a version, each between its two states."""
        steps: list[tuple[Event, State, State]] = []
        for place in reversed(range(self._count_through(version))):
            start, cards = self._stretches[place]
            states = pairwise(accumulate(cards, evolve, initial=start))
            steps[:0] = [(event, *pair) for event, pair in zip(cards, states, strict=True)]
            if start.hand is None:
                break
        return steps

    def go_back(self, version: int) -> State:
        """Forget all that came after a version, and give the state there."""
        then = self.state_at(version)
        if then is None:
            raise ValueError(f"Version {version} is not among those that stand.")
        del self._stretches[self._count_through(version) :]
        start, cards = self._stretches[-1]
        del cards[version - start.version :]
        if cards:
            self._stretches.append(_Stretch(then, []))  # for the next retraction to the same place
        return then

    def _count_through(self, version: int) -> int:
        return bisect(self._stretches, version, key=attrgetter("start.version"))

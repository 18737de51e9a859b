"""Runs of like results. A seat's game is a string with a letter for each hand."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from typing import Final, NamedTuple

from .hands import HandRow

WON, LOOED, SAFE = "WLS"
# Passed, away from the table or misdealt. It neither extends a run nor ends one.
_OUT: Final = " "


class Place(NamedTuple):
    game: int  # an index into the games given
    hand: int


class Run(NamedTuple):
    length: int
    first: Place
    last: Place


def outcomes(rows: Sequence[HandRow]) -> str:
    """For one seat's hands, from the game's first to the last of `rows`."""
    letters = [_OUT] * rows[-1].hand
    for row in rows:
        if row.declared != "pass":
            letters[row.hand - 1] = LOOED if row.looed else WON if row.won else SAFE
    return "".join(letters)


class Runs:
    """Finds runs in a player's games, taken in order. A run goes on from one game to the next."""

    def __init__(self, games: Sequence[str]) -> None:
        self._games = games
        played = [letters.replace(_OUT, "") for letters in games]
        self._played = "".join(played)
        self._starts = list(accumulate(map(len, played), initial=0))

    def longest(self, kinds: str) -> Run | None:
        """The earliest of the longest runs of these outcomes."""
        marks = {ord(letter): "*" if letter in kinds else _OUT for letter in (WON, LOOED, SAFE)}
        marked = self._played.translate(marks) + _OUT
        start = length = 0
        # Each search skips to the next run that is longer than any so far.
        while (found := marked.find("*" * (length + 1), start + length)) >= 0:
            start, length = found, marked.index(_OUT, found) - found
        return Run(length, self._place(start), self._place(start + length - 1)) if length else None

    def _place(self, played: int) -> Place:
        """The hand that has this many hands played before it."""
        game = bisect(self._starts, played) - 1
        hands = [hand for hand, letter in enumerate(self._games[game], 1) if letter != _OUT]
        return Place(game, hands[played - self._starts[game]])

"""The limits on the records in one request. A caller with no key gets about a second's work."""

import math
from collections.abc import Callable
from typing import Final, NamedTuple

from lanterloo.domain import moves
from lanterloo.domain.limits import MAX_EVENTS
from lanterloo.domain.moves import Move

from ..errors import Problem

_USUAL: Final = moves.Play | moves.Declare | moves.Exchange | moves.Deal | moves.Settle
# Any other move works through every seat, and a report makes a whole hand.
_WEIGHT_OF_OTHERS: Final = 5


class RecordLimits(NamedTuple):
    """The most that one kind of caller may send, and what to do about a record that is larger."""

    bytes: int  # of a body, and of the text that a workbook unpacks to
    moves: float
    sheet_lines: float  # All of a score sheet's games are in memory at once.
    games: float  # in a score sheet or a batch
    way_out: str

    def check(self, count: float, most: float, what: str) -> None:
        if count > most:
            raise Problem(
                "too_large", f"This request takes at most {most:,} {what}. {self.way_out}"
            )

    def meter(self) -> Callable[[Move], None]:
        """Make a function that counts the moves given to it, and refuses one too many."""
        counted = 0

        def count(move: Move) -> None:
            nonlocal counted
            counted += 1 if isinstance(move, _USUAL) else _WEIGHT_OF_OTHERS
            self.check(counted, self.moves, _MOVES)

        return count


_MOVES: Final = f"moves, counting {_WEIGHT_OF_OTHERS} for a report, a join or the like"

WITH_A_KEY: Final = RecordLimits(16 * 2**20, math.inf, 50_000, 1000, "Use `lanterloo import`.")
WITH_NO_KEY: Final = RecordLimits(256 * 2**10, 20_000, 10_000, 200, "With a key, it takes more.")
# The commands read files of any size, but a small workbook can unpack without end.
IN_A_FILE: Final = RecordLimits(64 * 2**20, math.inf, math.inf, math.inf, "")

# Each record has limits of its own, and a batch of them may be as large as one.
BATCH_LINES: Final = 1_000_000
BATCH_MOVES: Final = MAX_EVENTS

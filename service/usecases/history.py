"""Reading a log back, a page at a time, as far as the head that its row was read with."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import TypeAlias

from lanterloo.domain.events import Ruled
from lanterloo.domain.game import Game, Step
from lanterloo.domain.sight import Sight, seen

from ..proof.chain import Entry
from ..storage import log
from ..storage.games import GameRow

# Waits until the worker has room for long work.
Turn: TypeAlias = Callable[[], AbstractContextManager[None]]


def turn_to_fold(row: GameRow, hands: range, turn: Turn) -> AbstractContextManager[None]:
    """Only a fold that is likely to pass a page waits for its turn."""
    share = min(len(hands) / (row.head.hands_ended + 1), 1)
    return turn() if share * row.head.version > log.EVENTS_TO_A_PAGE else nullcontext()


def fold_hands(
    source: log.Source,
    row: GameRow,
    hands: range,
    sight: Sight,
    watch: Callable[[Entry, Step], None] | None = None,
) -> Game:
    """A game that has folded `hands` as the viewer sees them, and knows later rulings on them."""
    with log.borrowed(source) as connection:
        game = Game(log.state_after_hand(connection, row, hands[0] - 1))
        end = log.state_after_hand(connection, row, hands[-1])
        last = end.version if end.hands_dealt == hands[-1] else row.head.version
        rulings = log.disputes_and_rulings(connection, row, last, hands)
    for entry in log.entries(source, row.id, game.state.version + 1, last):
        step = game.apply(seen(entry.event, sight))
        if watch:
            watch(entry._replace(event=step.event), step)
    for entry in rulings:
        if isinstance(ruling := entry.event, Ruled):
            game.note_ruling(entry.version, ruling)
    return game

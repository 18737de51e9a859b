"""Moves as they are sent, and what came of them."""

from typing import NamedTuple

from lanterloo.domain.game import Game, Step

from ..proof.chain import Entry
from ..shapes.batches import Batch
from ..storage.idempotency import Idempotency
from ..storage.log import Loaded
from .access import Asked, Caller, View
from .roster import Roster


class Submission(NamedTuple):
    """A batch of moves, and the terms on which it is sent."""

    caller: Caller
    game_id: str
    batch: Batch
    asked: Asked = Asked()
    if_match: frozenset[int] | None = None  # the versions that an If-Match header names
    request: Idempotency | None = None
    dry_run: bool = False


class Outcome(NamedTuple):
    loaded: Loaded  # the game before the moves
    view: View
    game: Game  # and after them
    steps: list[Step]
    entries: list[Entry]
    roster: Roster
    created: list[str]

"""Loading a game from its log, and appending to it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Final, NamedTuple

import orjson
import psycopg

from lanterloo.domain.events import InHand, Retracted, Settled
from lanterloo.domain.game import Game, Step
from lanterloo.domain.limits import MAX_HANDS
from lanterloo.domain.sight import EVERYTHING, Sight, seen
from lanterloo.domain.state import State

from ..db.races import Raced
from ..db.sessions import Connection
from .chain import Entry, Link, linked, timestamp
from .games import GameRow, Head, find_game, head_of, set_details
from .projections import Projection
from .reading import EVENTS_TO_A_PAGE, LATEST, entries, state_after_hand
from .turns import begins_a_turn, kept_turn

_MOST_GAMES_KEPT: Final = 1000
_MOST_EVENTS_KEPT: Final = 100  # of one game

# The head moves only from the very hash that the move was judged on, and only while the seats'
# tokens are those that the caller was checked against. No event is stored unless it does.
_APPEND: Final = """
    WITH game AS (
        UPDATE games SET (
            version, hash, hands_ended, open_disputes, closed, voided, next_seed, seed_version,
            turn
        ) = (%s, %s, %s, %s, %s, %s, %s, %s, coalesce(%s::jsonb, turn))
        WHERE id = %s AND hash = %s AND array_to_string(generations, ',') = %s RETURNING id
    )
    INSERT INTO events (game_id, version, at, by, body, salts, hash)
    SELECT id, version, at, by, body, decode(salts, 'hex'), decode(hash, 'hex')
    FROM game, json_to_recordset(%s::json)
        AS link (version integer, at timestamptz, by text, body json, salts text, hash text)
"""


class Loaded(NamedTuple):
    """A game's `state`, and how it was reached from `start`, which is between two hands."""

    row: GameRow
    start: State
    entries: list[Entry]  # the first is the one that gave `start`
    state: State

    def game(self, sight: Sight = EVERYTHING) -> Game:
        """Fold the events since `start` again, as a viewer sees them."""
        return Game(self.start, [seen(entry.event, sight) for entry in self.entries[1:]])


class Projections:
    """The projections that one run of steps feeds: one of each kind, made when first needed."""

    def __init__(self, kinds: Sequence[type[Projection]]) -> None:
        self._kinds = kinds
        self.each: list[Projection] = []

    def add(self, step: Step) -> None:
        if not isinstance(step.event, InHand):
            self.each = self.each or [kind() for kind in self._kinds]
            for projection in self.each:
                projection.add(step)

    def write(self, connection: Connection, game: GameRow) -> None:
        for projection in self.each:
            projection.write(connection, game)


class Draft:
    """Events that are to be appended together. It keeps no steps, so a long game fits in memory."""

    state: State  # after the last event

    def __init__(self, projections: Projections) -> None:
        self.projections = projections
        self.entries: list[Entry] = []
        self.head: Head | None = None  # the log's new head, once the draft has been appended
        self.next_seed: str | None = None  # the seed that these events commit to, if any
        self.at = timestamp()

    def add(self, steps: Iterable[Step], author: str) -> None:
        """Add the steps of one move. The first is its author's, and the rest are the service's."""
        for step in steps:
            self.entries.append(Entry(step.after.version, self.at, author, step.event))
            self.projections.add(step)
            self.state, author = step.after, "service"

    def links(self, previous: bytes) -> Iterator[Link]:
        """Hash the entries onto `previous` and give their links, noting each hash in its entry."""
        for place, link in enumerate(linked(previous, self.entries)):
            self.entries[place] = self.entries[place]._replace(hash=link.hash)
            yield link

    def turn(self) -> str | None:
        """Give the turn that follows the draft as JSON, or None if the last one goes on."""
        if not any(begins_a_turn(entry.event) for entry in self.entries):
            return None
        return orjson.dumps(kept_turn(self.state, self.at)).decode()

    def is_one_statement(self) -> bool:
        """Say whether appending it is atomic by itself, and so needs no transaction."""
        return not self.projections.each


class Log:
    """The store of games' events, which keeps the projections that it is given up to date."""

    def __init__(self, projections: Sequence[type[Projection]]) -> None:
        self.projections = projections
        self.tables = [table for kind in projections for table in kind.tables]
        self._recent: dict[str, Loaded] = {}  # games by id, as this process last left them

    @contextmanager
    def load(self, connection: Connection, game_id: str) -> Iterator[tuple[Loaded | None, Draft]]:
        """Load a game, if there is one, with an empty draft for the events that are to follow.

        The game may come from memory, so whatever the block makes of it must be confirmed. An
        append does that. Without one, leaving the block raises Raced if the game has moved on.
        """
        remembered, draft = self._recent.pop(game_id, None), self.draft()
        loaded = remembered
        if loaded is None and (row := find_game(connection, game_id)):
            loaded = self.read(connection, row)

        def confirm() -> None:
            if remembered and find_game(connection, game_id) != remembered.row:
                raise Raced

        try:
            yield loaded, draft
        except (Raced, psycopg.Error):
            raise
        except Exception:
            confirm()
            raise
        if loaded and draft.head:
            self._remember(loaded, draft, draft.head)
        else:
            confirm()

    def read(
        self, connection: Connection, row: GameRow, version: int = LATEST, *, back_to: int = LATEST
    ) -> Loaded:
        """Read a game up to `version`, from a snapshot early enough to retract it `back_to`."""
        recent = self._recent.get(row.id)
        if recent and (recent.row, LATEST, LATEST) == (row, version, back_to):
            return recent
        version = min(version, row.head.version)
        start = state_after_hand(connection, row, MAX_HANDS, min(version, back_to))
        since = list(entries(connection, row.id, start.version, version))
        if start.version + len(since) - 1 != version:
            raise LookupError(f"The log of game {row.id} has a gap. Run `lanterloo check`.")
        return Loaded(row, start, since, Game(start, [entry.event for entry in since[1:]]).state)

    def draft(self) -> Draft:
        return Draft(Projections(self.projections))

    def append(self, connection: Connection, row: GameRow, draft: Draft) -> None:
        """Store a draft's events and derived rows, and give each of its entries its hash.

        Call it in a transaction, unless the draft `is_one_statement`. It raises Raced if the game
        is no longer as `row` has it.
        """
        links = draft.links(row.head.hash)
        if row.head.version == 0:
            # A new game's log may be long, and nobody can race for it. COPY takes all but its head.
            for left in range(len(draft.entries) - 1, 0, -EVENTS_TO_A_PAGE):
                _copy(connection, row.id, islice(links, min(left, EVENTS_TO_A_PAGE)))
        last = list(links)
        unchanged = row.id, row.head.hash, ",".join(map(str, row.generations))
        sent = orjson.dumps([link._asdict() for link in last], default=bytes.hex).decode()
        head = head_of(draft.state, last[-1].hash)
        seed = draft.next_seed or row.next_seed, head.version
        try:
            if not connection.execute(
                _APPEND, [*head, *seed, draft.turn(), *unchanged, sent]
            ).rowcount:
                raise Raced
        except psycopg.errors.UniqueViolation:
            if not row.head.voided:
                raise
            raise Raced from None  # Another game has just taken the place of this void one.
        if draft.state.amended != row.amended or (row.head.version == 0 and row.opening.tags):
            set_details(connection, row.id, draft.state)
        draft.projections.write(connection, row._replace(amended=draft.state.amended))
        draft.head = head

    def _remember(self, before: Loaded, draft: Draft, head: Head) -> None:
        next_seed = draft.next_seed or before.row.next_seed
        row = before.row._replace(head=head, next_seed=next_seed, amended=draft.state.amended)
        start, since = before.start, before.entries + draft.entries
        if isinstance(since[-1].event, Settled):
            start, since = draft.state, since[-1:]
        if len(self._recent) >= _MOST_GAMES_KEPT:
            self._recent.clear()
        # `start` must be the last snapshot, which these events may have removed or moved on.
        kinds = {type(entry.event) for entry in since[1:]}
        if len(since) <= _MOST_EVENTS_KEPT and kinds.isdisjoint({Retracted, Settled}):
            self._recent[row.id] = Loaded(row, start, since, draft.state)


def opening_step(state: State) -> Step:
    """Give the step that a new game's log starts with."""
    return Step(state.opening, state, state)


def _copy(connection: Connection, game_id: str, links: Iterable[Link]) -> None:
    statement = "COPY events (game_id, version, at, by, body, salts, hash) FROM STDIN"
    with connection.cursor().copy(statement) as copy:
        for version, at, by, body, salts, digest in links:
            copy.write_row((game_id, version, at, by, orjson.dumps(body).decode(), salts, digest))

"""Looking for damage: a log that is not what was hashed, or rows that differ from their log."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from lanterloo.domain.events import Dealt, Opened
from lanterloo.domain.evolve import opening_state
from lanterloo.domain.game import Game
from lanterloo.domain.shuffle import commitment_to
from lanterloo.domain.state import State

from ..proof.chain import SALT_BYTES, Entry, face_down_cards, genesis, link, sealed
from ..proof.verifying import MISSHAPEN
from ..storage import log
from ..storage.checking import every_game, game_columns, read_at_one_moment
from ..storage.database import Connection
from ..storage.derived import Derived
from ..storage.games import head_of
from .history import pages
from .secrets import hand_seed
from .service import Service


class Damage(NamedTuple):
    version: int
    what: str
    rebuildable: bool = False


class _BrokenLog(Exception):
    """Raised with the version and what is wrong there."""


def stored_games(service: Service) -> list[str]:
    with service.database.connection() as connection:
        return every_game(connection)


def check_game(service: Service, game_id: str) -> list[Damage]:
    with service.database.connection() as connection, connection.transaction():
        read_at_one_moment(connection)
        row = game_columns(connection, game_id)
        if row is None:
            return [Damage(1, "the game's own row is gone")]
        try:
            state, _ = _fold(_chained(connection, game_id, row))
        except _BrokenLog as broken:
            return [Damage(*broken.args)]
        return list(_faults_of_the_row(row, state))


def _chained(connection: Connection, game_id: str, row: dict[str, Any]) -> Iterator[Entry]:
    """The log, for as long as each event gives its hash. The last must be the game's head."""
    previous, version = genesis(game_id), 0
    for page in pages(1, row["last_event"]):
        for entry in log.entries(connection, game_id, *page):
            version += 1
            if entry.version != version:
                raise _BrokenLog(version, "the event is missing")
            if not _gives_its_hash(previous, entry):
                raise _BrokenLog(version, "the event has been changed: it does not give its hash")
            if version > row["version"]:
                raise _BrokenLog(version, "the event lies past the game's head")
            previous = entry.hash
            yield entry
    if version < max(row["version"], 1):
        raise _BrokenLog(version + 1, f"the log is cut here, but reached version {row['version']}")
    if previous != row["hash"]:
        raise _BrokenLog(version, "the event is not the one that the game's head names")


def _gives_its_hash(previous: bytes, entry: Entry) -> bool:
    try:
        salted = len(entry.salts) == SALT_BYTES * len(face_down_cards(entry.body))
        return salted and link(previous, sealed(entry)) == entry.hash
    except MISSHAPEN:
        return False


def _fold(entries: Iterator[Entry]) -> tuple[State, Derived]:
    entry = next(entries)
    try:
        if not isinstance(opening := entry.event, Opened):
            raise _BrokenLog(1, "the log does not start with its opening")
        game, derived = Game(opening_state(opening)), Derived(opening)
        for entry in entries:
            event = entry.event
            # The hash leaves a seed out, since the log committed to it earlier.
            if isinstance(event, Dealt):
                promised = game.state.next_commitment
                if (None if event.seed is None else commitment_to(event.seed)) != promised:
                    raise _BrokenLog(entry.version, "the seed is not the one committed to")
            derived.add(game.apply(event))
    except MISSHAPEN:
        raise _BrokenLog(entry.version, "the event cannot be folded into the state") from None
    return game.state, derived


def _faults_of_the_row(row: dict[str, Any], state: State) -> Iterator[Damage]:
    opening = state.opening
    listed = {
        "preset": opening.rules.preset,
        "played_on": opening.played_on,
        "external_id": opening.external_id,
    }
    for name, value in (head_of(state, row["hash"])._asdict() | listed).items():
        if row[name] != value:
            what = f"the game's row has {name} {row[name]!r}, but the log gives {value!r}"
            yield Damage(state.version, what, rebuildable=True)
    next_seed = hand_seed(row["secret"], state.hands_dealt + 1)
    if state.next_commitment not in (None, commitment_to(next_seed)):
        yield Damage(state.version, "the game's secret does not give the seed committed to")

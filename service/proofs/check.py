"""Looking for damage in the database, and rebuilding whatever derives from a sound log."""

from collections.abc import Iterator, Sequence
from typing import Any, Final, NamedTuple

import psycopg

from lanterloo.domain.codec import NewerFormat
from lanterloo.domain.events import Dealt, Opened
from lanterloo.domain.evolve import opening_state
from lanterloo.domain.game import Game
from lanterloo.domain.hosting.shuffle import commitment_to
from lanterloo.domain.referee.rejudging import is_promised_seed
from lanterloo.domain.state import State

from ..context import Service
from ..db.database import read_at_one_moment
from ..db.sessions import Connection
from ..log.chain import SALT_BYTES, Link, face_down_cards, genesis, next_hash, sealed
from ..log.games import GameRow, Head, detail_columns, find_game, head_of, lock_game, promised_seed
from ..log.projections import DerivedTable
from ..log.reading import links
from ..log.store import Projections, opening_step
from ..log.turns import KeptTurn, begins_a_turn, kept_turn
from .sql import (
    Ends,
    answered_beyond_the_head,
    ends_of_log,
    every_game,
    listed_columns,
    mend_game_row,
    players_of_its_club,
)
from .verify import MISSHAPEN

# What reading a row raises, when PostgreSQL holds a value in it that Python cannot.
_UNREADABLE: Final = (psycopg.DataError, *MISSHAPEN)


class Damage(NamedTuple):
    version: int
    what: str
    rebuildable: bool = False


class BrokenLog(Exception):
    """Raised for a damaged log, with the version at fault and what is wrong there."""


def stored_games(service: Service) -> list[str]:
    with service.database.connection() as connection:
        return every_game(connection, service.log.tables)


def lost_answers(service: Service) -> dict[str, Damage]:
    """Find the games that have lost a version that a client was told had been stored."""
    with service.database.connection() as connection:
        return {
            game: Damage(head + 1, f"the log is cut here, but a client was given version {given}")
            for game, head, given in answered_beyond_the_head(connection)
        }


def check_game(service: Service, game_id: str) -> list[Damage]:
    """Check a game's log, and compare the game's row and its derived rows with that log."""
    with service.database.connection() as connection, connection.transaction():
        read_at_one_moment(connection)
        try:
            game, state, turn, projections = fold_whole_log(service, connection, game_id)
        except BrokenLog as broken:
            return [Damage(*broken.args)]
        # This comes first: a rebuild would mend the statistics by giving them to the wrong club.
        if strays := set(state.players) - players_of_its_club(connection, game, state.players):
            return [Damage(state.version, f"the game's club has no player {min(strays)}")]
        faults = [*_faults_of_the_row(game, listed_columns(connection, game_id), state, turn)]
        try:
            wrong = [
                damage
                for projection in projections.each
                for table, rows in projection.gathered().items()
                for damage in _wrong_rows(connection, game, table, rows)
            ]
        except _UNREADABLE:
            wrong = [Damage(state.version, "a snapshot or statistic cannot be read", True)]
        return sorted(wrong) + faults


def fold_whole_log(
    service: Service, connection: Connection, game_id: str
) -> tuple[GameRow, State, KeptTurn | None, Projections]:
    """Fold a game from its opening. Raise BrokenLog unless each event is the one hashed."""
    ends = ends_of_log(connection, game_id, service.log.tables)
    if ends is None:
        raise BrokenLog(1, "the game's own row is gone")
    projections = Projections(service.log.projections)
    state, since = _fold(_chained(connection, game_id, ends), projections)
    # Reading the row decodes the opening, so it waits until the log is known to be sound.
    game = find_game(connection, game_id)
    if game is None:
        raise BrokenLog(1, "the game's own row is gone")
    return game._replace(amended=state.amended), state, kept_turn(state, since), projections


def _chained(connection: Connection, game_id: str, ends: Ends) -> Iterator[Link]:
    """Give the log's events, checking each one's hash and that the last is the game's head."""
    if ends.first_event < 1:
        raise BrokenLog(ends.first_event, "the event lies before the opening")
    previous, version = genesis(game_id), 0
    try:
        for link in links(connection, game_id, 1, ends.last_event):
            version += 1
            if link.version != version:
                raise BrokenLog(version, "the event is missing")
            if not _gives_its_hash(previous, link):
                raise BrokenLog(version, "the event has been changed: it does not give its hash")
            if version > ends.head:
                raise BrokenLog(version, "the event lies past the game's head")
            previous = link.hash
            yield link
    except _UNREADABLE:
        raise BrokenLog(version + 1, "the event has been changed: it cannot be read") from None
    if version < max(ends.head, 1):
        raise BrokenLog(version + 1, f"the log is cut here, but reached version {ends.head}")
    if previous != ends.hash:
        raise BrokenLog(version, "the event is not the one that the game's head names")
    # These rows may be all that shows a cut, so a rebuild must not sweep them away.
    if version < ends.last_derived:
        what = f"the log is cut here, but rows made from it reach version {ends.last_derived}"
        raise BrokenLog(version + 1, what)


def _gives_its_hash(previous: bytes, link: Link) -> bool:
    try:
        salted = len(link.salts) == SALT_BYTES * len(face_down_cards(link.body))
        return salted and next_hash(previous, sealed(link)) == link.hash
    except MISSHAPEN:
        return False


def _fold(links: Iterator[Link], projections: Projections) -> tuple[State, str]:
    """Give the state at the end of a log, and when its turn began."""
    link = next(links)
    since = link.at
    try:
        if not isinstance(opening := link.entry.event, Opened):
            raise BrokenLog(1, "the log does not start with its opening")
        game = Game(opening_state(opening))
        projections.add(opening_step(game.state))
        for link in links:
            event = link.entry.event
            # The hash leaves a seed out, since the log committed to it earlier.
            if isinstance(event, Dealt) and not is_promised_seed(event.seed, game.state):
                raise BrokenLog(link.version, "the seed is not the one committed to")
            projections.add(game.apply(event))
            since = link.at if begins_a_turn(event) else since
    except NewerFormat as error:
        raise BrokenLog(link.version, f"the event has {error}, from a newer release") from None
    except MISSHAPEN:
        raise BrokenLog(link.version, "the event cannot be folded into the state") from None
    return game.state, since


def _wrong_rows(
    connection: Connection, game: GameRow, table: DerivedTable, rows: Sequence[Any]
) -> Iterator[Damage]:
    """Compare a table's stored rows with the `rows` due, and report each that differs."""
    columns, copies = (*table.row._fields, *table.copied), table.copies(game)
    due = {row + copies for row in rows}
    have = set(table.stored(connection, game.id, *table.copied))

    def by_key(values: set[tuple[Any, ...]]) -> dict[str, dict[str, Any]]:
        named = [dict(zip(columns, each, strict=True)) for each in values]
        return {", ".join(f"{name} {row[name]}" for name in table.key): row for row in named}

    missing, extra = by_key(due - have), by_key(have - due)
    for key, row in (extra | missing).items():
        if key not in extra:
            fault = "is missing"
        elif key not in missing:
            fault = "is not in the log"
        else:
            wrong = [name for name in columns if row[name] != extra[key][name]]
            fault = f"differs from the log in {', '.join(wrong)}"
        yield Damage(row["version"], f"the row of {table.name} for {key} {fault}", rebuildable=True)


def _faults_of_the_row(
    game: GameRow, listed: tuple[object, ...], state: State, turn: KeptTurn | None
) -> Iterator[Damage]:
    opening = state.opening
    names = (*Head._fields, "preset", "external_id", "played_on", "tags", "amended", "turn")
    due = (
        *head_of(state, game.head.hash),
        opening.rules.preset,
        opening.external_id,
        *detail_columns(state),
        turn,
    )
    for name, stored, value in zip(names, (*game.head, *listed), due, strict=True):
        if stored != value:
            what = f"the game's row has {name} {stored!r}, but the log gives {value!r}"
            yield Damage(state.version, what, rebuildable=True)
    next_seed = promised_seed(game, state.hands_dealt + 1)
    if state.next_commitment not in (None, commitment_to(next_seed)):
        yield Damage(state.version, "the game's next seed is not the one committed to")


def rebuild_game(service: Service, game_id: str) -> Damage | None:
    """Rebuild all that derives from a game's log, while the service goes on running.

    A damaged log changes nothing, since figures made from it would pass the damage off as true.
    """
    try:
        with service.database.connection() as connection, connection.transaction():
            lock_game(connection, game_id)
            game, state, turn, projections = fold_whole_log(service, connection, game_id)
            mend_game_row(connection, game_id, state, turn)
            for table in service.log.tables:
                table.delete(connection, game_id)
            projections.write(connection, game)
    except BrokenLog as broken:
        return Damage(*broken.args)
    except psycopg.IntegrityError as error:
        clash = error.diag.constraint_name
        return Damage(state.version, f"its rows are at odds with others ({clash})")
    return None

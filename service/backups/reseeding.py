"""Making hosted games safe to play on after the database has gone back in time.

Players may have seen the cards of hands that were lost, and may hold tokens for seats that were.
"""

from typing import NamedTuple

from lanterloo.domain import commitment_to
from lanterloo.domain.game import Game, Step
from lanterloo.domain.limits import MAX_SEATS
from lanterloo.domain.moves import Reseed

from ..access.callers import OPERATOR
from ..db.sessions import Connection
from ..games.timing import set_alarm
from ..log.games import find_game, fresh_generation, fresh_seed, lock_game, set_generations
from ..log.store import Log


class Reseeding(NamedTuple):
    """What came of reseeding every open hosted game."""

    games: int
    hands_thrown_in: int
    damaged: list[str]  # the ids of the games that could not be loaded


def reseed_games(connection: Connection, log: Log) -> Reseeding:
    """Give each open hosted game a `reseed` event. The service may be running."""
    query = """
        SELECT id FROM games g WHERE NOT closed
        AND (SELECT body ->> 'mode' FROM events WHERE game_id = g.id AND version = 1) = 'hosted'
    """
    reseeds, damaged = [], []
    for (game_id,) in connection.execute(query).fetchall():
        try:
            with connection.transaction():
                reseeds += _reseed(connection, log, game_id)
        except (LookupError, TypeError, ValueError):
            damaged.append(game_id)
    return Reseeding(len(reseeds), sum(step.before.hand is not None for step in reseeds), damaged)


def _reseed(connection: Connection, log: Log, game_id: str) -> list[Step]:
    lock_game(connection, game_id)
    row = find_game(connection, game_id)
    if row is None or row.head.closed:
        return []
    game, draft = Game(log.read(connection, row).state), log.draft()
    draft.next_seed = fresh_seed()
    steps = game.make(Reseed(commitment_to(draft.next_seed)))
    draft.add(steps, OPERATOR)
    log.append(connection, row, draft)
    set_alarm(connection, game_id, game.state, draft.entries)
    # Whoever takes a new seat must not get the token of somebody who took it in the lost time.
    seats = len(game.state.players)
    unused = [fresh_generation(row.generation(seats))] * (MAX_SEATS - seats)
    set_generations(connection, game_id, [*map(row.generation, range(seats)), *unused])
    return steps

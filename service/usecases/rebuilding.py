"""Making all that derives from a game's log again, while moves go on."""

from ..storage import rebuilding
from ..storage.checking import game_columns
from ..storage.games import find_game, head_of, lock_game
from .checking import Damage, _BrokenLog, _chained, _fold
from .service import Service


def rebuild_game(service: Service, game_id: str) -> Damage | None:
    """A damaged log changes nothing: figures made from it would pass the damage off as true."""
    with service.database.connection() as connection, connection.transaction():
        lock_game(connection, game_id)
        columns = game_columns(connection, game_id)
        if columns is None:
            return Damage(1, "the game's own row is gone")
        try:
            state, derived = _fold(_chained(connection, game_id, columns))
        except _BrokenLog as broken:
            return Damage(*broken.args)
        game = find_game(connection, game_id)
        assert game is not None  # It is locked.
        if clash := rebuilding.remake(connection, game, head_of(state, game.head.hash), derived):
            return Damage(state.version, f"its rows are at odds with others ({clash})")
    return None

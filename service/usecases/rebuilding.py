"""Making all that derives from a game's log again, while moves go on."""

from ..storage import rebuilding
from ..storage.games import head_of, lock_game
from .checking import BrokenLog, Damage, fold_whole_log
from .service import Service


def rebuild_game(service: Service, game_id: str) -> Damage | None:
    """A damaged log changes nothing: figures made from it would pass the damage off as true."""
    with service.database.connection() as connection, connection.transaction():
        lock_game(connection, game_id)
        try:
            game, state, derived = fold_whole_log(connection, game_id)
        except BrokenLog as broken:
            return Damage(*broken.args)
        if clash := rebuilding.remake(connection, game, head_of(state, game.head.hash), derived):
            return Damage(state.version, f"its rows are at odds with others ({clash})")
    return None

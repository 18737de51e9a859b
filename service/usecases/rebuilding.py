"""Making all that derives from a game's log again, while moves go on."""

import psycopg

from ..storage.checking import mend_game_row
from ..storage.games import lock_game
from .checking import BrokenLog, Damage, fold_whole_log
from .service import Service


def rebuild_game(service: Service, game_id: str) -> Damage | None:
    """Make all that derives from a game's log again, while moves go on.

    A damaged log changes nothing, since figures made from it would pass the damage off as true.
    """
    try:
        with service.database.connection() as connection, connection.transaction():
            lock_game(connection, game_id)
            game, state, projections = fold_whole_log(service, connection, game_id)
            mend_game_row(connection, game_id, state)
            for table in service.log.tables:
                table.delete(connection, game_id)
            projections.write(connection, game)
    except BrokenLog as broken:
        return Damage(*broken.args)
    except psycopg.IntegrityError as error:
        clash = error.diag.constraint_name
        return Damage(state.version, f"its rows are at odds with others ({clash})")
    return None

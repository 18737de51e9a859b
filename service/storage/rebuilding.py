"""Replacing all that is stored about a game but its log."""

import psycopg

from .derived import Derived
from .derived_tables import TABLES, drop
from .games import GameRow, Head
from .pool import Connection


def remake(connection: Connection, game: GameRow, head: Head, derived: Derived) -> str | None:
    """Hold the game's lock. If the rows break a constraint, nothing changes and it is named.

    The head's version and hash are left alone: they are what proves that the log is whole.
    """
    opening = game.opening
    try:
        with connection.transaction():
            connection.execute(
                """
                UPDATE games SET (
                    hands_ended, open_disputes, closed, voided, preset, played_on, external_id
                ) = (%s, %s, %s, %s, %s, %s, %s) WHERE id = %s
                """,
                [*head[2:], opening.rules.preset, opening.played_on, opening.external_id, game.id],
            )
            for table in TABLES:
                drop(connection, table, game.id)
            derived.write(connection, game)
    except psycopg.IntegrityError as error:
        return error.diag.constraint_name
    return None

"""The ratings of a club's players over the games that some filters keep."""

from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from typing import Final

from lanterloo.domain.analysis import Rating, SeatResult, rate

from ..db.sessions import Connection
from . import sql
from .sql import Scope

_MOST_KEPT: Final = 32

# One player's rating depends on every result, so each fit is kept until the club next changes.
_kept: dict[tuple[str, sql.Mark], dict[str, Rating]] = {}


def ratings_in(connection: Connection, scope: Scope) -> dict[str, Rating]:
    """Rate every player in the games of `scope`, whichever player it is for."""
    scope = replace(scope, player=None)
    key = repr(scope), sql.mark_of_the_club(connection, scope)
    if (ratings := _kept.get(key)) is None:
        games = groupby(sql.seat_results(connection, scope), itemgetter(0))
        ratings = rate([SeatResult._make(row[1:]) for row in rows] for _, rows in games)
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        _kept[key] = ratings
    return ratings

"""The hands behind the figures: a row for each seat in each hand, listed by its particulars."""

from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any, Final, TypeAlias, cast, get_args

from ..access.callers import Caller
from ..context import Service
from ..db.sessions import Connection
from ..players.schemas import player_name
from ..players.sql import players_by_id
from .projection import Declaration
from .schemas import SeatInHand
from .sql import Scope, scope_of

HAND_COLUMNS: Final = (
    *("hand", "seat", "version", "table_size", "position", "declared", "miss_open", "trumps"),
    *("how", "tricks", "looed", "flush", "revokes", "pool", "staked", "won", "paid", "loo", "net"),
)
HAND_FILTERS: Final = {
    "declared": "declared = ANY(%(declared)s)",
    "revoked": "(revokes > 0) = %(revoked)s",
    "trumps": "coalesce(trumps::text, 'unknown') = %(trumps)s",
} | {
    name: f"{name} = %({name})s"
    for name in ("how", "position", "table_size", "tricks", "looed", "flush", "miss_open")
}

HandKey: TypeAlias = tuple[date, str, int, int]  # the date, game, hand and seat


_HAND_FIELDS: Final = ("game", "played_on", "preset", "stake", "player", *HAND_COLUMNS)
_HANDS_TO_A_READ: Final = 2000
# The rows that are looked through in order, for each row of a page, before the index is used.
_ROWS_TO_TRY: Final = 200
_PLACE: Final = "s.game_id, s.played_on::text, s.preset, s.stake, s.player_id"
_IN_ORDER: Final = "ORDER BY s.played_on, s.game_id, h.hand, h.seat LIMIT %(limit)s"


def hands(
    service: Service,
    caller: Caller,
    filters: Mapping[str, Any],
    limit: int,
    after: HandKey | None = None,
) -> list[SeatInHand]:
    with service.database.reporting(caller.club.id) as connection:
        scope = scope_of(connection, caller, filters)
        rows = _rows(connection, scope, filters, limit, after)
        players = players_by_id(connection, list({row[4] for row in rows}))
    seats = [dict(zip(_HAND_FIELDS, row, strict=True)) for row in rows]
    for seat in seats:
        seat["player"] = player_name(players[seat["player"]])
    return cast("list[SeatInHand]", seats)


def every_hand(
    service: Service, caller: Caller, filters: Mapping[str, Any]
) -> Iterator[list[SeatInHand]]:
    """Give all the hands that the filters keep, in parts, holding no connection in between."""
    after = None
    while True:
        yield (part := hands(service, caller, filters, _HANDS_TO_A_READ, after))
        if len(part) < _HANDS_TO_A_READ:
            return
        last = part[-1]
        after = (date.fromisoformat(last["played_on"]), last["game"], last["hand"], last["seat"])


def _rows(
    connection: Connection,
    scope: Scope,
    filters: Mapping[str, object],
    limit: int,
    after: HandKey | None,
) -> list[tuple[Any, ...]]:
    """Read a page of hands: the game, date, preset, stake and player's id, then `HAND_COLUMNS`.

    A common kind of hand fills the page from the next few games. A rare kind would have every
    game read, so it is looked up by kind, where the work follows the number of such hands.
    """
    wanted = {name: filters[name] for name in HAND_FILTERS if name in filters}
    of_the_kind = " AND ".join(HAND_FILTERS[name] for name in wanted) or "true"
    day, game, hand, seat = after or (date.min, "0" * 32, 0, 0)
    cursor = {"day": day, "after": game, "hand": hand, "seat": seat, "limit": limit}
    values = {**vars(scope), **wanted, **cursor, "to_try": _ROWS_TO_TRY * max(limit, 100)}

    horizon = connection.execute(_horizon(scope), values).fetchone() if wanted else None
    values["last_day"], values["last_game"] = horizon or (date.max, "f" * 32)
    rows = connection.execute(_game_by_game(scope, of_the_kind), values).fetchall()
    if horizon is None or len(rows) == limit:
        return rows
    values.setdefault("declared", [*get_args(Declaration)])
    with connection.transaction():
        # The planner takes the filters to be independent, so thinks some rare kinds common.
        connection.execute("SET LOCAL enable_seqscan = off")
        return connection.execute(_by_kind(scope, of_the_kind), values).fetchall()


def _horizon(scope: Scope) -> str:
    """Give the query for the game at which the rows to try run out, if the scope has so many."""
    return f"""
        SELECT played_on, game_id FROM (
            SELECT played_on, game_id, sum(hands) OVER (ORDER BY played_on, game_id) AS so_far
            FROM standings s WHERE {scope.where()}
            AND (s.played_on, s.game_id) > (%(day)s, %(after)s::uuid)
        ) s WHERE so_far > %(to_try)s ORDER BY played_on, game_id LIMIT 1
    """


def _game_by_game(scope: Scope, of_the_kind: str) -> str:
    # Each seat's hands are read only as far as the page can reach, however long its game is.
    return f"""
        SELECT {_PLACE}, h.* FROM (
            SELECT game_id, seat, played_on, preset, stake, player_id FROM standings s
            WHERE {scope.where()} AND (played_on, game_id) >= (%(day)s, %(after)s::uuid)
            AND (played_on, game_id) <= (%(last_day)s, %(last_game)s::uuid)
            ORDER BY played_on, game_id OFFSET 0
        ) s, LATERAL (
            SELECT {", ".join(HAND_COLUMNS)} FROM hands
            WHERE game_id = s.game_id AND seat = s.seat AND {of_the_kind} AND hand >= CASE
                WHEN s.game_id = %(after)s::uuid THEN %(hand)s + (s.seat <= %(seat)s)::integer
                ELSE 0 END
            ORDER BY hand LIMIT %(limit)s
        ) h {_IN_ORDER}
    """


def _by_kind(scope: Scope, of_the_kind: str) -> str:
    # Each declaration is looked up by itself, or the planner would leave it out of the index scan.
    return f"""
        WITH h AS MATERIALIZED (
            SELECT found.* FROM (SELECT DISTINCT unnest(%(declared)s::text[]) AS one) d, LATERAL (
                SELECT game_id, {", ".join(HAND_COLUMNS)} FROM hands
                WHERE declared = one AND {of_the_kind} OFFSET 0
            ) found
        )
        SELECT {_PLACE}, {", ".join(f"h.{column}" for column in HAND_COLUMNS)}
        FROM h JOIN standings s USING (game_id, seat) WHERE {scope.where()}
        AND (s.played_on, s.game_id, h.hand, h.seat)
            > (%(day)s, %(after)s::uuid, %(hand)s, %(seat)s) {_IN_ORDER}
    """

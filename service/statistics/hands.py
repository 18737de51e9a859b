"""The hands behind the figures: a row for each seat in each hand, listed by its particulars."""

from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any, Final, NamedTuple, TypeAlias, cast, get_args

from lanterloo.domain.limits import MAX_HANDS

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
_FIRST: Final[HandKey] = (date.min, "0" * 32, 0, 0)
_LAST: Final[HandKey] = (date.max, "f" * 32, MAX_HANDS, 0)


class _Order(NamedTuple):
    """The SQL for going through the hands in one direction, from `start` to `end`."""

    way: str
    past: str  # the operator for "further on than"
    step: str  # the sign of a step from one hand to the next
    start: HandKey
    end: HandKey

    def by(self, *columns: str) -> str:
        return "ORDER BY " + ", ".join(f"{column} {self.way}" for column in columns)

    @property
    def of_a_page(self) -> str:
        return f"{self.by('s.played_on', 's.game_id', 'h.hand', 'h.seat')} LIMIT %(limit)s"


_ORDERS: Final = {
    "earliest": _Order("ASC", ">", "+", _FIRST, _LAST),
    "latest": _Order("DESC", "<", "-", _LAST, _FIRST),
}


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
    filters: Mapping[str, Any],
    limit: int,
    after: HandKey | None,
) -> list[tuple[Any, ...]]:
    """Read a page of hands: the game, date, preset, stake and player's id, then `HAND_COLUMNS`.

    A common kind of hand fills the page from the next few games. A rare kind would have every
    game read, so it is looked up by kind, where the work follows the number of such hands.
    """
    wanted = {name: filters[name] for name in HAND_FILTERS if name in filters}
    of_the_kind = " AND ".join(HAND_FILTERS[name] for name in wanted) or "true"
    order = _ORDERS[filters.get("order", "earliest")]
    day, game, hand, seat = after or order.start
    cursor = {"day": day, "after": game, "hand": hand, "seat": seat, "limit": limit}
    values = {**vars(scope), **wanted, **cursor, "to_try": _ROWS_TO_TRY * max(limit, 100)}

    horizon = connection.execute(_horizon(scope, order), values).fetchone() if wanted else None
    values["last_day"], values["last_game"] = horizon or order.end[:2]
    rows = connection.execute(_game_by_game(scope, of_the_kind, order), values).fetchall()
    if horizon is None or len(rows) == limit:
        return rows
    values.setdefault("declared", [*get_args(Declaration)])
    with connection.transaction():
        # The planner takes the filters to be independent, so thinks some rare kinds common.
        connection.execute("SET LOCAL enable_seqscan = off")
        return connection.execute(_by_kind(scope, of_the_kind, order), values).fetchall()


def _horizon(scope: Scope, order: _Order) -> str:
    """Give the query for the game at which the rows to try run out, if the scope has so many."""
    by_game = order.by("played_on", "game_id")
    return f"""
        SELECT played_on, game_id FROM (
            SELECT played_on, game_id, sum(hands) OVER ({by_game}) AS so_far
            FROM standings s WHERE {scope.where()}
            AND (s.played_on, s.game_id) {order.past} (%(day)s, %(after)s::uuid)
        ) s WHERE so_far > %(to_try)s {by_game} LIMIT 1
    """


def _game_by_game(scope: Scope, of_the_kind: str, order: _Order) -> str:
    # Each seat's hands are read only as far as the page can reach, however long its game is.
    return f"""
        SELECT {_PLACE}, h.* FROM (
            SELECT game_id, seat, played_on, preset, stake, player_id FROM standings s
            WHERE {scope.where()} AND (played_on, game_id) {order.past}= (%(day)s, %(after)s::uuid)
            AND (%(last_day)s, %(last_game)s::uuid) {order.past}= (played_on, game_id)
            {order.by("played_on", "game_id")} OFFSET 0
        ) s, LATERAL (
            SELECT {", ".join(HAND_COLUMNS)} FROM hands
            WHERE game_id = s.game_id AND seat = s.seat AND {of_the_kind}
            AND hand {order.past}= CASE
                WHEN s.game_id <> %(after)s::uuid THEN {order.start[2]}
                ELSE %(hand)s {order.step} (%(seat)s {order.past}= s.seat)::integer END
            {order.by("hand")} LIMIT %(limit)s
        ) h {order.of_a_page}
    """


def _by_kind(scope: Scope, of_the_kind: str, order: _Order) -> str:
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
            {order.past} (%(day)s, %(after)s::uuid, %(hand)s, %(seat)s) {order.of_a_page}
    """

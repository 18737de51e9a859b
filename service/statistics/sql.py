"""The queries that read statistics. Voids and merges change no row, so they are applied here."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, Final, Literal, NamedTuple, TypeAlias

from lanterloo.domain.table import name_key

from ..access.callers import Caller, at_table, own_game
from ..db.sessions import Connection
from ..players.sql import person_of
from .estimates import Result, Sums

Unit: TypeAlias = Literal["day", "month", "year"]


@dataclass(frozen=True)
class Scope:
    """The seats that a query counts. A player is given as all the ids merged into them."""

    club: str
    player: list[str] | None = None
    opponent: list[str] | None = None
    game: str | None = None
    preset: str | None = None
    since: date | None = None
    until: date | None = None
    tag: list[str] | None = None  # as `name_key` gives each
    miss_noted: bool | None = None

    def where(self) -> str:
        """Give the SQL conditions on `s`, a row of `standings`. They take `vars(self)`."""
        given = [sql for name, sql in _CONDITIONS.items() if getattr(self, name) is not None]
        club = ["s.club_id = %(club)s"] if self.player is None else []
        return " AND ".join([*club, *given, _NOT_VOID])


_CONDITIONS: Final = {
    "player": "s.player_id = ANY(%(player)s::uuid[])",
    "opponent": """s.game_id IN (
        SELECT game_id FROM seats WHERE player_id = ANY(%(opponent)s::uuid[])
    )""",
    "game": "s.game_id = %(game)s",
    "preset": "s.preset = %(preset)s",
    "since": "s.played_on >= %(since)s",
    "until": "s.played_on <= %(until)s",
    # IS TRUE keeps this a filter. As a join, its cached plan would be slow for a common tag.
    "tag": """(
        s.game_id IN (SELECT id FROM games WHERE club_id = %(club)s AND tags ?& %(tag)s)
    ) IS TRUE""",
    # A sheet that never names the miss cannot be told from one on which nobody took it.
    "miss_noted": """%(miss_noted)s = EXISTS (
        SELECT FROM hands noted WHERE noted.game_id = s.game_id
        AND (noted.trumps IS NOT NULL OR noted.declared IN ('miss', 'defend')) OFFSET 0
    )""",
}
_NOT_VOID: Final = "s.game_id NOT IN (SELECT id FROM games WHERE club_id = %(club)s AND voided)"
_OPEN_GAMES: Final = "SELECT id FROM games WHERE club_id = %(club)s AND NOT closed"


def scope_of(connection: Connection, caller: Caller, filters: Mapping[str, Any]) -> Scope:
    """Turn a request's filters into a scope. Another club's player or game is refused."""
    given = {name: filters[name] for name in _CONDITIONS if name in filters}
    for role in ("player", "opponent"):
        if role in given:
            given[role] = person_of(connection, caller, given[role]).ids
    if "tag" in given:
        given["tag"] = [*map(name_key, given["tag"])]
    if "game" in given:
        own_game(connection, at_table(connection, caller, given["game"]), given["game"])
    return Scope(caller.club.id, **given)


# Tallied chips count in no rate. Nor does the share of the pool that a seat with no hand gets in
# such a game, since the tallies put it there.
_RATED_NET: Final = """
    CASE WHEN tallied IS NULL THEN net WHEN hands > 0 THEN net - tallied ELSE 0 END
"""
_SUMS: Final = f"""
    s.stake, count(*), count(*) FILTER (WHERE winner), sum(hands), sum(at_risk), sum(looed),
    sum(net), sum({_RATED_NET}), sum(hands_net), sum(net_squares)
"""


class GameResult(NamedTuple):
    """What a player's records need to know of one of their games."""

    game: str
    outcomes: str
    biggest_win: int
    biggest_win_hand: int
    biggest_loo: int
    biggest_loo_hand: int


def game_results(connection: Connection, scope: Scope) -> list[GameResult]:
    """Read a player's games, in the order played."""
    query = f"""
        SELECT game_id, outcomes, biggest_win, biggest_win_hand, biggest_loo, biggest_loo_hand
        FROM standings s WHERE {scope.where()} ORDER BY played_on, game_id
    """
    return [*map(GameResult._make, connection.execute(query, vars(scope)).fetchall())]


Counts: TypeAlias = dict[str, int]

# What is counted over a set of hands, by name. Each must add up from one set to the next.
COUNTS: Final = {
    "hands": "count(*)",
    "stood": "count(*) FILTER (WHERE declared IN ('stand', 'miss'))",
    "passed": "count(*) FILTER (WHERE declared = 'pass')",
    "defended": "count(*) FILTER (WHERE declared = 'defend')",
    "forced": "count(*) FILTER (WHERE declared = 'forced')",
    "took_miss": "count(*) FILTER (WHERE declared = 'miss')",
    "miss_open": "count(*) FILTER (WHERE miss_open)",
    "played_out": "count(*) FILTER (WHERE declared <> 'pass' AND how = 'played')",
    "unopposed": "count(*) FILTER (WHERE declared <> 'pass' AND how = 'unopposed')",
    "tricks": "sum(tricks)",
    "trick_squares": "sum(tricks * tricks)",
    "looed": "count(*) FILTER (WHERE looed)",
    "flushes": "count(*) FILTER (WHERE flush)",
    "revokes": "sum(revokes)",
    "net": "sum(net)",
    "net_squares": "sum(net::numeric * net)",
}
BREAKDOWNS: Final = ("declared", "position", "table_size", "preset", "trumps")


class Group(NamedTuple):
    """The counts of the hands that share one stake and one value of one breakdown."""

    breakdown: str
    value: str | int | None
    stake: int
    counts: Counts


def hand_groups(connection: Connection, scope: Scope) -> list[Group]:
    """Count the hands in `scope`, for each value of each breakdown."""
    columns = ", ".join(BREAKDOWNS)
    # Counting the hands once, and adding up those counts for each breakdown, is the quicker way.
    # OFFSET 0 makes PostgreSQL look up each seat's hands, and not scan the whole table.
    query = f"""
        WITH counted AS (
            SELECT stake, {columns}, {", ".join(f"{sql} AS {name}" for name, sql in COUNTS.items())}
            FROM (SELECT game_id, seat, stake, preset FROM standings s WHERE {scope.where()}) s,
            LATERAL (SELECT * FROM hands WHERE (game_id, seat) = (s.game_id, s.seat) OFFSET 0) h
            GROUP BY stake, {columns}
        )
    """ + " UNION ALL ".join(
        f"""
        SELECT '{breakdown}', to_json({breakdown}), stake,
            {", ".join(f"sum({name})" for name in COUNTS)}
        FROM counted GROUP BY {breakdown}, stake
        """
        for breakdown in BREAKDOWNS
    )
    return [
        Group(breakdown, value, stake, dict(zip(COUNTS, map(int, counts), strict=True)))
        for breakdown, value, stake, *counts in connection.execute(query, vars(scope))
    ]


def count_offers_of_the_miss(connection: Connection, scope: Scope) -> int:
    query = f"""
        SELECT count(*) FROM (SELECT game_id, seat FROM standings s WHERE {scope.where()}) s,
        LATERAL (
            SELECT FROM hands WHERE (game_id, seat) = (s.game_id, s.seat) AND miss_open OFFSET 0
        ) h
    """
    [[count]] = connection.execute(query, vars(scope))
    return int(count)


def against_opponent(connection: Connection, scope: Scope) -> list[int]:
    """Count the games in which the player is ahead, level and behind; then the opponent's net."""
    query = f"""
        SELECT count(*) FILTER (WHERE s.net > rival.net), count(*) FILTER (WHERE s.net = rival.net),
            count(*) FILTER (WHERE s.net < rival.net), coalesce(sum(rival.net), 0)
        FROM standings s JOIN standings rival USING (game_id)
        WHERE {scope.where()} AND rival.player_id = ANY(%(opponent)s::uuid[])
    """
    [row] = connection.execute(query, vars(scope))
    return list(map(int, row))


def sums_by_period(connection: Connection, scope: Scope, unit: Unit) -> dict[date, list[Sums]]:
    """Sum the standings in `scope` for each period, which is keyed by its first day."""
    query = f"""
        SELECT date_trunc(%(unit)s, played_on::timestamp)::date, {_SUMS} FROM standings s
        WHERE {scope.where()} GROUP BY 1, 2 ORDER BY 1
    """
    return _grouped(connection, query, vars(scope) | {"unit": unit})


def sums_by_player(connection: Connection, scope: Scope) -> dict[str, list[Sums]]:
    query = f"""
        SELECT coalesce(p.merged_into, p.id), sums.* FROM players p JOIN (
            SELECT player_id, {_SUMS} FROM standings s WHERE {scope.where()} GROUP BY 1, 2
        ) sums ON p.id = player_id
    """
    return _grouped(connection, query, vars(scope))


_WITH_LUCK: Final = "standings s LEFT JOIN luck ON luck.game_id = s.game_id AND NOT pending"
_LUCK: Final = "coalesce(chips[seat + 1], 0)"
_SQUARES: Final = "coalesce(squares[seat + 1], net_squares::float)"


class LuckSums(NamedTuple):
    """The totals of some standings at one stake: their luck, and their results without it."""

    hands: int  # whose luck is known
    chips: float
    adjusted: Result


def luck_sums(connection: Connection, scope: Scope) -> list[LuckSums]:
    # Each hand's result less its luck is measured from the table's mean, so its mean is taken as 0.
    query = f"""
        SELECT coalesce(sum(hands) FILTER (WHERE NOT pending), 0), sum({_LUCK}), stake, sum(hands),
            sum({_RATED_NET} - {_LUCK}),
            coalesce(sum(hands_net) FILTER (WHERE pending IS NULL), 0)::float, sum({_SQUARES})
        FROM {_WITH_LUCK} WHERE {scope.where()} GROUP BY stake
    """
    rows = connection.execute(query, vars(scope))
    return [LuckSums(hands, chips, Result(*adjusted)) for hands, chips, *adjusted in rows]


def count_pending_luck(connection: Connection, scope: Scope) -> int:
    query = f"""
        SELECT count(*) FROM standings s WHERE {scope.where()}
            AND s.game_id IN (SELECT game_id FROM luck WHERE club_id = %(club)s AND pending)
    """
    [[count]] = connection.execute(query, vars(scope))
    return int(count)


def seat_results(connection: Connection, scope: Scope) -> Iterator[tuple[Any, ...]]:
    """Read each seat's game, followed by the fields of its `SeatResult`, a game at a time."""
    query = f"""
        SELECT s.game_id::text, coalesce(p.merged_into, p.id)::text, hands::float,
            ({_RATED_NET} - {_LUCK}) / stake, {_SQUARES} / stake / stake
        FROM {_WITH_LUCK} JOIN players p ON p.id = player_id
        WHERE {scope.where()} ORDER BY s.game_id
    """
    found = connection.execute(query, vars(scope), binary=True)  # Floats are slow as text.
    while rows := found.fetchmany(500):  # All at once would take as much memory again.
        yield from rows


Mark: TypeAlias = tuple[int, int, int]


def mark_of_the_club(connection: Connection, scope: Scope) -> Mark:
    """Give figures that change with any of a club's events, merges or games' luck."""
    query = """
        SELECT (SELECT sum(version) FROM games WHERE club_id = %(club)s),
            (SELECT count(merged_into) FROM players WHERE club_id = %(club)s),
            (SELECT count(*) FROM luck WHERE club_id = %(club)s AND pending)
    """
    [mark] = connection.execute(query, vars(scope))
    return mark


def nets_of_closed_games(connection: Connection, scope: Scope) -> dict[str, int]:
    """Give each player's net over the closed games in `scope`."""
    query = f"""
        SELECT coalesce(p.merged_into, p.id), sum(net) FROM players p JOIN (
            SELECT player_id, sum(net) AS net FROM standings s
            WHERE {scope.where()} AND s.game_id NOT IN ({_OPEN_GAMES}) GROUP BY 1
        ) nets ON p.id = player_id GROUP BY 1
    """
    return {player: int(net) for player, net in connection.execute(query, vars(scope))}


def count_open_games(connection: Connection, scope: Scope) -> int:
    query = f"""
        SELECT count(*) FROM standings s
        WHERE {scope.where()} AND s.game_id IN ({_OPEN_GAMES}) AND seat = 0
    """
    [[count]] = connection.execute(query, vars(scope))
    return int(count)


def _grouped(
    connection: Connection, query: str, values: Mapping[str, Any]
) -> dict[Any, list[Sums]]:
    groups: dict[Any, list[Sums]] = {}
    for row in connection.execute(query, values):
        groups.setdefault(row[0], []).append(Sums._make(map(int, row[-len(Sums._fields) :])))
    return groups

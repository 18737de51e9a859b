"""Reading statistics. Voids and merges change no stored row: they are resolved here."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, Final, Literal, NamedTuple, TypeAlias

from ..statistics.tallies import BREAKDOWNS
from .database import Connection

Unit: TypeAlias = Literal["day", "month", "year"]


@dataclass(frozen=True)
class Scope:
    """Which seats count. A player is given as all the ids that were merged into one."""

    club: str
    player: list[str] | None = None
    opponent: list[str] | None = None
    game: str | None = None
    preset: str | None = None
    since: date | None = None
    until: date | None = None

    def where(self) -> str:
        """The conditions on `s`, a standing or a tally. The parameters are `vars(self)`."""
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
}
_NOT_VOID: Final = "s.game_id NOT IN (SELECT id FROM games WHERE club_id = %(club)s AND voided)"


class Standing(NamedTuple):
    game: str
    stake: int
    net: int
    winner: bool
    biggest_win: int
    biggest_win_hand: int
    biggest_loo: int
    biggest_loo_hand: int
    outcomes: str


class Sums(NamedTuple):
    """Of the standings at one stake."""

    stake: int
    games: int
    games_won: int
    hands: int
    at_risk: int
    looed: int
    net: int
    hands_net: int
    net_squares: int


_SUMS: Final = """
    s.stake, count(*), count(*) FILTER (WHERE winner), sum(hands), sum(at_risk), sum(looed),
    sum(net), sum(hands_net), sum(net_squares)
"""


def standings(connection: Connection, scope: Scope) -> list[Standing]:
    """One for each of a player's games, in the order played."""
    query = f"""
        SELECT game_id, {", ".join(Standing._fields[1:])} FROM standings s
        WHERE {scope.where()} ORDER BY played_on, game_id
    """
    return list(map(Standing._make, connection.execute(query, vars(scope)).fetchall()))


def packed_tallies(connection: Connection, scope: Scope) -> list[tuple[str, int, dict[str, str]]]:
    """For each preset and stake that a player has played, the digits of each breakdown."""
    sums = ", ".join(f"sum(by_{name})::text" for name in BREAKDOWNS)
    query = f"SELECT preset, stake, {sums} FROM tallies s WHERE {scope.where()} GROUP BY 1, 2"
    return [
        (preset, stake, dict(zip(BREAKDOWNS, digits, strict=True)))
        for preset, stake, *digits in connection.execute(query, vars(scope))
    ]


def opponents_net(connection: Connection, scope: Scope) -> dict[str, int]:
    """For each game that the player and the opponent share."""
    query = f"""
        SELECT s.game_id, rival.net FROM standings s JOIN standings rival USING (game_id)
        WHERE {scope.where()} AND rival.player_id = ANY(%(opponent)s::uuid[])
    """
    return dict(connection.execute(query, vars(scope)).fetchall())


def sums_by_period(connection: Connection, scope: Scope, unit: Unit) -> dict[date, list[Sums]]:
    """By the first day of each period."""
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


def _grouped(
    connection: Connection, query: str, values: Mapping[str, Any]
) -> dict[Any, list[Sums]]:
    groups: dict[Any, list[Sums]] = {}
    for row in connection.execute(query, values):
        groups.setdefault(row[0], []).append(Sums._make(map(int, row[-len(Sums._fields) :])))
    return groups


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


def hands(
    connection: Connection,
    scope: Scope,
    wanted: Mapping[str, object],
    limit: int,
    after: HandKey | None,
) -> list[tuple[Any, ...]]:
    """The game, date, preset, stake, player's id and name, then `HAND_COLUMNS`."""
    day, game, hand, seat = after or (date.min, "0" * 32, 0, 0)
    cursor = {"day": day, "after": game, "hand": hand, "seat": seat, "limit": limit}
    # Each seat's hands are read only as far as the page can reach, however long its game is.
    query = f"""
        SELECT s.game_id, s.played_on::text, s.preset, s.stake, kept.id, kept.name, h.*
        FROM (
            SELECT game_id, seat, played_on, preset, stake, player_id FROM standings s
            WHERE {scope.where()} AND (played_on, game_id) >= (%(day)s, %(after)s::uuid)
            ORDER BY played_on, game_id OFFSET 0
        ) s
        CROSS JOIN LATERAL (
            SELECT kept.id, kept.name
            FROM players p JOIN players kept ON kept.id = coalesce(p.merged_into, p.id)
            WHERE p.id = s.player_id LIMIT 1
        ) kept
        CROSS JOIN LATERAL (
            SELECT {", ".join(HAND_COLUMNS)} FROM hands
            WHERE game_id = s.game_id AND seat = s.seat AND hand >= CASE
                WHEN s.game_id = %(after)s::uuid THEN %(hand)s + (s.seat <= %(seat)s)::integer
                ELSE 0 END
            {"".join(f" AND {HAND_FILTERS[name]}" for name in wanted)}
            ORDER BY hand LIMIT %(limit)s
        ) h
        ORDER BY s.played_on, s.game_id, h.hand, h.seat LIMIT %(limit)s
    """
    return connection.execute(query, {**vars(scope), **wanted, **cursor}).fetchall()

"""One player's statistics."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple, cast, get_args

from ..access.callers import Caller
from ..context import Service
from ..db.database import read_at_one_moment
from . import sql
from .estimates import Result, form_of, mean, proportion, stakes_per_100
from .projection import LOOED, OUT, SAFE, WON, Declaration
from .schemas import (
    Breakdown,
    Breakdowns,
    ChipRecord,
    HandTotals,
    PlayerRecords,
    PlayerStats,
    Rates,
    RunRecord,
)
from .sql import BREAKDOWNS, COUNTS, Biggest, Career, Counts, Filters, Group, scope_of


def player_stats(service: Service, caller: Caller, filters: Filters) -> PlayerStats:
    with service.database.reporting() as connection, connection.transaction():
        read_at_one_moment(connection)
        scope, people = scope_of(connection, caller, filters)
        career = sql.career(connection, scope)
        groups = sql.hand_groups(connection, scope)
        against = sql.against_opponent(connection, scope) if scope.opponent else None
    form = form_of(career.sums)
    # Any one breakdown has each hand once.
    counts = _added([group for group in groups if group.breakdown == "preset"])
    breakdowns = {name: _breakdown(name, groups) for name in BREAKDOWNS}
    stats: PlayerStats = {
        "player": people["player"],
        "totals": {
            "games": form["games"],
            "games_won": form["games_won"],
            **_totals(counts),
            "net": form["net"],
            "net_outside_hands": form["net"] - counts["net"],
        },
        "rates": _rates(counts),
        "stakes_per_100": form["stakes_per_100"],
        "records": _records(career),
        "breakdowns": cast("Breakdowns", breakdowns),
    }
    if against:
        ahead, level, behind, opponent_net = against
        stats["head_to_head"] = {
            "opponent": people["opponent"],
            "ahead": ahead,
            "level": level,
            "behind": behind,
            "opponent_net": opponent_net,
        }
    return stats


def _breakdown(name: str, groups: list[Group]) -> list[Breakdown]:
    """Give an item for each value: declarations in their usual order, and `unknown` last."""
    by_value: dict[Any, list[Group]] = defaultdict(list)
    for group in groups:
        if group.breakdown == name:
            by_value[group.value].append(group)
    order = (
        get_args(Declaration) if name == "declared" else [*sorted(by_value.keys() - {None}), None]
    )
    return [_item(value, by_value[value]) for value in order if value in by_value]


def _item(value: str | int | None, groups: list[Group]) -> Breakdown:
    counts = _added(groups)
    results = [
        Result(stake, each["hands"], each["net"], each["net"], each["net_squares"])
        for _, _, stake, each in groups
    ]
    return {
        "value": "unknown" if value is None else value,
        "totals": _totals(counts),
        "rates": _rates(counts),
        "stakes_per_100": stakes_per_100(results),
    }


def _added(groups: list[Group]) -> Counts:
    return {name: sum(group.counts[name] for group in groups) for name in COUNTS}


def _totals(counts: Counts) -> HandTotals:
    return cast("HandTotals", {name: counts[name] for name in HandTotals.__annotations__})


def _rates(counts: Counts) -> Rates:
    stood = counts["stood"]
    return {
        "stand": proportion(stood, stood + counts["passed"] + counts["defended"]),
        "miss": proportion(counts["took_miss"], counts["miss_open"]),
        "loo": proportion(counts["looed"], stood + counts["forced"]),
        "tricks": mean(counts["tricks"], counts["trick_squares"], counts["played_out"]),
    }


def _records(career: Career) -> PlayerRecords:
    runs = Runs(career.outcomes)

    def biggest(record: Biggest) -> ChipRecord | None:
        if not record.chips:
            return None
        return {"game": career.game(record.place), "hand": record.hand, "chips": record.chips}

    def longest(kinds: str) -> RunRecord | None:
        if (run := runs.longest(kinds)) is None:
            return None
        length, first, last = run
        return {
            "length": length,
            "first": {"game": career.game(first.game), "hand": first.hand},
            "last": {"game": career.game(last.game), "hand": last.hand},
        }

    return {
        "biggest_pool_won": biggest(career.biggest_win),
        "biggest_loo_paid": biggest(career.biggest_loo),
        "longest_winning_run": longest(WON),
        "longest_looed_run": longest(LOOED),
        "longest_unlooed_run": longest(WON + SAFE),
    }


class _HandOfGame(NamedTuple):
    game: int  # an index into the games given
    hand: int


class Run(NamedTuple):
    length: int
    first: _HandOfGame
    last: _HandOfGame


class Runs:
    """Finds runs in a player's games, taken in order. A run goes on from one game to the next."""

    def __init__(self, games: Sequence[str]) -> None:
        self._games = games
        played = [letters.replace(OUT, "") for letters in games]
        self._played = "".join(played)
        self._starts = list(accumulate(map(len, played), initial=0))

    def longest(self, kinds: str) -> Run | None:
        """The earliest of the longest runs of these outcomes."""
        marks = {ord(letter): "*" if letter in kinds else OUT for letter in (WON, LOOED, SAFE)}
        marked = self._played.translate(marks) + OUT
        start = length = 0
        # Each search skips to the next run that is longer than any so far.
        while (found := marked.find("*" * (length + 1), start + length)) >= 0:
            start, length = found, marked.index(OUT, found) - found
        return Run(length, self._place(start), self._place(start + length - 1)) if length else None

    def _place(self, played: int) -> _HandOfGame:
        """The hand that has this many hands played before it."""
        game = bisect(self._starts, played) - 1
        hands = [hand for hand, letter in enumerate(self._games[game], 1) if letter != OUT]
        return _HandOfGame(game, hands[played - self._starts[game]])

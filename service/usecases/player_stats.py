"""One player's statistics."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias, cast

from ..shapes.statistics import (
    Breakdown,
    Breakdowns,
    ChipRecord,
    HandTotals,
    PlayerRecords,
    PlayerStats,
    Rates,
    RunRecord,
)
from ..statistics.estimates import Result, mean, proportion, stakes_per_100
from ..statistics.runs import LOOED, SAFE, WON, Runs
from ..statistics.standings import form_of
from ..statistics.tallies import BREAKDOWNS, Tally, total, unpacked
from ..storage import statistics
from ..storage.checking import read_at_one_moment
from ..storage.statistics import Biggest, Career
from .access import Caller
from .scopes import Filters, scope_of
from .service import Service

# Tallies, each with the stake that its hands were played for.
_Staked: TypeAlias = list[tuple[int, Tally]]


def player_stats(service: Service, caller: Caller, filters: Filters) -> PlayerStats:
    with service.database.reporting() as connection, connection.transaction():
        read_at_one_moment(connection)
        scope, people = scope_of(connection, caller, filters)
        career = statistics.career(connection, scope)
        tables = [(preset, sums.stake) for preset, sums in career.sums if sums.hands]
        packed = statistics.packed_tallies(connection, scope, tables)
        against = statistics.against_opponent(connection, scope) if scope.opponent else None
    form = form_of([sums for _, sums in career.sums])
    groups = _groups(packed)
    tally = total(each for staked in groups["preset"].values() for _, each in staked)
    breakdowns = {
        name: [_breakdown(value, values[value]) for value in _in_order(name, values)]
        for name, values in groups.items()
    }
    stats: PlayerStats = {
        "player": people["player"],
        "totals": {
            "games": form["games"],
            "games_won": form["games_won"],
            **_totals(tally),
            "net": form["net"],
            "net_outside_hands": form["net"] - tally.net,
        },
        "rates": _rates(tally),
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


def _groups(packed: Sequence[tuple[str, int, dict[str, str]]]) -> dict[str, dict[Any, _Staked]]:
    """For each breakdown, the tallies of each of its values."""
    groups: dict[str, dict[Any, _Staked]] = {name: {} for name in Breakdowns.__annotations__}
    for preset, stake, digits in packed:
        tallies = {name: unpacked(name, each) for name, each in digits.items()}
        tallies["preset"] = {preset: total(tallies["table_size"].values())}
        for name, values in tallies.items():
            for value, tally in values.items():
                groups[name].setdefault(value, []).append((stake, tally))
    return groups


def _in_order(breakdown: str, values: Mapping[Any, object]) -> list[Any]:
    found = [value for value in BREAKDOWNS.get(breakdown) or sorted(values) if value in values]
    return sorted(found, key=lambda value: value is None)


def _breakdown(value: str | int | None, staked: _Staked) -> Breakdown:
    tally = total(each for _, each in staked)
    results = [Result(stake, t.hands, t.net, t.net, t.net_squares) for stake, t in staked]
    return {
        "value": "unknown" if value is None else value,
        "totals": _totals(tally),
        "rates": _rates(tally),
        "stakes_per_100": stakes_per_100(results),
    }


def _totals(tally: Tally) -> HandTotals:
    return cast("HandTotals", {name: getattr(tally, name) for name in HandTotals.__annotations__})


def _rates(tally: Tally) -> Rates:
    return {
        "stand": proportion(tally.stood, tally.stood + tally.passed + tally.defended),
        "miss": proportion(tally.took_miss, tally.miss_open),
        "loo": proportion(tally.looed, tally.at_risk),
        "tricks": mean(tally.tricks, tally.trick_squares, tally.played_out),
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

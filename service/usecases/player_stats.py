"""One player's statistics."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Any, TypeAlias, cast

from ..shapes.players import PlayerName
from ..shapes.statistics import (
    Breakdown,
    Breakdowns,
    ChipRecord,
    HandTotals,
    HeadToHead,
    PlayerRecords,
    PlayerStats,
    Rates,
    RunRecord,
)
from ..statistics.estimates import Result, mean, proportion, stakes_per_100
from ..statistics.runs import LOOED, SAFE, WON, Runs
from ..statistics.tallies import BREAKDOWNS, Tally, total, unpacked
from ..storage import statistics
from ..storage.checking import read_at_one_moment
from ..storage.statistics import Standing
from .access import Caller
from .scopes import Filters, scope_of
from .service import Service

# Tallies, each with the stake that its hands were played for.
_Staked: TypeAlias = list[tuple[int, Tally]]


def player_stats(service: Service, caller: Caller, filters: Filters) -> PlayerStats:
    with service.database.reporting() as connection, connection.transaction():
        read_at_one_moment(connection)
        scope, people = scope_of(connection, caller, filters)
        games = statistics.standings(connection, scope)
        packed = statistics.packed_tallies(connection, scope)
        rival = statistics.opponents_net(connection, scope) if scope.opponent else {}
    groups = _groups(packed)
    staked = [each for tallies in groups["preset"].values() for each in tallies]
    tally = total(each for _, each in staked)
    nets: dict[int, int] = defaultdict(int)
    for game in games:
        nets[game.stake] += game.net
    net = sum(nets.values())
    # Only hands vary from one to the next, but every chip counts towards the result.
    results = [Result(stake, t.hands, 0, t.net, t.net_squares) for stake, t in staked]
    results += [Result(stake, 0, chips, 0, 0) for stake, chips in nets.items()]
    breakdowns = {
        name: [_breakdown(value, values[value]) for value in _in_order(name, values)]
        for name, values in groups.items()
    }
    stats: PlayerStats = {
        "player": people["player"],
        "totals": {
            "games": len(games),
            "games_won": sum(map(attrgetter("winner"), games)),
            **_totals(tally),
            "net": net,
            "net_outside_hands": net - tally.net,
        },
        "rates": _rates(tally),
        "stakes_per_100": stakes_per_100(results),
        "records": _records(games),
        "breakdowns": cast("Breakdowns", breakdowns),
    }
    if "opponent" in people:
        stats["head_to_head"] = _head_to_head(people["opponent"], games, rival)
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
    return [value for value in BREAKDOWNS.get(breakdown) or sorted(values) if value in values]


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


def _records(games: Sequence[Standing]) -> PlayerRecords:
    runs = Runs([game.outcomes for game in games])

    def biggest(record: str) -> ChipRecord | None:
        game = max(games, key=attrgetter(record), default=None)
        if game is None or not (chips := getattr(game, record)):
            return None
        return {"game": game.game, "hand": getattr(game, f"{record}_hand"), "chips": chips}

    def longest(kinds: str) -> RunRecord | None:
        if (run := runs.longest(kinds)) is None:
            return None
        length, first, last = run
        return {
            "length": length,
            "first": {"game": games[first.game].game, "hand": first.hand},
            "last": {"game": games[last.game].game, "hand": last.hand},
        }

    return {
        "biggest_pool_won": biggest("biggest_win"),
        "biggest_loo_paid": biggest("biggest_loo"),
        "longest_winning_run": longest(WON),
        "longest_looed_run": longest(LOOED),
        "longest_unlooed_run": longest(WON + SAFE),
    }


def _head_to_head(
    opponent: PlayerName, games: Sequence[Standing], rival: Mapping[str, int]
) -> HeadToHead:
    leads = [game.net - rival[game.game] for game in games]
    return {
        "opponent": opponent,
        "ahead": sum(lead > 0 for lead in leads),
        "level": leads.count(0),
        "behind": sum(lead < 0 for lead in leads),
        "opponent_net": sum(rival.values()),
    }

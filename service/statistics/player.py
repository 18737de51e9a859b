"""One player's statistics."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from operator import itemgetter
from typing import Any, cast, get_args

from lanterloo.domain.analysis.advice import rounded

from ..access.callers import Caller
from ..context import Service
from ..db.database import read_at_one_moment
from ..players.schemas import player_name
from ..players.sql import players_of
from . import sql
from .estimates import Result, form_of, mean, proportion, rating_json, stakes_per_100
from .projection import LOOED, OUT, SAFE, WON, Declaration
from .ratings import ratings_in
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
from .sql import BREAKDOWNS, COUNTS, Counts, GameResult, Group, scope_of


def player_stats(service: Service, caller: Caller, filters: Mapping[str, Any]) -> PlayerStats:
    with service.database.reporting(caller.club.id) as connection, connection.transaction():
        read_at_one_moment(connection)
        scope = scope_of(connection, caller, filters)
        ids = [filters[role] for role in ("player", "opponent") if role in filters]
        player, *opponent = map(player_name, players_of(connection, ids))
        sums = sql.sums_by_player(connection, scope)
        games = sql.game_results(connection, scope)
        groups = sql.hand_groups(connection, scope)
        unnoted = sql.count_offers_of_the_miss(connection, replace(scope, miss_noted=False))
        against = sql.against_opponent(connection, scope) if scope.opponent else None
        luck, pending = sql.luck_sums(connection, scope), sql.count_pending_luck(connection, scope)
        rating = ratings_in(connection, scope).get(str(player["id"]))
    form = form_of(sums.get(str(player["id"]), []))
    # Any one breakdown has each hand once.
    counts = _added([group for group in groups if group.breakdown == "preset"])
    breakdowns = {name: _breakdown(name, groups) for name in BREAKDOWNS}
    stats: PlayerStats = {
        "player": player,
        "totals": {
            "games": form["games"],
            "games_won": form["games_won"],
            **_totals(counts),
            "net": form["net"],
            "net_outside_hands": form["net"] - counts["net"],
        },
        "rates": _rates(counts),
        "noted_miss": proportion(counts["took_miss"], counts["miss_open"] - unnoted),
        "stakes_per_100": form["stakes_per_100"],
        "luck": {
            "hands": sum(each.hands for each in luck),
            "chips": rounded(sum(each.chips for each in luck)),
            "pending": pending,
        },
        "adjusted_per_100": stakes_per_100(each.adjusted for each in luck),
        "rating": rating_json(rating),
        "records": _records(games),
        "breakdowns": cast("Breakdowns", breakdowns),
    }
    if against:
        ahead, level, behind, opponent_net = against
        stats["head_to_head"] = {
            "opponent": opponent[0],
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


def _records(games: list[GameResult]) -> PlayerRecords:
    # A pass neither extends a run nor ends one, and a run goes on from one game to the next.
    played = [
        (letter, each.game, hand)
        for each in games
        for hand, letter in enumerate(each.outcomes, 1)
        if letter != OUT
    ]
    letters = "".join([letter for letter, _, _ in played])

    def longest(kinds: str) -> RunRecord | None:
        run = max(re.findall(f"[{kinds}]+", letters), key=len, default=None)
        if run is None:
            return None
        start = letters.index(run)
        (_, first_game, first), (_, last_game, last) = played[start], played[start + len(run) - 1]
        return {
            "length": len(run),
            "first": {"game": first_game, "hand": first},
            "last": {"game": last_game, "hand": last},
        }

    return {
        "biggest_pool_won": _biggest([(g.game, g.biggest_win_hand, g.biggest_win) for g in games]),
        "biggest_loo_paid": _biggest([(g.game, g.biggest_loo_hand, g.biggest_loo) for g in games]),
        "longest_winning_run": longest(WON),
        "longest_looed_run": longest(LOOED),
        "longest_unlooed_run": longest(WON + SAFE),
    }


def _biggest(amounts: list[tuple[str, int, int]]) -> ChipRecord | None:
    """Give the earliest of the largest amounts, each of which is a game, a hand and its chips."""
    game, hand, chips = max(amounts, key=itemgetter(2), default=("", 0, 0))
    return {"game": game, "hand": hand, "chips": chips} if chips else None

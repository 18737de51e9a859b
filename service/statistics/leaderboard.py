"""Tables of figures: a player's history, and the leaderboard."""

from calendar import monthrange
from collections import Counter
from collections.abc import Callable, Mapping
from datetime import date
from typing import Any, Final, Literal, TypeAlias

from ..access.callers import Caller
from ..context import Service
from ..players.schemas import player_name
from ..players.sql import players_by_id
from . import sql
from .estimates import form_of, rating_json
from .ratings import ratings_in
from .schemas import HistoryPeriod, LeaderboardEntry
from .sql import Unit, scope_of

Ranking: TypeAlias = Literal["net", "rate", "loo_rate", "games_won", "rating"]

# The score that each ranking sorts by. The lowest ranks first.
_SCORES: Final[dict[Ranking, Callable[[LeaderboardEntry], float | None]]] = {
    "net": lambda form: -form["net"],
    "rate": lambda form: (rate := form["stakes_per_100"]["value"]) and -rate,
    "loo_rate": lambda form: form["loo_rate"]["value"],
    "games_won": lambda form: -form["games_won"],
    "rating": lambda form: (rating := form["rating"]["value"]) and -rating,
}


def history(
    service: Service, caller: Caller, filters: Mapping[str, Any], unit: Unit
) -> list[HistoryPeriod]:
    """Give a player's figures for each day, month or year that has a game, earliest first."""
    with service.database.reporting(caller.club.id) as connection:
        scope = scope_of(connection, caller, filters)
        sums = sql.sums_by_period(connection, scope, unit)
    periods: list[HistoryPeriod] = []
    running_net = 0
    for first, each in sums.items():
        (label, last), form = _period(first, unit), form_of(each)
        running_net += form["net"]
        since, until = (
            max(first, filters.get("since", first)),
            min(last, filters.get("until", last)),
        )
        periods.append(
            {
                "period": label,
                "since": since.isoformat(),
                "until": until.isoformat(),
                **form,
                "running_net": running_net,
            }
        )
    return periods


def _period(first: date, unit: Unit) -> tuple[str, date]:
    """Give the name and the last day of the period that starts on `first`."""
    if unit == "year":
        return first.isoformat()[:4], first.replace(month=12, day=31)
    if unit == "month":
        return first.isoformat()[:7], first.replace(day=monthrange(first.year, first.month)[1])
    return first.isoformat(), first


def leaderboard(
    service: Service, caller: Caller, filters: Mapping[str, Any], by: Ranking, min_hands: int
) -> list[LeaderboardEntry]:
    """Rank all the players who have at least `min_hands` hands, in the order of `sort_key`."""
    with service.database.reporting(caller.club.id) as connection:
        scope = scope_of(connection, caller, filters)
        sums = sql.sums_by_player(connection, scope)
        players = players_by_id(connection, list(sums))
        ratings = ratings_in(connection, scope)
    entries: list[LeaderboardEntry] = [
        {
            "rank": 0,
            "tied": False,
            "player": player_name(players[player]),
            **form,
            "rating": rating_json(ratings.get(player)),
        }
        for player, each in sums.items()
        if (form := form_of(each))["hands"] >= min_hands
        and (filters["computers"] or not players[player].computer)
    ]
    entries.sort(key=lambda entry: sort_key(entry, by))
    scores = [_SCORES[by](entry) for entry in entries]
    sharing, ranks = Counter(scores), dict[float | None, int]()
    for place, (entry, score) in enumerate(zip(entries, scores, strict=True), 1):
        entry["rank"], entry["tied"] = ranks.setdefault(score, place), sharing[score] > 1
    return entries


def sort_key(entry: LeaderboardEntry, by: Ranking) -> tuple[bool, float, str]:
    """Give an entry's sort key: the best first, those with no rate last, and ties by id."""
    score = _SCORES[by](entry)
    return score is None, score or 0, str(entry["player"]["id"])

"""The routes of statistics: a player's figures and history, the leaderboard, hands and payments."""

from collections.abc import Iterable, Sequence
from typing import Any, Final, Literal, get_args

from flask import Response
from marshmallow import ValidationError, fields

from lanterloo.domain.limits import MAX_HANDS

from ..access.callers import READERS
from ..access.calls import Call
from ..games.listing import Period
from ..http.fields import (
    MAX_VERSION,
    Boolean,
    Day,
    Id,
    Integer,
    OneOf,
    QueryBoolean,
    QueryInteger,
    Seat,
    about,
)
from ..http.paging import Cursor, Ordered, Page, Paged, csv_pieces, page
from ..http.routing import Routes
from . import leaderboard
from .hands import every_hand, hands
from .player import player_stats
from .projection import Declaration, Ending
from .schemas import HistoryPeriod, LeaderboardEntry, PlayerStats, SeatInHand, SettleUp
from .settling_up import SettlingRow, as_rows, settle_up
from .sql import Unit

statistics_routes = Routes("Statistics", "Players' figures, kept up to date with every move.")

_PLAYERS_TOO: Final = ("player", *READERS)
_LISTED: Final = {"who": _PLAYERS_TOO, "gives": {"text/csv": str}, "errors": ["not_found"]}


class Declarations(fields.String):
    _KNOWN: Final = get_args(Declaration)

    def __init__(self) -> None:
        one = f"({'|'.join(self._KNOWN)})"
        schema = {"pattern": f"^{one}(,{one})*$", "examples": ["stand,miss"]}
        super().__init__(metadata=about("One declaration, or several between commas.", **schema))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        if not set(named := value.split(",")).issubset(self._KNOWN):
            raise ValidationError(f"Must be any of {', '.join(self._KNOWN)}, between commas.")
        return named


class StatsQuery(Period):
    opponent = Id(metadata=about("Only the games in which this player has a seat too."))


class Tabled(StatsQuery, Paged):
    format = OneOf(
        Literal["json", "csv"],
        load_default="json",
        metadata=about("CSV has every row, whatever `limit` and `cursor` say."),
    )


class HistoryQuery(Tabled):
    by = OneOf(Unit, load_default="day")
    cursor = Cursor(Day())


class LeaderboardQuery(Tabled):
    by = OneOf(
        leaderboard.Ranking,
        load_default="net",
        metadata=about("`rate` is stakes per 100 hands. The lowest `loo_rate` ranks first."),
    )
    min_hands = QueryInteger(
        0, MAX_VERSION, load_default=0, metadata=about("Leave out players with fewer hands.")
    )
    computers = QueryBoolean(load_default=False, metadata=about("Rank computer players too."))
    cursor = Cursor(Boolean(), fields.Float(), Id())


class SettleUpQuery(StatsQuery):
    game = Id(metadata=about("Only this game."))
    format = OneOf(Literal["json", "csv"], load_default="json")


class HandsQuery(Tabled, Ordered):
    player = Id(metadata=about("Only this player's seat."))
    game = Id()
    declared = Declarations()
    how = OneOf(Ending)
    position = QueryInteger(0, 16, metadata=about("The dealer is 0, and the eldest 1."))
    table_size = QueryInteger(3, 17)
    trumps = OneOf(Literal["0", "1", "2", "3", "4", "5", "unknown"])
    tricks = QueryInteger(0, 5)
    looed = QueryBoolean()
    flush = QueryBoolean()
    revoked = QueryBoolean(metadata=about("The seat played a card that was proved illegal."))
    miss_open = QueryBoolean(metadata=about("The seat could have said `miss`."))
    miss_noted = QueryBoolean(
        metadata=about("In the hand's game somebody took the miss, or some cards are known.")
    )
    cursor = Cursor(Day(), Id(), Integer(1, MAX_HANDS), Seat())


@statistics_routes.route("GET", "/v1/players/<player>/stats", who=_PLAYERS_TOO, query=StatsQuery)
def read_stats(call: Call, player: str) -> PlayerStats:
    """Read a player's statistics

    The answer has totals, rates with their samples, records and breakdowns, over open and closed
    games that are not void. With `opponent`, it covers only the games that the two share.
    """
    return player_stats(call.service, call.caller, call.query | {"player": player})


@statistics_routes.route(
    "GET", "/v1/players/<player>/history", query=HistoryQuery, answer=Page[HistoryPeriod], **_LISTED
)
def read_history(call: Call, player: str) -> Page[HistoryPeriod] | Response:
    """Read a player's results over time

    There is an item for each day, month or year with a game, earliest first.
    """
    query = call.query
    periods = leaderboard.history(
        call.service, call.caller, query | {"player": player}, query["by"]
    )
    if query["format"] == "csv":
        return _csv(call, "history", HistoryPeriod, [periods])
    if "cursor" in query:
        periods = [each for each in periods if each["since"] > query["cursor"][0].isoformat()]
    return page(periods, query["limit"], lambda period: [period["since"]])


@statistics_routes.route(
    "GET", "/v1/leaderboard", query=LeaderboardQuery, answer=Page[LeaderboardEntry], **_LISTED
)
def read_leaderboard(call: Call) -> Page[LeaderboardEntry] | Response:
    """Rank the club's players

    It ranks every person with a seat in a game that the filters keep. Players who tie share a
    rank. The ratings are fitted to those games alone.
    """
    query, by = call.query, call.query["by"]
    entries = leaderboard.leaderboard(call.service, call.caller, query, by, query["min_hands"])
    if query["format"] == "csv":
        return _csv(call, "leaderboard", LeaderboardEntry, [entries])
    if "cursor" in query:
        entries = [each for each in entries if leaderboard.sort_key(each, by) > query["cursor"]]
    return page(entries, query["limit"], lambda entry: leaderboard.sort_key(entry, by))


@statistics_routes.route("GET", "/v1/hands", query=HandsQuery, answer=Page[SeatInHand], **_LISTED)
def list_seats_in_hands(call: Call) -> Page[SeatInHand] | Response:
    """List the hands behind the figures

    Each seat in each settled hand has a row. Misdeals and void games have none. A player's token
    gets only that player's rows.
    """
    query, limit = call.query, call.query["limit"]
    if call.caller.player:
        query.setdefault("player", call.caller.player)
    asked = (call.service, call.caller, query)
    if query["format"] == "csv":
        return _csv(call, "hands", SeatInHand, every_hand(*asked))
    rows = hands(*asked, limit + 1, query.get("cursor"))
    return page(rows, limit, lambda row: (row["played_on"], row["game"], row["hand"], row["seat"]))


@statistics_routes.route(
    "GET", "/v1/settle-up", query=SettleUpQuery, answer=SettleUp, **_LISTED | {"who": READERS}
)
def read_settle_up(call: Call) -> SettleUp | Response:
    """Say who pays whom

    It covers the closed games that the filters keep, unless they are void. There are fewer payments
    than players, and nobody both pays and is paid. With `unclaimed` and `unfunded`, the payments
    account for every player's net.
    """
    answer = settle_up(call.service, call.caller, call.query)
    if call.query["format"] == "csv":
        return _csv(call, "settle-up", SettlingRow, [as_rows(answer)])
    return answer


def _csv(call: Call, name: str, shape: Any, parts: Iterable[Sequence[Any]]) -> Response:
    return call.download(csv_pieces(shape, parts), "text/csv; charset=utf-8", f"{name}.csv")

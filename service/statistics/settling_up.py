"""Settling up: who pays whom for the games that are over."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple, TypedDict

from lanterloo.domain.refusal import counted

from ..access.callers import Caller, own_game
from ..context import Service
from ..db.database import read_at_one_moment
from ..players.schemas import PlayerName, player_name
from ..players.sql import players_by_id
from . import sql
from .schemas import Remainder, SettleUp


class Payments(NamedTuple):
    """A way to clear some nets. The chips left over are either all unclaimed or all unfunded."""

    paid: list[tuple[str, str, int]]  # by whom, to whom, and how many chips
    unclaimed: dict[str, int]
    unfunded: dict[str, int]


def payments_for(nets: Mapping[str, int]) -> Payments:
    """Have the losers pay the winners, the largest amounts first.

    Each payment clears at least one of its two players, so there are fewer payments than players.
    """
    owing = Counter({player: -net for player, net in sorted(nets.items()) if net < 0})
    owed = Counter({player: net for player, net in sorted(nets.items()) if net > 0})
    losers, winners = ([player for player, _ in side.most_common()[::-1]] for side in (owing, owed))
    paid = []
    while losers and winners:
        loser, winner = losers[-1], winners[-1]
        chips = min(owing[loser], owed[winner])
        paid.append((loser, winner, chips))
        owing[loser] -= chips
        owed[winner] -= chips
        if not owing[loser]:
            losers.pop()
        if not owed[winner]:
            winners.pop()
    return Payments(paid, +owing, +owed)


def settle_up(service: Service, caller: Caller, filters: Mapping[str, Any]) -> SettleUp:
    with service.database.reporting(caller.club.id) as connection, connection.transaction():
        read_at_one_moment(connection)
        scope = sql.scope_of(connection, caller, filters)
        nets = sql.nets_of_closed_games(connection, scope)
        players = players_by_id(connection, list(nets))
        still_open = sql.count_open_games(connection, scope)
        is_void = scope.game is not None and own_game(connection, caller, scope.game).head.voided
    names = {player_id: player_name(player) for player_id, player in players.items()}

    def remainders(left: dict[str, int]) -> list[Remainder]:
        return [{"player": names[player], "chips": chips} for player, chips in left.items()]

    paid, unclaimed, unfunded = payments_for(nets)
    answer: SettleUp = {
        "payments": [{"from": names[by], "to": names[to], "chips": n} for by, to, n in paid],
        "unclaimed": remainders(unclaimed),
        "unfunded": remainders(unfunded),
    }
    if is_void:
        answer["left_out"] = "The game is void, so nobody owes anything for it."
    elif still_open:
        games = counted(still_open, "open game")
        answer["left_out"] = f"This leaves out {games}. Close a game to settle up for it."
    return answer


class SettlingRow(TypedDict):
    """A row of the CSV file. Chips that are unclaimed have no payee, and unfunded ones no payer."""

    payer: str
    payee: str
    chips: int


def as_rows(answer: SettleUp) -> list[SettlingRow]:
    def called(player: PlayerName | None) -> str:
        return (player["name"] or str(player["id"])) if player else ""

    every: list[tuple[PlayerName | None, PlayerName | None, int]] = [
        *((each["from"], each["to"], each["chips"]) for each in answer["payments"]),
        *((each["player"], None, each["chips"]) for each in answer["unclaimed"]),
        *((None, each["player"], each["chips"]) for each in answer["unfunded"]),
    ]
    return [{"payer": called(by), "payee": called(to), "chips": chips} for by, to, chips in every]

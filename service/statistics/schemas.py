"""The answers of the statistics routes."""

from typing import Annotated, NotRequired, TypedDict

from ..players.schemas import PlayerName
from .estimates import Estimate, Form, Rate
from .projection import Declaration, Ending


class HandTotals(TypedDict):
    hands: Annotated[int, "Dealt in and settled, misdeals aside."]
    stood: Annotated[int, "Said `stand` or `miss`."]
    passed: int
    defended: int
    forced: Annotated[int, "Had no say."]
    took_miss: int
    tricks: int
    looed: int
    flushes: Annotated[int, "Held a flush in a hand that a flush settled."]
    unopposed: Annotated[int, "Won with nobody to play against."]
    revokes: Annotated[int, "Cards proved illegal, ruled on or not."]
    net: Annotated[int, "In a player's totals, every chip. In a breakdown, those of its hands."]


class PlayerTotals(HandTotals):
    games: Annotated[int, "With a seat, open or closed."]
    games_won: Annotated[int, "Closed, and among the winners."]
    net_outside_hands: Annotated[
        int, "The part of `net` from rulings, misdeals, closing shares and unsettled deals."
    ]


class Rates(TypedDict):
    stand: Annotated[Rate, "Of the hands with a declaration, those stood."]
    miss: Annotated[Rate, "Of the hands in which the miss was on offer, those it was taken in."]
    loo: Annotated[Rate, "Of the hands stood or forced, those looed."]
    tricks: Annotated[Rate, "Tricks for each hand played out."]


class Breakdown(TypedDict):
    """The hands that `/v1/hands` gives when the breakdown's filter has this `value`."""

    value: Annotated[str | int, "`unknown` gathers the hands whose trumps are not known."]
    totals: HandTotals
    rates: Rates
    stakes_per_100: Estimate


class Breakdowns(TypedDict):
    declared: list[Breakdown]
    position: Annotated[list[Breakdown], "The dealer is 0, and the eldest 1."]
    table_size: list[Breakdown]
    preset: list[Breakdown]
    trumps: Annotated[list[Breakdown], "Among the cards played with, or thrown in by passing."]


class HandPlace(TypedDict):
    game: str
    hand: int


class ChipRecord(HandPlace):
    chips: int


class RunRecord(TypedDict):
    """Hands played one after another, across games. A pass neither adds to it nor ends it."""

    length: int
    first: HandPlace
    last: HandPlace


class PlayerRecords(TypedDict):
    """Each is the earliest of its size, or null if there is none."""

    biggest_pool_won: Annotated[ChipRecord | None, "The most taken from the pool in one hand."]
    biggest_loo_paid: ChipRecord | None
    longest_winning_run: Annotated[RunRecord | None, "Taking chips, and not looed."]
    longest_looed_run: RunRecord | None
    longest_unlooed_run: RunRecord | None


class HeadToHead(TypedDict):
    """Of the games that both have a seat in, those in which the player has more chips or fewer."""

    opponent: PlayerName
    ahead: int
    level: int
    behind: int
    opponent_net: int


class PlayerStats(TypedDict):
    player: PlayerName
    totals: PlayerTotals
    rates: Rates
    stakes_per_100: Estimate
    records: PlayerRecords
    breakdowns: Breakdowns
    head_to_head: NotRequired[Annotated[HeadToHead, "With `opponent`."]]


class _Dates(TypedDict):
    period: Annotated[str, "`2026-03-06`, `2026-03` or `2026`."]
    since: Annotated[str, "Its first and last day, as filters for the other routes."]
    until: str


class HistoryPeriod(_Dates, Form):
    running_net: Annotated[int, "Of this period and all before it that the filters keep."]


class _Ranked(TypedDict):
    rank: Annotated[int, "Players who tie share one, and the next is skipped: 1, 2, 2, 4."]
    tied: bool
    player: PlayerName


class LeaderboardEntry(_Ranked, Form):
    pass


class SeatInHand(TypedDict):
    game: str
    played_on: str
    preset: str
    stake: int
    player: PlayerName
    hand: int
    seat: int
    version: Annotated[int, "Of the hand's settlement."]
    table_size: Annotated[int, "How many were dealt in."]
    position: Annotated[int, "The dealer is 0, and the eldest 1."]
    declared: Annotated[Declaration, "`none` is a dealer to whom all passed."]
    miss_open: Annotated[bool, "The seat could have said `miss`."]
    trumps: Annotated[int | None, "Null unless every key of the club may see the seat's cards."]
    how: Ending
    tricks: int
    looed: bool
    flush: bool
    revokes: int
    pool: Annotated[int, "What was played for."]
    staked: Annotated[int, "Put into the pool for dealing."]
    won: int
    paid: Annotated[int, "The loo and any fines."]
    loo: int
    net: Annotated[int, "`won - paid - staked`."]

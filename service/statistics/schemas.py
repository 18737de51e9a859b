"""The answers of the statistics routes."""

from typing import Annotated, NotRequired, TypedDict

from ..players.schemas import PlayerName
from .estimates import Estimate, Form, Rate, RatingJson
from .projection import Declaration, Ending


class HandTotals(TypedDict):
    hands: Annotated[int, "Settled hands that the player was dealt in, not counting misdeals."]
    stood: Annotated[int, "Hands in which the player said `stand` or `miss`."]
    passed: int
    defended: int
    forced: Annotated[int, "Hands that everybody had to play."]
    took_miss: int
    tricks: int
    looed: int
    flushes: Annotated[int, "Hands that a flush settled, in which the player held one."]
    unopposed: Annotated[int, "Hands won with nobody to play against."]
    revokes: Annotated[int, "Cards proved illegal, ruled on or not."]
    net: Annotated[int, "Chips won less chips paid. A breakdown counts only those of its hands."]


class PlayerTotals(HandTotals):
    games: Annotated[int, "Games in which the player has a seat, open or closed."]
    games_won: Annotated[int, "Closed games won, alone or in a tie, that had a hand or a tally."]
    net_outside_hands: Annotated[
        int, "The part of `net` from tallies, rulings, misdeals, the close and unsettled deals."
    ]


class Rates(TypedDict):
    stand: Annotated[Rate, "The share of declarations that were `stand` or `miss`."]
    miss: Annotated[Rate, "How often the player took the miss when it was on offer."]
    loo: Annotated[Rate, "The share of hands stood or forced in which the player was looed."]
    tricks: Annotated[Rate, "The mean number of tricks taken in a hand played out."]


class Breakdown(TypedDict):
    """The figures of one group of hands: those that `/v1/hands` gives for this `value`."""

    value: Annotated[str | int, "`unknown` gathers the hands whose trumps are not known."]
    totals: HandTotals
    rates: Rates
    stakes_per_100: Estimate


class Breakdowns(TypedDict):
    declared: list[Breakdown]
    position: Annotated[list[Breakdown], "The dealer is 0, and the eldest 1."]
    table_size: list[Breakdown]
    preset: list[Breakdown]
    trumps: Annotated[list[Breakdown], "By the trumps in the hand that was played or passed."]


class HandPlace(TypedDict):
    game: str
    hand: int


class ChipRecord(HandPlace):
    chips: int


class RunRecord(TypedDict):
    """A run of hands played one after another, across games. A pass neither adds to nor ends it."""

    length: int
    first: HandPlace
    last: HandPlace


class PlayerRecords(TypedDict):
    """A player's records. Each is the earliest of its size, or null if there is none."""

    biggest_pool_won: Annotated[ChipRecord | None, "The most taken from the pool in one hand."]
    biggest_loo_paid: ChipRecord | None
    longest_winning_run: Annotated[RunRecord | None, "Hands that took chips and were not looed."]
    longest_looed_run: RunRecord | None
    longest_unlooed_run: RunRecord | None


class HeadToHead(TypedDict):
    """How many shared games the player is ahead of an opponent in chips, level or behind."""

    opponent: PlayerName
    ahead: int
    level: int
    behind: int
    opponent_net: int


class PlayerLuck(TypedDict):
    """What the cards were worth beyond the average, in closed games whose cards are all known."""

    hands: Annotated[int, "The hands whose luck is known."]
    chips: float
    pending: Annotated[int, "The games whose luck is still being worked out."]


class PlayerStats(TypedDict):
    player: PlayerName
    totals: PlayerTotals
    rates: Rates
    noted_miss: Annotated[Rate, "`rates.miss`, less the games that say nothing of the miss."]
    stakes_per_100: Estimate
    luck: PlayerLuck
    adjusted_per_100: Annotated[Estimate, "`stakes_per_100`, less luck wherever that is known."]
    rating: RatingJson
    records: PlayerRecords
    breakdowns: Breakdowns
    head_to_head: NotRequired[Annotated[HeadToHead, "Given if the request names an `opponent`."]]


class _Dates(TypedDict):
    period: Annotated[str, "The day, month or year: `2026-03-06`, `2026-03` or `2026`."]
    since: Annotated[str, "The period's first day. With `until`, it can filter the other routes."]
    until: str


class HistoryPeriod(_Dates, Form):
    running_net: Annotated[int, "The `net` of this period and all before it that the filters keep."]


class _Ranked(TypedDict):
    rank: Annotated[int, "Players who tie share a rank, and the next is skipped: 1, 2, 2, 4."]
    tied: bool
    player: PlayerName


class LeaderboardEntry(_Ranked, Form):
    rating: RatingJson


# `from` is one of Python's keywords, so this cannot be written as a class.
Payment = TypedDict("Payment", {"from": PlayerName, "to": PlayerName, "chips": int})


class Remainder(TypedDict):
    """The part of a player's net that no payment covers."""

    player: PlayerName
    chips: int


class SettleUp(TypedDict):
    payments: list[Payment]
    unclaimed: Annotated[list[Remainder], "What losers owe to odd chips that were left in pools."]
    unfunded: Annotated[list[Remainder], "What winners took from opening pools that no seat paid."]
    left_out: NotRequired[Annotated[str, "Says so if open games match, or if `game` is void."]]


class SeatInHand(TypedDict):
    game: str
    played_on: str
    preset: str
    stake: int
    player: PlayerName
    hand: int
    seat: int
    version: Annotated[int, "The version of the hand's settlement."]
    table_size: Annotated[int, "How many players were dealt in."]
    position: Annotated[int, "The dealer is 0, and the eldest 1."]
    declared: Annotated[Declaration, "`none` is a dealer to whom all passed."]
    miss_open: Annotated[bool, "The seat could have said `miss`."]
    trumps: Annotated[int | None, "The trumps held; null unless every key may see the cards."]
    how: Ending
    tricks: int
    looed: bool
    flush: bool
    revokes: int
    pool: Annotated[int, "The chips that were played for."]
    staked: Annotated[int, "The chips that the seat put into the pool as dealer."]
    won: int
    paid: Annotated[int, "The loo and any fines."]
    loo: int
    net: Annotated[int, "`won - paid - staked`."]

"""Gathering a sheet's hands into games, each in the order in which it was played."""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from itertools import pairwise
from typing import Final

from ...limits import MAX_HANDS
from ...notices import Notice
from ..faults import check_seat_count, too_large
from .columns import Cells
from .hands import SheetHand

_LONGEST_BREAK: Final = timedelta(hours=4)
_DAY: Final = timedelta(days=1)


@dataclass(eq=False)
class SheetGame:
    """The hands of one game, and everyone who has a column over any of them, clockwise."""

    hands: list[SheetHand]
    players: list[str]
    notices: list[Notice] = field(default_factory=list)

    @property
    def day(self) -> date | None:
        return self.hands[0].day

    @property
    def names(self) -> dict[str, str]:
        pages = {id(hand.page.columns): hand.page.columns for hand in reversed(self.hands)}
        return {key: name for columns in pages.values() for key, name in columns.names.items()}

    def assume(self, hand: SheetHand, detail: str) -> None:
        self.notices.append(hand.row.notice("assumed", detail))


def games_of(hands: list[SheetHand], cells: Cells) -> list[SheetGame]:
    _join_the_small_hours(hands)
    groups: dict[tuple[object, ...], list[SheetHand]] = {}
    for hand in hands:
        groups.setdefault((hand.day, *hand.group), []).append(hand)
    games = [game for group in groups.values() for game in _split(_in_order(group))]
    for game in games:
        # Rows may be numbered and dated ahead of the play, and never used.
        while game.hands and game.hands[-1].is_blank:
            game.hands.pop()
        if cells != "tricks":
            game.hands = [hand for hand in game.hands if not hand.is_blank]
        elif len(game.hands) > MAX_HANDS:
            raise too_large(game.hands[MAX_HANDS].row.number, MAX_HANDS, "hands", "row")
        _check_numbers(game)
    return [game for game in games if game.hands]


def _join_the_small_hours(hands: list[SheetHand]) -> None:
    """Give the evening's date to the hands that followed it past midnight."""
    timed = [
        (datetime.combine(hand.day, hand.clock), hand)
        for hand in hands
        if hand.day and hand.clock is not None
    ]
    timed.sort(key=lambda each: each[0])
    moved = {}
    for (before, last), (then, hand) in pairwise(timed):
        is_next_morning = last.day and then.date() - last.day == _DAY and then.hour < 12
        if is_next_morning and then - before <= _LONGEST_BREAK:
            if before.date() == last.day:
                detail = f"Play went on past midnight, so these hands are of {last.day} too."
                hand.notices.append(hand.row.notice("assumed", detail))
            hand.day = moved[id(hand.written_day)] = last.day
    for hand in hands:  # A row with no time of its own goes with the date that it repeats.
        if hand.clock is None:
            hand.day = moved.get(id(hand.written_day), hand.day)


def _in_order(hands: list[SheetHand]) -> list[SheetHand]:
    """Put hands in the order of their numbers, or else of their times, if the rows are not."""
    numbers = [hand.number for hand in hands if hand.number]
    if numbers:
        steps = list(pairwise(numbers))
        is_backwards = sum(a > b for a, b in steps) > sum(a < b for a, b in steps)
    else:
        clocks = [
            datetime.combine(date.min, hand.clock) for hand in hands if hand.clock is not None
        ]
        waits = [(b - a) % _DAY for a, b in pairwise(clocks) if a != b]
        is_backwards = bool(waits) and min(waits) > _DAY - _LONGEST_BREAK
    ordered = hands[::-1] if is_backwards else hands
    if len(numbers) == len(hands) and _are_consecutive(sorted(numbers)):
        ordered = sorted(hands, key=lambda hand: hand.number or ())
    if ordered != hands:
        detail = f"The hands are read in the order of their {'numbers' if numbers else 'times'}."
        first = next((hand for hand in ordered if not hand.is_blank), ordered[0])
        first.notices.append(first.row.notice("assumed", detail))
    return ordered


def _are_consecutive(numbers: list[tuple[int, ...]]) -> bool:
    return all(_follows(first, then) for first, then in pairwise(numbers))


def _follows(first: tuple[int, ...], then: tuple[int, ...]) -> bool:
    return then[-1] == first[-1] + 1 or (len(then) > 1 and then[0] == first[0] + 1 and then[1] == 1)


def _split(hands: list[SheetHand]) -> list[SheetGame]:
    games = [SheetGame(hands[:1], list(hands[0].page.columns.players))]
    number = hands[0].number
    for last, hand in pairwise(hands):
        game, seats = games[-1], list(hand.page.columns.players)
        is_a_new_page = hand.page is not last.page
        goes_on = bool(number and hand.number and hand.number > number)
        merged = _merged(game.players, seats) if is_a_new_page else game.players
        if _starts_again(game.hands[0].number, number, hand.number, is_a_new_page):
            cause = "the numbers of the hands start again"
        elif hand.start and not goes_on:
            cause = "there is a row of starting chips"
        elif (
            is_a_new_page and seats != list(last.page.columns.players) and not (goes_on and merged)
        ):
            cause = "the players or their seats change"
        elif hand.section != last.section and not goes_on:
            cause = "there is a new table of scores"
        else:
            cause = ""
        if cause:
            games.append(SheetGame([hand], seats))
            games[-1].assume(hand, f"A new game is taken to begin here, since {cause}.")
        else:
            game.hands.append(hand)
            game.players = merged or game.players
            if is_a_new_page and not goes_on:
                detail = "The game is taken to go on below the repeated header."
                game.assume(hand, f"{detail} If a new one begins, put a line such as Game 2 above.")
        number = hand.number if cause else hand.number or number
    return games


def _starts_again(
    first: tuple[int, ...] | None,
    last: tuple[int, ...] | None,
    number: tuple[int, ...] | None,
    is_a_new_page: bool,
) -> bool:
    if not last or not number:
        return False
    if is_a_new_page:
        return number <= last
    return number < last and (number == first or max(number) <= 1)


def _merged(players: list[str], seats: list[str]) -> list[str] | None:
    """Seat any newcomers among the players, or give None if those who stayed have moved."""
    if [each for each in players if each in seats] != [each for each in seats if each in players]:
        return None
    merged, place = list(players), 0
    for player in seats:
        if player not in merged:
            merged.insert(place, player)
        place = merged.index(player) + 1
    check_seat_count(len(merged))
    return merged if len(merged) - len(players) < len(seats) - 1 else None


def _check_numbers(game: SheetGame) -> None:
    """Point out the first gap or repeat in the numbers, since a lost hand shifts every deal."""
    for last, hand in pairwise(game.hands):
        is_numbered = "hand" in hand.page.columns.others
        if is_numbered and last.number and hand.number and not _follows(last.number, hand.number):
            detail = f"Hand {hand.number[-1]} is taken to come next after hand {last.number[-1]}."
            game.assume(hand, detail)
            return

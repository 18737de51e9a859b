"""Gathering a sheet's hands into games, each in the order in which it was played."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import pairwise, starmap
from typing import Final

from ...limits import MAX_HANDS
from ..faults import check_seat_count, too_large
from .columns import Cells, Columns
from .hands import SheetHand

_LONGEST_BREAK: Final = timedelta(hours=4)
_DAY: Final = timedelta(days=1)


@dataclass(eq=False)
class SheetGame:
    """The hands of one game, and everyone who has a column over any of them, clockwise."""

    hands: list[SheetHand]
    players: list[str]

    @property
    def headers(self) -> list[Columns]:
        return list({id(hand.page.columns): hand.page.columns for hand in self.hands}.values())

    @property
    def names(self) -> dict[str, str]:
        return {key: name for each in reversed(self.headers) for key, name in each.names.items()}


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
                hand.assume(f"Play went on past midnight, so these hands are of {last.day} too.")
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
    if len(numbers) == len(hands) and all(starmap(_follows, pairwise(sorted(numbers)))):
        ordered = sorted(hands, key=lambda hand: hand.number or ())
    if ordered != hands:
        first = next((hand for hand in ordered if not hand.is_blank), ordered[0])
        first.assume(
            f"The hands are read in the order of their {'numbers' if numbers else 'times'}."
        )
    return ordered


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
        is_a_first = hand.number and (hand.number == game.hands[0].number or max(hand.number) <= 1)
        is_lower = number and hand.number and hand.number <= number
        if is_lower and (is_a_new_page or (is_a_first and hand.number != number)):
            cause = "the numbers of the hands start again"
        elif hand.start and not goes_on:
            cause = "there is a row of starting chips"
        elif seats != list(last.page.columns.players) and not (goes_on and merged):
            cause = "the players or their seats change"
        elif hand.section != last.section and not goes_on:
            cause = "there is a new table of scores"
        else:
            cause = ""
        if cause:
            games.append(SheetGame([hand], seats))
            hand.assume(f"A new game is taken to begin here, since {cause}.")
        else:
            game.hands.append(hand)
            game.players = merged or game.players
            if is_a_new_page and not goes_on:
                detail = "The game is taken to go on below the repeated header."
                hand.assume(f"{detail} If a new one begins, put a line such as Game 2 above.")
        number = hand.number if cause else hand.number or number
    return games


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
            hand.assume(
                f"Hand {hand.number[-1]} is taken to come next after hand {last.number[-1]}."
            )
            return

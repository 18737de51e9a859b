"""What a revoke changed, found by playing the hand out in every legal way from just before it."""

from collections.abc import Iterator
from typing import Final

from ..moves import BySeat
from ..play.duties import Duty
from ..play.knowledge import possible_turn_ups
from ..play.revokes import Revoke
from ..referee.findings import Effect
from ..refusal import listed
from ..rules.options import Rules
from ..state import EndedHand, Hand
from .bits import each
from .outlook import replay
from .position import Places, Position

MOST_STATES: Final = 100_000  # for one finding
_STATES_TO_BEGIN: Final = 50  # what setting a search up and wording its result cost

_HAD: Final[dict[Duty, str]] = {
    "lead_ace": "led the top trump",
    "lead_trump": "led a trump",
    "lead_highest": "led their highest trump",
    "follow_suit": "followed suit",
    "pam_civil": "kept Pam back",
    "head_trick": "headed the trick",
    "must_trump": "trumped",
    "overtrump": "overtrumped",
}
_NUMBERS: Final = ("no", "one", "two", "three", "four", "five")


class Effects:
    """Works out findings' effects until `budget` states have been searched. Give one to `audit`."""

    def __init__(self, budget: int = 20 * MOST_STATES) -> None:
        self._left = budget

    def __call__(self, rules: Rules, ended: EndedHand, revoke: Revoke) -> Effect | None:
        hand, settlement = ended.hand, ended.settlement
        if settlement is None or settlement.how != "played" or self._left < _STATES_TO_BEGIN:
            return None
        self._left -= _STATES_TO_BEGIN
        endings = self._endings(_just_before(rules, hand, revoke))
        if not endings:
            return None
        tricks = settlement.tricks
        taken = {_by_seat(hand, winners, len(tricks)) for winners in endings}
        least, most = (tuple(map(pick, zip(*taken, strict=True))) for pick in (min, max))
        had = f"Had Seat {revoke.play.seat} {_HAD[revoke.duty]}"
        return Effect(tricks, least, most, f"{had}, {_what_then(hand, tricks, least, most)}.")

    def _endings(self, start: Position) -> set[Places] | None:
        """Give the tricks' winners in every legal finish, or None if that cannot be worked out."""
        endings, searched, to_search = set(), set(), [start]
        for _ in range(min(self._left, MOST_STATES)):
            self._left -= 1
            position = to_search.pop()
            for card in each(position.legal(position.held[position.waiting[0]])):
                if position.turns_a_trump(card):
                    return None
                after = position.copy()
                after.play(card)
                if after.trick:
                    to_search.append(after)
                elif after.action is None:
                    endings.add(tuple(sorted(after.winners)))
                elif (key := (after.gone, after.waiting, *sorted(after.winners))) not in searched:
                    searched.add(key)  # Other orders of the same cards lead here too.
                    to_search.append(after)
            if not to_search:
                return endings
        return None


def _just_before(rules: Rules, played_out: Hand, revoke: Revoke) -> Position:
    position = Position.at_the_deal(rules, revoke.hand)
    if played_out.turn_up_is_unknown:
        position.turn_ups = each(position.pack.bits(possible_turn_ups(rules, played_out, ())))
    plays = [seen for seen in replay(position, revoke.hand) if seen.position.action == "play"]
    position = plays[revoke.place].position
    for place, seat in enumerate(played_out.order):
        cards = [play.card for play in played_out.plays if play.seat == seat]
        position.held[place] = position.pack.bits(cards) & ~(position.gone | position.trick)
    return position


def _by_seat(hand: Hand, winners: Places, seats: int) -> BySeat:
    takers = [hand.order[place] for place in winners]
    return tuple(map(takers.count, range(seats)))


def _what_then(hand: Hand, tricks: BySeat, least: BySeat, most: BySeat) -> str:
    """Say what is certain to have been different or, if nothing is, what was left open."""
    if least == most == tricks:
        return "everyone would have taken the tricks that they did, however the rest was played"
    changed = [seat for seat in hand.playing if not least[seat] <= tricks[seat] <= most[seat]]
    if changed:
        changed.sort(key=lambda seat: -most[seat])
        return f"{listed(_clauses(hand, changed, least, most))}, however the rest was played"
    unsettled = [seat for seat in hand.playing if least[seat] != most[seat]]
    ranges = listed(_clauses(hand, unsettled, least, most))
    return f"{ranges}, depending on how the rest was played"


def _clauses(hand: Hand, seats: list[int], least: BySeat, most: BySeat) -> Iterator[str]:
    would_have = "would have "
    for seat in seats:
        low, high = least[seat], most[seat]
        tricks = "trick" if high == 1 else "tricks"
        if high == 0:
            done = "taken no trick" if seat == hand.defender else "been looed"
        elif low == len(hand.winners):
            done = f"taken all {_NUMBERS[low]} tricks"
        elif low == high:
            done = f"taken {_NUMBERS[low]} {tricks}"
        elif low == 0:
            done = f"taken at most {_NUMBERS[high]} {tricks}"
        else:
            joint = "or" if high == low + 1 else "to"
            done = f"taken {_NUMBERS[low]} {joint} {_NUMBERS[high]} tricks"
        yield f"Seat {seat} {would_have}{done}"
        would_have = ""

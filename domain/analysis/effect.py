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
from .bits import PAM, Bits, each, highest
from .outlook import replay
from .position import Places, Position

MOST_STATES: Final = 100_000  # for one finding
_STATES_TO_BEGIN: Final = 50  # what setting a search up and wording its result cost
_BITS_TO_A_SEAT: Final = 6  # for none to five tricks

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
        start = _just_before(rules, hand, revoke)
        search = _Search(min(self._left, MOST_STATES))
        try:
            possible = search.finishes(start.copy())
        except _Unanswerable:
            return None
        finally:
            self._left -= _STATES_TO_BEGIN + search.states
        least, most = ([0] * len(settlement.tricks) for _ in range(2))
        for place, seat in enumerate(hand.order):
            counts = [n for n in range(_BITS_TO_A_SEAT) if possible & _may_take(place, n)]
            taken = start.winners.count(place)
            least[seat], most[seat] = taken + counts[0], taken + counts[-1]
        figures = settlement.tricks, tuple(least), tuple(most)
        had = f"Had Seat {revoke.play.seat} {_HAD[revoke.duty]}"
        return Effect(*figures, f"{had}, {_what_then(hand, *figures)}.")


class _Unanswerable(Exception):
    """Raised when a search has too many states, or needs a trump that has not been turned."""


def _may_take(place: int, tricks: int) -> int:
    """Give the bit which says that a seat may take so many more tricks."""
    return 1 << (place * _BITS_TO_A_SEAT + tricks)


class _Search:
    """A search of every legal way to finish a hand."""

    def __init__(self, most_states: int) -> None:
        self.states = 0
        self._most_states = most_states
        self._known: dict[tuple[Bits, Places], int] = {}

    def finishes(self, position: Position) -> int:
        """Give all the `_may_take` bits that can come true from here. It uses the position up."""
        possible, cards = 0, _different_cards(position)
        self.states += 1
        if self.states > self._most_states:
            raise _Unanswerable
        for card in cards:
            if position.turns_a_trump(card):
                raise _Unanswerable
            after = position if card == cards[-1] else position.copy()
            after.play(card)
            possible |= self.finishes(after) if after.trick else self._with_the_trick(after)
        return possible

    def _with_the_trick(self, after: Position) -> int:
        """Give what can come true, counting the trick that has just been won."""
        winner, key = after.winners[-1], (after.gone, after.waiting)
        if key not in self._known:  # Other orders of the same cards lead here too.
            no_more = (_may_take(place, 0) for place in range(len(after.held)))
            self._known[key] = self.finishes(after) if after.action else sum(no_more)
        possible = self._known[key]
        winners = possible & (_may_take(winner + 1, 0) - _may_take(winner, 0))
        return possible - winners + (winners << 1)


def _different_cards(position: Position) -> list[Bits]:
    """Give the legal cards, but only the lowest of any that nothing in play comes between."""
    held = position.held[position.waiting[0]]
    if held.bit_count() == 1:
        return [held]
    pack, legal = position.pack, position.legal(held)
    if legal.bit_count() == 1:
        return [legal]
    # Some duties name a trump, or count those that are out of play, so those are never alike.
    named = pack.trumps if position.rules.lead == "two_trumps" else pack.ace | pack.king
    alike, in_play = legal & ~(named | PAM), sum(position.held, position.trick)
    return [
        card
        for card in each(legal)
        if not (card & alike and alike & highest(in_play & pack.suit[card.bit_length()] & card - 1))
    ]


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

"""Guessing the cards that a seat cannot see, in proportion to how well each guess fits the play.

Dealing the hidden hands one after another would be biased, and dealing them all until every one
fits can take for ever. So this keeps one guess, and swaps cards within it by Metropolis's method:
a swap that fits worse is kept only in proportion to how well it does fit.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import combinations
from typing import Final, TypeAlias

from . import thumb
from .bits import Bits, each
from .outlook import Outlook, Seen
from .position import Position

# How well some cards fit one thing that is known, from 0 to about 1.
_Test: TypeAlias = Callable[[Bits], float]

# The weights for what the rule of thumb would not have done. People keep to it less in the play.
_UNLIKELY: Final = 0.05
_UNLIKELY_CARD: Final = 0.1
_IMPOSSIBLE: Final = 1e-12  # It is not 0, since a record may hold a revoke that nothing proves yet.
_SWAPS_TO_A_PACKET: Final = 3  # between one sample and the next
_ROUNDS_TO_SETTLE: Final = 8
_MOST_ROUNDS_TO_SETTLE: Final = 200


class _Packet:
    """Some hidden cards that lie together, such as a seat's hand or its discards."""

    def __init__(self, size: int, tests: Sequence[_Test] = (), known: Bits = 0) -> None:
        self.size = size
        self.tests = tests
        self.known = known  # the cards that are certainly with them
        self.cards: list[Bits] = []
        self.fit = 1.0
        self._fits: dict[Bits, float] = {}

    def fit_of(self, cards: list[Bits]) -> float:
        if not self.tests:
            return 1.0
        held = sum(cards, self.known)
        if (fit := self._fits.get(held)) is None:
            fit = 1.0
            for test in self.tests:
                fit *= test(held)
            self._fits[held] = fit
        return fit


def samples(outlook: Outlook, *, infers: bool) -> Iterator[Position]:
    """Give the position again and again, with a guess at every hidden card.

    Every card played so far was legal in each. If it `infers`, the guesses also lean towards the
    hands with which the rule of thumb would have chosen as the others did.
    """
    random, layout = outlook.chance().random, _Layout(outlook, infers)

    def shuffle_key(_: Bits) -> float:
        return random()

    # The packets of which nothing is known are shuffled as one, along with the cards out of play.
    hidden = sorted(each(layout.hidden), key=shuffle_key)
    tested = [packet for packet in layout.packets if packet.tests and packet.size]
    loose = [packet for packet in layout.packets if not packet.tests]
    for packet in tested:
        packet.cards, hidden = hidden[: packet.size], hidden[packet.size :]
        packet.fit = packet.fit_of(packet.cards)
    rest = _Packet(len(hidden))
    rest.cards = hidden
    holders = [packet for packet in (*tested, rest) for _ in packet.cards]

    def stir() -> None:
        for packet in tested * _SWAPS_TO_A_PACKET:
            if (other := holders[int(random() * len(holders))]) is not packet:
                _try_a_swap(packet, other, random)
        rest.cards.sort(key=shuffle_key)

    for rounds in range(1, _MOST_ROUNDS_TO_SETTLE):
        stir()
        if rounds >= _ROUNDS_TO_SETTLE and all(each.fit > 1e3 * _IMPOSSIBLE for each in tested):
            break
    while True:
        stir()
        dealt = 0
        for packet in loose:
            packet.cards = rest.cards[dealt : (dealt := dealt + packet.size)]
        position = layout.position()
        position.shuffle_key = shuffle_key
        yield position


def _try_a_swap(one: _Packet, other: _Packet, random: Callable[[], float]) -> None:
    """Swap a run of one packet's cards for as many of another's, if the fit allows."""
    mine, theirs = one.cards.copy(), other.cards.copy()
    count = 1 + int(random() * min(len(mine), len(theirs)))
    i = int(random() * (len(mine) - count + 1))
    j = int(random() * (len(theirs) - count + 1))
    mine[i : i + count], theirs[j : j + count] = theirs[j : j + count], mine[i : i + count]
    fit, other_fit = one.fit_of(mine), other.fit_of(theirs)
    if random() * one.fit * other.fit < fit * other_fit:
        one.cards, one.fit, other.cards, other.fit = mine, fit, theirs, other_fit


class _Layout:
    """The packets in which a hand's hidden cards lie, with the tests that each should pass."""

    def __init__(self, outlook: Outlook, infers: bool) -> None:
        self._outlook, self._infers = outlook, infers
        self._position = position = outlook.position
        self._size, draws = position.rules.hand_size, outlook.draws
        self.packets: list[_Packet] = []

        # A reshuffle takes in the discards so far, which those who draw from then on may get.
        reshuffles = [turn for turn, draw in enumerate(draws) if draw.reshuffled]
        own_turn = next((n for n, draw in enumerate(draws) if draw.place == outlook.place), None)
        back = [turn for turn in reshuffles if own_turn is not None and turn >= own_turn]
        self._returned = outlook.laid_aside if back else 0
        self._may_get_them = {draw.place for draw in draws[back[0] :]} if back else set()
        self.hidden = outlook.unseen | self._returned

        places = [place for place in range(len(position.held)) if place != outlook.place]
        self._hands = {place: self._hand_of(place) for place in places}
        junk: list[_Test] = [self._is_junk] if infers else []
        since_the_reshuffle = draws[reshuffles[-1] + 1 :] if reshuffles else draws
        self._discards = [
            self._add(draw.cards, junk, draw.place)
            for draw in since_the_reshuffle
            if draw.place != outlook.place
        ]
        self._stock = _Packet(outlook.stock_size, junk if reshuffles else [])
        self.packets.append(self._stock)
        if outlook.hand.turn_up_is_unknown:
            self._add(1, [lambda card: 1 if card in position.turn_ups else _IMPOSSIBLE], None)

    def position(self) -> Position:
        """Give the position with the cards as they now lie."""
        position = self._position.copy()
        played = position.gone | position.trick
        for place, packet in self._hands.items():
            position.held[place] = sum(packet.cards, packet.known) & ~played
        position.held[self._outlook.place] = self._outlook.held
        position.stock = position.stock + self._stock.cards
        position.discards = sum([sum(packet.cards) for packet in self._discards])
        return position

    def _add(self, size: int, tests: list[_Test], place: int | None, known: Bits = 0) -> _Packet:
        if self._returned and place not in self._may_get_them:
            tests = [*tests, lambda cards: _IMPOSSIBLE ** bool(cards & self._returned)]
        self.packets.append(packet := _Packet(size - known.bit_count(), tests, known))
        return packet

    def _hand_of(self, place: int) -> _Packet:
        """Add the cards that a seat has now or has played, and any that it gave up for the miss."""
        outlook, position, known = self._outlook, self._position, self._outlook.shown[place]
        choices = [seen for seen in outlook.seen if seen.position.waiting[0] == place]
        declared = next((seen for seen in choices if isinstance(seen.option, str)), None)
        drawn = next((draw.cards for draw in outlook.draws if draw.place == place), None)
        tests: list[_Test] = []
        if declared and self._infers:
            if drawn is not None:
                tests.append(self._kept_and_drew(declared, self._size - drawn))
            elif declared.option in ("miss", "defend"):
                self._add(self._size, [partial(_declares, declared)], place)
            else:
                tests.append(partial(_declares, declared))
        if position.action == "play" and place in position.playing:
            if position.rules.flush != "none" and not position.is_flush(known):
                tests.append(lambda held: _IMPOSSIBLE ** position.is_flush(held))
            tests += [
                partial(_plays, before, card, self._infers)
                for before, card in choices
                if isinstance(card, int) and not _is_a_known_revoke(before, card, known)
            ]
        return self._add(self._size, tests, place, known)

    def _is_junk(self, cards: Bits) -> float:
        return _UNLIKELY ** (cards & thumb.worth_keeping(self._position)).bit_count()

    def _kept_and_drew(self, declared: Seen, kept: int) -> _Test:
        """Make the test of a hand after a draw: the ways in which it could have come about."""
        worth_keeping = thumb.worth_keeping(self._position)

        @cache
        def ways(cards: Bits) -> float:
            before = map(sum, combinations(each(cards), kept))
            return _UNLIKELY + sum(_declares(declared, some) for some in before)

        return lambda held: ways(held & worth_keeping)


def _declares(declared: Seen, held: Bits) -> float:
    return 1 if thumb.declaration(declared.position, held) == declared.option else _UNLIKELY


def _plays(before: Position, card: Bits, infers: bool, cards: Bits) -> float:
    held = cards & ~before.gone
    if not card & before.legal(held):
        return _IMPOSSIBLE
    return _UNLIKELY_CARD if infers and thumb.card(before, held) != card else 1


def _is_a_known_revoke(before: Position, card: Bits, known: Bits) -> bool:
    return not card & before.legal(known & ~before.gone)

"""Luck: what the cards that fell to each seat were worth, less what they are worth on average.

It is counted each time that cards come off the pack: at the deal, the miss, each draw and a late
trump. Each part averages zero whatever anybody chooses, so taking luck out biases no result.
"""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Final

from ..cards import UNKNOWN, Cards
from ..events import Dealt
from ..game import Game, cards_in
from ..play.dealing import is_forced
from ..state import Hand, State
from .bits import Bits, each
from .outlook import Option, make
from .payoffs import Payoffs
from .position import Position
from .thumb import roll_out

_ROLLOUTS: Final = 64  # for each value


def is_known_in_full(hand: Hand) -> bool:
    """Say whether each card was recorded as it was dealt or drawn.

    Cards that became known only by being played will not do: the hands that get played out are
    the better ones, so counting only those would make everybody look lucky.
    """
    deal = hand.deal
    if type(deal) is not Dealt or hand.turn_up_is_unknown:
        return False
    took_the_miss = "miss" in hand.declared or "defend" in hand.declared
    packets = [*deal.hands, deal.miss if took_the_miss else None]
    packets += [each.draw for each in hand.exchanges]
    return not any(UNKNOWN in cards for cards in packets if cards)


def luck_in(game: Game, number: int) -> tuple[float, ...] | None:
    """Work out each seat's luck in a settled hand. Give None unless it is known in full."""
    hand = game.ended[number].hand
    if game.ended[number].was_thrown_in or not is_known_in_full(hand):
        return None
    cards = _Cards(cards_in(game, number)[0].after, hand)
    at_the_deal = cards.worth(cards.any_deal), cards.worth(cards.shuffled)
    luck = [0.0] * len(hand.order)
    for before, after in [at_the_deal, *cards.later_chances()]:
        luck = [chips + new - old for chips, old, new in zip(luck, before, after, strict=True)]
    # A value takes the next stake from one seat and gives it to none. This hands it round.
    shift, by_seat = sum(luck) / len(luck), dict(zip(hand.order, luck, strict=True))
    return tuple(by_seat.get(seat, shift) - shift for seat in range(len(hand.held)))


class _Cards:
    """One hand's cards, followed from the deal, and what they are worth under the rule of thumb."""

    def __init__(self, dealt: State, hand: Hand) -> None:
        self._rules, self._hand, self._always_forced = dealt.rules, hand, is_forced(dealt)
        self._payoffs = Payoffs(dealt, hand._replace(rulings=()))
        self._position = position = Position.at_the_deal(dealt.rules, hand)
        hands = hand.deal.hands if type(hand.deal) is Dealt else ()
        position.held = [position.pack.bits(hands[seat] or ()) for seat in hand.order]
        position.stock = each(position.pack.cards & ~sum(position.held, sum(position.turn_ups)))
        if hand.forced:
            position.begin_play()
        random = Random(repr((position.held, hand.turn_up))).random
        self._shuffle_key: Callable[[object], float] = lambda _: random()

    def worth(self, sample: Callable[[], Position]) -> list[float]:
        """Give each place's mean value over positions from `sample`."""
        values = []
        for _ in range(_ROLLOUTS):
            roll_out(position := sample())
            values.append(self._payoffs.of(position).values)
        return [sum(of_one) / _ROLLOUTS for of_one in zip(*values, strict=True)]

    def any_deal(self) -> Position:
        rules, seats = self._rules, len(self._hand.order)
        turn_up = self._hand.turn_up and min(rules.cards, key=self._shuffle_key)
        trump = turn_up and turn_up[1]
        forced = self._always_forced or (rules.clubs_force and trump == "C")
        position = Position(rules, trump, seats, forced=forced)
        position.turn_ups = [position.bit(turn_up)] if turn_up else []
        position.stock = each(position.pack.cards & ~sum(position.turn_ups))
        position.shuffle(self._shuffle_key)
        position.held = [position.draw(rules.hand_size) for _ in range(seats)]
        if forced:
            position.begin_play()
        return position

    def shuffled(self, then: Option | None = None) -> Position:
        """Give the position as it now stands, with the stock in any order, and perhaps a move."""
        position = self._position.copy()
        position.shuffle(self._shuffle_key)
        if then is not None:
            make(position, then)
        return position

    def later_chances(self) -> Iterator[tuple[list[float], list[float]]]:
        """Follow the hand, giving the cards' worth before and after each time that more come."""
        position = self._position
        for option, cards in self._moves():
            if not cards:
                make(position, option)
                continue
            before = self.worth(partial(self.shuffled, option))
            position.shuffle(partial(_last_unless_among, position.pack.bits(cards)))
            make(position, option)
            yield before, self.worth(self.shuffled)

    def _moves(self) -> Iterator[tuple[Option, Cards | None]]:
        """Give each move that was made, with any cards that it brought off the pack."""
        hand, position = self._hand, self._position
        miss = hand.deal.miss if type(hand.deal) is Dealt else None
        for seat in hand.order:
            if choice := hand.declared[seat]:
                yield choice, miss if choice in ("miss", "defend") else None
        for exchange in hand.exchanges:
            yield position.pack.bits(exchange.discard), exchange.draw
        for play in hand.plays if hand.turned else ():
            card = position.bit(play.card)
            yield card, (hand.turned,) if hand.turned and position.turns_a_trump(card) else None


def _last_unless_among(cards: Bits, card: Bits) -> bool:
    return not card & cards

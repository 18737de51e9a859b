"""Deciding a stored log again, to see whether each event is what the rules give."""

from dataclasses import replace

from .cards import UNKNOWN
from .decide import event_due, judge
from .events import (
    FORMAT,
    Dealt,
    Declared,
    Event,
    Exchanged,
    Opened,
    Played,
    Reported,
    Retracted,
    Ruled,
    Settled,
    Shown,
    Turned,
)
from .evolve import opening_state
from .game import Game
from .hosting import deal_from, dealers_moves, draw_for
from .knowledge import check_not_elsewhere
from .moves import Deal, Exchange, Move, Play, Retract, Settle
from .record import move_of
from .refusal import Refusal
from .rules import check_rules
from .shuffle import commitment_to


class Discrepancy(Exception):
    """An event that the rules, or the shuffle, do not give."""


class Rejudging:
    """Takes a log event by event, as one viewer sees it."""

    def __init__(self, opening: Opened) -> None:
        if opening.format != FORMAT:
            raise Discrepancy(f"the log is in format {opening.format}, which is not known here")
        try:
            check_rules(opening.rules)
        except Refusal as refusal:
            raise Discrepancy(refusal.detail) from None
        self.game = Game(opening_state(opening))
        self.redealt: list[int] = []  # the hands dealt again from their seeds
        self.veiled: set[int] = set()  # the hands with cards withheld from the viewer
        self.on_trust: list[int] = []  # the versions that only withheld cards could justify
        self._hosted = opening.mode == "hosted"
        self._owed: list[Move] = []  # what the service, as dealer, must do next

    def follow(self, event: Event, withheld: bool) -> None:
        """`withheld` says that a `??` in the event hides a card, and is not merely unknown."""
        if withheld and isinstance(event, Dealt | Declared | Exchanged):
            self.veiled.add(event.hand)
        was_owed = bool(self._owed)
        try:
            if isinstance(event, Retracted) and not self._hosted and not event_due(self.game.state):
                _compare(event, self.game.make(Retract(event.to))[0].event)
                return
            _compare(event, self._expected(event))
        except (Refusal, Discrepancy) as fault:
            if not self._rests_on_withheld_cards(event):
                raise Discrepancy(str(fault)) from None
            self.on_trust.append(self.game.state.version + 1)
        state = self.game.apply(event).after
        if not was_owed and state.hand is not None and state.hand.seed is not None:
            self._owed = dealers_moves(state)

    def finish(self) -> None:
        if self._owed or event_due(self.game.state):
            raise Discrepancy("the log stops in the middle of a move")

    def _expected(self, event: Event) -> Event:
        state = self.game.state
        if due := event_due(state):
            return due
        move = self._owed.pop(0) if self._owed else self._move_behind(event)
        expected = judge(state, move, self.game.ended)
        hand = state.hand
        if hand and isinstance(event, Declared) and isinstance(expected, Declared):
            unseen = expected.cards is not None and set(expected.cards) == {UNKNOWN}
            if unseen and event.hand in self.veiled and event.cards:
                # The taker of the miss sees cards that the deal withheld.
                check_not_elsewhere(state.rules, hand, event.seat, event.cards)
                return replace(expected, cards=event.cards[: state.rules.hand_size])
        return expected

    def _move_behind(self, event: Event) -> Move:
        state = self.game.state
        if isinstance(event, Opened):
            raise Discrepancy("the game is opened a second time")
        if isinstance(event, Played):
            return Play(event.seat, event.card, as_played=not self._hosted)
        if isinstance(event, Settled):
            move: Move = Settle()
        else:
            move = move_of(event)
        if not self._hosted:
            return move
        if isinstance(event, Reported | Retracted):
            raise Discrepancy(f"a hosted game has no {event.type}")
        if isinstance(event, Dealt) and isinstance(move, Deal):
            return self._hosted_deal(event, move)
        if state.hand is not None and state.hand.seed is not None:
            if isinstance(event, Turned | Shown):
                raise Discrepancy(f"no {event.type} is due here")
            if isinstance(move, Exchange):
                return replace(move, draw=draw_for(state.rules, state.hand, move.discard))
        return move

    def _hosted_deal(self, event: Dealt, move: Deal) -> Deal:
        state = self.game.state
        if event.next_commitment is None:
            raise Discrepancy("the deal does not commit to the next hand's seed")
        if event.seed is None:
            if event.hand not in self.veiled:
                raise Discrepancy("every card of the deal is disclosed, but its seed is not")
            return move
        if commitment_to(event.seed) != state.next_commitment or event.seed != event.seed.lower():
            raise Discrepancy("the deal's seed is not the one committed to beforehand")
        self.redealt.append(event.hand)
        return deal_from(state, replace(move, cut=event.cut), event.seed, event.next_commitment)

    def _rests_on_withheld_cards(self, event: Event) -> bool:
        """A scorer's known cards can prove a flush or a revoke that this viewer cannot see."""
        state = self.game.state
        if self._hosted or event_due(state) or not isinstance(event, Settled | Ruled):
            return False
        claim = event.how == "flush" if isinstance(event, Settled) else event.kind == "revoke"
        balances = sum(event.delta) + event.pool == state.pool
        return claim and balances and event.hand in self.veiled


def _compare(event: Event, expected: Event) -> None:
    if isinstance(event, Dealt) and isinstance(expected, Dealt) and event.seed is None:
        # With no seed, nothing can be said of the shuffle.
        expected = replace(expected, cut=event.cut, next_commitment=event.next_commitment)
    if event == expected:
        return
    if type(event) is not type(expected):
        raise Discrepancy(f"a {expected.type} is due here, not a {event.type}")
    raise Discrepancy(
        "; ".join(
            f"{name} is {value} but should be {getattr(expected, name)}"
            for name, value in vars(event).items()
            if value != getattr(expected, name)
        )
    )

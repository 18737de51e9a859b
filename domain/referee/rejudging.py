"""Judging a stored log again, to see whether each event is what the rules give."""

import re
from dataclasses import replace
from itertools import zip_longest
from operator import sub
from typing import Final, get_args

from ..cards import UNKNOWN
from ..events import (
    FORMAT,
    Dealt,
    Declared,
    Event,
    Exchanged,
    Opened,
    Played,
    Reported,
    Reseeded,
    Retracted,
    Ruled,
    Settled,
    Shown,
    Tallied,
    Turned,
)
from ..evolve import opening_state
from ..game import Game, events_due, judge
from ..hosting.dealer import deal_from, dealers_moves, draw_for
from ..hosting.shuffle import commitment_to
from ..moves import Deal, Exchange, Move, Play, Reseed, Settle
from ..play.flush import flush_is_open, flushes
from ..play.knowledge import check_not_elsewhere
from ..play.rulings import collect, forfeited
from ..play.seating import judge_opening
from ..record import move_of, table_from
from ..refusal import Refusal
from ..state import State
from ..table import Mode, Player, Reveal

_32_BYTES: Final = re.compile(r"[0-9a-f]{64}")


class Discrepancy(Exception):
    """The error for a logged event that the rules, or the shuffle, do not give."""


class Rejudging:
    """A check of a log against the rules, event by event, on the cards that one viewer sees."""

    def __init__(self, opening: Opened) -> None:
        if opening.format != FORMAT:
            raise Discrepancy(f"the log is in format {opening.format}, which is not known here")
        try:
            _compare(opening, _opened_again(opening))
        except Refusal as refusal:
            raise Discrepancy(refusal.detail) from None
        self.game = Game(opening_state(opening))
        self.redealt: list[int] = []  # the hands dealt again from their seeds
        self.veiled: set[int] = set()  # the hands with cards withheld from the viewer
        self.on_trust: list[int] = []  # the versions that only withheld cards could justify
        self.reseeds: list[int] = []  # their versions
        self._hosted = opening.mode == "hosted"
        self._owed: list[Move] = []  # what the service, as dealer, must do next

    def follow(self, event: Event, withheld: bool) -> None:
        """Check and apply the next event. If `withheld`, its `??` cards are hidden, not unknown."""
        if withheld and isinstance(event, Dealt | Declared | Exchanged):
            self.veiled.add(event.hand)
        was_owed = bool(self._owed)
        try:
            if (
                isinstance(event, Retracted)
                and not self._hosted
                and not events_due(self.game.state)
            ):
                _compare(event, self.game.make(move_of(event))[0].event)
                return
            _compare(event, self._expected(event))
        except (Refusal, Discrepancy) as fault:
            if not self._rests_on_withheld_cards(event):
                raise Discrepancy(str(fault)) from None
            self.on_trust.append(self.game.state.version + 1)
        state = self.game.apply(event).after
        if isinstance(event, Reseeded):
            self.reseeds.append(state.version)
        if not was_owed and state.hand is not None and state.hand.seed is not None:
            self._owed = dealers_moves(state)

    def finish(self) -> None:
        if self._owed or events_due(self.game.state):
            raise Discrepancy("the log stops in the middle of a move")

    def _expected(self, event: Event) -> Event:
        state = self.game.state
        if due := events_due(state):
            return due[0]
        move = self._owed.pop(0) if self._owed else self._move_behind(event)
        expected = judge(state, move, self.game.ended)
        hand = state.hand
        if isinstance(event, Dealt) and isinstance(expected, Dealt) and self._hosted:
            # A deal without its seed gives nothing to check these two against.
            return replace(expected, cut=event.cut, next_commitment=event.next_commitment)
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
            rules, hand = state.rules, state.hand
            if self._hosted and hand and flush_is_open(rules, hand) and flushes(rules, hand):
                raise Discrepancy("a flush should have been settled before the first lead")
            return Play(event.seat, event.card, as_played=not self._hosted)
        if isinstance(event, Settled):
            move: Move = Settle()
        else:
            move = move_of(event)
        if not self._hosted:
            return move
        if isinstance(event, Reported | Tallied | Retracted):
            raise Discrepancy(f"a hosted game has no {event.type}")
        if isinstance(event, Reseeded):
            if not _is_32_bytes(event.next_commitment):
                raise Discrepancy("the reseed does not commit to the next hand's seed")
            return Reseed(event.next_commitment)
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
        if event.next_commitment is None or not _is_32_bytes(event.next_commitment):
            raise Discrepancy("the deal does not commit to the next hand's seed")
        if event.trump is not None:
            raise Discrepancy("the deal does not name its turn-up")
        if event.seed is None:
            if event.hand not in self.veiled:
                raise Discrepancy("every card of the deal is disclosed, but its seed is not")
            return move
        if not is_promised_seed(event.seed, state):
            raise Discrepancy("the deal's seed is not the one committed to beforehand")
        self.redealt.append(event.hand)
        return deal_from(state, replace(move, cut=event.cut), event.seed, event.next_commitment)

    def _rests_on_withheld_cards(self, event: Event) -> bool:
        """Say whether the event could be a flush or a revoke that withheld cards would prove."""
        state = self.game.state
        if self._hosted or events_due(state) or not isinstance(event, Settled | Ruled):
            return False
        if event.hand not in self.veiled or sum(event.delta) + event.pool != state.pool:
            return False
        if isinstance(event, Settled):
            return _could_be_a_flush(state, event)
        return _could_be_a_revoke(self.game, event)


def is_promised_seed(seed: str | None, state: State) -> bool:
    """Say whether a deal's seed is the one committed to. A recorded game must have none."""
    if seed is None:
        return state.next_commitment is None
    # The hash chain leaves seeds out, so only one spelling of a seed may pass.
    return _is_32_bytes(seed) and commitment_to(seed) == state.next_commitment


def _is_32_bytes(text: str | None) -> bool:
    return bool(_32_BYTES.fullmatch(text or ""))


def _opened_again(opening: Opened) -> Opened:
    if opening.mode not in get_args(Mode) or opening.reveal not in get_args(Reveal):
        raise Discrepancy("its mode or its reveal is not known here")
    hosted = opening.mode == "hosted"
    if hosted and not _is_32_bytes(opening.next_commitment):
        raise Discrepancy("the opening does not commit to the first hand's seed")
    seats = zip_longest(opening.players, opening.computers)
    table = table_from(opening, (Player(id=player, computer=level) for player, level in seats))
    commitment = opening.next_commitment if hosted else None
    return judge_opening(table, opening.mode, commitment, opening.timing)


def _could_be_a_flush(state: State, event: Settled) -> bool:
    """Say whether a settlement has a flush's timing, winnings and loos, whoever held it."""
    rules, hand = state.rules, state.hand
    if hand is None or hand.number != event.hand or not flush_is_open(rules, hand):
        return False
    loo, seats = rules.loo_for(state.pool), range(len(state.players))
    safe = set(hand.playing) - set(event.looed)
    winnings = [tuple(state.pool * (seat == winner) for seat in seats) for winner in (*safe, None)]
    return (
        (event.how, event.loo) == ("flush", loo)
        and set(event.looed) < set(hand.playing)
        and event.paid == tuple(loo * (seat in event.looed) for seat in seats)
        and (event.won in winnings or rules.payout == "chalks")
        and event.delta == tuple(map(sub, event.won, event.paid))
    )


def _could_be_a_revoke(game: Game, event: Ruled) -> bool:
    """Say whether a ruling answers cards that the seat played, at the rules' price for a revoke."""
    state, rules, seat = game.state, game.state.rules, event.seat
    ended = game.ended.get(event.hand or 0)
    hand = ended.hand if ended else state.hand
    if hand is None or seat is None or (event.kind, event.remedy) != ("revoke", rules.revoke):
        return False
    if event.dispute not in (None, *state.disputes):
        return False
    played = {play.version for play in hand.plays if play.seat == seat}
    answered = {version for _, ruling in hand.rulings for version in ruling.answers}
    if not event.answers or not set(event.answers) <= played - answered:
        return False
    owed = rules.revoke_fine + forfeited(rules, ended, seat) if ended else 0
    resume = event.answers[0] if rules.revoke == "replay" and not ended else None
    return (event.delta, event.resume) == (collect(state, event, owed).delta, resume)


def _compare(event: Event, expected: Event) -> None:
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

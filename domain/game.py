"""Start here: `decide` judges a move, and `Game` keeps the state that its events lead to."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import zip_longest
from types import MappingProxyType
from typing import NamedTuple, Self, assert_never

from . import moves
from .events import Closed, Disputed, Event, Retracted, Ruled, Settled
from .evolve import evolve, opening_state
from .limits import MAX_EVENTS
from .moves import Move
from .play.amending import judge_amend
from .play.dealing import judge_deal, judge_report, judge_reseed
from .play.declaring import judge_declare, judge_exchange
from .play.rulings import hand_meant, judge_dispute, judge_ruling
from .play.seating import judge_join, judge_leave, judge_opening
from .play.settlement import as_claimed, judge_close, judge_flush, judge_tally, settlement_due
from .play.tricks import judge_play, judge_show, judge_turn
from .refusal import Refusal
from .state import EndedHand, Hand, State
from .table import UNTIMED, Mode, Table, Timing
from .trail import Trail


def decide(
    state: State,
    move: Move,
    ended: Mapping[int, EndedHand] = MappingProxyType({}),
    disputed: Mapping[int, Disputed] = MappingProxyType({}),
) -> list[Event]:
    """Judge a move, and give its event followed by any settlement and close that it brings on.

    Raises a Refusal if the move is not allowed. A state does not hold the past, so a ruling may
    need two things that a `Game` keeps: `ended`, for a revoke in a past hand, and `disputed`, for
    the hand of its dispute. Only `Game.make` takes a retraction.
    """
    if type(move) is moves.Ruling:
        move = replace(move, hand=hand_meant(move, disputed))
    event = judge(state, move, ended)
    return [event, *events_due(evolve(state, event))]


def judge(state: State, move: Move, ended: Mapping[int, EndedHand]) -> Event:
    """Give the move's own event, or raise a Refusal."""
    match move:
        case moves.Play():
            return judge_play(state, move)
        case moves.Declare():
            return judge_declare(state, move)
        case moves.Deal():
            return judge_deal(state, move)
        case moves.Exchange():
            return judge_exchange(state, move)
        case moves.Turn():
            return judge_turn(state, move)
        case moves.Show():
            return judge_show(state, move)
        case moves.Settle():
            return as_claimed(move, judge_flush(state))
        case moves.Report():
            return judge_report(state, move)
        case moves.Tally():
            return judge_tally(state, move)
        case moves.Join():
            return judge_join(state, move)
        case moves.Leave():
            return judge_leave(state, move)
        case moves.Dispute():
            return judge_dispute(state, move)
        case moves.Ruling():
            return judge_ruling(state, move, ended)
        case moves.Amend():
            return judge_amend(state, move)
        case moves.Reseed():
            return judge_reseed(state, move)
        case moves.Close():
            return as_claimed(move, judge_close(state))
        case moves.Retract():
            raise TypeError("A retraction is made through Game.make, which remembers past states.")
        case _:
            assert_never(move)


def events_due(state: State) -> list[Settled | Closed]:
    """Give the events that must come next without being asked for: a settlement, then a close."""
    hand = state.hand
    if hand is not None and hand.phase == "settle":
        settlement = settlement_due(state, hand)
        return [settlement, *events_due(evolve(state, settlement))]
    if hand is None and not state.closed and _has_run_its_course(state):
        return [judge_close(state)]
    return []


def _has_run_its_course(state: State) -> bool:
    if state.opening.max_hands is None:
        return state.has_only_computers  # They would play on for ever.
    return state.hands_played == state.opening.max_hands


class Step(NamedTuple):
    """One event of a game, with the states before and after it."""

    event: Event
    before: State
    after: State


class Game:
    """A game's state, with as much of its past as retractions and late rulings need.

    Start one with `open`, or from any state between hands and the events since. To "fold" events is
    to apply them one after another.
    """

    def __init__(self, state: State, events: Iterable[Event] = ()) -> None:
        self.state = state
        self.ended: dict[int, EndedHand] = {}
        self.disputed: dict[int, Disputed] = {}  # each dispute, by its version
        self._trail = Trail(state)
        self._ruled_late: list[tuple[int, int]] = []  # each ruling on an ended hand: version, hand
        for event in events:
            self.apply(event)

    @classmethod
    def open(
        cls,
        table: Table,
        mode: Mode = "recorded",
        next_commitment: str | None = None,
        timing: Timing = UNTIMED,
    ) -> Self:
        """Start a game at a table, or raise a Refusal. A hosted one commits to its first seed."""
        return cls(opening_state(judge_opening(table, mode, next_commitment, timing)))

    def make(self, move: Move) -> list[Step]:
        """Judge a move and apply what follows. After a Refusal the game is as it was."""
        if self.state.version >= MAX_EVENTS and not winds_up(move):
            detail = f"A game holds at most {MAX_EVENTS:,} events. Close it and open a new one."
            raise Refusal("too_large", detail)
        if type(move) is moves.Retract:
            return [self.apply(self._judge_retraction(move))]
        return [self.apply(event) for event in decide(self.state, move, self.ended, self.disputed)]

    def resume_from(self, state: State) -> list[Step]:
        """Go on from `state` in place of the game's own, and apply any events that are then due."""
        self.state = state
        return [self.apply(event) for event in events_due(state)]

    def apply(self, event: Event) -> Step:
        """Advance the game by an event that has been judged already."""
        before = self.state
        if type(event) is Retracted:
            after = self._rewind(event)
        else:
            after = evolve(before, event)
            if after.hand is None and before.hand is not None:
                settlement = event if type(event) is Settled else None
                self.ended[before.hand.number] = EndedHand(before.hand, settlement, after.version)
            elif type(event) is Ruled:
                self.note_ruling(after.version, event)
            elif type(event) is Disputed:
                self.disputed[after.version] = event
        self.state = after
        self._trail.add(event, after)
        return Step(event, before, after)

    def note_ruling(self, version: int, ruling: Ruled) -> None:
        """Attach a revoke ruling to the ended hand that it names."""
        if ruling.kind == "revoke" and ruling.hand and (ended := self.ended.get(ruling.hand)):
            hand = ended.hand._replace(rulings=(*ended.hand.rulings, (version, ruling)))
            self.ended[hand.number] = ended._replace(hand=hand)
            self._ruled_late.append((version, hand.number))

    def _judge_retraction(self, move: moves.Retract) -> Retracted:
        state, to, then = self.state, move.to, self._trail.state_at(move.to)
        too_far = then and then.hands_ended < earliest_hand_end(state) and not move.correction
        if state.version == 1:
            why = "no move has been made"
        elif not 1 <= to < state.version:
            why = f"the versions before this one are 1 to {state.version - 1}"
        elif to < state.last_contested and not move.correction:
            why = f"that would undo the dispute or ruling at version {state.last_contested}"
        elif to < self._trail.start.version or too_far:
            why = "it is more than two hands back"
        elif then is None:
            why = "that version has itself been retracted"
        elif events_due(then):
            why = f"it is in the middle of a move, which goes on to version {to + 1}"
        else:
            return Retracted(to, net_change(state, then), then.pool, move.correction)
        raise Refusal("invalid_request", f"The game cannot go back to version {to}: {why}.")

    def _rewind(self, event: Retracted) -> State:
        now, then = self.state, self._trail.go_back(event.to)
        while self._ruled_late and self._ruled_late[-1][0] > event.to:
            ended = self.ended[self._ruled_late.pop()[1]]
            hand = ended.hand._replace(rulings=ended.hand.rulings[:-1])
            self.ended[hand.number] = ended._replace(hand=hand)
        for number in range(then.hands_ended + 1, now.hands_dealt + 1):
            self.ended.pop(number, None)
        return then._replace(
            version=now.version + 1,
            amended=now.amended,
            most_dealt=then.hands_dealt if event.correction else now.most_dealt,
            last_corrected=now.version + 1 if event.correction else now.last_corrected,
        )


def net_change(before: State, after: State) -> moves.BySeat:
    """Give the change in each seat's net chips from one state of a game to another."""
    return tuple(new - old for old, new in zip_longest(before.net, after.net, fillvalue=0))


def winds_up(move: Move) -> bool:
    """Say whether a move is one that no limit may refuse: a close, a void or a restore's reseed."""
    if type(move) is moves.Reseed:
        return move.next_commitment is not None
    return type(move) is moves.Close or (type(move) is moves.Ruling and move.kind == "void")


def earliest_hand_end(state: State) -> int:
    """Give the earliest hand to whose end a scorer can go back, or 0 for the opening."""
    return max(state.most_dealt - 2, 0)


def hand_of(game: Game, number: int) -> Hand | EndedHand:
    """Find a hand that the game has folded, whether it is in progress or has ended."""
    hand = game.state.hand
    return hand if hand is not None and hand.number == number else game.ended[number]


def cards_in(game: Game, number: int) -> list[Step]:
    """Give an ended hand's deal, declarations, exchanges and plays, less any retracted."""
    return [*map(Step._make, game._trail.cards_since_the_deal(game.ended[number].version - 1))]

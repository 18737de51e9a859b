"""The moves of a game that is being read, with its latest deal held open for later lines."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Final, NamedTuple

from ... import moves
from ...cards import UNKNOWN
from ...limits import MAX_SEATS
from ...moves import Choice, Deal, Declare, Move, Report, Seats
from ...refusal import listed
from ...table import Table
from ..faults import Misread, check_seat_count
from ..text import plain
from .cards import Forgotten
from .follower import Follower
from .notes import Notes

# These can be made only once every player has declared.
_AFTER_DECLARING: Final = (
    *(moves.Play, moves.Exchange, moves.Show, moves.Settle),
    *(moves.Report, moves.Tally, moves.Join, moves.Leave),
)


class TypedDeclaration(NamedTuple):
    move: Declare
    line: int


@dataclass
class OpenDeal:
    """A deal with its declarations so far. It is held back, since later lines may add to it."""

    line: int
    is_its_own: bool = False  # begun by the word `deal`, so that another such line is another deal
    is_written: bool = False  # as a move, and not just announced by `Hand 2` or in the header
    move: Deal = field(default_factory=Deal)
    declared: list[TypedDeclaration] = field(default_factory=list)
    is_listed: bool = False  # some declarations came as a list of names, so in no order
    rest: Choice | None = None  # from `all in` or `the rest pass`

    @property
    def has_begun(self) -> bool:
        """Say whether anything is known of the hand beyond its dealer."""
        return bool(self.declared or self.rest) or self.move != Deal(self.move.dealer)

    def give(self, name: str, value: Any) -> None:
        if getattr(self.move, name) is not None:
            raise Misread(f"This deal already has its {plain(name)}.")
        self.move = replace(self.move, **{name: value})

    def chose(self, *choices: Choice) -> list[int]:
        return [move.seat for move, _ in self.declared if move.choice in choices]

    def must_be_played_out(self, present: int) -> bool:
        """Say whether the declarations leave a contest, so that the hand cannot be over yet."""
        playing = len(self.chose("stand", "miss", "defend"))
        if self.rest == "pass" or (self.chose("stand") and not self.rest):
            return playing > 1
        return len(self.chose("pass")) < present - 1

    def reported(self, report: Report) -> Report:
        """Give the report that takes this deal's place, with what the deal says of the hand."""
        played = {seat for seat, tricks in enumerate(report.tricks) if tricks is not None}
        if any((move.seat in played) == (move.choice == "pass") for move, _ in self.declared):
            raise Misread(
                "This report and the declarations above it differ on who played. "
                "Give the tricks of each player who stood, with 0 for one who was looed."
            )
        return Report(
            report.tricks,
            _the_one("dealer", report.dealer, self.move.dealer),
            _the_one("miss", report.miss, *self.chose("miss")),
            _the_one("defender", report.defender, *self.chose("defend")),
        )

    def declarations(
        self, order: Seats, is_over: bool, lead: Sequence[int | None]
    ) -> list[TypedDeclaration]:
        """Give the declarations in turn, with those left out put in if they can be only one thing.

        `is_over` says that the hand goes on to its play or its end, so that all have declared.
        `lead` has an entry for each card of the first trick: its seat, if the line names it.
        """
        given = {each.move.seat: each for each in self.declared}
        in_turn = [seat for seat in order if seat in given]
        # Lines out of turn may mean that the dealer is wrong, so they are left for the audit.
        if len(in_turn) < len(self.declared) or (in_turn != list(given) and not self.is_listed):
            return self.declared
        players = order if len(lead) == len(order) else () if None in lead else lead
        if not (is_over or self.is_listed) and in_turn == list(order[: len(given)]):
            return self.declared  # The others may have yet to speak.
        completed, line = [], self.declared[0].line if given else self.line
        for seat in order:
            if seat in given:
                line = given[seat].line
                completed.append(given[seat])
            elif seat == order[-1] and all(move.choice == "pass" for move, _ in completed):
                break  # All passed to the dealer, who wins without a word.
            elif choice := self._unsaid(seat, players):
                completed.append(TypedDeclaration(Declare(seat, choice), line))
            else:
                return self.declared
        playing = sum(move.choice != "pass" for move, _ in completed)
        is_belied = playing < len(lead) <= len(order) and len(completed) > len(given)
        return self.declared if is_belied else completed

    def _unsaid(self, seat: int, players: Collection[int | None]) -> Choice | None:
        if self.rest:
            return self.rest
        stands, passes = self.chose("stand"), self.chose("pass")
        if bool(stands) != bool(passes):
            return "pass" if stands else "stand"
        if players:
            return "stand" if seat in players else "pass"
        return None


def _the_one(role: str, *seats: int | None) -> int | None:
    named = set(seats) - {None}
    if len(named) > 1:
        raise Misread(f"Two players are named for this hand's {role}. Keep one of them.")
    return next(iter(named), None)


class GameSoFar:
    """A game as far as it has been read: its moves, the line of each, and any open deal."""

    def __init__(self, table: Table, notes: Notes, watch: Callable[[Move], None] | None) -> None:
        self.game = Follower(table)
        self.lines: list[int] = []
        self.notes = notes
        self._watch = watch
        self.line = 0
        self.deal: OpenDeal | None = None
        self.hand_number: int | None = None  # as the writer last gave it
        self.has_forgotten = False  # a card of this hand

    def add(self, move: Move) -> None:
        deal = self.deal
        if deal and type(move) is moves.Declare and len(deal.declared) < MAX_SEATS:
            deal.declared.append(TypedDeclaration(move, self.line))
            return
        if deal and type(move) is moves.Report and self._is_reported(deal):
            self.deal, move = None, deal.reported(move)
            if deal.move != moves.Deal(deal.move.dealer):
                detail = "The cards of this deal are not kept, since the hand is given as a report."
                self.notes.pass_over(deal.line, detail)
            if 0 < len(deal.chose("pass")) == len(deal.declared) < move.tricks.count(None):
                self.notes.assume(self.line, "Anyone whom a report leaves out is taken to pass.")
        elif deal:
            self.close_deal(
                type(move) in _AFTER_DECLARING, [None] if type(move) is moves.Play else ()
            )
        if type(move) is moves.Play and move.card == UNKNOWN and self.game.hand_in_play():
            raise Forgotten
        self._append(move, self.line)
        if type(move) is moves.Join:
            check_seat_count(len(self.game.players))

    def new_deal(self) -> OpenDeal:
        self.close_deal(is_over=True)
        self.deal, self.has_forgotten = OpenDeal(self.line), False
        return self.deal

    def open_deal(self) -> OpenDeal:
        if self.deal is None:
            raise Misread(
                "Cards that were dealt go below a deal: line, before any is exchanged or played. "
                'For cards laid face up later, write "Ann: shows AH 9C".'
            )
        return self.deal

    def close_deal(self, is_over: bool, lead: Sequence[int | None] = ()) -> None:
        """Add the open deal and its declarations, which the first trick, `lead`, may complete."""
        deal = self.deal
        if deal is None or not (deal.is_written or deal.has_begun or lead):
            return  # A hand that is only announced waits, as for a player to join.
        self.deal = None
        self._append(deal.move, deal.line)
        state = self.game.state()
        declared = deal.declared
        if hand := state.hand if state else None:
            if hand.number == 1 and deal.move.dealer is None and not deal.is_written:
                dealer = self.game.name_of(hand.dealer)
                self.notes.assume(deal.line, f"No dealer is named, so {dealer} is taken to deal.")
            if not hand.forced:
                declared = deal.declarations(hand.order, is_over, lead)
                self._note_unsaid(deal, declared, hand.number)
            elif declared and len(deal.chose("stand")) == len(declared):
                detail = f"All must play hand {hand.number}, so its stands are not kept."
                self.notes.pass_over(declared[0].line, detail)
                declared = []
        for move, line in declared:
            self._append(move, line)

    def _append(self, move: Move, line: int) -> None:
        self.game.add(move)
        self.lines.append(line)
        if self._watch:
            self._watch(move)

    def _is_reported(self, deal: OpenDeal) -> bool:
        """Say whether a report is of the open deal's own hand, and not of the next."""
        state = self.game.state()
        return state is not None and deal.must_be_played_out(sum(state.present))

    def _note_unsaid(self, deal: OpenDeal, declared: list[TypedDeclaration], number: int) -> None:
        if len(declared) == len(deal.declared) or deal.rest:
            return
        unsaid = [each for each in declared if each not in deal.declared]
        words = listed(f"{self.game.name_of(move.seat)} to {move.choice}" for move, _ in unsaid)
        detail = f"Hand {number} leaves out some declarations, and so takes {words}."
        self.notes.assume(unsaid[0].line, detail)

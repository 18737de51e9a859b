"""The moves of a game that is being read, with its latest deal held open."""

from collections.abc import Callable, Sequence
from typing import Final

from ... import moves
from ...cards import UNKNOWN
from ...limits import MAX_SEATS
from ...moves import Move
from ...refusal import listed
from ...table import Table
from ..faults import Misread, check_seat_count
from .cards import Forgotten
from .deals import Declared, OpenDeal
from .follower import Follower
from .notes import Notes

# These can be made only once every player has declared.
_AFTER_DECLARING: Final = (
    *(moves.Play, moves.Exchange, moves.Show, moves.Settle),
    *(moves.Report, moves.Tally, moves.Join, moves.Leave),
)


class Draft:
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
            deal.declared.append(Declared(move, self.line))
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

    def _note_unsaid(self, deal: OpenDeal, declared: list[Declared], number: int) -> None:
        if len(declared) == len(deal.declared) or deal.rest:
            return
        unsaid = [each for each in declared if each not in deal.declared]
        words = listed(f"{self.game.name_of(move.seat)} to {move.choice}" for move, _ in unsaid)
        detail = f"Hand {number} leaves out some declarations, and so takes {words}."
        self.notes.assume(unsaid[0].line, detail)

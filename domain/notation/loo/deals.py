"""A deal whose lines are still being read, and the declarations that go without saying."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ...moves import Choice, Deal, Declare, Report, Seats
from ..faults import Misread
from ..text import plain


class Declared(NamedTuple):
    move: Declare
    line: int


@dataclass
class OpenDeal:
    """A deal with its declarations so far. It is held back, since later lines may add to it."""

    line: int
    is_its_own: bool = False  # begun by the word `deal`, so that another such line is another deal
    is_written: bool = False  # as a move, and not just announced by `Hand 2` or in the header
    move: Deal = field(default_factory=Deal)
    declared: list[Declared] = field(default_factory=list)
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
    ) -> list[Declared]:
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
                completed.append(Declared(Declare(seat, choice), line))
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

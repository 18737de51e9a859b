"""A game whose cells are chips or money, won in each row or so far: the tally of each row."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple, TypeAlias

from ...moves import Tally
from ...refusal import Refusal, listed
from ..faults import Faults, Misread, cited
from .columns import Columns, Options
from .games import SheetGame
from .grid import Row
from .hands import SheetHand
from .marks import chips_in, read_amount
from .scorer import Scorer

Chips: TypeAlias = dict[str, int]  # by player, for those who have a figure


class Winnings(NamedTuple):
    """What each row of a game won or lost, and the chips that everyone began with, if known."""

    rows: list[tuple[SheetHand, Chips]]
    starting_chips: int = 0


def read_winnings(
    games: list[SheetGame], options: Options, faults: Faults
) -> dict[SheetGame, Winnings]:
    """Read the chips in every game. Raises Unreadable if any cell cannot be read."""
    winnings = {
        game: Winnings([(h, _chips(h.row, h.page.columns, options, faults)) for h in game.hands])
        for game in games
    }
    if options.cells == "running":
        totals = _RunningTotals(options, faults)
        for game in sorted(games, key=lambda game: game.hands[0].day or date.min):
            winnings[game] = totals.changes(game, winnings[game].rows)
    faults.check()
    return winnings


def who_has_chips(game: SheetGame, winnings: Winnings) -> list[str]:
    """Give the players to seat: those with a figure, unless they are too few for a game."""
    came = [each for each in game.players if any(each in chips for _, chips in winnings.rows)]
    if len(came) < 3:
        return game.players
    if away := [name for player, name in game.names.items() if player not in came]:
        detail = f"There is no figure under {listed(away)}, which is read as away, with no seat."
        game.hands[0].assume(detail)
    return came


def play_chips(winnings: Winnings, scorer: Scorer, options: Options) -> Iterator[SheetHand]:
    """Make each row's tally, and give each row once it is made."""
    for hand, chips in winnings.rows:
        try:
            scorer.make(Tally(tuple(chips.get(player, 0) for player in scorer.seats)), hand.row)
        except Refusal as cause:
            hint = ""
            if options.cells == "running":
                hint = " If they began with chips, give starting_chips, or a row labelled Start."
            elif min(chips.values(), default=0) >= 0:
                hint = " If the cells are the totals so far, give cells=running."
            hint += " If a column is no player's, head it Notes."
            scorer.fault(hand.row, f"{cause}{hint}")
            return  # The pool is now unknown, so the rows below cannot be judged.
        yield hand


def _chips(row: Row, columns: Columns, options: Options, faults: Faults) -> Chips:
    chips = {}
    for player, cell in zip(columns.players, columns.scores(row), strict=True):
        try:
            if (figure := chips_in(cell, options.chip)) is not None:
                chips[player] = figure
        except Misread as cause:
            if read_amount(cell):  # Every row is likely to have this fault, so say it once.
                raise row.refusal(cause) from None
            faults.add(row.number, str(row), f"Under {cited(columns.names[player])}, {cause}")
            break
    return chips


class _RunningTotals:
    """Each player's total so far, from game to game, and what they began with."""

    def __init__(self, options: Options, faults: Faults) -> None:
        self._options, self._faults = options, faults
        self._usual = options.table.starting_chips  # for a player who has no start of their own
        self._start: Chips = {}
        self._totals: Chips = {}

    def changes(self, game: SheetGame, rows: list[tuple[SheetHand, Chips]]) -> Winnings:
        first, figures = rows[0]
        if first.start:
            self._begin(_chips(first.start, first.page.columns, self._options, self._faults))
        elif self._is_a_start(game, figures):
            first.assume("This row is taken for the chips that the players began with.")
            self._begin(figures)
            rows = rows[1:]
        elif self._totals != self._start:
            self._go_on_or_start_again(game, figures)
        began = {self._totals.get(player, self._usual) for player in game.players}
        changes = []
        for hand, figures in rows:
            changes.append((hand, self._since(self._totals, figures)))
            self._totals |= figures
        return Winnings(changes, max(began.pop(), 0) if len(began) == 1 else 0)

    def _is_a_start(self, game: SheetGame, figures: Chips) -> bool:
        """Say whether a first row with no label is no hand: all are level, or it has no number."""
        numbers = [hand.number for hand in game.hands[:2]]
        if numbers in ([None, (1,)], [(0,), (1,)]) and sum(figures.values()) > 0:
            return True
        levels = set(figures.values())
        return len(levels) == 1 and min(levels) > 0 and numbers[0] != (1,) and not self._totals

    def _begin(self, start: Chips) -> None:
        self._start, self._totals = start, dict(start)
        if len(levels := set(start.values())) == 1:
            self._usual = levels.pop()

    def _go_on_or_start_again(self, game: SheetGame, figures: Chips) -> None:
        """Choose what a later game is counted from: the nearer, if both are possible."""

        def unlikeliness(totals: Chips) -> tuple[bool, int]:
            changes = self._since(totals, figures).values()
            distance = sum(map(abs, changes)) if len(game.hands) > 1 else 0
            return sum(changes) > self._options.table.pool, distance

        if unlikeliness(self._start) < unlikeliness(self._totals):
            self._totals, reading = dict(self._start), "start again"
        else:
            reading = "go on from the game before"
        detail = f"The totals are taken to {reading}. A row labelled Start would settle it."
        game.hands[0].assume(detail)

    def _since(self, totals: Chips, figures: Chips) -> Chips:
        return {each: total - totals.get(each, self._usual) for each, total in figures.items()}

"""A game whose cells are tricks: who came, and the report that each row makes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Final

from ...moves import Join, Leave, Move, Report
from ...refusal import Refusal, listed, suggestion
from ...table import Table, name_key
from ..faults import Misread, cited
from ..text import DASHES
from .games import SheetGame
from .hands import SheetHand
from .headings import players_meant
from .marks import CROSSES, NOUGHT, PARTS, Mark, Part, read_mark
from .scorer import Scorer

_NOBODY: Final = ("", *DASHES, "none", "nobody", "no", "n/a", "x")
_BETWEEN_NAMES: Final = re.compile(r"[,;/&+]|\band\b")
_HANDS_THAT_SHOW_A_HABIT: Final = 3


def marks_passes(game: SheetGame) -> bool:
    return any(_score(hand.cell(each)) == "pass" for hand in game.hands for each in game.players)


def who_played(game: SheetGame, table: Table, *, sheet_marks_passes: bool) -> list[str]:
    """Give the players to seat: all but those who were away for the whole game."""
    hands, names = [hand for hand in game.hands if not hand.is_blank], game.names
    cells = {player: {hand.cell(player) for hand in hands} for player in game.players}
    came = [player for player in game.players if set(map(_score, cells[player])) != {"away"}]
    dealers = {name_key(hand.page.columns.read(hand.row, "dealer")) for hand in hands}
    empty = [player for player in came if player not in dealers and cells[player] <= {"", "away"}]
    rest = [player for player in came if player not in empty]
    gaps = [player for player in rest if "blank" in map(_score, cells[player])]
    follows_loo = table.pool > 0 if table.follows_loo is None else table.follows_loo
    must_play = table.rules.forced == "after_no_loo" and not follows_loo
    are_marked = marks_passes(game) or (sheet_marks_passes and not gaps)
    are_away = (are_marked or must_play) and len(rest) >= 3
    if empty:
        who = listed(names[player] for player in empty)
        reading = "away, with no seat" if are_away else "passing. Write away for one who was away"
        hands[0].assume(f"Nothing is written under {who}, which is read as {reading}.")
    for player in gaps if are_marked else ():
        if not all(any(hand.cell(player) for hand in end) for end in (hands[:2], hands[-2:])):
            detail = f"The empty cells of {names[player]} are read as passes."
            hands[0].assume(f"{detail} Write away for one who came late or left early.")
    return rest if are_away else came


def play_tricks(game: SheetGame, scorer: Scorer) -> Iterator[SheetHand]:
    """Make each row's moves, and give each hand once it is played."""
    marks = [[read_mark(hand.cell(player)) for player in scorer.seats] for hand in game.hands]
    _check_loos(game, marks)
    starred = _starred_dealer(marks)
    _note_guesses(game, marks, stars_deal=starred is not None)
    for hand, row in zip(game.hands, marks, strict=True):
        try:
            first_dealer = None
            if hand is game.hands[0]:
                named = hand.page.columns.first_dealer or hand.page.caption.first_dealer
                first_dealer = _seat(named, scorer) if named else starred
            for move in _moves(hand, row, scorer, first_dealer):
                scorer.make(move, hand.row)
        except (Misread, Refusal) as cause:
            scorer.fault(hand.row, cause)
            # Nothing is known of a faulty hand, so the next may be unforced and dealt by anyone.
            scorer.game.resume_from(scorer.game.state._replace(follows_loo=True, dealer=None))
        yield hand


def _score(cell: str) -> object:
    return (mark := read_mark(cell)) and mark.score


def _moves(
    hand: SheetHand, row: list[Mark | None], scorer: Scorer, first_dealer: int | None
) -> Iterator[Move]:
    """Give a move for each player who has left or come back since the last hand, and the report."""
    marks = [mark for mark in row if mark]
    if len(marks) < len(row):
        player = scorer.seats[row.index(None)]
        raise Misread(
            f"{cited(hand.cell(player))} under {cited(hand.page.columns.names[player])} is not a "
            "number of tricks, or - for a pass. If the column is no player's, head it Notes."
        )
    dealer, miss, defender = map(_parts(hand, marks, scorer).get, PARTS)
    tricks = _tricks(hand, marks, defender, scorer)
    for seat, (present, mark) in enumerate(zip(scorer.game.state.present, marks, strict=True)):
        if present and mark.score == "away":
            yield Leave(seat)
        elif not present and mark.score != "away":
            yield Join(scorer.table.players[seat])
    yield Report(tricks, first_dealer if dealer is None else dealer, miss, defender)


def _parts(hand: SheetHand, marks: list[Mark], scorer: Scorer) -> dict[Part, int]:
    """Find who dealt, took the miss or defended, from the columns for them or marks in cells."""
    given = [(part, seat) for seat, mark in enumerate(marks) for part in mark.parts]
    for part in PARTS:
        cell = hand.page.columns.read(hand.row, part)
        if cell and (named := _seat(cell, scorer)) is not None:
            given.append((part, named))
    parts = dict(given)
    if twice := sorted(part for part, seat in given if parts[part] != seat):
        raise Misread(f"This row gives the {twice[0]} to more than one player.")
    return parts


def _seat(cell: str, scorer: Scorer) -> int | None:
    """Find the seat of the player whom a name, the start of one or some initials can only mean."""
    written = name_key(cell)
    if written in scorer.seats:
        return scorer.seats.index(written)
    meant = players_meant(cell, scorer.seats)
    if written in _NOBODY and not (written == "x" and meant):
        return None
    players = scorer.table.players
    if len(meant) > 1:
        either = listed((players[seat] for seat in meant), "or")
        raise Misread(f"{cited(cell)} could be {either}. Write more of the name.")
    if not meant:
        hint = suggestion(written, map(str, players))
        raise Misread(f"Nobody in this game is called {cited(cell)}.{hint}")
    return meant[0]


def _starred_dealer(marks: list[list[Mark | None]]) -> int | None:
    """Give the first dealer if a star goes round the table, one seat to each hand."""
    stars = [[seat for seat, mark in enumerate(row) if mark and mark.aside == "*"] for row in marks]
    if len(stars) < _HANDS_THAT_SHOW_A_HABIT or any(len(seats) != 1 for seats in stars):
        return None
    goes_round = all(then == (first + 1) % len(marks[0]) for [first], [then] in pairwise(stars))
    return stars[0][0] if goes_round else None


def _note_guesses(game: SheetGame, marks: list[list[Mark | None]], *, stars_deal: bool) -> None:
    """Give a notice for the first use of each mark whose meaning was guessed or left out."""
    seen = {""}
    for hand, row in zip(game.hands, marks, strict=True):
        for mark in filter(None, row):
            if mark.guess not in seen:
                hand.assume(f"{cited(mark.guess)} is read as a pass. Write 0 for a loo, or away.")
            if mark.aside not in seen:
                deals = stars_deal and mark.aside == "*"
                reading = "is taken to mark the dealer" if deals else "is passed over"
                hand.assume(f"{cited(mark.aside)} beside a score {reading}.")
            seen.update((mark.guess, mark.aside))


def _check_loos(game: SheetGame, marks: list[list[Mark | None]]) -> None:
    """Refuse a game in which a nought or a cross could be either a loo or a pass."""
    rows = zip(game.hands, marks, strict=True)
    every = [(hand, mark) for hand, row in rows for mark in row if mark]
    crosses = [hand for hand, mark in every if mark.guess in CROSSES]
    others = {mark.score for _, mark in every if mark.guess not in CROSSES}
    has_passes = bool(others & {"pass", "blank"})
    if len(crosses) > 1 and has_passes and 0 not in others:
        raise crosses[0].row.refusal(
            "This game has crosses as well as passes, and no 0, so a cross could be a loo or a "
            "pass. Write 0 for each loo, and - for each pass."
        )
    noughts = [hand for hand, mark in every if mark == NOUGHT]
    says_loo = any(mark.says_loo for _, mark in every)
    if not noughts:
        return
    if says_loo and not (has_passes or crosses):
        raise noughts[0].row.refusal(
            "This game has both 0 and loo, and no pass, so 0 could be a loo or a pass. "
            "Write - for each pass, and write every loo in the same way."
        )
    if says_loo:
        noughts[0].assume("Both 0 and loo are read as a loo. Write - for a pass.")
    elif not (has_passes or crosses) and len(noughts) > len(marks) > _HANDS_THAT_SHOW_A_HABIT:
        noughts[0].assume("Nobody passes, so each 0 is read as a loo. Write - for a pass.")


def _tricks(
    hand: SheetHand, marks: list[Mark], defender: int | None, scorer: Scorer
) -> tuple[int | None, ...]:
    """Give a row's tricks. Its column of the looed may fill an empty cell, and must agree."""
    tricks = [mark.score if isinstance(mark.score, int) else None for mark in marks]
    cell = hand.page.columns.read(hand.row, "looed")
    named: set[int | None] = set()
    if cell and not any(map(str.isdecimal, cell)):
        with suppress(Misread):  # Words other than names are passed over, as in any such column.
            named = {_seat(name, scorer) for name in _BETWEEN_NAMES.split(cell[:500])} - {None}
    if named:
        for seat, mark in enumerate(marks):
            tricks[seat] = 0 if seat in named and mark.score == "blank" else tricks[seat]
        if named != {seat for seat, taken in enumerate(tricks) if taken == 0} - {defender}:
            raise Misread(
                f"This row says that {cited(cell)} was looed, but its tricks do not. "
                "Write 0 only for a loo, and - for a pass."
            )
    return tuple(tricks)

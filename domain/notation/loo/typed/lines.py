"""The pass over a file that brings each line to its plain form, or leaves it as it is.

A plain line has one of the notation's keywords, or one of these that only this pass gives:

- `player`: a move by the player whom `head` names;
- `listed`: the same, for a declaration that came in a list of names, and so in no order;
- `the-rest`: the declaration of all who have not made their own;
- `dealer`: word of who deals next, which is not yet a deal;
- `hand` and `trick-number`: the heading of a hand or a trick, with its number if it has one;
- `looed` and `won`: word of who was looed in the hand above, or who won the trick;
- `result`: tricks with no `report:`, which are a hand or else sum up the one just played;
- `stake` and `loo`: the option of that name, given apart from the rules.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count

from ...faults import MOST_FAULTS, Misread
from ..actions import is_action
from ..cards import CARD, is_cards, suit_in
from ..lines import ALSO_NAMES, TABLE_WORDS, Line, split_line, split_sealed
from ..names import Roll
from ..table_moves import split_amend
from ..values import read_player, split_players
from .header import header_lines, plain_rules, split_terms
from .lists import joined
from .moves import LONGEST_TYPED, move_lines
from .players import plain_players
from .scores import plain_report, plain_tally
from .words import unadorned


def plain_lines(texts: Iterable[str]) -> Iterator[Line]:
    """Give what each line says, as one plain line or several."""
    roll, unread, is_set_off = Roll(), 0, False
    for written in joined(map(split_line, count(1), texts), roll):
        if written is None:
            is_set_off = True
            continue
        try:
            # A game with so many faults is read no further, so its lines need no more thought.
            lines = _strict(written, roll) or (unread <= MOST_FAULTS and _typed(written, roll))
        except Misread as cause:
            lines = [written._replace(fault=str(cause))]
        unread += not lines
        for line in lines or [written]:
            if line.keyword == "players":
                roll.clear()
                unread = 0
            if line.keyword in ("players", "join", "amend"):
                _enrol(line, roll)
            yield line._replace(is_set_off=True) if is_set_off else line
            is_set_off = False


def _strict(line: Line, roll: Roll) -> list[Line]:
    """Give the plain form of a line that begins with a keyword or a player's whole name."""
    keyword, rest = line.keyword, line.rest or ""
    may_be_a_name = line.rest is not None and (keyword is None or keyword in ALSO_NAMES)
    if may_be_a_name and roll.has(line.head):
        if is_action(rest):
            return [line.meaning("player", rest, line.head)]
        if keyword is None:
            return move_lines(line, line.sealed, roll) or [line.meaning("player", rest, line.head)]
    match keyword:
        case None:
            return []
        case "players":
            return plain_players(line)
        case "date" | "pool":
            return split_terms(line, roll)
        case "rules":
            rules, *terms = split_terms(line, roll)
            return [rules._replace(rest=plain_rules(rules.rest or "")), *terms]
        case "tags":
            return [line._replace(rest=rest.removesuffix("."))]
        case "report" | "tally" if len(rest) <= LONGEST_TYPED:
            tidy = plain_report if keyword == "report" else plain_tally
            return [line._replace(rest=tidy(rest, roll))]
        case "deal" if rest and "=" not in rest and not roll.knows(rest):
            return move_lines(line, line.sealed, roll) or [line]
        case "trick" | "miss" | "turn-up" if rest and not (is_cards(rest) or suit_in(rest)):
            return move_lines(line, line.sealed, roll) or [line]
    return [line]


def _typed(line: Line, roll: Roll) -> list[Line]:
    """Give the plain form of any other line, or nothing if it has none."""
    if line.fault or len(line.text) > LONGEST_TYPED:
        return []
    text = unadorned(line.sealed)
    bare = split_sealed(line.number, line.text, text)
    # Above the first header there are no moves, and what looks like one is a title.
    if (roll or bare.keyword in TABLE_WORDS) and (lines := _strict(bare, roll)):
        return lines
    if roll and (lines := move_lines(line, text, roll)):
        is_of_a_hand = lines[0].keyword in ("deal", "looed", "result", "report", "tally")
        if len(lines) > 1 or is_of_a_hand or line.rest or CARD.search(text):
            return lines
        return [lines[0]._replace(may_be_a_title=True)]
    headers = header_lines(line, text, roll)
    return [plain for each in headers for plain in _strict(each, roll) or [each]]


def _enrol(line: Line, roll: Roll) -> None:
    rest = line.rest or ""
    pieces = split_players((split_amend(rest)[1] or "") if line.keyword == "amend" else rest)
    for piece in pieces[: 1 if line.keyword == "join" else MOST_FAULTS]:
        with suppress(Misread):  # which the grammar reports
            roll.add(read_player(piece).name or "")

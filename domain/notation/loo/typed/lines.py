"""The pass over a file that brings each line to its plain form, or leaves it as it is.

A plain line has one of the notation's keywords, or one of these that only this pass gives:

- `player`: a move by the player whom `head` names;
- `declare`: the declaration in `head`, made by the players listed or else by all the rest;
- `dealer`: word of who deals next, which is not yet a deal;
- `hand`: the heading of a hand, with its number if it has one;
- `looed` and `won`: word of who was looed in the hand above, or who won the trick;
- `result`: tricks with no `report:`, which are a hand or else sum up the one just played;
- `remark`: a heading that says nothing, such as `Trick 2` on a line of its own;
- `stake` and `loo`: the option of that name, given apart from the rules.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Final

from ...faults import MOST_FAULTS, Misread
from ..actions import is_action
from ..lines import ALSO_NAMES, DASH, TABLE_WORDS, Line, split_line, split_sealed
from ..names import Roll
from ..table_moves import split_amend
from ..values import read_player, split_players
from .header import header_lines
from .moves import LONGEST_TYPED, move_lines, player_lines, tidy_move
from .players import plain_players
from .rules import plain_rules

_FRAMED: Final = re.compile(rf"^[{DASH}=~]{{2,}}+ ?(.*?) ?[{DASH}=~]{{2,}}$")
_BOLD: Final = re.compile(r"^(\*\*?|_)(\w[^*_]*+)\1")
# A dash before figures alone is a pass, as in `- 2 1 0`.
_BULLET: Final = re.compile(
    rf"(?:(?:[•·‣\u2043▪▫◦●○■□►▶→➡✓✔*>+\ufe0f]|[{DASH}](?![\s\d,{DASH}]*+$)"
    r"|\(?[0-9]{1,4}(?:\)|[.:](?![0-9])))\s*+)*+"
)


def plain_lines(texts: Iterable[str]) -> Iterator[Line | None]:
    """Give what each line says, as one plain line or several. Give None for a gap."""
    roll, unread = Roll(), 0
    for number, text in enumerate(texts, 1):
        written = split_line(number, text)
        if written is None:
            yield None
            continue
        try:
            # A game with so many faults is read no further, so its lines need no more thought.
            lines = _strict(written, roll) or (unread <= MOST_FAULTS and _typed(written, roll))
        except Misread as cause:
            lines = [written._replace(fault=str(cause))]
        unread += not lines
        for line in lines or [written]:
            if line.keyword == "players":
                roll, unread = Roll(), 0
            if line.keyword in ("players", "join", "amend"):
                _enrol(line, roll)
            yield line


def _strict(line: Line, roll: Roll) -> list[Line]:
    """Give the plain form of a line that begins with a keyword or a player's whole name."""
    keyword, rest = line.keyword, line.rest or ""
    if keyword is None:
        is_a_players = line.rest is not None and roll.has(line.head)
        return player_lines(line, roll) if is_a_players else []
    if keyword in ALSO_NAMES and roll.has(line.head) and is_action(rest):
        return [line.meaning("player", rest, line.head)]
    if keyword == "players":
        return plain_players(line)
    if keyword == "rules":
        return [line._replace(rest=plain_rules(rest))]
    if keyword == "tags":
        return [line._replace(rest=rest.removesuffix("."))]
    return tidy_move(line, roll) if len(rest) <= LONGEST_TYPED else [line]


def _typed(line: Line, roll: Roll) -> list[Line]:
    """Give the plain form of any other line, or nothing if it has none."""
    if line.fault or len(line.text) > LONGEST_TYPED:
        return []
    whole = " ".join(line.sealed.split())
    text = _BOLD.sub(r"\2", _FRAMED.sub(r"\1", whole))
    text = _BOLD.sub(r"\2", _BULLET.sub("", text, count=1))
    bare = split_sealed(line.number, line.text, text)
    # Above the first header there are no moves, and what looks like one is a title.
    if text != whole and (roll or bare.keyword in TABLE_WORDS) and (lines := _strict(bare, roll)):
        return lines
    if roll and (lines := move_lines(line, text, roll)):
        return lines
    headers = header_lines(line, text, roll)
    return [plain for each in headers for plain in _strict(each, roll) or [each]]


def _enrol(line: Line, roll: Roll) -> None:
    rest = line.rest or ""
    pieces = split_players((split_amend(rest)[1] or "") if line.keyword == "amend" else rest)
    for piece in pieces[: 1 if line.keyword == "join" else MOST_FAULTS]:
        with suppress(Misread):  # which the grammar reports
            roll.add(read_player(piece).name or "")

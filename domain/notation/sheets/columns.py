"""What each column of a score sheet holds, as told by its heading and by what is below it."""

import re
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate, pairwise
from operator import sub
from typing import Final, Literal, NamedTuple, TypeAlias

from ...notices import Notice
from ...table import Table, name_key
from ..dates import DateOrder, dates_in, is_date, lacks_a_year, time_in
from ..faults import Misread, check_seat_count, checked_name, cited
from .blocks import MOST_COLUMNS, NO_NAMES, Block
from .grid import Row
from .headings import Role, is_certain, players_meant, players_measured, role_named
from .marks import MOST_TRICKS, PARTS, is_figure, is_score, read_amount, read_mark, tricks_in

Cells: TypeAlias = Literal["tricks", "chips", "running"]

_ALSO_NAMES: Final = ("kitty", "bank", "day", "trump", "card")
_OF_DEALING: Final = re.compile(r"d|(?:who )?deal(?:er|s|t|ing)?(?:\Ws)?(?: name| initials?)?\W?")
_DEALS: Final = re.compile(r"(.+?) ?\((?:dealer|deals|dealt)\)", re.IGNORECASE)
_ONE_BELOW_ANOTHER: Final = "put tables one below another."


class Options(NamedTuple):
    """What a sheet's reader is told, since the sheet does not say it."""

    table: Table
    date_order: DateOrder | None
    cells: Cells
    chip: Decimal | None


class Columns(NamedTuple):
    """A header, understood."""

    header: Row
    roles: list[Role]
    players: dict[str, int]  # each one's column, by `name_key`, in the order of the seats
    names: dict[str, str]  # as written
    others: dict[Role, list[int]]
    first_dealer: str | None
    notices: list[Notice]

    def read(self, row: Row, role: Role) -> str:
        """Give a row's cell in the column with a role, or nothing if there is no such column."""
        return row.cell(self.others[role][0]) if role in self.others else ""

    def scores(self, row: Row) -> list[str]:
        return list(map(row.cell, self.players.values()))


@dataclass(eq=False)
class _Column:
    heading: str
    cells: list[str]  # one for each row that looks like a hand
    role: Role = "player"

    @property
    def is_doubtful(self) -> bool:
        """Say whether this is taken for no player's, though its figures may yet show that it is."""
        if is_certain(self.heading):  # Hands are numbered with no dash, and no 0 after the first.
            return self.role == "hand" and any(
                cell[:1] == "-" or cell == "0" for cell in self.cells[1:]
            )
        return bool(self.heading) and self.role not in ("player", "date", "dealer")

    @property
    def could_be_a_name(self) -> bool:
        return name_key(self.heading) in _ALSO_NAMES or not role_named(self.heading)


def read_columns(blocks: list[Block], options: Options) -> Columns:
    """Give a role to each column of some blocks with the same header, or raise Unreadable."""
    header, rows = blocks[0].header, [row for block in blocks for row in block.sample]
    measured = players_measured(header.cells, options.cells)
    # A column with no heading may go on past the header's end, in every row.
    width = min(MOST_COLUMNS, *(len(row.cells) for row in rows)) if len(rows) > 1 else 0
    columns = [
        _Column(measured.get(at) or header.cell(at), [row.cell(at) for row in rows])
        for at in range(max(width, len(header.cells)))
    ]
    names = [name_key(column.heading) for column in columns if not role_named(column.heading)]
    for at, column in enumerate(columns):
        others = (row.cell(at) for block in blocks for row in block.rows)
        top = next(filter(None, column.cells), "") or next(filter(None, others), "")
        if at in measured:
            column.role = "player" if measured[at] else "other"
        elif not is_certain(column.heading) and _is_a_day(top):
            column.role = "date"
        elif column.heading:
            column.role = _role_under_a_heading(column, names, options)
        else:
            is_first = not any(each.heading or each.role == "hand" for each in columns[:at])
            column.role = _role_with_no_heading(column, options, is_first and bool(top))
    doubtful = [each for at, each in enumerate(columns) if at not in measured and each.is_doubtful]
    if options.cells == "tricks":
        _settle_by_tricks(columns, doubtful, options.table.rules.hand_size)
    else:
        _settle_by_chips(columns, doubtful, options.cells)
    _keep_one_of_each(columns)
    try:
        return _understood(header, columns, options)
    except Misread as cause:
        raise header.refusal(cause) from None


def _is_a_day(cell: str) -> bool:
    return is_date(cell) or (not is_figure(cell) and lacks_a_year(cell))


def _role_under_a_heading(column: _Column, names: list[str], options: Options) -> Role:
    """Tell a column by its heading, or else by its cells. One that could be a player's is."""
    cells = [cell for cell in column.cells if cell]
    words = [cell for cell in cells if not is_score(cell)]
    is_named = any(players_meant(word, names) for word in words[:3])
    is_of_names = not any(map(str.isdecimal, "".join(cells))) and is_named
    if is_of_names and _OF_DEALING.fullmatch(name_key(column.heading)):
        return "dealer"
    if named := role_named(column.heading):
        return named
    if cells and all(time_in(cell) and not dates_in(cell) for cell in cells):
        return "time"
    if _counts_up(cells) and (options.cells == "tricks" or len(cells) >= 3):
        return "hand"
    if options.cells != "tricks":
        return "other" if words and not any(map(read_amount, cells)) else "player"
    scores = Counter(mark.score for mark in map(read_mark, cells) if mark)
    tricks = sum(scores[each] for each in range(options.table.rules.hand_size + 1))
    passes = scores["pass"] + scores["away"]
    too_large = len(cells) - len(words) - tricks - passes
    is_no_players = is_of_names or 2 * len(words) > len(cells) or (too_large and not passes)
    return "other" if is_no_players else "player"


def _role_with_no_heading(column: _Column, options: Options, is_first: bool) -> Role:
    cells = column.cells
    if is_first:  # It numbers the rows, as pandas writes them, unless it is all words.
        return "other" if cells and all(map(str.isalpha, cells)) else "hand"
    # A player's figures, with the name left out, would show as tricks that do not add up.
    is_full = len(cells) > 1 and all(cell.isdecimal() and cell != "0" for cell in cells)
    return "other" if is_full and options.cells == "tricks" else "unused"


def _counts_up(cells: list[str]) -> bool:
    """Say whether cells run 1, 2, 3 and on, or back to 1, perhaps more than once."""
    figures = list(filter(is_score, cells))  # Any words among them label the totals.
    if not all(len(cell) < 6 and cell.isdecimal() for cell in figures):
        return False
    numbers = list(map(int, figures))
    return any(
        each[:2] == [1, 2] and all(then in (1, first + 1) for first, then in pairwise(each))
        for each in (numbers, numbers[::-1])
    )


def _settle_by_tricks(columns: list[_Column], doubtful: list[_Column], size: int) -> None:
    """Make players of the columns that the tricks need, and of none that spoils their sums."""
    players = [each for each in columns if each.role == "player"]
    tricks = {each: list(map(tricks_in, each.cells)) for each in players + doubtful}
    sums = [0] * len(columns[0].cells)

    def with_those(more: list[_Column]) -> list[int]:
        return list(map(sum, zip(sums, *(tricks[each] for each in more), strict=True)))

    sums = with_those(players)
    likely = [each for each in doubtful if _is_like_a_players(each)]
    winners = [each for each in likely if any(tricks[each])]
    of_marks = [each for each in doubtful if all(map(read_mark, each.cells))]
    # The sums can say nothing of someone who took no trick.
    players += [each for each in of_marks if each in likely and each not in winners]
    # Tricks can look like row numbers in two columns at once, so they are tried together first.
    for more in (winners, *([each] for each in winners + (of_marks if any(sums) else []))):
        if more and more[0] not in players and with_those(more).count(size) > sums.count(size):
            players, sums = players + more, with_those(more)
    if len(players) < 3 or (any(sums) and size not in sums):
        spare = [each for each in players if set(map(sub, sums, tricks[each])) == {size}]
        if len(players) > 3 and len(sums) > 1 and len(spare) == 1 and set(sums) != {MOST_TRICKS}:
            players.remove(spare[0])
            spare[0].role = "other"
        else:
            players += likely  # Nothing adds up, so let the faults say what is wrong.
    for each in players:
        each.role = "player"


def _is_like_a_players(column: _Column) -> bool:
    """Say whether a heading could be a name, or has both passes and tricks below it."""
    cells = set(column.cells) - {""}
    if column.could_be_a_name:
        return not cells or any(map(is_score, cells - {"D"}))  # Alone, D is for diamonds.
    passes = any(mark and mark.score == "pass" for mark in map(read_mark, cells))
    return passes and all(map(is_score, cells)) and any(map(str.isdecimal, cells))


def _settle_by_chips(columns: list[_Column], doubtful: list[_Column], cells: Cells) -> None:
    """Make players of the columns whose figures are no pool's, and number no hands."""

    def figures(column: _Column) -> list[Decimal]:
        return [each.values[0] if each else Decimal() for each in map(read_amount, column.cells)]

    places = [at for at, each in enumerate(columns) if each.role == "player"]
    rows = list(zip(*(figures(columns[at]) for at in places), strict=True))
    lost = [-sum(row) for row in rows]
    roles = {each.role for each in columns}
    for column in doubtful if rows else ():
        own = figures(column)
        if column.role == "hand":
            is_a_players = own == lost or min(own) < 0
        elif name_key(column.heading) not in _ALSO_NAMES or not any(map(read_amount, column.cells)):
            continue
        elif cells == "running":  # A pool begins with less than the players, and is never in debt.
            is_a_players = min(own) < 0 or 0 < min(rows[0]) <= own[0]
        elif own == lost:  # A pool goes on from hand to hand, but not from evening to evening.
            is_a_players = min(own if roles & {"date", "hand"} == {"date"} else accumulate(own)) < 0
        else:
            pools = [0, *accumulate(lost)]
            is_a_players = min(own) <= 0 and own not in (pools[1:], pools[:-1])
        is_among_players = places[0] < columns.index(column) < places[-1]
        if is_a_players or (is_among_players and column.could_be_a_name):
            column.role = "player"


def _keep_one_of_each(columns: list[_Column]) -> None:
    """Where several columns could date the rows or number them, keep the one that says it does."""
    hands = [each for each in columns if each.role == "hand"]
    hands.sort(key=lambda each: not name_key(each.heading).startswith(("hand", "deal")))
    for each in hands[1:]:
        each.role = "note"
    # Those who call each deal a game number their games as others do their hands.
    game = next((each for each in columns if name_key(each.heading).startswith("game")), None)
    if game and game.role == "game" and not hands:
        changes = all(game.cells) and all(first != then for first, then in pairwise(game.cells))
        game.role = "hand" if changes else "game"
    dates = [each for each in columns if each.role == "date"]
    named = [
        each for each in dates if is_certain(each.heading) and "stamp" not in each.heading.lower()
    ]
    kept = named or [each for each in dates if any(each.cells)][:1] or dates[:1]
    for each in dates:
        each.role = "date" if each in kept else "other"


def _understood(header: Row, columns: list[_Column], options: Options) -> Columns:
    found = Columns(header, [each.role for each in columns], {}, {}, {}, None, [])
    check_seat_count(found.roles.count("player"))
    for at, column in enumerate(columns):
        heading = column.heading
        if notice := _how_read(header, at, column):
            found.notices.append(notice)
        if column.role != "player":
            found.others.setdefault(column.role, []).append(at)
            continue
        if deals := _DEALS.fullmatch(heading):
            heading, found = deals[1], found._replace(first_dealer=deals[1])
        name = checked_name(" ".join(heading.split()))
        if options.cells != "tricks" and is_figure(name):
            raise Misread(NO_NAMES)
        if (key := name_key(name)) in found.players:
            advice = f"Give each its own name, and {_ONE_BELOW_ANOTHER}"
            raise Misread(f"Two columns are headed {cited(name)}. {advice}")
        found.players[key], found.names[key] = at, name
    if (count := len(found.players)) < 3:
        raise Misread(
            f"Loo needs three players or more, and this row names {count}. Give each a column."
        )
    first, *_, last = found.players.values()
    if any(
        role_named(each) == "hand" and each in header.cells[:first]
        for each in header.cells[first:last]
    ):
        raise Misread(f"This row heads two tables side by side: {_ONE_BELOW_ANOTHER}")
    for role, places in found.others.items():
        if role in ("date", *PARTS) and len(places) > 1:
            raise Misread(f"More than one column gives the {role}.")
    return found


def _how_read(header: Row, at: int, column: _Column) -> Notice | None:
    """Say what was made of a column, unless its heading and its cells left no doubt."""
    heading, role = column.heading, column.role
    if role == "player":
        is_of_letters = any(column.cells) and all(
            len(c) < 2 and not is_figure(c) for c in column.cells
        )
        detail = f"{cited(heading)} is read as a player. If it is not one, head its column Notes."
        return header.notice("assumed", detail) if role_named(heading) or is_of_letters else None
    if role == "other" and not heading:
        return header.notice(
            "passed_over", f"Column {at + 1} has no heading, so it is passed over."
        )
    if role in ("date", *PARTS) or not heading or is_certain(heading):
        return None
    return header.notice("passed_over", f"The column {cited(heading)} is no player's.")

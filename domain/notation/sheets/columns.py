"""What each column of a score sheet holds, as told by its heading and by what is below it."""

import re
from collections.abc import Iterable
from decimal import Decimal
from itertools import accumulate, pairwise
from operator import add
from typing import Final, Literal, NamedTuple, TypeAlias

from ...notices import Notice, NoticeCode
from ...table import Table, name_key
from ..dates import DateOrder, dates_in, is_date, lacks_a_year, time_in
from ..faults import Misread, check_seat_count, checked_name, cited
from .blocks import NO_NAMES, Block
from .captions import Written
from .grid import Row
from .headings import Role, is_certain, players_measured, role_named
from .marks import is_figure, is_score, read_amount, read_mark, tricks_in

Cells: TypeAlias = Literal["tricks", "chips", "running"]

_ALSO_NAMES: Final = ("kitty", "bank", "day", "trump", "card")
_MAY_NAME_DEALERS: Final = ("d", "deal", "deals", "dealing")
_DEALS: Final = re.compile(r"(.+?) ?\((?:dealer|deals|dealt)\)", re.IGNORECASE)
_SURE_OF_HANDS: Final = re.compile("hand|deal", re.IGNORECASE)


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
    dealer: Written | None
    notices: list[Notice]

    def read(self, row: Row, role: Role) -> str:
        """Give a row's cell in the column with a role, or nothing if there is no such column."""
        return row.cell(self.others[role][0]) if role in self.others else ""

    def scores(self, row: Row) -> list[str]:
        return [row.cell(column) for column in self.players.values()]


def read_columns(blocks: list[Block], options: Options) -> Columns:
    """Give a role to each column of some blocks with the same header, or raise Unreadable."""
    header, rows = blocks[0].header, [row for block in blocks for row in block.sample]
    measured = players_measured(header.cells, options.cells)
    headings = [measured.get(at) or heading for at, heading in enumerate(header.cells)]
    below = [[row.cell(at) for row in rows] for at in range(len(headings))]
    roles: list[Role] = []
    for at, heading in enumerate(headings):
        cells = [cell for cell in below[at] if cell]
        first = cells or (row.cell(at) for block in blocks for row in block.rows)
        if at in measured:
            roles.append("player" if measured[at] else "other")
        elif not is_certain(heading) and _is_a_day(next(filter(None, first), "")):
            roles.append("date")
        elif name_key(heading) in _MAY_NAME_DEALERS and _are_initials(cells, headings):
            roles.append("dealer")
        elif heading:
            roles.append(role_named(heading) or _role_by_cells(cells, options))
        else:
            # A first column with no heading numbers the rows, as pandas writes them.
            is_first = not any(headings[:at]) and "hand" not in roles
            is_used = cells or any(row.cell(at) for block in blocks for row in block.rows)
            roles.append("hand" if is_first and is_used else "unused")
    doubtful = [
        at
        for at, heading in enumerate(headings)
        if heading and at not in measured and not is_certain(heading)
        if roles[at] not in ("player", "date", "dealer")
    ]
    find = _players_by_tricks if options.cells == "tricks" else _players_by_chips
    for at in find(doubtful, roles, headings, below, options):
        roles[at] = "player"
    _keep_one_of_each(roles, headings, below)
    try:
        return _columns(header, headings, roles, options)
    except Misread as cause:
        raise header.refusal(cause) from None


def _is_a_day(cell: str) -> bool:
    return is_date(cell) or (not is_figure(cell) and lacks_a_year(cell))


def _are_initials(cells: list[str], headings: list[str]) -> bool:
    starts = tuple(name_key(heading)[:1] for heading in headings if heading)
    return not all(map(is_score, cells)) and all(name_key(c).startswith(starts) for c in cells)


def _role_by_cells(cells: list[str], options: Options) -> Role:
    """Tell a column by its cells. One that could be a player's is."""
    if cells and all(time_in(cell) and not dates_in(cell) for cell in cells):
        return "time"
    if _counts_up(cells) and (options.cells == "tricks" or len(cells) >= 3):
        return "hand"
    words = [cell for cell in cells if not is_score(cell)]
    if options.cells != "tricks":
        return "other" if words and not any(map(read_amount, cells)) else "player"
    scores = [mark.score for cell in cells if (mark := read_mark(cell))]
    tricks = [each for each in scores if each in range(options.table.rules.hand_size + 1)]
    passes = sum(each in ("pass", "away") for each in scores)
    too_large = len(cells) - len(words) - len(tricks) - passes
    is_wordy = 2 * len(words) > len(cells) or (words and not tricks and not passes)
    return "other" if is_wordy or (too_large and not passes) else "player"


def _counts_up(cells: list[str]) -> bool:
    """Say whether cells run 1, 2, 3 and on, or back to 1, perhaps more than once."""
    if len(cells) < 2 or not all(len(cell) < 6 and cell.isdecimal() for cell in cells):
        return False
    numbers = list(map(int, cells))
    return any(
        each[:2] == [1, 2] and all(then in (1, first + 1) for first, then in pairwise(each))
        for each in (numbers, numbers[::-1])
    )


def _players_by_tricks(
    doubtful: list[int],
    roles: list[Role],
    headings: list[str],
    below: list[list[str]],
    options: Options,
) -> list[int]:
    """Find the doubtful columns that are players' after all, since the tricks need them."""
    size = options.table.rules.hand_size
    sure = [at for at, role in enumerate(roles) if role == "player"]
    tricks = {at: list(map(tricks_in, below[at])) for at in (*sure, *doubtful)}
    could_be_names = [
        at
        for at in doubtful
        if name_key(headings[at]) in _ALSO_NAMES or not role_named(headings[at])
        if any(cell and is_score(cell) for cell in below[at])
    ]

    def sums_of(columns: list[int]) -> list[int]:
        return [sum(tricks[at][row] for at in columns) for row in range(len(below[0]))]

    # Tricks can look like row numbers in two columns at once, so they are tried together too.
    winners = [at for at in could_be_names if any(tricks[at])]
    found = max([], winners, key=lambda each: sums_of(sure + each).count(size))
    sums = sums_of(sure + found)
    for at in (each for each in doubtful if each not in found):
        with_it = list(map(add, sums, tricks[at]))
        only_lost = at in could_be_names and at not in winners and all(map(read_mark, below[at]))
        if only_lost or with_it.count(size) > sums.count(size):
            found, sums = [*found, at], with_it
    if len(sure) + len(found) >= 3 and (size in sums or not any(sums)):
        return found
    return found + could_be_names  # Nothing adds up, so let the faults say what is wrong.


def _players_by_chips(
    doubtful: list[int],
    roles: list[Role],
    headings: list[str],
    below: list[list[str]],
    options: Options,
) -> list[int]:
    """Find the doubtful columns that are players' after all: no pool is ever in debt."""

    def figures(cells: Iterable[str]) -> list[Decimal]:
        return [amount.values[0] if (amount := read_amount(each)) else Decimal() for each in cells]

    sure = [at for at, role in enumerate(roles) if role == "player"]
    gains = [sum(figures(cells)) for cells in zip(*(below[at] for at in sure), strict=True)]
    found = []
    for at in doubtful:
        own = figures(below[at])
        is_among_players = bool(sure) and sure[0] < at < sure[-1]
        if roles[at] == "hand" and not role_named(headings[at]):
            is_needed = is_among_players or all(
                a + b == 0 for a, b in zip(gains, own, strict=False)
            )
        else:
            is_in_debt = min(accumulate(own) if options.cells == "chips" else own, default=0) < 0
            is_needed = name_key(headings[at]) in _ALSO_NAMES and (is_among_players or is_in_debt)
        if is_needed:
            found.append(at)
    return found


def _keep_one_of_each(roles: list[Role], headings: list[str], below: list[list[str]]) -> None:
    """Where several columns could date the rows or number them, keep the one that says it does."""
    for at, heading in enumerate(headings):
        # Those who call each deal a game number their games as others do their hands.
        is_of_games = roles[at] == "game" and name_key(heading).startswith("game")
        changes = all(below[at]) and all(first != then for first, then in pairwise(below[at]))
        if is_of_games and changes and "hand" not in roles:
            roles[at] = "hand"
    dates = [at for at, role in enumerate(roles) if role == "date"]
    named = [at for at in dates if is_certain(headings[at]) and "stamp" not in headings[at].lower()]
    for at in dates:
        if at not in (named or [each for each in dates if any(below[each])][:1] or dates[:1]):
            roles[at] = "other"
    hands = [at for at, role in enumerate(roles) if role == "hand"]
    for at in sorted(hands, key=lambda at: not _SURE_OF_HANDS.match(headings[at]))[1:]:
        roles[at] = "note"


def _columns(header: Row, headings: list[str], roles: list[Role], options: Options) -> Columns:
    columns = Columns(header, roles, {}, {}, {}, None, [])
    check_seat_count(roles.count("player"))
    for at, (role, heading) in enumerate(zip(roles, headings, strict=True)):
        if detail := _how_read(heading, role):
            code: NoticeCode = "assumed" if role == "player" else "passed_over"
            columns.notices.append(header.notice(code, detail))
        if role != "player":
            columns.others.setdefault(role, []).append(at)
            continue
        if deals := _DEALS.fullmatch(heading):
            heading, columns = deals[1], columns._replace(dealer=Written(header, deals[1]))
        name = checked_name(" ".join(heading.split()))
        if options.cells != "tricks" and is_figure(name):
            raise Misread(NO_NAMES)
        if (key := name_key(name)) in columns.players:
            raise Misread(
                f"Two columns are headed {cited(name)}. Give each its own name, "
                "and put tables one below another."
            )
        columns.players[key], columns.names[key] = at, name
    if (count := len(columns.players)) < 3:
        raise Misread(
            f"Loo needs three players or more, and this row names {count}. Give each a column."
        )
    for role in ("date", "dealer", "miss", "defender"):
        if len(columns.others.get(role, ())) > 1:
            raise Misread(f"More than one column gives the {role}.")
    return columns


def _how_read(heading: str, role: Role) -> str | None:
    """Say what was made of a column, unless its heading left no doubt."""
    if role == "player" and role_named(heading):
        return f"{cited(heading)} is read as a player. If it is not one, head its column Notes."
    if role in ("player", "date", "dealer", "miss", "defender") or not heading:
        return None
    return None if is_certain(heading) else f"The column {cited(heading)} is no player's."

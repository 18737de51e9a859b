"""Reading a score sheet into a record for each of its dates."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Final, Literal, TypeAlias

from ...game import Game
from ...moves import Join, Leave, Move, Report
from ...record import Record
from ...refusal import Refusal, suggestion, with_names
from ...state import State
from ...table import Player, Table, meant_by, name_key
from ..dates import DateOrder
from ..faults import (
    Faults,
    Misread,
    check_seat_count,
    check_table,
    checked_label,
    checked_name,
    cited,
)
from .layout import Role, Sheet, read_layout
from .rows import RowReader, Score, SheetHand

Cells: TypeAlias = Literal["tricks", "chips", "running"]

_NAMING: Final[tuple[Role, ...]] = ("dealer", "miss", "defender")
_UNLIKELY_NAMES: Final = ("game", "pool", "pot", "stake", "table", "time", "trumps", "week")


def read_sheet(
    text: str,
    table: Table,
    date_order: DateOrder | None = None,
    *,
    watch: Callable[[Move], None] | None = None,
    cells: Cells = "tricks",
    chip: Decimal | None = None,
) -> list[Record]:
    """Read a score sheet into a record for each of its dates, with row numbers for `lines`.

    Each game is played at `table`, with the sheet's players and date. `table.players` may be
    empty: a heading that names one of them takes that player's ids. `watch` is as in
    `read_record`.

    Raises Unreadable, also for rows that the rules refuse, or a Refusal if a game is too large.
    """
    sheet, faults = read_layout(text), Faults("row")
    players = _players(sheet, table, faults)
    title = table.title or _title(sheet, faults)
    faults.check()
    rows = RowReader(sheet, table.played_on, date_order, faults)
    records = []
    for day, hands in rows.evenings().items():
        seated = _who_came(players, hands)
        evening = replace(
            table, players=tuple(players[each] for each in seated), played_on=day, title=title
        )
        try:
            if rows.is_dated and table.external_id:
                dated = checked_label(f"{table.external_id}/{day}", "An id with its date")
                evening = replace(evening, external_id=dated)
            check_table(evening)
        except Misread as cause:
            faults.add(hands[0].row.number, str(hands[0].row), cause)
        else:
            records.append(_record(sheet, evening, seated, hands, faults, watch))
    faults.check()
    if not records:
        faults.add(sheet.header.number, str(sheet.header), "No hand follows this row of names.")
        raise faults.error()
    return records


def _players(sheet: Sheet, table: Table, faults: Faults) -> list[Player]:
    header, columns = sheet.header, sheet.columns("player")
    check_seat_count(len(columns))
    known = {name_key(player.name): player for player in table.players if player.name}
    players: dict[str, Player] = {}
    try:
        for column in columns:
            name = checked_name(" ".join(header.cells[column].split()))
            if (key := name_key(name)) in players:
                raise Misread(f"Two columns are headed {cited(name)}. Give each its own name.")
            players[key] = known.get(key) or Player(name)
        if len(players) < 3:
            raise Misread(f"Loo needs three players or more, and this row names {len(players)}.")
        for role in ("date", *_NAMING):
            if len(sheet.columns(role)) > 1:
                raise Misread(f"More than one column gives the {role}.")
    except Misread as cause:
        faults.add(header.number, str(header), cause)
    return list(players.values())


def _title(sheet: Sheet, faults: Faults) -> str | None:
    title = " ".join(" ".join(cell for row in sheet.title for cell in row.cells).split())
    try:
        return checked_label(title, "A title") if name_key(title) else None
    except Misread as cause:
        faults.add(sheet.title[0].number, title, cause)
        return None


def _who_came(players: list[Player], hands: list[SheetHand]) -> list[int]:
    """Give the players to seat: all but those marked away all evening. An empty cell is a pass."""
    rows = [hand.scores for hand in hands if hand.scores]
    return [each for each in range(len(players)) if {row[each] for row in rows} != {"away"}]


def _record(
    sheet: Sheet,
    table: Table,
    seated: list[int],
    hands: list[SheetHand],
    faults: Faults,
    watch: Callable[[Move], None] | None,
) -> Record:
    game, names = Game.open(table), [str(player) for player in table.players]
    naming = {role: column for role in _NAMING for column in sheet.columns(role)}
    doubt = "".join(
        f" {cited(name)} is read as a player: if it is not one, head its column Notes."
        for name in names
        if name_key(name) in _UNLIKELY_NAMES
    )
    moves: list[Move] = []
    lines: list[int] = []
    for row, scores in hands:
        try:
            if scores is not None:
                by_seat = [scores[player] for player in seated]
                tricks = tuple([score if isinstance(score, int) else None for score in by_seat])
                named = {role: _seat(row.cell(at), table.players) for role, at in naming.items()}
                for move in (*_comings(game.state, table, by_seat), Report(tricks, **named)):
                    if watch:
                        watch(move)
                    game.make(move)
                    moves.append(move)
                    lines.append(row.number)
                continue
        except (Misread, Refusal) as cause:
            faults.add(row.number, str(row), with_names(str(cause), names) + doubt)
        # Nothing is known of a faulty hand, so the next may be unforced and dealt by anyone.
        game.resume_from(game.state._replace(follows_loo=True, dealer=None))
    return Record(table, tuple(moves), tuple(lines))


def _comings(state: State, table: Table, scores: list[Score]) -> Iterator[Move]:
    """Give a move for each player who has left the table, or come back, since the row above."""
    for seat, (present, score) in enumerate(zip(state.present, scores, strict=True)):
        if present and score == "away":
            yield Leave(seat)
        elif not present and score != "away":
            yield Join(table.players[seat])


def _seat(cell: str, players: tuple[Player, ...]) -> int | None:
    if name_key(cell) in ("", "-"):
        return None
    if meant := meant_by(Player(cell), players):
        return players.index(meant[0])
    hint = suggestion(name_key(cell), map(str, players))
    raise Misread(f"Nobody in this game is called {cited(cell)}.{hint}")

"""Counts over hands, and the packed form in which PostgreSQL adds them up.

A player's breakdowns are some 300 counts for each game. As columns or rows they would take longer
to add than all the rest of a request. So each breakdown is stored as one long decimal number, with
every count in a field of its own, too wide ever to carry into the next. Adding two such numbers
adds every count: with fields three digits wide, 002|017 + 001|005 = 003|022.

The fields of a `Tally`, their widths and the values of each breakdown are thus a stored format:
after a change to any of them, every game must be rebuilt.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import accumulate, pairwise
from typing import Final, NamedTuple, get_args

from .hands import Declaration, HandRow


class Tally(NamedTuple):
    """No count is ever negative, so two tallies add field by field, packed or not."""

    hands: int = 0
    stood: int = 0
    passed: int = 0
    defended: int = 0
    forced: int = 0
    took_miss: int = 0
    miss_open: int = 0
    played_out: int = 0
    tricks: int = 0
    trick_squares: int = 0
    looed: int = 0
    flushes: int = 0
    unopposed: int = 0
    revokes: int = 0
    won: int = 0
    spent: int = 0
    net_squares: int = 0

    @property
    def at_risk(self) -> int:
        """The hands in which the seat laid itself open to a loo, by choice or by force."""
        return self.stood + self.forced

    @property
    def net(self) -> int:
        return self.won - self.spent


def tally_of(row: HandRow) -> Tally:
    said, playing = row.declared, row.declared != "pass"
    return Tally(
        hands=1,
        stood=said in ("stand", "miss"),
        passed=said == "pass",
        defended=said == "defend",
        forced=said == "forced",
        took_miss=said == "miss",
        miss_open=row.miss_open,
        played_out=playing and row.how == "played",
        tricks=row.tricks,
        trick_squares=row.tricks**2,
        looed=row.looed,
        flushes=row.flush,
        unopposed=playing and row.how == "unopposed",
        revokes=row.revokes,
        won=row.won,
        spent=row.staked + row.paid,
        net_squares=row.net**2,
    )


def total(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))


# The values of each breakdown, in the order that they are packed in, from the right. Zeros at
# either end of a number take no room, so rare values come last.
BREAKDOWNS: Final[dict[str, Sequence[object]]] = {
    "declared": get_args(Declaration),
    "position": range(17),
    "table_size": range(3, 18),
    "trumps": (None, 0, 1, 2, 3, 4, 5),
}

# Room for one player's 100 million hands at one preset and stake, and for the chips of thousands
# of games in which every limit is reached.
_DIGITS: Final = Tally._make([8] * len(Tally._fields))._replace(
    tricks=9, trick_squares=10, revokes=9, won=18, spent=18, net_squares=32
)
_FORMAT: Final = "".join(f"%0{digits}d" for digits in _DIGITS)
_FIELDS: Final = [slice(*ends) for ends in pairwise(accumulate(_DIGITS, initial=0))]
_WIDTH: Final = sum(_DIGITS)
_NOTHING: Final = "0" * _WIDTH


def packed(breakdown: str, rows: Sequence[HandRow], tallies: Sequence[Tally]) -> Decimal:
    """`tallies` has the tally of each row."""
    place_of, groups = BREAKDOWNS[breakdown].index, defaultdict(list)
    for row, tally in zip(rows, tallies, strict=True):
        groups[place_of(getattr(row, breakdown))].append(tally)
    digits = [
        _FORMAT % total(groups[place]) if place in groups else _NOTHING
        for place in range(max(groups), -1, -1)
    ]
    return Decimal("".join(digits))


def unpacked(breakdown: str, digits: str) -> dict[object, Tally]:
    """The tally of each value that has any hands."""
    values = BREAKDOWNS[breakdown]
    digits = digits.zfill(len(values) * _WIDTH)
    groups = [digits[end - _WIDTH : end] for end in range(len(digits), 0, -_WIDTH)]
    return {
        value: Tally._make([int(group[field]) for field in _FIELDS])
        for value, group in zip(values, groups, strict=True)
        if group != _NOTHING
    }

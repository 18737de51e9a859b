"""Score sheets, and a short way to say what was read from them, for the tests of sheets."""

from decimal import Decimal

from lanterloo.domain import Table, rule_set
from lanterloo.domain.moves import Report, Tally
from lanterloo.domain.notation import read_sheet
from tests.domain.notation.samples import faults

HEADER = "Hand,Ann,Ben,Cy,Di\n"
FIRST_ROWS = "1,1,0,2,-\n2,-,1,1,1\n3,3,-,0,-\n"
SECOND_ROWS = "1,0,-,1,2\n2,-,3,-,0\n"
FIRST, SECOND = HEADER + FIRST_ROWS, HEADER + SECOND_ROWS
TOTALS = "Total,4,1,3,1\n"
FIRST_GAME = "Ann,Ben,Cy,Di: 102- -111 3-0-"
SECOND_GAME = "Ann,Ben,Cy,Di: 0-12 -3-0"


def read(text, rules="three-card", cells="tricks", chip=None, **settings):
    table = Table(rule_set(rules), (), **settings)
    return read_sheet(text, table, cells=cells, chip=chip and Decimal(chip))


def games(text, **options):
    """Each game as its date, its players and its rows, such as `2026-03-06 Ann,Ben,Cy: 21-`."""
    return [
        f"{record.table.played_on or ''} {','.join(map(str, record.table.players))}: ".lstrip()
        + " ".join(map(_short, record.moves))
        for record in read(text, **options)
    ]


def _short(move):
    if isinstance(move, Report):
        return "".join("-" if tricks is None else str(tricks) for tricks in move.tricks)
    if isinstance(move, Tally):
        return ",".join(map(str, move.delta))
    return type(move).__name__


def notices(text, code, **options):
    """The details of all the notices with a code, as one text."""
    found = (notice for record in read(text, **options) for notice in record.notices)
    return " ".join(notice.detail for notice in found if notice.code == code)


def refusal(text, **options):
    [fault] = faults(text, read, **options)
    return f"{fault.line}: {fault.cause}"


def with_column(heading, *cells):
    rows = zip(FIRST.splitlines(), (heading, *cells), strict=True)
    return "".join(f"{row},{cell}\n" for row, cell in rows)

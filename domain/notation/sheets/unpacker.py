"""A program that turns the workbook on its input into CSV, within limits on memory and time.

A few kilobytes can declare millions of cells. The library makes room for them all, and ends its
process if it cannot, so it is given a process of its own. `workbook.py` starts this one by its
path, which spares it from loading the rest of the package.
"""

import csv
import io
import sys
from contextlib import suppress
from datetime import date, datetime
from typing import Final

# The first cell of the row that stands before each tab's rows. The second is the tab's name.
TAB: Final = "#tab"
HIDDEN_TAB: Final = "#hidden tab"

TOO_LARGE: Final = 3

_MEBIBYTE: Final = 2**20


def main(most_bytes: int) -> int:
    """Write each tab's rows to the output, and give the exit status."""
    from python_calamine import CalamineError

    _limit_this_process(most_bytes)
    try:
        sys.stdout.buffer.write(_as_csv(sys.stdin.buffer.read(), most_bytes).encode())
    except MemoryError:
        return TOO_LARGE
    except CalamineError as error:
        return TOO_LARGE if "limit exceeded" in str(error) else 1
    return 0


def seconds_for(most_bytes: int) -> int:
    return 1 + most_bytes // _MEBIBYTE


def _limit_this_process(most_bytes: int) -> None:
    import resource

    for limit, most in (
        (resource.RLIMIT_CORE, 0),
        (resource.RLIMIT_CPU, seconds_for(most_bytes)),
        (resource.RLIMIT_AS, 96 * _MEBIBYTE + 24 * most_bytes),
    ):
        with suppress(ValueError):  # A lower limit is set already, or the system has none.
            resource.setrlimit(limit, (most, most))


def _as_csv(data: bytes, most_bytes: int) -> str:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    workbook, text = CalamineWorkbook.from_filelike(io.BytesIO(data)), io.StringIO()
    writer = csv.writer(text)
    for place, tab in enumerate(workbook.sheets_metadata):
        if tab.visible != SheetVisibleEnum.Visible:
            writer.writerow([HIDDEN_TAB, tab.name])
        elif tab.typ == SheetTypeEnum.WorkSheet:
            writer.writerow([TAB, tab.name])
            rows = workbook.get_sheet_by_index(place).to_python(skip_empty_area=False)
            has_times = any(datetime in map(type, row) for row in rows)
            for row in rows:
                while row and row[-1] == "":
                    row.pop()
                writer.writerow(_as_shown(value, has_times) for value in row)
                if text.tell() > most_bytes:
                    raise MemoryError
    return text.getvalue()


def _as_shown(value: object, has_times: bool) -> str:
    """Write a number as a spreadsheet shows it: 2.0 as 2, and 0.1 + 0.2 as 0.3."""
    if has_times and type(value) is date:  # The library gives midnight as a date alone.
        return f"{value} 00:00"
    return f"{round(value, 9):.15g}" if isinstance(value, float) else str(value)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))

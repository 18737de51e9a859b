"""Workbooks: each format, their tabs, and the cap on what they unpack to."""

import io
from datetime import date, datetime
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
import xlwt

from lanterloo.domain import Refusal
from lanterloo.domain.notation import Unreadable
from lanterloo.domain.notation.sheets.workbook import is_workbook, workbook_text
from tests.domain.notation.sheet_samples import games, notices, read, refusal

MOST = 2**20
NAMES = ["Ann", "Ben", "Zoë"]
EVENING = [["Plough; upstairs"], [], ["Date", *NAMES], [date(2026, 3, 6), 1, 0, 2.0], ["", 3, "-"]]


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def xlsx(tabs, hidden=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        tab.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            tab.append(row)
    return saved(book)


def xls(tabs):
    book, dated = xlwt.Workbook(), xlwt.easyxf(num_format_str="DD/MM/YY")
    for name, rows in tabs.items():
        tab = book.add_sheet(name)
        for number, row in enumerate(rows):
            for column, value in enumerate(row):
                tab.write(number, column, value, *[dated] * isinstance(value, date))
    return saved(book)


def zipped(parts):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def ods_cell(value):
    kind = {date: "date", str: "string"}.get(type(value), "float")
    field = "value" if kind == "float" else f"{kind}-value"
    return f'<table:table-cell office:value-type="{kind}" office:{field}="{value}"/>'


def ods(tabs, repeats=1):
    start = f'<table:table-row table:number-rows-repeated="{repeats}">'
    tables = "".join(
        f'<table:table table:name="{name}">'
        + "".join(f"{start}{''.join(map(ods_cell, row or ['']))}</table:table-row>" for row in rows)
        + "</table:table>"
        for name, rows in tabs.items()
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{tables}</office:document-content>",
        }
    )


def text_of(tabs, **options):
    return workbook_text(xlsx(tabs, **options), MOST)


@pytest.mark.parametrize("save", [xlsx, xls, ods])
def test_each_format_reads_as_csv_does_with_the_rows_that_a_spreadsheet_shows(save):
    data = save({"Scores": EVENING})
    assert is_workbook(data)
    text = workbook_text(data, MOST)
    assert games(text) == ["2026-03-06 Ann,Ben,Zoë: 102 3--"]
    [record] = read(text)
    assert (record.table.title, record.lines) == ("Plough; upstairs", (4, 5))


def test_money_and_timestamps_keep_their_values():
    rows = [
        ["Timestamp", *NAMES],
        [datetime(2026, 3, 6, 23, 50), 0.1 + 0.2, -0.3, 0],
        [datetime(2026, 3, 7, 0, 0), -1, 0.5, 0.5],
    ]
    found = games(text_of({"Money": rows}), cells="chips", chip="0.10")
    assert found == ["2026-03-06 Ann,Ben,Zoë: 3,-3,0 -10,5,5"]


def test_each_tab_of_scores_is_a_game_dated_by_its_name_and_the_others_are_passed_over():
    tabs = {
        "Members": [["Name", "Phone", "Street"], ["Ann", "555 0100", "Mill Lane"]],
        "6 Mar 2026": [NAMES, [1, 0, 2]],
        "2026_03_20": [NAMES, [1, 1, 1]],
        "3 Apr 2026": [NAMES],
        "Season": [["Week", *NAMES], [1, 4, 5, 3], [2, 5, 2, 2]],
        "Weeks": [["Date", *NAMES], [date(2026, 3, 6), 4, 5, 3], [date(2026, 3, 20), 5, 2, 2]],
        "Rules": [["The stake is three."]],
        "Old": [NAMES, [3, 0, 0]],
    }
    text = text_of(tabs, hidden=["Old"])
    assert games(text) == ["2026-03-06 Ann,Ben,Zoë: 102", "2026-03-20 Ann,Ben,Zoë: 111"]
    said = notices(text, "passed_over")
    passed_over = [name for name in tabs if f'"{name}"' in said]
    assert passed_over == ["Members", "3 Apr 2026", "Season", "Weeks", "Rules", "Old"]


def test_a_fault_has_its_tab_and_its_row_in_that_tab():
    with pytest.raises(Unreadable, match=r"Row 3 \(tab B: 2, 2, 0\)"):
        read(text_of({"A": [NAMES, [1, 0, 2]], "B": [NAMES, [1, 1, 1], [2, 2, 0]]}))


def test_a_dated_tab_of_scores_is_never_passed_over():
    text = text_of({"6 Mar 2026": [NAMES, [1, 0, 2]], "20 Mar 2026": [[1, 1, 1]]})
    assert "names of three players" in refusal(text)


def far_corner():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    return saved(book)


@pytest.mark.parametrize(
    "make",
    [
        lambda: zipped({"xl/sharedStrings.xml": " " * 40 * MOST}),
        lambda: xlsx({"Scores": [["x" * 30_000]] * 40}),
        lambda: ods({"Scores": [[1] * 100]}, repeats=1_000_000),
        far_corner,
    ],
    ids=["a large part", "a long text many times", "repeated rows", "a far corner"],
)
def test_a_small_workbook_that_unpacks_to_too_much_is_too_large(make):
    data = make()
    assert len(data) < MOST / 10
    with pytest.raises(Refusal, match="unpacks to more than") as caught:
        workbook_text(data, MOST)
    assert caught.value.code == "too_large"


@pytest.mark.parametrize(
    "make",
    [
        lambda: xlsx({"Scores": EVENING})[:2000],
        lambda: xls({"Scores": EVENING})[:600],
        lambda: zipped({"word/document.xml": "<document/>"}),
    ],
    ids=["a cut xlsx", "a cut xls", "a letter"],
)
def test_a_damaged_workbook_or_another_document_is_told_so(make):
    with pytest.raises(Unreadable, match="damaged workbook, or a document of another kind"):
        workbook_text(make(), MOST)


def test_a_workbook_with_a_password_is_told_so():
    # Excel saves one as a compound file, like an .xls, in which the part has another name.
    def entry(name):
        return name.encode("utf-16-le").ljust(64, b"\0") + bytes([2 * len(name) + 2])

    data = xls({"Scores": EVENING}).replace(entry("Workbook"), entry("EncryptedPackage"))
    with pytest.raises(Unreadable, match="has a password"):
        workbook_text(data, MOST)


@pytest.mark.parametrize(
    ("name", "rows", "cause"),
    [
        ("20 Mar 2026", [NAMES, [-2, 1, 1]], "chips, not tricks"),
        ("Later", [["Hand", *NAMES], [1, 3, 1, 1], [2, 2, 3, 0]], "holds no hands, hide it"),
    ],
)
def test_a_tab_that_is_plainly_an_evening_is_refused_if_it_cannot_be_read(name, rows, cause):
    assert cause in refusal(text_of({"Scores": [NAMES, [1, 0, 2]], name: rows}))

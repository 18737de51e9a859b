from datetime import date

import pytest

from lanterloo.domain import Player, Refusal, audit
from lanterloo.domain.moves import Join, Leave, Report
from tests.domain.notation.samples import faults, sheet

PLAIN = "Ann,Ben,Cy,Di\n2,,1,0\n1,1,-,1\n-,3,-,-\n0,2,1,0\n"
HANDS = ((2, None, 1, 0), (1, 1, None, 1), (None, 3, None, None), (0, 2, 1, 0))


def tricks_in(record):
    return tuple(move.tricks for move in record.moves)


def names_in(record):
    return [player.name for player in record.table.players]


def beside(*column):
    return "".join(f"{cell},{row}\n" for cell, row in zip(column, PLAIN.split(), strict=True))


def test_each_row_is_a_report_at_its_row_number():
    [record] = sheet("League\n\n" + PLAIN.replace("\n1,1", "\n,,,\n1,1"))
    assert record.moves == tuple(map(Report, HANDS))
    assert (record.lines, record.table.title) == ((4, 6, 7, 8), "League")


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.replace(",", ";"),
        PLAIN.replace(",", "\t"),
        PLAIN.replace(",", " | "),
        PLAIN.replace(",", ", "),
        "\ufeffsep=;\r\n" + PLAIN.replace(",", ";").replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", ",,\n"),
        PLAIN.replace("0\n", "0\n\n"),
        PLAIN.replace(",", ",,"),
        PLAIN.replace("-", "\u2014"),
        PLAIN.replace("-", "Pass"),
        PLAIN.replace("2", "2.0"),
        PLAIN.replace("2", '"2,0"'),
        PLAIN.replace(",", ";").replace("2", "2,00").replace("1", "1,0"),
        PLAIN.replace("-,3,-,-", ",3"),
        PLAIN.replace("-,3", "Ann,Ben,Cy,Di\n# after the break\n-,3"),
        "Crown league,,,\nSeason,2026\n\n" + PLAIN,
        "Fridays, upstairs, at the Crown\n" + PLAIN,
        "Fridays, upstairs, at the Crown\n" + PLAIN.replace(",", ";"),
        PLAIN + "3,6,2,1\n",
        PLAIN + "Total,3,6,2,1\n",
        PLAIN + "3,6,2,1,Total\n",
        beside("Hand", 1, 2, 3, 4) + "5,,,,\n6,,,,\nTotals:,3,6,2,1\n",
        beside("", 0, 1, 2, 3) + "Total,-4,12,-2,-6\nChips,3,6,2,9\nTotal,20,31,17,12\n",
        beside("Notes", "", '"late, again"', "", '"two\nlines"'),
        beside("Date", "", "", "", ""),
    ],
)
def test_what_spreadsheets_save_reads_as_the_plain_sheet(text):
    [record] = sheet(text)
    assert (names_in(record), tricks_in(record)) == (["Ann", "Ben", "Cy", "Di"], HANDS)


@pytest.mark.parametrize(
    ("column", "order"),
    [
        (("Date", "2026-03-04", "2026-03-04", "2026-03-25", "25 Mar 2026"), None),
        (("Datum", "4 March 2026", "", "2026-03-25 00:00:00", ""), None),
        (("DATE", "04/03/2026", "", "25/03/2026", ""), None),
        (("Date", "3/4/26", "", "3/25/26", ""), None),
        (("Date", "04/03/26", "", "2026-03-25", ""), "dmy"),
    ],
)
def test_dates_split_the_rows_into_games(column, order):
    first, second = sheet(beside(*column), date_order=order)
    assert (first.table.played_on, tricks_in(first)) == (date(2026, 3, 4), HANDS[:2])
    assert (second.table.played_on, tricks_in(second)) == (date(2026, 3, 25), HANDS[2:])


def test_a_date_may_have_a_row_to_itself_and_each_evening_its_totals():
    text = "Date,Ann,Ben,Cy\n2026-03-04\n,2,1,0\nTotal,2,1,0\n2026-03-05\n,0,0,3\nTotal,0,0,3\n"
    first, second = sheet(text + "Grand total,2,1,3")
    assert (first.lines, second.lines, second.table.played_on) == ((3,), (6,), date(2026, 3, 5))


def test_the_callers_table_holds_for_every_game():
    ann = Player("ann", external_id="m1")
    text = beside("Date", "2026-03-04", "", "2026-03-25", "")
    tables = [each.table for each in sheet(text, pool=9, external_id="crown", players=(ann,))]
    assert [table.external_id for table in tables] == ["crown/2026-03-04", "crown/2026-03-25"]
    assert {(table.pool, table.players[0]) for table in tables} == {(9, ann)}


def test_a_player_who_is_away_all_evening_has_no_seat_but_one_who_passed_has():
    text = "Date,Ann,Ben,Cy,Di\n2026-03-04,away,2,1,0\n,away,0,3,\n2026-03-05,-,2,1,0\n"
    first, second = sheet(text)
    assert (names_in(first), tricks_in(first)) == (["Ben", "Cy", "Di"], ((2, 1, 0), (0, 3, None)))
    assert names_in(second) == ["Ann", "Ben", "Cy", "Di"]


@pytest.mark.parametrize(
    "text",
    [
        "Ann,Ben,Cy,Di\n2,,1,0\n",
        "Ann,Ben,Cy,Di\n" + "2,,1,0\n" * 9,
        "Date,Ann,Ben,Cy,Di\n2026-03-04,2,,1,0\n",
    ],
)
def test_an_empty_cell_is_a_pass_even_all_evening(text):
    [game] = sheet(text)
    assert set(tricks_in(game)) == {(2, None, 1, 0)}


def test_a_player_who_is_away_is_not_forced_to_play_and_does_not_deal():
    [record] = sheet("Ann,Ben,Cy,Di\naway,1,1,1\n0,1,1,1\n", "classic")
    assert record.moves[::2] == (Leave(0), Join(Player("Ann")))
    assert audit(record).state.dealer == 2


def test_columns_may_name_the_dealer_and_who_took_the_miss():
    [record] = sheet("Dealer,Ann,Ben,Cy,Miss\ncy,2,1,0,Ben\n,0,-,-,\n")
    assert record.moves == (Report((2, 1, 0), 2, 1), Report((0, None, None)))


def test_every_faulty_row_is_reported_and_no_other():
    rows = [
        "1,1,1,0",
        "2,2,0,0",
        "2,-,1,0",
        "1,1,1,-",
        "2,q,1,0",
        "1,1,1,-",
        "2,-,1,0",
        "1,1,1,0,7",
    ]
    found = faults("\n".join(["Ann,Ben,Cy,Di", *rows]), sheet, rules="classic")
    assert [fault.line for fault in found] == [3, 6, 8, 9]
    causes = ("add up to 4", '"q" under "Ben"', "Ben cannot pass", "column 5")
    assert all(cause in fault.cause for cause, fault in zip(causes, found, strict=True))


@pytest.mark.parametrize(
    ("text", "row", "cause"),
    [
        ("", 1, "names of three players"),
        (PLAIN.partition("\n")[2], 1, "names of three players"),
        ("Ann,Ben,Cy\n", 1, "No hand follows"),
        ("Date,Ann,Ben\n2026-03-04,2,1\n", 1, "this row names 2"),
        (PLAIN.replace("Di", "ann"), 1, "Two columns"),
        (PLAIN.replace("Di", "D\0i"), 1, "U+0000"),
        (PLAIN.replace("2,,1", "1.5,,1.5"), 2, "not a number of tricks"),
        (PLAIN.replace("2,,1", '"2,,1'), 2, "quotation mark"),
        (PLAIN.replace("-,3", "-,-"), 4, "Nobody played"),
        (beside("Hand", 1, 2, 3, 4).replace("-,3,-,-", ",,,"), 4, "Nobody played"),
        (beside("Hand", 1, 2, 3, 4) + "Total,3,5,2,1", 6, "Ben has 6, not 5"),
        (beside("Date", "03/04/2026", "", "", ""), 2, "date order"),
        (beside("Date", "46087", "", "", ""), 2, "Format the column as dates"),
        (beside("Date", "", "", "2026-03-04", ""), 2, "no date"),
        (beside("Dealer", "Anne", "", "", ""), 2, "Did you mean Ann?"),
        (beside("Dealer", "Ann", "Cy", "Cy", "Di"), 3, "Ben is to deal"),
    ],
)
def test_a_slip_is_one_fault_with_its_row_and_cause(text, row, cause):
    [fault] = faults(text, sheet)
    assert fault.line == row
    assert cause in fault.cause


@pytest.mark.parametrize(
    "text",
    ["Ann,Ben,Cy\n" + "2,1,0\n" * 10_001, ",".join(f"P{number}" for number in range(65))],
    ids=["hands", "seats"],
)
def test_a_count_over_its_limit_is_too_large(text):
    with pytest.raises(Refusal) as caught:
        sheet(text)
    assert caught.value.code == "too_large"


def test_a_column_of_game_numbers_is_no_players():
    [record] = sheet("Game,Ann,Ben,Cy\n1,2,1,0\n")
    assert (names_in(record), tricks_in(record)) == (["Ann", "Ben", "Cy"], ((2, 1, 0),))

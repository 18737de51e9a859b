"""What stands around a table of scores: dates, blocks, the order of the rows, and footers."""

from datetime import date

import pytest

from tests.domain.notation.sheet_samples import (
    FIRST,
    FIRST_GAME,
    FIRST_ROWS,
    HEADER,
    SECOND,
    SECOND_GAME,
    SECOND_ROWS,
    TOTALS,
    games,
    notices,
    read,
    refusal,
)

TWO_EVENINGS = [f"2026-03-06 {FIRST_GAME}", f"2026-03-20 {SECOND_GAME}"]


@pytest.mark.parametrize(
    ("caption", "title"),
    [
        ("Friday 20 March 2026,,,,", None),
        ("Plough\nDate:,20/03/2026", "Plough"),
        ("Date:,20,3,2026", None),
        ("Plough,,,Date,20/03/2026", "Plough"),
        ("Plough,Friday,20 Mar 2026,upstairs", "Plough upstairs"),
        ("Loo night (20th March 2026)\n", "Loo night"),
        ("20 March 2026 - checked by Di", "checked by Di"),
        ("Plough since 1987,,20/03/2026", "Plough since 1987"),
        ("Loo 20 Mar 2026\nSheet for 20/03/2026", "Loo Sheet"),
        ("Stake,3,Table,2,Week,9\n,,2026-03-20", "Stake 3 Table 2 Week 9"),
        ("2026-03-20\nNext meeting 3 April 2026", "Next meeting 3 April 2026"),
    ],
)
def test_a_date_above_the_table_is_the_day_of_play_and_the_rest_is_the_title(caption, title):
    text = f"{caption}\n{FIRST}"
    assert games(text) == [f"2026-03-20 {FIRST_GAME}"]
    assert read(text)[0].table.title == title


def test_a_date_may_stand_in_a_corner_of_the_header():
    assert games(FIRST.replace("Di", "Di,Date: 6 March 2026")) == TWO_EVENINGS[:1]
    text = FIRST.replace("Hand", "6 March 2026") + SECOND.replace("Hand", "20 March 2026")
    assert games(text) == TWO_EVENINGS


def test_a_date_among_other_words_is_taken_with_a_notice():
    assert '"3 May 2026" is taken' in notices(f"Loo night, 3 May 2026\n{FIRST}", "assumed")


@pytest.mark.parametrize("note", ["Founded 3 May 1987", "Di owes £2.50 from 20 February 2026"])
def test_a_date_of_something_else_is_not_the_day_of_play(note):
    assert games(f"{note}\n{FIRST}") == [FIRST_GAME]
    assert games(FIRST.replace("\n3,", f"\n{note}\n3,")) == [FIRST_GAME]


@pytest.mark.parametrize(
    "text",
    [
        "Seat,1,2,3,4\n" + FIRST,
        HEADER + "Seat,1,2,3,4\n" + FIRST_ROWS,
        HEADER + ",(tricks),(tricks),(tricks),(tricks)\n" + FIRST_ROWS,
    ],
)
def test_a_row_of_seats_or_units_is_neither_the_header_nor_a_hand(text):
    assert games(text) == [FIRST_GAME]


def test_two_dates_above_the_table_date_nothing():
    text = f"Season 6 March 2026 to 29 May 2026\n{FIRST}"
    assert games(text) == [FIRST_GAME]
    assert "several dates" in notices(text, "passed_over")


def test_a_date_that_is_given_stands_in_place_of_the_only_one_above():
    text, day = f"Loo on 6 March\n{FIRST}", date(2026, 3, 6)
    assert games(text, played_on=day) == TWO_EVENINGS[:1]
    assert "as was asked" in notices(text, "assumed", played_on=day)


def test_a_date_below_its_table_is_not_given_to_the_next():
    text = f"{FIRST}6 March 2026\n\n{SECOND}20 March 2026\n"
    assert games(text) == [FIRST_GAME, SECOND_GAME]
    assert notices(text, "passed_over").count("March 2026") == 2


@pytest.mark.parametrize(
    "text",
    [
        f"6 March 2026\n{FIRST}\n20 March 2026\n{SECOND}",
        f"6 March 2026\n{FIRST}{TOTALS}20 March 2026\n{SECOND}",
        f"6 March 2026\n\n{FIRST}20 March 2026\n\n{SECOND}",
        f"6 March 2026\n{FIRST}20 March 2026\n{SECOND_ROWS}",
        f"{HEADER}6 March 2026\n{FIRST_ROWS},,20 March 2026\n{SECOND_ROWS}",
        f"6 March 2026\n{FIRST}\n13 March 2026\nSnowed off\n\n20 March 2026\n{SECOND}",
        f"6 March 2026\n{FIRST}\n13 March 2026\n{HEADER}\n20 March 2026\n{SECOND}",
        f"Plough\nDate:,6 March 2026\n{FIRST}\ufeffPlough\nDate:,20 March 2026\n{SECOND}",
    ],
)
def test_each_dated_block_is_a_game(text):
    assert games(text) == TWO_EVENINGS


def test_each_block_has_its_own_seats_and_title():
    text = f"Table 1\n{FIRST}Table 2\nHand,Di,Eve,Ann,Ben\n{SECOND_ROWS}"
    assert games(text) == [FIRST_GAME, "Di,Eve,Ann,Ben: 0-12 -3-0"]
    assert [record.table.title for record in read(text)] == ["Table 1", "Table 2"]


def test_a_block_with_no_date_has_the_last_with_a_notice():
    text = f"6 March 2026\n{FIRST}\n20 Mrach 2026\n{SECOND}"
    assert games(text)[1] == f"2026-03-06 {SECOND_GAME}"
    assert "This table has no date" in notices(text, "assumed")


def test_a_later_header_may_seat_a_newcomer_if_the_numbers_go_on():
    text = f"{HEADER}1,1,0,2,-\nHand,Ann,Eve,Ben,Cy,Di\n2,1,2,-,-,-\n"
    assert games(text) == ["Ann,Eve,Ben,Cy,Di: Leave 1-02- Join 12---"]


@pytest.mark.parametrize("joint", ["\n", "\n\ufeff", "", "\ufeff", "\nsep=,\n"])
def test_files_may_be_joined_end_to_end(joint):
    text = f"Date,Ann,Ben,Cy\n2026-03-06,1,0,2{joint}Date,Cy,Ann,Ben,Di\n2026-03-20,0,1,2,-"
    assert games(text) == ["2026-03-06 Ann,Ben,Cy: 102", "2026-03-20 Cy,Ann,Ben,Di: 012-"]


@pytest.mark.parametrize(
    "text",
    [
        FIRST + SECOND_ROWS,
        FIRST + TOTALS + "\n" + SECOND,
        HEADER + "".join(reversed((FIRST_ROWS + SECOND_ROWS).splitlines(keepends=True))),
        "Ann,Ben,Cy,Di\n1,0,2,-\n-,1,1,1\n3,-,0,-\nGame 2\n0,-,1,2\n-,3,-,0\n",
        "Game,Ann,Ben,Cy,Di\n1,1,0,2,-\n,-,1,1,1\n,3,-,0,-\n2,0,-,1,2\n,-,3,-,0\n",
    ],
)
def test_one_evening_may_hold_two_games(text):
    assert games(text) == [FIRST_GAME, SECOND_GAME]


def test_a_dates_later_games_have_numbered_ids():
    text = f"6 March 2026\n{FIRST}{SECOND_ROWS}20 March 2026\n{SECOND}"
    ids = [record.table.external_id for record in read(text, external_id="p")]
    assert ids == ["p/2026-03-06", "p/2026-03-06/2", "p/2026-03-20"]
    ids = [record.table.external_id for record in read(FIRST + SECOND, external_id="p")]
    assert ids == ["p", "p/2"]


@pytest.mark.parametrize("order", [(2, 1, 0), (0, 2, 1)])
def test_hands_are_played_in_the_order_of_their_numbers(order):
    text = HEADER + "\n".join(FIRST_ROWS.split()[place] for place in order)
    assert games(text) == [FIRST_GAME]
    assert "order of their numbers" in notices(text, "assumed")


def test_a_gap_in_the_numbers_gets_a_notice():
    assert "Hand 5 is taken to come next" in notices(FIRST.replace("\n3,", "\n5,"), "assumed")


@pytest.mark.parametrize(
    "text",
    [
        "Timestamp,Ann,Ben,Cy\n20/03/2026 23:50:02,1,0,2\n21/03/2026 00:12:40,3,-,0\n",
        "Timestamp,Ann,Ben,Cy\n3/21/2026 12:12 AM,3,-,0\n3/20/2026 11:50 PM,1,0,2\n",
        "When,Ann,Ben,Cy\n2026-03-20T23:50:00Z,1,0,2\n2026-03-21T00:00:00Z,3,-,0\n",
        "Zeit;Ann;Ben;Cy\n20.03.2026 23.50;1;0;2\n21.03.2026 00.12;3;-;0\n",
        "Date,Time,Ann,Ben,Cy\n2026-03-20,23.50,1,0,2\n2026-03-21,00.12,3,-,0\n",
    ],
)
def test_an_evening_goes_on_past_midnight(text):
    assert games(text) == ["2026-03-20 Ann,Ben,Cy: 102 3-0"]
    assert "past midnight" in notices(text, "assumed")


def test_the_next_evening_is_another_game():
    text = "Timestamp,Ann,Ben,Cy\n2026-03-20 23:50,1,0,2\n2026-03-21 19:30,3,-,0\n"
    assert games(text) == ["2026-03-20 Ann,Ben,Cy: 102", "2026-03-21 Ann,Ben,Cy: 3-0"]


@pytest.mark.parametrize(
    "footer",
    [
        "Times looed,0,1,1,0",
        ",0,1,1,1,Biscuits",
        "1st places,1,1,1,0\n3-trick hands,1,0,0,0",
        "Season total,14,1,3,1",
        "Earlier weeks\n6 Feb 2026,5,4,2,1",
        "Biscuits,1,1,1,0\n,1,1,0,1",
        "Average,1.3,0.5,1,1\nRank,1st,3rd,2nd,3rd",
        "Signed,D. Jones,21/03/2026\nNext meeting 3 April 2026",
        "Notes:\n1,Ben revoked\n2,Di left early",
        "\nPlayer,Played,Won,Points\nAnn,3,1,2\nBen,3,0,1\nCy,2,1,0",
        "Key: x = out, * = dealer, 0 = looed\n2,1,0 are tricks",
        "Owes\nBen,Ann,4\nCy,Ann,1\nCy,Di,1",
    ],
)
def test_whatever_is_below_the_totals_is_passed_over_with_a_notice(footer):
    text = FIRST + TOTALS + footer
    assert games(text) == [FIRST_GAME]
    assert footer.replace(",", " ").split()[0] in notices(text, "passed_over")


def test_a_footer_may_have_its_label_after_its_figures():
    text = "Ann,Ben,Cy\n1,0,2\n3,0,0\n4,0,2,Total\n0,2,1,Times looed\n"
    assert games(text) == ["Ann,Ben,Cy: 102 300"]


def test_a_row_below_the_totals_that_could_be_a_footer_is_a_hand_with_a_notice():
    text = "Ann,Ben,Cy\n1,0,2\nTotal,1,0,2\n1,1,1\n"
    assert games(text) == ["Ann,Ben,Cy: 102 111"]
    assert "not a footer" in notices(text, "assumed")


def test_a_note_does_not_make_a_footer_of_a_dated_hand():
    text = "Notes,Date,Ann,Ben,Cy\n,2026-03-06,1,0,2\nTotal,,1,0,2\nStarted late,2026-03-20,3,-,0"
    assert games(text) == ["2026-03-06 Ann,Ben,Cy: 102", "2026-03-20 Ann,Ben,Cy: 3-0"]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (f"Loo on 6 March\n{FIRST}", '1: "6 March" has no year'),
        (f"6 March 2026\n{FIRST}\n20 March\n{SECOND}", '7: "20 March" has no year'),
        ("Date,Ann,Ben,Cy\n06-Mar,1,0,2\n20-Mar,1,0,2\n", '2: "06-Mar" has no year'),
        ("Date,Ann,Ben,Cy\n6/3,1,0,2\n", '2: "6/3" has no year'),
        (f"Date:,06/03/2026\n{FIRST}", "date order"),
        (f"Date:,31/02/2026\n{FIRST}", "is not a date"),
        (f"Monday 20 March 2026\n{FIRST}", "another day of the week"),
        ("Ann,1,3\nBen,0,-\nCy,2,0\n", "down the side"),
        (",1,2,3\nAnn,1,3,1\nBen,0,-,1\nCy,2,0,1\n", "down the side"),
        ("Name,First,Second,Third\nAnn,1,3,1\nBen,0,-,1\nCy,2,0,1\n", "down the side"),
        (",First,Second,Third\nAnn,1,1,1\nBen,0,2,1\nCy,2,0,1\n", "down the side"),
        (FIRST.replace("Hand", "6 March"), '"6 March" has no year'),
        ("No,Ann,Ben,Cy,No,Di,Eve,Flo\n1,1,0,2,1,1,1,1\n", "side by side"),
        ("Date,Hand,Player,Tricks\n2026-03-06,1,Ann,2\n", "Give each a column"),
        ("Ann,Ben,Cy,,Ann,Ben,Cy\n1,0,2,,1,1,1\n", "one below another"),
        (FIRST + SECOND.replace(",", ";"), "another separator"),
    ],
)
def test_a_layout_that_cannot_be_read_gets_one_message(text, fault):
    assert fault in refusal(text)


def test_a_game_has_no_more_notices_than_anyone_would_read():
    [record] = read("Ann,Ben,Cy\n" + "".join(f"1,1,1\nTea break {n}\n" for n in range(50)))
    assert len(record.notices) == 20
    assert "31 more notices" in record.notices[-1].detail


@pytest.mark.parametrize(
    ("text", "found", "cause"),
    [
        ("Ann,Ben,Cy\n1,0,2\nCy,Ann,Ben\n3,-,0", ["Ann,Ben,Cy: 102", "Cy,Ann,Ben: 3-0"], "seats"),
        ("Ann,Ben,Cy\n1,0,2\nTotal,1,0,2\n" * 2, ["Ann,Ben,Cy: 102"] * 2, "a new table"),
        ("Ann,Ben,Cy\n1,0,2\n" * 2, ["Ann,Ben,Cy: 102 102"], "go on below the repeated header"),
    ],
)
def test_with_no_numbers_a_notice_says_whether_a_later_header_begins_a_game(text, found, cause):
    assert games(text) == found
    assert cause in notices(text, "assumed")


def test_a_header_that_is_doubled_is_no_caption():
    header = "Dealer,Date,Ann,Ben,Cy\n"
    text = f"{header}Ann,2026-03-06,1,0,2\n\n{header}{header}Cy,2026-03-20,3,-,0\n"
    assert games(text) == ["2026-03-06 Ann,Ben,Cy: 102", "2026-03-20 Ann,Ben,Cy: 3-0"]


def test_hand_numbers_may_start_again_in_each_round():
    text = "Round,Hand,Ann,Ben,Cy\n1,1,1,0,2\n,2,1,1,1\n2,1,3,-,0\n"
    assert games(text) == ["Ann,Ben,Cy: 102 111 3-0"]

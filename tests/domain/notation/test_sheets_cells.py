"""What stands in a table of tricks: its columns, and the marks in its cells."""

import pytest

from lanterloo.domain.moves import Report
from tests.domain.notation.sheet_samples import (
    FIRST,
    FIRST_GAME,
    HEADER,
    games,
    notices,
    read,
    refusal,
    with_column,
)


@pytest.mark.parametrize(
    "column",
    [
        ("Pot", 3, 3, 6),
        ("Pot", "£0.30", "£0.30", "£0.60"),
        ("Kitty", 3, 0, 3),
        ("Game", 1, 1, 1),
        ("Fines", 0, 0, 0),
        ("Players in", 3, 3, 2),
        ("Peanuts", 12, 7, 9),
        ("Peanuts", 1, 2, 2),
        ("Penalised", "-", "Ben", "-"),
        ("Loo'd", "L", "", "L"),
        ("Atout", "D", "D", "D"),
        ("Trumps", "H", "D", "♠"),
        ("Atout", "D", "S", "D"),
        ("Looed", "Ben", "", "C"),
        ("Weather", "wet", "", "dry"),
        ("Pot", "", "", ""),
        ("Checked by", "", "", ""),
    ],
)
def test_a_column_that_is_no_players_is_passed_over_with_a_notice(column):
    assert games(with_column(*column)) == [FIRST_GAME]
    assert column[0] in notices(with_column(*column), "passed_over")


def test_a_player_may_have_the_name_of_such_a_column():
    text = FIRST.replace("Di", "Kitty")
    assert games(text) == [FIRST_GAME.replace("Di", "Kitty")]
    assert '"Kitty" is read as a player' in notices(text, "assumed")


@pytest.mark.parametrize("name", ["Kitty", "Bank", "Trump", "Host", "Ji Won", "Tom?", "Hand"])
def test_a_player_who_takes_no_trick_keeps_a_seat_whatever_the_name(name):
    assert games(f"Ann,Ben,Cy,{name}\n1,-,2,0\n1,1,1,-\n") == [f"Ann,Ben,Cy,{name}: 1-20 111-"]


@pytest.mark.parametrize("name", ["Kitty", "Bank", "Trump"])
def test_a_player_left_blank_is_read_as_any_other_whatever_the_name(name):
    assert games(f"Ann,{name},Ben,Cy\n1,,,2\n") == [f"Ann,{name},Ben,Cy: 1--2"]
    assert games(f"Ann,{name},Ben,Cy\n1,,-,2\n") == ["Ann,Ben,Cy: 1-2"]


def test_a_column_of_letters_alone_is_a_players_with_a_notice():
    assert '"Must" is read as a player' in notices(with_column("Must", "x", "", "x"), "assumed")


def test_the_column_of_the_looed_tells_a_loo_from_a_pass_where_both_are_blank():
    text = "Ann,Ben,Cy,Di,Looed\n1,,2,,Ben\n,1,1,1,\n3,,,,Cy & Di\n"
    assert games(text) == ["Ann,Ben,Cy,Di: 102- -111 3-00"]


@pytest.mark.parametrize(
    ("text", "column"),
    [(with_column("", 3, 3, 6), 6), (",Ann,Ben,Cy,Di\nH,1,0,2,-\nS,-,1,1,1\nD,3,-,0,-\n", 1)],
)
def test_a_full_column_with_no_heading_is_passed_over_if_the_tricks_add_up(text, column):
    assert games(text) == [FIRST_GAME]
    assert f"Column {column} has no heading" in notices(text, "passed_over")


def test_a_quoted_line_break_is_no_pair_of_ditto_marks():
    assert games('Ann,Notes,Ben,Cy\n1,"\n",0,2\n') == ["Ann,Ben,Cy: 102"]


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("Ann,Ben,Cy,Di\n1,2,-,0\n2,1,0,-\n", "Ann,Ben,Cy,Di: 12-0 210-"),
        ("Hand,Ann,Ben\n1,2,0\n0,0,3\n", "Hand,Ann,Ben: 120 003"),
        ("Atout,Ann,Ben,Cy\nD,1,0,2\n", "Ann,Ben,Cy: 102"),
        ("Ann,Ben,Cy,Di,Pot\n-,0,-,-,3\n", "Ann,Ben,Cy,Di: -0--"),
        ("Spiel,Ann,Ben,Cy\n1,1,0,2\n2,1,1,1\nSumme,2,1,3\n", "Ann,Ben,Cy: 102 111"),
        ("P,X,June\n1,0,2\n", "P,X,June: 102"),
        ("Max,Ann,Ben\n1,0,2\n", "Max,Ann,Ben: 102"),
        ("Dealer,May,Ben,Cy\nMay,3,,\n", "May,Ben,Cy: 3--"),
        ("Hand,Ann,Ben,Cy\n1,1,0,2\n2,,3,\n", "Ann,Ben,Cy: 102 -3-"),
        ("Dealer,Kitty,Ben,Cy\nKitty,1,0,2\nBen,1,0,2\nCy,1,0,2\n", "Kitty,Ben,Cy: 102 102 102"),
        ("Hand,Ann,Ben,Cy,Pot\n1,1,0,2,3\n2,,,,3\n3,,,,3\n", "Ann,Ben,Cy: 102"),
    ],
)
def test_names_and_tricks_that_look_like_something_else_are_names_and_tricks(text, game):
    assert games(text) == [game]


@pytest.mark.parametrize(
    "header",
    [
        "Ann,,Ben,,Cy,\nTricks,Chips,Tricks,Chips,Tricks,Chips",
        "Ann tricks,Ann chips,Ben tricks,Ben chips,Cy tricks,Cy chips",
    ],
)
def test_a_player_may_have_a_column_each_for_tricks_and_chips(header):
    text = f"{header}\n1,-2,0,-3,2,2\n"
    assert games(text) == ["Ann,Ben,Cy: 102"]
    assert games(text, cells="chips") == ["Ann,Ben,Cy: -2,-3,2"]


def test_someone_left_blank_where_passes_are_marked_is_away():
    text = with_column("Eve", "", "", "")
    assert games(text) == [FIRST_GAME]
    assert "Eve, which is read as away" in notices(text, "assumed")


def test_someone_left_blank_where_passes_are_blank_has_passed():
    text = "Ann,Ben,Cy,Di\n1,,2,\n,3,0,\n"
    assert games(text) == ["Ann,Ben,Cy,Di: 1-2- -30-"]
    assert "Di, which is read as passing" in notices(text, "assumed")


def test_a_later_evenings_passes_show_that_a_blank_is_away():
    text = "Date,Ann,Ben,Cy,Di\n2026-03-06,1,0,2,\n2026-03-20,1,-,1,1\n"
    assert games(text) == ["2026-03-06 Ann,Ben,Cy: 102", "2026-03-20 Ann,Ben,Cy,Di: 1-11"]


@pytest.mark.parametrize(
    ("plain", "mark"),
    [
        *(("-", mark) for mark in ("x", "X", "out", "n/a", "P", "0 (out)", "(pass)")),
        *(("0", mark) for mark in ("L", "LOO", "0 (loo)", "nil", "0*")),
        *(("2", mark) for mark in ("2*", "two", "2 tricks", "'2", "2 (flush)")),
    ],
)
def test_a_mark_reads_as_the_plain_score(plain, mark):
    assert games(FIRST.replace(f",{plain}", f",{mark}")) == [FIRST_GAME]


@pytest.mark.parametrize(
    ("text", "detail"),
    [
        (FIRST.replace("-", "x"), '"x" is read as a pass'),
        (FIRST.replace(",2", ",2*"), '"*" beside a score is passed over'),
        (FIRST.replace("1,0", "1,loo"), "Both 0 and loo"),
        ("Ann,Ben,Cy,Di\n" + "3,0,0,0\n" * 4, "Nobody passes"),
    ],
)
def test_a_mark_whose_meaning_is_assumed_gets_a_notice(text, detail):
    assert detail in notices(text, "assumed")


def test_a_plain_sheet_gets_no_notice():
    assert read(FIRST)[0].notices == ()


def test_a_mark_may_say_who_dealt_or_took_the_miss():
    [record] = read(f"{HEADER}1,1 (miss),0,2 D,-\n2,1m,1,1,D\n")
    assert record.moves == (Report((1, 0, 2, None), 2, 0), Report((1, 1, 1, None), 3, 0))


@pytest.mark.parametrize(
    "text",
    [
        with_column("Dealer", "C", "d.", ""),
        with_column("Deal", "Cy", "Di", "Ann"),
        with_column("Dealer's initial", "C", "D", "A"),
        with_column("Who dealt?", "Cy", "Di", "Ann"),
        with_column("D", "C", "D", "A"),
        with_column("Dealer", "CT", "", "").replace("Cy", "Cy Tan"),
        "First dealer: Cy\n" + FIRST,
        FIRST.replace("Cy", "Cy (dealer)"),
        f"{HEADER}1,1,0,2*,-\n2,-,1,1,1*\n3,3*,-,0,-\n",
    ],
)
def test_the_first_dealer_may_be_given_in_many_ways(text):
    assert read(text)[0].moves[0] == Report((1, 0, 2, None), 2)


@pytest.mark.parametrize("ditto", ['"', '""""', "〃", "”", "''", "ditto", "do", "as above"])
def test_a_ditto_mark_repeats_the_cell_above(ditto):
    text = f'Date,Ann,Ben,Cy,Notes\n2026-03-06,1,0,2,"wet, cold"\n{ditto},{ditto},1,1,{ditto}\n'
    assert games(text + f"{ditto},3,-,-,{ditto}\n") == ["2026-03-06 Ann,Ben,Cy: 102 111 3--"]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (FIRST.replace("0", "LOO").replace("-", "0"), "0 could be a loo or a pass"),
        (FIRST.replace("0", "X"), "a cross could be a loo or a pass"),
        (with_column("Looed", "Di", "", ""), '2: This row says that "Di" was looed'),
        (with_column("Dealer", "A", "", "").replace("Ben", "Al"), "could be Ann or Al"),
        (with_column("", 0, "", 0).replace(",0\n", ",\n", 1), '4: "0" is in column 6'),
        ("Ann,Ben,Cy,Di\n2,1,1,1\n2,3,0,0\n", "add up to 5"),
        (FIRST.replace("3,-,0", "3,net,0"), '4: "net" under "Ben"'),
        (FIRST.replace("3,3", "3,✓"), '4: "✓" under "Ann"'),
        ("Ann,Ben,Cy\n3,1,1\n2,3,0\n", "add up to 5, but under these rules a hand has 3"),
    ],
)
def test_a_cell_that_could_mean_two_things_gets_one_message(text, fault):
    assert fault in refusal(text)


def test_the_empty_cells_of_someone_who_may_have_come_late_get_a_notice():
    assert "empty cells of Eve" in notices(with_column("Eve", "", "", "0"), "assumed")


def test_words_beside_the_table_are_passed_over():
    text = with_column("", "", "close", "")
    assert games(text) == [FIRST_GAME]
    assert "Column 6 has no heading" in notices(text, "passed_over")


def test_a_row_has_one_dealer():
    assert "more than one player" in refusal(f"{HEADER}1,1 D,0,2 D,-\n")


def test_a_remark_beside_a_hands_number_is_not_lost_in_silence():
    assert "Give a dealer a column" in notices("Hand,Ann,Ben,Cy\n1 (B),2,1,0\n", "passed_over")

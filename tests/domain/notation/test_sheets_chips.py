"""Sheets of chips, running totals and money, and a row of chips below a sheet of tricks."""

import pytest

from lanterloo.domain import Refusal, audit
from tests.domain.notation.sheet_samples import FIRST, HEADER, games, notices, read, refusal

CHIPS = HEADER + "1,-2,-3,2,0\n2,0,1,-2,1\n3,3,0,-1,0\n"
TOTALS_SO_FAR = "1,28,27,32,30\n2,28,28,30,31\n3,31,28,29,31\n"
RUNNING = HEADER + "Start,30,30,30,30\n" + TOTALS_SO_FAR
TALLIES = "Ann,Ben,Cy,Di: -2,-3,2,0 0,1,-2,1 3,0,-1,0"


@pytest.mark.parametrize(
    "text",
    [
        CHIPS,
        CHIPS.replace("-", "\u2212").replace(",2", ",+2"),
        CHIPS.replace("-3", "(3)").replace(",0,", ",,"),
        CHIPS.replace("-3", "-3 (loo)").replace(",0,", ",-,"),
        CHIPS.replace("-3", "3 (lost)").replace(",2", ",won 2").replace("-1", "1 down"),
        CHIPS.replace(",0,", ",nil,"),
        CHIPS + "4,-,-,-,-\n5,,,,\n",
        CHIPS + "Total,1,-2,-1,1\nTimes looed,0,1,1,0\n",
        CHIPS + ",1,-2,-1,1\n",
        CHIPS + "Biscuits,1,0,0,0\n",
        "Ann,Ben,Cy,Di,Pot\n-2,-3,2,0,3\n0,1,-2,1,3\n3,0,-1,0,1\n",
    ],
)
def test_each_row_of_chips_is_a_tally(text):
    assert games(text, cells="chips") == [TALLIES]


def test_the_tallies_give_the_nets_and_the_pool():
    state = audit(read(CHIPS, cells="chips")[0]).state
    assert (state.net, state.pool) == ((1, -2, -1, 1), 1)


def test_a_hand_that_happens_to_equal_the_sums_above_it_is_a_hand():
    text = "Ann,Ben,Cy\n1,-1,0\n1,-1,0\n2,-2,0\n1,0,-1\n"
    assert games(text, cells="chips") == ["Ann,Ben,Cy: 1,-1,0 1,-1,0 2,-2,0 1,0,-1"]


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        (RUNNING, {}),
        (RUNNING.replace("Start", "Chips"), {}),
        (RUNNING.replace("Start", "0"), {}),
        (RUNNING.replace("Start", ""), {}),
        (RUNNING.replace("2,28,28", "2,,28"), {}),
        (RUNNING + "Total,31,28,29,31\nWon/lost,1,-2,-1,1\n", {}),
        (RUNNING + ",1,-2,-1,1\n", {}),
        (HEADER + "\n".join(reversed(RUNNING.split()[1:])), {}),
        (HEADER + TOTALS_SO_FAR, {"starting_chips": 30}),
        (HEADER + "1,-2,-3,2,0\n2,-2,-2,0,1\n3,1,-2,-1,1\n", {}),
    ],
)
def test_running_totals_give_what_each_row_won(text, settings):
    assert games(text, cells="running", **settings) == [TALLIES]


@pytest.mark.parametrize("totals", ["Total,8,21,30", "Total,8", "Net,-2"])
def test_running_totals_may_start_unlevel_and_be_repeated_at_the_foot(totals):
    text = f"Hand,Ann,Ben,Cy\nStart,10,20,30\n1,9,21,30\n2,8,21,30\n{totals}\n"
    assert games(text, cells="running") == ["Ann,Ben,Cy: -1,1,0 -1,0,0"]
    assert not notices(text, "chips_differ", cells="running")


def test_a_level_start_is_the_games_starting_chips():
    assert read(RUNNING, cells="running")[0].table.starting_chips == 30


@pytest.mark.parametrize(
    ("rows", "reading"),
    [
        ("2026-03-20,1,24,37,29\n,2,25,36,29\n", "go on"),
        ("2026-03-20,1,31,29,30\n,2,32,28,30\n", "start again"),
        ("2026-03-20,Start,10,10,10\n,1,11,9,10\n,2,12,8,10\n", None),
    ],
)
def test_a_later_evenings_totals_go_on_or_start_again(rows, reading):
    text = "Date,Hand,Ann,Ben,Cy\n2026-03-06,Start,30,30,30\n,1,23,38,29\n" + rows
    assert games(text, cells="running") == [
        "2026-03-06 Ann,Ben,Cy: -7,8,-1",
        "2026-03-20 Ann,Ben,Cy: 1,-1,0 1,-1,0",
    ]
    said = notices(text, "assumed", cells="running")
    assert reading in said if reading else not said


@pytest.mark.parametrize(
    "row",
    [
        "-£1.20;£1.20;£0.00",
        "-1,20 €;1,20 €;- €",
        "($1.20);$1.20;$-",
        "£-1.20;120p;0",
        "-1.2;1.2000000000000002;0",
    ],
)
def test_money_is_read_in_chips(row):
    assert games(f"Ann;Ben;Cy\n{row}", cells="chips", chip="0.05") == ["Ann,Ben,Cy: -24,24,0"]


def test_a_row_may_be_a_whole_evening_without_those_who_have_no_figure():
    text = "Date,Ann,Ben,Cy,Di\n2026-03-06,1,2,-3,0\n2026-03-13,no game\n2026-03-20,2,-1,-1,\n"
    assert games(text, cells="chips") == [
        "2026-03-06 Ann,Ben,Cy,Di: 1,2,-3,0",
        "2026-03-20 Ann,Ben,Cy: 2,-1,-1",
    ]
    assert "Di, which is read as away" in notices(text, "assumed", cells="chips")
    assert "no game" in notices(text, "passed_over", cells="chips")


@pytest.mark.parametrize(
    ("text", "options", "fault"),
    [
        (CHIPS, {}, "1: These figures are chips, not tricks: give cells=chips"),
        (RUNNING, {}, "cells=running"),
        ("Ann,Ben,Cy\n-£1.20,£1.20,£0.00\n", {}, "money, not tricks: give cells="),
        (FIRST, {"cells": "chips"}, "leave out cells=chips"),
        (RUNNING, {"cells": "chips"}, "give cells=running"),
        (HEADER + TOTALS_SO_FAR, {"cells": "running"}, "a row labelled Start"),
        (CHIPS.replace("3,3", "3,9"), {"cells": "chips"}, "4: The players win 8 chips more"),
        (CHIPS.replace("-3", "lots"), {"cells": "chips"}, '2: Under "Ben", "lots"'),
        ("Ann,Ben,Cy\n-0.4,0.4,0\n-0.1,0.1,0\n", {"cells": "chips"}, "chip=0.10"),
        ("Ann,Ben,Cy\n-0.45,0.45,0\n", {"cells": "chips", "chip": "0.1"}, "not a whole number"),
        ("Ann;Ben;Cy\n-1,200;1,200;0\n", {"cells": "chips", "chip": "0.1"}, "1.2 or"),
    ],
)
def test_figures_that_cannot_be_what_was_said_get_one_message(text, options, fault):
    assert fault in refusal(text, **options).replace("-1.2", "1.2")


@pytest.mark.parametrize("chip", ["0", "-1", "NaN", "1e30"])
def test_a_chip_has_a_sensible_worth(chip):
    with pytest.raises(Refusal, match="chip's worth"):
        read(CHIPS, cells="chips", chip=chip)


def row_of_chips(label, start=0, slips=(0, 0, 0, 0)):
    net = audit(read(FIRST)[0]).state.net
    figures = (start + chips + slip for chips, slip in zip(net, slips, strict=True))
    return f"{label},{','.join(map(str, figures))}\n"


@pytest.mark.parametrize(("label", "start"), [("Net", 0), ("Total", 0), ("Chips left", 20)])
def test_a_sheets_own_chips_get_no_notice_if_they_are_right(label, start):
    assert read(FIRST + row_of_chips(label, start))[0].notices == ()


def test_one_players_chips_alone_show_no_difference_from_an_unknown_start():
    assert read(FIRST + "Chips,25\n")[0].notices == ()


@pytest.mark.parametrize("start", [0, 20])
def test_a_sheets_own_chips_get_a_notice_that_names_those_who_differ(start):
    detail = notices(FIRST + row_of_chips("Chips", start, (0, 1, 0, -1)), "chips_differ")
    assert [name for name in ("Ann", "Ben", "Cy", "Di") if f"{name} has" in detail] == ["Ben", "Di"]


@pytest.mark.parametrize("label", ["Total", ""])
def test_totals_of_chips_are_checked_against_their_rows(label):
    text = f"{CHIPS}{label},1,-2,-1,2\n"
    assert games(text, cells="chips") == [TALLIES]
    assert notices(text, "chips_differ", cells="chips").endswith(": Di has 1, not 2.")


def test_a_row_of_starting_chips_begins_a_game():
    text = "Hand,Ann,Ben,Cy\n" + "Start,9,9,9\n,8,10,9\n" * 2
    assert games(text, cells="running") == ["Ann,Ben,Cy: -1,1,0"] * 2


@pytest.mark.parametrize(
    ("rows", "cells", "is_a_player"),
    [
        ("1,1,0,-2", "chips", True),
        ("-1,-1,0,2", "chips", False),
        ("-3,1,0,0\n1,0,0,1", "chips", True),
        ("-3,1,0,2\n1,1,0,0", "chips", False),
        ("-3,1,0,0\n1,1,0,2", "chips", False),
        ("-3,1,0,2\n1,0,0,-1", "chips", False),
        ("-3,1,0,3\n1,0,0,5", "chips", False),
        ("9,9,9,9\n8,9,9,10", "running", True),
        ("9,9,9,0\n8,9,9,1", "running", False),
    ],
)
def test_a_column_headed_kitty_is_a_players_unless_it_could_be_the_pool(rows, cells, is_a_player):
    [game] = games(f"Ann,Ben,Cy,Kitty\n{rows}", cells=cells)
    assert game.startswith("Ann,Ben,Cy,Kitty:" if is_a_player else "Ann,Ben,Cy:")


def test_a_kitty_who_loses_a_later_evening_is_a_player():
    text = "Date,Ann,Ben,Cy,Kitty\n2026-03-06,-4,0,0,4\n2026-03-20,1,0,0,-1\n"
    assert games(text, cells="chips")[1] == "2026-03-20 Ann,Ben,Cy,Kitty: 1,0,0,-1"


def test_a_row_of_chips_with_no_number_below_numbered_ones_gets_a_notice():
    assert "not a footer" in notices(CHIPS + ",0,0,1,0\n", "assumed", cells="chips")

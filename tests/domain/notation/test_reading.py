from dataclasses import replace
from datetime import date

import pytest

from lanterloo.domain import Player, audit, rule_set
from lanterloo.domain.moves import Deal, Declare, Dispute, Exchange, Leave, Play, Report, Turn
from lanterloo.domain.notation import read_record
from tests.domain.notation.samples import CROWN, game


def test_a_deal_is_one_move_and_each_card_of_a_trick_is_one():
    record = read_record(CROWN)
    assert record.moves[0] == Deal(3, (("AH", "9C", "4D"), None, None, None), None, "7H")
    assert record.moves[5:8] == (Play(0, "AH"), Play(2, "2H"), Play(3, "5S"))
    assert record.moves[11:] == (Play(2, "QD"), Play(3, "8H"), Play(0, "4D"))
    assert record.lines == (7, 10, 11, 12, 13, 14, 14, 14, 15, 16, 17, 18, 18, 18)


def test_a_finding_is_placed_by_position_and_line():
    [finding] = audit(read_record(CROWN)).findings
    assert (finding.event.position, finding.event.line) == (8, 14)
    assert (finding.proved_by.position, finding.proved_by.line) == (13, 18)


@pytest.mark.parametrize("change", [str.upper, str.lower, str.title, str.swapcase])
def test_letter_case_does_not_matter(change):
    record, clean = read_record(change(CROWN)), read_record(CROWN)
    assert (record.table.rules, record.moves) == (clean.table.rules, clean.moves)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "  \n\n\t"),
        ("\n", '  # a remark, with a colon: and a " too\n'),
        (" ", "\u00a0"),
        (" ", "\t "),
        (": ", ":"),
        (": ", " : "),
        ("# Friday", "\ufeff# Friday"),
        ("# Friday at the Crown", "```text"),
        ("\ndeal", "-----\ndeal"),
        ("AH 2H 5S", "A♥, 2♡, 5♠"),
        ("AH 2H 5S", "a♥\ufe0f2❤\ufe0f 5 ♠\ufe0f"),
        ("AH 2H 5S", "AH,2H,5S."),
        ("stand", "stands"),
        ("stand", "plays"),
        ("stand", "Stands."),
        ("pass", "passes"),
        ("pass", "folds"),
        ("miss", "takes the miss"),
        ("miss", "widow"),
        ("miss", "Takes  the Widow"),
        ("turn-up", "trump"),
        ("turn-up", "Turn up"),
        ("turn-up", "turn\u2011up"),
        ("deal:", "dealer:"),
        ("Ann: 9C", "Ann: plays 9C"),
        ("Ann: 9C", "ann: leads 9c"),
        ("Ann", "\u201cAnn\u201d"),
        ("Ben", '"Ben\u201d'),
        ("date: 2026-03-06", "Played on: Fri 6th March 2026"),
        ("Di\ndate", "Di,\ndate"),
        ("rules: classic\nplayers: Ann, Ben, Cy, Di", "players: Ann, Ben, Cy, Di\nrules: classic"),
        ("turn-up: 7H\nAnn: holds AH 9C 4D", "Ann: has AH 9C 4D\nturn-up: 7H"),
        ("Ann: holds AH 9C 4D\nAnn: stand", "Ann: stand\nAnn: holds AH 9C 4D"),
    ],
)
def test_what_people_type_reads_as_the_clean_form(clean, typed):
    assert clean in CROWN
    assert read_record(CROWN.replace(clean, typed)) == read_record(CROWN)


@pytest.mark.parametrize(
    "rules",
    [
        "five-card-miss, loo=pool, hold_pool=true, loo_cap=1000",
        "Five Card Miss loo = Pool hold pool=yes loo-cap=1,000",
        "five_card_miss, loo: pool, Hold Pool: TRUE, loo_cap: 1000,",
    ],
)
def test_options_follow_the_preset(rules):
    expected = rule_set("five-card-miss", loo="pool", hold_pool=True, loo_cap=1000)
    assert read_record(game(rules=rules)).table.rules == expected


@pytest.mark.parametrize(
    "title",
    [
        "Friday at the Crown",
        "Loo night: 7:30, upstairs",
        "Results",
        "Round #3",
        "Pool night",
        "Public house league",
        "Final: the second leg",
    ],
)
def test_words_above_the_header_are_the_title(title):
    clean = read_record(CROWN)
    assert read_record(f"{title}\n\n{CROWN}") == replace(
        clean, table=replace(clean.table, title=title)
    )


def test_a_comment_is_never_a_title():
    assert read_record(CROWN).table.title is None


def test_a_title_line_outranks_words_above_the_header():
    assert read_record("Scores\n" + game("title: The final")).table.title == "The final"


def test_a_curled_apostrophe_is_the_same_name():
    record = read_record(game("deal: o\u2019neill", players="Ann, O'Neill, Mary  Ann"))
    assert record.moves == (Deal(1),)
    assert record.table.players[2] == Player("Mary Ann")


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("deal", Deal()),
        ("deal:", Deal()),
        ("deal\ntrump: none", Deal()),
        ("deal\nwidow: 10h th ??", Deal(miss=("TH", "TH", "??"))),
        ("Ann: plays", Declare(0, "stand")),
        ("Ann: plays 10♦", Play(0, "TD")),
        ("Di: defends", Declare(3, "defend")),
        ("Ann: stands pat", Exchange(0)),
        ("Ann: discards nothing", Exchange(0)),
        ("Ann: discards 4D", Exchange(0, ("4D",))),
        ("Ann: discards 4D, 5D and draws KS, 2C", Exchange(0, ("4D", "5D"), ("KS", "2C"))),
        ("Ann: draws KS", Exchange(0, ("??",), ("KS",))),
        ("Ann: draws 2", Exchange(0, ("??", "??"), ("??", "??"))),
        ("Ben: leaves", Leave(1)),
        ("report: 2 - 1 0", Report((2, None, 1, 0))),
        ("report: 2, \u2013, 1, 0, dealer=di", Report((2, None, 1, 0), dealer=3)),
        ("report: Di 0, Ben pass, Ann: 2, Cy 1", Report((2, None, 1, 0))),
        ("dispute: note=he led: twice, I think", Dispute(note="he led: twice, I think")),
    ],
)
def test_each_way_of_writing_a_move(line, move):
    assert read_record(game(line)).moves == (move,)


def test_a_trump_after_a_trick_is_the_late_trump_and_decides_who_leads():
    text = game(
        "deal: Di", "trick: AH 2H 3H 5S", "trump: 9S", "trick: KS 2S 3S 4S", rules="classic"
    )
    record = read_record(text)
    assert record.moves[5:7] == (Turn("9S"), Play(3, "KS"))
    assert audit(record).error is None


def test_a_dealers_needless_stand_does_not_lose_the_game():
    passed = ("deal: Di", "trump: 2C", "Ann: pass", "Ben: pass", "Cy: pass", "Di: stand")
    played = ("deal", "trump: 2C", "Ben: pass", "Cy: stand", "Di: pass", "Ann: stand")
    record = read_record(game(*passed, *played, "trick: AH 2H"))
    assert record.moves[-2:] == (Play(2, "AH"), Play(0, "2H"))


def test_single_cards_may_finish_a_short_trick():
    assert read_record(CROWN.replace("AH 2H 5S", "AH 2H\nDi: 5S")) == read_record(CROWN)


@pytest.mark.parametrize(
    ("lines", "code", "line"),
    [
        (["trick: AH 2H 5S"], "wrong_phase", 4),
        (["deal", "trump: 2C", "Cy: stand", "trick: AH 2H"], "wrong_phase", 7),
        (["deal", "trump: 2C", "Ann: stand", "trick: AH 2H"], "out_of_turn", 6),
        (["deal", "Cy: stand", "trick: AH 2H", "join: Eve", "Eve: pass"], "invalid_deal", 4),
        (["seat 9: stand"], "wrong_phase", 4),
    ],
)
def test_a_move_that_cannot_be_followed_is_invalid_and_keeps_the_hands_before(lines, code, line):
    verdict = audit(read_record(game("report: 2 - 1 0", *lines)))
    assert (verdict.error.refusal.code, verdict.error.event.line) == (code, line)
    assert verdict.settlements[1].tricks == (2, 0, 1, 0)


def test_retracting_a_join_frees_its_seat():
    record = read_record(game("join: Eve", "retract: to=1", "join: Fay", "leave: Fay"))
    assert record.moves[-1] == Leave(4)


@pytest.mark.parametrize(
    "spelling",
    [
        *("2026-03-25", "2026.3.25", "25/3/2026", "03-25-2026", "3/25/26", "25 Mar 26"),
        *("Wed, 25 Mar 2026", "the 25th of March, 2026", "Mar. 25, 2026", "2026 March 25"),
        *("25mar2026", "2026-03-25 00:00:00", "3/25/2026 7:30 PM", "2026-03-25T19:30:00+01:00"),
    ],
)
def test_a_date_that_can_be_only_one_day_is_read(spelling):
    assert read_record(game(f"date: {spelling}")).table.played_on == date(2026, 3, 25)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("Ann: stand", "\u2018Ann\u2019: stand"),
        ("Ann, Ben", "\u2018Ann\u2019, \u2018Ben\u2019"),
        ("Cy: miss", "Cy: takes the dummy"),
        ("Ann: 9C", "Ann: led 9C"),
        ("pool: 9", "pool: 9 chips"),
        ("rules: classic", "rules: classic; stake=3"),
    ],
)
def test_more_ways_that_people_write_the_same_thing(clean, typed):
    assert clean in CROWN
    assert read_record(CROWN.replace(clean, typed)) == read_record(CROWN)

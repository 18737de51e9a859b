"""Headers as people type them on a phone, and where one game of a file ends."""

from datetime import date

import pytest

from lanterloo.domain import audit, rule_set
from lanterloo.domain.notation import read_record, read_records
from tests.domain.notation.samples import faults, game

DAY = date(2026, 3, 6)
REPORT = "report: 1 2 - 0"


def names(text):
    return [player.name for player in read_record(text).table.players]


def tables(*lines):
    return [record.table for record in read_records("\n".join(lines).splitlines())]


@pytest.mark.parametrize(
    ("top", "title", "day", "pool", "stake"),
    [
        ("Friday 6 March 2026", None, DAY, 0, 3),
        ("Fri 6th March 2026.", None, DAY, 0, 3),
        ("2026-03-06", None, DAY, 0, 3),
        ("6. March 2026", None, DAY, 0, 3),
        ("March 6, 2026, 7:30 pm", None, DAY, 0, 3),
        ("*6 March 2026*", None, DAY, 0, 3),
        ("Pot 6", None, None, 6, 3),
        ("Pot: 6.", None, None, 6, 3),
        ("pool 6", None, None, 6, 3),
        ("Kitty = 6 chips", None, None, 6, 3),
        ("6 in the pot", None, None, 6, 3),
        ("Pot is 1,000", None, None, 1000, 3),
        ("Pot was 6 from last week", None, None, 6, 3),
        ("Stake is 5 a hand", None, None, 0, 5),
        ("Loo night pot 6", "Loo night", None, 6, 3),
        ("Friday: pot 6", "Friday", None, 6, 3),
        ("Starting pot 6", None, None, 6, 3),
        ("Pot six", None, None, 6, 3),
        ("Pot - 6", None, None, 6, 3),
        ("Pot: 6 (from last week)", None, None, 6, 3),
        ("Carried over 6", None, None, 6, 3),
        ("(6 March 2026)", None, DAY, 0, 3),
        ("Played 6 March 2026:", None, DAY, 0, 3),
        ("Date: 6 March 2026, pot 6", None, DAY, 6, 3),
        ("Pool: 6, stake: 5", None, None, 6, 5),
        ("The Plough, pot 6, week 3", "The Plough, week 3", None, 6, 3),
        ("Loo, 2026/3/6, pot 6", "Loo, 2026/3/6", DAY, 6, 3),
        ("Stake 5", None, None, 0, 5),
        ("stakes: 5 chips", None, None, 0, 5),
        ("5 chip stake", None, None, 0, 5),
        ("Pot 6 stake 5", None, None, 6, 5),
        ("6 March 2026 pot 6", None, DAY, 6, 3),
        ("6 March 2026, pot 6, stake 5", None, DAY, 6, 5),
        ("The Plough - pot 6", "The Plough", None, 6, 3),
        ("The Plough (stake 5)", "The Plough", None, 0, 5),
        ("The Plough, 6 March 2026", "The Plough, 6 March 2026", DAY, 0, 3),
        ("The Plough\n6 March 2026\nPot 6", "The Plough", DAY, 6, 3),
        ("6 March 2026\nThe Plough\n\nPot 6", "The Plough", DAY, 6, 3),
    ],
)
def test_a_date_pot_or_stake_on_top_is_no_title(top, title, day, pool, stake):
    record = read_record(f"{top}\n{game(REPORT)}")
    table = record.table
    assert (table.title, table.played_on, table.pool, table.rules.stake) == (
        title,
        day,
        pool,
        stake,
    )
    assert {notice.code for notice in record.notices} == {"assumed"}


@pytest.mark.parametrize(
    "title",
    [
        *("Pot luck", "Hand 1", "Round 3", "Ace of Spades", "Great deals", "Players cup"),
        *("Date night", "Trick or treat", "Rules of engagement", "Tally ho", "March 2026", "2026"),
        *("- Friday -", "1. Liga", "Count me in", "3 card loo", "All in", "As written", "Week 5"),
    ],
)
def test_other_words_on_top_are_the_title_of_any_game(title):
    record = read_record(f"{title}\n{game(REPORT)}")
    assert (record.table.title, record.notices) == (title, ())


@pytest.mark.parametrize(
    "title",
    [
        "High Stakes 2",
        "Division 1 Pool 2",
        "Pot 6-9",
        "Loo 5",
        "The Plough, 03/04/2026",
        "Cup, 6 March",
    ],
)
def test_a_title_that_may_hide_chips_or_a_date_has_a_notice(title):
    record = read_record(f"{title}\n{game()}")
    assert (record.table.title, record.table.played_on) == (title, None)
    assert [notice.line for notice in record.notices] == [1]


@pytest.mark.parametrize(
    ("top", "header", "cause"),
    [
        ("03/04/2026", "", "could be 4 March 2026 or 3 April 2026"),
        ("6 March", "", "has no year"),
        ("Monday 6 March 2026", "", "another day of the week"),
        ("6 March 2026", "date: 2026-03-13", "date: line already"),
        ("Pot 6", "pool: 9", "pool: line already"),
        ("Pot £6", "", "scored in chips"),
        ("10p stake", "", "scored in chips"),
        ("Pot 3 each", "", "altogether"),
        ("Stake 0", "", "stake must be"),
    ],
)
def test_a_top_line_that_is_unclear_is_one_fault(top, header, cause):
    [fault] = faults(f"{top}\n{game(header)}")
    assert cause in fault.cause


@pytest.mark.parametrize("top", ["6 March", "06/03/2026", "6 March 2026"])
def test_a_date_line_settles_a_vague_date_on_top(top):
    table = read_record(f"{top}\n{game('date: 2026-03-06')}").table
    assert (table.title, table.played_on) == (None, DAY)


def test_a_loo_is_read_beside_a_stake():
    table = read_record("Stake 2, loo 6\n" + game()).table
    assert (table.title, table.rules) == (None, rule_set(stake=2, loo=6))


@pytest.mark.parametrize("name", ["Cy*", "Cy + Di", "Cyril. Di", "dealer Cy"])
def test_a_name_that_may_be_more_than_a_name_has_a_notice(name):
    [notice] = read_record(game(players=f"Ann, Ben, {name}")).notices
    assert f'"{name}"' in notice.detail


def test_two_stakes_are_refused():
    [fault] = faults("Stake 5\n" + game(rules="classic, stake=4"))
    assert "another stake" in fault.cause


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("rules: 3 card loo", rule_set("three-card")),
        ("Rules: Three card Loo.", rule_set("three-card")),
        ("rules 3-card", rule_set("three-card")),
        ("Rules - 3card loo", rule_set("three-card")),
        ("3 card loo", rule_set("three-card")),
        ("rules: 5 card loo", rule_set("five-card")),
        ("rules: 5 card miss", rule_set("five-card-miss")),
        ("rules: 3 card loo with a miss", rule_set("three-card")),
        ("rules: 3 card loo (stake 5)", rule_set(stake=5)),
        ("rules: Irish loo", rule_set("irish")),
        ("Game: Irish loo", rule_set("irish")),
        ("Irish loo - 6 March 2026", rule_set("irish")),
        ("rules: Irish loo, pot 6", rule_set("irish")),
        ("rules: Pam loo", rule_set("pam-loo")),
        ("rules: unlimited 3 card loo", rule_set("unlimited")),
        ("rules: 3 card loo, stake 5.", rule_set("three-card", stake=5)),
        ("rules: 3 card loo=pool", rule_set("three-card", loo="pool")),
        ("rules: 3 card loo, loo cap 20, loo pool", rule_set(loo="pool", loo_cap=20)),
    ],
)
def test_rules(line, rules):
    assert read_record(f"{line}\nplayers: Ann, Ben, Cy").table.rules == rules


@pytest.mark.parametrize(
    "line",
    [
        *(
            "players: Ann, Ben, Cy, Di.",
            "players: Ann, Ben, Cy and Di",
            "players Ann, Ben, Cy & Di",
        ),
        *("players: Ann, Ben, Cy, and Di.", "players: Ann and Ben and Cy and Di"),
        *(
            "Players - Ann; Ben; Cy; Di",
            "players: Ann. Ben. Cy. Di.",
            "players: Ann / Ben / Cy / Di",
        ),
        *("Players (clockwise): Ann, Ben, Cy, Di", "players: Ann, Ben, Cy, Di (clockwise)"),
        *("• players: 1. Ann, 2. Ben, 3. Cy, 4. Di", 'players: Ann, Ben, Cy, "Di".'),
        *("players: Ann, Ben, Cy, Di!", "players: Ann, Ben, Cy, Di ."),
        *("players: Ann., Ben., Cy., Di.", "players: Ann, Ben, Cy, Di..."),
        *("Players:\nAnn\nBen\nCy\nDi.", "Players\n1. Ann\n2. Ben\n3. Cy\n4. Di\nPot 6"),
        *("Players:\nAnn, Ben, Cy, Di", "4 players: Ann, Ben, Cy, Di"),
    ],
)
def test_players(line):
    assert names(f"rules: classic\n{line}") == ["Ann", "Ben", "Cy", "Di"]


@pytest.mark.parametrize(
    ("players", "move", "last"),
    [
        ("Ann, Ben, Sam Jr.", "", "Sam Jr."),
        ("Ann, Ben, J.R.", "", "J.R."),
        ("Ann, Tom A., Tom B.", "", "Tom B."),
        ("Ann, Tom A, Tom B.", "report: Ann 1, Tom B 2", "Tom B"),
        ("Ann, Ben, Cy.", "report: Ann 1, Cy. 2", "Cy."),
        ("Ann, Ben, Cy.", "deal: Cy.", "Cy"),
        ('Ann, Ben, "Cy."', "", "Cy."),
        ("Ann, Tom, Tom (D)", "", "Tom (D)"),
        ("Ann, Ben, Cy (scorer)", "", "Cy (scorer)"),
        ("Ann, Ben, Jo Deal", "", "Jo Deal"),
        ("Jo, Ben, Jo Deal", "", "Jo Deal"),
    ],
)
def test_a_mark_that_belongs_to_a_name_stays(players, move, last):
    assert names(game(move, players=players))[2:] == [last]


@pytest.mark.parametrize(
    "header",
    [
        game(players="Ann, Ben, Cy (dealer), Di"),
        game(players="Ann, Ben, Cy(Dealer) and Di."),
        game(players="Ann, Ben, Cy (deals first), Di"),
        game(players="Ann, Ben, Cy - dealer, Di"),
        game(players="Ann, Ben, Cy dealer, Di"),
        game(players="Ann, Ben, Cy [dealer], Di"),
        game(players="Ann, Ben, Cy (D), Di"),
        game(players="Ann, Ben, Cy (dlr), Di"),
        game(players="\n- Ann\n- Ben\n- Cy (dealer)\n- Di"),
        game(players="\nAnn\nBen\nCy\nDi\nCy deals"),
        game(players="Ann, Ben, Cy (deal), Di"),
        game(players="Ann, Ben, Cy, Di (Cy deals)"),
        game(players="Ann, Ben, Cy, Di. Dealer: Cy."),
        game(players="Ann, Ben, Cy, Di, dealer Cy"),
        game("dealer: Cy", "date: 2026-03-06"),
        game("Cy deals", "pool: 0"),
        game(rules="three-card\ndealer: Cy"),
        game(rules="three-card\nCy deals"),
        "Dealer: Cy\n\n" + game(),
        "Cy deals first.\n" + game(),
    ],
)
@pytest.mark.parametrize("hand", [REPORT, "deal\ntrumps: 2H", "Hand 1\ntrumps: 2H"])
def test_a_dealer_named_in_the_header_deals_first(header, hand):
    record = read_record(f"{header}\n{hand}")
    assert [player.name for player in record.table.players] == ["Ann", "Ben", "Cy", "Di"]
    assert (record.table.title, audit(record).dealers) == (None, {1: 2})


@pytest.mark.parametrize(
    ("players", "cause"),
    [("Mary Ann Ben and Cy", "commas between"), ("Ann, Ben, Cy, (dealer)", "after a name")],
)
def test_a_list_of_players_that_is_unclear_is_one_fault(players, cause):
    [fault] = faults(game(players=players))
    assert cause in fault.cause


def test_a_preset_alone_may_follow_the_players():
    record = read_record(f"players: Ann, Ben, Cy, Di\nIrish loo\n{REPORT}")
    assert (record.table.rules, len(record.moves)) == (rule_set("irish"), 1)


def test_two_presets_on_the_top_line_are_not_taken_for_the_rules():
    [fault] = faults("3 card loo, unlimited\nplayers: Ann, Ben, Cy")
    assert "no rules: line" in fault.cause


def test_a_dealer_in_the_header_is_no_deal():
    assert read_record(game(players="Ann, Ben (dealer), Cy")).moves == ()


def test_two_dealers_are_refused():
    [fault] = faults(game("deal: Ann", players="Ann, Ben (dealer), Cy"))
    assert "Ben is named as this hand's dealer already" in fault.cause


def test_only_the_fields_that_the_header_gives_are_stated():
    assert read_record("Final\n" + game("public: no", "tags: cup, Division 1.")).stated == {
        *("rules", "players", "title", "public", "tags")
    }


def test_tags_are_listed_with_commas():
    assert read_record(game('tags: cup, "a, b", Division 1.')).table.tags == (
        "cup",
        "a, b",
        "Division 1",
    )
    assert "at most 50" in faults(game("tags: " + "x" * 51))[0].cause


@pytest.mark.parametrize("moves", ["", REPORT, "Di deals\nclubs trumps\nall in\n\nah 2h 3h 4h"])
@pytest.mark.parametrize(
    "second",
    [
        "date: 2026-03-06\npool: 9\n" + game(),
        "6 March 2026\nPot 9\n" + game(),
        "pool: 9\nplayers: Ann, Ben, Cy\nrules: three-card\ndate: 2026-03-06",
        "Week 2\n\n6 March 2026\n\npool: 9\n" + game(),
        "6 March 2026, pot 9\nDi deals\n" + game(),
    ],
)
def test_a_game_does_not_take_the_next_ones_header(moves, second):
    first, last = tables(game(moves), "", second)
    assert (first.played_on, first.pool, first.title) == (None, 0, None)
    assert (last.played_on, last.pool) == (DAY, 9)


def test_a_line_that_a_game_with_no_moves_has_already_begins_the_next():
    first, last = tables("title: One", game(), "title: Two", "pool: 9", game())
    assert (first.title, first.pool, last.title, last.pool) == ("One", 0, "Two", 9)


def test_a_line_between_two_headers_goes_to_the_first_with_a_notice():
    first, last = read_records(game("pool: 9", game()).splitlines())
    assert (first.table.pool, last.table.pool) == (9, 0)
    assert [(notice.code, notice.line) for notice in first.notices] == [("assumed", 3)]


def test_a_move_with_no_keyword_is_not_the_next_games_title():
    first, last = read_records(game("", "Ann 2, Ben 1", "", game()).splitlines())
    assert (len(first.moves), last.table.title) == (1, None)


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("title", ["Ben leaves", "All in", "Hearts", "Ann wins"])
def test_words_between_games_are_a_title_though_they_read_as_a_move(title, gap):
    first, last = read_records(game(REPORT, "", title + gap, game()).splitlines())
    assert (len(first.moves), last.table.title) == (1, title)
    assert [(notice.code, notice.line) for notice in last.notices] == [("assumed", 5)]


@pytest.mark.parametrize("lines", ["Ben leaves\n", "\nBen: leaves", "\nBen leaves\nclose"])
def test_a_move_at_the_end_of_a_game_stays_in_it(lines):
    first, last = read_records(game(REPORT, lines, game()).splitlines())
    assert (first.moves[1].type, last.table.title) == ("leave", None)

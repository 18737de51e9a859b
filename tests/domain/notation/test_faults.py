import pytest

from lanterloo.domain import Refusal
from lanterloo.domain.notation import Unreadable, read_record
from tests.domain.notation.samples import CROWN, faults, game


@pytest.mark.parametrize(
    ("clean", "typed", "line", "cause"),
    [
        ("classic", "clasic", 2, "Did you mean classic?"),
        ("classic", "classic, lou=pool", 2, "Did you mean loo?"),
        ("classic", "classic, payout=per_trik", 2, "Did you mean per_trick?"),
        ("classic", "classic, stake=0", 2, "stake must be a whole number from 1"),
        ("classic", "classic, stake=3, stake=4", 2, "stake is given twice"),
        ("classic", "classic, blaze", 2, "give each option a value"),
        ("classic", "classic, blaze=yes", 2, "blaze needs flush"),
        ("classic", "loo=pool", 2, "begin with a preset"),
        ("rules: classic\n", "", 2, "no rules: line"),
        ("players: Ann, Ben, Cy, Di\n", "", 2, "no players: line"),
        ("# Friday at the Crown", "pol: 3", 1, "Did you mean pool?"),
        ("# Friday at the Crown", "payout: chalks", 1, "goes on the rules: line"),
        ("# Friday at the Crown", "day: 2026-03-06", 1, 'put "title:" before it'),
        ("# Friday at the Crown", "chips: 50", 1, "neither a keyword nor a player"),
        ("# Friday at the Crown", "Ann: stand", 1, "neither a keyword nor a player"),
        ("# Friday at the Crown", "Ann: takes the miss", 1, "belongs below the header"),
        ("Ben, Cy", "Ben and Cy", 3, "Put commas between"),
        ("classic\n", "classic\ntitel: Friday\n", 3, "Did you mean title?"),
        ("Ann, Ben, Cy, Di", "Ann Ben Cy Di", 3, "commas between"),
        ("Ann, Ben, Cy, Di", "Ann, Ben", 3, "three players or more"),
        ("Cy, Di", "Cy, Di, ANN", 3, "ANN is listed twice"),
        ("Cy, Di", "Cy, Di, Trump", 3, "in quotes"),
        ("Cy, Di", "Cy, Di, Eve [the elder]", 3, "Square brackets"),
        ("Cy, Di", 'Cy, Di, " "', 3, "cannot be blank"),
        ("Cy, Di", 'Cy, Di, "E\\nve"', 3, "control character"),
        ("Cy, Di", "Cy, Di, " + "e" * 101, 3, "at most 100 characters"),
        ("2026-03-06", "03/04/2026", 4, "Write 2026-03-04 or 2026-04-03."),
        ("2026-03-06", "2026-02-30", 4, "is not a date"),
        ("2026-03-06", "Monday 6 March 2026", 4, "is not a date"),
        ("pool: 9", "pool: 1000000001", 5, "from 0 to 1,000,000,000"),
        ("pool: 9", "pool: 1.000", 5, "whole number"),
        ("pool: 9", "pool: " + "9" * 5000, 5, "whole number"),
        ("pool: 9", "title: " + "t" * 201, 5, "at most 200 characters"),
        ("pool: 9", 'external-id: ""', 5, "cannot be blank"),
        ("pool: 9", "pool:", 5, "Nothing follows"),
        ("pool: 9", "pool: 9\npool: 6", 6, "already, at line 5"),
        ("deal: Di", "deal: Dii", 7, "Did you mean Di?"),
        ("7H", "1H", 8, '"1H" is not a card'),
        ("7H", "7H\ntrump: 8H", 9, "already has its turn-up"),
        ("Ann: stand", "Anne: stand", 10, "Did you mean Ann?"),
        ("Ann: stand", "Ann: stnad", 10, "Did you mean stands?"),
        ("Ann: stand", "Ann dithers", 10, "then a colon"),
        ("Ann: stand", "stand: Ann, Zed", 10, "should be players at this table"),
        ("Ann: stand", "Ann: holds 2C 3D 4S", 10, "already says what Ann holds"),
        ("Cy: miss", "Cy: miss\nCy: holds 2H KC QD", 13, "has taken the miss"),
        ("trick: AH", "trik: AH", 14, "Did you mean trick?"),
        ("AH 2H 5S", "AH 2H 5S 6S", 14, "4 cards, but 3 are playing"),
        ("Di: 3C\n", "", 17, "Di has yet to play"),
        ("Ann: 9C", "Ann: 9C 4D", 15, "one card to a line"),
        ("Ann: 9C", "Ann: 9X", 15, "neither a card nor a move"),
        ("Ann: 9C", "Di: holds 5S 3C 8H", 15, "below a deal: line"),
        ("Ann: 9C", "pool: 12", 15, "above the game's first move"),
        ("Ann: 9C", "report: Ann 2, Ann 1", 15, "given twice"),
        ("Ann: 9C", "ruling: revoek, Di", 15, "Did you mean revoke?"),
        ("Ann: 9C", "ruling: adjust, delta=1000000001 0", 15, "at most 1,000,000,000"),
        ("Ann: 9C", "dispute: Di cheated", 15, "note="),
        ("Ann: 9C", 'dispute: note="oh', 15, "never closed"),
        ("Ann: 9C", r'dispute: note="C:\dos"', 15, "for a backslash"),
        ("Ann: 9C", "dispute: note=" + "n" * 2001, 15, "at most 2,000"),
        ("Ann: 9C", "dispute: note=a\0b", 15, "U+0000"),
        ("Ann: 9C", "dispute: note=a\ud800", 15, "U+D800"),
        ("Ann: 9C", r'dispute: note="\u0000"', 15, "U+0000"),
        ("Ann: 9C", "flush: Ann", 15, "To claim a flush"),
        ("Ann: 9C", "retract: 14", 15, "to="),
        ("Ann: 9C", "x" * 60_000, 15, "at most 50,000"),
        ("8H 4D\n", "8H 4D\n" + CROWN, 20, "A second game"),
        (CROWN, "# nothing\n", 1, "no game here"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_slip_is_one_fault_with_its_line_and_cause(clean, typed, line, cause):
    [fault] = faults(CROWN.replace(clean, typed))
    assert fault.line == line
    assert cause in fault.cause


def test_a_shared_name_asks_for_the_seat():
    [fault] = faults(game("deal: Ann", players="Ann [id=a], Ben, Ann [id=b]"))
    assert "Write seat 0 or seat 2." in fault.cause


def test_faults_are_reported_together_and_read_well():
    with pytest.raises(Unreadable) as caught:
        read_record(game("deal: Dii", "trump: 2C", "Bem: pass"))
    assert str(caught.value).splitlines() == [
        'Line 3 (deal: Dii): Nobody at the table is called "Dii". Did you mean Di?',
        'Line 5 (Bem: pass): "Bem" is neither a keyword nor a player at this table. '
        "Did you mean Ben?",
    ]


def test_reading_stops_at_the_hundredth_fault():
    assert [fault.line for fault in faults(game(*["Zed: pass"] * 500))] == list(range(3, 103))


@pytest.mark.parametrize(
    "text",
    [
        game(*["report: 2 1 0 0"] * 10_001),
        game(*["trick: " + "AH " * 1000] * 501),
        game(players=", ".join(f"P{number}" for number in range(65))),
        game(*(f"join: P{number}" for number in range(61))),
    ],
    ids=["hands", "events", "seats", "joins"],
)
def test_a_count_over_its_limit_is_too_large(text):
    with pytest.raises(Refusal) as caught:
        read_record(text)
    assert caught.value.code == "too_large"


def test_hands_that_a_correction_takes_back_do_not_count_towards_the_limit():
    hands = ["report: 2 1 0 0"] * 6_000
    assert len(read_record(game(*hands, "retract: to=1, correction=yes", *hands)).moves) == 12_001


def test_a_retracted_hand_does_not_count_towards_the_limit():
    hands = ["report: 2 1 0 0"] * 10_000
    assert len(read_record(game(hands[0], "retract: to=1", *hands)).moves) == 10_002

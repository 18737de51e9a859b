"""Hands as people type them on a phone, each set against the same hand in the strict notation."""

import pytest

from lanterloo.domain import audit
from lanterloo.domain.moves import Deal, Declare, Report, Tally
from lanterloo.domain.notation import read_record
from tests.domain.notation.samples import faults, game

PLAYERS = "Rosa, Hugh, Wendy, Ivor"
DEAL = "deal: Ivor\nturn-up: 6C"
SAID = "Rosa: stand\nHugh: stand\nWendy: pass\nIvor: stand"
TRICKS = "trick: AH 4H 10H\ntrick: KD 2C 9D\ntrick: QS 3S JS"
HAND = game(DEAL, SAID, TRICKS, players=PLAYERS)
REPORT = Report((1, 2, None, 0))


def typed(*lines, **header):
    return game(*lines, **{"players": PLAYERS} | header)


def notices(text):
    return [(notice.code, notice.line, notice.detail) for notice in read_record(text).notices]


def test_the_clean_hand_settles_with_no_notice():
    assert audit(read_record(HAND)).state.net == (1, 1, 0, -6)
    assert notices(HAND) == []


@pytest.mark.parametrize(
    "deal",
    [
        "Ivor deals\ntrumps 6c",
        "Ivor dealt.\nTurned up 6 of clubs.",
        "Dealer Ivor\nTrump - six of clubs",
        "Dealer - Ivor\nturn up = 6♣️",
        "dealer is ivor\n6c turned up",
        "Ivor: deals\nthe six of clubs up",
        "Ivor (dealer)\nTrumps are 6C",
        "Ivor to deal, 6C up",
        "Deal: Ivor. Trumps: 6C.",
        "deal: Ivor, trumps 6c",
        "deal Ivor; turnup 6 c",
        "trumps: 6C\ndeal: Ivor",
        "Hand 1\ndeal: Ivor\nturn-up: 6C",
        "Hand 1:\nIvor deals\nturn-up: 6C",
        "Hand #1 - Ivor deals - trumps 6C",
        "Hand one: dealer Ivor\nturn-up: 6C",
        "HAND 1 (Ivor deals)\nturn-up: 6C",
        "*Hand 1*\n* deal: Ivor\n* turn-up: 6C",
        "--- Hand 1 ---\ndeal: Ivor\nturn-up: 6C",
        "1st hand\ndeal: I\nturn-up: 6C",
        "Round 1\ndeal: Ivor.\nturn-up: 6C!",
        "Deal 1: Ivor\nturn-up: 6C",
        "1. deal: Ivor\n2) turn-up: 6C",
        "**Deal:** Ivor\n**Trumps:** 6C",
        "dealer: Ivor\nHand 1\nturn-up: 6C",
        "dealer: Ivor\ndeal: Ivor\nturn-up: 6C",
        "dealer: Ivor\ndeal\nturn-up: 6C",
        "first dealer: Ivor\nturn-up: 6C",
        "Ivor's deal\nTrump card: 6C",
        "Dealt by Ivor\nturn-up: ♣6",
        "Dealer was Ivor\n6C is trumps",
        "deal: Ivor (dealer)\nturn-up: 6C",
        "Ivor deals 6C",
        "Ivor deals and turns up the six of clubs",
        "Ivor deals\nIvor turns up 6C",
        "Trumps: 6C. Ivor deals.",
    ],
)
def test_a_deal(deal):
    assert read_record(HAND.replace(DEAL, deal)) == read_record(HAND)


@pytest.mark.parametrize(
    "line",
    [
        *("trumps: clubs", "Trumps: Clubs.", "trump: C", "trumps ♣", "turn-up: a club"),
        *("Clubs are trumps", "clubs trumps", "trumps were clubs", "turn-up: ?C", "trumps - club"),
        *("Clubs", "trump suit: clubs"),
    ],
)
def test_a_deal_with_only_a_trump_suit(line):
    record = read_record(HAND.replace("turn-up: 6C", line))
    assert record.moves[0] == Deal(3, trump="C")
    assert audit(record).state.net == (1, 1, 0, -6)


@pytest.mark.parametrize(
    "said",
    [
        "Rosa in\nHugh in\nWendy out\nIvor in",
        "Rosa stands.\nHugh plays.\nWendy passes.\nIvor stays in.",
        "Rosa - in\nHugh \u2013 in\nWendy = out\nIvor; in",
        "Rosa is in\nHugh played\nWendy drops out\nIvor stood",
        "• Rosa: in\n- Hugh: in\n* Wendy out\n> Ivor in",
        "-Rosa in\n-Hugh in\n-Wendy out\n-Ivor in",
        "1. Rosa: in\n2. Hugh: in\n3) Wendy: out\n(4) Ivor: in",
        "R: in\nH: in\nW: out\nI: in",
        "r in\nh in\nw out\ni in",
        "Ros: in\nH.: in\nWen: out\nIvor (dealer): in",
        "Rosa in, Hugh in, Wendy out, Ivor in",
        "Rosa: in, Hugh: in, Wendy: out, Ivor: in",
        "Rosa in. Hugh in. Wendy out. Ivor in.",
        "Rosa in Hugh in Wendy out Ivor in",
        "Rosa, Hugh and Ivor in, Wendy out",
        "Rosa, Hugh & Ivor stand",
        "Ivor, Rosa and Hugh are in",
        "in: Rosa, Hugh and Ivor\nout: Wendy",
        "Playing: Rosa, Hugh, Ivor.",
        "pass: Wendy",
        "Wendy out, the rest in",
        "Wendy passes\neveryone else plays",
        "Rosa: stand\nHugh: stand\nIvor: stand",
        "Wendy: pass",
        "Wendy out",
        "Rosa stays\nHugh's in\nWendy drops\nIvor: stays in",
        "Stand: Rosa Hugh Ivor",
        "Wendy sat out",
        "Everyone in except Wendy",
        "All but Wendy in",
        "Only Wendy passed",
        "Rosa, Hugh and Ivor in, nobody else plays",
    ],
)
def test_declarations(said):
    assert read_record(HAND.replace(SAID, said)) == read_record(HAND)


@pytest.mark.parametrize(
    "tricks",
    [
        "ah 4h 10h\nkd 2c 9d\nqs 3s js",
        "Ah, 4h, 10h.\nKd, 2c, 9d.\nQs, 3s and Js.",
        "1. AH 4H 10H\n2. KD 2C 9D\n3. QS 3S JS",
        "1: AH 4H 10H\n2: KD 2C 9D\n3: QS 3S JS",
        "- A♥ 4♥ 10♥\n- K♦ 2♣ 9♦\n- Q♠ 3♠ J♠",
        "Trick 1: AH 4H 10H\ntrick 2 KD 2C 9D\nTrick3 - QS 3S JS",
        "First trick: AH 4H 10H\n2nd trick: KD-2C-9D\nLast trick QS/3S/JS",
        "T1: AH 4H 10H\nT2: KD 2C 9D\nT3: QS 3S JS",
        "Round 1: AH 4H 10H\nRound 2: KD 2C 9D\nRound 3: QS 3S JS",
        "Trick 1\nRosa AH\nHugh 4H\nIvor 10H\nTrick 2:\nKD 2C 9D\ntrick QS 3S JS",
        "trick: ace of hearts, four of hearts and ten of hearts\n"
        "king diamonds, 2 clubs, 9 Diamonds\nHugh leads the queen of spades\nIvor: 3 s\n"
        "Rosa played knave of spades",
        "trick: Rosa AH, Hugh 4H, Ivor 10H\ntrick: Rosa: KD, Hugh: 2C, Ivor: 9D\n"
        "trick: Hugh QS Ivor 3S Rosa JS",
        "trick: R AH, H 4H, I 10H\nR KD H 2C I 9D\nHugh: QS, Ivor: 3S, Rosa: JS",
        "trick: AH (Rosa), 4H (Hugh), 10H (Ivor)\ntrick: KD Rosa, 2C Hugh and 9D Ivor\n"
        "trick: Hugh leads QS, 3S, JS",
        "Trick 1: Rosa ace of hearts, Hugh 4 hearts, Ivor 10 h\nKD 2C 9D\nQS 3S JS\nIvor looed",
        "trick: AH 4H 10H (Rosa wins)\ntrick: KD 2C 9D - won by Hugh\nQS 3S JS\nHugh wins",
        f"{TRICKS}\nIvor was loo\u2019d.",
        f"{TRICKS}\nlooed: Ivor",
        f"{TRICKS}\nRosa 1, Hugh 2, Ivor looed",
        f"{TRICKS}\nResult: Rosa 1, Hugh 2",
        f"{TRICKS}\nIvor: looed\n\nHand 2",
        "T1 AH 4H 10H\nT2 KD 2C 9D\nT3 QS 3S JS",
        "Tricks:\n• ♥A ♥4 ♥10\n• ♦K ♣2 ♦9\ntrick: ♠Q ♠3 ♠J",
        "AH 4H 10H - Rosa\nKD 2C 9D Hugh wins\nQS 3S JS\nHugh takes it",
        "Rosa leads AH, 4H, 10H\nRosa KD\nHugh trumps with 2C\nIvor 9D\nTrick 3: Hugh QS 3S JS",
        f"{TRICKS}\nRosa 1\nHugh 2\nIvor looed",
    ],
)
def test_tricks(tricks):
    assert read_record(HAND.replace(TRICKS, tricks)) == read_record(HAND)


@pytest.mark.parametrize(
    "report",
    [
        "report: Rosa 1, Hugh 2, Ivor 0.",
        "report: Rosa 1, Hugh 2 and Ivor 0",
        "report: Rosa 1, Hugh 2, Wendy out, Ivor looed",
        "report: Rosa 1, Hugh 2, Ivor 0 (looed), Wendy passed",
        "report: Rosa 1 Hugh 2 Ivor loo",
        "Report: Rosa 1. Hugh 2. Ivor was looed.",
        "report: Rosa took one trick, Hugh won two, Ivor no tricks",
        "report: Rosa - 1, Hugh - 2, Wendy -, Ivor - 0",
        "report: Rosa=1, Hugh=2, Ivor=0",
        "report: Rosa (1); Hugh (2); Ivor (0)",
        "report: Rosa-1, Hugh-2, Ivor-0",
        "report: R 1, H 2, I 0",
        "report: R1 H2 I0",
        "report: Rosa 1, Hugh 2, looed: Ivor, the rest out",
        "report: Rosa 1, Hugh 2\nIvor looed",
        "report: Rosa 1, Hugh 2, Ivor 0\nIvor looed",
        "report: 1 2 - 0.",
        "report: 1, 2, out, looed",
        "report 1 2 - 0",
        "Report - Rosa 1, Hugh 2, Ivor 0",
        "• report: Rosa 1, Hugh 2, Ivor 0",
        "Report 1: Rosa 1, Hugh 2, Ivor 0",
        "Hand 1: Rosa 1, Hugh 2, Ivor 0",
        "Hand 1\nreport: 1 2 - 0",
        "Hand 1: 1 2 - 0",
        "1. Rosa 1, Hugh 2, Ivor looed",
        "Rosa: 1, Hugh: 2, Ivor: 0",
        "Tricks: Rosa 1, Hugh 2, Ivor 0",
        "1 2 - 0",
        "Rosa 1\nHugh 2\nWendy out\nIvor looed",
        "Hand 1\n- Rosa: 1 trick\n- Ivor: 0\n- Hugh: 2 tricks",
        "report:\nWendy out\nRosa 1\nHugh 2\nIvor 0",
        "report: Rosa 1, Hugh 2, Wendy didn't play, Ivor looed",
        "report: R 1 H 2 I 0",
        "report: 1 2 - loo",
    ],
)
def test_a_report(report):
    assert read_record(typed(report)).moves == (REPORT,)


@pytest.mark.parametrize(
    ("lines", "report"),
    [
        ("dealer: Ivor\nreport: 1 2 - 0", Report(REPORT.tricks, 3)),
        ("deal: Ivor\nreport: 1 2 - 0, dealer=Ivor", Report(REPORT.tricks, 3)),
        ("Hand 1: Ivor deals. Rosa 1, Hugh 2, Ivor 0", Report(REPORT.tricks, 3)),
        ("Ivor deals, 6C up. Report: Rosa 1, Hugh 2, Ivor 0", Report(REPORT.tricks, 3)),
        ("report: Rosa 1, Hugh 2 (miss), Ivor (dealer) 0", Report(REPORT.tricks, 3, 1)),
        ("report: dealer Ivor, Rosa 1, Hugh 2, Ivor 0", Report(REPORT.tricks, 3)),
        ("report: Rosa 1, Hugh 2, Ivor looed, dealer=Ivor.", Report(REPORT.tricks, 3)),
        (f"{DEAL}\nRosa in\nHugh miss\nIvor in\nreport: 1 2 - 0", Report(REPORT.tricks, 3, 1)),
        (f"{DEAL}\nWendy out\nreport: 1 2 - 0", Report(REPORT.tricks, 3)),
        ("report: Rosa 3, Hugh and Ivor looed", Report((3, 0, None, 0))),
        ("report: Rosa, Hugh and Ivor 1 each", Report((1, 1, None, 1))),
        ("Hand 1: Hugh 3", Report((None, 3, None, None))),
        ("- 1 2 0", Report((None, 1, 2, 0))),
        ("report: 1-2-0-0", Report((1, 2, 0, 0))),
        ("report: Rosa took all 3, Hugh, Ivor looed", Report((3, 0, None, 0))),
        ("Rosa 1, Hugh 2, Ivor 0 (dealer Wendy)", Report(REPORT.tricks, 2)),
        ("report: 1, 2, out, looed, dealer=Ivor", Report(REPORT.tricks, 3)),
        ("Hand 1\nHugh 3", Report((None, 3, None, None))),
        ("R 2 H 1", Report((2, 1, None, None))),
    ],
)
def test_a_report_takes_in_what_is_said_of_its_hand(lines, report):
    assert read_record(typed(lines)).moves == (report,)


@pytest.mark.parametrize(
    "tally",
    [
        "tally: Rosa -2, Hugh +1, Ivor +1",
        "Tally: Rosa \u22122, Hugh 1 and Ivor +1.",
        "tally Rosa-2 Hugh+1 Ivor+1",
        "tally: R: -2, H: +1, W: 0, I: +1",
        "tally: -2 +1 0 1",
    ],
)
def test_a_tally(tally):
    assert read_record(typed(tally)).moves == (Tally((-2, 1, 0, 1)),)


@pytest.mark.parametrize(
    ("said", "trick", "choices"),
    [
        ("all in", "AH 4H 2H 10H", "stand stand stand stand"),
        ("nobody passed", "AH 4H 2H 10H", "stand stand stand stand"),
        ("Rosa in\nHugh in (miss)", "AH 4H", "stand miss pass pass"),
        ("", "AH 4H 2H 10H", "stand stand stand stand"),
        ("", "Hugh AH, Ivor 4H", "pass stand pass stand"),
        ("Hugh: miss\nIvor: stand", "AH 4H", "pass miss pass stand"),
        ("Hugh: miss\nWendy: pass", "AH 4H 10H", "stand miss pass stand"),
        ("miss: Hugh", "AH 4H 2H 10H", "stand miss stand stand"),
        ("Rosa: stand\nHugh: stand", "AH 4H", "stand stand pass pass"),
        ("Rosa: pass\nIvor: pass", "AH 4H", "pass stand stand pass"),
    ],
)
def test_declarations_that_are_left_out_follow(said, trick, choices):
    record = read_record(typed(DEAL, said, f"trick: {trick}"))
    assert record.moves[1:5] == tuple(map(Declare, range(4), choices.split()))
    assert audit(record).error is None


@pytest.mark.parametrize(("said", "winner"), [("Rosa in", 0), ("Ivor in", 3), ("all pass", 3)])
@pytest.mark.parametrize("next_hand", ["deal\ntrumps: 2H", "Hand 2\ntrumps: 2H", "report: 3 - - -"])
def test_a_lone_stand_wins_unopposed_once_another_hand_follows(said, winner, next_hand):
    verdict = audit(read_record(typed(DEAL, said, next_hand)))
    assert verdict.error is None
    assert verdict.settlements[1].how == "unopposed"
    assert verdict.settlements[1].won[winner] == 3


@pytest.mark.parametrize("end", ["", "close"])
def test_once_a_player_is_skipped_the_rest_follow_with_no_more_said(end):
    assert audit(read_record(typed(DEAL, "Hugh in", end))).state.net == (0, 3, 0, -3)


@pytest.mark.parametrize("end", ["", "close", "dispute: Hugh"])
def test_players_who_may_have_yet_to_declare_are_left_to_do_so(end):
    record = read_record(typed(DEAL, "Rosa: stand", end))
    assert [move for move in record.moves if type(move) is Declare] == [Declare(0, "stand")]


@pytest.mark.parametrize(
    ("lines", "detail"),
    [
        ("Rosa in\nWendy out\nAH 4H 10H", "Seat 1 is to declare"),
        ("Rosa in\nHugh in\nAH 4H 10H", "Seat 2 is to declare"),
        ("Hugh in\nRosa in\nAH 4H", "Seat 1 is out of turn"),
        ("AH 4H 10H", "Seat 0 is to declare"),
        (f"{SAID}\ntrick: Hugh 4H, Ivor 10H, Rosa AH", "Seat 1 is out of turn"),
        (f"{SAID}\ntrick: Rosa AH, Wendy 4H, Ivor 10H", "Seat 2 is out of turn"),
        (f"{SAID}\nAH 4H 10H\nHand 2\ntrumps: 5D", "Nobody can deal now"),
    ],
)
def test_a_hand_that_could_be_mended_in_two_ways_is_left_for_the_audit(lines, detail):
    assert detail in audit(read_record(typed(DEAL, lines))).error.refusal.detail


def test_stands_in_a_forced_hand_are_passed_over():
    text = typed("deal: Ivor", "Rosa in", "Hugh in", "AH 4H 2H 10H", rules="classic")
    assert audit(read_record(text)).error is None
    assert notices(text) == [
        ("passed_over", 4, "All must play hand 1, so its stands are not kept.")
    ]


def test_a_hand_with_no_deal_line_is_dealt_by_the_next_in_turn():
    second = "trumps: hearts\nHugh in\nRosa in\nAS 2S\nKS 3S\nQS 4S\nRosa looed"
    verdict = audit(read_record(f"{HAND}\n{second}"))
    assert (verdict.error, verdict.dealers) == (None, {1: 3, 2: 0})
    assert verdict.settlements[2].looed == (0,)


@pytest.mark.parametrize(
    ("lines", "strict"),
    [
        ("Eve joins\nWendy left.", "join: Eve\nleave: Wendy"),
        ("Eve Hart joined after Rosa", "join: Eve Hart, after=Rosa"),
        (f"{DEAL}\nRosa has AH KD JS", f"{DEAL}\nRosa: holds AH KD JS"),
        ("Rosa draws 2, Hugh keeps", "Rosa: draws 2\nHugh: keeps"),
    ],
)
def test_other_moves_with_no_colon(lines, strict):
    assert read_record(typed(lines)) == read_record(typed(strict))


def test_the_numbers_of_tricks_may_run_on_into_the_next_hand():
    text = f"{HAND}\nhearts trumps\nRosa and Hugh in\nTrick 4: AS 2S"
    assert audit(read_record(text)).error is None


def test_a_player_may_join_under_the_heading_of_a_hand():
    record = read_record(typed("Hand 1", "join: Eve.", "Eve 2, Rosa 1"))
    assert record.moves[1] == Report((1, None, None, None, 2))


@pytest.mark.parametrize(
    ("lines", "code", "line", "words"),
    [
        (f"{DEAL}\nWendy out\nAH 4H 10H", "assumed", 5, "Rosa to stand, Hugh to stand and Ivor"),
        ("report: R 1, Hugh 2\nreport: R 3", "assumed", 3, '"R" is taken to be Rosa.'),
        ("Rosa 1, Hugh 2", "assumed", 3, "a hand's report"),
        ("trumps: 6C", "assumed", 3, "Rosa is taken to deal"),
        ("Eve joins", "assumed", 3, "a player who joins"),
        ("deal\nWendy out\nreport: Rosa 1, Hugh 2", "assumed", 5, "leaves out is taken to pass"),
        ("Hand 1\nreport: 3 - - -\nHand 3\nreport: 3 - - -", "assumed", 5, "follows hand 1"),
        (f"{DEAL}\nreport: 1 2 - 0", "passed_over", 3, "cards of this deal are not kept"),
    ],
)
def test_what_is_assumed_has_one_notice(lines, code, line, words):
    [notice] = notices(typed(lines))
    assert notice[:2] == (code, line)
    assert words in notice[2]


def test_notices_stop_at_a_hundred_and_say_so():
    found = notices(typed(*(f"Hand {2 * number}: report: 3 - - -" for number in range(1, 200))))
    assert len(found) == 101
    assert "Only the first 100" in found[-1][2]


@pytest.mark.parametrize(
    "trick",
    [
        *("trick: KD 2C ?", "trick: KD ?? 9D", "trick: KD xC 9D", "trick: KD x 9D", "KD 2C ?"),
        *("trick: KD, a low club, 9D", "trick: KD 2C (forgot)", "Trick 2: K? 2C 9D", "KD ?C 9D"),
        *("trick: Rosa KD, Hugh ?, Ivor 9D", "Rosa: ?", "Rosa: ??", "Rosa: a diamond", "Rosa ?"),
        *("Rosa plays something", "trick: K 2C 9D", "trick: KD 2C", "trick: ? ? ?", "? ? ?"),
        *("Rosa low diamond", "Rosa KD, Hugh ?, Ivor 9D", "trick: KD 2C? 9D"),
    ],
)
def test_a_forgotten_card_is_told_once_to_use_a_report(trick):
    [fault] = faults(HAND.replace("trick: KD 2C 9D", trick))
    assert "report:" in fault.cause


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("report: Ivor looed", "who took the tricks"),
        ("report: Rosa 1, Hugh 2, Ivor 1 looed", "Ivor is given twice"),
        ("report: Rosa, Ivor 0, Hugh 3", "a name and a number"),
        ("report: Rosa 1, Hugh 2\nHugh looed", "do not leave Hugh looed"),
        (f"{DEAL}\n{SAID}\n{TRICKS}\nRosa looed", "do not leave Rosa looed"),
        (f"{DEAL}\n{SAID}\ntrick: AH 4H 10H, Ivor wins", "Rosa wins"),
        (f"{DEAL}\n{SAID}\nreport: Rosa 1, Hugh 2", "differ on who played"),
        (f"{DEAL}\n{SAID}\nAH 4H 10H\ntrumps: hearts", "late trump"),
        (f"{DEAL}\n{SAID}\nRosa AH 4H 10H", "then a colon"),
        ("dealer: Ivor\nreport: 1 2 - 0, dealer=Rosa", "Two players are named"),
        ("dealer: Ivor\nRosa deals", "Ivor is named as this hand's dealer already"),
        ("deal: Ivor\nturn-up: forgot", "trumps: hearts"),
        (f"{DEAL}\n{SAID}\n{TRICKS}\nRosa 2, Hugh 1", 'put "report:" before them'),
        (f"{DEAL}\nWendy out\nAH 4H 10H KD 2C 9D", "6 cards, but 3 are playing"),
        ("Rosa 3", "report:"),
        ("Rosa: 3", "report:"),
        ("Rosa +2, Hugh -2", "then a colon"),
        ("tally: Rosa - 2, Hugh 2", 'as "Ann -2"'),
        ("report: 3 - - -\nPot 6", "belongs above"),
        ("Zed deals", "then a colon"),
        (f"{DEAL}\n{SAID}\nTrick 1: AH 4H 10H\nTrick 3: QS 3S JS", "this is trick 2"),
        (f"{DEAL}\n{SAID}\nAH 4H 10H - Hugh", "Rosa wins"),
        ("Hand 1: Rosa wins", "report:"),
        (f"{DEAL}\n{SAID}\n{TRICKS}\nHand 2: Hugh wins", "report:"),
        ("Rosa 3\nHugh 0\nRosa 3\nHugh 0", "Rosa is given twice"),
        ("Rosa 2, Hugh -1", "then a colon"),
        ("Rosa 1, Hugh 2, Ivor not looed", "then a colon"),
        ("Nobody joins", "then a colon"),
        (f"{DEAL}\nRosa: holds AH xD", "is not a card"),
        ("Rosa went to the bar", "Begin a remark with #"),
    ],
)
def test_what_is_unclear_is_one_fault_that_names_the_way_out(lines, cause):
    [fault] = faults(typed(lines))
    assert cause in fault.cause


@pytest.mark.parametrize("line", ["deal: R", "R in", "report: R 1, Hugh 2", "Ro 1, Hugh 2"])
def test_a_shared_initial_is_refused(line):
    [fault] = faults(typed(line, players="Rosa, Hugh, Ron"))
    assert "could be Rosa or Ron. Write the name in full." in fault.cause


def test_a_whole_name_beats_a_short_form_and_a_first_name_is_enough():
    text = typed(
        "report: Al 1, Alice 2, MB 0, Mary C 0", players="Al, Alice Day, Mary Bell, Mary Cox"
    )
    assert read_record(text).moves == (Report((1, 2, 0, 0)),)


@pytest.mark.parametrize(
    "name",
    [
        *("Tally", "Tags", "Amend", "Hand", "Hand 1", "Trick 1", "Pot", "Kitty", "Stake", "In"),
        *("All", "Jack", "Ace", "KC", "Round", "Mary-Ann", "J.R.", "One", "Deals", "May"),
    ],
)
def test_a_seated_players_name_beats_any_other_reading(name):
    for text in (HAND, typed("report: Rosa 1, Hugh 2, Ivor looed"), typed("Rosa: leaves")):
        assert read_record(text.replace("Rosa", name)).moves == read_record(text).moves


def test_a_keyword_that_is_also_a_name_keeps_its_own_lines():
    text = typed(
        "tags: spring", "tally: Tally -1, Tags +1", "Tags: leaves", players="Tally, Tags, Cy"
    )
    record = read_record(text)
    assert record.table.tags == ("spring",)
    assert [move.type for move in record.moves] == ["tally", "leave"]


def test_later_lines_name_an_amended_seat_by_its_player():
    lines = ("amend: Rosa, player=Eve", "amend: Hugh, player=Ivor", "Eve 1, Ivor 2, Hugh 0")
    assert read_record(typed(*lines)).moves[-1] == REPORT
    assert "Nobody at the table" in faults(typed(lines[0], "leave: Rosa"))[0].cause

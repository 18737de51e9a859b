"""What an audit finds, and how it tells it."""

import pytest

from lanterloo.domain import Game, Player, Record, Table, audit, rule_set
from lanterloo.domain.limits import MAX_EVENTS
from lanterloo.domain.moves import (
    Close,
    Deal,
    Declare,
    Join,
    Leave,
    Play,
    Report,
    Retract,
    Settle,
    Turn,
)
from lanterloo.domain.referee.audit import Reading
from lanterloo.domain.referee.findings import Place
from tests.domain.scenes import ANN, BEN, CY, all_standing, at_table, refusal, told


def unseen(**options):
    return all_standing(None, None, None, **options)


def record(*moves, **agreed):
    return Record(Table(rule_set(), tuple(map(Player, ["Ann", "Ben", "Cy"])), **agreed), moves)


def test_a_later_card_proves_an_earlier_one_illegal():
    scene = unseen().play("AS 2C")
    played = scene.state.version
    assert scene.play("3S, KS").verdict.findings == []
    finding = scene.play("4S").finding
    assert (finding.seat, finding.card, finding.rule) == (BEN, "2C", "follow_suit")
    assert (finding.event, finding.proved_by) == (Place(played), Place(scene.state.version))
    assert (finding.proving_card, finding.legal) == ("4S", ("4S",))


def test_a_card_shown_is_proof_too():
    scene = unseen().play("AS 2C").show(BEN, "3D 4S")
    assert (scene.finding.proved_by, scene.finding.proving_card) == (
        Place(scene.state.version),
        "4S",
    )


def test_a_card_known_to_be_illegal_is_its_own_proof():
    finding = all_standing(None, "2C 3D 4S", None).play("AS").revoke("2C").finding
    assert (finding.proved_by, finding.proving_card) == (finding.event, "4S")


def test_a_findings_duty_and_legal_cards_sharpen_but_its_proof_stays():
    scene = unseen().play("AS 2C").show(BEN, "2H")
    first = scene.finding
    assert (first.rule, first.legal) == ("must_trump", ("2H",))
    last = scene.show(BEN, "4S").finding
    assert (last.rule, last.legal, last.proved_by) == ("follow_suit", ("4S",), first.proved_by)


def test_every_illegal_card_is_found():
    findings = unseen().play("AS 2C 3C, KS 2D 3S, QS 4S 5S").verdict.findings
    assert [(each.seat, each.card) for each in findings] == [(BEN, "2C"), (CY, "3C"), (BEN, "2D")]


def test_the_highest_trump_is_judged_only_once_the_whole_hand_is_known():
    def led_the_ten():
        scene = at_table("no-miss", lead="two_trumps").deal().say("stand stand pass")
        return scene.play("TH 2H").show(ANN, "QH")

    assert led_the_ten().verdict.findings == []
    assert led_the_ten().show(ANN, "JH").verdict.findings == []
    assert led_the_ten().show(ANN, "2C").finding.rule == "lead_highest"


def test_a_card_is_judged_by_the_trump_of_its_time():
    scene = at_table("classic").deal(turn_up=None).play("AS 2C 3S")
    assert scene.make(Turn("9H")).show(BEN, "2H 3H").verdict.findings == []


@pytest.mark.parametrize(
    ("options", "trick", "held", "detail"),
    [
        ({}, "KH", "5S 8H 2C", "Ben played 5S to a heart lead while holding 8H."),
        (
            {},
            "KS",
            "5C 8H 9H",
            "Ben had to trump a spade lead, but played 5C while holding 9H and 8H.",
        ),
        (
            {"head": "always"},
            "KS",
            "2S AS 2C",
            "Ben had to head the trick, but played 2S while holding AS.",
        ),
        (
            {"when_void": "overtrump_else_free"},
            "KS 9H",
            "2H KH 2C",
            "Cy had to overtrump, but played 2H while holding KH.",
        ),
        (
            {"lead": "any_trump"},
            "",
            "2H AH 2C",
            "Ann led 2H while holding AH, the trump that had to be led.",
        ),
        (
            {"lead": "any_trump"},
            "",
            "2C 2H 3C",
            "Ann had to lead a trump, but led 2C while holding 2H.",
        ),
        (
            {"pam": "trump_jack", "pam_civil": True},
            "AH",
            "JH 2H 2C",
            "Ben had to let the ace of trumps pass, but played JH while holding 2H.",
        ),
        (
            {"pam": "top_trump"},
            "KH",
            "5S JC 2C",
            "Ben played 5S to a heart lead while holding JC. JC is Pam, and counts as a heart.",
        ),
    ],
)
def test_a_finding_reads_as_a_referee_would_say_it(options, trick, held, detail):
    scene = unseen(**options).play(trick)
    scene.show(scene.turn.seat, held).revoke(held[:2])
    assert told(scene.finding.detail) == detail


def test_a_finding_lists_the_presets_of_its_hand_size_that_allow_the_card():
    scene = all_standing(None, None, "2C 2H 3C", preset="classic", pool=6).play("KS 9H")
    assert scene.revoke("2C").finding.legal_under == ("hoyle",)
    scene = all_standing(None, "2S AS 3C", None, preset="classic", pool=6).play("KS").revoke("2S")
    assert scene.finding.legal_under == ("three-card", "unlimited", "no-miss", "club-law")


def test_a_finding_changes_no_chips():
    assert unseen(pool=9).play("AS 2C 3S, KS 4S 5S, 2D 3D 4D").state.net == (4, -3, 4)


def test_the_verdict_is_undecided_while_a_seat_that_has_played_holds_an_unknown_card():
    scene = all_standing("AS KS QS", None, None).play("AS")
    assert scene.verdict.verdict == "legal"
    assert scene.play("2S").verdict.verdict == "undecided"
    assert scene.show(BEN, "3S 4S").verdict.verdict == "legal"


def test_a_record_takes_each_card_as_played_and_places_findings_by_position_and_line():
    moves = (
        Report((1, 1, 1), dealer=BEN),
        Deal(hands=(None, ("2C", "2S", "3C"), None), turn_up="7H"),
        *(Declare(seat, "stand") for seat in (ANN, BEN, CY)),
        Play(ANN, "AS"),
        Play(BEN, "2C"),
    )
    verdict = audit(Record(record().table, moves, lines=tuple(range(11, 18))))
    assert verdict.verdict == "illegal"
    assert [each.event for each in verdict.findings] == [Place(position=7, line=17)]


def test_an_audit_stops_at_a_move_that_cannot_be_followed_and_reports_the_hands_before():
    verdict = audit(record(Report((1, 1, 1)), Play(ANN, "AS"), Report((1, 1, 1))))
    assert verdict.verdict == "invalid"
    assert (verdict.error.refusal.code, verdict.error.event.position) == ("wrong_phase", 2)
    assert list(verdict.settlements) == [1]


def test_a_record_whose_table_cannot_open_is_refused_by_name():
    table = Table(rule_set(), tuple(map(Player, ["Ann", "Ben", "Ann"])))
    assert refusal(audit, Record(table)).detail.startswith("Ann is listed twice")


def test_a_record_may_spell_out_its_settlement_and_its_close():
    moves = Report((2, 1, 0)), Settle(won=(1, 1, 0), looed=(CY,)), Close(winners=(BEN,))
    assert audit(record(*moves, max_hands=1)).verdict == "legal"


def test_a_claimed_settlement_is_checked_and_never_trusted():
    verdict = audit(record(Report((2, 1, 0)), Settle(won=(2, 1, 0), pool=4)))
    [wrong] = verdict.findings
    assert (verdict.verdict, wrong.rule, wrong.event.position) == ("illegal", "wrong_settlement", 2)
    assert (wrong.claimed, wrong.due) == ({"won": (2, 1, 0)}, {"won": (1, 1, 0)})
    assert verdict.state.net == (-2, 1, -3)


def test_a_wrong_settlement_goes_with_the_hand_that_is_retracted():
    assert audit(record(Report((2, 1, 0)), Settle(pool=99), Retract(1))).findings == []
    kept = record(Report((2, 1, 0)), Settle(pool=99), Leave(ANN), Retract(3))
    assert len(audit(kept).findings) == 1


def test_a_settlement_is_spelt_out_only_once():
    assert audit(record(Report((1, 1, 1)), Settle(), Settle())).error.event.position == 3


def test_a_record_may_say_that_the_dealer_stood_after_all_had_passed():
    passes = Deal(CY, turn_up="7H"), Declare(ANN, "pass"), Declare(BEN, "pass")
    verdict = audit(record(*passes, Declare(CY, "stand"), Settle(how="unopposed")))
    assert (verdict.verdict, verdict.state) == ("legal", audit(record(*passes)).state)
    assert audit(record(*passes, Declare(CY, "miss"))).verdict == "invalid"


def test_a_bare_name_in_a_join_finds_a_player_first_given_in_full():
    table = Table(rule_set(), (Player("Ann", external_id="7"), Player("Ben"), Player("Cy")))
    verdict = audit(Record(table, (Leave(ANN), Join(Player("ann")))))
    assert verdict.state.present == (True, True, True)


def test_a_bare_name_that_two_players_share_is_not_guessed_at():
    anns = Player("Ann", external_id="7"), Player("Ann", external_id="8")
    moves = Leave(ANN), Join(Player("Ann"))
    assert audit(Record(Table(rule_set(), (*anns, Player("Cy"))), moves)).verdict == "invalid"


def test_a_version_is_placed_at_the_move_that_gave_it():
    reading = Reading(record(Report((1, 1, 1)), Settle(), Leave(ANN)))
    versions = [step.after.version for step in reading.steps()]
    assert [reading.place_of(version).position for version in versions] == [1, 1, 3]


def test_an_audit_stops_at_the_games_last_event():
    moves = Deal(CY, turn_up="7H"), Declare(ANN, "stand"), Declare(BEN, "stand")
    reading = Reading(record(*moves))
    reading.game = Game(reading.game.state._replace(version=MAX_EVENTS - 2))
    list(reading.steps())
    assert (reading.error.refusal.code, reading.error.event.position) == ("too_large", 3)

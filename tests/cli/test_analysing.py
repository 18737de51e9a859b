"""`lanterloo analyse`, and the manual's page on analysis."""

import doctest
import json
import re

import pytest
from click.testing import CliRunner

from lanterloo.domain import analysis
from lanterloo.service.cli import main
from tests.support.probes import DOCS, example
from tools.holdings import table

PAGE = (DOCS / "analysis.md").read_text(encoding="utf-8")
HAND = example("loo", "analysis.md")


def run(*arguments, stdin=HAND, status=0):
    ended = CliRunner().invoke(main, [*arguments, "-"], stdin, env={"DATABASE_URL": "nonsense"})
    assert ended.exit_code == status, ended.output
    return ended.stdout


def test_the_manuals_hand_gets_the_report_that_it_shows():
    shown = example("console", "analysis.md").partition("\n")[2]
    assert run("analyse") == shown.replace("hand.loo", "standard input")
    assert re.search(r"worst decision cost \d\.\d\d chips.\n +Line 8: In hand 1, Ben stood", shown)


def test_validate_says_what_the_revoke_changed():
    changed = "Had Ben followed suit, Ann would have taken all three tricks and Ben been looed"
    assert changed in run("validate", status=1)
    assert changed not in run("validate", "--json", status=1)
    assert changed in run("validate", "--json", "--effect", status=1)


def test_one_hand_is_shown_option_by_option():
    decisions = json.loads(run("analyse", "--hand", "1", "--json"))["decisions"]
    printed = run("analyse", "--hand", "1")
    assert printed.count("+/-") == sum(len(each["options"]) for each in decisions) > 6
    assert decisions[1]["event"] == {"position": 3, "line": 8}
    assert f"Ben stood, which cost {decisions[1]['loss']:.2f}." in printed
    assert "never dealt" in run("analyse", "--hand", "2", status=2)


def test_a_draw_and_luck_are_put_into_words():
    dealt = "Ann: holds AH KH 2C\nBen: holds 9C 2D 4S\nCy: holds 3C 5D 3S\n"
    record = (
        f"rules: irish\nplayers: Ann, Ben, Cy\ndeal: Cy\nturn-up: 7H\n{dealt}Ann: stand\n"
        "Ben: pass\nCy: stand\nAnn: discards AH KH, draws 4C 5C\nCy: keeps\n"
        "trick: 5C 3C\ntrick: 4C 5D\ntrick: 2C 3S\n"
    )
    printed = run("analyse", stdin=record)
    assert re.search(r"Ann discarded AH KH, which was worth .*\. Discarding (2C|nothing)", printed)
    assert re.search(r"Ben: net \+0, luck [-+]\d", printed)


def test_a_record_with_nothing_to_judge_or_that_cannot_be_followed_says_so():
    sheet = "Ann,Ben,Cy\n2,0,1\n"
    assert "No decision can be judged" in run("analyse", "--rules", "three-card", stdin=sheet)
    twice = HAND.replace("6D AD", "6D 5D")
    assert "Line 12: Ann cannot hold 5D" in run("analyse", stdin=twice, status=2)
    assert json.loads(run("analyse", "--json", stdin="rules: bridge", status=2))["status"] == 400


def test_the_pages_examples_run_and_it_lists_the_exported_names():
    result = doctest.testfile(str(DOCS / "analysis.md"), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed
    rows = re.findall(r"^\| (`[^|]*) \|", PAGE.partition("## From Python")[2], re.MULTILINE)
    assert sorted(re.findall(r"\w+", " ".join(rows))) == sorted(analysis.__all__)


@pytest.mark.slow
def test_the_table_of_holdings_is_the_one_that_the_engine_makes():
    assert "\n".join(table()) in PAGE

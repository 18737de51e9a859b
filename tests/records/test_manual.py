"""docs/records.md."""

import re
from pathlib import Path

MANUAL = (Path(__file__).parents[2] / "docs/records.md").read_text()


def test_the_manuals_record_gets_the_report_that_it_shows(installation):
    record = re.search(r"```json\n(.*?)```", MANUAL, re.DOTALL)[1]
    shown = re.search(r"\$ lanterloo validate hand.json\nhand.json(.*?)```", MANUAL, re.DOTALL)[1]
    assert (
        installation.run("validate", "-", stdin=record, status=1).stdout == f"standard input{shown}"
    )

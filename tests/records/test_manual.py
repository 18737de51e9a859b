"""docs/records.md, docs/corrections.md and docs/secretary.md."""

import json
import re

import pytest

from tests.records.samples import imported, record, report
from tests.support.probes import DOCS, example

MANUAL, GUIDE = ((DOCS / page).read_text() for page in ("records.md", "secretary.md"))


def test_the_manuals_record_gets_the_report_that_it_shows(installation):
    record = re.search(r"```json\n(.*?)```", MANUAL, re.DOTALL)[1]
    shown = re.search(r"\$ lanterloo validate hand.json\nhand.json(.*?)```", MANUAL, re.DOTALL)[1]
    assert (
        installation.run("validate", "-", stdin=record, status=1).stdout == f"standard input{shown}"
    )


@pytest.mark.slow
def test_the_secretarys_guide_runs_and_prints_what_it_shows(installation, tmp_path):
    (tmp_path / "spring.csv").write_text(re.search(r"```csv\n(.*?)```", GUIDE, re.DOTALL)[1])
    lines = "".join(re.findall(r"```console\n(.*?)```", GUIDE, re.DOTALL)).splitlines()
    script = "\n".join(line.removeprefix("$ ") for line in lines if line.startswith("$ "))
    with installation.serving("--workers", "1") as server:
        printed = server.run_example(script, tmp_path)
    shown = [part for line in lines if not line.startswith("$ ") for part in line.split("…")]
    for part in filter(None, shown):
        assert part in printed
        printed = printed.partition(part)[2]
    assert len((tmp_path / "table.csv").read_text().splitlines()) == 1 + 4


@pytest.mark.slow
def test_the_manuals_correction_runs(server, served_club, tmp_path):
    game = imported(served_club, record(report(2, 1, 0)))
    shown = example("sh", "corrections.md")
    mend = "sed 's/Ben 1, Cy 0/Ben 0, Cy 1/' evening.loo >mended; mv mended evening.loo"
    script = f"KEY={served_club.writer.token} GAME={game.id}\n" + re.sub("# Mend.*", mend, shown)
    assert json.loads(server.run_example(script, tmp_path))["changes"]["delta"] == [0, -4, 4]

"""The changes that must be safe. Each is made in a copy of the source, as a next release might."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from lanterloo.domain.moves import Move
from lanterloo.domain.play.duties import Duty
from lanterloo.domain.play.tricks import _MUST
from lanterloo.domain.referee.findings import _TOLD
from lanterloo.service.db.migrating import known_revisions
from lanterloo.service.games.schemas import MOVE_SCHEMAS
from tests.support.clients import Game, refusal, succeeded
from tests.support.frozen import DATA, frozen_installation
from tests.support.moves import report
from tests.support.probes import example
from tests.support.servers import Installation

ROOT = Path(__file__).parents[1]
FROZEN = DATA / "format-1-imports"
EXPECTED = json.loads((FROZEN / "expected.json").read_text())


class NextRelease:
    """A copy of the source that can be edited, run and checked."""

    def __init__(self, folder):
        self.folder = folder
        self.package = folder / "lanterloo"
        for name in ("domain", "migrations", "service"):
            shutil.copytree(
                ROOT / name, self.package / name, ignore=shutil.ignore_patterns("*.pyc")
            )
        (self.package / "__init__.py").touch()

    def add_after(self, file, old, new):
        text = (self.package / file).read_text()
        assert text.count(old) == 1
        (self.package / file).write_text(text.replace(old, old + new))

    def on(self, installation):
        newer = Installation(installation.url, installation.settings["LANTERLOO_DATA_DIR"])
        newer.settings["PYTHONPATH"] = str(self.folder)
        return newer

    def files_that_mypy_faults(self):
        command = [sys.executable, "-m", "mypy", "--config-file", os.devnull, "-p", "lanterloo"]
        told = subprocess.run(command, cwd=self.folder, capture_output=True, text=True).stdout
        return set(
            re.findall(r'^lanterloo/(\S+\.py):\d+: error: .*"assert_never"', told, re.MULTILINE)
        )


@pytest.fixture
def release(tmp_path):
    return NextRelease(tmp_path / "next")


@pytest.fixture
def frozen(cluster, tmp_path):
    with frozen_installation(cluster, FROZEN, tmp_path) as installation:
        installation.run("migrate")
        yield installation


@pytest.fixture
def with_new_fields(release):
    release.add_after(
        "domain/rules/options.py",
        '    winner: Literal["chips", "tricks"] = "chips"\n',
        "    trial_rule: bool = False\n",
    )
    release.add_after(
        "domain/events.py",
        "    card: Card\n    winner: int | None\n",
        "    trial_field: int | None = None\n",
    )
    release.add_after(
        "domain/state.py", "    voided: bool = False\n", "    trial_state: bool = False\n"
    )
    return release


def check_the_frozen_imports_are_recognised(client):
    referee, sheet = client.using(EXPECTED["key"]), EXPECTED["sheet"]
    again = referee.request("POST", "/v1/imports", content=(FROZEN / "evening.loo").read_bytes())
    assert (again.status_code, again.json()["id"]) == (200, EXPECTED["evening"])
    for headers, status in (({}, 200), ({"Idempotency-Key": "frozen"}, 201)):
        again = referee.request(
            "POST", sheet["path"], headers, content=(FROZEN / "sheet.csv").read_bytes()
        )
        assert again.status_code == status
        assert [game["id"] for game in again.json()["games"]] == sheet["games"]
    assert len(referee.items("/v1/games")) == 4


def test_a_frozen_record_imported_into_the_frozen_club_is_already_there(frozen):
    with frozen.club("Frozen club") as club:
        check_the_frozen_imports_are_recognised(club.anonymous)


@pytest.mark.slow
def test_a_new_rule_or_field_changes_no_fingerprint_and_no_stored_row(frozen, with_new_fields):
    newer = with_new_fields.on(frozen)
    with newer.serving("--workers", "1") as server:
        assert server.client.get("/v1/rulesets/classic")["rules"]["trial_rule"] is False
        check_the_frozen_imports_are_recognised(server.client)
        events = server.client.items(f"/v1/games/{EXPECTED['evening']}/events")
        assert {event["trial_field"] for event in events if event["type"] == "play"} == {None}
    assert "4 games: none damaged" in newer.run("check").stdout


@pytest.mark.slow
def test_an_older_server_turns_away_only_the_game_that_uses_a_new_rule(
    installation, with_new_fields
):
    with installation.club() as club:
        with with_new_fields.on(installation).serving("--workers", "1") as server:
            referee = server.client.using(club.referee.token)
            evening = (FROZEN / "evening.loo").read_bytes()
            usual = Game(club, succeeded(referee.request("POST", "/v1/imports", content=evening)))
            table = {
                "mode": "recorded",
                "rules": {"trial_rule": True},
                "players": ["Ann", "Ben", "Cy"],
            }
            novel = Game(club, referee.post("/v1/games", table))
        assert usual.get("/audit")["hands"]
        assert len(club.reader.items("/v1/games")) == 2
        assert club.reader.items("/v1/leaderboard")
        for answer in (club.reader.request("GET", novel.path), novel.send(report(2, 1, 0))):
            assert "'trial_rule'" in refusal(answer, 503, "unavailable")["detail"]
    assert "'trial_rule', from a newer release" in installation.run("check", status=1).stdout


@pytest.mark.slow
def test_mypy_lists_the_places_that_must_handle_a_new_move_and_its_event(release):
    for file, name, last in (("moves", "Trial", "Close"), ("events", "Trialled", "Closed")):
        path = release.package / f"domain/{file}.py"
        text, union = path.read_text(), f"\n{file[:-1].title()}: TypeAlias"
        new = f'\n@dataclass(frozen=True)\nclass {name}:\n    type: ClassVar[str] = "trial"\n\n'
        path.write_text(text.replace(union, new + union))
        release.add_after(f"domain/{file}.py", f"    | {last}\n", f"    | {name}\n")
    assert release.files_that_mypy_faults() == {
        *("domain/game.py", "domain/evolve.py", "domain/sight.py", "domain/record.py"),
        *(
            "domain/hosting/dealer.py",
            "domain/hosting/lookahead.py",
            "domain/notation/loo/writer.py",
        ),
        *("service/access/callers.py", "service/log/turns.py"),
    }


@pytest.mark.slow
def test_a_new_statistic_is_right_for_old_games_as_soon_as_the_upgrade_ends(frozen, release):
    projection = "service/statistics/projection.py"
    release.add_after(projection, "    looed: bool\n", "    trial: bool\n")
    release.add_after(
        projection, "            looed=looed,\n", "            trial=seat == hand.playing[0],\n"
    )
    release.add_after(
        "service/statistics/sql.py",
        '    "hands": "count(*)",\n',
        '    "trial": "count(*) FILTER (WHERE trial)",\n',
    )
    release.add_after("service/statistics/schemas.py", "    took_miss: int\n", "    trial: int\n")
    # The page's example is renamed, in case the project has since taken it up.
    schema = re.sub(r"\bled\b", "trial", example("sql", "architecture.md"))
    (release.package / "migrations/versions/r9999_trial.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9999', {known_revisions()[-1]!r}\n"
        f"def upgrade(): op.execute({schema!r})\n"
    )
    newer = release.on(frozen)
    with newer.serving("--workers", "1") as server:
        referee = server.client.using(EXPECTED["key"])
        stats = [
            referee.get(f"/v1/players/{each['id']}/stats") for each in referee.items("/v1/players")
        ]
        hands = {(row["game"], row["hand"]) for row in referee.items("/v1/hands")}
    assert sum(each["totals"]["trial"] for each in stats) == len(hands) > 0
    assert "4 games: none damaged" in newer.run("check").stdout


def test_every_move_can_be_sent_as_json():
    assert [schema.move for schema in MOVE_SCHEMAS] == list(get_args(Move))


def test_every_duty_has_words_for_a_refusal_and_for_a_finding():
    assert set(_MUST) == set(_TOLD) == set(get_args(Duty))

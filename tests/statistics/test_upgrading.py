"""A migration that changes what is derived leaves it right, with no further step."""

import json
from uuid import uuid4

import psycopg
import pytest

from lanterloo.service.db.migrating import migrate
from tests.statistics.looking import nets
from tests.support.frozen import DATA, frozen_installation

pytestmark = pytest.mark.slow

FROZEN = DATA / "format-1-imports"
CHALKS = json.loads((FROZEN / "expected.json").read_text())["chalks"]


@pytest.fixture
def old(cluster, tmp_path):
    """Hal left a game of `chalks` and then won 3 chips, which his stored standing lacks."""
    with frozen_installation(cluster, FROZEN, tmp_path) as installation:
        yield installation


def net_of_hal(installation):
    with installation.club("Frozen club") as club:
        return nets(club)["Hal"]


def test_any_command_mends_the_figures_that_an_earlier_release_got_wrong(old):
    old.run("keys", "list")
    assert net_of_hal(old) == 3
    assert "4 games: none damaged" in old.run("check").stdout


def test_an_upgrade_that_stopped_after_the_schema_is_finished_by_the_next_command(old):
    migrate(old.url)
    assert net_of_hal(old) == 0
    with old.serving("--workers", "1"):
        assert net_of_hal(old) == 3


def test_an_upgrade_takes_away_only_the_wins_of_games_that_were_never_played(old):
    with psycopg.connect(old.url) as database:
        [[wins]] = database.execute("SELECT count(*) FROM standings WHERE winner")
        database.execute(
            """
            INSERT INTO standings SELECT unplayed.* FROM standings s, json_populate_record(
                s, json_build_object('game_id', %s::text, 'hands', 0, 'winner', true)
            ) unplayed WHERE s.game_id = %s
            """,
            [str(uuid4()), CHALKS],
        )
    migrate(old.url)
    with old.club("Frozen club") as club:
        assert sum(entry["games_won"] for entry in club.reader.items("/v1/leaderboard")) == wins > 0


def test_a_damaged_game_is_named_once_and_does_not_stop_an_upgrade(old):
    with psycopg.connect(old.url) as superuser:
        superuser.execute("SET session_replication_role = replica")
        superuser.execute("DELETE FROM events WHERE game_id = %s AND version = 5", [CHALKS])
    assert f"Game {CHALKS} was not upgraded. Version 5" in old.run("migrate").stderr
    assert old.run("migrate").stderr == ""
    assert CHALKS in old.run("check", status=1).stdout

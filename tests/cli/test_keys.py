"""`lanterloo keys` and `lanterloo migrate`."""

import psycopg
import pytest
from click.testing import CliRunner

from lanterloo.service.cli import main
from tests.support.clients import refusal
from tests.support.races import at_once
from tests.support.servers import Installation


@pytest.fixture
def keys(shared_installation):
    def run(*arguments, status=0):
        runner = CliRunner(env=shared_installation.settings, catch_exceptions=False)
        ended = runner.invoke(main, ["keys", *arguments])
        assert ended.exit_code == status, ended.output
        return ended

    return run


def test_a_new_key_is_printed_alone_and_its_club_is_made(shared_installation, club):
    made = shared_installation.run("keys", "create", "--club", club.name, "--role", "writer")
    [key] = made.stdout.splitlines()
    me = club.anonymous.using(key).get("/v1/me")
    assert (me["club"], me["role"]) == (club.name, "writer")


def test_a_club_is_the_same_whatever_its_letter_case(keys, club):
    game = club.open()
    key = keys("create", "--club", club.name.upper(), "--role", "reader").stdout.strip()
    assert club.anonymous.using(key).get(game.path)["id"] == game.id


def test_a_key_is_revoked_whole_or_by_the_id_in_the_list(keys, club, new_club):
    new_club().open()
    reader, writer, referee = club.reader, club.writer, club.referee
    keys("revoke", reader.token)
    keys("revoke", writer.token[:16])
    _, *lines = keys("list", "--club", club.name).stdout.splitlines()
    assert [(words[0], words[1], words[3]) for words in map(str.split, lines)] == [
        (reader.token[:16], "reader", "revoked"),
        (writer.token[:16], "writer", "revoked"),
        (referee.token[:16], "referee", "active"),
    ]
    for revoked in (reader, writer):
        refusal(revoked.request("GET", "/v1/me"), 401, "unauthenticated")


@pytest.mark.parametrize(
    ("arguments", "status", "told"),
    [
        (["create", "--club", " ", "--role", "reader"], 2, "blank"),
        (["create", "--club", "\udcff", "--role", "reader"], 2, "surrogate"),
        (["create", "--club", "Crown", "--role", "player"], 2, "owner"),
        (["list", "--club", "No such club"], 1, "no club named"),
        (["revoke", "key-0"], 1, "no such key"),
        (["revoke", "\udcff"], 1, "no such key"),
    ],
)
def test_a_mistaken_command_is_told_the_cause(keys, arguments, status, told):
    assert told in keys(*arguments, status=status).stderr


@pytest.mark.slow
def test_two_commands_can_migrate_an_empty_database_at_once(cluster, tmp_path):
    with cluster.database() as url:
        ended = at_once(2, lambda _: Installation(url, tmp_path).run("migrate"))
        assert [each.stdout for each in ended] == ["The schema is up to date.\n"] * 2
        with psycopg.connect(url) as connection:
            assert connection.execute("SELECT count(*) FROM events").fetchone() == (0,)

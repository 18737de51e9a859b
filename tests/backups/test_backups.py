"""`lanterloo backup` and `restore`, run for real."""

import json
import stat
import time
from zipfile import ZipFile

import psycopg
import pytest

from lanterloo.service.access.clubs import revoke_key
from lanterloo.service.backups.archive import TABLES
from tests.support.clients import Game, refusal
from tests.support.frozen import DATA, frozen_installation, kept
from tests.support.load import assert_sound, playing
from tests.support.moves import report
from tests.support.postgres import Cluster
from tests.support.servers import Installation

pytestmark = pytest.mark.slow


@pytest.fixture
def empty(cluster, tmp_path):
    with cluster.database() as url:
        yield Installation(url, tmp_path / "new")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.zip"


def tables_in(installation):
    with psycopg.connect(installation.url) as connection:
        query = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
        return {name for (name,) in connection.execute(query)}


def test_every_table_is_backed_up(installation):
    assert tables_in(installation) - set(TABLES) == {"lanterloo_version"}


def test_a_private_cluster_is_backed_up_in_play_and_restored_to_a_new_folder(tmp_path, file):
    old, new = Installation(None, tmp_path / "old"), Installation(None, tmp_path / "new")
    key = old.run("keys", "create", "--club", "The Crown", "--role", "referee").stdout.strip()
    with old.serving("--workers", "1") as server:
        old.url = Cluster(tmp_path / "old").url()
        with old.club() as club, playing(club, server.url) as load:
            receipt = load.tables[0].game.get("/proof")["receipt"]
            assert "4 games" in old.run("backup", file).stdout
        keys = server.client.get("/v1/signing-keys")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    assert "Reseeded 2 open hosted games" in new.run("restore", file).stdout
    assert_sound(new)
    with new.serving("--workers", "1") as server:
        referee = server.client.using(key)
        assert server.client.get("/v1/signing-keys") == keys
        load.tables[1].game.make(report(3, 0, 0, 0), by=referee)
        proof = load.tables[0].game.get("/proof", by=referee)
    (tmp_path / "receipt.json").write_text(json.dumps(receipt))
    options = ["--key", keys["items"][0]["public_key"], "--receipt", tmp_path / "receipt.json"]
    assert "a reseed" in new.run("verify", "-", *options, stdin=json.dumps(proof)).stdout


def test_a_restored_game_does_not_deal_a_lost_hand_again(installation, empty, file, rng):
    with installation.club() as club:
        game, token = club.open("hosted", reveal="hand"), club.referee.token
        game.play_hand(rng)
        installation.run("backup", file)
        for _ in range(3):
            game.play_hand(rng)
        lost = {
            event["seed"]
            for event in game.events()
            if event["type"] == "deal" and event["hand"] > 1
        }
    empty.run("restore", file)
    with empty.club() as club:
        again = Game(club, game.opened)
        for _ in range(3):
            again.play_hand(rng)
        seeds = {event["seed"] for event in again.events() if event["type"] == "deal"}
        assert (len(seeds), len(lost), seeds & lost) == (4, 3, set())
        assert again.get(by=club.anonymous.using(token))


def test_a_restore_brings_back_what_was_revoked_but_never_issues_a_lost_token(
    installation, empty, file
):
    def new_tokens(game):
        joined = game.make({"type": "join", "player": "Eve"})["seat_tokens"][4]
        return [joined, game.club.referee.post(f"{game.path}/seats/0/token")["token"]]

    with installation.club() as club:
        game, key = club.open("hosted"), club.reader.token
        installation.run("backup", file)
        revoke_key(club.service, key)
        lost = new_tokens(game)
    time.sleep(1)  # Tokens are numbered by the second.
    assert "even if it was revoked later: 2 keys" in empty.run("restore", file).stdout
    with empty.club() as club:
        again = Game(club, game.opened)
        assert again.get(by=club.anonymous.using(key)) and again.get(by=again.seats[0])
        for token in new_tokens(again):
            assert again.get(by=club.anonymous.using(token))
        for token in lost:
            refusal(club.anonymous.using(token).request("GET", game.path), 401, "unauthenticated")


def test_an_earlier_releases_database_is_backed_up_as_it_is_and_upgraded_by_the_restore(
    cluster, empty, file, tmp_path
):
    expected = json.loads((DATA / "format-1/expected.json").read_text())
    with frozen_installation(cluster, DATA / "format-1", tmp_path / "old") as old:
        assert "no signing key" in old.run("backup", file).stderr
        assert "tallies" in tables_in(old)
    empty.run("restore", file)
    assert_sound(empty)
    with empty.club() as club:
        then = expected["answers"]["/v1/leaderboard"]
        assert kept(club.anonymous.using(expected["key"]).get("/v1/leaderboard"), then) == then


def test_a_restore_overwrites_nothing(installation, empty, file):
    installation.run("signing-keys", "rotate")
    installation.run("backup", file)
    assert "overwrites nothing" in installation.run("restore", file, status=1).stderr
    newer = installation.run("signing-keys", "rotate").stdout.strip()
    same_folder = Installation(empty.url, installation.settings["LANTERLOO_DATA_DIR"])
    assert "was kept" in same_folder.run("restore", file).stdout
    assert f"{newer} *" in same_folder.run("signing-keys", "list").stdout


def rewritten(file, name, change):
    with ZipFile(file) as zipped:
        entries = {each: zipped.read(each) for each in zipped.namelist()}
    with ZipFile(file, "w") as zipped:
        for each, data in entries.items():
            zipped.writestr(each, change(data) if each == name else data)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.unlink(), "cannot be read"),
        (lambda file: file.write_bytes(file.read_bytes()[:-99]), "is damaged"),
        (
            lambda file: file.write_bytes(
                file.read_bytes()[:50] + bytes(9) + file.read_bytes()[59:]
            ),
            "is damaged",
        ),
        (lambda file: file.write_bytes(b"PGDMP"), "was not made by"),
        (lambda file: rewritten(file, "lanterloo.json", lambda _: b"[]"), "is damaged"),
        (
            lambda file: rewritten(
                file, "lanterloo.json", lambda text: text.replace(b'"00', b'"99')
            ),
            "newer release",
        ),
        (lambda file: rewritten(file, "events.tsv", lambda text: text + b"x\n"), "events"),
    ],
    ids=["missing", "cut", "changed", "a dump", "no manifest", "newer", "a bad row"],
)
def test_a_bad_backup_is_refused_and_leaves_the_database_empty(
    installation, empty, file, spoil, cause
):
    with installation.club() as club:
        club.open()
    installation.run("backup", file)
    spoil(file)
    told = empty.run("restore", file, status=1).stderr
    assert told.startswith("Error: ") and cause in told
    assert tables_in(empty) == set()


def test_a_backup_replaces_only_an_earlier_backup(installation, empty, file):
    assert "nothing" in empty.run("backup", file, status=1).stderr
    assert "cannot be written" in installation.run("backup", file / "within", status=1).stderr
    installation.run("signing-keys", "rotate")
    for _ in range(2):
        installation.run("backup", file)
    with ZipFile(file, "w") as someone_elses:
        someone_elses.writestr("notes.txt", "Mine")
    assert "is not a backup" in installation.run("backup", file, status=1).stderr
    assert [each.name for each in file.parent.glob("*backup*")] == [file.name]


def test_a_database_that_was_only_checked_replaces_no_backup_and_takes_a_restore(
    installation, empty, file
):
    with installation.club() as club:
        club.open()
    installation.run("backup", file)
    empty.run("check")
    assert "is empty" in empty.run("backup", file, status=1).stderr
    assert "Restored 1 game" in empty.run("restore", file).stdout
    assert_sound(empty)

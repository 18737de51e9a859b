"""The feed on two servers, while transactions, servers and the database misbehave."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import psycopg
import pytest

from lanterloo.domain import Game, moves
from lanterloo.service.feed.numbering import number_news
from lanterloo.service.log.games import find_game
from tests.support.clients import Club, refusal
from tests.support.feeds import assert_mirrors, read_on, told, whole_feed
from tests.support.load import assert_sound, playing
from tests.support.moves import amend, report
from tests.support.pooler import pooled
from tests.support.servers import Installation, wait_until

pytestmark = pytest.mark.fault


@contextmanager
def uncommitted_move(club, game, **options):
    """An amend that is appended as the block begins, and committed as it ends."""
    log = club.service.log
    with club.service.database.connection() as connection, connection.transaction(**options):
        row, draft = find_game(connection, game.id), log.draft()
        draft.add(Game(log.read(connection, row).state).make(moves.Amend("Late")), "operator")
        log.append(connection, row, draft)
        yield


def readers(club, *servers):
    return [server.client.using(club.reader.token) for server in servers]


def test_a_move_that_commits_late_is_not_skipped_and_holds_nothing_up(two_servers):
    club, *servers = two_servers
    first, second = readers(club, *servers)
    slow, undone, quick = club.open(), club.open(), club.open()
    before, cursor = read_on(first)
    with uncommitted_move(club, slow):
        with uncommitted_move(club, undone, force_rollback=True):
            quick.make(report(3, 0, 0, 0), by=servers[0].client.using(club.writer.token))
            during, cursor = read_on(second, cursor)
        assert told(during) == ["report", "settle"]
        assert read_on(first, cursor) == ([], cursor)
    after = second.get("/v1/feed", cursor=cursor, wait=30)["items"]
    assert [(item["game"], item["event"]["title"]) for item in after] == [(slow.id, "Late")]
    assert whole_feed(first) == whole_feed(second) == before + during + after
    assert_mirrors(before + during + after, first)


def test_a_mirror_misses_nothing_when_a_server_is_killed_in_play(installation, two_servers):
    club, first, second = two_servers
    [reader], mirrored, enough = readers(club, second), [], Event()

    def mirror():
        cursor = {}
        while True:
            is_last = enough.is_set()
            page = reader.get("/v1/feed", wait=1, limit=37, **cursor)
            mirrored.extend(page["items"])
            cursor = {"cursor": page["next"]}
            if is_last and not page["items"]:
                return

    assert club.writer
    with (
        installation.club() as elsewhere,
        psycopg.connect(installation.url) as left_open,
        ThreadPoolExecutor() as threads,
    ):
        left_open.execute("SELECT pg_current_xact_id(), count(*) FROM feed_queue, feed")
        mirroring = threads.submit(mirror)
        try:
            with playing(club, first.url) as load, playing(elsewhere, second.url):
                first.kill()
                load.stalls()
                with installation.serving("--workers", "2", port=first.port) as again:
                    load.finish()
                    [other] = readers(club, again)
                    seen_there = whole_feed(other)
        finally:
            enough.set()
        mirroring.result()
    assert_mirrors(mirrored, reader)
    assert mirrored[: len(seen_there)] == seen_there


def test_a_rebuild_changes_nothing_in_the_feed(installation, two_servers, rng):
    club, *servers = two_servers
    first, second = readers(club, *servers)
    game = club.open("hosted")
    game.play_hand(rng)
    club.referee.delete(f"/v1/players/{game.players[0]}")
    items, cursor = read_on(first)
    installation.run("rebuild")
    assert read_on(second) == (items, cursor)
    assert "Ann" not in told(items)


def test_cursors_survive_a_restore_unless_their_item_was_lost(
    cluster, installation, two_servers, tmp_path
):
    club, *servers = two_servers
    first, second = readers(club, *servers)
    hosted, game = club.open("hosted"), club.open()
    hosted.make({"type": "deal"})
    club.referee.delete(f"/v1/players/{game.players[0]}")
    kept, kept_cursor = read_on(first)
    installation.run("backup", tmp_path / "backup.zip")
    for _ in range(3):
        game.make(amend(title="Lost"))
    lost, _ = read_on(second, kept_cursor)

    with cluster.database() as url:
        restored = Installation(url, tmp_path / "restored")
        restored.run("restore", tmp_path / "backup.zip")
        with restored.serving("--workers", "1") as server:
            reader, writer = (server.client.using(c.token) for c in (club.reader, club.writer))
            # The very same moves again, until the feed has grown past where it was.
            for _ in range(5):
                for item in lost:
                    answer = reader.request("GET", "/v1/feed", params={"cursor": item["cursor"]})
                    assert "restored" in refusal(answer, 422, "invalid_request")["detail"]
                game.make(amend(title="Lost"), by=writer)
            news, _ = read_on(reader, kept_cursor)
            assert told(news) == ["reseed", *["amend"] * 5]
            assert whole_feed(reader) == kept + news
            assert_mirrors(kept + news, reader)
            writer.post("/v1/players", {"name": "Eve"})
            assert told(whole_feed(reader))[-1] == "Eve"
            assert "Ann" not in told(whole_feed(reader))


def test_news_that_was_not_yet_numbered_at_the_backup_keeps_its_cursors(
    cluster, installation, tmp_path
):
    with installation.club() as club, cluster.database() as url:
        club.open().make(report(3, 0, 0, 0))
        assert club.reader
        installation.run("backup", tmp_path / "backup.zip")
        restored = Installation(url, tmp_path / "restored")
        restored.run("restore", tmp_path / "backup.zip")
        with restored.club() as again:
            assert read_on(again.anonymous.using(club.reader.token)) == read_on(club.reader)


def test_the_feed_is_read_while_the_database_refuses_writes(cluster, installation):
    with installation.club() as club:
        game = club.open()
        items = whole_feed(club.reader)
        game.make(amend(title="Not numbered yet"))
    name = psycopg.conninfo.conninfo_to_dict(installation.url)["dbname"]
    cluster.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    with installation.club() as again:
        assert whole_feed(again.anonymous.using(club.reader.token)) == items


def test_the_runner_numbers_news_and_keeps_time_behind_a_pooler(cluster, installation, tmp_path):
    with pooled(cluster, installation.url) as url, installation.club() as club:
        behind = Installation(url, tmp_path / "data")
        with behind.serving("--workers", "1") as server, psycopg.connect(installation.url) as admin:
            game = club.open("hosted", clock={"seconds": 1})
            wait_until(lambda: admin.execute("SELECT FROM feed WHERE last_version = 3").rowcount)
            game.make({"type": "close"})
            [reader] = readers(club, server)
            assert_mirrors(whole_feed(reader), reader)
    assert_sound(installation)


def test_a_server_that_freezes_while_it_numbers_holds_up_no_move_and_loses_its_lock(
    cluster, installation, configured
):
    club = configured(pool_size=4)
    other = Club(club.service, club.anonymous, "The Anchor")
    game, reader = other.open(), club.reader
    club.open()
    waiting = "SELECT FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
    with (
        psycopg.connect(installation.url, autocommit=True) as frozen,
        ThreadPoolExecutor(10) as threads,
    ):
        frozen.execute("BEGIN")  # as behind a pooler
        number_news(frozen)
        readings = [threads.submit(whole_feed, reader) for _ in range(10)]
        wait_until(lambda: len(cluster.execute(waiting)) >= 2)
        game.make(report(3, 0, 0, 0))
        assert len(cluster.execute(waiting)) == 2  # the club's share of the pool
        for reading in readings:
            assert_mirrors(reading.result(), reader)
        with pytest.raises(psycopg.errors.IdleInTransactionSessionTimeout):
            frozen.execute("COMMIT")


def test_a_server_that_is_stopping_answers_those_who_wait(two_servers):
    club, first, _ = two_servers
    [reader] = readers(club, first)
    with ThreadPoolExecutor() as threads, psycopg.connect(club.service.database.url) as admin:
        admin.autocommit = True
        waiting = threads.submit(reader.get, "/v1/feed", wait=30)
        polling = "SELECT FROM pg_stat_activity WHERE query ~ 'unnest' AND pid <> pg_backend_pid()"
        wait_until(lambda: admin.execute(polling).rowcount)
        first.process.terminate()
        assert waiting.result(20)["items"] == []

"""Work follows the size of the input. It is counted in calls and rows, which no clock disturbs."""

import cProfile
import gc
import pstats
import tracemalloc

import psycopg
import pytest

from lanterloo.domain import audit
from lanterloo.domain.notation import read_record
from tests.records.samples import record, report
from tests.support.clients import Game
from tests.support.servers import wait_until
from tools.benchmark import hostile


def calls_made_by(work):
    with cProfile.Profile() as profile:
        work()
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("text", [hostile.retractions, hostile.joins])
def test_twice_the_retractions_are_twice_the_work(text):
    half, whole = (calls_made_by(lambda n=n: audit(read_record(text(n)))) for n in (600, 1200))
    assert whole < 2.1 * half


def test_twice_the_closes_retracted_are_twice_the_work_to_import(club):
    def body(hands):
        closes = [
            move
            for hand in range(1, hands + 1)
            for move in (
                report(1, 1, 1),
                {"type": "close"},
                {"type": "retract", "to": 4 * hand - 1},
            )
        ]
        return record(*closes, reveal="close")

    assert club.writer
    half, whole = (
        calls_made_by(lambda n=n: club.writer.post("/v1/imports", body(n))) for n in (300, 600)
    )
    assert whole < 2.1 * half


@pytest.mark.parametrize("length", [390, 16_000])
def test_text_that_grows_when_it_is_folded_is_not_kept_in_memory(anonymous, length):
    def validate(number):
        heads = [f"{number}x{line}" + "\ufdfa" * length for line in range(5)]
        text = "rules: three-card\nplayers: A, B, C\n" + "".join(f"{h}: pass\n" for h in heads)
        assert anonymous.request("POST", "/v1/validations", content=text.encode()).is_client_error

    validate(0)
    tracemalloc.start()
    for number in range(1, 100_000 // length):
        validate(number)
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 6 * 2**20


def test_retracting_a_hand_reads_no_more_rows_in_a_long_game(installation):
    def rows_read():
        with psycopg.connect(installation.url, autocommit=True) as admin:
            others = "SELECT FROM pg_stat_activity WHERE datname = current_database()"
            # A session reports its counts as it ends.
            wait_until(lambda: admin.execute(others).rowcount == 1)
            query = "SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_user_tables"
            return admin.execute(query).fetchone()[0]

    with installation.club() as club:
        opened = club.writer.post("/v1/imports", record(*[report(2, 1, 0)] * 2000))
    before = rows_read()
    with installation.club() as club:
        Game(club, opened).make({"type": "retract", "to": opened["version"] - 2})
    assert 0 < rows_read() - before < 200

"""Rows that derive from the log: written at once by many tables, compared, and made again."""

import random
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import psycopg
import pytest

from lanterloo.domain import Game
from lanterloo.domain.events import Declared, Played
from lanterloo.domain.evolve import opening_state
from lanterloo.service.proofs.check import check_game, rebuild_game
from tests.statistics.looking import nets, stats, totals
from tests.support.clients import PLAYERS
from tests.support.moves import report, ruling
from tests.support.random_games import random_hosted_game


def tamper(url, *statements):
    with psycopg.connect(url) as database:
        database.execute("SET session_replication_role = replica")
        for statement in statements:
            database.execute(statement)


def test_a_declaration_or_a_card_writes_no_derived_row(service):
    opening, *events = random_hosted_game(random.Random(3)).events
    game, quiet = Game(opening_state(opening)), []
    for event in events:
        draft = service.log.draft()
        draft.add([game.apply(event)], "someone")
        if isinstance(event, Declared | Played):
            quiet.append(draft.projections.each == [])
    assert quiet and all(quiet)


def test_twenty_tables_that_share_players_settle_at_once(served_club):
    club, start = served_club, Barrier(20)
    games = [club.open(players=random.Random(n).sample(PLAYERS, 4)) for n in range(20)]
    referee = club.referee

    def play(game):
        start.wait()
        for _ in range(5):
            game.make(report(2, 1, 0, 0), by=referee)
        return game.get()["seats"]

    with ThreadPoolExecutor(20) as tables:
        seats = [seat for table in tables.map(play, games) for seat in table]
    for name in PLAYERS:
        net = sum(seat["net"] for seat in seats if seat["player"]["name"] == name)
        assert (totals(club, name)["hands"], totals(club, name)["net"]) == (100, net)


def test_a_rebuild_loses_no_move_made_meanwhile(club):
    game = club.open()
    with ThreadPoolExecutor(1) as scorer:
        playing = scorer.submit(lambda: [game.make(report(2, 1, 0, 0)) for _ in range(40)])
        while not playing.done():
            assert rebuild_game(club.service, game.id) is None
        playing.result()
    assert totals(club, "Cy")["looed"] == 40
    assert check_game(club.service, game.id) == []


@pytest.mark.parametrize(
    ("edit", "version", "named"),
    [
        (
            "UPDATE hands SET won = 9 WHERE hand = 2 AND seat = 0 AND",
            5,
            "differs from the log in won",
        ),
        ("DELETE FROM hands WHERE hand = 3 AND seat = 1 AND", 7, "seat 1, hand 3 is missing"),
        ("UPDATE snapshots SET hand = 9 WHERE hand = 1 AND", 3, "hand 9 is not in the log"),
        ("UPDATE snapshots SET state = '{}' WHERE hand = 1 AND", 3, "in state"),
        ("UPDATE seats SET version = 4 WHERE seat = 2 AND", 1, "seats for seat 2"),
        ("UPDATE standings SET played_on = '2020-01-01' WHERE", 9, "in played_on"),
        ("UPDATE standings SET at_risk = at_risk + 1 WHERE", 9, "in at_risk"),
    ],
)
def test_an_edited_row_is_named_and_then_mended(
    club, evening, shared_installation, edit, version, named
):
    tamper(shared_installation.url, f"{edit} game_id = '{evening.id}'")
    faults = check_game(club.service, evening.id)
    assert {fault.version for fault in faults} == {version}
    assert any(named in fault.what for fault in faults), faults
    assert rebuild_game(club.service, evening.id) is None
    assert check_game(club.service, evening.id) == []


def test_rebuild_makes_everything_again_from_the_log(installation):
    with installation.club() as club:
        closed, void = club.open(external_id="1"), club.open(rules="no-miss")
        closed.make(report(2, 0, 1, None), {"type": "close"}, {"type": "dispute"})
        void.make(report(3, 0, 0, 0), ruling("void"))

        def answers():
            return stats(club, "Ann"), nets(club), club.reader.items("/v1/games", disputed=True)

        before = answers()
        tamper(
            installation.url,
            "TRUNCATE seats, snapshots, hands, standings",
            """
            UPDATE games SET (hands_ended, open_disputes, closed, voided, preset, played_on)
                = (7, 0, false, false, 'hoyle', '1909-01-01')
            """,
        )
        assert installation.run("rebuild").stdout == "Rebuilt 2 of 2 games.\n"
        assert answers() == before
        assert check_game(club.service, closed.id) == check_game(club.service, void.id) == []


def test_rebuild_names_a_damaged_game_and_goes_on(installation):
    with installation.club() as club:
        games = cut, edited, sound = [club.open() for _ in range(3)]
        for game in games:
            game.make(report(2, 0, 1, None))
        tamper(
            installation.url,
            f"DELETE FROM events WHERE game_id = '{cut.id}' AND version = 3",
            f"UPDATE events SET body = '[]' WHERE game_id = '{edited.id}' AND version = 2",
            f"DELETE FROM standings WHERE game_id = '{sound.id}'",
        )
        said = installation.run("rebuild", status=1).stdout
        assert f"{cut.id} was not rebuilt. Version 3" in said
        assert f"{edited.id} was not rebuilt. Version 2" in said
        assert "Rebuilt 1 of 3 games." in said
        assert totals(club, "Ann")["games"] == 3
        assert check_game(club.service, cut.id), "The head must still show that the log was cut."

"""`lanterloo check` against a superuser who edits the tables."""

import random
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psycopg
import pytest

from lanterloo.service.proofs.check import check_game, lost_answers, rebuild_game
from tests.support.moves import FRIDAY, FRIDAY_TABLE, report


def tamper(url, game, statement):
    with psycopg.connect(url, autocommit=True) as superuser:
        superuser.execute("SET session_replication_role = replica")  # No trigger fires.
        assert superuser.execute(statement, {"game": game.id}).rowcount


def event(version):
    return f"game_id = %(game)s AND version = {version}"


def edit(version, old, new):
    body = f"replace(body::text, '{old}', '{new}')::json"
    return f"UPDATE events SET body = {body} WHERE {event(version)}"


def friday(club):
    """Sixteen versions to the first settlement, then a report, its settlement and the close."""
    game = club.open(**FRIDAY_TABLE, external_id="friday")
    game.make(*FRIDAY, report(2, 1, 0, 0), {"type": "close"})
    return game


BROKEN_LOGS = {
    "a played card": (9, edit(9, "5S", "8H")),
    "a hidden card": (2, edit(2, "9C", "9D")),
    "chips": (16, edit(16, "[4,0,4,4]", "[8,0,4,0]")),
    "the rules": (1, edit(1, '"stake":3', '"stake":4')),
    "a field that no hash sees": (9, edit(9, "{", '{"by":"someone",')),
    "a body that is no event": (1, f"UPDATE events SET body = '[]' WHERE {event(1)}"),
    "a time": (5, f"UPDATE events SET at = at + '1 day' WHERE {event(5)}"),
    "an author": (5, f"UPDATE events SET by = 'service' WHERE {event(5)}"),
    "a salt": (
        2,
        f"UPDATE events SET salts = overlay(salts PLACING 'abcd' FROM 1) WHERE {event(2)}",
    ),
    "too few salts": (2, f"UPDATE events SET salts = '' WHERE {event(2)}"),
    "a hash": (7, f"UPDATE events SET hash = sha256(hash) WHERE {event(7)}"),
    "a deleted event": (8, f"DELETE FROM events WHERE {event(8)}"),
    "a deleted opening": (1, f"DELETE FROM events WHERE {event(1)}"),
    "a cut tail": (17, "DELETE FROM events WHERE game_id = %(game)s AND version > 16"),
    "no log at all": (1, "DELETE FROM events WHERE game_id = %(game)s"),
    "a head moved back": (19, "UPDATE games SET version = 18 WHERE id = %(game)s"),
    "another head": (19, "UPDATE games SET hash = sha256(hash) WHERE id = %(game)s"),
    "a huge version": (19, f"UPDATE events SET version = 2147483647 WHERE {event(19)}"),
    "an event before the first": (0, f"UPDATE events SET version = 0 WHERE {event(19)}"),
    "a huge head": (20, "UPDATE games SET version = 2147483647 WHERE id = %(game)s"),
    "a time that is none": (5, f"UPDATE events SET at = 'infinity' WHERE {event(5)}"),
    "a number past reading": (9, edit(9, '"seat":3', '"seat":1e999')),
    "a game given to another club": (
        19,
        "UPDATE games SET club_id = gen_random_uuid() WHERE id = %(game)s",
    ),
    "a deleted player": (
        19,
        "DELETE FROM players p USING seats WHERE p.id = player_id AND game_id = %(game)s",
    ),
    "no row": (1, "DELETE FROM games WHERE id = %(game)s"),
}

WRONG_ROWS = {
    "a snapshot": (16, f"UPDATE snapshots SET state = '{{}}' WHERE {event(16)}"),
    "a lost snapshot": (18, f"DELETE FROM snapshots WHERE {event(18)}"),
    "a seat": (1, "DELETE FROM seats WHERE game_id = %(game)s AND seat = 2"),
    "a hand's row": (16, f"UPDATE hands SET won = won + 1 WHERE {event(16)} AND seat = 0"),
    "a standing": (19, "UPDATE standings SET net = 99 WHERE game_id = %(game)s AND seat = 0"),
    "a date that is none": (
        19,
        "UPDATE standings SET played_on = 'infinity' WHERE game_id = %(game)s",
    ),
    "a sum that is no number": (
        19,
        "UPDATE standings SET net_squares = 'NaN' WHERE game_id = %(game)s",
    ),
    "a snapshot of no version": (16, f"UPDATE snapshots SET version = 0 WHERE {event(16)}"),
    "a game made void": (19, "UPDATE games SET voided = true WHERE id = %(game)s"),
    "a game's date": (19, "UPDATE games SET played_on = '1999-01-01' WHERE id = %(game)s"),
}


@pytest.mark.slow
@pytest.mark.parametrize(("version", "statement"), BROKEN_LOGS.values(), ids=BROKEN_LOGS)
def test_an_edited_log_is_found_at_its_version(installation, version, statement):
    with installation.club() as club:
        game = friday(club)
        assert check_game(club.service, game.id) == []
        tamper(installation.url, game, statement)
        [damage] = check_game(club.service, game.id)
        assert (damage.version, damage.rebuildable) == (version, False)


@pytest.mark.parametrize(("version", "statement"), WRONG_ROWS.values(), ids=WRONG_ROWS)
def test_a_row_that_differs_from_the_log_is_found_and_can_be_rebuilt(
    club, service, shared_installation, version, statement
):
    game = friday(club)
    tamper(shared_installation.url, game, statement)
    found = check_game(service, game.id)
    assert {(damage.version, damage.rebuildable) for damage in found} == {(version, True)}
    assert rebuild_game(service, game.id) is None
    assert check_game(service, game.id) == []


@pytest.mark.parametrize(
    "statement",
    [
        edit(2, '"seed":"', '"seed":"00'),
        edit(2, '"seed":"', '"seed":" '),
        "UPDATE games SET next_seed = repeat('0', 64) WHERE id = %(game)s",
    ],
)
def test_a_changed_seed_is_found_though_no_hash_covers_it(installation, statement):
    with installation.club() as club:
        game = club.open("hosted")
        game.make({"type": "deal"})
        tamper(installation.url, game, statement)
        [damage] = check_game(club.service, game.id)
        assert (damage.version, "seed" in damage.what) == (2, True)


def cut_and_wind_back(url, game, version):
    tamper(url, game, f"DELETE FROM events WHERE game_id = %(game)s AND version > {version}")
    head = f"SELECT version, hash FROM events WHERE {event(version)}"
    tamper(url, game, f"UPDATE games SET (version, hash) = ({head}) WHERE id = %(game)s")


def test_rows_left_behind_show_a_cut_tail_and_a_rebuild_keeps_them(installation):
    with installation.club() as club:
        game = friday(club)
        cut_and_wind_back(installation.url, game, 16)
        [damage] = check_game(club.service, game.id)
        assert (damage.version, damage.rebuildable) == (17, False)
        assert rebuild_game(club.service, game.id) == damage
        assert check_game(club.service, game.id) == [damage]


def test_a_remembered_answer_shows_a_tail_cut_in_mid_hand(installation):
    with installation.club() as club:
        game = club.open(**FRIDAY_TABLE)
        game.make(*FRIDAY[:3])
        club.writer.post(f"{game.path}/events", {"type": "dispute"}, {"Idempotency-Key": "once"})
    cut_and_wind_back(installation.url, game, 3)
    told = installation.run("check", status=1).stdout
    assert f"{game.id}, version 4: the log is cut here, but a client was given version 5" in told


def test_a_deleted_game_is_found_by_whatever_is_left_of_it(installation):
    with installation.club() as club:
        counted = friday(club)
        table = {"mode": "recorded", "rules": "classic", "players": ["Ann", "Ben", "Cy"]}
        once = {"Idempotency-Key": "once"}
        answered = SimpleNamespace(
            id=club.writer.request("POST", "/v1/games", json=table, headers=once).json()["id"]
        )
        assert lost_answers(club.service) == {}
    for game, tables in ((counted, []), (answered, ["standings"])):
        tamper(installation.url, game, "DELETE FROM games WHERE id = %(game)s")
        for name in ("events", "seats", *tables):
            tamper(installation.url, game, f"DELETE FROM {name} WHERE game_id = %(game)s")
    told = installation.run("check", status=1).stdout
    assert [f"Game {game.id}, version 1: " in told for game in (counted, answered)] == [True] * 2


def test_moves_made_meanwhile_are_not_taken_for_damage(club, service):
    game, rng = club.open("hosted"), random.Random(1)
    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(lambda: [game.play_hand(rng) for _ in range(6)])
        found = [check_game(service, game.id)]
        while not playing.done():
            found.append(check_game(service, game.id))
        playing.result()
    assert not any(found)


@pytest.mark.slow
def test_the_command_names_each_damaged_game_and_exits_with_1(installation):
    with installation.club() as club:
        games = [club.open(**FRIDAY_TABLE) for _ in range(4)]
        for game in games:
            game.make(*FRIDAY)
    assert "4 games: none damaged" in installation.run("check").stdout
    for game, (_, statement) in zip(
        games,
        [BROKEN_LOGS["a played card"], BROKEN_LOGS["no row"], WRONG_ROWS["a snapshot"]],
        strict=False,
    ):
        tamper(installation.url, game, statement)
    told = installation.run("check", status=1).stdout
    for game, version in zip(games, (9, 1, 16), strict=False):
        assert f"Game {game.id}, version {version}: " in told
    assert games[3].id not in told
    assert "`lanterloo rebuild` will mend 1" in told

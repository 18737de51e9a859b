from dataclasses import replace
from datetime import date
from itertools import chain
from random import Random

import pytest

from lanterloo.domain import PRESETS, Player, Record, Table, audit, moves, rule_set
from lanterloo.domain.notation import read_record, read_records, write_record
from lanterloo.domain.record import move_of
from lanterloo.domain.referee.audit import Reading
from tests.domain.notation.samples import CROWN, written
from tests.support.random_games import EVERY_SWITCH, NAMES, random_record, random_rules

ODD = (
    *("Smith, J", "Pool", "trick", "#1", "3", 'The "Ace"', "a: b", "back\\slash", "\\", "🃏"),
    *(" edge ", "two  spaces", "seat 2", "None", "pass", "-", "²", "x=1", "[id=a]", "AH", "Trump."),
    *("\u201cCurly\u201d", "O\u2019Neill", "Ann # Jr", "no\u00a0break", "a\u2028b", "Zoe\u0308"),
    *("Player 1", "draws", "=1+1", "---", "🃏" * 100, "Turn up", "李", "a;b", "after=Cy"),
    *("Tally", "Tags", "Amend", "Trumps", "Hand", "Len.", "Len (dealer)", "6 March 2026", "Pot 6"),
    *("Hand 1", "Trick 1", "Len deals", "Sam Jr.", "Kitty", "In", "Looed", "As written"),
)
THREE = tuple(map(Player, NAMES[:3]))


def any_record(rng):
    cards = rng.choice(("known", "partly", "unknown"))
    endings = {"close": rng.random() < 0.5, "unfinished": rng.random() < 0.3}
    return random_record(rng, cards=cards, **endings, **EVERY_SWITCH)


def with_odd_players(rng, record):
    """Odd names, shared names and no names, told apart by ids where they must be."""
    players = {}
    for number, (name, odd) in enumerate(zip(NAMES, rng.sample(ODD, len(NAMES)), strict=True)):
        players[Player(name)] = rng.choice(
            [
                *[Player(odd)] * 3,
                Player(id=f"id-{number}"),
                Player("Sam", external_id=odd),
                Player(odd, f"id-{number}", f"member {number}"),
            ]
        )
    table = replace(record.table, players=tuple(map(players.get, record.table.players)))
    made = (
        replace(move, player=players[move.player]) if getattr(move, "player", None) else move
        for move in record.moves
    )
    return Record(table, tuple(made))


def comes_back(record):
    """A list of hands that are all unknown is the one thing written as if it were not there."""
    return without_blank_hands(read_record(written(record))) == without_blank_hands(record)


def without_blank_hands(record):
    def tidied(move):
        return (
            replace(move, hands=None)
            if type(move) is moves.Deal and not any(move.hands or ())
            else move
        )

    return Record(record.table, tuple(map(tidied, record.moves)))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(150))
def test_a_random_game_comes_back_whole(seed):
    rng = Random(seed)
    record = with_odd_players(rng, any_record(rng))
    assert audit(record).error is None
    assert read_record(written(record)) == record


@pytest.mark.parametrize("seed", range(50))
def test_a_stored_game_comes_back_with_its_settlements(seed):
    record = any_record(Random(seed))
    stored = Record(record.table, tuple(move_of(step.event) for step in Reading(record).steps()))
    assert read_record(written(stored)) == stored


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100))
def test_moves_that_cannot_be_followed_come_back(seed):
    rng = Random(seed)
    record = with_odd_players(rng, any_record(rng))
    made, strangers = list(record.moves), any_record(rng).moves
    for _ in range(3):
        place = rng.randrange(len(made))
        made[place : place + rng.randint(0, 1)] = [rng.choice((*made, *strangers))]
    assert comes_back(Record(record.table, tuple(made)))


@pytest.mark.parametrize(
    "move",
    [
        moves.Deal(7, (None, (), ("AH",), None, ("??",)), (), "??"),
        moves.Deal(hands=()),
        moves.Deal(hands=(None, None)),
        moves.Exchange(0, (), ()),
        moves.Exchange(0, (), ("KS",)),
        moves.Play(-1, "??"),
        moves.Show(1, ()),
        moves.Settle(2, "flush", (0, 3), (), (1,), (2, 0, 9), 3, (1, 1), (-4, 4), 10**12),
        moves.Settle(looed=()),
        moves.Report((), 1, 2, 0),
        moves.Report((None, None, None)),
        moves.Report((-1, None, 4)),
        moves.Report((-1, None, 4, 0)),
        moves.Join(Player(external_id="a, b]"), 5),
        moves.Dispute(0, 0, ""),
        moves.Dispute(note='One,\r\n\t"two" \u201cthree\u201d # hand=4 \\n \x1b\x85\u2029 '),
        moves.Ruling("adjust", 1, 2, 3, (1, -1, 0), "\n" * 2000),
        moves.Retract(0),
        moves.Retract(3, correction=True),
        moves.Ruling("restore"),
        moves.Deal(trump="S"),
        moves.Deal(turn_up="7H", trump="D"),
        moves.Tally((-2, 0, 1000)),
        moves.Tally((0, 0, 0)),
        moves.Tally((1, -1)),
        moves.Tally(()),
        moves.Amend(),
        moves.Amend(title="", tags=()),
        moves.Amend("player=Eve", date(2026, 3, 7), ("a, b", "none", "2026"), False),
        moves.Amend(public=True, seat=1, player=Player("Eve", "e1", "m 17")),
        moves.Close((1,), (2,), (0, 1), (-3,), 0),
    ],
    ids=lambda move: move.type,
)
def test_every_field_of_a_move_comes_back(move):
    record = Record(Table(rule_set(), THREE), (move,))
    assert read_record(written(record)) == record


@pytest.mark.parametrize("odd", ODD, ids=range(len(ODD)))
def test_odd_text_comes_back_wherever_it_stands(odd):
    table = Table(
        rule_set(), (Player(odd), *THREE), 9, False, 50, 7, date(1999, 1, 2), odd, odd, True, "hand"
    )
    table = replace(table, tags=(odd[:50], "stand"))
    made = (
        moves.Report((3, None, None, None), 0, 0, 0),
        moves.Deal(0, (("AH",), None, None, None), ("AH",)),
        moves.Declare(0, "pass"),
        moves.Settle(looed=(0,)),
        moves.Ruling("revoke", seat=0, note=odd),
        moves.Leave(0),
        moves.Join(Player(odd), 0),
        moves.Tally((-1, 1, 0, 0)),
        moves.Amend(odd, tags=(odd[:50],)),
        moves.Amend(seat=1, player=Player(odd)),
        moves.Leave(0),
        moves.Leave(1),
    )
    assert read_record(written(Record(table, made))) == Record(table, made)


@pytest.mark.parametrize("preset", PRESETS)
def test_only_the_options_that_differ_are_written(preset):
    lines = write_record(Record(Table(rule_set(preset, winner="tricks"), THREE)))
    assert next(lines) == f"rules: {preset}, winner=tricks"


def test_whole_tricks_are_written_on_one_line_and_players_by_name():
    tidy = CROWN.replace("Ann: 9C\nCy: KC\nDi: 3C", "trick: 9C KC 3C").partition("\n")[2]
    assert written(read_record(CROWN)) == tidy


@pytest.mark.parametrize(
    "made",
    [
        (moves.Deal(2), moves.Report((2, 1, 0))),
        (moves.Deal(2, trump="C"), moves.Declare(1, "stand")),
        (moves.Deal(2, trump="C"), moves.Declare(0, "pass"), moves.Play(1, "AH")),
        (
            moves.Deal(2, trump="C"),
            *(moves.Declare(n, "stand") for n in range(3)),
            moves.Play(0, "??"),
        ),
    ],
)
def test_a_fault_that_the_reader_would_mend_is_kept(made):
    record = Record(Table(rule_set(), THREE), made)
    assert "as-written" in written(record)
    assert read_record(written(record)) == record


def test_games_written_one_after_another_read_back_as_several():
    rng = Random(1)
    bare = Record(Table(rule_set(), THREE))
    titled = Record(replace(bare.table, title="No moves", pool=3))
    records = [bare, titled, bare, *(any_record(rng) for _ in range(10)), titled, bare]
    assert list(read_records(chain.from_iterable(map(write_record, records)))) == records


@pytest.mark.parametrize("seed", range(10))
def test_rules_with_a_name_of_their_own_keep_every_option(seed):
    rules = replace(random_rules(Random(seed)), preset="The Crown's")
    read = read_record(written(Record(Table(rules, THREE)))).table.rules
    assert replace(read, preset=rules.preset) == rules


def test_rules_with_a_name_of_their_own_are_written_as_the_nearest_preset():
    rules = replace(rule_set("hoyle", stake=6), preset="house")
    assert next(write_record(Record(Table(rules, THREE)))) == "rules: hoyle, stake=6"

"""However a game is stored and loaded, it is the game that the domain alone gives."""

import random

import orjson
import psycopg
import pytest

from lanterloo.domain import Game, Player
from lanterloo.domain.events import Amended, Retracted
from lanterloo.domain.moves import Retract, Ruling
from lanterloo.domain.referee.audit import verdict_on
from lanterloo.service.games.answers import event_fields, game_state, verdict
from lanterloo.service.games.schemas import load_move
from lanterloo.service.log.games import find_game
from tests.support.moves import as_json, report
from tests.support.random_games import EVERY_SWITCH, random_record

NOT_THE_DOMAINS = {"id", "played_on", "player", "players", "since", "at", "by", "hash"}


def comparable(value):
    """As JSON, without the ids and times that only the service knows."""
    if isinstance(value, dict):
        return {k: comparable(each) for k, each in value.items() if k not in NOT_THE_DOMAINS}
    if isinstance(value, list | tuple):
        return [comparable(each) for each in value]
    return orjson.loads(orjson.dumps(value))


def amends_details(event):
    return isinstance(event, Amended) and event.seat is None


class Twins:
    """A stored game and a pure one, which are given the same moves."""

    def __init__(self, club, table):
        self.pure = Game.open(table)
        names = [player.name for player in table.players]
        self.stored = club.open(rules=vars(table.rules), players=names, pool=table.pool)
        self.names = {player.key: player.name for player in table.players}
        self.states, self.events = [self.pure.state], [self.pure.state.opening]

    def make(self, moves):
        self.names |= {m.player.key: m.player.name for m in moves if getattr(m, "player", None)}
        moves = list(map(as_json, moves))
        steps = [step for move in moves for step in self.pure.make(load_move(move))]
        self.states += [step.after for step in steps]
        self.events += [step.event for step in steps]
        key = {"Idempotency-Key": str(len(self.states))}
        return moves, key, self.stored.make(*moves, headers=key)

    def state(self, version):
        state = self.states[version - 1]
        return comparable(game_state(None, state, [Player("")] * len(state.players), ""))

    def retracted(self):
        undoing = [(n, e) for n, e in enumerate(self.events, 1) if isinstance(e, Retracted)]
        return {version for at, event in undoing for version in range(event.to + 1, at)}

    def check_hands(self):
        names = [self.names[key] for key in self.pure.state.players]
        audit = comparable(verdict(verdict_on(self.pure, names)))
        assert comparable(self.stored.get("/audit")) == audit
        lines = self.stored.club.reader.items(f"{self.stored.path}/hands", limit=2)
        shared = ("hand", "dealer", "settlement")
        assert [{k: line[k] for k in shared} for line in lines] == audit["hands"]
        for line in lines:
            found = [each for each in audit["findings"] if each["hand"] == line["hand"]]
            replay = self.stored.get(f"/hands/{line['hand']}")
            assert self.stored.get("/audit", hand=line["hand"])["findings"] == found
            assert (replay["findings"], line["findings"]) == (found, len(found))
            last = line["last_version"] or self.pure.state.version
            standing = [
                self.state(version)
                for version in range(line["first_version"], last + 1)
                if version not in self.retracted()
                and not isinstance(self.events[version - 1], Retracted)
            ]
            assert [comparable(frame["state"]) for frame in replay["frames"]] == standing


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_a_stored_game_equals_the_pure_one_at_every_version(club, seed):
    rng = random.Random(seed)
    cards = rng.choice(["known", "partly", "unknown"])
    record = random_record(rng, cards=cards, close=seed % 2, unfinished=True, **EVERY_SWITCH)
    twins, moves, sent = Twins(club, record.table), list(record.moves), []
    while moves:
        size = rng.choice((1, 1, 2, 9))
        batch, moves = moves[:size], moves[size:]
        sent.append(twins.make(batch))
        assert comparable(twins.stored.get()) == twins.state(len(twins.states))
        if not moves or any(isinstance(move, Ruling | Retract) for move in batch):
            twins.check_hands()

    # No retraction undoes amended details.
    retracted = {at for at in twins.retracted() if not amends_details(twins.events[at - 1])}
    assert comparable(twins.stored.events(limit=17)) == [
        comparable(event_fields(event)) | {"version": version, "retracted": version in retracted}
        for version, event in enumerate(twins.events, 1)
    ]
    for version in range(1, len(twins.states) + 1):
        assert comparable(twins.stored.get(at=version)) == twins.state(version)
    for batch, key, answer in sent:
        assert twins.stored.make(*batch, headers=key) == answer


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE events SET by = 'nobody'",
        "DELETE FROM events",
        "TRUNCATE events",
        "TRUNCATE games CASCADE",
        "DELETE FROM games",
        "INSERT INTO events SELECT * FROM events"
        " ON CONFLICT (game_id, version) DO UPDATE SET by = 'nobody'",
    ],
)
def test_the_database_itself_refuses_to_rewrite_the_log(club, service, statement):
    game = club.open()
    events = game.events()
    refused = pytest.raises(psycopg.errors.RaiseException, match="append-only")
    with service.database.connection() as connection, refused:
        connection.execute(statement)
    assert game.events() == events


def test_a_load_reads_only_the_events_since_the_last_hand_ended(club, service):
    game = club.open()
    game.make(*[report(2, 1, 0, None)] * 50, {"type": "deal", "turn_up": "7H"})
    with service.database.connection() as connection:
        row = find_game(connection, game.id)
        for version, last in ((102, "deal"), (50, "report")):
            loaded = service.log.read(connection, row, version)
            assert [entry.event.type for entry in loaded.entries] == ["settle", last]

"""The JSON form of a record, read and written."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import fields
from itertools import islice
from typing import Any, Final, NamedTuple, get_args

import orjson
from marshmallow import ValidationError, post_load, pre_load

from lanterloo.domain.events import Event
from lanterloo.domain.limits import MAX_EVENTS, MAX_HANDS
from lanterloo.domain.moves import Amend, Join, Move, Play
from lanterloo.domain.record import Record
from lanterloo.domain.table import Mode, Player, Table, name_key

from ..errors import Problem
from ..games.answers import Envelope
from ..games.schemas import MOVE_SCHEMAS, MoveField, TableSchema, load_move, table_of
from ..http.fields import Id, List, OneOf, about

_ASKED_FOR: Final = {schema.move.type: set(schema().fields) for schema in MOVE_SCHEMAS}
# The fields that an import drops from a stored event: those that the service works out again,
# and the cut, which is of no use without the seed.
_ADDED: Final = {
    kind.type: {field.name for field in fields(kind)} - _ASKED_FOR[kind.type]
    | Envelope.__required_keys__
    | {"cut"}
    for kind in get_args(Event)
    if kind.type in _ASKED_FOR
}


def as_a_move(body: Any) -> Any:
    """Strip a stored event, known by its `version`, down to its move. Keep anything else as is."""
    if type(body) is not dict or "version" not in body or str(body.get("type")) not in _ADDED:
        return body
    move = {name: value for name, value in body.items() if name not in _ADDED[body["type"]]}
    if move["type"] == "ruling" and move.get("kind") != "adjust":
        move.pop("delta", None)
    elif move["type"] in ("join", "amend") and isinstance(move.get("player"), str):
        move["player"] = {"id": move["player"]}
    return move


def player_in(move: Move) -> Player | None:
    return move.player if type(move) is Join or type(move) is Amend else None


class Written(NamedTuple):
    """A record as it was read. One from an export has the id of the game it was made from."""

    record: Record
    source_id: str | None = None
    on_a_sheet: bool = False
    same_players: tuple[tuple[str, str], ...] = ()  # a name's key, and the id that it means

    def meant(self, player: Player) -> Player:
        """Give the player whom the importer has said that a plain name means, or else the same."""
        is_plain = player.name is not None and player == Player(player.name)
        said = is_plain and dict(self.same_players).get(name_key(str(player)))
        return Player(id=said) if said else player


class _RecordedMove(MoveField):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Move:
        return load_move(as_a_move(value))


class JsonRecord(TableSchema):
    """A game written down as JSON: its table and its moves. Cards count as played, legal or not."""

    id = Id(allow_none=True, metadata=about("In an export: the game that this was made from."))
    mode = OneOf(Mode, allow_none=True, metadata=about("Allowed, but ignored."))
    events = List(_RecordedMove(), MAX_EVENTS, allow_none=True)

    @pre_load
    def _within_limits(self, body: Any, **_: Any) -> Any:
        moves = body.get("events") if isinstance(body, dict) else None
        if not isinstance(moves, list) or len(moves) <= MAX_HANDS:
            return body
        if len(moves) > MAX_EVENTS:
            raise _too_large(MAX_EVENTS, "events")
        kinds = (move.get("type") for move in moves if type(move) is dict)
        counts = Counter(kind for kind in kinds if type(kind) is str)
        # A retraction takes back two hands at most, unless it is a correction.
        too_many = counts["deal"] + counts["report"] - 2 * counts["retract"] > MAX_HANDS
        if too_many and not any(type(move) is dict and move.get("correction") for move in moves):
            raise _too_large(MAX_HANDS, "hands")
        return body

    @post_load
    def _record(self, loaded: dict[str, Any], **_: Any) -> Written:
        loaded.pop("mode", None)
        moves, source_id = loaded.pop("events", None) or (), loaded.pop("id", None)
        arrivals = map(player_in, moves)
        if any(player and not str(player) for player in (*loaded["players"], *arrivals)):
            raise ValidationError("In a record, each computer needs a name.", "players")
        stated = frozenset(name for name, value in loaded.items() if value is not None)
        return Written(Record(table_of(loaded), moves, stated=stated), source_id)


def _too_large(most: int, what: str) -> Problem:
    return Problem("too_large", f"A game holds at most {most:,} {what}, and this one has more.")


def record_json(
    table: Table, moves: Iterable[Move], source_id: str | None = None
) -> Iterator[bytes]:
    """Write a record as one line of JSON, in pieces. It has every option, as presets may change."""
    defaults = vars(Table(table.rules, ()))
    heading = {
        **({"id": source_id} if source_id else {}),
        "rules": table.rules,
        **{name: value for name, value in vars(table).items() if value != defaults[name]},
        "players": list(map(_player_json, table.players)),
    }
    yield orjson.dumps(heading)[:-1] + b',"events":['
    bodies, comma = map(_move_json, moves), b""
    while batch := list(islice(bodies, 1000)):
        yield comma + orjson.dumps(batch)[1:-1]
        comma = b","
    yield b"]}\n"


def _move_json(move: Move) -> dict[str, Any]:
    if type(move) is Play:
        return {"type": "play", "seat": move.seat, "card": move.card}
    body = {"type": move.type, **_given(move)}
    if "player" in body:
        body["player"] = _player_json(body["player"])
    if body.get("correction") is False:
        del body["correction"]
    return body


def _player_json(player: Player) -> object:
    return player.name if player == Player(player.name) else _given(player)


def _given(fields: object) -> dict[str, Any]:
    return {name: value for name, value in vars(fields).items() if value is not None}

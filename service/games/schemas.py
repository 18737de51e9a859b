"""What clients send about a game, as marshmallow schemas: its table and its moves."""

from datetime import datetime
from functools import lru_cache
from typing import Any, ClassVar, Final, Literal, NamedTuple

from marshmallow import ValidationError, fields, post_load

from lanterloo.domain import moves
from lanterloo.domain.limits import (
    MAX_CHIPS,
    MAX_EVENTS,
    MAX_HANDS,
    MAX_LABEL,
    MAX_NOTE,
    MAX_SECONDS_TO_A_TURN,
    MAX_TAG,
    MAX_TAGS,
)
from lanterloo.domain.moves import Move
from lanterloo.domain.refusal import suggestion
from lanterloo.domain.rules.options import OPTIONS, Option, Rules
from lanterloo.domain.rules.presets import PRESETS, rule_set
from lanterloo.domain.table import Clock, Mode, Reveal, Table, label_fault

from ..http.fields import (
    MAX_VERSION,
    Boolean,
    CardField,
    Chips,
    Day,
    Either,
    Integer,
    Label,
    List,
    Moment,
    OneOf,
    QueryBoolean,
    RequestSchema,
    Seat,
    Text,
    about,
    component,
)
from ..players.schemas import PlayerField
from .answers import Envelope


def _option(option: Option) -> fields.Raw:
    """Make the field for a rule option. It takes any value, since the domain checks rules."""
    forms: list[dict[str, Any]] = [{"enum": list(option.choices)}] if option.choices else []
    if option.numbers:
        forms.append({"type": "integer", "minimum": option.numbers[0]})
        forms[-1]["maximum"] = option.numbers[-1]
    return fields.Raw(metadata=forms[0] if len(forms) == 1 else {"anyOf": forms})


_PRESET: Final = Text(100, metadata=about("A preset's name.", title="Preset", enum=list(PRESETS)))

RuleChoices: Final = RequestSchema.from_dict(
    {"preset": _PRESET} | {name: _option(option) for name, option in OPTIONS.items()},
    name="RuleChoices",
)
RuleChoices.__doc__ = "A preset, by default `three-card`, and the options that differ from it."
_RULE_CHOICES: Final = RuleChoices()


class RulesField(Either):
    forms: ClassVar = (_PRESET, RuleChoices)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        if isinstance(value, str):
            return {"preset": _PRESET.deserialize(value)}
        if not isinstance(value, dict):
            raise ValidationError("Must be a preset's name, or an object of options.")
        return _RULE_CHOICES.load(value)


def _tags(description: str) -> List:
    return List(Label(MAX_TAG), MAX_TAGS, allow_none=True, metadata=about(description))


class TableSchema(RequestSchema):
    rules = RulesField(allow_none=True, metadata=about("By default, `three-card`."))
    players = List(PlayerField(), 1000, required=True, metadata=about("By seat, clockwise."))
    pool = Chips(allow_none=True, metadata=about("Chips already in the pool."))
    follows_loo = Boolean(
        allow_none=True,
        metadata=about("Whether the first hand follows a loo. By default, if `pool` has chips."),
    )
    starting_chips = Chips(allow_none=True, metadata=about("What each seat starts with."))
    max_hands = Integer(
        1, MAX_HANDS, allow_none=True, metadata=about("The game closes after this many hands.")
    )
    played_on = Day(allow_none=True, metadata=about("The table's own date; by default, UTC today."))
    title = Label(allow_none=True)
    external_id = Label(allow_none=True, metadata=about("Your own id, unique in the club."))
    public = Boolean(allow_none=True, metadata=about("Anybody may watch, with no credential."))
    tags = _tags("Labels to filter by, such as a season or a venue. They match as names do.")
    reveal = OneOf(
        Reveal, allow_none=True, metadata=about("When every viewer is shown all the cards.")
    )


class ClockChoice(RequestSchema):
    """For a hosted game: the time for each turn, after which the service moves for the seat."""

    error_messages = {"type": 'Must be a JSON object, such as {"seconds": 30}.'}  # noqa: RUF012
    seconds = Integer(1, MAX_SECONDS_TO_A_TURN, required=True)


class NewGame(TableSchema):
    mode = OneOf(
        Mode,
        required=True,
        metadata=about("`hosted`: the service deals. `recorded`: the client reports the cards."),
    )
    clock = fields.Nested(ClockChoice, allow_none=True)
    ends_at = Moment(
        allow_none=True,
        metadata=about("For a hosted game: it closes at this time, or as the hand in play ends."),
    )

    @post_load
    def _opening(self, loaded: dict[str, Any], **_: Any) -> "Opening":
        mode, clock, ends_at = (loaded.pop(name, None) for name in ("mode", "clock", "ends_at"))
        return Opening(mode, table_of(loaded), clock and Clock(**clock), ends_at)


class Opening(NamedTuple):
    """A request to open a game."""

    mode: Mode
    table: Table
    clock: Clock | None = None
    ends_at: datetime | None = None


def table_of(loaded: dict[str, Any]) -> Table:
    given = {name: value for name, value in loaded.items() if value is not None}
    options = given.pop("rules", {})
    return Table(rule_set(options.pop("preset", Rules.preset), **options), **given)


# A long game of Unlimited Loo can pass the limit on chips sent, and its record must still load.
_MOST_WON: Final = 2**53 - 1
_IGNORED: Final = about("Ignored. It is allowed so that a stored event can be sent as it stands.")


def _cards(description: str, **options: Any) -> List:
    return List(CardField(), 52, metadata=about(description), **options)


def _claimed(description: str, least: int = 0) -> List:
    return List(Integer(least, _MOST_WON), allow_none=True, metadata=about(description))


def _hand(description: str) -> Integer:
    return Integer(1, MAX_HANDS, allow_none=True, metadata=about(description))


class MoveSchema(RequestSchema):
    move: ClassVar[Any]  # the domain's class, whose `type` picks this schema
    type = fields.String(required=True)


class DealMove(MoveSchema):
    """Starts a hand. In a recorded game, cards left out are unknown. A hosted deal names none."""

    move = moves.Deal
    dealer = Seat(allow_none=True, metadata=about("By default, the seat whose deal it is."))
    hands = List(
        _cards("A whole hand.", allow_none=True), allow_none=True, metadata=about("By seat.")
    )
    miss = _cards("The spare hand.", allow_none=True)
    turn_up = CardField(allow_none=True)
    trump = OneOf(
        Literal["C", "D", "H", "S"],
        allow_none=True,
        metadata=about("The suit alone, in place of a turn-up that is not known."),
    )
    cut = Text(100, allow_none=True, metadata=about("Any text, mixed into a hosted shuffle."))


class DeclareMove(MoveSchema):
    move = moves.Declare
    seat = Seat(required=True)
    choice = OneOf(moves.Choice, required=True)


class ExchangeMove(MoveSchema):
    move = moves.Exchange
    seat = Seat(required=True)
    discard = _cards("The cards thrown away, from none to all.", allow_none=True)
    draw = _cards("The cards drawn, by default unknown. Recorded games only.", allow_none=True)


class PlayMove(MoveSchema):
    move = moves.Play
    seat = Seat(required=True)
    card = CardField(required=True)
    as_played = Boolean(
        allow_none=True, metadata=about("In a recorded game, keep an illegal card.")
    )


class TurnMove(MoveSchema):
    """The dealer turns the late trump. Recorded games only."""

    move = moves.Turn
    card = CardField(required=True)


class ShowMove(MoveSchema):
    """A playing seat lays cards face up. Recorded games only."""

    move = moves.Show
    seat = Seat(required=True)
    cards = _cards("The cards shown: one or more.", required=True)


class ClaimSchema(MoveSchema):
    """The figures that a `settle` or a `close` may claim, for the service to check."""

    won = _claimed("The chips that each seat takes from the pool.")
    paid = _claimed("The chips that each seat pays into the pool.")
    delta = _claimed("The change in each seat's net chips.", -_MOST_WON)
    pool = Integer(0, _MOST_WON, allow_none=True)
    version = Integer(1, MAX_VERSION, metadata=_IGNORED)
    at = Text(100, metadata=_IGNORED)
    by = Text(100, metadata=_IGNORED)
    hash = Text(100, allow_none=True, metadata=_IGNORED)
    retracted = Boolean(metadata=_IGNORED)

    @post_load
    def _without_envelope(self, loaded: dict[str, Any], **_: Any) -> dict[str, Any]:
        return {k: value for k, value in loaded.items() if k not in Envelope.__required_keys__}


class SettleMove(ClaimSchema):
    """Claims a flush or, in a record, repeats a settlement. Each figure given is checked."""

    move = moves.Settle
    hand = _hand("The hand settled.")
    how = OneOf(moves.How, allow_none=True)
    tricks = _claimed("The tricks that each seat took.")
    looed = List(Seat(), allow_none=True)
    loo = Integer(0, MAX_CHIPS, allow_none=True)
    chalks = _claimed("The chalks that each seat has after the hand.")


class ReportMove(MoveSchema):
    """Reports a whole hand with no cards, as a score sheet has it. Recorded games only."""

    move = moves.Report
    tricks = List(
        Integer(0, 52, allow_none=True),
        required=True,
        metadata=about("The tricks that each seat took, or null if it did not play."),
    )
    dealer = Seat(allow_none=True)
    miss = Seat(allow_none=True, metadata=about("The seat that took the miss."))
    defender = Seat(allow_none=True)


class TallyMove(MoveSchema):
    """Records chips won and lost, between hands and in no hand. Recorded games only."""

    move = moves.Tally
    delta = List(
        Integer(-MAX_CHIPS, MAX_CHIPS),
        required=True,
        metadata=about("The change in each seat's chips. The pool takes the difference."),
    )


class JoinMove(MoveSchema):
    """Seats a player, between hands. A player who left gets their own seat back."""

    move = moves.Join
    player = PlayerField(required=True)
    after = Seat(allow_none=True, metadata=about("The player sits to the left of this seat."))


class LeaveMove(MoveSchema):
    move = moves.Leave
    seat = Seat(required=True)


class DisputeMove(MoveSchema):
    """Raises a dispute, which stays open until a ruling names its version."""

    move = moves.Dispute
    hand = _hand("The hand in dispute; by default, the latest.")
    seat = Seat(allow_none=True, metadata=about("The seat that raises it."))
    note = Text(MAX_NOTE, allow_none=True)


class RulingMove(MoveSchema):
    """Makes a ruling. It needs a referee key."""

    move = moves.Ruling
    kind = OneOf(moves.RulingKind, required=True)
    hand = _hand("The hand ruled on. For a revoke, it is by default the latest.")
    seat = Seat(allow_none=True, metadata=about("The offender, for a revoke or irregularity."))
    dispute = Integer(
        1, MAX_VERSION, allow_none=True, metadata=about("The version of the dispute that it ends.")
    )
    delta = List(
        Integer(-MAX_CHIPS, MAX_CHIPS),
        allow_none=True,
        metadata=about("For `adjust`: chips by seat, which sum to zero."),
    )
    note = Text(MAX_NOTE, allow_none=True)


class RetractMove(MoveSchema):
    """Undoes a scorer's latest moves, within the last two hands. Recorded games only."""

    move = moves.Retract
    to = Integer(1, MAX_VERSION, required=True, metadata=about("The version to go back to."))
    correction = Boolean(
        allow_none=True,
        metadata=about("For a referee: go back any distance, past disputes and rulings too."),
    )


class _NewTitle(Text):
    @staticmethod
    def _fault_in(text: str, most: int) -> str | None:
        return label_fault(text, most) if text else None


class AmendMove(MoveSchema):
    """Changes the details that it names or, for a referee, a recorded seat's player.

    A closed game takes it too.
    """

    move = moves.Amend
    title = _NewTitle(MAX_LABEL, allow_none=True, metadata=about("An empty one removes the title."))
    played_on = Day(allow_none=True)
    tags = _tags("All of the game's tags from now on.")
    public = Boolean(allow_none=True)
    seat = Seat(allow_none=True)
    player = PlayerField(
        allow_none=True, metadata=about("Who really had `seat`. If seated elsewhere, the two swap.")
    )


class ReseedMove(MoveSchema):
    """Stands for a restore's `reseed` in a copy of a hosted game. Recorded games only."""

    move = moves.Reseed


class CloseMove(ClaimSchema):
    """Ends the game, throwing in any hand in progress. Each figure given is checked."""

    move = moves.Close
    winners = List(Seat(), allow_none=True)


MOVE_SCHEMAS: Final = (
    DealMove,
    DeclareMove,
    ExchangeMove,
    PlayMove,
    TurnMove,
    ShowMove,
    SettleMove,
    ReportMove,
    TallyMove,
    JoinMove,
    LeaveMove,
    DisputeMove,
    RulingMove,
    RetractMove,
    AmendMove,
    ReseedMove,
    CloseMove,
)
_BY_TYPE: Final = {schema.move.type: schema() for schema in MOVE_SCHEMAS}


def load_move(body: Any) -> moves.Move:
    """Turn a move's JSON into the move, or raise a ValidationError."""
    match body:
        # Nearly all moves are the same few hundred plays and declarations. The types are
        # checked because a cache would take `true` and `1.0` for the seat 1.
        case {"type": "play" | "declare"} if {*map(type, body.values())} == {str, int}:
            return _load_common_move(*body.items())
    return _load_move(body)


@lru_cache(maxsize=4096)
def _load_common_move(*items: tuple[str, object]) -> moves.Move:
    return _load_move(dict(items))


def _load_move(body: Any) -> moves.Move:
    if not isinstance(body, dict):
        raise ValidationError("A move must be a JSON object.")
    kind = body.get("type")
    if not isinstance(kind, str) or kind not in _BY_TYPE:
        hint = suggestion(kind, _BY_TYPE) if isinstance(kind, str) else ""
        raise ValidationError({"type": [f"Must be one of: {', '.join(_BY_TYPE)}.{hint}"]})
    schema = _BY_TYPE[kind]
    loaded = schema.load(body)
    del loaded["type"]
    move: moves.Move = schema.move(**{k: value for k, value in loaded.items() if value is not None})
    return move


class MoveField(Either):
    forms: ClassVar = (component("ListedMove").schema,)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> moves.Move:
        return load_move(value)


EXPECTED_VERSION: Final = Integer(
    0, MAX_VERSION, allow_none=True, metadata=about("Store only if the game is at this version.")
)


class Batch(NamedTuple):
    moves: tuple[Move, ...]
    expected_version: int | None = None


class MoveBatch(RequestSchema):
    """Several moves, which are stored all or nothing."""

    events = List(MoveField(), MAX_EVENTS, required=True, metadata={"minItems": 1})
    expected_version = EXPECTED_VERSION


_BATCH: Final = MoveBatch()


def load_batch(body: Any) -> Batch:
    """Turn a request's JSON, which is one move or a `MoveBatch`, into a batch."""
    if isinstance(body, dict) and "events" in body and "type" not in body:
        loaded = _BATCH.load(body)
        if not loaded["events"]:
            raise ValidationError({"events": ["Must hold at least one move."]})
        return Batch(loaded["events"], loaded.get("expected_version"))
    if not isinstance(body, dict) or "expected_version" not in body:
        return Batch((load_move(body),))
    move = dict(body)
    try:
        expected = EXPECTED_VERSION.deserialize(move.pop("expected_version"))
    except ValidationError as error:
        raise ValidationError({"expected_version": error.messages}) from None
    return Batch((load_move(move),), expected)


class EffectQuery(RequestSchema):
    effect = QueryBoolean(
        load_default=False, metadata=about("Have each finding say what the revoke changed.")
    )

"""What clients are told about a game: its events, its state and its verdict.

A type that would have the name of one of the domain's classes ends in `Json`. openapi.yaml leaves
that ending off.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal, NotRequired, TypeAlias, TypedDict, cast

from lanterloo.domain.cards import Card, Cards
from lanterloo.domain.events import Event, Settled
from lanterloo.domain.moves import Choice
from lanterloo.domain.notices import Notice, NoticeCode
from lanterloo.domain.play.dealing import deals_a_miss, is_forced, stake_due, turns_up_a_card
from lanterloo.domain.play.duties import Duty
from lanterloo.domain.referee.audit import Verdict
from lanterloo.domain.referee.findings import Finding, Place, WrongSettlement
from lanterloo.domain.refusal import with_names
from lanterloo.domain.rules.options import Rules
from lanterloo.domain.sight import Sight, seen
from lanterloo.domain.state import Hand, State
from lanterloo.domain.table import Clock, Mode, Player, Reveal

from ..http.fields import IsoDate, Timestamp, component
from ..log.chain import Entry
from ..log.turns import TurnJson, turn_in
from ..players.schemas import PlayerName, player_name


class Envelope(TypedDict):
    """The fields that every event of a log has, whatever its type."""

    version: Annotated[int, "The event's place in the log; the opening is 1."]
    at: Timestamp
    by: Annotated[
        str,
        "Its author: a key's id, `seat:2`, `clock`, `computer`, `service`, or `operator` for a "
        "command.",
    ]
    hash: Annotated[str | None, "It covers this event and all before it. Null in a dry run."]
    retracted: Annotated[bool, "A later `retract` undid it. An `amend` of details always stands."]


StoredEvent: TypeAlias = Annotated[dict[str, Any], component("Event")]


def stored_event(entry: Entry, sight: Sight, retracted: bool = False) -> StoredEvent:
    envelope: Envelope = {
        "version": entry.version,
        "at": entry.at,
        "by": entry.by,
        "hash": entry.hash.hex() if entry.hash else None,
        "retracted": retracted,
    }
    return {**event_fields(seen(entry.event, sight)), **envelope}


def event_fields(event: Event) -> dict[str, Any]:
    """Give an event as an answer has it: with every field, even one that is not stored."""
    return {"type": event.type, **vars(event)}


class SeatState(TypedDict):
    seat: int
    player: PlayerName
    present: bool
    net: Annotated[int, "Chips won less chips paid; the sum of the seat's deltas."]
    chips: Annotated[int, "`starting_chips` plus `net`."]
    tricks: Annotated[int, "The tricks taken in settled hands."]
    chalks: int


class TrickPlay(TypedDict):
    seat: int
    card: Card


class Trick(TypedDict):
    plays: list[TrickPlay]
    winner: int | None


class HandState(TypedDict):
    number: int
    dealer: int
    forced: Annotated[bool, "Everybody plays, with no declarations."]
    turn_up: Annotated[
        Card | None, "The card that makes trumps. Null if there is none, or only its suit is known."
    ]
    trump: str | None
    late_trump: Annotated[Card | None, "The card turned in mid-hand to make trumps."]
    miss: Annotated[Cards | None, "The spare hand. Null if there is none, or it has been taken."]
    cards: Annotated[Sequence[Cards], "What each seat holds; `??` is unknown or hidden."]
    declared: Sequence[Choice | None]
    playing: Annotated[Sequence[int], "The seats that play, from the eldest."]
    tricks: list[Trick]


class NextDeal(TypedDict):
    """What the rules ask of the next hand, so that a scorer's client need not know them."""

    stake: Annotated[int, "The chips that its dealer pays into the pool."]
    forced: Annotated[bool, "Everybody must play, whatever card is turned up."]
    turns_up: Annotated[bool, "A card is turned up for trumps."]
    has_miss: bool


class GameHeading(TypedDict):
    id: Annotated[str | None, "Null in a record that is not stored."]
    version: int
    mode: Mode
    status: Literal["open", "closed"]
    voided: Annotated[bool, "A ruling has taken the game out of all statistics."]
    title: str | None
    played_on: IsoDate | None
    external_id: str | None
    public: bool
    tags: Sequence[str]


class GameState(GameHeading):
    reveal: Reveal
    rules: Rules
    max_hands: int | None
    clock: Clock | None
    ends_at: Annotated[Timestamp | None, "No hand is dealt after this time."]
    starting_chips: int
    seats: list[SeatState]
    order: Annotated[Sequence[int], "Every seat, clockwise."]
    pool: int
    follows_loo: Annotated[bool, "Somebody was looed in the last hand settled."]
    hands_dealt: int
    hands_played: Annotated[int, "How many hands have been settled, not counting misdeals."]
    hand: Annotated[HandState | None, "The hand in progress."]
    turn: Annotated[TurnJson | None, "Null in a closed game, and just before a settlement."]
    next_deal: Annotated[NextDeal | None, "Null during a hand, and in a closed game."]
    disputes: Annotated[Sequence[int], "The versions of the disputes that are still open."]
    winners: Annotated[Sequence[int] | None, "Null until the game is closed."]
    next_commitment: Annotated[str | None, "The SHA-256 of the next hosted hand's seed."]


def game_heading(
    game_id: str | None, opening: Mapping[str, Any], version: int, closed: bool, voided: bool
) -> GameHeading:
    return {
        "id": game_id,
        "version": version,
        "mode": opening["mode"],
        "status": "closed" if closed else "open",
        "voided": voided,
        "title": opening["title"],
        "played_on": opening["played_on"],
        "external_id": opening["external_id"],
        "public": opening["public"],
        "tags": opening.get("tags", ()),
    }


def game_state(
    game_id: str | None, state: State, players: Sequence[Player], since: str
) -> GameState:
    """Give a state as an answer has it. It hides no cards, so pass the viewer's own state."""
    opening = state.opening
    as_amended = vars(opening) | state.details._asdict()
    return {
        **game_heading(game_id, as_amended, state.version, state.closed, state.voided),
        "reveal": opening.reveal,
        "rules": opening.rules,
        "max_hands": opening.max_hands,
        "clock": opening.clock,
        "ends_at": opening.ends_at,
        "starting_chips": opening.starting_chips,
        "seats": [
            {
                "seat": seat,
                "player": player_name(players[seat]),
                "present": state.present[seat],
                "net": net,
                "chips": opening.starting_chips + net,
                "tricks": state.tricks[seat],
                "chalks": state.chalks[seat],
            }
            for seat, net in enumerate(state.net)
        ],
        "order": state.order,
        "pool": state.pool,
        "follows_loo": state.follows_loo,
        "hands_dealt": state.hands_dealt,
        "hands_played": state.hands_played,
        "hand": hand_state(state.hand) if state.hand else None,
        "turn": turn_in(state, since),
        "next_deal": None if state.hand or state.closed else _next_deal(state),
        "disputes": state.disputes,
        "winners": state.winners,
        "next_commitment": state.next_commitment,
    }


def _next_deal(state: State) -> NextDeal:
    return {
        "stake": stake_due(state),
        "forced": is_forced(state),
        "turns_up": turns_up_a_card(state),
        "has_miss": deals_a_miss(state),
    }


def hand_state(hand: Hand) -> HandState:
    size = len(hand.playing) or 1
    return {
        "number": hand.number,
        "dealer": hand.dealer,
        "forced": hand.forced,
        "turn_up": hand.turn_up,
        "trump": hand.trump,
        "late_trump": hand.turned if hand.trump else None,
        "miss": hand.miss,
        "cards": hand.held,
        "declared": hand.declared,
        "playing": hand.playing,
        "tricks": [
            {
                "plays": [{"seat": p.seat, "card": p.card} for p in hand.plays[at : at + size]],
                "winner": hand.winners[trick] if trick < len(hand.winners) else None,
            }
            for trick, at in enumerate(range(0, len(hand.plays), size))
        ],
    }


Settlement: TypeAlias = Annotated[dict[str, Any], component("Settlement")]


class PlaceJson(TypedDict, total=False):
    """An event's place: a game's `version`, or a record's `position` (from 1) and any `line`."""

    version: int
    position: int
    line: int


class EffectJson(TypedDict):
    """What a revoke changed. It gives only what is certain, and no best play."""

    tricks: Annotated[Sequence[int], "The tricks that each seat took."]
    least: Annotated[Sequence[int], "Its fewest in any legal finish from just before the card."]
    most: Sequence[int]
    detail: str


class FindingJson(TypedDict):
    """An illegal card that was played, with what proved it and what a ruling would do."""

    hand: int
    event: PlaceJson
    proved_by: Annotated[PlaceJson, "The event that first showed it to be illegal."]
    seat: int
    card: Card
    proving_card: Card
    rule: Duty
    legal: Annotated[Cards, "The cards, of those known, that could have been played."]
    detail: str
    remedy: Annotated[str, "What a `revoke` ruling does under this game's rules."]
    cost: Annotated[int, "The chips that the ruling takes, as far as they can be told."]
    legal_under: Annotated[Sequence[str], "The presets whose duties would have allowed the card."]
    ruling: Annotated[PlaceJson | None, "The ruling that answered it."]
    effect: NotRequired[
        Annotated[
            EffectJson | None,
            "With `?effect=true`. Null if the hand was not played out, if a needed card is "
            "unknown, or if there are too many ways to finish it.",
        ]
    ]


class WrongSettlementJson(TypedDict):
    """A `settle` or `close` in a record whose figures are not those due."""

    hand: int
    event: PlaceJson
    rule: Literal["wrong_settlement"]
    detail: str
    claimed: Annotated[Any, "The figures that are wrong, by name."]
    due: Annotated[Any, "What they should be."]


class FaultJson(TypedDict):
    """The first move of a record that cannot be followed, and why."""

    code: str
    detail: str
    event: PlaceJson


class HandResult(TypedDict):
    hand: int
    dealer: int
    settlement: Settlement | None


class NoticeJson(TypedDict):
    """Something that was assumed, or that looks wrong but is no fault."""

    code: NoticeCode
    detail: str
    line: Annotated[int | None, "The line of notation or row of a sheet that it is about, if any."]


def notice(each: Notice) -> NoticeJson:
    return {"code": each.code, "detail": each.detail, "line": each.line}


class Understood(TypedDict):
    """The game as it was read, for a person to check at a glance."""

    title: str | None
    played_on: IsoDate | None
    players: Sequence[str]
    net: Sequence[int]
    pool: int


class VerdictJson(TypedDict):
    verdict: Literal["legal", "undecided", "illegal", "invalid"]
    findings: list[FindingJson | WrongSettlementJson]
    hands: list[HandResult]
    error: NotRequired[FaultJson]
    players: Annotated[Sequence[str], "The players' names, by seat."]
    net: Annotated[Sequence[int], "Each seat's net chips at the point where the audit ends."]
    pool: int
    winners: Sequence[int] | None
    game: Understood
    notices: list[NoticeJson]


def verdict(
    judged: Verdict, notices: Iterable[Notice] = (), *, effect: bool = False
) -> VerdictJson:
    names, state = judged.names, judged.state
    answer: VerdictJson = {
        "verdict": judged.verdict,
        "findings": [
            finding(each, names, effect=effect) if isinstance(each, Finding) else _wrong(each)
            for each in judged.findings
        ],
        "hands": [
            {"hand": hand, "dealer": judged.dealers[hand], "settlement": settlement(settled)}
            for hand, settled in judged.settlements.items()
        ],
        "players": names,
        "net": state.net,
        "pool": state.pool,
        "winners": state.winners,
        "game": {
            "title": state.details.title,
            "played_on": state.details.played_on,
            "players": names,
            "net": state.net,
            "pool": state.pool,
        },
        "notices": [*map(notice, notices)],
    }
    if judged.error is not None:
        refusal = judged.error.refusal
        answer["error"] = {
            "code": refusal.code,
            "detail": with_names(refusal.detail, names),
            "event": place(judged.error.event),
        }
    return answer


def settlement(settled: Settled | None) -> Settlement | None:
    return event_fields(settled) if settled else None


def finding(found: Finding, names: Sequence[str], *, effect: bool = False) -> FindingJson:
    changed = {
        "event": place(found.event),
        "proved_by": place(found.proved_by),
        "detail": with_names(found.detail, names),
        "remedy": with_names(found.remedy, names),
        "ruling": place(found.ruling) if found.ruling else None,
    }
    answer = vars(found) | changed
    if not effect:
        del answer["effect"]
    elif found.effect:
        answer["effect"] = vars(found.effect) | {"detail": with_names(found.effect.detail, names)}
    return cast("FindingJson", answer)


def _wrong(found: WrongSettlement) -> WrongSettlementJson:
    return cast("WrongSettlementJson", vars(found) | {"event": place(found.event)})


def place(at: Place) -> PlaceJson:
    return cast("PlaceJson", {name: n for name, n in at._asdict().items() if n is not None})

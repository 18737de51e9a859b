"""Going back through a game: its list of hands, the replay of one, and its audit."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Annotated, Final, NamedTuple, TypedDict

from lanterloo.domain.analysis import Effects
from lanterloo.domain.cards import Card
from lanterloo.domain.events import Dealt, Disputed, Reported, Retracted, Ruled, Settled
from lanterloo.domain.game import Game, Step, hand_of
from lanterloo.domain.limits import MAX_HANDS
from lanterloo.domain.moves import Choice
from lanterloo.domain.referee.audit import Verdict, verdict_on
from lanterloo.domain.sight import EVERYTHING, Sight
from lanterloo.domain.state import EndedHand, Hand, State
from lanterloo.domain.table import Player

from ..access.calls import Call
from ..db.sessions import Connection
from ..errors import Problem
from ..http.paging import Page, page
from ..log.chain import Entry
from ..log.games import GameRow, seated_ids
from ..log.reading import EVENTS_TO_A_PAGE, disputes_and_rulings, fold_hands, span_of
from ..log.turns import begins_a_turn
from ..players.schemas import spoken_names
from ..players.sql import players_of
from .answers import (
    FindingJson,
    GameState,
    PlaceJson,
    Settlement,
    StoredEvent,
    VerdictJson,
    WrongSettlementJson,
    game_state,
    settlement,
    stored_event,
    verdict,
)
from .limits import check_may_read_all, keyless_effects, may_read

_HANDS_AT_ONCE: Final = 200  # the most that an audit keeps in memory

# Shows and disputes can draw a hand out, and each frame holds a whole state with every seat.
_MOST_SEATS_IN_FRAMES: Final = 10_000
_MOST_AFTERWARDS: Final = 500


class HandLine(TypedDict):
    hand: int
    first_version: Annotated[int, "The version of the hand's deal or report."]
    last_version: Annotated[int | None, "The version of the event that ended the hand."]
    dealer: int
    forced: bool
    turn_up: Card | None
    trump: str | None
    declared: Sequence[Choice | None]
    settlement: Annotated[
        Settlement | None, "Null if in progress, or thrown in by a close or a reseed."
    ]


class Frame(TypedDict):
    place: Annotated[PlaceJson, "Where the event is, in the form that findings use."]
    event: StoredEvent
    state: Annotated[GameState, "The game's state after the event."]


class Replay(HandLine):
    """One hand, from its deal to its end. Retracted events are left out."""

    frames: list[Frame]
    findings: list[FindingJson | WrongSettlementJson]
    afterwards: Annotated[list[StoredEvent], "Later disputes and rulings about this hand."]


def hand_line(of: Hand | EndedHand, first_version: int) -> HandLine:
    hand, settled, last = (of, None, None) if isinstance(of, Hand) else of
    return {
        "hand": hand.number,
        "first_version": first_version,
        "last_version": last,
        "dealer": hand.dealer,
        "forced": hand.forced,
        "turn_up": hand.turn_up,
        "trump": hand.trump,
        "declared": hand.declared,
        "settlement": settlement(settled),
    }


class _Moment(NamedTuple):
    entry: Entry
    state: State  # after the entry
    since: str  # when the turn began


class ReplayBuilder:
    """Builds the replay of one hand by watching the steps of a stored game or a record."""

    def __init__(self, hand: int) -> None:
        self._hand = hand
        self._moments: list[_Moment] = []
        self._contested: dict[int, Entry] = {}  # by version
        self._since = ""

    def watch(self, entry: Entry, step: Step) -> None:
        """Take the next event, which must already be as the viewer sees it."""
        event = step.event
        if begins_a_turn(event):
            self._since = entry.at
        if isinstance(event, Retracted):
            while self._moments and self._moments[-1].entry.version > event.to:
                self._moments.pop()
            return
        hand = step.after.hand if isinstance(event, Dealt | Reported) else step.before.hand
        if hand is not None and hand.number == self._hand:
            self._moments.append(_Moment(entry, step.after, self._since))
        else:
            self.note(entry)

    def note(self, entry: Entry) -> None:
        """Keep an event from after the hand, if it is a dispute or a ruling about it."""
        if isinstance(entry.event, Disputed | Ruled) and self._is_about_it(entry.event):
            self._contested[entry.version] = entry

    def _is_about_it(self, event: Disputed | Ruled) -> bool:
        # A ruling in an old log may name only its dispute, which then gives the hand.
        if event.hand is None and isinstance(event, Ruled):
            seen = {moment.entry.version: moment.entry for moment in self._moments}
            raised = (seen | self._contested).get(event.dispute or 0)
            return raised is not None and getattr(raised.event, "hand", None) == self._hand
        return event.hand == self._hand

    def build(
        self,
        game: Game,
        game_id: str | None,
        players: Sequence[Player],
        judged: VerdictJson,
        place: Callable[[int], PlaceJson],
    ) -> Replay:
        most = _MOST_SEATS_IN_FRAMES // len(self._moments[0].state.players)
        if len(self._moments) > most or len(self._contested) > _MOST_AFTERWARDS:
            detail = (
                f"A replay at this table has at most {most:,} frames, and {_MOST_AFTERWARDS} "
                "later disputes and rulings. Read this hand as events."
            )
            raise Problem("too_large", detail)
        first, last = self._moments[0].entry.version, self._moments[-1].entry.version
        return {
            **hand_line(hand_of(game, self._hand), first),
            "frames": [
                {
                    "place": place(entry.version),
                    "event": stored_event(entry, EVERYTHING),
                    "state": game_state(game_id, state, players, since),
                }
                for entry, state, since in self._moments
            ],
            "findings": [each for each in judged["findings"] if each["hand"] == self._hand],
            "afterwards": [
                stored_event(entry, EVERYTHING)
                for version, entry in self._contested.items()
                if version > last
            ],
        }


class ListedHand(HandLine):
    findings: int


def list_hands(
    call: Call, game_id: str, after: int, limit: int, backwards: bool
) -> Page[ListedHand]:
    """Give a page of a game's hands. It is shorter if the caller may not read so many at once."""
    began: dict[int, int] = {}

    def note_beginning(entry: Entry, step: Step) -> None:
        if isinstance(step.event, Dealt | Reported):
            began[step.event.hand] = entry.version

    row, sight = call.viewed(game_id)
    with call.connection() as connection:
        numbers = range(after + 1, MAX_HANDS + limit + 2)
        if backwards:
            dealt = call.service.log.read(connection, row).state.hands_dealt
            numbers = range(min(dealt, after - 1) if after else dealt, 0, -1)
        if not numbers:
            return {"items": [], "next": None}
        wanted = numbers[: limit + 1]  # One more shows whether a page follows.
        while len(wanted) > 2 and not may_read(
            connection, call.caller, row, span_of(connection, row, _upwards(wanted))[1]
        ):
            wanted = wanted[: len(wanted) // 2 + 1]
    hands = _upwards(wanted)
    with _turn_to_fold(call, row, hands):
        game = fold_hands(call.connection, row, hands, sight, note_beginning)
        found = Counter(finding.hand for finding in verdict_on(game, ()).findings)
    lines: list[ListedHand] = [
        {**hand_line(hand_of(game, number), began[number]), "findings": found[number]}
        for number in wanted
        if number <= game.state.hands_dealt
    ]
    return page(lines, min(limit, len(wanted) - (wanted != numbers)), lambda line: [line["hand"]])


def _upwards(hands: range) -> range:
    return range(min(hands), max(hands) + 1)


def replay_hand(call: Call, game_id: str, hand: int) -> Replay:
    builder, hands = ReplayBuilder(hand), only_hand(hand)
    row, sight = call.viewed(game_id)
    with _turn_to_fold(call, row, hands):
        game = fold_hands(call.connection, row, hands, sight, builder.watch)
        check_hand_exists(game.state, hand)
        with call.connection() as connection:
            players = _players_now(connection, row, game.state)
            after, limit = game.state.version, _MOST_AFTERWARDS + 1
            for entry in disputes_and_rulings(connection, row, after, hand, limit):
                builder.note(entry)
        judged = verdict(
            verdict_on(game, spoken_names(players), hand, _effects(call, row, hands)),
            effect=call.query["effect"],
        )
        return builder.build(game, row.id, players, judged, lambda version: {"version": version})


def audit_game(call: Call, game_id: str, hand: int | None) -> VerdictJson:
    row, sight = call.viewed(game_id)
    hands = range(hand, hand + 1) if hand else range(1, row.head.hands_ended + 2)
    if len(hands) > 1:  # One hand can always be read, even if it was stored past a limit.
        with call.connection() as connection:
            check_may_read_all(connection, call.caller, row)
    with _turn_to_fold(call, row, hands):
        if hand is None:
            return _named(call, row, _judge_in_batches(call, row, hands, sight))
        game = fold_hands(call.connection, row, hands, sight)
        check_hand_exists(game.state, hand)
        return _named(call, row, verdict_on(game, (), hand, _effects(call, row, hands)))


def only_hand(hand: int) -> range:
    """Give the range of the one hand that a path names."""
    if not 1 <= hand <= MAX_HANDS:
        raise Problem("not_found", f"Hands are numbered from 1 to {MAX_HANDS:,}.")
    return range(hand, hand + 1)


def _effects(call: Call, row: GameRow, hands: range) -> Effects | None:
    if not call.query["effect"]:
        return None
    if call.caller.role != "anonymous":
        return Effects()
    return keyless_effects(row.head.version if len(hands) > 1 else 0)


def _judge_in_batches(call: Call, row: GameRow, hands: range, sight: Sight) -> Verdict:
    findings, effects = [], _effects(call, row, hands)
    settlements: dict[int, Settled | None] = {}
    dealers: dict[int, int] = {}
    for start in range(0, len(hands), _HANDS_AT_ONCE):
        batch = hands[start : start + _HANDS_AT_ONCE]
        judged = verdict_on(fold_hands(call.connection, row, batch, sight), (), effects=effects)
        # A fold takes in other hands too, if a retraction has meanwhile removed a snapshot.
        findings += [finding for finding in judged.findings if finding.hand in batch]
        settlements |= judged.settlements
        dealers |= judged.dealers
    word = "illegal" if findings else judged.verdict
    return replace(
        judged, verdict=word, findings=findings, settlements=settlements, dealers=dealers
    )


def _named(call: Call, row: GameRow, judged: Verdict) -> VerdictJson:
    with call.connection() as connection:
        names = spoken_names(_players_now(connection, row, judged.state))
    judged = replace(judged, names=names, state=judged.state._replace(amended=row.amended))
    return verdict(judged, effect=call.query["effect"])


def _players_now(connection: Connection, row: GameRow, then: State) -> list[Player]:
    """Give the players of a past state's seats, as any later amend has them."""
    seated = seated_ids(connection, row.id)[: len(then.players)]
    return players_of(connection, [*seated, *then.players[len(seated) :]])


def check_hand_exists(state: State, hand: int) -> None:
    if hand > state.hands_dealt:
        detail = f"The game has no hand {hand}. Hands dealt so far: {state.hands_dealt}."
        raise Problem("not_found", detail)


def _turn_to_fold(call: Call, row: GameRow, hands: range) -> AbstractContextManager[None]:
    """Give a turn at folding these hands. A page of the log, or effects, make it long work."""
    with call.connection() as connection:
        _, versions = span_of(connection, row, hands)
    is_long = len(versions) > EVENTS_TO_A_PAGE or call.query.get("effect")
    return (call.crowd.long_work if is_long else call.crowd.short_work)(call.party)

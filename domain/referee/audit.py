"""Auditing a record or a game to reach a verdict on it. An audit never repairs what it is given."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain
from typing import Literal, TypeAlias

from ..cards import UNKNOWN, Card
from ..events import Closed, Settled
from ..game import Game, Step
from ..moves import Amend, Close, Declare, Join, Move, Play, Retract, Settle
from ..play.settlement import misclaim
from ..record import Record
from ..refusal import Refusal, with_names
from ..state import EndedHand, Hand, State
from ..table import Player, meant_by
from .findings import EffectOf, Finding, Place, WrongSettlement, findings_in

Word: TypeAlias = Literal["legal", "undecided", "illegal", "invalid"]


@dataclass(frozen=True)
class InvalidMove:
    """The first move of a record that cannot be followed, and the reason why."""

    refusal: Refusal
    event: Place


@dataclass(frozen=True)
class Verdict:
    """The result of an audit: a word for the game, its findings, and the state that it reached.

    Its sentences speak of seats: `with_names` puts `names` into them.
    """

    verdict: Word
    findings: list[Finding | WrongSettlement]
    settlements: dict[int, Settled | None]  # by hand number; None for a hand that has none
    state: State
    names: Sequence[str]
    error: InvalidMove | None = None
    dealers: dict[int, int] = field(default_factory=dict)  # by hand number


def audit(record: Record, effects: EffectOf | None = None) -> Verdict:
    """Follow a record and give the verdict on it. Refuse only a table that cannot be opened.

    With the analysis's `Effects()`, each finding also says what the revoke changed.
    """
    return _read_through(record).verdict(effects)


def followed(record: Record) -> "Reading":
    """Follow a record to its end. If it is invalid, raise a Refusal that has the move's place."""
    reading = _read_through(record)
    if error := reading.error:
        detail = with_names(error.refusal.detail, [str(player) for player in reading.players])
        at = {name: number for name, number in error.event._asdict().items() if number}
        raise Refusal(error.refusal.code, detail, **error.refusal.facts, **at)
    return reading


def _read_through(record: Record) -> "Reading":
    reading = Reading(record)
    for _ in reading.steps():
        pass
    return reading


def verdict_on(
    game: Game, names: Sequence[str], number: int | None = None, effects: EffectOf | None = None
) -> Verdict:
    """Give the verdict on all of a game's folded hands, or on one. Its places are versions."""
    state = game.state
    hands: dict[int, Hand | EndedHand] = dict(sorted(game.ended.items()))
    if state.hand is not None:
        hands[state.hand.number] = state.hand
    if number is not None:
        hands = {number: hands[number]}
    findings: list[Finding | WrongSettlement] = [
        finding for hand in hands.values() for finding in findings_in(state, hand, effects)
    ]
    settlements = {
        each: None if isinstance(hand, Hand) else hand.settlement for each, hand in hands.items()
    }
    undecided = (
        state.hand is not None
        and state.hand.number in hands
        and any(UNKNOWN in state.hand.held[play.seat] for play in state.hand.plays)
    )
    dealers = {each: (of if isinstance(of, Hand) else of.hand).dealer for each, of in hands.items()}
    word: Word = "illegal" if findings else "undecided" if undecided else "legal"
    return Verdict(word, findings, settlements, state, names, dealers=dealers)


class Reading:
    """One pass through a record, which keeps illegal cards as played so as to judge them."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self._written = {player.key: player for player in record.table.players}
        try:
            self.game = Game.open(record.table)
        except Refusal as refusal:
            detail = with_names(refusal.detail, [str(player) for player in record.table.players])
            raise Refusal(refusal.code, detail) from None
        self.error: InvalidMove | None = None
        self.wrong_settlements: list[WrongSettlement] = []
        self._misclaimed: list[int] = []  # the version of each wrong settlement
        self._versions: list[int] = []  # the game's version after each move
        # The settlement or close that the latest move brought on, which the record may state next.
        self._unspoken: list[Step] = []

    @property
    def players(self) -> list[Player]:
        """Give each seat's player, as the record writes them."""
        return [self._written[key] for key in self.game.state.players]

    def by_move(self) -> Iterator[list[Step]]:
        """Follow the record as far as it is valid, and give the steps that each move brings."""
        for position, move in enumerate(self.record.moves, 1):
            try:
                steps = self.follow(move, position)
            except Refusal as refusal:
                self.error = InvalidMove(refusal, self._place(position))
                return
            self._versions.append(self.game.state.version)
            yield steps

    def steps(self) -> Iterator[Step]:
        return chain.from_iterable(self.by_move())

    def verdict(self, effects: EffectOf | None = None) -> Verdict:
        verdict = verdict_on(self.game, [str(player) for player in self.players], effects=effects)
        findings = [*map(self._placed, verdict.findings), *self.wrong_settlements]
        findings.sort(key=lambda finding: finding.event.position or 0)
        word: Word = "invalid" if self.error else "illegal" if findings else verdict.verdict
        return replace(verdict, verdict=word, findings=findings, error=self.error)

    def place_of(self, version: int) -> Place:
        """Find the move of the record that gave this version, among those read so far."""
        return self._place(bisect_left(self._versions, version) + 1)

    def follow(self, move: Move, position: int) -> list[Step]:
        """Take the record's next move, or raise a Refusal."""
        if type(move) is Play:
            steps = self.game.make(_as_played(move.seat, move.card))
        elif type(move) is Settle or type(move) is Close:
            return self._claim(move, position)
        elif self._unspoken and self._is_a_needless_stand(move):
            return []
        elif (type(move) is Join or type(move) is Amend) and move.player:
            steps = self._seat(move, move.player)
        else:
            steps = self.game.make(move)
            while type(move) is Retract and self._misclaimed and self._misclaimed[-1] > move.to:
                del self._misclaimed[-1], self.wrong_settlements[-1]
        self._unspoken = steps[1:]
        return steps

    def _claim(self, claim: Settle | Close, position: int) -> list[Step]:
        steps = []
        if not any(step.event.type == claim.type for step in self._unspoken):
            steps = self.game.make(type(claim)())
            self._unspoken = steps.copy()
        while (event := self._unspoken.pop(0).event).type != claim.type:
            pass
        if isinstance(event, Settled | Closed) and (wrong := misclaim(claim, event)):
            hand, place = self.game.state.hands_dealt, self._place(position)
            claimed, due = wrong.facts["claimed"], wrong.facts["due"]
            self.wrong_settlements.append(WrongSettlement(hand, place, wrong.detail, claimed, due))
            self._misclaimed.append(self.game.state.version)
        return steps

    def _is_a_needless_stand(self, move: Move) -> bool:
        """Say whether this is a dealer's stand after all passed, which scorers often write."""
        settlement = self._unspoken[0].event
        if not isinstance(settlement, Settled) or settlement.how != "unopposed":
            return False
        hand = self.game.ended[settlement.hand].hand
        return hand.playing == (hand.dealer,) and move == Declare(hand.dealer, "stand")

    def _seat(self, move: Join | Amend, written: Player) -> list[Step]:
        player, *others = meant_by(written, self.players) or [written]
        if others:
            detail = (
                f"Two players at this table have that name, so the {move.type} must say which it "
                "means."
            )
            raise Refusal("invalid_request", detail)
        steps = self.game.make(replace(move, player=player))
        self._written[player.key] = player
        return steps

    def _placed(self, finding: Finding | WrongSettlement) -> Finding | WrongSettlement:
        def place(at: Place) -> Place:
            return self.place_of(at.version or 0)

        if isinstance(finding, WrongSettlement):
            return finding
        ruling = finding.ruling and place(finding.ruling)
        return replace(
            finding, event=place(finding.event), proved_by=place(finding.proved_by), ruling=ruling
        )

    def _place(self, position: int) -> Place:
        lines = self.record.lines
        return Place(position=position, line=lines[position - 1] if lines else None)


@lru_cache(maxsize=1024)  # The same few plays recur, and a look-up is faster than making one.
def _as_played(seat: int, card: Card) -> Play:
    return Play(seat, card, as_played=True)

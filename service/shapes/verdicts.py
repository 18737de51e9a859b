"""Verdicts and findings, as an answer gives them."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, NotRequired, TypeAlias, TypedDict

from lanterloo.domain.cards import Card, Cards
from lanterloo.domain.events import Settled
from lanterloo.domain.play.duties import Duty
from lanterloo.domain.referee import findings
from lanterloo.domain.referee.audit import Verdict as Judged
from lanterloo.domain.refusal import with_names

from .events import event_fields
from .notes import component

Settlement: TypeAlias = Annotated[dict[str, Any], component("Settlement")]


class Place(TypedDict, total=False):
    """A stored game's `version`, or a record's `position` (from 1) with its `line` in text."""

    version: int
    position: int
    line: int


class Finding(TypedDict):
    """An illegal card."""

    hand: int
    event: Place
    proved_by: Annotated[Place, "The event that first showed it to be illegal."]
    seat: int
    card: Card
    proving_card: Card
    rule: Duty
    legal: Annotated[Cards, "The cards, of those known, that could have been played."]
    detail: str
    remedy: Annotated[str, "What a `revoke` ruling does under this game's rules."]
    cost: Annotated[int, "The chips that the ruling takes, as far as they can be told."]
    legal_under: Annotated[Sequence[str], "The presets whose duties would have allowed the card."]
    ruling: Annotated[Place | None, "The ruling that answered it."]


class WrongSettlement(TypedDict):
    """A `settle` or `close` in a record whose figures are not those due."""

    hand: int
    event: Place
    rule: Literal["wrong_settlement"]
    detail: str
    claimed: Annotated[Any, "The figures that are wrong, by name."]
    due: Annotated[Any, "What they should be."]


class Fault(TypedDict):
    """The first move that cannot be followed."""

    code: str
    detail: str
    event: Place


class HandResult(TypedDict):
    hand: int
    settlement: Settlement | None


class Verdict(TypedDict):
    verdict: Literal["legal", "undecided", "illegal", "invalid"]
    findings: list[Finding | WrongSettlement]
    hands: list[HandResult]
    error: NotRequired[Fault]
    players: Annotated[Sequence[str], "By seat."]
    net: Annotated[Sequence[int], "By seat, where the audit ends."]
    pool: int
    winners: Sequence[int] | None


def verdict(judged: Judged) -> Verdict:
    names, state = judged.names, judged.state
    answer: Verdict = {
        "verdict": judged.verdict,
        "findings": [
            finding(each, names) if isinstance(each, findings.Finding) else _wrong(each)
            for each in judged.findings
        ],
        "hands": [
            {"hand": hand, "settlement": settlement(settled)}
            for hand, settled in judged.settlements.items()
        ],
        "players": names[: len(state.players)],
        "net": state.net,
        "pool": state.pool,
        "winners": state.winners,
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


def finding(found: findings.Finding, names: Sequence[str]) -> Finding:
    return {
        "hand": found.hand,
        "event": place(found.event),
        "proved_by": place(found.proved_by),
        "seat": found.seat,
        "card": found.card,
        "proving_card": found.proving_card,
        "rule": found.rule,
        "legal": found.legal,
        "detail": with_names(found.detail, names),
        "remedy": with_names(found.remedy, names),
        "cost": found.cost,
        "legal_under": found.legal_under,
        "ruling": place(found.ruling) if found.ruling else None,
    }


def _wrong(found: findings.WrongSettlement) -> WrongSettlement:
    return {
        "hand": found.hand,
        "event": place(found.event),
        "rule": found.rule,
        "detail": found.detail,
        "claimed": found.claimed,
        "due": found.due,
    }


def place(at: findings.Place) -> Place:
    if at.position is None:
        return {"version": at.version or 0}
    if at.line is None:
        return {"position": at.position}
    return {"position": at.position, "line": at.line}

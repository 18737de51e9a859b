"""Findings: revokes and wrong settlements, told as a referee would tell them."""

from dataclasses import dataclass, replace
from typing import Final, Literal, NamedTuple

from .cards import Card, Cards
from .duties import Duty, forbidden_cards, suit_led
from .presets import PRESETS
from .refusal import counted, listed
from .revokes import Revoke, revokes
from .rules import Rules
from .rulings import forfeited
from .state import EndedHand, Hand, State


class Place(NamedTuple):
    """A stored game's `version`, or a record's `position` and, in notation, its `line`."""

    version: int | None = None
    position: int | None = None
    line: int | None = None


@dataclass(frozen=True)
class Finding:
    """An illegal card. `cost` is the chips that a ruling takes, as far as they can be told."""

    hand: int
    event: Place
    proved_by: Place
    seat: int
    card: Card
    proving_card: Card
    rule: Duty
    legal: Cards
    detail: str
    remedy: str
    cost: int
    legal_under: tuple[str, ...]
    ruling: Place | None


@dataclass(frozen=True)
class WrongSettlement:
    """A `settle` or `close` in a record whose figures are not those due."""

    hand: int
    event: Place
    detail: str
    claimed: object
    due: object
    rule: Literal["wrong_settlement"] = "wrong_settlement"


_TOLD: Final[dict[Duty, str]] = {
    "lead_ace": "led {card} while holding {legal}, the trump that had to be led",
    "lead_trump": "led {card} when a trump had to be led, while holding {legal}",
    "lead_highest": "led {card} when their highest trump had to be led, while holding {legal}",
    "follow_suit": "played {card} to a {suit} lead while holding {legal}",
    "pam_civil": "played Pam, {card}, on the ace of trumps while holding {legal}",
    "head_trick": "played {card} when they had to head the trick, while holding {legal}",
    "must_trump": "played {card} to a {suit} lead when they had to trump, while holding {legal}",
    "overtrump": "played {card} when they had to overtrump, while holding {legal}",
}


def findings_in(state: State, of: Hand | EndedHand) -> list[Finding]:
    """The findings of the hand in progress, or of one that has ended, placed by version."""
    rules = state.rules
    found = []
    for revoke in revokes(rules, of if isinstance(of, Hand) else of.hand):
        play, hand = revoke.play, revoke.hand
        told = _TOLD[revoke.duty].format(
            card=play.card, legal=listed(revoke.legal), suit=suit_led(rules, hand, revoke.place)
        )
        remedy, cost = _remedy(state, of, revoke)
        found.append(
            Finding(
                hand=hand.number,
                event=Place(play.version),
                proved_by=Place(revoke.proved_by),
                seat=play.seat,
                card=play.card,
                proving_card=revoke.proof,
                rule=revoke.duty,
                legal=revoke.legal,
                detail=f"Seat {play.seat} {told}.",
                remedy=remedy,
                cost=cost,
                legal_under=_legal_under(rules, revoke),
                ruling=Place(revoke.ruling) if revoke.ruling else None,
            )
        )
    return found


def _legal_under(rules: Rules, revoke: Revoke) -> tuple[str, ...]:
    allowing = []
    for name, preset in PRESETS.items():
        if preset.rules.hand_size == rules.hand_size:
            theirs = preset.rules
            if theirs.pack != rules.pack:
                theirs = replace(theirs, pack=rules.pack)
            forbidden = forbidden_cards(theirs, revoke.hand, revoke.place, revoke.held)
            if revoke.play.card not in forbidden:
                allowing.append(name)
    return tuple(allowing)


def _remedy(state: State, of: Hand | EndedHand, revoke: Revoke) -> tuple[str, int]:
    rules, seat = state.rules, revoke.play.seat
    fine = rules.revoke_fine
    terms = [f"pays a fine of {counted(fine, 'chip')}"] if fine else []
    if isinstance(of, Hand) or (revoke.ruling and revoke.ruling < of.version):
        if isinstance(of, Hand):
            loo = rules.loo_for(state.pool)
        else:
            loo = of.settlement.loo if of.settlement else 0
        extra = loo if rules.revoke == "replay" and seat != revoke.hand.defender else 0
        if rules.revoke != "fine":
            terms.append("wins nothing in this hand")
        if extra:
            terms.append(f"is looed for {counted(extra, 'chip')}")
        opening = "The cards are taken back" if rules.revoke == "replay" else "The play stands"
    else:
        extra = forfeited(rules, of, seat)
        if extra and rules.revoke == "forfeit":
            terms.append(f"gives back the {counted(extra, 'chip')} won")
        elif extra:
            terms.append(f"pays the hand's loo of {counted(extra, 'chip')}")
        opening = "The play stands"
    return f"{opening}. Seat {seat} {listed(terms or ['has nothing more to pay'])}.", fine + extra

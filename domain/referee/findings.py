"""Findings: revokes and wrong settlements, told as a referee would tell them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Final, Literal, NamedTuple, TypeAlias

from ..cards import Card, Cards
from ..moves import BySeat
from ..play.duties import Duty, forbidden_cards, suit_led, word_on_pam
from ..play.revokes import Revoke, revokes
from ..play.rulings import forfeited
from ..refusal import counted, listed
from ..rules.options import Rules
from ..rules.presets import PRESETS
from ..state import EndedHand, Hand, State


class Place(NamedTuple):
    """Where an event is: a stored game's `version`, or a record's `position` and `line`."""

    version: int | None = None
    position: int | None = None
    line: int | None = None


@dataclass(frozen=True)
class Effect:
    """What a revoke changed: each seat's `tricks`, and the least and most in a legal finish."""

    tricks: BySeat
    least: BySeat
    most: BySeat
    detail: str


# The analysis has the one function of this kind. The referee knows nothing of how it works.
EffectOf: TypeAlias = Callable[[Rules, EndedHand, Revoke], Effect | None]


@dataclass(frozen=True)
class Finding:
    """An illegal card, with the duty that it broke, what proved it and the remedy.

    `cost` is what the seat pays under the ruling that answers it, winnings lost aside. One ruling
    answers all a seat's findings in a hand, so their costs do not add up.
    """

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
    legal_under: tuple[str, ...]  # the presets that would allow the card
    ruling: Place | None
    effect: Effect | None = None  # only if it was asked for, and could be worked out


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
    "lead_trump": "had to lead a trump, but led {card} while holding {legal}",
    "lead_highest": "had to lead their highest trump, but led {card} while holding {legal}",
    "follow_suit": "played {card} to a {suit} lead while holding {legal}",
    "pam_civil": "had to let the ace of trumps pass, but played {card} while holding {legal}",
    "head_trick": "had to head the trick, but played {card} while holding {legal}",
    "must_trump": "had to trump a {suit} lead, but played {card} while holding {legal}",
    "overtrump": "had to overtrump, but played {card} while holding {legal}",
}


def findings_in(
    state: State, of: Hand | EndedHand, effects: EffectOf | None = None
) -> list[Finding]:
    """Give a finding for each revoke in a hand, in progress or ended. Its places are versions."""
    rules = state.rules
    found = []
    for revoke in revokes(rules, of if isinstance(of, Hand) else of.hand):
        play, hand = revoke.play, revoke.hand
        told = _TOLD[revoke.duty].format(
            card=play.card, legal=listed(revoke.legal), suit=suit_led(rules, hand, revoke.place)
        )
        pam = word_on_pam(rules, hand, revoke.place, (play.card, *revoke.legal))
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
                detail=f"Seat {play.seat} {told}.{pam}",
                remedy=remedy,
                cost=cost,
                legal_under=_legal_under(rules, revoke),
                ruling=Place(revoke.ruling) if revoke.ruling else None,
                effect=effects(rules, of, revoke) if effects and type(of) is EndedHand else None,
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
    """Give what a ruling does, or did, about a revoke: in words, and in chips the seat pays."""
    rules, seat = state.rules, revoke.play.seat
    hand = of if isinstance(of, Hand) else of.hand
    against_seat = [version for version, ruling in hand.rulings if ruling.seat == seat]
    if revoke.ruling is not None and revoke.ruling not in against_seat:
        return f"The card was taken back for another's revoke. Seat {seat} pays nothing.", 0
    opening, extra, terms = "The play stands", 0, []
    if not isinstance(of, Hand) and of.was_thrown_in:
        opening = "The hand was thrown in"
    elif not isinstance(of, Hand) and (revoke.ruling is None or revoke.ruling > of.version):
        if extra := forfeited(rules, of, seat):
            chips = counted(extra, "chip")
            owed = "gives back the {} won" if rules.revoke == "forfeit" else "pays the loo of {}"
            terms.append(owed.format(chips))
    elif rules.revoke != "fine":
        terms.append("wins nothing in this hand")
        if rules.revoke == "replay":
            opening = "The cards are taken back"
            looed_already = against_seat and against_seat[0] != revoke.ruling
            if seat != hand.defender and not looed_already:
                extra = _loo_in(state, of)
                terms.append(f"is looed for {counted(extra, 'chip')}")
    if fine := rules.revoke_fine:
        terms.insert(0, f"pays a fine of {counted(fine, 'chip')}")
    return f"{opening}. Seat {seat} {listed(terms or ['pays nothing for it'])}.", fine + extra


def _loo_in(state: State, of: Hand | EndedHand) -> int:
    if isinstance(of, EndedHand) and of.settlement:
        return of.settlement.loo
    return state.rules.loo_for(state.pool)

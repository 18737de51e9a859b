"""What one seat did in one hand. Every figure about hands is counted from these rows."""

from typing import Literal, NamedTuple, TypeAlias

from lanterloo.domain.cards import UNKNOWN, ranking
from lanterloo.domain.events import Dealt, Settled
from lanterloo.domain.play.flush import flushes
from lanterloo.domain.play.revokes import revokes
from lanterloo.domain.rules.options import Rules
from lanterloo.domain.state import Hand, State

# `none` is the dealer to whom all passed.
Declaration: TypeAlias = Literal["stand", "miss", "pass", "defend", "forced", "none"]
Ending: TypeAlias = Literal["played", "unopposed", "flush"]


class HandRow(NamedTuple):
    hand: int
    seat: int
    version: int  # of the settlement
    table_size: int
    position: int  # the dealer is 0, and the eldest 1
    declared: Declaration
    miss_open: bool
    trumps: int | None
    sealed_trumps: int | None  # what `trumps` becomes when the close reveals the cards
    how: Ending
    tricks: int
    looed: bool
    flush: bool
    revokes: int
    pool: int
    staked: int
    won: int
    paid: int
    loo: int  # the part of `paid` that is not a fine
    net: int

    def unsealed(self) -> "HandRow":
        if self.sealed_trumps is None:
            return self
        return self._replace(trumps=self.sealed_trumps, sealed_trumps=None)


def hand_rows(before: State, settled: Settled) -> list[HandRow]:
    """A row for each seat dealt in. A misdeal has none."""
    hand, opening, rules = before.hand, before.opening, before.rules
    if hand is None or settled.how == "misdeal":
        return []
    hosted = opening.mode == "hosted"
    flushed = flushes(rules, hand) if settled.how == "flush" else []
    # A hosted game refuses every illegal card, and any key may see all of a recorded one.
    offenders = [] if hosted else [revoke.play.seat for revoke in revokes(rules, hand)]
    face_up = hand.playing if settled.how == "played" else flushed
    all_seen = not hosted or opening.reveal == "hand"
    offered_the_miss = _offered_the_miss(rules, hand)
    rows = []
    for place, seat in enumerate(hand.order, 1):
        trumps, seen = _trumps_held(rules, hand, seat), all_seen or seat in face_up
        looed = seat in settled.looed
        row = HandRow(
            hand=hand.number,
            seat=seat,
            version=before.version + 1,
            table_size=len(hand.order),
            position=place % len(hand.order),
            declared=hand.declared[seat] or ("forced" if hand.forced else "none"),
            miss_open=seat in offered_the_miss,
            trumps=trumps if seen else None,
            sealed_trumps=trumps if not seen and opening.reveal == "close" else None,
            how=settled.how,
            tricks=settled.tricks[seat],
            looed=looed,
            flush=seat in flushed,
            revokes=offenders.count(seat),
            pool=before.pool,
            staked=-hand.deal.delta[seat],
            won=settled.won[seat],
            paid=settled.paid[seat],
            loo=settled.loo if looed else 0,
            net=hand.deal.delta[seat] + settled.delta[seat],
        )
        rows.append(row)
    return rows


def _trumps_held(rules: Rules, hand: Hand, seat: int) -> int | None:
    """Among the cards that the seat played with, or threw in by passing, if all are known."""
    if hand.trump is None or type(hand.deal) is not Dealt:
        return None
    if hand.declared[seat] == "pass":
        cards = [*(hand.deal.hands[seat] or ())]
    else:
        cards = [*hand.held[seat], *[play.card for play in hand.plays if play.seat == seat]]
    if UNKNOWN in cards:
        return None
    return len(ranking(rules.pam, hand.trump).trumps.intersection(cards))


def _offered_the_miss(rules: Rules, hand: Hand) -> list[int]:
    """The seats that could have said `miss` when their turn came."""
    if rules.exchange != "miss":
        return []
    seats = []
    for seat in hand.order:
        if hand.declared[seat] is not None:
            seats.append(seat)
        if hand.declared[seat] in ("miss", "defend"):
            break
    rivals = len(hand.playing) - (hand.dealer in hand.playing)
    if rules.defence == "stand_or_defend" and rivals == 1 and hand.dealer in seats:
        seats.remove(hand.dealer)
    return seats

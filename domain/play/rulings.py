"""Judging disputes and a referee's rulings, and working out what each ruling costs."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Final, get_args

from ..events import Disputed, Ruled
from ..limits import MAX_CHIPS, MAX_NOTE, MAX_OPEN_DISPUTES, MAX_REPLAYS
from ..moves import BySeat, Dispute, Ruling, RulingKind
from ..refusal import Refusal, counted, listed
from ..rules.options import Rules
from ..state import EndedHand, State
from .revokes import unanswered
from .settlement import share, winners_after
from .turn import check_open, check_seat

_KINDS: Final = get_args(RulingKind)


def judge_dispute(state: State, move: Dispute) -> Disputed:
    _check_particulars(state, move)
    if len(state.disputes) >= MAX_OPEN_DISPUTES:
        detail = f"The game has {MAX_OPEN_DISPUTES} open disputes. A referee must end some first."
        raise Refusal("too_large", detail)
    return Disputed(move.hand or state.hands_dealt or None, move.seat, move.note)


def judge_ruling(state: State, move: Ruling, ended: Mapping[int, EndedHand]) -> Ruled:
    _check_particulars(state, move)
    if move.kind not in _KINDS:
        raise _invalid(f"The kinds of ruling are {listed(_KINDS)}.")
    if move.dispute is not None and move.dispute not in state.disputes:
        raise _invalid(f"Version {move.dispute} is not an open dispute.")
    if move.delta is not None and move.kind != "adjust":
        raise _invalid("Only an adjust ruling takes a delta.")
    ruling = Ruled(
        kind=move.kind,
        hand=move.hand,
        seat=move.seat,
        dispute=move.dispute,
        note=move.note,
        remedy=None,
        answers=(),
        resume=None,
        delta=(0,) * len(state.players),
        pool=state.pool,
        winners=None,
    )
    match move.kind:
        case "revoke":
            ruling = _revoke(state, ruling, ended)
        case "misdeal":
            ruling = _misdeal(state, ruling)
        case "irregularity":
            ruling = collect(state, ruling, state.rules.stake)
        case "adjust":
            ruling = replace(ruling, delta=_adjustment(state, move.delta))
        case "dismiss" if move.dispute is None:
            raise _invalid("A dismissal must name the version of the dispute that it ends.")
        case "void" if state.voided:
            raise Refusal("wrong_phase", "The game is already void.")
        case "restore" if not state.voided:
            raise Refusal("wrong_phase", "The game is not void, so there is nothing to restore.")
    return replace(ruling, winners=winners_after(state, ruling.delta)) if state.closed else ruling


def hand_meant(ruling: Ruling, disputed: Mapping[int, Disputed]) -> int | None:
    """Give the hand that a ruling names, or else the hand of the dispute that it ends."""
    dispute = disputed.get(ruling.dispute or 0)
    return dispute.hand if dispute and ruling.hand is None else ruling.hand


def forfeited(rules: Rules, ended: EndedHand, seat: int) -> int:
    """Give what a revoke costs beyond the fine, when it is ruled on after the hand."""
    settlement = ended.settlement
    if settlement is None or settlement.how == "misdeal":
        return 0
    if rules.revoke == "forfeit" and rules.payout != "chalks":
        return settlement.won[seat]
    if rules.revoke == "replay" and seat not in settlement.looed and seat != ended.hand.defender:
        return settlement.loo
    return 0


def _revoke(state: State, ruling: Ruled, ended: Mapping[int, EndedHand]) -> Ruled:
    rules, seat, number = state.rules, _offender(ruling), ruling.hand or state.hands_dealt
    if number == 0:
        raise Refusal("no_finding", "No hand has been dealt yet.")
    in_play = state.hand if state.hand and state.hand.number == number else None
    if in_play is None and number not in ended:
        raise _invalid(
            f"Hand {number} has ended, and a state does not keep its cards. "
            "Make the ruling through the Game that played it, or give that game's `ended`."
        )
    answers = tuple(
        revoke.play.version
        for revoke in unanswered(rules, in_play or ended[number].hand)
        if revoke.play.seat == seat
    )
    if not answers:
        detail = f"Seat {seat} has no illegal card in hand {number} that is still unanswered."
        raise Refusal("no_finding", detail, seat=seat)
    ruling = replace(ruling, hand=number, remedy=rules.revoke, answers=answers)
    if in_play and len(in_play.replays) >= MAX_REPLAYS:
        detail = f"A hand is replayed at most {MAX_REPLAYS} times. Play it out, or rule a misdeal."
        raise Refusal("too_large", detail)
    if in_play:
        return replace(ruling, resume=answers[0] if rules.revoke == "replay" else None)
    return collect(state, ruling, rules.revoke_fine + forfeited(rules, ended[number], seat))


def _misdeal(state: State, ruling: Ruled) -> Ruled:
    check_open(state)
    hand = state.hand
    if hand is None or ruling.hand not in (None, hand.number):
        about = f" This ruling is about hand {ruling.hand}, which has ended." if ruling.hand else ""
        raise Refusal("wrong_phase", f"Only the hand in progress can be ruled a misdeal.{about}")
    return replace(ruling, hand=hand.number, seat=hand.dealer)


def _adjustment(state: State, delta: BySeat | None) -> BySeat:
    if delta is None or len(delta) != len(state.players):
        raise _invalid(f"An adjust ruling needs a delta for each of {len(state.players)} seats.")
    if max(map(abs, delta)) > MAX_CHIPS:
        raise _invalid(f"An adjustment moves at most {MAX_CHIPS:,} chips to or from a seat.")
    if sum(delta):
        raise _invalid(f"An adjustment must sum to zero, and this one sums to {sum(delta)}.")
    return delta


def collect(state: State, ruling: Ruled, chips: int) -> Ruled:
    """Make the offender pay `chips` to the pool or, in a closed game, to the other seats."""
    offender = _offender(ruling)
    delta = share(chips, [state.closed and seat != offender for seat in range(len(state.players))])
    delta[offender] = -chips
    return replace(ruling, delta=tuple(delta), pool=state.pool - sum(delta))


def _offender(ruling: Ruled) -> int:
    if ruling.seat is None:
        raise _invalid(f"This ruling, {ruling.kind}, must name the seat at fault.")
    return ruling.seat


def _check_particulars(state: State, move: Dispute | Ruling) -> None:
    if move.hand is not None and not 1 <= move.hand <= state.hands_dealt:
        dealt = counted(state.hands_dealt, "deal")
        raise _invalid(f"There is no hand {move.hand}: the game has had {dealt}.")
    if move.seat is not None:
        check_seat(state, move.seat)
    if move.note is not None and len(move.note) > MAX_NOTE:
        raise _invalid(f"A note has at most {MAX_NOTE:,} characters.")


def _invalid(detail: str) -> Refusal:
    return Refusal("invalid_request", detail)

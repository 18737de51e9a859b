"""Who wins and who pays in a hand, a tally or the close, and checking the figures claimed."""

from collections.abc import Sequence
from operator import add, sub
from typing import Final

from ..events import Closed, Settled, Tallied
from ..limits import MAX_CHIPS
from ..moves import BySeat, Close, How, Seats, Settle, Tally
from ..refusal import Refusal, counted
from ..state import Hand, State
from .flush import flush_is_open, flushes, pam_holder
from .turn import check_between_hands, check_open, wrong_phase

HANDS_TO_A_ROUND_OF_CHALKS: Final = 5


def settlement_due(state: State, hand: Hand) -> Settled:
    """Work out the settlement of a hand that was played out, won unopposed or misdealt."""
    if hand.rulings and hand.rulings[-1][1].kind == "misdeal":
        return _misdeal(state, hand)
    if len(hand.playing) == 1:
        return _unopposed(state, hand)
    return _played_out(state, hand)


def judge_flush(state: State) -> Settled:
    rules = state.rules
    hand = state.hand
    check_open(state)
    if hand is None or hand.phase != "play":
        raise wrong_phase(state, "claim a flush")
    if rules.flush == "none":
        raise Refusal("no_flush", "These rules have no flush.")
    if not hand.began_with_a_trump:
        raise Refusal("no_flush", "There is no flush in a hand that began without a trump.")
    if not flush_is_open(rules, hand):
        raise Refusal("wrong_phase", "A flush must be claimed before the first lead.")
    holders = flushes(rules, hand)
    if not holders:
        raise Refusal("no_flush", "No player is known to hold a flush. Show its cards first.")
    return flush_settlement(state, hand, holders, pam_holder(rules, hand))


def flush_settlement(state: State, hand: Hand, holders: list[int], pam: int | None) -> Settled:
    """Work out the settlement of a hand in which these seats hold flushes, and that one Pam."""
    safe = {*holders, pam, hand.defender}
    won = _nothing(state)
    if holders[0] != hand.defender:
        won[holders[0]] = state.pool
    looed = [seat for seat in hand.playing if seat not in safe]
    return _settled(state, hand, "flush", _nothing(state), won, looed, state.chalks)


def judge_tally(state: State, move: Tally) -> Tallied:
    check_between_hands(state, "tally the chips")
    seats, gain = len(state.players), sum(move.delta)
    if len(move.delta) != seats:
        detail = f"The game has {seats} seats, but the tally gives chips for {len(move.delta)}."
    elif max(map(abs, move.delta)) > MAX_CHIPS:
        detail = f"A tally moves at most {MAX_CHIPS:,} chips to or from a seat."
    elif gain > state.pool:
        detail = (
            f"The players win {counted(gain, 'chip')} more than they lose, but the pool holds "
            f"{state.pool:,}. Check the figures, or give the pool that the game opened with."
        )
    else:
        return Tallied(move.delta, state.pool - gain)
    raise Refusal("invalid_request", detail)


def judge_close(state: State) -> Closed:
    check_open(state)
    paid = _fines(state, state.hand) if state.hand else _nothing(state)
    pool = state.pool + sum(paid)
    won = share(pool, state.chalks if any(state.chalks) else state.present)
    delta = tuple(map(sub, won, paid))
    return Closed(tuple(won), tuple(paid), winners_after(state, delta), delta, pool - sum(won))


def winners_after(state: State, delta: BySeat) -> Seats:
    scores = state.tricks if state.rules.winner == "tricks" else tuple(map(add, state.net, delta))
    best = max(scores)
    return tuple(seat for seat, score in enumerate(scores) if score == best)


def share(chips: int, weights: Sequence[int]) -> list[int]:
    """Divide `chips` among the seats in proportion to `weights`, rounding each part down."""
    total = sum(weights)
    return [chips * weight // total if total else 0 for weight in weights]


def _misdeal(state: State, hand: Hand) -> Settled:
    paid = _fines(state, hand)
    paid[hand.dealer] += state.rules.stake
    nothing = tuple(_nothing(state))
    return Settled(
        hand=hand.number,
        how="misdeal",
        tricks=nothing,
        won=nothing,
        paid=tuple(paid),
        looed=(),
        loo=0,
        chalks=state.chalks if state.rules.payout == "chalks" else None,
        delta=tuple(-chips for chips in paid),
        pool=state.pool + sum(paid),
    )


def _unopposed(state: State, hand: Hand) -> Settled:
    won, chalks = _nothing(state), list(state.chalks)
    if state.rules.payout == "chalks":
        chalks[hand.playing[0]] += state.rules.hand_size
    else:
        won[hand.playing[0]] = state.pool
    return _settled(state, hand, "unopposed", _nothing(state), won, [], chalks)


def _played_out(state: State, hand: Hand) -> Settled:
    rules, defender = state.rules, hand.defender
    tricks, won, chalks = _nothing(state), _nothing(state), list(state.chalks)
    for seat in hand.winners:
        tricks[seat] += 1
    remedies = {ruling.seat: ruling.remedy for _, ruling in hand.rulings if ruling.remedy}
    looed = [
        seat
        for seat in hand.playing
        if seat != defender and (not tricks[seat] or remedies.get(seat) == "replay")
    ]
    takers = set(hand.winners)
    for seat in takers:
        if seat == defender or remedies.get(seat, "fine") != "fine":
            continue
        if rules.payout == "chalks":
            chalks[seat] += tricks[seat]
        elif looed or not rules.hold_pool:
            if rules.payout == "per_trick":
                won[seat] = state.pool // rules.hand_size * tricks[seat]
            else:
                won[seat] = state.pool // len(takers)
    return _settled(state, hand, "played", tricks, won, looed, chalks)


def _settled(
    state: State,
    hand: Hand,
    how: How,
    tricks: list[int],
    won: list[int],
    looed: list[int],
    chalks: Sequence[int],
) -> Settled:
    """Finish a settlement: add loos and fines and, as a round of chalks ends, share the pool."""
    rules = state.rules
    loo, paid = rules.loo_for(state.pool), _fines(state, hand)
    for seat in looed:
        paid[seat] += loo
    chalked = rules.payout == "chalks"
    if chalked and (state.hands_played + 1) % HANDS_TO_A_ROUND_OF_CHALKS == 0:
        won = list(map(add, won, share(state.pool - sum(won) + sum(paid), chalks)))
        chalks = _nothing(state)
    return Settled(
        hand=hand.number,
        how=how,
        tricks=tuple(tricks),
        won=tuple(won),
        paid=tuple(paid),
        looed=tuple(sorted(looed)),
        loo=loo,
        chalks=tuple(chalks) if chalked else None,
        delta=tuple(map(sub, won, paid)),
        pool=state.pool - sum(won) + sum(paid),
    )


def _fines(state: State, hand: Hand) -> list[int]:
    fines = _nothing(state)
    for _, ruling in hand.rulings:
        if ruling.kind == "revoke" and ruling.seat is not None:
            fines[ruling.seat] += state.rules.revoke_fine
    return fines


def _nothing(state: State) -> list[int]:
    return [0] * len(state.players)


def as_claimed(claim: Settle | Close, event: Settled | Closed) -> Settled | Closed:
    """Give `event` back if the claim's figures agree with it, and otherwise refuse the claim."""
    if refusal := misclaim(claim, event):
        raise refusal
    return event


def misclaim(claim: Settle | Close, event: Settled | Closed) -> Refusal | None:
    """Give the refusal for a claim whose figures differ from those of `event`, or else None."""
    claimed, due = {}, {}
    for name, figure in vars(claim).items():
        if figure is None:
            continue
        right = getattr(event, name)
        if (tuple(sorted(figure)) if name in ("looed", "winners") else figure) != right:
            claimed[name], due[name] = figure, right
    if not claimed:
        return None
    subject = f"The settlement of hand {event.hand}" if isinstance(event, Settled) else "The close"
    differences = "; ".join(
        f"{name} is given as {_written(claimed[name])} but should be {_written(due[name])}"
        for name in claimed
    )
    detail = f"{subject} is wrong: {differences}."
    return Refusal("wrong_settlement", detail, claimed=claimed, due=due)


def _written(figure: object) -> str:
    return str(list(figure) if isinstance(figure, tuple) else figure)

"""Starting a hand: a deal, a score sheet's report of a whole one, or a reseed before a deal."""

from itertools import chain

from ..cards import SUIT_NAMES, UNKNOWN, Card, Cards, Suit
from ..events import Dealt, Reported, Reseeded
from ..limits import MAX_HANDS
from ..moves import BySeat, Deal, Report, Reseed
from ..refusal import Refusal, counted
from ..state import State
from .knowledge import check_cards, unseen_of_suit
from .turn import check_between_hands, check_open, check_seat, next_dealer


def judge_deal(state: State, move: Deal) -> Dealt:
    rules = state.rules
    dealer = dealer_for(state, move.dealer)
    if move.cut is not None and move.seed is None:
        raise Refusal("invalid_request", "Only a hosted game, which is shuffled here, takes a cut.")
    hands = _hands(state, move.hands)
    miss = None
    if deals_a_miss(state):
        miss = _whole_hand(rules.hand_size, move.miss)
    elif move.miss:
        why = "in a forced hand" if rules.exchange == "miss" else "under these rules"
        raise _invalid(f"No miss is dealt {why}.")
    turn_up, trump = _turn_up_and_trump(state, move)
    cards = [*chain(*filter(None, hands), miss or (), [turn_up or UNKNOWN])]
    check_cards(rules, cards, "invalid_deal")
    if trump and not turn_up and not unseen_of_suit(rules, trump, cards):
        raise _invalid(f"Every {SUIT_NAMES[trump]} is dealt, which leaves none to be turned up.")
    club_forces = rules.clubs_force and trump == "C"
    delta, pool = _stake(state, dealer)
    return Dealt(
        hand=state.hands_dealt + 1,
        dealer=dealer,
        forced=is_forced(state) or club_forces,
        hands=hands,
        miss=miss,
        turn_up=turn_up,
        delta=delta,
        pool=pool,
        cut=move.cut,
        seed=move.seed,
        next_commitment=move.next_commitment,
        trump=None if turn_up else trump,
    )


def judge_report(state: State, move: Report) -> Reported:
    dealer = dealer_for(state, move.dealer)
    _check_one_for_each_seat(state, len(move.tricks), "tricks")
    playing = {seat: tricks for seat, tricks in enumerate(move.tricks) if tricks is not None}
    for seat, present in enumerate(state.present):
        if seat in playing and not present:
            raise _invalid(f"Seat {seat} has left the table, so cannot have played.")
        if present and seat not in playing and is_forced(state):
            raise _invalid(f"Seat {seat} cannot pass: after a hand with no loo, all must play.")
    if not playing:
        raise _invalid("Nobody played. If all passed, give the dealer's tricks as 0.")
    taken, hand_size = sum(playing.values()), state.rules.hand_size
    unopposed = len(playing) == 1 and taken == 0
    if min(playing.values()) < 0:
        raise _invalid("Nobody can take fewer than no tricks.")
    if taken != hand_size and not unopposed:
        raise _invalid(f"The tricks add up to {taken}, but a hand has {hand_size}.")
    _check_reported_miss(state, move, dealer, list(playing))
    delta, pool = _stake(state, dealer)
    return Reported(
        hand=state.hands_dealt + 1,
        dealer=dealer,
        forced=is_forced(state),
        tricks=move.tricks,
        miss=move.miss,
        defender=move.defender,
        delta=delta,
        pool=pool,
    )


def judge_reseed(state: State, move: Reseed) -> Reseeded:
    check_open(state)
    if (move.next_commitment is None) != (state.next_commitment is None):
        detail = "A reseed commits to a new seed in a hosted game, and only there."
        raise Refusal("invalid_request", detail)
    return Reseeded(state.hand.number if state.hand else None, move.next_commitment)


def dealer_for(state: State, named: int | None) -> int:
    """Give the next hand's dealer. Refuse if no deal can be made, or `named` may not make it."""
    check_between_hands(state, "deal")
    if state.hands_dealt >= MAX_HANDS:
        raise Refusal("too_large", f"A game holds at most {MAX_HANDS:,} hands. Open a new one.")
    dealer = next_dealer(state)
    if dealer is None or state.is_short_of_players:
        raise _invalid(f"A deal needs three players, and the table has {sum(state.present)}.")
    if named is None or named == dealer:
        return dealer
    check_seat(state, named)
    if state.dealer is not None:
        detail = f"Seat {named} is out of turn: Seat {dealer} is to deal."
        raise Refusal("out_of_turn", detail, seat=named)
    if not state.present[named]:
        raise _invalid(f"Seat {named} has left the table, so cannot deal.")
    return named


def is_forced(state: State) -> bool:
    """Say whether the next hand is forced, whatever card is turned up."""
    return state.rules.forced == "after_no_loo" and not state.follows_loo


def deals_a_miss(state: State) -> bool:
    return state.rules.exchange == "miss" and not is_forced(state)


def turns_up_a_card(state: State) -> bool:
    return not (state.rules.late_trump and is_forced(state))


def stake_due(state: State) -> int:
    """Give the chips that the next dealer must put into the pool."""
    rules = state.rules
    due = rules.staking == "every_deal" or (
        rules.staking == "after_no_loo" and not state.follows_loo
    )
    return rules.stake if due and not state.misdealt else 0


def _stake(state: State, dealer: int) -> tuple[BySeat, int]:
    stake, delta = stake_due(state), [0] * len(state.players)
    delta[dealer] = -stake
    return tuple(delta), state.pool + stake


def _hands(state: State, given: tuple[Cards | None, ...] | None) -> tuple[Cards | None, ...]:
    if given is None:
        given = (None,) * len(state.players)
    _check_one_for_each_seat(state, len(given), "hands")
    size = state.rules.hand_size
    hands: list[Cards | None] = []
    for seat, cards in enumerate(given):
        if state.present[seat]:
            hands.append(_whole_hand(size, cards, seat))
        elif cards:
            raise _invalid(f"Seat {seat} has left the table, so is dealt no cards.")
        else:
            hands.append(None)
    return tuple(hands)


def _whole_hand(size: int, cards: Cards | None, seat: int | None = None) -> Cards:
    """Give a seat's dealt cards, or with no seat the miss, and refuse the wrong number."""
    if cards is None:
        return (UNKNOWN,) * size
    if len(cards) != size:
        subject = "The miss has" if seat is None else f"Seat {seat} is dealt"
        count = counted(len(cards), "card")
        raise _invalid(f"{subject} {count}, not {size}. Write ?? for a card that is not known.")
    return cards


def _turn_up_and_trump(state: State, move: Deal) -> tuple[Card | None, Suit | None]:
    if not turns_up_a_card(state):
        if move.turn_up is not None or move.trump is not None:
            raise _invalid("No card is turned up: this hand is forced, and starts with no trump.")
        return None, None
    if move.turn_up and move.turn_up != UNKNOWN:
        if move.trump not in (None, move.turn_up[1:]):
            raise _invalid(f"The turn-up is {move.turn_up}, so trumps cannot be {move.trump}.")
        return move.turn_up, move.turn_up[1:]
    if move.trump not in SUIT_NAMES:
        raise _invalid(
            "The deal must name its turn-up, which makes trumps, or else the trump suit."
        )
    return None, move.trump


def _check_reported_miss(state: State, move: Report, dealer: int, playing: list[int]) -> None:
    for seat in (move.miss, move.defender):
        if seat is None:
            continue
        check_seat(state, seat)
        if not deals_a_miss(state):
            raise _invalid("This hand has no miss to take or to defend with.")
        if seat not in playing:
            raise _invalid(f"Seat {seat} took the miss, so must have played.")
    if move.miss is not None and playing == [dealer]:
        raise _invalid("All passed to the dealer, who wins at once and cannot take the miss.")
    if move.defender is not None and (
        state.rules.defence == "none"
        or move.defender != dealer
        or len(playing) != 2
        or move.miss is not None
    ):
        raise _invalid("Only the dealer defends, under a defence, against one player who stood.")


def _check_one_for_each_seat(state: State, count: int, what: str) -> None:
    if count != len(state.players):
        seats = len(state.players)
        raise _invalid(f"The game has {seats} seats, but {what} are given for {count}.")


def _invalid(detail: str) -> Refusal:
    return Refusal("invalid_deal", detail)

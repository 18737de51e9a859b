"""An audit's short cut through the ordinary moves of a hand.

An audit wants only the hand as it ends, not a step for each move. This stops at anything out of
the ordinary and leaves it to `Game.make`, so it never has a move to refuse.
"""

from collections.abc import Sequence
from typing import Final

from .cards import IN_PACK, UNKNOWN, Suit
from .evolve import evolve
from .limits import MAX_EVENTS
from .moves import Declare, Exchange, Move, Play
from .playing import judge_declare, judge_exchange
from .ranking import ranking
from .refusal import Refusal
from .state import Hand, PlayedCard, State, from_fields

_LONGEST_HAND: Final = 100  # more moves than the largest table needs for a hand


def skimmed(state: State, moves: Sequence[Move], start: int) -> State:
    """The state after as many moves from `start` on as are plainly in order, a version each."""
    if state.version > MAX_EVENTS - _LONGEST_HAND:
        return state
    try:
        for place in range(start, len(moves)):
            move = moves[place]
            if type(move) is Declare:
                state = evolve(state, judge_declare(state, move))
            elif type(move) is Exchange:
                state = evolve(state, judge_exchange(state, move))
            elif (hand := state.hand) and hand.phase == "play" and hand.trump:
                return _after_cards(state, hand, hand.trump, moves, place)
            else:
                break
    except Refusal:
        pass
    return state


def _after_cards(state: State, hand: Hand, trump: Suit, moves: Sequence[Move], start: int) -> State:
    rules, version = state.opening.rules, state.version
    playing, seat, trick = hand.playing, hand.actor, hand.trick
    ranks, pack, players = ranking(rules.pam, trump), IN_PACK[rules.pack], len(playing)
    held, known = list(map(list, hand.held)), dict(hand.known)
    plays, winners = list(hand.plays), list(hand.winners)
    best, in_trick = ranks.best(trick) if trick else None, len(trick)
    for move in moves[start : start + players * rules.hand_size - len(plays)]:
        if type(move) is not Play or move.seat != seat or (card := move.card) not in pack:
            break
        left = held[seat]
        if card in left:
            left.remove(card)
        elif UNKNOWN in left and card not in known:
            left.remove(UNKNOWN)
            known[card] = version + 1
        else:
            break
        version, in_trick = version + 1, in_trick + 1
        play = from_fields(PlayedCard, (seat, card, version, trump))
        plays.append(play)
        if best is None or card in ranks.beating[best.card]:
            best = play
        if in_trick < players:
            seat = playing[playing.index(seat) + 1 - players]
        else:
            seat, best, in_trick = best.seat, None, 0
            winners.append(seat)
    phase = "play" if held[seat] else "settle"
    changed = (phase, seat, tuple(map(tuple, held)), known, tuple(plays), tuple(winners))
    now = (version, from_fields(Hand, changed + hand[6:]))
    return from_fields(State, now + state[2:])

"""An audit's short cut through a run of ordinary cards.

An audit wants only the hand as it ends, not an event and a state for each card. This stops at
anything out of the ordinary and leaves it to `judge_play`, so it never has a move to refuse.
"""

from collections.abc import Sequence

from .cards import IN_PACK, UNKNOWN
from .limits import MAX_EVENTS
from .moves import Move, Play
from .ranking import ranking
from .state import Hand, PlayedCard, State, from_fields


def after_cards(state: State, moves: Sequence[Move], start: int) -> State | None:
    """The state after as many cards from `start` on as are plainly in order. None if none are."""
    hand, rules, version = state.hand, state.rules, state.version
    if hand is None or hand.phase != "play" or hand.trump is None:
        return None
    playing, trump, seat, trick = hand.playing, hand.trump, hand.actor, hand.trick
    ranks, pack = ranking(rules.pam, trump), IN_PACK[rules.pack]
    held, known = list(map(list, hand.held)), dict(hand.known)
    plays, winners = list(hand.plays), list(hand.winners)
    best = ranks.best(trick) if trick else None
    to_come = min(len(playing) * rules.hand_size - len(plays), MAX_EVENTS - version)
    for move in moves[start : start + max(to_come, 0)]:
        if type(move) is not Play or move.seat != seat or move.card not in pack:
            break
        card, left = move.card, held[seat]
        if card in left:
            left.remove(card)
        elif UNKNOWN in left and card not in known:
            left.remove(UNKNOWN)
            known[card] = version + 1
        else:
            break
        version += 1
        play = from_fields(PlayedCard, (seat, card, version, trump))
        plays.append(play)
        if best is None or card in ranks.beating[best.card]:
            best = play
        if len(plays) % len(playing):
            seat = playing[playing.index(seat) + 1 - len(playing)]
        else:
            seat, best = best.seat, None
            winners.append(seat)
    if version == state.version:
        return None
    phase = "play" if held[seat] else "settle"
    changed = (phase, seat, tuple(map(tuple, held)), known, tuple(plays), tuple(winners))
    now = (version, from_fields(Hand, changed + hand[6:]))
    return from_fields(State, now + state[2:])

"""Applying an event to a state to get the next state. Nothing here judges a move."""

from collections.abc import Mapping
from itertools import chain, zip_longest
from operator import add
from typing import TypeVar, assert_never

from . import events
from .cards import UNKNOWN, Card, Cards, PlayedCard, revealed, without
from .events import Event, InHand
from .moves import Choice
from .state import Hand, State, TakeBack
from .table import Details

_T = TypeVar("_T")


def opening_state(event: events.Opened) -> State:
    seats = len(event.players)
    return State(
        version=1,
        hand=None,
        opening=event,
        players=event.players,
        present=(True,) * seats,
        order=tuple(range(seats)),
        net=(0,) * seats,
        tricks=(0,) * seats,
        chalks=(0,) * seats,
        pool=event.pool,
        follows_loo=event.follows_loo,
        next_commitment=event.next_commitment,
        computers=event.computers,
    )


def evolve(state: State, event: Event) -> State:
    """Give the state after an event, which must have been judged already.

    An opening and a retraction are not taken: `Game.open` and `Game.apply` deal with those.
    """
    match event:
        case (
            events.Played()
            | events.Declared()
            | events.Exchanged()
            | events.Turned()
            | events.Shown()
        ):
            return state._replace(version=state.version + 1, hand=_hand_after(state, event))
        case events.Dealt():
            after = _dealt(state, event)
        case events.Reported():
            after = _reported(state, event)
        case events.Tallied():
            tallied = map(sum, zip_longest(state.tallied, event.delta, fillvalue=0))
            after = _paid(state, event)._replace(tallied=tuple(tallied))
        case events.Settled():
            after = _settled(state, event)
        case events.Joined():
            after = _joined(state, event)
        case events.Left():
            after = state._replace(present=_with(state.present, event.seat, False))
        case events.Disputed():
            after = _disputed(state, event)
        case events.Ruled():
            after = _ruled(state, event)
        case events.Amended():
            after = _amended(state, event)
        case events.Reseeded():
            after = _reseeded(state, event)
        case events.Closed():
            after = _closed(state, event)
        case events.Opened() | events.Retracted():
            raise ValueError(f"Only a Game can take this event, whose type is {event.type}.")
        case _:
            assert_never(event)
    return after._replace(version=state.version + 1)


def _hand_after(state: State, event: InHand) -> Hand:
    hand = state.hand
    if hand is None:
        raise ValueError(f"No hand is in progress for this event, whose type is {event.type}.")
    match event:
        case events.Played():
            return _played(state, hand, event)
        case events.Declared():
            return _declared(state, hand, event)
        case events.Exchanged():
            return _exchanged(state, hand, event)
        case events.Turned():
            return _turned(state, hand, event)
        case events.Shown():
            return _shown(state, hand, event)
        case _:
            assert_never(event)


def _declared(state: State, hand: Hand, event: events.Declared) -> Hand:
    seat, order, phase, playing = event.seat, hand.order, hand.phase, hand.playing
    held, known, miss = hand.held, hand.known, hand.miss
    if event.choice == "pass":
        held = _with(held, seat, ())
    else:
        playing += (seat,)
    if event.cards:
        held, miss = _with(held, seat, event.cards), None
        known = _learn(state, hand, seat, event.cards)
    if seat != hand.dealer:
        actor = order[order.index(seat) + 1]
        if actor == hand.dealer and not playing:
            phase, playing = "settle", (actor,)
    elif len(playing) == 1:
        phase, actor = "settle", seat
    else:
        phase, actor = "exchange" if state.rules.exchange == "draw" else "play", playing[0]
    declared = _with(hand.declared, seat, event.choice)
    return hand._replace(
        phase=phase,
        actor=actor,
        playing=playing,
        declared=declared,
        held=held,
        known=known,
        miss=miss,
    )


def _exchanged(state: State, hand: Hand, event: events.Exchanged) -> Hand:
    seat, done = event.seat, len(hand.exchanges) + 1
    return hand._replace(
        phase="exchange" if done < len(hand.playing) else "play",
        actor=hand.playing[done % len(hand.playing)],
        held=_with(hand.held, seat, without(hand.held[seat], event.discard) + event.draw),
        known=_learn(state, hand, seat, event.discard + event.draw),
        exchanges=(*hand.exchanges, event),
    )


def _played(state: State, hand: Hand, event: events.Played) -> Hand:
    seat, card, playing = event.seat, event.card, hand.playing
    phase, winners = hand.phase, hand.winners
    plays = (*hand.plays, PlayedCard(seat, card, state.version + 1, hand.trump))
    left = without(hand.held[seat], (card,))
    if event.winner is not None:
        phase, actor = "play" if left else "settle", event.winner
        winners += (actor,)
    elif len(plays) % len(playing):
        actor = playing[(playing.index(seat) + 1) % len(playing)]
    else:
        phase, actor = "turn", hand.dealer
    return hand._replace(
        phase=phase,
        actor=actor,
        held=_with(hand.held, seat, left),
        known=_learn(state, hand, seat, (card,)),
        plays=plays,
        winners=winners,
    )


def _turned(state: State, hand: Hand, event: events.Turned) -> Hand:
    return hand._replace(
        phase="play" if hand.held[event.winner] else "settle",
        actor=event.winner,
        known={**hand.known, event.card: state.version + 1},
        trump=event.card[1],
        turned=event.card,
        winners=(*hand.winners, event.winner),
    )


def _shown(state: State, hand: Hand, event: events.Shown) -> Hand:
    return hand._replace(
        held=_with(hand.held, event.seat, revealed(hand.held[event.seat], event.cards)),
        known=_learn(state, hand, event.seat, event.cards),
        shown=hand.shown | {(event.seat, card) for card in event.cards},
    )


def _taken_back(hand: Hand, resume: int, ruling: int) -> Hand:
    place = next(n for n, play in enumerate(hand.plays) if play.version == resume)
    held = list(hand.held)
    for play in hand.plays[place:]:
        held[play.seat] += (play.card,)
    return hand._replace(
        phase="play",
        actor=hand.plays[place].seat,
        held=tuple(held),
        trump=hand.plays[place].trump,
        plays=hand.plays[:place],
        winners=hand.winners[: place // len(hand.playing)],
        replays=(*hand.replays, TakeBack(hand, resume, ruling)),
    )


def _dealt(state: State, event: events.Dealt) -> State:
    order = state.present_after(event.dealer)
    held = tuple([cards or () for cards in event.hands])
    cards = chain(*held, event.miss or (), [event.turn_up or UNKNOWN])
    known = dict.fromkeys(cards, state.version + 1)
    known.pop(UNKNOWN, None)
    hand = Hand(
        number=event.hand,
        dealer=event.dealer,
        order=order,
        forced=event.forced,
        deal=event,
        phase="play" if event.forced else "declare",
        actor=order[0],
        playing=order if event.forced else (),
        declared=(None,) * len(event.hands),
        held=held,
        known=known,
        turn_up=event.turn_up,
        trump=event.turn_up[1] if event.turn_up else event.trump,
        miss=event.miss,
        seed=event.seed,
        cut=event.cut,
    )
    return _begun(state, hand, event)._replace(next_commitment=event.next_commitment)


def _reported(state: State, event: events.Reported) -> State:
    order = state.present_after(event.dealer)
    playing = tuple(seat for seat in order if event.tricks[seat] is not None)
    declared: list[Choice | None] = [None] * len(event.tricks)
    if not event.forced:
        for seat in order[:-1] if playing == (event.dealer,) else order:
            declared[seat] = "stand" if seat in playing else "pass"
    if event.miss is not None:
        declared[event.miss] = "miss"
    if event.defender is not None:
        declared[event.defender] = "defend"
    contested = playing if len(playing) > 1 else ()
    hand = Hand(
        number=event.hand,
        dealer=event.dealer,
        order=order,
        forced=event.forced,
        deal=event,
        phase="settle",
        actor=event.dealer,
        playing=playing,
        declared=tuple(declared),
        held=((),) * len(event.tricks),
        known={},
        winners=tuple(seat for seat in contested for _ in range(event.tricks[seat] or 0)),
    )
    return _begun(state, hand, event)


def _begun(state: State, hand: Hand, event: events.Dealt | events.Reported) -> State:
    return _paid(state, event)._replace(
        hand=hand,
        dealer=hand.dealer,
        misdealt=False,
        hands_dealt=hand.number,
        most_dealt=max(state.most_dealt, hand.number),
    )


def _settled(state: State, event: events.Settled) -> State:
    if event.how == "misdeal":
        return _paid(state, event)._replace(hand=None, misdealt=True)
    return _paid(state, event)._replace(
        hand=None,
        tricks=tuple(map(add, state.tricks, event.tricks)),
        chalks=event.chalks or state.chalks,
        follows_loo=bool(event.looed),
        hands_played=state.hands_played + 1,
    )


def _joined(state: State, event: events.Joined) -> State:
    order = state.order
    if event.after is not None:
        others = tuple(seat for seat in order if seat != event.seat)
        place = others.index(event.after) + 1
        order = (*others[:place], event.seat, *others[place:])
    if event.seat < len(state.players):
        return state._replace(order=order, present=_with(state.present, event.seat, True))
    computers = (*map(state.computer_at, range(event.seat)), event.computer)
    return state._replace(
        order=order,
        computers=computers if any(computers) else (),
        present=(*state.present, True),
        players=(*state.players, event.player),
        net=(*state.net, 0),
        tricks=(*state.tricks, 0),
        chalks=(*state.chalks, 0),
    )


def _disputed(state: State, event: events.Disputed) -> State:
    version = state.version + 1
    return state._replace(disputes=(*state.disputes, version), last_contested=version)


def _ruled(state: State, event: events.Ruled) -> State:
    version, hand = state.version + 1, state.hand
    if hand is not None and event.hand == hand.number and event.kind in ("revoke", "misdeal"):
        if event.resume is not None:
            hand = _taken_back(hand, event.resume, version)
        phase = "settle" if event.kind == "misdeal" else hand.phase
        hand = hand._replace(phase=phase, rulings=(*hand.rulings, (version, event)))
    return _paid(state, event)._replace(
        hand=hand,
        disputes=tuple(each for each in state.disputes if each != event.dispute),
        last_contested=version,
        winners=event.winners,
        voided=event.kind == "void" or (state.voided and event.kind != "restore"),
    )


def _amended(state: State, event: events.Amended) -> State:
    if event.seat is not None and event.player is not None:
        players = state.players
        if event.player in players:
            players = _with(players, players.index(event.player), players[event.seat])
        players = _with(players, event.seat, event.player)
        return state._replace(players=players, last_contested=state.version + 1)
    named = {name: new for name in Details._fields if (new := getattr(event, name)) is not None}
    details = state.details._replace(**named)
    return state._replace(amended=details._replace(title=details.title or None))


def _reseeded(state: State, event: events.Reseeded) -> State:
    misdealt = state.misdealt or event.hand is not None
    return state._replace(hand=None, misdealt=misdealt, next_commitment=event.next_commitment)


def _closed(state: State, event: events.Closed) -> State:
    return _paid(state, event)._replace(
        hand=None,
        chalks=(0,) * len(state.players),
        winners=event.winners,
    )


def _paid(
    state: State,
    event: events.Dealt
    | events.Reported
    | events.Tallied
    | events.Settled
    | events.Ruled
    | events.Closed,
) -> State:
    return state._replace(net=tuple(map(add, state.net, event.delta)), pool=event.pool)


def _learn(state: State, hand: Hand, seat: int, cards: Cards) -> Mapping[Card, int]:
    """Give the hand's known cards, once the next event has shown that the seat has `cards`."""
    known, held = hand.known, hand.held[seat]
    for card in cards:
        if card not in held and card != UNKNOWN:
            known = {**known, card: state.version + 1}
    return known


def _with(by_seat: tuple[_T, ...], seat: int, value: _T) -> tuple[_T, ...]:
    values = list(by_seat)
    values[seat] = value
    return tuple(values)

"""The service as dealer: it supplies a hosted game's cards, and shows and turns what is due."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import assert_never

from .. import moves
from ..cards import Card, Cards, ranking
from ..game import Game, Step
from ..moves import Move
from ..play.dealing import dealer_for, deals_a_miss, turns_up_a_card
from ..play.flush import flush_is_open, flushes, pam_holder
from ..refusal import Refusal
from ..rules.options import Rules
from ..state import Hand, State
from .shuffle import commitment_to, shuffled


def host(game: Game, move: Move, seed_of: Callable[[int], str]) -> list[Step]:
    """Make a move in a hosted game. `seed_of` gives each hand's secret seed: 32 bytes in hex."""
    _check_hosted(move)
    state = game.state
    if isinstance(move, moves.Deal):
        number = state.hands_dealt + 1
        move = deal_from(state, move, seed_of(number), commitment_to(seed_of(number + 1)))
    elif isinstance(move, moves.Exchange) and state.hand and state.hand.phase == "exchange":
        move = replace(move, draw=draw_for(state.rules, state.hand, move.discard))
    elif isinstance(move, moves.Play) and move.as_played:
        move = replace(move, as_played=False)
    steps = game.make(move)
    for following in dealers_moves(game.state):
        steps += game.make(following)
    return steps


def deal_from(state: State, move: moves.Deal, seed: str, next_commitment: str) -> moves.Deal:
    """Shuffle by `seed`, and deal off the top: each seat's whole hand, the miss, the turn-up."""
    dealer, size = dealer_for(state, move.dealer), state.rules.hand_size
    pack = iter(shuffled(state.rules.cards, seed, move.cut))
    hands = {seat: tuple(islice(pack, size)) for seat in state.present_after(dealer)}
    return moves.Deal(
        dealer=dealer,
        hands=tuple(map(hands.get, range(len(state.players)))),
        miss=tuple(islice(pack, size)) if deals_a_miss(state) else None,
        turn_up=next(pack) if turns_up_a_card(state) else None,
        cut=move.cut,
        seed=seed,
        next_commitment=next_commitment,
    )


def dealers_moves(state: State) -> list[Move]:
    """Give the moves now due from the service: turn the late trump, or show and settle a flush."""
    rules, hand = state.rules, state.hand
    if hand is None:
        return []
    if hand.phase == "turn":
        return [moves.Turn(_stock(rules, hand)[0])]
    if not flush_is_open(rules, hand) or not (holders := flushes(rules, hand)):
        return []
    shows = [moves.Show(seat, hand.held[seat]) for seat in holders]
    pam, seat = ranking(rules.pam, hand.trump).pam, pam_holder(rules, hand)
    if pam is not None and seat is not None and seat not in holders:
        shows.append(moves.Show(seat, (pam,)))
    return [*shows, moves.Settle()]


def _check_hosted(move: Move) -> None:
    """Refuse a move that would do the dealer's work for it."""
    match move:
        case moves.Deal() if any(move.hands or ()) or move.miss or move.turn_up or move.trump:
            why = "a deal names no cards: the service shuffles"
        case moves.Deal() if any("\ud800" <= char <= "\udfff" for char in move.cut or ""):
            why = "a cut must be text that UTF-8 can hold"
        case moves.Exchange() if move.draw:
            why = "an exchange names no draw: the service gives it"
        case moves.Turn() | moves.Show() | moves.Settle():
            why = f"the service writes each {move.type} itself"
        case moves.Report() | moves.Tally() | moves.Retract():
            why = f"there is no {move.type}: that is for recorded games"
        case moves.Reseed():
            why = "only the operator reseeds, as after a restore"
        case moves.Play() | moves.Declare() | moves.Deal() | moves.Exchange() | moves.Amend():
            return
        case moves.Join() | moves.Leave() | moves.Dispute() | moves.Ruling() | moves.Close():
            return
        case _:
            assert_never(move)
    raise Refusal("invalid_request", f"In a hosted game {why}.")


def _stock(rules: Rules, hand: Hand) -> list[Card]:
    """Give the cards that the deal left over, top first. The hand must have no miss."""
    dealt = rules.hand_size * len(hand.order) + (hand.turn_up is not None)
    return shuffled(rules.cards, _seed(hand), hand.cut)[dealt:]


def draw_for(rules: Rules, hand: Hand, discard: Cards) -> Cards:
    """Give the cards that replace `discard`, by making the hand's earlier draws again."""
    stock, reshuffles = _stock(rules, hand), 0
    discards: list[Card] = []
    for thrown in (*(exchange.discard for exchange in hand.exchanges), discard):
        discards += thrown
        if len(thrown) > len(stock):
            reshuffles += 1
            stock += shuffled(discards, _seed(hand), hand.cut, reshuffles)
            discards = []
        draw, stock = stock[: len(thrown)], stock[len(thrown) :]
    return tuple(draw)


def _seed(hand: Hand) -> str:
    if hand.seed is None:
        raise ValueError(f"Hand {hand.number} was not dealt from a known seed.")
    return hand.seed

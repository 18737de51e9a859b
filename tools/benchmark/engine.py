"""Measures the engine in process: rollouts, advice and effects."""

import time
from collections.abc import Iterator
from functools import partial
from random import Random
from statistics import quantiles

from lanterloo.domain import Game, State, decide, evolve, host, next_turn
from lanterloo.domain.analysis import Effects, advise
from lanterloo.domain.analysis.payoffs import Payoffs
from lanterloo.domain.analysis.position import Position
from lanterloo.domain.analysis.thumb import roll_out
from lanterloo.domain.cards import ranking
from lanterloo.domain.moves import Deal, Declare, Exchange, Move, Play
from lanterloo.domain.play.revokes import revokes
from lanterloo.domain.state import Hand
from lanterloo.service.cli.bots import seeds

from .figures import Amount, Pair, in_turn, milliseconds, rate
from .rig import Rig
from .tables import STEADY, opened


def measure(rig: Rig) -> Iterator[Pair | Amount]:
    yield _rollouts(rig)
    times = sorted(_advice_times(rig.scaled(60)))
    what = "A three-card declaration to an error of 2% of the pool"
    yield Amount(f"{what}, the median of {len(times)}", times[len(times) // 2], "ms", at_most=300)
    yield Amount(f"{what}, the slowest", times[-1], "ms")
    for preset, most in (("three-card", 25), ("five-card", 500), ("five-card-miss", None)):
        times, given_up = _effect_times(preset, rig.scaled(400))
        what = f"`effect` with five playing {preset}, 99th percentile ({given_up} gave up)"
        yield Amount(what, quantiles(times, n=100, method="inclusive")[-1], "ms", at_most=most)


def _rollouts(rig: Rig) -> Pair:
    """Roll the same deals out through the engine and through the domain, to the same chips."""
    dealt = []
    for secret in range(rig.scaled(300)):
        host(game := opened("three-card"), Deal(), seeds(secret))
        dealt.append((game.state, _hand(game.state)))
    # Advice rolls one hand out thousands of times, so every deal shares these settlements.
    payoffs, positions = Payoffs(*dealt[0]), [_position(*each) for each in dealt]

    def by_engine() -> list[tuple[int, ...]]:
        chips = []
        for position in positions:
            roll_out(end := position.copy())
            chips.append(payoffs.of(end).chips)
        return chips

    def by_domain() -> list[tuple[int, ...]]:
        return [_through_the_domain(*each) for each in dealt]

    if by_engine() != by_domain():
        raise RuntimeError("The two did not play alike.")
    engine, domain = in_turn(
        15, rate(lambda: sum(len(by_engine()) for _ in range(20))), rate(lambda: len(by_domain()))
    )
    work = "Three-card rollouts at five seats"
    return Pair(work, "the domain's functions", "a second", engine, domain, at_least=25)


def _hand(state: State) -> Hand:
    if state.hand is None:
        raise ValueError("No hand is in progress.")
    return state.hand


def _position(state: State, hand: Hand) -> Position:
    position = Position.at_the_deal(state.rules, hand)
    position.held = [position.pack.bits(hand.held[seat]) for seat in hand.order]
    position.stock = [*map(position.bit, hand.miss or ())]
    return position


def _through_the_domain(state: State, dealt: Hand) -> tuple[int, ...]:
    before = state.net
    while state.hand:
        for event in decide(state, _thumb_in_the_domain(state, state.hand)):
            state = evolve(state, event)
    return tuple(state.net[seat] - before[seat] for seat in dealt.order)


def _thumb_in_the_domain(state: State, hand: Hand) -> Move:
    """Follow the three-card rule of thumb, with nothing from the engine."""
    ranks, turn, seat = ranking("none", hand.trump), next_turn(state), hand.actor
    options = turn.options or () if turn else ()
    if hand.phase == "declare":
        trumps = [card[0] for card in hand.held[seat] if card in ranks.trumps]
        points = sum(2 + (rank in "TJQKA") + (rank in "KA") for rank in trumps)
        points += sum(card[0] == "A" and card not in ranks.trumps for card in hand.held[seat])
        return Declare(seat, "stand" if points >= 3 else "pass" if hand.playing else "miss")
    cards = sorted(options, key=lambda card: (card in ranks.trumps, ranks.height[card], card[1]))
    if not hand.trick:
        return Play(seat, cards[-1])
    winning = [card for card in cards if card in ranks.beating[ranks.best(hand.trick).card]]
    is_last = len(hand.trick) + 1 == len(hand.playing)
    return Play(seat, winning[0 if is_last else -1] if winning else cards[0])


def _advice_times(count: int) -> Iterator[float]:
    """Time the advice at the declarations of an ordinary game, where most pools hold 3 or 6."""
    game = opened("three-card")
    while count:
        state = game.state
        if state.hand and state.hand.phase == "declare":
            yield milliseconds(partial(_advise_in_full, state))()
            count -= 1
        host(game, STEADY(state), seeds("advice"))


def _advise_in_full(state: State) -> None:
    options = advise(state, budget=10**9).options
    if max(each.error for each in options) > 0.0202 * state.pool:
        raise RuntimeError("The advice did not reach its error.")


def _effect_times(preset: str, count: int) -> tuple[list[float], int]:
    """Time the effects of revokes in the first trick, which leave most to be searched."""
    times: list[float] = []
    rng, given_up = Random(0), 0
    while len(times) < count:
        game = _with_a_revoke(preset, rng)
        rules, ended = game.state.rules, game.ended[1]
        for revoke in [each for each in revokes(rules, ended.hand) if each.place < 5][:1]:
            began = time.perf_counter()
            given_up += Effects()(rules, ended, revoke) is None
            times.append((time.perf_counter() - began) * 1000)
    return times, given_up


def _with_a_revoke(preset: str, rng: Random) -> Game:
    host(game := opened(preset), Deal(), seeds(rng.random()))
    while hand := game.state.hand:
        if hand.phase == "play":
            game.make(Play(hand.actor, rng.choice(hand.held[hand.actor]), as_played=True))
        else:
            game.make(
                Declare(hand.actor, "stand") if hand.phase == "declare" else Exchange(hand.actor)
            )
    return game

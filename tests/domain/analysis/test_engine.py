"""The engine on bit sets, held to the domain under random house rules."""

import random
from collections import Counter
from itertools import islice

import pytest

from lanterloo.domain import PRESETS, UNKNOWN, next_turn, rule_set
from lanterloo.domain.analysis.outlook import Outlook
from lanterloo.domain.analysis.payoffs import Payoffs
from lanterloo.domain.analysis.position import Position
from lanterloo.domain.analysis.sampling import samples
from lanterloo.domain.analysis.thumb import roll_out
from lanterloo.domain.events import Declared, Exchanged, Played
from lanterloo.domain.game import cards_in
from lanterloo.domain.play.duties import forbidden_cards
from lanterloo.domain.play.flush import flush_is_open, flushes
from tests.domain.analysis.positions import choices
from tests.support.random_games import random_hosted_game, random_rules, random_table


def follow(game, number):
    """Takes the engine through a hand beside the domain, and gives how the hand ended."""
    ended, (deal, *steps) = game.ended[number], cards_in(game, number)
    hand = deal.after.hand
    position = Position.at_the_deal(game.state.rules, hand)
    bits = position.pack.bits
    position.held = [bits(hand.held[seat]) for seat in hand.order]
    if hand.forced:
        position.begin_play()
    for event, before, _ in steps:
        turn = next_turn(before)
        assert (position.action, hand.order[position.waiting[0]]) == (turn.action, turn.seat)
        held = position.held[position.waiting[0]]
        assert held == bits(before.hand.held[turn.seat])
        match event:
            case Declared():
                assert position.declarations() == turn.options
                position.stock = [bits([card]) for card in event.cards or ()]
                position.declare(event.choice)
            case Exchanged():
                position.stock = [bits([card]) for card in event.draw]
                position.exchange(bits(event.discard))
            case Played():
                assert position.legal(held) == bits(turn.options)
                position.stock = [bits([ended.hand.turned or UNKNOWN])]
                position.play(bits([event.card]))
    assert position.action is None
    chips = Payoffs(deal.after, hand).of(position).chips
    assert chips == tuple(ended.settlement.delta[seat] for seat in hand.order)
    return ended.settlement.how


@pytest.mark.slow
def test_the_engine_has_the_domains_options_and_chips_under_any_house_rules():
    met = Counter()
    for seed in range(700):
        rng = random.Random(seed)
        fixed = [{}, {"hand_size": 3, "flush": "any_suit"}, {"late_trump": True}][seed % 3]
        game = random_hosted_game(rng, random_rules(rng, **fixed), hands=6, joins=True).game
        for number, ended in game.ended.items():
            met[follow(game, number)] += 1
            met["late trump"] += bool(ended.hand.turned)
            met["defence"] += ended.hand.defender is not None
            met["reshuffle"] += any(each.reshuffled for each in ended.hand.exchanges)
    assert min(met.values()) >= 5, met
    assert len(met) == 6


@pytest.mark.parametrize("preset", PRESETS)
def test_the_engine_follows_each_preset(preset):
    game = random_hosted_game(random.Random(preset), rule_set(preset), hands=30).game
    assert "played" in {follow(game, number) for number in game.ended}


def check_is_possible(state, sample):
    rules, hand, pack = state.rules, state.hand, sample.pack
    played = sample.gone | sample.trick
    parts = [*sample.held, *sample.stock, sample.discards, played, *sample.turn_ups]
    assert sum(parts).bit_count() == sum(part.bit_count() for part in parts)
    assert sum(parts) & ~pack.cards == 0
    held = [*hand.held]
    for place in sample.playing:
        seat = hand.order[place]
        held[seat] = pack.named(sample.held[place])
        assert len(held[seat]) == len(hand.held[seat])
    assert set(held[hand.actor]) == set(hand.held[hand.actor])
    for place, play in reversed([*enumerate(hand.plays)]):
        held[play.seat] += (play.card,)
        assert play.card not in forbidden_cards(rules, hand, place, held[play.seat])
    at_the_lead = hand._replace(held=held, plays=())
    assert not (flush_is_open(rules, at_the_lead) and flushes(rules, at_the_lead))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_every_guess_at_the_hidden_cards_could_be_the_truth_and_can_be_played_out(seed):
    rng = random.Random(seed)
    rules = random_rules(rng, **({"exchange": "draw", "pack": "short"} if seed % 2 else {}))
    for state, _ in choices(rng, random_table(rng, rules)):
        for sample in islice(samples(Outlook(state), infers=seed % 4 > 0), 4):
            check_is_possible(state, sample)
            roll_out(sample)
            assert (
                sample.flush
                or len(sample.playing) == 1
                or not any(sample.held[place] for place in sample.playing)
            )
            assert len({*sample.winners} - {*sample.playing}) == 0

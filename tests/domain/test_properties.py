"""What holds in every game, tried on seeded random rule sets."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import get_args

import pytest

from lanterloo.domain import Game, Record, Refusal, Sight, audit, decide, next_turn, seen
from lanterloo.domain import moves as m
from lanterloo.domain.codec import (
    event_from_json,
    event_to_json,
    snapshot_from_json,
    snapshot_to_json,
)
from lanterloo.domain.events import Dealt, Retracted, Ruled, Settled, Shown
from lanterloo.domain.play.knowledge import stock_size
from lanterloo.domain.record import move_of
from lanterloo.domain.referee.audit import Reading, verdict_on
from lanterloo.domain.referee.rejudging import Rejudging
from tests.domain.samples import hosted, recorded, seeded, states_of
from tests.support.random_games import NAMES, random_record, random_rules

pytestmark = pytest.mark.slow


def through_json(value):
    return json.loads(json.dumps(value))


@seeded
def test_chips_are_conserved_and_net_is_the_sum_of_the_deltas(seeds):
    for record, steps in map(recorded, seeds):
        deltas = Counter()
        for event, _, state in steps:
            deltas.update(dict(enumerate(getattr(event, "delta", ()))))
            assert sum(state.net) + state.pool == record.table.pool
            assert state.pool >= 0
            assert deltas == Counter(dict(enumerate(state.net)))


@seeded
def test_every_card_of_a_hosted_hand_is_in_exactly_one_place(seeds):
    for game in map(hosted, seeds):
        rules = game.table.rules
        for event, state in zip(game.events[1:], states_of(game.events), strict=True):
            if (hand := state.hand) is None:
                continue
            if isinstance(event, Dealt):
                dealt = event.hands
            laid_aside = [
                card
                for seat, said in enumerate(hand.declared)
                if said not in (None, "stand")
                for card in dealt[seat]
            ]
            played = [play.card for play in hand.plays]
            face_up = filter(None, (hand.turn_up, hand.turned))
            placed = [*sum(hand.held, ()), *played, *laid_aside, *(hand.miss or ()), *face_up]
            assert len(placed) == len(set(placed) & set(rules.cards))
            for seat in hand.playing:
                own = [play for play in hand.plays if play.seat == seat]
                assert len(hand.held[seat]) + len(own) == rules.hand_size
            assert not hand.exchanges or stock_size(rules, hand, hand.exchanges) >= 0


@seeded
def test_the_listed_options_are_exactly_the_accepted_moves(seeds):
    for game in map(hosted, seeds[::2]):
        for state in states_of(game.events)[:40]:
            turn = next_turn(state)
            if turn is None or turn.options is None:
                continue
            words = (*state.rules.cards, *get_args(m.Choice))
            tries = [(turn.seat, word) for word in words]
            tries += [(seat, word) for seat in state.order for word in turn.options]
            accepted = set()
            for seat, word in tries:
                with suppress(Refusal):
                    decide(state, m.Play(seat, word) if len(word) == 2 else m.Declare(seat, word))
                    accepted.add((seat, word))
            assert accepted == {(turn.seat, word) for word in turn.options}


@seeded
def test_decide_gives_the_events_that_a_game_makes(seeds):
    for record, _ in map(recorded, seeds[::2]):
        game = Game.open(record.table)
        for move in record.moves:
            move = replace(move, as_played=True) if isinstance(move, m.Play) else move
            past = game.ended, game.disputed
            decided = None if isinstance(move, m.Retract) else decide(game.state, move, *past)
            made = [step.event for step in game.make(move)]
            assert decided in (made, None)


@seeded
def test_a_snapshot_and_the_events_since_equal_the_full_fold(seeds):
    for _, steps in map(recorded, seeds):
        opening = steps[0].before.opening
        assert event_from_json(through_json(event_to_json(opening))) == opening
        events = [event_from_json(through_json(event_to_json(step.event))) for step in steps]
        assert events == [step.event for step in steps]
        for done, (_, _, state) in enumerate(steps, 1):
            since = events[done:]
            undone = any(isinstance(e, Retracted) and e.to < state.version for e in since)
            if state.hand is None and not undone:
                snapshot = snapshot_from_json(opening, through_json(snapshot_to_json(state)))
                assert Game(snapshot, since).state == steps[-1].after


@seeded
def test_a_log_written_as_a_record_gives_the_same_log(seeds):
    for record, steps in map(recorded, seeds):
        reading = Reading(Record(record.table, tuple(move_of(step.event) for step in steps)))
        assert list(reading.steps()) == steps
        assert reading.wrong_settlements == []


@seeded
def test_a_played_out_hand_has_the_same_findings_with_its_deal_known_or_unknown(seeds):
    def findings(seed, cards):
        verdict = audit(random_record(Random(seed), cards=cards, illegal=True))
        return [replace(each, proved_by=None, proving_card=None) for each in verdict.findings]

    known = [findings(seed, "known") for seed in seeds]
    assert any(known)
    assert [findings(seed, "unknown") for seed in seeds] == known
    assert [findings(seed, "partly") for seed in seeds] == known


@seeded
def test_a_finding_appears_with_the_event_that_proves_it_and_never_goes(seeds):
    for seed in seeds:
        record = random_record(Random(seed), hands=2, cards="partly", illegal=True, rulings=True)
        game, proved = Game.open(record.table), {}
        for step in Reading(record).steps():
            game.apply(step.event)
            now = {f.event: f.proved_by for f in verdict_on(game, NAMES).findings}
            assert now.items() >= proved.items()
            assert {now[new].version for new in now.keys() - proved.keys()} <= {step.after.version}
            proved = now


@seeded
def test_lawful_play_has_no_findings_however_little_is_known(seeds):
    for seed in seeds:
        record = random_record(Random(seed), cards="partly", unfinished=True, retractions=True)
        assert audit(record).verdict in ("legal", "undecided")


@seeded
def test_a_findings_cost_is_what_its_ruling_takes(seeds):
    checked = 0
    for record, steps in map(recorded, seeds):
        game = Game.open(record.table)
        for event, before, _ in steps:
            if isinstance(event, Ruled) and event.answers and event.hand <= before.hands_ended:
                assert costs(game, event.hand, event.answers) == {-event.delta[event.seat]}
                checked += 1
            game.apply(event)
            if isinstance(event, Settled):
                rulings = [each for _, each in before.hand.rulings if each.answers]
                for seat in {ruling.seat for ruling in rulings}:
                    own = [each.answers for each in rulings if each.seat == seat]
                    due = sum(max(costs(game, event.hand, answers)) for answers in own)
                    if event.how == "misdeal":
                        due += before.rules.stake * (seat == before.hand.dealer)
                    elif seat in event.looed and before.rules.revoke != "replay":
                        due += event.loo
                    assert event.paid[seat] == due
                    checked += 1
    assert checked


def costs(game, hand, versions):
    findings = verdict_on(game, NAMES, hand).findings
    return {finding.cost for finding in findings if finding.event.version in versions}


@seeded
def test_a_spectator_accepts_an_honest_flush_that_hidden_cards_prove(seeds):
    on_trust = 0
    for rng in map(Random, seeds):
        rules = random_rules(rng, flush="any_suit", hand_size=3, exchange="draw")
        reading = Reading(random_record(rng, rules, hands=10))
        replay = Rejudging(reading.game.state.opening)
        for step in reading.steps():
            if isinstance(step.event, Shown):
                continue  # Without it, the spectator cannot see the flush.
            replay.follow(seen(step.event, Sight()), withheld=True)
        on_trust += len(replay.on_trust)
    assert on_trust

"""What a viewer can and cannot tell, on seeded random games."""

import inspect
import re
from dataclasses import replace
from random import Random
from typing import get_args

import pytest

from lanterloo.domain import UNKNOWN, Record, Refusal, decide, next_turn
from lanterloo.domain import moves as m
from lanterloo.domain.events import Dealt, Declared, Event, Exchanged
from lanterloo.domain.record import move_of
from lanterloo.domain.referee.audit import Reading, verdict_on
from lanterloo.domain.sight import FACE_DOWN, Sight, seen
from tests.domain.samples import folded, hosted, recorded, seeded, states_of
from tests.support.random_games import NAMES


def outcome(make, *args):
    try:
        return make(*args)
    except Refusal as refusal:
        return refusal.code, refusal.detail, refusal.facts


def sights(game):
    return Sight(), Sight(0), Sight(len(game.table.players) - 1, through=1)


@pytest.mark.slow
@seeded
def test_a_viewers_events_fold_to_the_same_chips_and_turns(seeds):
    for game in map(hosted, seeds):
        truths = states_of(game.events)
        for sight in sights(game):
            views = states_of([seen(event, sight) for event in game.events])
            for view, truth in zip(views, truths, strict=True):
                assert view._replace(hand=None) == truth._replace(hand=None)
                turn, true_turn = next_turn(view), next_turn(truth)
                hidden = turn and turn.action == "play" and turn.seat != sight.seat
                assert turn == true_turn or (hidden and turn == true_turn._replace(options=None))


@pytest.mark.slow
@seeded
def test_a_watcher_of_a_recorded_game_finds_no_revoke_that_the_scorer_would_not(seeds):
    def revoked(game):
        return {finding.event for finding in verdict_on(game, NAMES).findings}

    for _, steps in map(recorded, seeds):
        events = [steps[0].before.opening, *(step.event for step in steps)]
        view, truth = folded([seen(event, Sight()) for event in events]), folded(events)
        assert view.state._replace(hand=None) == truth.state._replace(hand=None)
        assert revoked(view) <= revoked(truth)


@pytest.mark.slow
@seeded
def test_a_viewers_events_can_be_decided_again(seeds):
    def public(event):
        if isinstance(event, Dealt):
            return replace(event, seed=None, next_commitment=None)
        # Its taker sees the miss in the declaration, which a move cannot carry.
        return replace(event, cards=None) if isinstance(event, Declared) else event

    for game in map(hosted, seeds):
        for sight in sights(game):
            events = [seen(event, sight) for event in game.events[1:]]
            reading = Reading(Record(game.table, tuple(map(move_of, events))))
            assert [public(step.event) for step in reading.steps()] == list(map(public, events))
            assert reading.verdict().verdict == "legal"


@seeded
def test_two_games_that_differ_only_in_hidden_cards_look_the_same_to_a_rival(seeds):
    compared = 0
    for seed in seeds:
        rng = Random(seed)
        game = hosted(seed)
        deal = next(n for n, event in enumerate(game.events) if isinstance(event, Dealt))
        end = next(
            n for n, state in enumerate(states_of(game.events), 1) if n > deal and not state.hand
        )
        events = game.events[: rng.randint(deal + 1, end)]
        sight = Sight(rng.choice(folded(events).state.hand.order))
        twin = with_hidden_cards_shuffled(rng, events, sight)
        compared += twin != events
        views = [[seen(event, sight) for event in each] for each in (events, twin)]
        assert views[0] == views[1]
        assert folded(views[0]).state == folded(views[1]).state
        assert next_turn(folded(views[0]).state) == next_turn(folded(views[1]).state)
        states = folded(events).state, folded(twin).state
        for card in (*game.table.rules.cards, UNKNOWN):
            for move in (m.Play(sight.seat, card), m.Exchange(sight.seat, (card,))):
                assert outcome(decide, states[0], move) == outcome(decide, states[1], move)
    assert compared > len(seeds) / 2


def with_hidden_cards_shuffled(rng, events, sight):
    """Each card that the viewer has not been shown changes places with another."""
    shown = set()
    for event in events[1:]:
        own = getattr(event, "seat", None) == sight.seat
        match event:
            case Dealt():
                shown |= {event.turn_up, *event.hands[sight.seat]}
            case Declared():
                shown |= set(event.cards or ()) if own else set()
            case Exchanged():
                shown |= set(event.draw) if own else set()
            case _:
                shown |= {getattr(event, "card", None), *getattr(event, "cards", ())}
    hidden = [card for card in events[0].rules.cards if card not in shown]
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

    def swapped(value):
        return tuple(map(swapped, value)) if isinstance(value, tuple) else swap.get(value, value)

    twin = [replace(e, **{name: swapped(value) for name, value in vars(e).items()}) for e in events]
    return [replace(e, seed="00" * 32) if isinstance(e, Dealt) else e for e in twin]


def test_every_field_that_holds_cards_is_face_down_or_known_to_be_face_up():
    face_up = {("deal", "turn_up"), ("play", "card"), ("turn", "card"), ("show", "cards")}
    with_cards = {
        (kind.type, name)
        for kind in get_args(Event)
        for name in re.findall(r"^    (\w+): .*\bCards?\b", inspect.getsource(kind), re.MULTILINE)
    }
    face_down = {(kind, name) for kind, names in FACE_DOWN.items() for name in names}
    assert with_cards == face_up | face_down

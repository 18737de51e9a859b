"""Moves of any value, in any order."""

from dataclasses import MISSING, fields, replace
from datetime import date
from random import Random
from typing import get_args

import pytest

from lanterloo.domain import UNKNOWN, Game, Player, Refusal, audit
from lanterloo.domain import moves as m
from lanterloo.domain.hosting.dealer import host
from lanterloo.domain.referee.audit import verdict_on
from tests.domain.samples import hosted, seeded
from tests.support.random_games import NAMES, random_move, random_record, random_rules, random_table

pytestmark = pytest.mark.slow


@seeded
def test_an_audit_stops_at_a_wild_move_with_the_state_that_came_before_it(seeds):
    stopped = 0
    for seed in seeds:
        rng = Random(seed)
        cards = rng.choice(("known", "partly", "unknown"))
        record = random_record(rng, cards=cards, illegal=True, rulings=seed % 2, max_hands=4)
        moves, place = list(record.moves), rng.randrange(len(record.moves))
        moves[place] = wild_move(rng, audit(record).state, type(moves[place]))
        verdict = audit(replace(record, moves=tuple(moves)))
        if verdict.error:
            followed = moves[: verdict.error.event.position - 1]
            assert len(followed) >= place
            assert verdict.state == audit(replace(record, moves=tuple(followed))).state
            stopped += 1
    assert stopped


@seeded
def test_no_move_raises_anything_but_a_refusal_or_leaves_a_mark_when_refused(seeds):
    for seed in seeds:
        rng = Random(seed)
        table = random_table(rng, random_rules(rng), max_hands=rng.choice((None, 2)))
        game, is_hosted = Game.open(table), seed % 3 == 0
        seed_of = hosted(0).seed_of
        for _ in range(300):
            before = game.state
            stuck = before.closed or sum(before.present) < 3 or has_reshuffled_unseen(before.hand)
            sensible = not stuck and rng.random() < 0.3
            move = random_move(rng, before, is_hosted) if sensible else wild_move(rng, before)
            try:
                host(game, move, seed_of) if is_hosted else game.make(move)
            except Refusal as refusal:
                assert game.state is before
                assert refusal.detail.endswith(".")
            else:
                assert sum(game.state.net) + game.state.pool == table.pool
                verdict_on(game, NAMES)


def has_reshuffled_unseen(hand):
    return hand and not hand.seed and any(each.reshuffled for each in hand.exchanges)


def wild_move(rng, state, kind=None):
    """A move of the right types, with values near and far from those that could be accepted."""
    hand, seats = state.hand, len(state.players)
    actor = hand.actor if hand else 0
    near = [*(hand.held[actor] if hand else ()), *(hand.known if hand else ())][:12]

    def number(*likely):
        return rng.choice((*likely, *likely, rng.randrange(seats), 0, 1, -1, seats, 10**30))

    def card():
        return rng.choice((*near, *rng.sample(state.rules.cards, 6), UNKNOWN, "3C", "", "Z", "AHH"))

    def some(make, *likely):
        return tuple(make() for _ in range(rng.choice((*likely, *likely, 0, 1, 2, 60))))

    def cards():
        return some(card, 1, state.rules.hand_size)

    def by_seat():
        return some(lambda: rng.choice((0, 0, 0, 1, -1, number())), seats)

    values = {
        "seat": lambda: number(actor, actor),
        "card": card,
        "turn_up": card,
        "cards": cards,
        "discard": cards,
        "draw": cards,
        "miss": lambda: cards() if kind is m.Deal else number(),
        "hands": lambda: some(lambda: rng.choice((None, None, cards())), seats),
        "choice": lambda: rng.choice(get_args(m.Choice)),
        "kind": lambda: rng.choice((*get_args(m.RulingKind), "revoke", "revoke")),
        "how": lambda: rng.choice(get_args(m.How)),
        "as_played": lambda: True,
        "player": lambda: Player(rng.choice(NAMES)),
        "tricks": lambda: some(lambda: rng.choice((None, 0, 1, 2, number())), seats),
        "to": lambda: number(state.version - 1, state.version - rng.randrange(9)),
        "dispute": lambda: number(*state.disputes),
        **dict.fromkeys(("won", "paid", "looed", "chalks", "delta", "winners"), by_seat),
        **dict.fromkeys(("note", "cut", "seed", "next_commitment", "title"), card),
        **dict.fromkeys(("public", "correction"), lambda: rng.random() < 0.5),
        "trump": lambda: rng.choice((*"CDHS", "", "HH", "?")),
        "played_on": lambda: date.min,
        "tags": lambda: some(card),
    }
    kind = kind or rng.choice((*get_args(m.Move), *[m.Play, m.Ruling, m.Exchange] * 3))
    if kind is m.Close and rng.random() < 0.9:
        return m.Close(pool=-1)
    chosen = [each for each in fields(kind) if each.default is MISSING or rng.random() < 0.5]
    return kind(**{each.name: values.get(each.name, number)() for each in chosen})

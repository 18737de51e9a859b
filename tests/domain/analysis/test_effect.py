"""What a revoke changed."""

import random

import pytest

from lanterloo.domain import Player, Table, decide, evolve, next_turn
from lanterloo.domain.analysis import Effects, effect
from lanterloo.domain.game import cards_in
from lanterloo.domain.moves import Play, Turn
from lanterloo.domain.referee.audit import Reading, verdict_on
from tests.domain.scenes import BEN, all_standing, at_table, told
from tests.support.random_games import NAMES, random_record, random_rules


def effects_in(scene, budget=10**6):
    return [each.effect for each in verdict_on(scene.game, NAMES, None, Effects(budget)).findings]


def test_the_effect_says_what_was_certain():
    scene = at_table(pool=6).deal().say("stand stand pass")
    [found] = effects_in(scene.play("AH 5D, AS 2H, 6D AD"))
    assert (found.tricks, found.least, found.most) == ((2, 1, 0), (3, 0, 0), (3, 0, 0))
    assert told(found.detail) == (
        "Had Ben followed suit, Ann would have taken all three tricks and Ben been looed, "
        "however the rest was played."
    )


def test_a_revoke_that_changed_nothing_says_so():
    scene = at_table(pool=6).deal().say("stand stand pass")
    [found] = effects_in(scene.play("AH 5D, KH 2H, QH 6D"))
    assert found.tricks == found.least == found.most
    assert "everyone would have taken the tricks that they did" in found.detail


def test_what_depends_on_the_play_is_given_as_a_range():
    scene = at_table(pool=6).deal().say("stand stand pass")
    [found] = effects_in(scene.play("AS 5C, KH 2S, 3D AD"))
    assert (found.least, found.most) == ((2, 0, 0), (3, 1, 0))
    assert told(found.detail) == (
        "Had Ben followed suit, Ann would have taken two or three tricks and Ben taken at most one "
        "trick, depending on how the rest was played."
    )


def test_there_is_no_effect_until_the_hand_is_played_out():
    scene = all_standing("AH AS AD", "2H 5D 6D", "3H 4H 5H").play("AH").revoke("5D")
    assert effects_in(scene) == [None]
    assert effects_in(scene.rule("misdeal")) == [None]


def test_a_card_that_was_taken_back_has_an_effect_too():
    scene = all_standing("AH AS AD", "2H 5D 6D", "3C 4C 5C").play("AH").revoke("5D")
    [found] = effects_in(scene.rule("revoke", BEN).play("2H 3C, AS 5D 4C, AD 6D 5C"))
    assert found.tricks == found.least == found.most == (3, 0, 0)


def test_there_is_no_effect_if_it_hangs_on_a_trump_not_yet_turned():
    scene = at_table("classic").deal("AS KS 2D", "2S 3D 4C", "3S 4S 5C", turn_up=None)
    scene.play("AS").revoke("3D").play("3S").make(Turn("9H"))
    assert effects_in(scene.play("KS 2S 4S, 2D 4C 5C")) == [None]


def test_there_is_no_effect_past_either_limit(monkeypatch):
    scene = at_table(pool=6)
    for _ in range(2):
        scene.deal().say("stand stand pass").play("AH 5D, AS 2H, 6D AD")
    assert [found is None for found in effects_in(scene, budget=80)] == [False, True]
    monkeypatch.setattr(effect, "MOST_STATES", 2)
    assert effects_in(scene) == [None, None]


def finishes(state):
    """The tricks in every legal finish, through the domain. None is one that turns a trump."""
    hand = state.hand
    if hand.phase == "turn":
        yield None
        return
    for card in next_turn(state).options:
        played, *due = decide(state, Play(hand.actor, card))
        yield from [due[0].tricks] if due else finishes(evolve(state, played))


def just_before(game, finding):
    """The state before a finding's card, with every card that was played later filled in."""
    ended, steps = game.ended[finding.hand].hand, cards_in(game, finding.hand)
    [state] = [step.before for step in steps if step.after.version == finding.event.version]
    later = ended.plays[len(state.hand.plays) :]
    held = [tuple(p.card for p in later if p.seat == seat) for seat in range(len(ended.held))]
    return state._replace(hand=state.hand._replace(held=held, known=ended.known))


@pytest.mark.slow
def test_the_effect_is_what_brute_force_through_decide_gives():
    duties = set()
    for seed in range(80):
        rng, size = random.Random(seed), 3 if seed % 5 else 5
        table = Table(random_rules(rng, hand_size=size), tuple(map(Player, NAMES[: 8 - size])))
        cards = rng.choice(["known", "unknown"])
        record = random_record(rng, table=table, hands=8, cards=cards, illegal=True, suits=True)
        reading = Reading(record)
        list(reading.steps())
        for found in verdict_on(reading.game, NAMES, None, Effects()).findings:
            every = set(finishes(just_before(reading.game, found)))
            if None in every:
                assert found.effect is None
                continue
            assert found.effect.least == tuple(map(min, zip(*every, strict=True)))
            assert found.effect.most == tuple(map(max, zip(*every, strict=True)))
            duties.add(found.rule)
    assert duties >= {"lead_ace", "lead_trump", "follow_suit", "head_trick", "must_trump"}

"""Setting a scene in the game's own words.

    scene = at_table("classic", pool=9).deal("AH 9C 4D", "2H KC 3C", "?? ?? ??", turn_up="7H")
    scene.say("stand stand pass").play("AH 2H")

The last seat deals first, so Ann is the eldest and speaks and leads first.
"""

import pytest

from lanterloo.domain import Game, Player, Refusal, Table, next_turn, rule_set, with_names
from lanterloo.domain.moves import Deal, Declare, Exchange, Play, Report, Ruling, Show
from lanterloo.domain.referee.audit import verdict_on
from tests.support.random_games import NAMES

ANN, BEN, CY, DI = range(4)

_TABLE_FIELDS = ("pool", "follows_loo", "max_hands", "starting_chips")


def cards(text):
    return None if text is None else tuple(text.split())


def at_table(preset="three-card", seats=3, **settings):
    """`settings` are options of the rules, or what else a table agrees."""
    agreed = {name: settings.pop(name) for name in _TABLE_FIELDS if name in settings}
    players = tuple(map(Player, NAMES[:seats]))
    return Scene(Game.open(Table(rule_set(preset, **settings), players, **agreed)))


def all_standing(*hands, turn_up="7H", preset="no-miss", **settings):
    """A hand that waits for its first lead. Hearts are trumps unless `turn_up` says not."""
    scene = at_table(preset, len(hands), **settings).deal(*hands, turn_up=turn_up)
    return scene.say("stand " * len(hands))


def refusal(action, *args, **kwargs):
    with pytest.raises(Refusal) as raised:
        action(*args, **kwargs)
    return raised.value


class Scene:
    """Each method makes moves, for whoever is next unless a seat is named, and returns self."""

    def __init__(self, game):
        self.game = game
        self.events = []

    def make(self, *moves):
        for move in moves:
            self.events += [step.event for step in self.game.make(move)]
        return self

    def deal(self, *hands, turn_up="7H", miss=None):
        return self.make(Deal(self._dealer, tuple(map(cards, hands)) or None, cards(miss), turn_up))

    def say(self, choices):
        for choice in choices.split():
            self.make(Declare(self.turn.seat, choice))
        return self

    def exchange(self, discard="", draw=None):
        return self.make(Exchange(self.turn.seat, cards(discard), cards(draw)))

    def play(self, played, as_played=False):
        for card in played.replace(",", " ").split():
            self.make(Play(self.turn.seat, card, as_played))
        return self

    def revoke(self, card):
        return self.play(card, as_played=True)

    def show(self, seat, shown):
        return self.make(Show(seat, cards(shown)))

    def report(self, *tricks, **details):
        return self.make(Report(tricks, self._dealer, **details))

    def rule(self, kind, seat=None, **details):
        return self.make(Ruling(kind, seat=seat, **details))

    def refuses(self, move):
        """The refusal of `move`, which must leave the game as it was."""
        before = self.state
        refused = refusal(self.game.make, move)
        assert self.state is before
        return refused

    def refuses_card(self, card):
        return self.refuses(Play(self.turn.seat, card))

    @property
    def state(self):
        return self.game.state

    @property
    def hand(self):
        return self.state.hand

    @property
    def turn(self):
        return next_turn(self.state)

    @property
    def legal(self):
        return " ".join(self.turn.options)

    @property
    def last(self):
        return self.events[-1]

    @property
    def verdict(self):
        return verdict_on(self.game, NAMES)

    @property
    def finding(self):
        [finding] = self.verdict.findings
        return finding

    @property
    def _dealer(self):
        return self.state.order[-1] if self.state.dealer is None else None


def told(sentence):
    return with_names(sentence, NAMES)

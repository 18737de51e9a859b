"""The service as dealer, its shuffle, and what each viewer sees."""

from collections import Counter
from itertools import count

import pytest

from lanterloo.domain.cards import FULL_PACK
from lanterloo.domain.hosting import shuffle
from lanterloo.domain.hosting.dealer import host
from lanterloo.domain.hosting.shuffle import commitment_to, shuffled
from lanterloo.domain.moves import Deal, Declare, Exchange, Report, Retract, Settle, Show, Turn
from lanterloo.domain.sight import EVERYTHING, Sight, hands_revealed, seen
from tests.domain.scenes import ANN, BEN, CY, Scene, at_table, cards, refusal
from tests.support.random_games import seeds_from

SEED = bytes(range(32)).hex()
FACE_DOWN = cards("?? ?? ??")


class Hosted(Scene):
    def __init__(self, preset="three-card", secret=0, **settings):
        super().__init__(at_table(preset, **settings).game)
        self.seed_of = seeds_from(secret)

    def make(self, *moves):
        for move in moves:
            self.events += [step.event for step in host(self.game, move, self.seed_of)]
        return self

    def deal(self, cut=None):
        return self.make(Deal(self._dealer, cut=cut))

    def pack(self, cut=None):
        return tuple(shuffled(self.state.rules.cards, self.seed_of(1), cut))


def test_the_shuffle_never_changes():
    assert " ".join(shuffled(FULL_PACK, SEED, None)[:10]) == "KD QH 5H 2S 6H TD 2H QS AC 5D"
    assert " ".join(shuffled(FULL_PACK, SEED, "Zoë")[:10]) == "2D 5D 3H TD 6S 2C AH QC 7C TH"
    assert " ".join(shuffled(cards("AS KS QS JS TS"), SEED, "Zoë", 2)) == "KS AS QS JS TS"
    assert commitment_to(SEED) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"


@pytest.mark.parametrize("size", [2, 3, 7, 31, 32, 33, 51, 52])
def test_each_card_is_drawn_by_equally_many_bytes(monkeypatch, size):
    def last_card(byte):
        # Zeros are never turned down, so one is left over unless the first byte was.
        stream = iter([byte, *[0] * (size - 1)])
        monkeypatch.setattr(shuffle, "_random_bytes", lambda *_: stream)
        card = shuffled(FULL_PACK[:size], SEED, None)[-1]
        return card if list(stream) else None

    drawn = Counter(filter(None, map(last_card, range(256))))
    assert drawn == dict.fromkeys(FULL_PACK[:size], 256 // size)


def test_every_order_is_equally_likely():
    orders = Counter(tuple(shuffled("ABCD", SEED, str(cut))) for cut in range(12_000))
    chi_squared = sum((times - 500) ** 2 / 500 for times in orders.values())
    assert len(orders) == 24
    assert chi_squared < 49.7  # which a fair shuffle passes 999 times in 1,000


def test_a_deal_gives_whole_hands_in_order_then_the_miss_then_the_turn_up():
    scene = Hosted().deal("lucky")
    deal = scene.last
    assert sum(deal.hands, ()) + deal.miss + cards(deal.turn_up) == scene.pack("lucky")[:13]
    assert scene.pack("lucky") != scene.pack()


def test_a_cut_that_cannot_be_encoded_is_refused():
    assert refusal(Hosted().deal, "\ud800").code == "invalid_request"


def test_a_deal_commits_to_the_next_hands_seed():
    scene = Hosted().deal()
    assert scene.state.next_commitment == commitment_to(scene.seed_of(2))


def test_draws_come_off_the_top_of_the_stock():
    scene = Hosted("irish").deal().say("stand stand stand")
    scene.make(Exchange(ANN, scene.hand.held[ANN][:2]), Exchange(BEN, scene.hand.held[BEN]))
    assert scene.events[-2].draw + scene.last.draw == scene.pack()[10:15]


def test_an_empty_stock_is_made_again_from_the_discards():
    scene = Hosted("irish", seats=10, pack="short").deal().say("stand " * 10)
    thrown = scene.hand.held[ANN]
    reshuffled = shuffled(thrown, scene.seed_of(1), None, 1)
    assert scene.make(Exchange(ANN, thrown)).last.draw == (scene.pack()[31], *reshuffled[:2])


def test_the_service_turns_the_late_trump():
    scene = Hosted("classic").deal()
    while scene.hand.trump is None:
        scene.play(scene.turn.options[0])
    assert (scene.last.type, scene.last.card) == ("turn", scene.pack()[9])


def test_the_service_shows_a_flush_and_pam_and_settles():
    deals = (Hosted("lanterloo", secret).deal() for secret in count())
    scene = next(each for each in deals if each.hand is None and len(each.events) == 4)
    deal, flush, pam, settled = scene.events
    assert (flush.cards, pam.cards) == (deal.hands[flush.seat], ("JC",))
    assert (settled.how, settled.won[flush.seat]) == ("flush", 5)
    assert {*settled.looed, flush.seat, pam.seat} == {ANN, BEN, CY}


def test_a_hosted_game_keeps_no_illegal_card():
    scene = Hosted("classic").deal()
    while len(scene.turn.options) == len(scene.hand.held[scene.turn.seat]):
        scene.play(scene.turn.options[0])
    illegal = min(set(scene.hand.held[scene.turn.seat]) - set(scene.turn.options))
    assert refusal(scene.revoke, illegal).code == "illegal_play"


@pytest.mark.parametrize(
    "move",
    [
        Deal(turn_up="7H"),
        Deal(hands=(cards("AH KH QH"), None, None)),
        Exchange(ANN, ("2C",), ("AH",)),
        Turn("AH"),
        Show(ANN, ("AH",)),
        Settle(),
        Report((1, 1, 1)),
        Retract(1),
    ],
    ids=lambda move: move.type,
)
def test_a_client_names_no_hidden_card_and_takes_nothing_back(move):
    refused = refusal(Hosted().make, move)
    assert (refused.code, refused.detail[:16]) == ("invalid_request", "In a hosted game")


def test_a_seat_sees_its_own_cards_and_neither_the_miss_nor_the_seed():
    deal = Hosted().deal().last
    view = seen(deal, Sight(BEN))
    assert view.hands == (FACE_DOWN, deal.hands[BEN], FACE_DOWN)
    assert (view.miss, view.seed, view.turn_up) == (FACE_DOWN, None, deal.turn_up)


def test_only_its_taker_sees_the_miss():
    deal, taken = Hosted().deal().make(Declare(ANN, "miss")).events
    assert seen(taken, Sight(ANN)).cards == deal.miss
    assert seen(taken, Sight(BEN)).cards == FACE_DOWN


def test_rivals_see_only_how_many_cards_were_exchanged():
    scene = Hosted("irish").deal().say("stand stand stand")
    exchange = scene.make(Exchange(ANN, scene.hand.held[ANN])).last
    view = seen(exchange, Sight(BEN))
    assert (view.discard, view.draw) == (FACE_DOWN, FACE_DOWN)
    assert seen(exchange, Sight(ANN)) == seen(exchange, EVERYTHING) == exchange


def test_a_revealed_hand_does_not_reveal_the_next():
    first, *_, second = Hosted().deal().say("pass pass").deal().events
    assert seen(first, Sight(through=1)) == first
    assert seen(second, Sight(through=1)).hands == (FACE_DOWN,) * 3


@pytest.mark.parametrize(
    ("reveal", "open_game", "closed_game"),
    [("never", 0, 0), ("close", 0, EVERYTHING.through), ("hand", 4, EVERYTHING.through)],
)
def test_cards_are_revealed_when_the_table_agreed(reveal, open_game, closed_game):
    assert hands_revealed(reveal, 4, closed=False) == open_game
    assert hands_revealed(reveal, 4, closed=True) == closed_game

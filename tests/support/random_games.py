"""Seeded random rule sets, moves and games. The same `random.Random` gives the same game.

record = random_record(rng, cards="unknown", illegal=True, rulings=True)
record = random_record(rng, rule_set("hoyle"), hands=20, **EVERY_SWITCH)
hosted = random_hosted_game(rng, joins=True, close=True)
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from hashlib import sha256
from typing import NamedTuple

from lanterloo.domain import (
    PRESETS,
    UNKNOWN,
    Game,
    Player,
    Record,
    Refusal,
    Table,
    next_turn,
    rule_set,
)
from lanterloo.domain.events import Event
from lanterloo.domain.hosting.dealer import dealers_moves, host
from lanterloo.domain.hosting.shuffle import commitment_to
from lanterloo.domain.moves import (
    Amend,
    Close,
    Deal,
    Declare,
    Dispute,
    Exchange,
    Join,
    Leave,
    Move,
    Play,
    Report,
    Reseed,
    Retract,
    Ruling,
    Show,
    Tally,
    Turn,
)
from lanterloo.domain.play.dealing import deals_a_miss, is_forced, turns_up_a_card
from lanterloo.domain.play.duties import forbidden_cards, legal_cards
from lanterloo.domain.play.knowledge import stock_size
from lanterloo.domain.play.revokes import revokes
from lanterloo.domain.play.turn import next_dealer
from lanterloo.domain.rules.options import OPTIONS

NAMES = (
    *("Ann", "Ben", "Cy", "Di", "Eve", "Fay", "Gus", "Hal", "Ida", "Jo"),
    *("Kit", "Lou", "Max", "Ned", "Oz", "Pip", "Quin", "Roy", "Sal", "Tom"),
)
EVERY_SWITCH = dict.fromkeys(
    [
        *("illegal", "reports", "joins", "rulings", "retractions", "reseeds"),
        *("tallies", "suits", "amends", "corrections"),
    ],
    True,
)

_NUMBERS = {
    "stake": (1, 3, 5, 12),
    "loo": (1, 4, 10),
    "loo_cap": (2, 20, 10**9, 10**9),
    "revoke_stakes": (0, 1, 4),
}


def random_rules(rng, **fixed):
    """Any playable combination of options, with those in `fixed` as given."""
    for _ in range(100_000):
        options = {
            name: rng.choice((*option.choices, *_NUMBERS.get(name, ())))
            for name, option in OPTIONS.items()
        }
        with suppress(Refusal):
            return rule_set(rng.choice(list(PRESETS)), **options | fixed)
    raise ValueError(f"No rule set has {fixed}.")


def random_table(rng, rules=None, **fixed):
    """Mostly a small table, and now and then a full one, where a draw empties the stock."""
    rules = rules or random_rules(rng)
    seats = rules.most_seats if rng.random() < 0.15 else rng.randint(3, min(rules.most_seats, 6))
    chosen = {"players": tuple(map(Player, NAMES[:seats])), "pool": rng.choice((0, 0, 9, 20))}
    return Table(rules, **chosen | fixed)


def random_move(rng, state, hosted=False):
    """A move that `state` accepts from whoever is next. Three or more must be present."""
    seat, action, options = next_turn(state)
    rules, hand = state.rules, state.hand
    if action == "deal":
        return Deal() if hosted else _random_deal(rng, state)
    if action == "declare":
        return Declare(seat, rng.choice((*options, "stand")))
    held = hand.held[seat]
    unseen = [card for card in rules.cards if card not in hand.known]
    if action == "turn":
        return Turn(hand.turned or rng.choice(unseen))
    if action == "exchange":
        # An unknown draw from a reshuffle might leave too few unseen cards to guess from.
        most = len(held) if hosted else min(len(held), stock_size(rules, hand, hand.exchanges))
        return Exchange(seat, tuple(rng.sample(held, rng.randint(0, most))))
    if options is None:
        held = tuple(card for card in held if card != UNKNOWN)
        held += tuple(rng.sample(unseen, len(hand.held[seat]) - len(held)))
        options = legal_cards(held, forbidden_cards(rules, hand, len(hand.plays), held))
    return Play(seat, rng.choice(options))


def random_record(rng, rules=None, *, table=None, max_hands=None, **switches):
    """A recorded game in which every move is accepted. `_Evening` has the switches."""
    table = table or random_table(rng, rules, max_hands=max_hands)
    evening = _Evening(rng, Game.open(table), **switches)
    return Record(table, evening.play())


class HostedGame(NamedTuple):
    """`moves` are as clients send them, and `events` is the whole log, from the opening."""

    table: Table
    moves: tuple[Move, ...]
    events: list[Event]
    game: Game
    seed_of: Callable[[int], str]


def random_hosted_game(rng, rules=None, *, table=None, max_hands=None, seed_of=None, **switches):
    """Takes the switches `hands`, `joins`, `rulings`, `unfinished` and `close`."""
    table = table or random_table(rng, rules, max_hands=max_hands)
    seed_of = seed_of or seeds_from(rng.random())
    game = Game.open(table, "hosted", commitment_to(seed_of(1)))
    evening = _Evening(rng, game, seed_of=seed_of, **switches)
    return HostedGame(table, evening.play(), evening.events, game, seed_of)


def seeds_from(secret):
    return lambda hand: sha256(f"{secret}:{hand}".encode()).hexdigest()


class _Evening:
    """Plays `hands` deals, or until the game closes itself.

    cards        how much of each deal and draw is written down: "known", "unknown" or "partly"
    illegal      some cards break a duty
    reports      some hands come from a score sheet
    joins        players join, leave and come back
    rulings      disputes and every kind of ruling: in play, after the hand and after the close
    void         among those rulings may be `void`
    reseeds      a recorded game is reseeded, as the copy of a restored one is
    retractions  the scorer sometimes goes back
    corrections  a referee sometimes goes back any distance
    tallies      chips are sometimes tallied between hands
    suits        some deals give only the suit of the turn-up
    amends       details and seats are amended, and a void game may be restored
    unfinished   the last hand stops part of the way through
    close        the game is closed at the end
    """

    def __init__(
        self,
        rng,
        game,
        *,
        seed_of=None,
        hands=4,
        cards="known",
        illegal=False,
        reports=False,
        joins=False,
        rulings=False,
        void=True,
        reseeds=False,
        retractions=False,
        corrections=False,
        tallies=False,
        suits=False,
        amends=False,
        unfinished=False,
        close=False,
    ):
        self.rng, self.game, self.seed_of, self.hands = rng, game, seed_of, hands
        self.written = {"known": 1, "partly": 0.5, "unknown": 0}[cards]
        self.illegal, self.reports, self.joins = illegal, reports, joins
        self.rulings, self.void, self.retractions = rulings, void, retractions
        self.reseeds, self.unfinished, self.close = reseeds, unfinished, close
        self.corrections, self.tallies, self.suits = corrections, tallies, suits
        self.amends = amends
        self.moves, self.events = [], [game.state.opening]
        # The true cards, by hand and by the exchanges made, so that they survive a retraction.
        self.cards = {}

    def play(self):
        rng, game = self.rng, self.game
        while not game.state.closed and game.state.hands_ended < self.hands:
            last = game.state.hands_dealt == self.hands
            if self.unfinished and last and rng.random() < 0.2:
                break
            self._make_the_next_move()
            self._interrupt(0.04 if game.state.hand else 0.3)
        if self.close and not game.state.closed:
            self._make(Close())
        for _ in range(3 if game.state.closed else 0):
            self._interrupt(0.4)
        if self.close and not game.state.closed:
            self._make(Close())
        return tuple(self.moves)

    def _make(self, move):
        if self.seed_of:
            steps = host(self.game, move, self.seed_of)
        else:
            steps = self.game.make(Play(move.seat, move.card, True) if type(move) is Play else move)
        self.moves.append(move)
        self.events += [step.event for step in steps]

    def _make_the_next_move(self):
        rng, state = self.rng, self.game.state
        if state.hand is None:
            while sum(self.game.state.present) < 3:
                self._join()
            state = self.game.state
        if self.seed_of:
            self._make(random_move(rng, state, hosted=True))
        elif state.hand is not None:
            for move in self._moves_in_hand(state._replace(hand=self._true_hand(state.hand))):
                self._make(move)
        elif self.reports and rng.random() < 0.3:
            self._make(random_report(rng, state))
        else:
            self._make(self._deal(state))

    def _deal(self, state):
        deal = _random_deal(self.rng, state)
        dealt = {deal.turn_up, *(card for held in (*deal.hands, deal.miss) for card in held or ())}
        stock = [card for card in state.rules.cards if card not in dealt]
        self.rng.shuffle(stock)
        self.cards[state.hands_dealt + 1, 0] = _Cards(deal.hands, deal.miss, stock, [])
        hands = tuple(map(self._as_written, deal.hands))
        cards = hands if any(hands) else None, self._as_written(deal.miss)
        if self.suits and deal.turn_up and self.rng.random() < 0.3:
            return Deal(deal.dealer, *cards, trump=deal.turn_up[1])
        return Deal(deal.dealer, *cards, deal.turn_up)

    def _as_written(self, cards):
        # One random number a card, however much is written, so that a seed gives the same play.
        written = tuple(
            card if self.rng.random() < self.written else UNKNOWN for card in cards or ()
        )
        return written if set(written) - {UNKNOWN} else None

    def _true_hand(self, hand):
        cards = self.cards[hand.number, len(hand.exchanges)]
        played = {play.card for play in hand.plays}
        held = [
            cards.miss if said in ("miss", "defend") else dealt or ()
            for said, dealt in zip(hand.declared, cards.hands, strict=True)
        ]
        return hand._replace(held=tuple(tuple(c for c in each if c not in played) for each in held))

    def _moves_in_hand(self, true):
        rng, hand = self.rng, true.hand
        seat, held = hand.actor, hand.held[hand.actor]
        if hand.phase == "turn":
            return [Turn(self.cards[hand.number, 0].stock[0])]
        if hand.phase == "exchange":
            return [self._exchange(hand, random_move(rng, true, hosted=True).discard)]
        if hand.phase == "play":
            if (flush := dealers_moves(true)) and rng.random() < 0.8:
                return flush
            if rng.random() < 0.02:
                return [Show(seat, (rng.choice(held),))]
            if self.illegal and rng.random() < 0.3:
                return [Play(seat, rng.choice(held))]
        return [random_move(rng, true)]

    def _exchange(self, hand, discard):
        seat, done = hand.actor, len(hand.exchanges)
        hands, _, stock, discards = self.cards[hand.number, done]
        discards = [*discards, *discard]
        if len(discard) > len(stock):
            stock, discards = stock + self.rng.sample(discards, len(discards)), []
        draw, stock = tuple(stock[: len(discard)]), stock[len(discard) :]
        kept = tuple(card for card in hands[seat] if card not in discard)
        hands = (*hands[:seat], kept + draw, *hands[seat + 1 :])
        self.cards[hand.number, done + 1] = _Cards(hands, None, stock, discards)
        named = {*self.game.state.hand.held[seat], *(self._as_written(discard) or ())}
        discard = tuple(card if card in named else UNKNOWN for card in discard)
        return Exchange(seat, discard, self._as_written(draw))

    def _interrupt(self, chance):
        """Try what else can happen at a table, and keep what the game accepts."""
        for wanted, attempt in (
            (self.joins, self._join),
            (self.joins, self._leave),
            (self.rulings, self._answer_a_revoke),
            (self.rulings, self._contest),
            (self.retractions, self._retract),
            (self.corrections, self._correct),
            (self.tallies, self._tally),
            (self.amends, self._amend),
            (self.reseeds, lambda: self._make(Reseed())),
        ):
            if wanted and self.rng.random() < chance:
                with suppress(Refusal):
                    attempt()

    def _join(self):
        state, rng = self.game.state, self.rng
        present = {key for key, here in zip(state.players, state.present, strict=True) if here}
        free = [player for player in map(Player, NAMES) if player.key not in present]
        back = [player for player in free if player.key in state.players]
        player = rng.choice(back if back and rng.random() < 0.6 else free[:3])
        self._make(Join(player, rng.choice((None, rng.choice(state.order)))))

    def _leave(self):
        self._make(Leave(self.rng.choice(self.game.state.order)))

    def _answer_a_revoke(self):
        state = self.game.state
        hands = [ended.hand for ended in self.game.ended.values()][-3:] + [state.hand] * 3
        unanswered = [
            (hand.number, revoke.play.seat)
            for hand in filter(None, hands)
            for revoke in revokes(state.rules, hand)
            if revoke.ruling is None
        ]
        if unanswered:
            self._make(Ruling("revoke", *self.rng.choice(unanswered), self._open_dispute()))

    def _contest(self):
        state, rng = self.game.state, self.rng
        seat, dispute = rng.choice(state.order), self._open_dispute()
        hand = rng.randint(1, state.hands_dealt) if state.hands_dealt else None
        delta, chips = [0] * len(state.players), rng.randint(1, 9)
        payer, payee = rng.sample(state.order, 2)
        delta[payer], delta[payee] = -chips, chips
        moves = [
            Dispute(hand, seat, "That trick was mine."),
            Dispute(),
            Ruling("dismiss", dispute=dispute, note="The trick stands."),
            Ruling("misdeal", dispute=dispute),
            Ruling("irregularity", hand, seat, dispute),
            Ruling("adjust", hand, delta=tuple(delta)),
        ]
        self._make(Ruling("void") if self.void and rng.random() < 0.03 else rng.choice(moves))

    def _open_dispute(self):
        return self.rng.choice((None, *self.game.state.disputes))

    def _retract(self):
        back = self.rng.choice((1, 1, 2, 2, 3, 4, 6, 12, 25))
        self._make(Retract(self.game.state.version - back))

    def _correct(self):
        if self.rng.random() < 0.2:
            self._make(Retract(self.rng.randint(1, self.game.state.version), correction=True))

    def _tally(self):
        seats = self.game.state.present
        self._make(Tally(tuple(self.rng.randint(-4, 3) * is_here for is_here in seats)))

    def _amend(self):
        state, rng = self.game.state, self.rng
        moves = [
            Amend(title=rng.choice(("", "The Crown", "Friday"))),
            Amend(played_on=date(2026, 3, rng.randint(1, 28)), public=rng.random() < 0.5),
            Amend(tags=tuple(rng.sample(("spring", "Division 1", "away"), rng.randint(0, 2)))),
            Amend(seat=rng.choice(state.order), player=Player(rng.choice(NAMES[:8]))),
        ]
        self._make(Ruling("restore") if state.voided else rng.choice(moves))


class _Cards(NamedTuple):
    hands: tuple
    miss: tuple | None
    stock: list
    discards: list


def _random_deal(rng, state):
    size = state.rules.hand_size
    pack = rng.sample(state.rules.cards, len(state.rules.cards))

    def a_hand():
        return tuple(pack.pop() for _ in range(size))

    return Deal(
        dealer=rng.choice((None, next_dealer(state))),
        hands=tuple(a_hand() if present else None for present in state.present),
        miss=a_hand() if deals_a_miss(state) else None,
        turn_up=pack.pop() if turns_up_a_card(state) else None,
    )


def random_report(rng, state):
    dealer = next_dealer(state)
    order = state.present_after(dealer)
    playing = [seat for seat in order if is_forced(state) or rng.random() < 0.7] or [dealer]
    winners = rng.choices(playing, k=state.rules.hand_size) if len(playing) > 1 else []
    tricks = tuple(winners.count(s) if s in playing else None for s in range(len(state.players)))
    if not deals_a_miss(state) or playing == [dealer] or rng.random() < 0.5:
        return Report(tricks)
    if state.rules.defence != "none" and playing[1:] == [dealer]:
        return Report(tricks, dealer, defender=dealer)
    return Report(tricks, dealer, miss=rng.choice(playing))

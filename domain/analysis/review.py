"""Looking back at a hand or a game: what each choice was worth, and what the mistakes cost."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from heapq import nlargest
from math import hypot
from typing import Final

from ..cards import UNKNOWN, Card, Cards
from ..events import Dealt, Declared, Event, Exchanged, Played
from ..game import Game, cards_in
from ..record import Record
from ..referee.audit import Reading, followed
from ..referee.findings import Place
from ..refusal import Refusal
from ..state import Hand, State
from .advice import ADVICE_BUDGET, Advice, Model, advise, rounded
from .luck import luck_in
from .outlook import NamedOption, Outlook

HAND_BUDGET: Final = 4 * ADVICE_BUDGET
_MOST_WORST: Final = 10


@dataclass(frozen=True)
class Decision(Advice):
    """A choice that was made. `loss` is the best value less its own, or 0 if within the error."""

    hand: int
    event: Place
    chosen: NamedOption
    loss: float


@dataclass(frozen=True)
class HandAnalysis:
    """A settled hand's luck by seat, if all its cards are known, and its decisions in order."""

    hand: int
    model: Model
    luck: tuple[float, ...] | None
    decisions: tuple[Decision, ...]


@dataclass(frozen=True)
class SeatAnalysis:
    """One seat's game. It has `luck` only if every hand does. `loss` is over its `decisions`."""

    seat: int
    net: int
    luck: float | None
    loss: float
    decisions: int


@dataclass(frozen=True)
class GameAnalysis:
    """A game's settled hands, summed up for each seat, with the costliest decisions first."""

    model: Model
    hands: int
    seats: tuple[SeatAnalysis, ...]
    worst: tuple[Decision, ...]


def analyse_hand(game: Game, number: int, budget: int = HAND_BUDGET) -> HandAnalysis:
    """Analyse a settled hand, or raise a Refusal. The budget is shared among its choices.

    Each choice is judged on what its seat could see at the time. It is left out if there was only
    one option, if it was a revoke, or if the cards that the seat held never became known.
    """
    if number not in game.ended or game.ended[number].was_thrown_in:
        raise Refusal("wrong_phase", f"Hand {number} has no analysis: {_why_not(game, number)}.")
    steps, decisions = cards_in(game, number)[1:], []
    for event, before, after in steps:
        state = _with_hindsight(before, game.ended[number].hand)
        if state and (chosen := _real_choice(state, event)) is not None:
            advice = advise(state, budget=min(budget // len(steps), ADVICE_BUDGET))
            place, loss = Place(after.version), _loss(advice, chosen)
            decisions.append(
                Decision(**vars(advice), hand=number, event=place, chosen=chosen, loss=loss)
            )
    luck = luck_in(game, number)
    return HandAnalysis(number, "thumb/1", luck and tuple(map(rounded, luck)), (*decisions,))


def settled_hands(game: Game) -> list[int]:
    """Give the numbers of a game's settled hands, of which a misdeal is not one."""
    return sorted(number for number, ended in game.ended.items() if not ended.was_thrown_in)


def _why_not(game: Game, number: int) -> str:
    if number in game.ended:
        return "it was thrown in"
    return "it is still in progress" if number == game.state.hands_dealt else "it was never dealt"


def _with_hindsight(state: State, ended: Hand) -> State | None:
    """Fill in the cards of the seat whose turn it is, from what came to light later in the hand."""
    if (hand := state.hand) is None:
        return None
    seat, held = hand.actor, [*hand.held]
    cards = _cards_in_play(ended, seat) if hand.phase == "play" else _cards_dealt(ended, seat)
    cards -= {UNKNOWN, *(play.card for play in hand.plays)}
    if len(cards) != len(held[seat]):
        return None
    held[seat] = tuple(sorted(cards))
    return state._replace(hand=hand._replace(held=tuple(held)))


def _cards_in_play(hand: Hand, seat: int) -> set[Card]:
    return {*hand.held[seat], *(play.card for play in hand.plays if play.seat == seat)}


def _cards_dealt(hand: Hand, seat: int) -> set[Card]:
    recorded = hand.deal.hands[seat] if type(hand.deal) is Dealt else None
    kept = _cards_in_play(hand, seat) if hand.declared[seat] == "stand" else set()
    discard: Cards = ()
    for exchange in hand.exchanges:
        if exchange.seat == seat:
            discard = exchange.discard
            kept = set() if UNKNOWN in exchange.draw else kept - {*exchange.draw}
    return {*(recorded or ()), *kept, *discard}


def _real_choice(state: State, event: Event) -> NamedOption | None:
    """Give the option that an event took, if it was a legal one of several."""
    outlook = Outlook(state)
    options = [*map(outlook.named, outlook.options())]
    chosen: NamedOption | None = None
    match event:
        case Declared():
            chosen = event.choice
        case Played():
            chosen = event.card
        case Exchanged() if UNKNOWN not in event.discard:
            chosen = outlook.named(outlook.position.pack.bits(event.discard))
    return chosen if chosen in options and len(options) > 1 else None


def _loss(advice: Advice, chosen: NamedOption) -> float:
    best, taken = advice.options[0], next(each for each in advice.options if each.option == chosen)
    loss = rounded(best.value - taken.value)
    return loss if loss > hypot(best.error, taken.error) else 0.0


NO_HANDS: Final = GameAnalysis("thumb/1", 0, (), ())


def sum_up(
    hands: Iterable[HandAnalysis], net: Sequence[int], so_far: GameAnalysis = NO_HANDS
) -> GameAnalysis:
    """Add some hands to the analysis of a game, one at a time. `net` has each seat's chips."""
    luck, loss, decisions = [0.0] * len(net), [0.0] * len(net), [0] * len(net)
    for seat, each in zip(range(len(net)), so_far.seats, strict=False):
        luck[seat], loss[seat], decisions[seat] = each.luck or 0, each.loss, each.decisions
    count, worst = so_far.hands, [*so_far.worst]
    all_have_luck = not count or so_far.seats[0].luck is not None
    for hand in hands:
        count, all_have_luck = count + 1, all_have_luck and hand.luck is not None
        for seat, chips in enumerate(hand.luck or ()):
            luck[seat] += chips
        for decision in hand.decisions:
            loss[decision.seat] += decision.loss
            decisions[decision.seat] += 1
        mistakes = [decision for decision in hand.decisions if decision.loss]
        worst = nlargest(_MOST_WORST, worst + mistakes, key=lambda decision: decision.loss)
    has_luck = count and all_have_luck
    seats = [
        SeatAnalysis(n, won, rounded(luck[n]) if has_luck else None, rounded(loss[n]), decisions[n])
        for n, won in enumerate(net)
    ]
    return GameAnalysis(so_far.model, count, tuple(seats), tuple(worst))


def analyse(record: Record) -> GameAnalysis:
    """Analyse every settled hand of a record. Raises a Refusal if it cannot be followed."""
    return analyse_followed(followed(record), iter)


def analyse_followed(
    reading: Reading, progress: Callable[[list[int]], Iterable[int]]
) -> GameAnalysis:
    """Analyse a record that has been followed, taking its hands' numbers through `progress`."""
    hands = (analyse_hand(reading.game, number) for number in progress(settled_hands(reading.game)))
    whole = sum_up(hands, reading.game.state.net)
    return replace(whole, worst=_placed(reading, whole.worst))


def analyse_hand_of(reading: Reading, number: int, budget: int = HAND_BUDGET) -> HandAnalysis:
    """Analyse one hand of a record that has been followed."""
    hand = analyse_hand(reading.game, number, budget)
    return replace(hand, decisions=_placed(reading, hand.decisions))


def _placed(reading: Reading, decisions: Iterable[Decision]) -> tuple[Decision, ...]:
    """Give decisions with their places in a record, instead of their versions."""
    return tuple(replace(one, event=reading.place_of(one.event.version or 0)) for one in decisions)

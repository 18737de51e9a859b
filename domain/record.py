"""A record: a table and the moves made at it, in whatever form they were written down."""

from dataclasses import dataclass, field
from typing import assert_never

from .cards import UNKNOWN, Cards
from .events import (
    Closed,
    Dealt,
    Declared,
    Disputed,
    Event,
    Exchanged,
    Joined,
    Left,
    Opened,
    Played,
    Reported,
    Retracted,
    Ruled,
    Settled,
    Shown,
    Turned,
)
from .moves import (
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
    Retract,
    Ruling,
    Settle,
    Show,
    Turn,
)
from .table import Player, Table


@dataclass(frozen=True)
class Record:
    """`lines` has each move's line, if the record was read from text."""

    table: Table
    moves: tuple[Move, ...] = ()
    lines: tuple[int, ...] | None = field(default=None, compare=False)


def move_of(event: Event) -> Move:
    """The move that gives `event` again in a recorded game, claiming its main figures."""
    match event:
        case Played():
            return Play(event.seat, event.card)
        case Declared():
            return Declare(event.seat, event.choice)
        case Dealt():
            hands = tuple(map(_unless_unknown, event.hands))
            known = hands if any(hands) else None
            return Deal(event.dealer, known, _unless_unknown(event.miss), event.turn_up)
        case Exchanged():
            return Exchange(event.seat, event.discard, _unless_unknown(event.draw))
        case Turned():
            return Turn(event.card)
        case Shown():
            return Show(event.seat, event.cards)
        case Reported():
            return Report(event.tricks, event.dealer, event.miss, event.defender)
        case Settled():
            return Settle(
                event.hand,
                event.how,
                event.tricks,
                event.won,
                event.paid,
                event.looed,
                pool=event.pool,
            )
        case Joined():
            return Join(Player(id=event.player), event.after)
        case Left():
            return Leave(event.seat)
        case Disputed():
            return Dispute(event.hand, event.seat, event.note)
        case Ruled():
            delta = event.delta if event.kind == "adjust" else None
            return Ruling(event.kind, event.hand, event.seat, event.dispute, delta, event.note)
        case Retracted():
            return Retract(event.to)
        case Closed():
            return Close(won=event.won, winners=event.winners, pool=event.pool)
        case Opened():
            raise ValueError("No move opens a game: its table does.")
        case _:
            assert_never(event)


def _unless_unknown(cards: Cards | None) -> Cards | None:
    return cards if cards and any(card != UNKNOWN for card in cards) else None

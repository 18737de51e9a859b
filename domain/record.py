"""Records of games, and the way back from a log's events to the table and moves that gave them."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from datetime import date
from typing import assert_never

from . import events, moves
from .cards import UNKNOWN, Cards
from .events import Event
from .moves import Move
from .notices import Notice
from .table import Player, Table


@dataclass(frozen=True)
class Record:
    """A game as someone wrote it down: a table, and the moves made at it, not yet judged."""

    table: Table
    moves: tuple[Move, ...] = ()
    lines: tuple[int, ...] | None = field(default=None, compare=False)  # of each move, if from text
    notices: tuple[Notice, ...] = field(default=(), compare=False)  # from whatever read it
    # The table's fields that the writer gave, which tells `public: no` from saying nothing.
    stated: frozenset[str] = field(default=frozenset(), compare=False)


def move_of(event: Event) -> Move:
    """Give the move that makes `event` again in a recorded game, claiming its main figures."""
    match event:
        case events.Played():
            return moves.Play(event.seat, event.card)
        case events.Declared():
            return moves.Declare(event.seat, event.choice)
        case events.Dealt():
            hands = tuple(map(_unless_unknown, event.hands))
            known = hands if any(hands) else None
            miss = _unless_unknown(event.miss)
            return moves.Deal(event.dealer, known, miss, event.turn_up, trump=event.trump)
        case events.Exchanged():
            return moves.Exchange(event.seat, event.discard, _unless_unknown(event.draw))
        case events.Turned():
            return moves.Turn(event.card)
        case events.Shown():
            return moves.Show(event.seat, event.cards)
        case events.Reported():
            return moves.Report(event.tricks, event.dealer, event.miss, event.defender)
        case events.Tallied():
            return moves.Tally(event.delta)
        case events.Settled():
            return moves.Settle(
                event.hand,
                event.how,
                event.tricks,
                event.won,
                event.paid,
                event.looed,
                pool=event.pool,
            )
        case events.Joined():
            return moves.Join(Player(id=event.player, computer=event.computer), event.after)
        case events.Left():
            return moves.Leave(event.seat)
        case events.Disputed():
            return moves.Dispute(event.hand, event.seat, event.note)
        case events.Ruled():
            delta = event.delta if event.kind == "adjust" else None
            return moves.Ruling(
                event.kind, event.hand, event.seat, event.dispute, delta, event.note
            )
        case events.Retracted():
            return moves.Retract(event.to, event.correction)
        case events.Amended():
            player = None if event.player is None else Player(id=event.player)
            day = day_of(event.played_on)
            return moves.Amend(event.title, day, event.tags, event.public, event.seat, player)
        case events.Reseeded():
            return moves.Reseed()
        case events.Closed():
            return moves.Close(won=event.won, winners=event.winners, pool=event.pool)
        case events.Opened():
            raise ValueError("No move opens a game: its table does.")
        case _:
            assert_never(event)


def _unless_unknown(cards: Cards | None) -> Cards | None:
    return cards if cards and any(card != UNKNOWN for card in cards) else None


def table_from(opening: events.Opened, players: Iterable[Player]) -> Table:
    """Rebuild the table that a game was opened with, from its opening event."""
    table = {each.name: getattr(opening, each.name) for each in fields(Table)}
    table["players"] = tuple(players)
    table["played_on"] = day_of(opening.played_on)
    if opening.follows_loo == (opening.pool > 0):
        table["follows_loo"] = None
    return Table(**table)


def day_of(played_on: str | None) -> date | None:
    return date.fromisoformat(played_on) if played_on else None

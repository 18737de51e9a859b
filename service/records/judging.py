"""Judging a record that is to be stored, with the club's own players in its seats."""

from collections import defaultdict
from dataclasses import replace
from typing import Any, Final, NamedTuple

from lanterloo.domain.events import Event
from lanterloo.domain.limits import MAX_SEATS
from lanterloo.domain.moves import Amend, Join
from lanterloo.domain.record import Record
from lanterloo.domain.referee.audit import Reading
from lanterloo.domain.refusal import Refusal
from lanterloo.domain.state import State
from lanterloo.domain.table import Player, meant_by

from ..access.callers import OPERATOR, Caller
from ..context import Service
from ..errors import Problem
from ..games.answers import place
from ..games.limits import check_hand_is_not_endless
from ..games.opening import seated
from ..log.store import Draft, opening_step
from ..players.roster import Roster
from ..players.schemas import refused
from .schemas import Written, player_in

# Each player that a record names costs a query. With retracted joins they can outnumber the seats.
_MOST_MENTIONS: Final = 1000


class Judged(NamedTuple):
    """A record that can be followed to its end, and the log that it gives."""

    written: Written
    reading: Reading
    events: list[Event]  # from the opening
    mentioned: list[Player]  # as the record writes them

    @property
    def state(self) -> State:
        return self.reading.game.state


def judge(
    service: Service, caller: Caller, written: Written, roster: Roster, draft: Draft | None = None
) -> Judged:
    """Follow a record, or refuse one that is invalid or wrongly settled.

    Its events are added to `draft`, if one is given. No connection is held while that takes.
    """
    record, mentions = written.record, _mentions(written.record)
    with service.database.connection() as connection:
        ours = {
            each: roster.adopt(connection, written.meant(each), caller.club.secret)
            for each in mentions.values()
        }
    reading = Reading(_with_players(record, {each: ours[one] for each, one in mentions.items()}))
    events: list[Event] = [reading.game.state.opening]
    if draft:
        draft.add([opening_step(reading.game.state)], caller.author)
    at: dict[str, Any]
    for steps, move in zip(reading.by_move(), reading.record.moves, strict=False):
        events += [step.event for step in steps]
        if draft:
            draft.add(steps, caller.author)
        if caller.id == OPERATOR:  # A command can move a game that was stored before the limit.
            continue
        try:
            check_hand_is_not_endless(reading.game, move, 1)
        except Refusal as refusal:
            at = dict(place(reading.place_of(len(events))))
            raise refused(refusal, reading.players, **at) from None
    if error := reading.error:
        at = dict(place(error.event))
        raise refused(error.refusal, reading.players, **at)
    for wrong in reading.wrong_settlements:
        at = dict(place(wrong.event))
        raise Problem("wrong_settlement", wrong.detail, claimed=wrong.claimed, due=wrong.due, **at)
    return Judged(written, reading, events, list(ours))


def _mentions(record: Record) -> dict[Player, Player]:
    """Map each way that the record writes a player to the way that it first wrote that one."""
    written = dict.fromkeys([*record.table.players, *filter(None, map(player_in, record.moves))])
    if len(written) > _MOST_MENTIONS:
        raise Problem("too_large", f"A game has at most {MAX_SEATS} seats.")
    first: dict[Player, Player] = {}
    known: dict[str, set[Player]] = defaultdict(set)  # by each key that could mean them
    for player in written:
        meant = [] if player in record.table.players else meant_by(player, known[player.key])
        first[player] = one = meant[0] if len(meant) == 1 else player
        known[one.key].add(one)
        known[Player(str(one)).key].add(one)
    return first


def _with_players(record: Record, ours: dict[Player, Player]) -> Record:
    moves = [
        replace(move, player=ours[move.player])
        if (type(move) is Join or type(move) is Amend) and move.player
        else move
        for move in record.moves
    ]
    return replace(record, table=seated(record.table, ours.__getitem__), moves=tuple(moves))

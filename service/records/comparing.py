"""Comparing a judged record with a stored game: their terms, moves, players and details."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby, islice
from operator import ne
from typing import Any, Final, NamedTuple

from lanterloo.domain.events import (
    Amended,
    Closed,
    Dealt,
    Disputed,
    Event,
    Joined,
    Reseeded,
    Retracted,
    Ruled,
)
from lanterloo.domain.moves import Amend
from lanterloo.domain.referee.findings import Place
from lanterloo.domain.sight import Sight, seen
from lanterloo.domain.state import State
from lanterloo.domain.table import Details, Player, name_key

from ..db.sessions import Connection
from ..log.chain import Entry
from ..log.games import GameRow
from ..log.reading import standing_entries, standing_versions
from ..players.sql import players_of
from .judging import Judged

# What no move can change. `reveal` is last, so that it is named only if nothing else differs.
_FIXED_TERMS: Final = ("rules", "pool", "starting_chips", "follows_loo", "max_hands", "reveal")
# What a game may gain after the last hand that a record has, and still not have gone on.
_AFTERMATH: Final = (Closed, Disputed, Ruled)


class Comparison(NamedTuple):
    """How a record differs from a stored game. Moves count as they stand, less any retracted."""

    term: str | None  # the first that differs, of those that no move can change
    unsaid: list[Entry]  # the game's events from the first difference on, as far as any play
    new_moves: list[list[int]]  # the record's from there on, each as the versions of its events
    first_new: Place | None
    versions: dict[int, int]  # up to the difference: the game's for each of the record's
    players: list[str]  # the id that the game's log should have for each of the record's seats
    reseats: bool  # one of the game's seats is another player's in the record
    details: dict[str, Any]  # those that the record gives otherwise

    @property
    def has_more_play(self) -> bool:
        """Say whether the game goes on from the first difference by more than its aftermath."""
        return any(type(entry.event) not in _AFTERMATH for entry in self.unsaid)

    @property
    def parts_ways(self) -> bool:
        """Say whether each has a move where the other has a different one."""
        return bool(self.unsaid and self.new_moves)

    @property
    def adds_nothing(self) -> bool:
        """Say whether the record is the game, or an old copy, whatever its details."""
        return self.term in (None, "reveal") and not self.new_moves and not self.reseats


def compare(
    connection: Connection, row: GameRow, stored: State, judged: Judged, *, strictly: bool = False
) -> Comparison:
    """Compare a record with a game as it was at the state `stored`.

    A scorer may not know what the players have disputed. So unless this is done `strictly`, a
    record with no dispute or ruling does not differ by lacking a dispute or its dismissal.
    """
    log, versions = standing_entries(connection, row, 2, stored.version), dict[int, int]()
    if not strictly and not any(type(event) in (Disputed, Ruled) for event in judged.events):
        log = (entry for entry in log if not _changes_no_play(entry.event))
    hosted, moves = row.opening.mode == "hosted", _standing_moves(judged)
    unsaid: list[Entry] = []
    new_moves: list[list[int]] = []
    for move in moves:
        theirs = list(islice(log, len(move)))
        if len(theirs) < len(move) or not all(
            _are_alike(renumbered(judged.events[version - 1], versions), entry.event, hosted)
            for version, entry in zip(move, theirs, strict=True)
        ):
            unsaid, new_moves = theirs, [move, *moves]
            break
        versions.update(zip(move, (entry.version for entry in theirs), strict=True))
    players = _players_due(stored.players, players_of(connection, stored.players), judged)
    return Comparison(
        term=_differing_term(stored, judged.state),
        unsaid=list(_as_far_as_any_play(chain(unsaid, log))),
        new_moves=new_moves,
        first_new=judged.reading.place_of(new_moves[0][0]) if new_moves else None,
        versions=versions,
        players=players,
        reseats=any(map(ne, players, stored.players)),
        details=_differing_details(stored.details, judged),
    )


def renumbered(event: Event, versions: dict[int, int]) -> Event:
    """Give an event with the versions that it names changed to those of another log."""
    if type(event) is not Ruled:
        return event
    return replace(
        event,
        dispute=event.dispute and versions[event.dispute],
        answers=tuple(versions[play] for play in event.answers),
        resume=event.resume and versions[event.resume],
    )


def less_its_disputes_hand(ruling: Ruled) -> Ruled:
    """Leave out a hand that a ruling took from its dispute, which older logs do not have."""
    keeps_it = ruling.dispute is None or ruling.kind in ("revoke", "misdeal")
    return ruling if keeps_it else replace(ruling, hand=None)


def _changes_no_play(event: Event) -> bool:
    return type(event) is Disputed or (type(event) is Ruled and event.kind == "dismiss")


def _as_far_as_any_play(log: Iterable[Entry]) -> Iterator[Entry]:
    # It stops there so that a short record costs little, however long the game is.
    for entry in log:
        yield entry
        if type(entry.event) not in _AFTERMATH:
            return


def _standing_moves(judged: Judged) -> Iterator[list[int]]:
    # An amend is no move here, since players and details are compared as they are at the end.
    events = judged.events
    retracted = [(at, each.to) for at, each in enumerate(events, 1) if type(each) is Retracted]
    versions = (
        version
        for span in standing_versions(retracted, len(events))
        for version in span
        if type(events[version - 1]) is not Amended
    )
    return (list(move) for _, move in groupby(versions, judged.reading.place_of))


def _are_alike(written: Event, stored: Event, hosted: bool) -> bool:
    if hosted:  # The answer must not tell a guess at a hidden card from the truth.
        written, stored = seen(written, Sight()), seen(stored, Sight())
    return written == stored or _as_any_record_has_it(written) == _as_any_record_has_it(stored)


def _as_any_record_has_it(event: Event) -> Event:
    match event:
        case Dealt():
            return replace(event, cut=None, seed=None, next_commitment=None)
        case Reseeded():
            return replace(event, next_commitment=None)
        case Joined():
            return replace(event, player="")
        case Ruled():
            return less_its_disputes_hand(event)
    return event


def _differing_term(stored: State, written: State) -> str | None:
    ours, theirs = stored.opening, written.opening
    if len(ours.players) != len(theirs.players):
        return "players"
    if theirs.external_id not in (None, ours.external_id):
        return "external_id"
    return next(
        (name for name in _FIXED_TERMS if getattr(ours, name) != getattr(theirs, name)), None
    )


def _players_due(logged: Sequence[str], now: list[Player], judged: Judged) -> list[str]:
    """Give the id for each of a record's seats. `now` is whom the `logged` ids stand for today."""
    written = judged.reading.players
    in_the_record = {player.id for player in written}
    in_the_log = {player.id: each for player, each in zip(now, logged, strict=True)}
    due = [in_the_log.get(player.id, str(player.id)) for player in written]
    # An erased player has no name to be told by, and an old file must not bring one back. So a
    # stranger is whoever is missing from that seat, or else an erased player missing from another.
    strangers = [seat for seat, player in enumerate(written) if player.id not in in_the_log]
    missing = [seat for seat, player in enumerate(now) if player.id not in in_the_record]
    in_place = {*strangers} & {*missing}
    same = [seat for seat in in_place if None in (now[seat].name, written[seat].name)]
    erased = [seat for seat in missing if now[seat].name is None and seat not in same]
    moved = zip((seat for seat in strangers if seat not in same), erased, strict=False)
    for seat, was in (*zip(same, same, strict=True), *moved):
        due[seat] = logged[was]
    return due


def _differing_details(stored: Details, judged: Judged) -> dict[str, Any]:
    record, written = judged.written.record, judged.state.details
    amends = [move for move in record.moves if type(move) is Amend]

    def is_given(name: str) -> bool:
        amended = any(getattr(amend, name) is not None for amend in amends)
        return amended or name in record.stated or bool(getattr(record.table, name))

    details = {
        name: value
        for name, value in written._asdict().items()
        if is_given(name) and value != getattr(stored, name)
    }
    if {*map(name_key, written.tags)} == {*map(name_key, stored.tags)}:
        details.pop("tags", None)
    if "title" in details:
        details["title"] = written.title or ""  # which is how an amend removes one
    return details

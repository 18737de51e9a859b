"""Turning the players that a request names into the club's own, making any that are new."""

import hmac
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from uuid import UUID

from lanterloo.domain.table import Level, Mode, Player

from ..access.clubs import lock_club
from ..db.races import Raced
from ..db.sessions import Connection
from ..errors import Problem
from ..ids import ID, new_id
from .schemas import ERASED
from .sql import insert_player, matching_players, players_by_id


@dataclass
class Roster:
    """The players that one request names: those found in the club, and those it will make.

    It takes no lock and stores nothing until `commit`, so a refusal or a dry run makes nobody.
    """

    club_id: str
    preferred: Collection[Player] = ()  # whom a name means, when others have it too
    created: list[Player] = field(default_factory=list)
    _found: dict[Player, list[Player]] = field(default_factory=dict)
    _planned: dict[str, list[Player]] = field(default_factory=dict)  # by each key that finds them

    def to_seat(
        self, connection: Connection, wanted: Player, mode: Mode, present: Collection[str | None]
    ) -> Player:
        """Resolve a player who is to sit down in a game, beside the players with these ids."""
        player = self.resolve(connection, wanted, present)
        if wanted.computer not in (None, player.computer):
            raise Problem("invalid_request", f"{player} is not a computer of that level.")
        if player.computer and mode != "hosted":
            raise Problem("invalid_request", "A computer plays only in a hosted game.")
        return player

    def resolve(
        self, connection: Connection, wanted: Player, present: Collection[str | None] = ()
    ) -> Player:
        """Give the club's player that `wanted` means, planning a new one if there is none.

        A computer with no name is the first of its level who is not among those `present`.
        """
        if wanted.computer and not (wanted.id or wanted.name):
            named = (self.resolve(connection, each) for each in _default_computers(wanted.computer))
            return next(player for player in named if player.id not in present)
        if found := self._find(connection, wanted):
            return found
        if wanted.id is not None:
            raise _no_such_player(wanted)
        return self._plan(replace(wanted, name=wanted.name or wanted.external_id, id=new_id()))

    def adopt(self, connection: Connection, wanted: Player, secret: bytes) -> Player:
        """Resolve a record's player, whose id may be from the club that exported the record.

        Such an id always leads to one player here, who is made on first use.
        """
        if wanted.id is None:
            return self.resolve(connection, wanted)
        theirs = wanted.id.removeprefix(ERASED)
        theirs = theirs.lower() if ID.fullmatch(theirs.lower()) else theirs
        ours = str(UUID(bytes=hmac.digest(secret, theirs.encode(), "sha256")[:16], version=4))
        known_as = [Player(id=theirs), Player(id=ours)]
        if wanted.external_id is not None:
            known_as.append(Player(external_id=wanted.external_id))
        for each in known_as:
            if found := self._find(connection, each):
                return found
        if wanted.name is None and not wanted.id.startswith(ERASED):
            raise _no_such_player(wanted)
        return self._plan(replace(wanted, id=ours))

    def forget(self, keep: int, but: Collection[str] = ()) -> None:
        """Drop the planned players, except for the first `keep` and those with these ids."""
        wanted = [player for player in self.created[keep:] if player.id in but]
        while len(self.created) > keep:
            for key in _keys(self.created.pop()):
                self._planned[key].pop()
        for player in wanted:
            self._plan(player)

    def _find(self, connection: Connection, wanted: Player) -> Player | None:
        if wanted.id is not None and not ID.fullmatch(wanted.id.lower()):
            return None
        if wanted not in self._found:
            self._found[wanted] = matching_players(connection, self.club_id, wanted)
        matches = self._found[wanted] + self._planned.get(wanted.key, [])
        matches = [each for each in matches if each in self.preferred] or matches
        if len(matches) > 1:
            detail = f"{len(matches)} players are called {wanted}. Give the one meant by id."
            candidates = [each.id for each in matches]
            raise Problem("ambiguous_player", detail, name=str(wanted), candidates=candidates)
        return matches[0] if matches else None

    def _plan(self, player: Player) -> Player:
        self.created.append(player)
        for key in _keys(player):
            self._planned.setdefault(key, []).append(player)
        return player

    def commit(self, connection: Connection) -> None:
        """Store the new players, in the game's transaction. Raise Raced if the plan is stale."""
        lock_club(connection, self.club_id)
        self.confirm(connection)
        for player in self.created:
            insert_player(connection, self.club_id, player)

    def confirm(self, connection: Connection) -> None:
        """Raise Raced if another request has since changed whom any of the names mean."""
        for wanted, found in self._found.items():
            if matching_players(connection, self.club_id, wanted) != found:
                raise Raced

    def players(self, connection: Connection, ids: Sequence[str]) -> list[Player]:
        """Give the players with these ids, including new ones that are not yet stored."""
        stored = players_by_id(connection, ids) | {str(new.id): new for new in self.created}
        return [stored[each] for each in ids]

    def rejoining(self, connection: Connection, player: Player, seated: Sequence[str]) -> Player:
        """Give a returning player the id that this game's log has for them, despite merges."""
        for logged, now in zip(seated, self.watch(connection, seated), strict=True):
            if now.id == player.id:
                return replace(player, id=logged)
        return player

    def watch(self, connection: Connection, seated: Sequence[str]) -> list[Player]:
        """Give a game's players, and have `commit` notice a merge that gives one two seats."""
        players = self.players(connection, seated)
        for logged, now in zip(seated, players, strict=True):
            if now not in self.created:
                self._found.setdefault(Player(id=logged), [now])
        return players


def _default_computers(level: Level) -> Iterator[Player]:
    name = f"{level.title()} computer"
    return (Player(f"{name} {n}" if n > 1 else name, computer=level) for n in count(1))


def _keys(player: Player) -> list[str]:
    named = Player(player.name, computer=player.computer)
    parts = (player, named, Player(external_id=player.external_id))
    return [part.key for part in parts if part != Player()]


def _no_such_player(wanted: Player) -> Problem:
    return Problem("not_found", f"There is no player {wanted.id}.")

"""An operator's bulk import, a game at a time."""

import os
from functools import partial

from lanterloo.domain.players import Player

from ..errors import Problem
from ..ids import new_id
from ..shapes.records import Written
from ..storage.clubs import Club, ensure_club, find_club
from .access import Caller
from .importing import Import, judge_import, try_import
from .retrying import until_unraced
from .roster import Roster
from .service import Service


def operator_of(club: Club) -> Caller:
    """Whoever runs a command has the database, and acts as the club's referee."""
    return Caller("referee", "operator", club)


class Loader:
    def __init__(self, service: Service, club_name: str, dry_run: bool) -> None:
        with service.database.connection() as connection:
            club = (find_club if dry_run else ensure_club)(connection, club_name)
        self.club = club or Club(new_id(), club_name, os.urandom(32))
        self._service = service
        self._caller = operator_of(self.club)
        self._dry_run = dry_run
        self.created: list[Player] = []
        self._regulars: dict[Player, list[Player]] = {}
        # A dry run must remember what a real one would find in the database.
        self._roster = Roster(self.club.id)
        self._rehearsed: dict[object, bytes] = {}

    def load(self, written: Written) -> dict[str, int]:
        """What to count for this record. Raises a Problem or a Refusal if it is refused."""
        if self._dry_run:
            judged = judge_import(self._service, self._caller, self._roster, written)
            is_new = bool(judged.unstored) and self._is_first(written, judged)
        else:
            [judged] = until_unraced(partial(self._try, written))
            is_new = bool(judged.unstored)
        if not is_new:
            return {"known": 1}
        self.created += judged.created
        hands, findings = judged.verdict.state.hands_dealt, len(judged.verdict.findings)
        return {"new": 1, "hands": hands, "findings": findings}

    def _try(self, written: Written) -> list[Import]:
        roster = Roster(self.club.id, self._regulars)
        return try_import(self._service, self._caller, roster, [written])

    def _is_first(self, written: Written, judged: Import) -> bool:
        key, external_id = judged.key, written.record.table.external_id
        # A void game leaves its external id free for the one that replaced it.
        own = (external_id, key) if judged.row.head.voided else external_id
        identity = written.source_id or own or key
        if identity not in self._rehearsed:
            self._rehearsed[identity] = self._rehearsed[key] = key
            return True
        if self._rehearsed[identity] != key:
            detail = f"An earlier record has the id {identity!s} too, and differs from this one."
            raise Problem("external_id_taken", detail)
        return False

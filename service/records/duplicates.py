"""Telling which of a club's games, if any, a record describes."""

import hmac
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import islice
from typing import Final, Literal, NamedTuple
from uuid import UUID

from lanterloo.domain.codec import event_to_json
from lanterloo.domain.events import Event, Opened, Ruled
from lanterloo.domain.moves import Ruling
from lanterloo.domain.record import Record

from ..access.clubs import Club
from ..db.sessions import Connection
from ..errors import Problem
from ..ids import new_id
from ..log.chain import canonical
from ..log.games import GameRow, find_game
from ..log.store import Log
from ..players.roster import Roster
from .comparing import Comparison, compare, less_its_disputes_hand
from .judging import Judged
from .resemblance import GamesAlike, Likenesses
from .schemas import Written

# A copy of an exported game keeps this much of its id, and so its place among the day's games.
_KEPT: Final = 28
_HALF_KEY: Final = 16
# Stored import keys cover these. Never change the list.
_HASHED_TERMS: Final = ("rules", "pool", "follows_loo", "starting_chips", "max_hands")
_MOST_COMPARED: Final = 10  # of the games that one record resembles


class Fingerprint:
    """A judged record, reduced to the import key under which its game is stored.

    The key has two halves, both keyed with the club's secret. The first covers the play and the
    date as written, and the second the players as written. So a game is still found by the first
    half when its players are spelled another way, and by the whole when one has been erased.
    """

    def __init__(self, club: Club, judged: Judged) -> None:
        record, self._club = judged.written.record, club
        date = record.table.played_on.isoformat() if record.table.played_on else ""
        plays = [_digest(judged.events)]
        if (written := [*_as_written(judged.events, record)]) != judged.events:
            plays.append(_digest(written))
        self._dated = [self.keyed(play + date.encode()) for play in plays]
        self._names = canonical([player.key for player in judged.mentioned])
        self.first_halves = {*self._dated, *map(self.keyed, plays)}

    def keys(self, twins: int = 0) -> list[bytes]:
        """Give the import key, and then any that an older release gave the same record.

        `twins` counts the games just like this one that are above it on a score sheet.
        """
        names = self.keyed(self._names + b"+" * twins)
        return [half + names for half in self._dated]

    def copy_id(self, source_id: str) -> str:
        return source_id[:_KEPT] + self.keyed(source_id[:_KEPT].encode())[:4].hex()

    def keyed(self, message: bytes) -> bytes:
        return hmac.digest(self._club.secret, b"import\n" + message, "sha256")[:_HALF_KEY]


class Match(NamedTuple):
    """A stored game that a record describes, what matched the two, and how they differ."""

    row: GameRow
    by: Literal["id", "external_id", "likeness"]
    comparison: Comparison


class Newcomer(NamedTuple):
    """What to store a game under that the club does not have, and the games like it."""

    id: str
    import_key: bytes | None
    like: Likenesses


class Matcher:
    """Matches one file's records, in order, with the club's games: each game at most once."""

    def __init__(self, log: Log, club: Club, update: bool) -> None:
        self._log, self._club, self._update = log, club, update
        self._matched: dict[str, bytes] = {}  # by game, the import key of the record that it is
        self._twins = Counter[bytes]()
        self._alike = GamesAlike(self._matched)
        self._foreseen = Counter[object]()

    def foresee(self, records: Iterable[Written]) -> None:
        """Look over the records to come, to learn which are alike and so are matched in order."""
        self._foreseen = Counter(map(likeness, records))

    def lose_the_order(self, refused: Written) -> None:
        """Note a refusal, after which the order no longer tells which alike game is which."""
        del self._foreseen[likeness(refused)]

    def rule_out(self, game_id: str) -> None:
        """Keep later records from matching a game that one turned out to be in an earlier try."""
        self._matched.setdefault(game_id, b"")

    def find(
        self, connection: Connection, judged: Judged, mark: Fingerprint, roster: Roster
    ) -> Match | Newcomer:
        """Find the club's copy of a game, or else say what to store it under."""
        written, voided, keys = judged.written, judged.state.voided, self.keys_of(mark)
        external_id, source_id = written.record.table.external_id, written.source_id
        if voided and source_id is None:
            # The unique indexes skip void games, so an id made from the record stops a second copy.
            source_id = str(UUID(bytes=mark.keyed(keys[-1] + (external_id or "").encode())))
        kin = (source_id[:_KEPT] + "0" * 8, source_id[:_KEPT] + "f" * 8) if source_id else None
        found = _candidates(connection, self._club.id, kin, external_id, [*mark.first_halves])

        # By its id.
        copies = [row for row, _ in found if kin and kin[0] <= row.id <= kin[1]]
        for row in copies:
            if voided or not row.head.voided:
                return self._match(connection, row, judged, "id" if written.source_id else None)

        def could_be(row: GameRow) -> bool:
            # The copy of another exported game is not this one, however alike the two are.
            return not written.source_id or row.id != mark.copy_id(row.id)

        # By its external id, or else by the import key of the very same record.
        standing = [] if voided and not self._update else [c for c in found if not c[0].head.voided]
        for row, key in standing:
            if external_id is not None and row.opening.external_id == external_id:
                return self._match(connection, row, judged, "external_id")
            has_its_key = key in keys and self._matched.get(row.id, key) in keys
            if external_id is None and has_its_key and (copies or could_be(row)):
                return self._match(connection, row, judged)

        # By its date, rules and players.
        like = self._games_alike(connection, judged, roster, [row for row, _ in standing])
        fit = list(filter(could_be, like.alike)) if external_id is None or voided else []
        if match := self._likeliest(connection, judged, fit):
            return match
        own_id = mark.copy_id(source_id) if source_id and not copies else None
        key_is_free = not voided and all(key != keys[0] for _, key in found)
        return Newcomer(own_id or new_id(), keys[0] if key_is_free else None, like)

    def has_matched(self, game_id: str) -> bool:
        return game_id in self._matched

    def keys_of(self, mark: Fingerprint) -> list[bytes]:
        return mark.keys(self._twins[mark.keys()[0]])

    def note(self, game_id: str, judged: Judged, mark: Fingerprint) -> None:
        """Note the game that a record has turned out to be."""
        self._matched[game_id] = self.keys_of(mark)[0]
        # Two blocks of a sheet are two games. In any other file, a record given twice is one.
        self._twins[mark.keys()[0]] += judged.written.on_a_sheet

    def unnote(self, game_id: str, judged: Judged, mark: Fingerprint) -> None:
        """Take back the latest `note`, since the record must be matched again."""
        del self._matched[game_id]
        self._twins[mark.keys()[0]] -= judged.written.on_a_sheet

    def _games_alike(
        self, connection: Connection, judged: Judged, roster: Roster, played_alike: list[GameRow]
    ) -> Likenesses:
        """Give the unmatched games that a record resembles.

        One with its very play and players is among them even if it was imported with no date.
        """
        like = self._alike.of(connection, judged, roster)
        others = (r for r in played_alike if r.id not in self._matched and r not in like.alike)
        like.alike.extend(
            row
            for row in list(islice(others, _MOST_COMPARED))
            if not self._match(connection, row, judged).comparison.reseats
        )
        return like

    def _likeliest(
        self, connection: Connection, judged: Judged, alike: list[GameRow]
    ) -> Match | None:
        """Choose among the games that a record resembles. Without `update`, only itself will do."""
        ended = judged.state.hands_ended
        as_long = [row for row in alike if row.head.hands_ended in (ended, ended + 1)]
        as_long.sort(key=lambda row: row.head.version != len(judged.events))
        if not self._update or judged.written.source_id:
            matches = (self._match(connection, row, judged) for row in as_long[:_MOST_COMPARED])
            return next((match for match in matches if _is_itself(match.comparison)), None)
        every = [self._match(connection, row, judged) for row in alike[:_MOST_COMPARED]]
        itself = [match for match in every if _is_itself(match.comparison)]
        in_step = [match for match in every if not match.comparison.parts_ways]
        best = itself[:1] or in_step or every
        if len(best) > 1 and self._foreseen[likeness(judged.written)] < 2:
            detail = (
                f"The club has {len(best)} games with this record's date, rules and players: "
                f"{', '.join(match.row.id for match in best)}. Send all of that date's games in "
                "one file, or send the record to the game that it corrects."
            )
            raise Problem("external_id_taken", detail)
        if best and _shares_only_an_assumed_date(judged, best[0].comparison):
            detail = (
                f"This record has no date, and differs from its first move on from game "
                f"{best[0].row.id}, which has its rules and players and is dated today. Give the "
                "record its date, so that `update` can tell whether it is that game."
            )
            raise Problem("external_id_taken", detail)
        return best[0] if best else None

    def _match(
        self,
        connection: Connection,
        row: GameRow,
        judged: Judged,
        by: Literal["id", "external_id"] | None = None,
    ) -> Match:
        stored = self._log.read(connection, row).state
        return Match(row, by or "likeness", compare(connection, row, stored, judged))


def _is_itself(found: Comparison) -> bool:
    """Say whether a record has a game's date, players and play, if not its close or a dispute."""
    return found.adds_nothing and not found.has_more_play and "played_on" not in found.details


def _shares_only_an_assumed_date(judged: Judged, found: Comparison) -> bool:
    is_undated = judged.written.record.table.played_on is None and not judged.state.amended
    return is_undated and found.has_more_play and found.parts_ways and not found.versions


def likeness(written: Written) -> object:
    """Give what two records share if they are alike, as far as their headings can tell."""
    table = written.record.table
    return table.played_on, table.rules, frozenset(player.key for player in table.players)


def _digest(events: Iterable[Event]) -> bytes:
    """Hash a game's terms and play, with its players numbered in their order of arrival."""
    digest, players = sha256(), dict[str, int]()
    for event in events:
        body = event_to_json(event)
        if type(event) is Opened:
            players = {player: seat for seat, player in enumerate(event.players)}
            body = {"seats": len(players), **{name: body[name] for name in _HASHED_TERMS}}
        elif "player" in body:
            body["player"] = players.setdefault(body["player"], len(players))
        digest.update(canonical(body))
    return digest.digest()


def _as_written(events: Iterable[Event], record: Record) -> Iterator[Event]:
    """Leave out each hand that a ruling took from its dispute, as older import keys do."""
    rulings = (move for move in record.moves if type(move) is Ruling)
    for event in events:
        if type(event) is Ruled and next(rulings).hand is None:
            event = less_its_disputes_hand(event)
        yield event


def _candidates(
    connection: Connection,
    club_id: str,
    ids: tuple[str, str] | None,
    external_id: str | None,
    key_starts: list[bytes],
) -> list[tuple[GameRow, bytes | None]]:
    """Find the club's games that a record could be a copy of, each with its import key.

    They have an id in the range `ids`, or are not void and have the external id or an import key
    with one of these starts.
    """
    standing = "NOT voided AND"
    wanted: list[tuple[str, Sequence[object]]] = [
        (f"{standing} import_key BETWEEN %s AND %s", (start, start + b"\xff" * 32))
        for start in key_starts
    ]
    if ids:
        wanted.append(("id BETWEEN %s AND %s", ids))
    if external_id is not None:
        wanted.append((f"{standing} external_id = %s", [external_id]))
    # There is seldom a match, so this query is kept plain, and the rows are read afterwards.
    query = " UNION ".join(
        f"SELECT id, import_key FROM games WHERE club_id = %s AND {test}" for test, _ in wanted
    )
    found = connection.execute(query, [v for _, values in wanted for v in (club_id, *values)])
    return [
        (row, key)
        for game_id, key in sorted(found.fetchall())
        if (row := find_game(connection, game_id))
    ]

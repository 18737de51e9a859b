"""Finding the club's games and players that are like those of a record, but may not be them."""

from collections.abc import Collection, Iterator, Sequence
from itertools import starmap, takewhile
from typing import Final, NamedTuple

from rapidfuzz import fuzz, process

from lanterloo.domain.notices import Notice
from lanterloo.domain.table import Player, name_key

from ..db.sessions import Connection
from ..log.games import GameRow, find_game
from ..players.roster import Roster
from .judging import Judged

# Out of 100. `Maggy` and `Maggie` score 73, and `Ben` and `Len` 67.
_CLOSE_ENOUGH: Final = 72
_MOST_NAMES: Final = 5000  # of the club's newest players
_MOST_GAMES: Final = 50  # of one player's on one date, beyond those that the file has matched


def players_alike(
    connection: Connection, roster: Roster, created: Sequence[Player], seated: Sequence[Player]
) -> list[tuple[Player, Player]]:
    """Pair each new player with the known one whose name is closest, if it could be a slip.

    Two who sit at the same table are certainly two people.
    """
    if not created:
        return []
    rows = connection.execute(
        """
        SELECT name, id, external_id FROM players
        WHERE club_id = %s AND merged_into IS NULL ORDER BY id DESC LIMIT %s
        """,
        [roster.club_id, _MOST_NAMES],
    )
    here = {player.id for player in (*created, *seated)}
    known = [*starmap(Player, rows), *roster.created[-_MOST_NAMES:]]
    names = {each: name_key(each.name) for each in known if each.name and each.id not in here}
    pairs = []
    for player in created:
        name = name_key(player.name or "")
        closest = process.extractOne(name, names, scorer=fuzz.ratio, score_cutoff=_CLOSE_ENOUGH)
        if closest:
            pairs.append((player, closest[2]))
    return pairs


def like_another_player(new: Player, old: Player) -> Notice:
    detail = (
        f"{new} is a new player, but the club already has {old}. If they are one person, mend the "
        "name before importing, or merge the two afterwards."
    )
    return Notice("like_another_player", detail)


class _Seat(NamedTuple):
    player: str  # as they are today, after any merge
    is_erased: bool
    played: bool


_SEATS_OF_A_PLAYERS_GAMES: Final = """
    SELECT game_id, array_agg(json_build_array(
        kept.id, kept.name IS NULL, btrim(outcomes) <> '' OR coalesce(tallied, 0) <> 0
    ) ORDER BY seat)
    FROM standings JOIN players p ON p.id = player_id
        JOIN players kept ON kept.id = coalesce(p.merged_into, p.id)
    WHERE game_id = ANY(ARRAY(
        SELECT game_id FROM standings WHERE played_on = %(day)s AND game_id > %(after)s
        AND player_id = ANY(ARRAY(
            SELECT id FROM players WHERE id = %(player)s OR merged_into = %(player)s
        ))
        ORDER BY game_id LIMIT %(most)s
    ))
    GROUP BY game_id ORDER BY game_id
"""


class Likenesses(NamedTuple):
    """The unmatched games of a record's date and rules that have its players, or most of them."""

    alike: list[GameRow]  # the oldest first
    near: GameRow | None = None  # the first with only most of its players, or void when it is not


class GamesAlike:
    """A search, for one file's records in turn, for games with their date, rules and players."""

    def __init__(self, matched: Collection[str]) -> None:
        self._matched = matched  # the games that the file's earlier records have turned out to be
        self._past: dict[tuple[str, str | None], str] = {}  # by player and date: matched to here

    def of(self, connection: Connection, judged: Judged, roster: Roster) -> Likenesses:
        state, played = judged.state, who_played(judged)
        unmade = {player.id for player in roster.created}
        known = next((player for player in played if player not in unmade), None)
        alike, near = [], None
        for game_id, seats in self._of_a_day(connection, known, state.details.played_on):
            strangers = len({*played} - {seat.player for seat in seats})
            strangers -= sum(seat.is_erased for seat in seats)
            if strangers > 0 and (near or 2 * strangers >= len(played)):
                continue
            row = find_game(connection, game_id)
            if row is None or row.opening.rules != state.rules:
                continue
            first = seats[: len(row.opening.players)]
            active = [seat for seat in first if seat.played] or first
            all_here = all(seat.is_erased or seat.player in state.players for seat in active)
            if strangers <= 0 and all_here and row.head.voided == state.voided:
                alike.append(row)
            elif not state.voided:
                near = near or row
        return Likenesses(alike, near)

    def _of_a_day(
        self, connection: Connection, player: str | None, day: str | None
    ) -> Iterator[tuple[str, list[_Seat]]]:
        """Give a player's unmatched games of one date, with their seats."""
        if player is None:
            return
        after = self._past.get((player, day), "0" * 32)
        values = {"player": player, "day": day, "after": after, "most": _MOST_GAMES}
        games = connection.execute(_SEATS_OF_A_PLAYERS_GAMES, values).fetchall()
        for game_id, _ in takewhile(lambda game: game[0] in self._matched, games):
            self._past[player, day] = game_id
        for game_id, seats in games:
            if game_id not in self._matched:
                yield game_id, [*starmap(_Seat, seats)]


def like_another_game(found: Likenesses) -> Iterator[Notice]:
    """Point out a stored game that a new one may be."""
    if found.alike:
        detail = (
            f"This is much like game {found.alike[0].id}, which has the same rules and players. If "
            "they are one game, it will count twice: have a referee rule one void. `update` "
            "corrects a stored game."
        )
        yield Notice("like_another_game", detail)
    elif found.near and found.near.head.voided:
        detail = f"This is taken to replace game {found.near.id}, which is void. This one counts."
        yield Notice("assumed", detail)
    elif found.near:
        detail = (
            f"This is taken to be another game than {found.near.id}, which has its date and rules "
            "and most of its players. If they are one game, have a referee rule one void."
        )
        yield Notice("assumed", detail)


def who_played(judged: Judged) -> list[str]:
    """Give those at the opening who played a hand or had chips tallied, or else all of them."""
    state = judged.state
    seats = {seat for ended in judged.reading.game.ended.values() for seat in ended.hand.playing}
    seats |= {seat for seat, chips in enumerate(state.tallied) if chips}
    first = state.players[: len(state.opening.players)]
    return [player for seat, player in enumerate(first) if seat in seats] or list(first)

"""The queries on a club's players. A player who was merged is found as the one who remains.

Hold the club's lock for any change.
"""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from lanterloo.domain.table import Level, Player, name_key

from ..access.callers import Caller, check_is_not_anothers
from ..access.clubs import end_token_of
from ..db.sessions import Connection
from ..errors import Problem

_REMAINING = "JOIN players kept ON kept.id = coalesce(p.merged_into, p.id)"


class Person(NamedTuple):
    """A player as the club has them today, with the ids of the players merged into them."""

    id: str
    name: str | None
    external_id: str | None
    merged: list[str]
    computer: Level | None

    @property
    def ids(self) -> list[str]:
        """Every id that a log may know this player by."""
        return [self.id, *self.merged]


_PERSON = """
    kept.id, kept.name, kept.external_id,
    ARRAY(SELECT id::text FROM players WHERE merged_into = kept.id ORDER BY id), kept.computer
"""


def name_digest(name: str, computer: Level | None = None) -> bytes:
    """Give what a name is found by. No name has a line break, so a person's finds no computer."""
    level = f"{computer}\n" if computer else ""
    return sha256(f"{level}{name_key(name)}".encode()).digest()


def players_by_id(connection: Connection, ids: Sequence[str]) -> dict[str, Player]:
    rows = connection.execute(
        f"""
        SELECT p.id, kept.name, kept.id, kept.external_id, kept.computer
        FROM players p {_REMAINING} WHERE p.id = ANY(%s::uuid[])
        """,
        [list(ids)],
    )
    return {row[0]: Player(*row[1:]) for row in rows}


def matching_players(connection: Connection, club_id: str, wanted: Player) -> list[Player]:
    """Find the club's players by `wanted`'s id, else external id, else present or former name."""
    value: str | bytes
    if wanted.id is not None:
        condition, value = "p.id = %(value)s", wanted.id
    elif wanted.external_id is not None:
        condition, value = "p.external_id = %(value)s", wanted.external_id
    else:
        condition = """p.id IN (
            SELECT player_id FROM player_names WHERE club_id = %(club)s AND name_key = %(value)s
        )"""
        value = name_digest(wanted.name or "", wanted.computer)
    rows = connection.execute(
        f"""
        SELECT DISTINCT kept.name, kept.id, kept.external_id, kept.computer
        FROM players p {_REMAINING} WHERE p.club_id = %(club)s AND {condition} ORDER BY kept.id
        """,
        {"club": club_id, "value": value},
    )
    return [Player(*row) for row in rows]


def find_person(connection: Connection, club_id: str, player_id: str) -> Person | None:
    query = f"SELECT {_PERSON} FROM players p {_REMAINING} WHERE p.id = %s AND p.club_id = %s"
    row = connection.execute(query, [player_id, club_id]).fetchone()
    return Person(*row) if row else None


def list_people(
    connection: Connection, club_id: str, among: list[str] | None, limit: int, after: str | None
) -> list[Person]:
    """List the club's players in the order made: all of them, or those `among` some ids."""
    rows = connection.execute(
        f"""
        SELECT {_PERSON} FROM players kept
        WHERE club_id = %(club)s AND merged_into IS NULL AND id > %(after)s
        {"" if among is None else "AND id = ANY(%(among)s::uuid[])"} ORDER BY id LIMIT %(limit)s
        """,
        {"club": club_id, "among": among, "after": after or "0" * 32, "limit": limit},
    )
    return [Person(*row) for row in rows]


def insert_player(connection: Connection, club_id: str, player: Player) -> None:
    connection.execute(
        """
        INSERT INTO players (id, club_id, name, external_id, computer) VALUES (%s, %s, %s, %s, %s)
        """,
        [player.id, club_id, player.name, player.external_id, player.computer],
    )
    if player.name is not None:
        _keep_name(connection, club_id, str(player.id), name_digest(player.name, player.computer))


def rename(connection: Connection, club_id: str, person: Person, name: str) -> None:
    connection.execute("UPDATE players SET name = %s WHERE id = %s", [name, person.id])
    add_alias(connection, club_id, person, name)


def add_alias(connection: Connection, club_id: str, person: Person, name: str) -> None:
    _keep_name(connection, club_id, person.id, name_digest(name, person.computer))


def set_external_id(connection: Connection, person: Person, external_id: str | None) -> None:
    """Give a player an external id, which may so far be that of someone merged into them."""
    query = "UPDATE players SET external_id = NULL WHERE id = ANY(%s::uuid[]) AND external_id = %s"
    connection.execute(query, [person.merged, external_id])
    query = "UPDATE players SET external_id = %s WHERE id = %s"
    connection.execute(query, [external_id, person.id])


def _keep_name(connection: Connection, club_id: str, player_id: str, digest: bytes) -> None:
    connection.execute(
        """
        INSERT INTO player_names (club_id, name_key, player_id) VALUES (%s, %s, %s)
        ON CONFLICT DO NOTHING
        """,
        [club_id, digest, player_id],
    )


def shared_game(connection: Connection, one: Person, other: Person) -> str | None:
    """Give the id of a game in which both players have a seat, if there is one."""
    row = connection.execute(
        """
        SELECT game_id FROM seats a JOIN seats b USING (game_id)
        WHERE a.player_id = ANY(%s::uuid[]) AND b.player_id = ANY(%s::uuid[])
        ORDER BY game_id LIMIT 1
        """,
        [one.ids, other.ids],
    ).fetchone()
    return row[0] if row else None


def merge(connection: Connection, gone: Person, kept: Person) -> None:
    query = "UPDATE players SET merged_into = %s WHERE id = ANY(%s::uuid[])"
    connection.execute(query, [kept.id, gone.ids])
    end_token_of(connection, gone.id)


def erase(connection: Connection, person: Person) -> None:
    connection.execute("DELETE FROM player_names WHERE player_id = ANY(%s::uuid[])", [person.ids])
    query = "UPDATE players SET name = NULL, external_id = NULL WHERE id = ANY(%s::uuid[])"
    connection.execute(query, [person.ids])
    end_token_of(connection, person.id)


def players_of(connection: Connection, ids: Sequence[str]) -> list[Player]:
    """Give the players that a log's ids stand for today, in the same order."""
    found = players_by_id(connection, ids) if ids else {}
    return [found[each] for each in ids]


def person_of(connection: Connection, caller: Caller, player_id: str) -> Person:
    """Find a player of the caller's club. Another club's is refused as if there were none."""
    person = find_person(connection, caller.club.id, player_id)
    check_is_not_anothers(caller, person.id if person else player_id)
    if person is None:
        raise Problem("not_found", f"There is no player {player_id}.")
    return person

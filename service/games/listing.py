"""Listing a club's games, with the filters that exports and statistics also take."""

from collections.abc import Mapping
from datetime import date
from typing import Annotated, Any, Final, Literal, NamedTuple

import orjson
from marshmallow import fields, validate

from lanterloo.domain.codec import Json
from lanterloo.domain.limits import MAX_TAG, MAX_TAGS
from lanterloo.domain.rules.presets import PRESETS
from lanterloo.domain.table import name_key

from ..db.sessions import Connection
from ..http.fields import Day, Id, Label, List, OneOf, QueryBoolean, RequestSchema, about
from ..log.games import GAME_COLUMNS, Head, seated_players
from ..log.turns import ListedTurn
from ..players.schemas import PlayerName, player_name
from ..players.sql import players_by_id
from .answers import GameHeading, game_heading


class ListedGame(NamedTuple):
    """A game in a list. Its opening stays JSON, so that one from a newer release can be listed."""

    id: str
    opening: Json  # with its details as amended
    head: Head
    turn: ListedTurn | None


_SEATS_OF: Final = """
    FROM seats s JOIN players p ON p.id = s.player_id
    WHERE (SELECT coalesce(merged_into, id) FROM players WHERE id = %({})s) IN (p.id, p.merged_into)
"""
_CONDITIONS: Final = {
    "player": f"g.id IN (SELECT s.game_id {_SEATS_OF.format('player')})",
    "to_move": f"""
        (g.id, (g.turn ->> 'to_move')::integer) IN (
            SELECT s.game_id, s.seat {_SEATS_OF.format("to_move")}
        )
    """,
    "preset": "g.preset = %(preset)s",
    "status": "g.closed = (%(status)s = 'closed')",
    "since": "g.played_on >= %(since)s",
    "until": "g.played_on <= %(until)s",
    "external_id": "g.external_id = %(external_id)s",
    "disputed": "(g.open_disputes > 0) = %(disputed)s",
    "voided": "g.voided = %(voided)s",
    "tag": "g.tags ?& %(tag)s",
}


class Period(RequestSchema):
    preset = fields.String(
        validate=validate.OneOf(list(PRESETS)),
        metadata=about("The preset that a game was opened with, whatever it overrode."),
    )
    since = Day(metadata=about("Played on or after this date."))
    until = Day(metadata=about("Played on or before this date."))
    tag = List(
        Label(MAX_TAG),
        MAX_TAGS,
        metadata=about("Games with this tag, in any case or spacing. Repeat it for several."),
    )


class GameFilters(Period):
    player = Id(metadata=about("Games in which this player has a seat."))
    status = OneOf(Literal["open", "closed"])
    external_id = Label()
    disputed = QueryBoolean(metadata=about("Games with, or without, an open dispute."))
    voided = QueryBoolean(metadata=about("Only void games, or only the others. By default, both."))


def games_kept(club_id: str, filters: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    """Turn `GameFilters` into an SQL condition on `g`, a row of `games`, and its values."""
    values = {name: filters[name] for name in _CONDITIONS if filters.get(name) not in (None, ())}
    conditions = ["g.club_id = %(club)s", *(_CONDITIONS[name] for name in values)]
    if "tag" in values:
        values["tag"] = [*map(name_key, values["tag"])]
    return " AND ".join(conditions), values | {"club": club_id}


def list_games(
    connection: Connection,
    club_id: str,
    filters: Mapping[str, Any],
    limit: int,
    after: tuple[date, str] | None = None,
    *,
    newest_first: bool = True,
) -> list[ListedGame]:
    """List games by date played, then order opened. `after` is the last seen's date and id."""
    kept, values = games_kept(club_id, filters)
    beyond, order = ("<", "DESC") if newest_first else (">", "ASC")
    if after is not None:
        kept += f" AND (g.played_on, g.id) {beyond} (%(day)s, %(id)s::uuid)"
        values |= {"day": after[0], "id": after[1]}
    rows = connection.execute(
        f"""
        SELECT {GAME_COLUMNS}, g.turn -> 'listed' FROM games g WHERE {kept}
        ORDER BY g.played_on {order}, g.id {order} LIMIT %(limit)s
        """,
        values | {"limit": limit},
    )
    return [
        ListedGame(game_id, orjson.loads(opening) | (amended or {}), Head(*head), turn)
        for game_id, _, _, _, opening, *head, _, amended, turn in rows
    ]


class GameSummary(GameHeading):
    preset: str
    players: Annotated[list[PlayerName], "The players, by seat."]
    hands: Annotated[int, "How many hands have ended."]
    open_disputes: int
    turn: Annotated[ListedTurn | None, "Null in a closed game."]


def summaries(connection: Connection, listed: list[ListedGame]) -> list[GameSummary]:
    seats = seated_players(connection, [game.id for game in listed])
    players = players_by_id(connection, list({each for ids in seats.values() for each in ids}))
    return [
        {
            **game_heading(game_id, opening, head.version, head.closed, head.voided),
            "preset": opening["rules"]["preset"],
            "players": [player_name(players[each]) for each in seats[game_id]],
            "hands": head.hands_ended,
            "open_disputes": head.open_disputes,
            "turn": turn,
        }
        for game_id, opening, head, turn in listed
    ]

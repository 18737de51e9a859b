"""Reading the feed's items. It holds only ids and versions, so each is shown as it is today."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Annotated, Final, Literal, NamedTuple, NotRequired, TypeAlias, TypedDict

from lanterloo.domain.sight import Sight

from ..context import Service
from ..db.sessions import Connection
from ..errors import invalid
from ..games.answers import StoredEvent
from ..games.reading import events_in
from ..http.fields import MAX_VERSION, Integer, Keywords
from ..http.paging import Cursor, cursor_of
from ..log.games import GameRow, find_games
from ..log.reading import Run
from ..players.schemas import ComputerLevel
from .numbering import catch_up

_MOST_BIGINT: Final = 2**63 - 1


class Bookmark(NamedTuple):
    """What a cursor holds: the place of one item, or by default the start of the feed."""

    number: int = 0
    mark: int = 0
    version: int = 0  # of an event; 0 for a player


class FeedCursor(Cursor):
    def __init__(self, description: str = "") -> None:
        parts = Integer(0, _MOST_BIGINT), Integer(0, _MOST_BIGINT), Integer(0, MAX_VERSION)
        super().__init__(*parts, description=description)


class FeedPlayer(TypedDict):
    """A player as they are now, whenever the item was added."""

    id: Annotated[str, "The id that events have for the player."]
    name: Annotated[str | None, "Null once the player is erased."]
    external_id: str | None
    merged_into: Annotated[str | None, "The player who remains, and whose name this is."]
    computer: NotRequired[ComputerLevel]


class EventItem(TypedDict):
    cursor: str
    type: Literal["event"]
    game: str
    event: StoredEvent


class PlayerItem(TypedDict):
    cursor: str
    type: Literal["player"]
    player: FeedPlayer


FeedItem: TypeAlias = Annotated[EventItem | PlayerItem, Keywords(title="FeedItem")]


class _Row(NamedTuple):
    """A row of the feed: a run of one game's versions, or else a player, whose run is 0 to 0."""

    number: int
    mark: int
    game_id: str | None
    player_id: str | None
    first: int
    last: int


_ROWS: Final = """
    SELECT number, mark, game_id, player_id, coalesce(first_version, 0), coalesce(last_version, 0)
    FROM feed WHERE club_id = %s
"""


def end_of_feed(connection: Connection, club_id: str) -> Bookmark:
    catch_up(connection, club_id)
    for row in map(_Row._make, connection.execute(f"{_ROWS} ORDER BY 1 DESC LIMIT 1", [club_id])):
        return Bookmark(row.number, row.mark, row.last)
    return Bookmark()


def items_after(
    service: Service,
    club_id: str,
    after: Bookmark,
    limit: int,
    sight_of: Callable[[GameRow], Sight],
) -> list[FeedItem]:
    """Read a club's feed, with all that was committed before this call."""
    with service.database.storing(club_id) as connection:
        catch_up(connection, club_id)
    with service.database.reporting(club_id) as connection:
        places = list(islice(_places_after(connection, club_id, after, limit), limit))
        if not places:
            return []
        events = _events_at(connection, places, sight_of)
        players = _players(connection, [row.player_id for row, _ in places if row.player_id])
    items: list[FeedItem] = []
    for row, version in places:
        cursor = cursor_of([row.number, row.mark, version])
        if row.game_id:
            event = events[row.game_id, version]
            items.append({"cursor": cursor, "type": "event", "game": row.game_id, "event": event})
        elif row.player_id:
            items.append({"cursor": cursor, "type": "player", "player": players[row.player_id]})
    return items


def _places_after(
    connection: Connection, club_id: str, after: Bookmark, limit: int
) -> Iterator[tuple[_Row, int]]:
    """Give the row and the version of each item that follows a bookmark, `limit` or more."""
    query = f"{_ROWS} AND number >= %s ORDER BY 1 LIMIT %s"
    rows = [*map(_Row._make, connection.execute(query, [club_id, after.number, limit + 1]))]
    if after != Bookmark():
        if not (
            rows and rows[0][:2] == after[:2] and rows[0].first <= after.version <= rows[0].last
        ):
            detail = (
                "This club's feed has no such item. If the cursor came from it, the item was lost "
                "when the database was restored, so read the feed again from the start."
            )
            raise invalid({"/cursor": detail})
        rows[0] = rows[0]._replace(first=after.version + 1)
    return ((row, version) for row in rows for version in range(row.first, row.last + 1))


def _events_at(
    connection: Connection, places: list[tuple[_Row, int]], sight_of: Callable[[GameRow], Sight]
) -> dict[tuple[str, int], StoredEvent]:
    """Read the events of some items, by game and version. Each game's are an unbroken run."""
    versions: dict[str, list[int]] = {}
    for row, version in places:
        if row.game_id:
            versions.setdefault(row.game_id, []).append(version)
    games = find_games(connection, list(versions))
    runs = [Run(game, versions[game.id][0], versions[game.id][-1]) for game in games]
    found = events_in(connection, runs, sight_of)
    return {(game, event["version"]): event for game, events in found.items() for event in events}


def _players(connection: Connection, ids: list[str]) -> dict[str, FeedPlayer]:
    query = """
        SELECT p.id, kept.name, p.external_id, p.merged_into, p.computer
        FROM players p JOIN players kept ON kept.id = coalesce(p.merged_into, p.id)
        WHERE p.id = ANY(%s::uuid[])
    """
    players: dict[str, FeedPlayer] = {}
    for each, name, external_id, merged, computer in connection.execute(query, [ids]):
        players[each] = {
            "id": each,
            "name": name,
            "external_id": external_id,
            "merged_into": merged,
        }
        if computer:
            players[each]["computer"] = computer
    return players

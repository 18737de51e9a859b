"""The route of the feed."""

import time
from typing import Annotated, Any, Final, Literal, TypedDict

from flask import current_app

from lanterloo.domain.sight import Sight

from ..access.callers import READERS, view_for
from ..access.calls import Call
from ..access.clubs import revoked_keys
from ..errors import Problem
from ..http.fields import OneOf, QueryInteger, about
from ..http.paging import Paged, cursor_of
from ..http.routing import Routes
from ..log.games import GameRow
from .items import Bookmark, FeedCursor, FeedItem, end_of_feed, items_after
from .waiting import WaitingRoom

feed_routes = Routes("Feed", "All that happens in a club, in one order, for a mirror to follow.")

_NOW: Final = "now"


class _CursorOrNow(FeedCursor):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        return value if value == _NOW else super()._deserialize(value, *args, **kwargs)


class FeedQuery(Paged):
    cursor = _CursorOrNow("The last `next` or any item's `cursor`, or `now` to skip the past.")
    wait = QueryInteger(
        0, 30, load_default=0, metadata=about("Hold an empty answer for up to so many seconds.")
    )
    view = OneOf(Literal["public"], metadata=about("See each game as a spectator does."))


class FeedPage(TypedDict):
    items: list[FeedItem]
    next: Annotated[str, "The `cursor` to go on from, even if there is no item yet."]


@feed_routes.route("GET", "/v1/feed", who=READERS, query=FeedQuery)
def read_feed(call: Call) -> FeedPage:
    """Read the club's feed

    With no cursor it starts at the club's beginning. Every event comes once, each game's in order,
    as `/events` shows it to this key. A player comes whenever one is made or changed, before any
    event that names them. A cursor whose item was lost in a restore is `invalid_request`.
    """
    # The server cuts a connection that is silent for longer than a request may take.
    seconds = min(call.query["wait"], call.service.settings.request_timeout_seconds)
    club_id, until = call.caller.club.id, time.monotonic() + seconds
    room: WaitingRoom = current_app.extensions["waiting_room"]
    after = _start(call)

    def sight_of(game: GameRow) -> Sight:
        return view_for(call.caller, game, call.asked).sight_of(game)

    def read() -> list[FeedItem]:
        return items_after(call.service, club_id, after, call.query["limit"], sight_of)

    items = read()
    while not items and (left := until - time.monotonic()) > 0:
        if not room.wait(club_id, after.number, left):
            break
        items = read()
        _check_key_still_works(call)
    return {"items": items, "next": items[-1]["cursor"] if items else cursor_of([*after])}


def _start(call: Call) -> Bookmark:
    if (cursor := call.query.get("cursor", ())) != _NOW:
        return Bookmark(*cursor)
    with call.service.database.storing(call.caller.club.id) as connection:
        return end_of_feed(connection, call.caller.club.id)


def _check_key_still_works(call: Call) -> None:
    with call.connection() as connection:
        if revoked_keys(connection, [call.caller.id]) or call.caller.has_expired(time.time()):
            raise Problem("unauthenticated", "This key was revoked, or expired, during the wait.")

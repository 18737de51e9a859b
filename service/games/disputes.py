"""The list of a club's disputes, each with the ruling that answered it."""

from datetime import date
from typing import Annotated, Any, Final, Literal, TypedDict, cast

from lanterloo.domain.events import Disputed
from lanterloo.domain.sight import Sight

from ..access.callers import READERS
from ..access.calls import Call
from ..http.fields import MAX_VERSION, Day, Id, Integer, IsoDate, OneOf, Timestamp, about, component
from ..http.paging import Cursor, Page, Paged, page
from ..http.routing import Routes
from ..log.reading import LINK_COLUMNS, contests_that_stand, link_from
from .answers import stored_event
from .listing import Period, games_kept

dispute_routes = Routes("Disputes", "A dispute stays open until a ruling names it.")

_DISPUTES: Final = f"""
    SELECT g.id, g.played_on::text, found.* FROM games g, LATERAL (
        WITH standing AS ({contests_that_stand("game_id = g.id")})
        SELECT * FROM (SELECT {LINK_COLUMNS} FROM standing WHERE body ->> 'type' = 'dispute') d
        LEFT JOIN (
            SELECT {LINK_COLUMNS}, (body ->> 'dispute')::integer AS answers FROM standing
        ) r ON r.answers = d.version
        WHERE (g.played_on, g.id, d.version) < (%(day)s, %(id)s::uuid, %(version)s)
        AND {{answered}} ORDER BY d.version DESC
    ) AS found (version)
    WHERE {{kept}} AND (g.played_on, g.id) <= (%(day)s, %(id)s::uuid)
    ORDER BY g.played_on DESC, g.id DESC, 3 DESC LIMIT %(limit)s
"""
_ANSWERED: Final = {None: "true", "open": "r.answers IS NULL", "ruled": "r.answers IS NOT NULL"}


class DisputesQuery(Period, Paged):
    status = OneOf(Literal["open", "ruled"], metadata=about("By default, both."))
    player = Id(metadata=about("Disputes in the games in which this player has a seat."))
    cursor = Cursor(Day(), Id(), Integer(1, MAX_VERSION))


class ListedDispute(TypedDict):
    game: str
    played_on: IsoDate
    version: Annotated[int, "What a ruling gives as its `dispute`."]
    hand: int | None
    seat: Annotated[int | None, "The seat that raised it."]
    note: str | None
    at: Timestamp
    by: str
    ruling: Annotated[dict[str, Any] | None, component("RulingEvent"), "Null while it is open."]


@dispute_routes.route("GET", "/v1/disputes", who=READERS, query=DisputesQuery)
def list_disputes(call: Call) -> Page[ListedDispute]:
    """List the club's disputes

    The latest game's come first, and within a game the latest dispute.
    """
    filters, limit = dict(call.query), call.query["limit"]
    status = filters.pop("status", None)
    filters["disputed"] = True if status == "open" else None
    kept, values = games_kept(call.caller.club.id, filters)
    day, game, version = filters.get("cursor", (date.max, "f" * 32, MAX_VERSION))
    values |= {"day": day, "id": game, "version": version, "limit": limit + 1}
    with call.service.database.reporting(call.caller.club.id) as connection:
        rows = connection.execute(_DISPUTES.format(kept=kept, answered=_ANSWERED[status]), values)
        disputes = [*map(_listed, rows)]
    return page(disputes, limit, lambda each: (each["played_on"], each["game"], each["version"]))


def _listed(row: tuple[Any, ...]) -> ListedDispute:
    raised, ruled = link_from(row[2:8]).entry, row[8:14]
    dispute = cast("Disputed", raised.event)
    return {
        "game": row[0],
        "played_on": row[1],
        "version": raised.version,
        "hand": dispute.hand,
        "seat": dispute.seat,
        "note": dispute.note,
        "at": raised.at,
        "by": raised.by,
        "ruling": stored_event(link_from(ruled).entry, Sight()) if ruled[0] else None,
    }

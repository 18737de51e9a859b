"""The list of the tags that a club's games have."""

from typing import Annotated, Final, TypedDict

from lanterloo.domain.limits import MAX_TAG
from lanterloo.domain.table import name_key

from ..access.callers import READERS
from ..access.calls import Call
from ..http.fields import Label
from ..http.paging import Cursor, Page, Paged, page
from ..http.routing import Routes
from .listing import GameFilters, games_kept

tag_routes = Routes("Tags", "A game's tags are labels to filter by, such as a season or a venue.")

# Games may spell one tag in several ways, and `mode` picks the commonest.
_COUNTS: Final = """
    SELECT mode() WITHIN GROUP (ORDER BY spelling COLLATE "C"), count(*)
    FROM games g, jsonb_each_text(g.tags) AS tag (key, spelling)
    WHERE {kept} AND key COLLATE "C" > %(after)s
    GROUP BY key COLLATE "C" ORDER BY key COLLATE "C" LIMIT %(limit)s
"""


class TagCount(TypedDict):
    tag: Annotated[str, "As most of its games spell it."]
    games: int


class TagsQuery(GameFilters, Paged):
    cursor = Cursor(Label(MAX_TAG))


@tag_routes.route("GET", "/v1/tags", who=READERS, query=TagsQuery)
def list_tags(call: Call) -> Page[TagCount]:
    """List the club's tags

    They come in alphabetical order. Each counts the games that `/v1/games` lists for that tag and
    the same filters, so void games count unless `voided=false`.
    """
    limit, [after] = call.query["limit"], call.query.get("cursor", [""])
    kept, values = games_kept(call.caller.club.id, call.query)
    values |= {"after": name_key(after), "limit": limit + 1}
    with call.service.database.reporting(call.caller.club.id) as connection:
        rows = connection.execute(_COUNTS.format(kept=kept), values)
        tags = [TagCount(tag=tag, games=games) for tag, games in rows]
    return page(tags, limit, lambda each: [each["tag"]])

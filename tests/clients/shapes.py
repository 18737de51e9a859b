"""Routes that are never served, with each kind of shape that a new route might have."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from marshmallow import fields

from lanterloo.service.http.fields import (
    Keywords,
    List,
    OneOf,
    RequestSchema,
    Seat,
    Timestamp,
    about,
    component,
)
from lanterloo.service.http.paging import Page
from lanterloo.service.http.routing import Routes

Colour = Literal["red", "black"]


@dataclass(frozen=True)
class Chime:
    type: Colour
    seconds: int | None = None


class Rumour(TypedDict):
    type: Literal["rumour"]
    ruling: Annotated[dict[str, Any], component("RulingEvent")] | None
    appeal: Annotated[dict[str, Any] | None, component("RulingEvent"), "A later one."]
    heard_at: Annotated[Timestamp | None, "When."]


class Gossip(TypedDict):
    type: Annotated[Literal["gossip"], "Its kind."]
    chime: Chime | None
    colour: Annotated[Colour | Literal["green"] | None, "Any colour."]
    colours: list[Colour] | None
    counts: dict[str, Colour | None] | None
    latest: NotRequired[Rumour | None]


class Digest(TypedDict):
    first: Rumour | Gossip | None
    rest: Page[Annotated[Rumour | Gossip, Keywords(title="Talk")]] | None
    words: Page[str]


class Snooze(RequestSchema):
    seat = Seat(load_default=0)
    colour = OneOf(Colour, allow_none=True)


class Wish(RequestSchema):
    snooze = fields.Nested(Snooze, allow_none=True, metadata=about("How to wait."))
    snoozes = fields.Nested(Snooze, many=True, allow_none=True)
    until = fields.AwareDateTime(allow_none=True)
    colours = List(OneOf(Colour))
    shades = List(OneOf(Colour), allow_none=True)


class TalkQuery(RequestSchema):
    shade = OneOf(Colour, load_default=None)
    shades = List(OneOf(Colour))


routes = Routes("Samples", "Shapes to try.")


@routes.route("GET", "/v1/talk", query=TalkQuery)
def list_talk(call) -> Page[Rumour | Gossip]:
    """List what is said"""


@routes.route("POST", "/v1/wishes", body=Wish)
def make_wish(call) -> Digest:
    """Make a wish"""

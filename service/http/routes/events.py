"""A game's log: adding moves to it, and reading it."""

import re

from flask import Response, request

from ...shapes.batches import MoveBatch, load_batch
from ...shapes.events import StoredEvent
from ...shapes.fields import MAX_VERSION, Whole, about
from ...shapes.notes import component
from ...usecases import moving, reading
from ...usecases.access import WRITERS
from ...usecases.moving import Moved, Submission
from ..calls import Call
from ..queries import Cursor, Number, Page, Paged, Switch, Viewing, page
from ..routing import Routes, json_response

move_routes = Routes("Moves", "Each move is judged, and stored as one or more events.")


class MoveQuery(Viewing):
    dry_run = Switch(load_default=False, metadata=about("Judge the move, but store nothing."))


class EventsQuery(Viewing, Paged):
    after = Number(0, MAX_VERSION, load_default=0, metadata=about("Start after this version."))
    cursor = Cursor(Whole(1, MAX_VERSION))


@move_routes.route(
    "POST",
    "/v1/games/<game>/events",
    who=("seat", *WRITERS),
    query=MoveQuery,
    load=load_batch,
    takes={"application/json": (component("Move").schema, MoveBatch)},
    answer=Moved,
    status=201,
    also={200: "A dry run: the move would be accepted."},
    headers=["Idempotency-Key", "If-Match"],
    errors=[
        "version_conflict",
        "out_of_turn",
        "wrong_phase",
        "game_closed",
        "invalid_deal",
        "declaration_not_open",
        "card_not_held",
        "illegal_play",
        "no_flush",
        "no_finding",
        "wrong_settlement",
        "ambiguous_player",
    ],
)
def make_moves(call: Call, game: str) -> Response:
    """Make a move, or several

    A batch is stored all or nothing. With `expected_version` in the body, or `If-Match`, the
    move is made only on that version; with neither, on the latest. Rulings need a referee key,
    and a seat token makes only its own seat's moves.

    In a hosted game neither a dry run nor a batch can be used to look at a card that is still
    face down: a dry run's answer stops at the first event that would turn one over.
    """
    dry_run = call.query["dry_run"]
    once = None if dry_run else call.idempotency()
    sent = Submission(call.caller, game, call.body, call.asked, _if_match(), once, dry_run)
    return json_response(moving.make_moves(call.service, sent), 200 if dry_run else 201)


def _if_match() -> frozenset[int] | None:
    """The versions in the header's ETags. A weak one counts: a proxy that gzips makes them so."""
    header = request.headers.get("If-Match")
    if header is None or header.strip() == "*":
        return None
    return frozenset(map(int, re.findall(r"(?<![\w-])([0-9]{1,10})-[0-9a-f]{16}\b", header)))


@move_routes.route("GET", "/v1/games/<game>/events", query=EventsQuery)
def list_events(call: Call, game: str) -> Page[StoredEvent]:
    """Read a game's log

    In order, as the viewer may see it. Events that a `retract` undid stay, and are marked.
    """
    limit, [after] = call.query["limit"], call.query.get("cursor") or [call.query["after"]]
    events = reading.read_events(call.service, call.caller, game, call.asked, after, limit + 1)
    return page(events, limit, lambda event: [event["version"]])

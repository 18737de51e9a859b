"""The routes of games: opening and listing them, moves, replays, streams and the presets."""

import re
from collections.abc import Iterator
from typing import Final, TypedDict

import orjson
from flask import Response, current_app, request
from marshmallow import fields, validate

from lanterloo.domain.limits import MAX_HANDS
from lanterloo.domain.refusal import suggestion
from lanterloo.domain.rules.options import Rules
from lanterloo.domain.rules.presets import PRESETS

from ..access.callers import READERS, SEATED, WRITERS
from ..access.calls import Call, Viewing
from ..errors import Problem, invalid
from ..http.fields import (
    MAX_VERSION,
    Day,
    Id,
    Integer,
    QueryBoolean,
    QueryInteger,
    about,
    component,
)
from ..http.paging import Cursor, Ordered, Page, Paged, page
from ..http.routing import Routes, json_response
from ..players.sql import person_of
from . import listing, moves, opening, reading, replays
from .answers import GameState, StoredEvent, VerdictJson
from .etags import etag_of, if_match
from .listing import GameFilters, GameSummary
from .moves import Moved, Submission
from .opening import OpenedGame
from .replays import ListedHand, Replay
from .schemas import EffectQuery, MoveBatch, NewGame, load_batch
from .streams import Stream

game_routes = Routes("Games", "A game is a log of events, and its state is worked out from them.")


class GamesQuery(GameFilters, Paged):
    to_move = Id(metadata=about("Open hosted games that are waiting for this player."))
    cursor = Cursor(Day(), Id())


class StateQuery(Viewing):
    at = QueryInteger(1, MAX_VERSION, metadata=about("The state as it was at this version."))


@game_routes.route(
    "POST",
    "/v1/games",
    who=WRITERS,
    body=NewGame,
    answer=OpenedGame,
    status=201,
    headers=["Idempotency-Key"],
    errors=["invalid_rules", "invalid_deal", "ambiguous_player", "external_id_taken", "not_found"],
)
def open_game(call: Call) -> Response:
    """Open a game

    Players whom the club does not have yet are made. A hosted game's answer has each seat's token.
    """
    game = opening.open_game(call.service, call.caller, call.body, call.idempotency())
    return json_response(game, 201, Location=f"/v1/games/{game['id']}")


@game_routes.route(
    "GET", "/v1/games", who=("player", *READERS), query=GamesQuery, errors=["not_found"]
)
def list_games(call: Call) -> Page[GameSummary]:
    """List the club's games

    The latest played comes first. `disputed=true` gives a referee those with open disputes. A
    player's token lists only that player's games.
    """
    filters, limit, after = call.query, call.query["limit"], call.query.get("cursor")
    with call.connection() as connection:
        if call.caller.player:
            for name in filters.keys() & {"player", "to_move"}:
                person_of(connection, call.caller, filters[name])  # This refuses any other.
            filters["player"] = call.caller.player
        listed = listing.list_games(connection, call.caller.club.id, filters, limit + 1, after)
        games = listing.summaries(connection, listed)
    return page(games, limit, lambda game: (game["played_on"], game["id"]))


@game_routes.route(
    "GET",
    "/v1/games/<game>",
    query=StateQuery,
    answer=GameState,
    headers=["If-None-Match"],
    also={304: "The state is the one that `If-None-Match` names."},
)
def read_state(call: Call, game: str) -> Response:
    """Read a game's state

    Cards that the viewer may not see are `??`, at every version. Send the answer's `ETag` as
    `If-None-Match` here, or as `If-Match` on a move.
    """
    state = reading.read_state(call.service, call.caller, game, call.asked, call.query.get("at"))
    body = orjson.dumps(state)
    etag = etag_of(state["version"], body)
    headers = {"ETag": f'"{etag}"', "Cache-Control": "private, no-cache", "Vary": "Authorization"}
    if request.headers.get("If-None-Match") and request.if_none_match.contains_weak(etag):
        return Response(status=304, headers=headers)
    return Response(body, headers=headers, content_type="application/json")


move_routes = Routes("Moves", "Each move is judged, and stored as one or more events.")


class MoveQuery(Viewing):
    dry_run = QueryBoolean(load_default=False, metadata=about("Judge the move, but store nothing."))


class EventsQuery(Viewing, Paged):
    after = QueryInteger(
        0, MAX_VERSION, load_default=0, metadata=about("Start after this version.")
    )
    cursor = Cursor(Integer(1, MAX_VERSION))


@move_routes.route(
    "POST",
    "/v1/games/<game>/events",
    who=(*SEATED, *WRITERS),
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
        "external_id_taken",
    ],
)
def make_moves(call: Call, game: str) -> Response:
    """Make a move, or several

    A batch is stored all or nothing. With `expected_version` in the body, or `If-Match`, the
    move is made only on that version; with neither, on the latest. A ruling, a reseed, a
    correction and an amend of a seat need a referee key. A seat's or a player's token makes only
    its own seat's moves.

    In a hosted game neither a dry run nor a batch can be used to look at a card that is still
    face down: a dry run's answer stops at the first event that would turn one over.
    """
    dry_run = call.query["dry_run"]
    once = None if dry_run else call.idempotency()
    sent = Submission(call.caller, game, call.body, call.asked, if_match(), once, dry_run)
    return json_response(moves.make_moves(call.service, sent), 200 if dry_run else 201)


@move_routes.route("GET", "/v1/games/<game>/events", query=EventsQuery)
def list_events(call: Call, game: str) -> Page[StoredEvent]:
    """Read a game's log

    Events come in order, as the viewer may see them. Those that a `retract` undid stay, marked.
    """
    limit, [after] = call.query["limit"], call.query.get("cursor") or [call.query["after"]]
    row, sight = call.viewed(game)
    with call.connection() as connection:
        events = reading.events_after(connection, row, sight, after, limit + 1)
    return page(events, limit, lambda event: [event["version"]])


replay_routes = Routes("Replays", "Step back through a hand, and see who broke which duty.")


class GameHandsQuery(Viewing, Ordered):
    cursor = Cursor(Integer(1, MAX_HANDS))


class ReplayQuery(Viewing, EffectQuery):
    pass


class AuditQuery(ReplayQuery):
    hand = QueryInteger(1, MAX_HANDS, metadata=about("Judge only this hand."))


@replay_routes.route("GET", "/v1/games/<game>/hands", query=GameHandsQuery)
def list_game_hands(call: Call, game: str) -> Page[ListedHand]:
    """List a game's hands

    There is an item for each deal or report, including misdeals. With no credential, a page of
    very many events is cut short of `limit`, and `next` leads to the rest.
    """
    limit, [after] = call.query["limit"], call.query.get("cursor") or [0]
    return replays.list_hands(call, game, after, limit, call.query["order"] == "latest")


@replay_routes.route(
    "GET", "/v1/games/<game>/hands/<int:hand>", query=ReplayQuery, errors=["too_large"]
)
def replay_hand(call: Call, game: str, hand: int) -> Replay:
    """Replay one hand

    Each frame is an event and the state after it.
    """
    return replays.replay_hand(call, game, hand)


@replay_routes.route("GET", "/v1/games/<game>/audit", query=AuditQuery, errors=["too_large"])
def audit_game(call: Call, game: str) -> VerdictJson:
    """Audit a game, or one hand

    Finds every illegal card that the cards seen by this viewer can prove.
    """
    return replays.audit_game(call, game, call.query.get("hand"))


stream_routes = Routes("Streams", "Follow a game live, as Server-Sent Events.")

_HEADERS: Final = {"X-Accel-Buffering": "no", "Cache-Control": "no-store, no-transform"}


class StreamQuery(Viewing):
    after = QueryInteger(
        0, MAX_VERSION, load_default=0, metadata=about("Start after this version.")
    )
    share = fields.String(metadata=about("A share link's token, since EventSource sets no header."))


@stream_routes.route(
    "GET",
    "/v1/games/<game>/stream",
    query=StreamQuery,
    gives={"text/event-stream": str},
    headers=["Last-Event-ID"],
    errors=["version_conflict"],
)
def stream_events(call: Call, game: str) -> Response:
    """Follow a game

    Each event comes once and in order, as the viewer may see it: `id` is its version and `data`
    its JSON. `Last-Event-ID` resumes a stream, and overrides `after`. A quiet stream gets a
    comment as often as its header `X-Heartbeat-Seconds` says. It ends when its credential does, or
    when the server stops.
    """
    resumed = (request.headers.get("Last-Event-ID") or "").strip()
    if resumed and not re.fullmatch(r"[0-9]{1,9}", resumed):
        raise invalid({"": "Last-Event-ID must be the version of an event."})
    row, _ = call.viewed(game)
    if resumed and int(resumed) > (version := row.head.version):
        detail = (
            f"The game ends at version {version}, before the last event that you received. "
            "It has been restored to an earlier time, so read it again from the start."
        )
        raise Problem("version_conflict", detail, version=version)
    after = int(resumed) if resumed else call.query["after"]
    stream = Stream(call, current_app.extensions["watcher"], row, after)
    response = Response(_messages(stream), headers=_HEADERS, mimetype="text/event-stream")
    response.headers["X-Heartbeat-Seconds"] = str(call.service.settings.heartbeat_seconds)
    response.call_on_close(stream.close)
    return response


def _messages(stream: Stream) -> Iterator[bytes]:
    # Something is sent at once, so that the client knows that the stream is open.
    yield b"retry: 2000\n\n"
    for events in stream:
        messages = [b"id: %d\ndata: %b\n\n" % (e["version"], orjson.dumps(e)) for e in events]
        yield b"".join(messages) or b": heartbeat\n\n"


ruleset_routes = Routes(
    "Rule sets", "Each preset is a named set of options, and a game may change any."
)


class RuleSet(TypedDict):
    name: str
    summary: str
    rules: Rules


class RuleSetsQuery(Paged):
    cursor = Cursor(fields.String(validate=validate.OneOf(list(PRESETS))))


@ruleset_routes.route("GET", "/v1/rulesets", query=RuleSetsQuery)
def list_rulesets(call: Call) -> Page[RuleSet]:
    """List the presets"""
    names = list(PRESETS)
    if "cursor" in call.query:
        names = names[names.index(*call.query["cursor"]) + 1 :]
    return page([*map(_rule_set, names)], call.query["limit"], lambda each: [each["name"]])


@ruleset_routes.route("GET", "/v1/rulesets/<name>")
def read_ruleset(call: Call, name: str) -> RuleSet:
    """Read a preset"""
    if name not in PRESETS:
        raise Problem("not_found", f"There is no such preset.{suggestion(name, PRESETS)}")
    return _rule_set(name)


def _rule_set(name: str) -> RuleSet:
    return {"name": name, "summary": PRESETS[name].summary, "rules": PRESETS[name].rules}

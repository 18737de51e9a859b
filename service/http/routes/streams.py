"""A game's events as they happen."""

import re
from collections.abc import Iterator
from typing import Final

import orjson
from flask import Response, current_app, request
from marshmallow import fields

from ...errors import invalid
from ...shapes.fields import MAX_VERSION, about
from ...usecases.streaming import Stream
from ..calls import Call
from ..queries import Number, Viewing
from ..routing import Routes

stream_routes = Routes("Streams", "Follow a game live, as Server-Sent Events.")

_HEADERS: Final = {"X-Accel-Buffering": "no", "Cache-Control": "no-store, no-transform"}


class StreamQuery(Viewing):
    after = Number(0, MAX_VERSION, load_default=0, metadata=about("Start after this version."))
    share = fields.String(metadata=about("A share link's token, since EventSource sets no header."))


@stream_routes.route(
    "GET",
    "/v1/games/<game>/stream",
    query=StreamQuery,
    gives={"text/event-stream": str},
    headers=["Last-Event-ID"],
)
def stream_events(call: Call, game: str) -> Response:
    """Follow a game

    Each event comes once and in order, as the viewer may see it: `id` is its version and `data`
    its JSON. `Last-Event-ID` resumes, and outranks `after`. A comment is sent as a heartbeat.
    The stream ends when its credential does, or when the server stops.
    """
    resumed = (request.headers.get("Last-Event-ID") or "").strip()
    if resumed and not re.fullmatch(r"[0-9]{1,9}", resumed):
        raise invalid({"": "Last-Event-ID must be the version of an event."})
    after = int(resumed) if resumed else call.query["after"]
    stream = Stream(
        call.service, current_app.extensions["watcher"], call.caller, game, call.asked, after
    )
    response = Response(_messages(stream), headers=_HEADERS, mimetype="text/event-stream")
    response.call_on_close(stream.close)
    return response


def _messages(stream: Stream) -> Iterator[bytes]:
    # Something is sent at once, so that the client knows that the stream is open.
    yield b"retry: 2000\n\n"
    for events in stream:
        messages = [b"id: %d\ndata: %b\n\n" % (e["version"], orjson.dumps(e)) for e in events]
        yield b"".join(messages) or b": heartbeat\n\n"

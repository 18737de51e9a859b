"""The way from a request to its handler: who is calling, what they sent, and whether they may."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass
from itertools import chain
from typing import Any, Final, Literal

from flask import Response, request
from marshmallow import ValidationError, validates_schema

from lanterloo.domain.limits import MAX_SEATS
from lanterloo.domain.sight import Sight

from ..context import Service
from ..db.idempotency import Idempotency
from ..db.sessions import Connection
from ..errors import Problem
from ..http.fields import Integer, OneOf, QueryInteger, RequestSchema, about, read
from ..http.hooks import log_with_request
from ..http.limits import Limits
from ..http.routing import Operation, idempotency_key, json_response, read_json, read_query
from ..ids import ID
from ..log.chain import canonical
from ..log.games import GameRow
from .callers import ANYONE, Caller, View, at_table, viewed
from .crowding import Crowd, Party
from .tokens import caller_with, derived_key
from .turnstile import leave_turnstile

# This bounds how long a revoked key still works.
_SECONDS_CACHED: Final = 2.0
_MOST_CACHED: Final = 10_000
# A proxy with a sign-in of its own passes these on. They are not meant for this service.
_PROXIES_SCHEMES: Final = ("basic", "digest", "negotiate", "ntlm")


@dataclass(frozen=True)
class Call:
    """A request that has passed the gate's checks, as its handler sees it."""

    service: Service
    caller: Caller
    crowd: Crowd
    party: Party  # the caller, as the crowd's quotas count them
    query: dict[str, Any]
    body: Any = None  # the JSON body, as its schema loaded it
    json: Any = None  # the same body, as it was sent

    @property
    def asked(self) -> View | None:
        return asked_view(self.query)

    def connection(self) -> AbstractContextManager[Connection]:
        return self.service.database.connection()

    def viewed(self, game_id: str) -> tuple[GameRow, Sight]:
        """Find a game that the caller may see, and which of its cards they are to be shown."""
        with self.connection() as connection:
            return viewed(connection, self.caller, game_id, self.asked)

    def download(self, pieces: Iterator[bytes], media_type: str, name: str) -> Response:
        """Answer with a file, which holds one of the caller's turns until it has been sent."""
        with ExitStack() as held:
            held.enter_context(self.crowd.download(self.party))
            first = next(pieces, b"")  # Read now, while a failure can still have its own status.
            headers = {"Content-Disposition": f'attachment; filename="{name}"'}
            response = Response(chain([first], pieces), headers=headers, content_type=media_type)
            response.call_on_close(held.pop_all().close)
        return response

    def key_for(self, key_id: str) -> str:
        """Give the key, or the player's token, that this caller makes under that id."""
        return derived_key(self.caller.club, _authorization()[1], key_id)

    def idempotency(self, body: bytes = b"") -> Idempotency | None:
        """Identify this request, if it has an Idempotency-Key. Pass `body` if it is not JSON."""
        if (key := idempotency_key()) is None:
            return None
        sent = body if self.json is None else canonical(self.json)
        return self.caller.idempotency(request.path.lower(), key, sent)


class Gate:
    """Checks each request before its handler runs: its credential, its shape, then its role."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._callers: dict[str, tuple[Caller, float]] = {}  # by token, with when it goes stale
        self._limits = Limits(service.settings)
        self._crowd = Crowd(service.settings)

    def view(self, operation: Operation) -> Callable[..., Response]:
        """Make the function that Flask calls for an operation."""
        schema, who = operation.query(), operation.who or ANYONE
        load = operation.body().load if operation.body else operation.load
        defaults = schema.load({})

        def admit(**path: Any) -> Response:
            address = self._limits.address(request.environ)
            if operation.open_to_probes:
                return serve(Caller(), Party.of(Caller(), address), path)
            caller = self._caller(address, takes_share="share" in schema.fields)
            if caller.role == "anonymous":
                caller.require(who)
            else:
                log_with_request(role=caller.role, credential=caller.credential)
            party = Party.of(caller, address)
            with self._crowd.request(party, uploads=operation.method != "GET"):
                leave_turnstile()
                return serve(caller, party, path)

        def serve(caller: Caller, party: Party, path: dict[str, Any]) -> Response:
            for name in sorted(path.keys() & {"game", "player", "webhook"}):
                path[name] = path[name].lower()
                if not ID.fullmatch(path[name]):
                    raise Problem("not_found", f"There is no such {name}.")
            query = read_query(schema) if request.query_string else dict(defaults)
            json = read_json(optional=operation.body_is_optional) if load else None
            body = read(load, json) if load else None
            caller.require(who)
            if caller.player and "game" in path:
                with self._service.database.connection() as connection:
                    caller = at_table(connection, caller, path["game"])
            call = Call(self._service, caller, self._crowd, party, query, body, json)
            answer = operation.handler(call, **path)
            return (
                answer if isinstance(answer, Response) else json_response(answer, operation.status)
            )

        return admit

    def _caller(self, address: str, *, takes_share: bool) -> Caller:
        """Identify the caller from the request's credential, and apply the rate limits."""
        limits, (scheme, token) = self._limits, _authorization()
        if scheme == "bearer" and token:
            return limits.admit(token, self._identify, address)
        if "Authorization" in request.headers and scheme not in _PROXIES_SCHEMES:
            limits.admit_keyless(address)
            raise Problem("unauthenticated", "The Authorization header must be `Bearer …`.")
        # A browser's EventSource cannot set headers, so a stream takes a share token in its URL.
        share = request.args.get("share") if takes_share else None
        if share is not None and share.startswith("share_"):
            return limits.admit(share, self._identify, address)
        limits.admit_keyless(address)
        if share is not None:
            raise Problem("unauthenticated", "Only a share link's token may go in a URL.")
        return Caller()

    def _identify(self, token: str) -> Caller:
        now = time.monotonic()
        caller, fresh_until = self._callers.get(token, (None, 0.0))
        if caller is None or now > fresh_until:
            leave_turnstile()
            with self._service.database.connection() as connection:
                caller = caller_with(connection, token)
            if len(self._callers) >= _MOST_CACHED:
                self._callers.clear()
            if not caller.player:  # A player's token ends at once, as a seat's does.
                self._callers[token] = caller, now + _SECONDS_CACHED
        if caller.has_expired(time.time()):
            what = "share link" if caller.role == "guest" else "key"
            raise Problem("unauthenticated", f"This {what} has expired. Ask for a new one.")
        return caller


def _authorization() -> tuple[str, str]:
    """Give the Authorization header's scheme, in lower case, and its credential."""
    scheme, _, credential = request.headers.get("Authorization", "").strip().partition(" ")
    return scheme.lower(), credential.strip()


class Viewing(RequestSchema):
    seat: Integer = QueryInteger(
        0, MAX_SEATS - 1, metadata=about("See the game as this seat does.")
    )
    view = OneOf(Literal["public"], metadata=about("See it as a spectator does. Not with `seat`."))

    @validates_schema
    def _one_view(self, loaded: dict[str, Any], **_: Any) -> None:
        if "seat" in loaded and "view" in loaded:
            raise ValidationError("Ask for a seat's view or the public one, not both.", "view")


def asked_view(viewing: dict[str, Any]) -> View | None:
    """Give the view that a `Viewing` request asks for, or None if it asks for none."""
    return View(viewing.get("seat")) if "seat" in viewing or "view" in viewing else None

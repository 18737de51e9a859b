"""The routes by which an owner makes, lists and revokes the club's keys."""

from typing import Annotated, Any, Literal, TypedDict, cast

from flask import Response
from marshmallow import fields, validate

from ..db.idempotency import Idempotency, remember, stored_once
from ..db.sessions import Connection
from ..errors import Problem
from ..http.fields import (
    Label,
    Moment,
    OneOf,
    QueryBoolean,
    RequestSchema,
    Timestamp,
    about,
    check_is_to_come,
)
from ..http.paging import Cursor, Page, Paged, page
from ..http.routing import Routes, json_response
from ..log.chain import timestamp
from .callers import OWNERS
from .calls import Call
from .clubs import KEY_ID, Key, KeyRole, end_key, find_key, insert_key, keys_of_club, new_key_id

key_routes = Routes("Keys", "An owner manages the club's keys. `lanterloo keys create` makes one.")


class NewKey(RequestSchema):
    role = OneOf(KeyRole, required=True)
    label = Label(allow_none=True, metadata=about("What the key is for, or who has it."))
    expires_at = Moment(
        allow_none=True, metadata=about("When it stops working. By default, never.")
    )


class KeysQuery(Paged):
    revoked = QueryBoolean(load_default=False, metadata=about("List the revoked keys instead."))
    cursor = Cursor(fields.String(validate=validate.Regexp(KEY_ID)))


class KeyJson(TypedDict):
    id: Annotated[str, "The start of the key, and the `by` of the events that it stores."]
    role: KeyRole
    label: str | None
    status: Literal["active", "expired", "revoked"]
    created_at: Timestamp
    expires_at: Timestamp | None
    revoked_at: Timestamp | None


class MadeKey(KeyJson):
    key: Annotated[str, "It is shown only here."]


@key_routes.route(
    "POST",
    "/v1/keys",
    who=OWNERS,
    body=NewKey,
    answer=MadeKey,
    status=201,
    headers=["Idempotency-Key"],
)
def create_key(call: Call) -> Response:
    """Make a key

    The key is shown only in this answer, and in a repeat with the same `Idempotency-Key`.
    """
    once = call.idempotency()
    with call.service.database.storing(call.caller.club.id) as connection:
        outcome = stored_once(connection, once, lambda: _store(connection, call, once))
        key = _own_key(connection, call, outcome["id"])
    made: MadeKey = {**_described(key), "key": call.key_for(key.id)}
    return json_response(made, 201, Location=f"/v1/keys/{key.id}")


@key_routes.route("GET", "/v1/keys", who=OWNERS, query=KeysQuery)
def list_keys(call: Call) -> Page[KeyJson]:
    """List the club's keys

    They come in the order made, with those that the operator made. No key itself is shown.
    """
    limit, [after] = call.query["limit"], call.query.get("cursor", [None])
    with call.connection() as connection:
        club_id = call.caller.club.id
        keys = keys_of_club(connection, club_id, call.query["revoked"], after, limit + 1)
    return page([*map(_described, keys)], limit, lambda key: [key["id"]])


@key_routes.route("GET", "/v1/keys/<key>", who=OWNERS)
def read_key(call: Call, key: str) -> KeyJson:
    """Read a key's details"""
    with call.connection() as connection:
        return _described(_own_key(connection, call, key))


@key_routes.route("DELETE", "/v1/keys/<key>", who=OWNERS)
def revoke_key(call: Call, key: str) -> KeyJson:
    """Revoke a key

    Every server refuses it, and the share links made with it, within five seconds. The keys, tokens
    and webhooks that it made are the club's, and go on working.
    """
    with call.service.database.storing(call.caller.club.id) as connection:
        end_key(connection, _own_key(connection, call, key).id)
        return _described(_own_key(connection, call, key))


def _store(connection: Connection, call: Call, once: Idempotency | None) -> dict[str, Any]:
    check_is_to_come(call.body.get("expires_at"), "expires_at")
    outcome = {"id": new_key_id()}
    with connection.transaction():
        remember(connection, once, outcome)
        insert_key(connection, call.caller.club.id, call.key_for(outcome["id"]), **call.body)
    return outcome


def _own_key(connection: Connection, call: Call, key_id: str) -> Key:
    key = find_key(connection, key_id=key_id) if KEY_ID.match(key_id) else None
    if key is None or key.club.id != call.caller.club.id:
        raise Problem("not_found", "There is no such key. Give its id, as GET /v1/keys lists it.")
    return key


def _described(key: Key) -> KeyJson:
    return {
        "id": key.id,
        "role": cast("KeyRole", key.role),
        "label": key.label,
        "status": key.status,
        "created_at": timestamp(key.created_at),
        "expires_at": timestamp(key.expires_at) if key.expires_at else None,
        "revoked_at": timestamp(key.revoked_at) if key.revoked_at else None,
    }

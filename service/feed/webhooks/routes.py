"""The routes by which an owner makes, lists and deletes the club's webhooks."""

from base64 import b64encode
from datetime import UTC, datetime
from typing import Annotated, Any, Final, Literal, TypedDict, get_args

from flask import Response
from marshmallow import fields, validate

from lanterloo.domain.events import Event

from ...access.callers import OWNERS
from ...access.calls import Call
from ...access.clubs import lock_club
from ...db.idempotency import Idempotency, remember, stored_once
from ...db.jobs import schedule
from ...db.sessions import Connection
from ...errors import Problem, invalid
from ...http.fields import Id, Label, List, RequestSchema, Timestamp, about
from ...http.paging import Cursor, Page, Paged, cursor_of, page
from ...http.routing import Routes, json_response
from ...ids import new_id
from ...log.chain import timestamp
from ..items import end_of_feed
from ..numbering import WEBHOOK
from . import sql
from .addresses import url_fault
from .sql import Webhook

webhook_routes = Routes("Webhooks", "An owner can have the feed signed and posted to a URL.")

_MOST_WEBHOOKS: Final = 20  # of one club
_TYPES: Final = [*(kind.type for kind in get_args(Event)), "player"]


class NewWebhook(RequestSchema):
    url = Label(2000, required=True, metadata=about("An http or https URL at a public address."))
    types = List(
        fields.String(validate=validate.OneOf(_TYPES)),
        allow_none=True,
        metadata=about("The types of event to send, and `player`. By default, all.", minItems=1),
    )


class WebhooksQuery(Paged):
    cursor = Cursor(Id())


class WebhookJson(TypedDict):
    id: str
    url: str
    types: Annotated[list[str] | None, "Null for all."]
    status: Annotated[
        Literal["active", "failing", "given_up"], "After failing for three days, it is given up."
    ]
    created_at: Timestamp
    cursor: Annotated[str, "The feed has been delivered up to here."]
    failing_since: Annotated[Timestamp | None, "Null unless the latest delivery failed."]
    last_error: Annotated[str | None, "Why it failed."]
    retry_at: Timestamp | None


class MadeWebhook(WebhookJson):
    secret: Annotated[str, "For a Standard Webhooks library. It is shown only here."]


@webhook_routes.route(
    "POST",
    "/v1/webhooks",
    who=OWNERS,
    body=NewWebhook,
    answer=MadeWebhook,
    status=201,
    headers=["Idempotency-Key"],
)
def create_webhook(call: Call) -> Response:
    """Make a webhook

    From now on the feed's items are posted to the URL as a spectator sees them, in order and at
    least once. The secret is shown only in this answer, and in a repeat with the same
    `Idempotency-Key`.
    """
    once = call.idempotency()
    with call.service.database.storing(call.caller.club.id) as connection:
        outcome = stored_once(connection, once, lambda: _store(connection, call, once))
    webhook = _as_made(call, outcome)
    secret = f"whsec_{b64encode(webhook.secret).decode()}"
    made: MadeWebhook = {**_described(webhook), "secret": secret}
    return json_response(made, 201, Location=f"/v1/webhooks/{webhook.id}")


@webhook_routes.route("GET", "/v1/webhooks", who=OWNERS, query=WebhooksQuery)
def list_webhooks(call: Call) -> Page[WebhookJson]:
    """List the club's webhooks

    They come in the order made, each with how its deliveries are going.
    """
    [after] = call.query.get("cursor", [""])
    with call.connection() as connection:
        webhooks = sql.webhooks_of(connection, call.caller.club.id)
    described = [_described(each) for each in webhooks if each.id > after]
    return page(described, call.query["limit"], lambda each: [each["id"]])


@webhook_routes.route("GET", "/v1/webhooks/<webhook>", who=OWNERS)
def read_webhook(call: Call, webhook: str) -> WebhookJson:
    """Read a webhook"""
    with call.connection() as connection:
        return _described(_own_webhook(connection, call, webhook))


@webhook_routes.route("DELETE", "/v1/webhooks/<webhook>", who=OWNERS)
def delete_webhook(call: Call, webhook: str) -> WebhookJson:
    """Delete a webhook

    A delivery that is on its way may still arrive. The answer is the webhook as it was.
    """
    with call.service.database.storing(call.caller.club.id) as connection:
        found = _own_webhook(connection, call, webhook)
        sql.delete_webhook(connection, found.id)
    return _described(found)


def _store(connection: Connection, call: Call, once: Idempotency | None) -> dict[str, Any]:
    club_id = call.caller.club.id
    if fault := url_fault(call.body["url"], call.service.settings.webhook_networks):
        raise invalid({"/url": fault})
    if call.body.get("types") == ():
        raise invalid({"/types": "Must name at least one type. Leave it out to be sent all."})
    cursor = cursor_of([*end_of_feed(connection, club_id)])
    outcome = {"id": new_id(), "created_at": timestamp(), "cursor": cursor}
    with connection.transaction():
        remember(connection, once, outcome)
        lock_club(connection, club_id)
        if len(sql.webhooks_of(connection, club_id)) >= _MOST_WEBHOOKS:
            raise Problem("too_large", f"A club has at most {_MOST_WEBHOOKS} webhooks. Delete one.")
        sql.insert_webhook(connection, _as_made(call, outcome))
        # There may have been news since the cursor was read.
        schedule(connection, WEBHOOK, outcome["id"], datetime.now(UTC))
    return outcome


def _as_made(call: Call, outcome: dict[str, Any]) -> Webhook:
    types = list(dict.fromkeys(call.body.get("types") or ())) or None
    created_at = datetime.fromisoformat(outcome["created_at"])
    club, url = call.caller.club, call.body["url"]
    return Webhook(outcome["id"], club, url, types, created_at, outcome["cursor"])


def _own_webhook(connection: Connection, call: Call, webhook_id: str) -> Webhook:
    webhook = sql.find_webhook(connection, webhook_id)
    if webhook is None or webhook.club.id != call.caller.club.id:
        raise Problem("not_found", "There is no such webhook.")
    return webhook


def _described(webhook: Webhook) -> WebhookJson:
    since, retry_at = webhook.failing_since, webhook.retry_at
    return {
        "id": webhook.id,
        "url": webhook.url,
        "types": webhook.types,
        "status": "given_up" if webhook.given_up else "failing" if since else "active",
        "created_at": timestamp(webhook.created_at),
        "cursor": webhook.cursor,
        "failing_since": timestamp(since) if since else None,
        "last_error": webhook.last_error,
        "retry_at": timestamp(retry_at) if retry_at else None,
    }

"""A webhook's job: delivering the next items of the feed, in order and at least once."""

import hmac
import time
from base64 import b64encode
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from typing import Final, TypedDict

import orjson

from ...access.callers import View
from ...context import Service
from ...runner import Job
from ..items import Bookmark, FeedCursor, FeedItem, items_after
from ..numbering import WEBHOOK
from .posting import SECONDS_TO_ANSWER, Undelivered, post
from .sql import Webhook, change_webhook, find_webhook

_ITEMS_TO_A_DELIVERY: Final = 100
_FIRST_PAUSE: Final = timedelta(seconds=2)
_LONGEST_PAUSE: Final = timedelta(hours=1)
_PATIENCE: Final = timedelta(days=3)


class Delivery(TypedDict):
    """What a webhook is sent: items of the feed, as a spectator sees them."""

    items: list[FeedItem]


def deliver(service: Service, webhook_id: str) -> datetime | None:
    """Make a webhook's next delivery, and say when to look for another."""
    with service.database.connection() as connection:
        webhook = find_webhook(connection, webhook_id)
    if webhook is None or webhook.given_up:
        return None
    if webhook.retry_at and webhook.retry_at > datetime.now(UTC):
        return webhook.retry_at
    after = Bookmark(*FeedCursor().deserialize(webhook.cursor))
    limit = webhook.sending or _ITEMS_TO_A_DELIVERY
    if not (items := items_after(service, webhook.club.id, after, limit, View().sight_of)):
        return None
    if wanted := [item for item in items if not webhook.types or _type_of(item) in webhook.types]:
        # Noted first, so that a retry has the same items and the same id, even after a crash.
        if not _change(service, webhook, sending=len(items)):
            return datetime.now(UTC)
        webhook = webhook._replace(sending=len(items))
        try:
            _send(service, webhook, wanted)
        except Undelivered as failure:
            return _note_failure(service, webhook, str(failure))
    mended = dict.fromkeys(["sending", "failing_since", "last_error", "retry_at"])
    _change(service, webhook, cursor=items[-1]["cursor"], **mended)
    return datetime.now(UTC)


def _type_of(item: FeedItem) -> str:
    return item["event"]["type"] if item["type"] == "event" else item["type"]


def _send(service: Service, webhook: Webhook, items: list[FeedItem]) -> None:
    """Post some items, signed as the Standard Webhooks specification says."""
    body, now = orjson.dumps(Delivery(items=items)), int(time.time())
    message_id = "msg_" + sha256(f"{webhook.id}/{items[-1]['cursor']}".encode()).hexdigest()[:32]
    signature = hmac.digest(webhook.secret, f"{message_id}.{now}.".encode() + body, "sha256")
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Lanterloo",
        "webhook-id": message_id,
        "webhook-timestamp": str(now),
        "webhook-signature": f"v1,{b64encode(signature).decode()}",
    }
    post(webhook.url, headers, body, service.settings.webhook_networks)


def _note_failure(service: Service, webhook: Webhook, error: str) -> datetime | None:
    now = datetime.now(UTC)
    since = webhook.failing_since or now
    # Pausing for as long as it has been failing doubles each pause.
    pause = min(now - since + _FIRST_PAUSE, _LONGEST_PAUSE)
    retry_at = now + pause if now - since < _PATIENCE else None
    failing = {"failing_since": since, "last_error": error, "retry_at": retry_at}
    _change(service, webhook, given_up=retry_at is None, **failing)
    return retry_at


def _change(service: Service, webhook: Webhook, **changes: object) -> bool:
    with service.database.connection() as connection:
        return change_webhook(connection, webhook, **changes)


# Each delivery has a thread to itself, so a receiver that hangs keeps no other waiting.
WEBHOOKS: Final = Job(WEBHOOK, deliver, lease_seconds=SECONDS_TO_ANSWER + 5, most_at_once=256)

"""Founding a club from a browser, by the link that a server with no key prints as it starts.

The link's token is signed and not stored, so every worker knows it. It is spent as soon as any
club has an owner.
"""

import hmac
import time
from datetime import timedelta
from secrets import token_hex
from typing import Annotated, Any, Final, TypedDict

from ..context import Service
from ..db.idempotency import Idempotency, recall, remember
from ..db.sessions import Connection
from ..errors import Problem, invalid
from ..http.fields import Name, RequestSchema, Text, about
from ..http.routing import Routes, idempotency_key
from .calls import Call
from .clubs import ensure_club, find_club, find_key, insert_key, new_key_id
from .tokens import derived_key

founding_routes = Routes("Founding", "The first club of a new installation, and its owner's key.")

_LIFE: Final = timedelta(days=1)


class NewClub(RequestSchema):
    name = Name(required=True, metadata=about("The club's name.", examples=["The Crown"]))
    token = Text(200, required=True, metadata=about("From the link that `serve` printed."))


class FoundedClub(TypedDict):
    club: str
    key: Annotated[str, "An owner key. It is shown only here."]


def founding_token(service: Service) -> str:
    return _signed(service, f"{int(time.time() + _LIFE.total_seconds())}_{token_hex(8)}")


@founding_routes.route(
    "POST",
    "/v1/clubs",
    body=NewClub,
    status=201,
    headers=["Idempotency-Key"],
    errors=["forbidden"],
)
def found_club(call: Call) -> FoundedClub:
    """Found the first club

    A server that starts with no key prints a link with a `token`. That is good for a day, and only
    until some club has an owner. Later clubs are made with `lanterloo keys create`.
    """
    name, token = call.body["name"], call.body["token"]
    once = _idempotency(token, name)
    _check_token(call.service, token)
    with call.connection() as connection, connection.transaction():
        connection.execute("LOCK keys IN SHARE ROW EXCLUSIVE MODE")  # Of two at once, one waits.
        outcome = recall(connection, once) or _found(connection, name, token, once)
        owner = find_key(connection, key_id=outcome["id"])
    assert owner is not None
    return {"club": owner.club.name, "key": derived_key(owner.club, token, owner.id)}


def _signed(service: Service, claim: str) -> str:
    mark = hmac.digest(service.signer.key().pem(), f"founding/{claim}".encode(), "sha256")
    return f"{claim}_{mark[:16].hex()}"


def _check_token(service: Service, token: str) -> None:
    claim = token.rpartition("_")[0]
    if not hmac.compare_digest(token.encode(), _signed(service, claim).encode()):
        raise Problem("forbidden", "This link is not valid. Check that it was copied whole.")
    if int(claim.partition("_")[0]) < time.time():
        raise Problem("forbidden", "This link has expired. Start the server again for a new one.")


def _idempotency(token: str, name: str) -> Idempotency | None:
    if (key := idempotency_key()) is None:
        return None
    scope, body = (hmac.digest(token.encode(), each.encode(), "sha256") for each in (key, name))
    return Idempotency(scope[:16], body[:16])


def _found(
    connection: Connection, name: str, token: str, once: Idempotency | None
) -> dict[str, Any]:
    if connection.execute("SELECT FROM keys WHERE role = 'owner' LIMIT 1").rowcount:
        detail = (
            "This link has been used. Ask the club's owner for a key, or make one with "
            "`lanterloo keys create`."
        )
        raise Problem("forbidden", detail)
    # A link that lingers in a terminal must not take over a club that was set up without it.
    if (club := find_club(connection, name)) and connection.execute(
        "SELECT FROM keys WHERE club_id = %s LIMIT 1", [club.id]
    ).rowcount:
        raise invalid({"/name": "A club of that name has keys already. Choose another name."})
    club, outcome = ensure_club(connection, name), {"id": new_key_id()}
    remember(connection, once, outcome)
    insert_key(connection, club.id, derived_key(club, token, outcome["id"]), "owner", "Founder")
    return outcome

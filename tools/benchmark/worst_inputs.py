"""Measures what the worst input that each route allows costs, at half its limit and at the whole.

Each request goes to a newly started worker, so that its peak memory is that request's.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from http.client import HTTPConnection
from typing import Any, Final, NamedTuple
from uuid import uuid4

import orjson
from werkzeug.routing import Map, Rule

from lanterloo.service.app import ROUTES

from . import hostile
from .client import etag_at
from .figures import Cost, Growth
from .rig import Rig

# These take no body and read no more as the database grows. Each is sent as it is.
_OF_ONE_SIZE: Final = (
    *("/healthz", "/readyz", "/metrics", "/openapi.yaml", "/docs", "/v1/me", "/v1/signing-keys"),
    *("/v1/rulesets", "/v1/rulesets/classic"),
)
_OF_AN_OWNER: Final[dict[str, dict[str, object]]] = {
    "/v1/keys": {"role": "reader", "label": "x" * 200},
    "/v1/webhooks": {"url": "http://127.0.0.1:1/".ljust(2000, "x"), "types": ["reseed"]},
}


class Probe(NamedTuple):
    """One request, which is a GET unless it has a body or names its method."""

    what: str
    path: str
    body: str | None = None
    with_key: bool = False
    method: str = ""
    until: bytes = b""  # for a stream, the text at which to hang up
    if_version: int | None = None
    refused: int | None = None  # the status, if the request is meant to fail


def measure(rig: Rig) -> Iterator[Growth]:
    halves, wholes = ([*_probes(rig, share * rig.scale)] for share in (0.5, 1))
    _check_every_route_is_sent(wholes)
    for half, whole in zip(halves, wholes, strict=True):
        # The least of three steadies the ratio. Those with a key are slow, or cannot be repeated.
        tries = [(_cost(rig, half), _cost(rig, whole)) for _ in range(1 if whole.with_key else 3)]
        yield Growth(whole.what, whole.with_key, *map(min, zip(*tries, strict=True)))


def _probes(rig: Rig, share: float) -> Iterator[Probe]:
    for what, (query, body) in hostile.KEYLESS.items():
        yield Probe(f"Validating {what}", f"/v1/validations{query}", body(share))
    for what, (path, body) in hostile.ANALYSED.items():
        yield Probe(what, path, body(share))
    yield Probe(
        "Validating retractions", "/v1/validations", hostile.retractions(166_000 * share), True
    )
    yield Probe(
        "Importing reports at 64 seats", "/v1/imports", hostile.reports(10_000 * share), True
    )
    yield Probe("A batch of 1,000 games", "/v1/imports/batch", hostile.batch(1000 * share), True)
    with rig.serving(workers=1) as server, closing(server.client()) as client:

        def store(record: str) -> dict[str, Any]:
            titled = f"external-id: {uuid4()}\n{record}"
            return dict(client.post("/v1/imports", titled.encode(), "text/plain"))

        yield from _of_games(store, share)
        hosted = client.post("/v1/games", {"mode": "hosted", "players": ["A", "B", "C"]})
        client.post(f"/v1/games/{hosted['id']}/events", {"type": "close"})  # for its rematch
        spares = [client.post("/v1/players", {"name": "Spare"})["id"] for _ in range(2)]
        made = {path: client.post(path, body)["id"] for path, body in _OF_AN_OWNER.items()}
    yield from _of_the_club(hosted, spares, share)
    for path, fields in _OF_AN_OWNER.items():
        yield Probe(f"POST {path}", path, _json(**fields).ljust(int(58_000 * share)), True)
        yield Probe(f"GET {path}", path, with_key=True)
        for method in ("GET", "DELETE"):
            yield Probe(f"{method} one of {path}", f"{path}/{made[path]}", None, True, method)
    yield from (Probe(f"GET {path}", path, with_key=True) for path in _OF_ONE_SIZE)


def _of_games(store: Callable[[str], dict[str, Any]], share: float) -> Iterator[Probe]:
    wide, faulty = store(hostile.reports(9900 * share)), store(hostile.revokes(999 * share))
    for name, stored in (("reports at 64 seats", wide), ("illegal cards", faulty)):
        for route in ("/audit", "/hands?limit=1000", "/proof", "/record", "/record?format=loo"):
            yield Probe(f"GET {route} of {name}", f"/v1/games/{stored['id']}{route}")
    yield Probe("GET /audit?effect=true of those", f"/v1/games/{faulty['id']}/audit?effect=true")
    crowded = f"/v1/games/{store(hostile.crowded_hand(share))['id']}"
    yield Probe("The analysis of a hand that ten play", f"{crowded}/hands/1/analysis")
    yield Probe("Asking for a game's analysis", f"{crowded}/analysis")
    game, version = f"/v1/games/{wide['id']}", wide["version"]
    yield Probe(
        "A stream's first 2,000 events",
        f"{game}/stream",
        until=b"id: %d\n" % min(2000 * share, version),
    )
    yield Probe("GET /views", f"{game}/views")
    yield Probe(
        "Retracting the last hand", f"{game}/events", _json(type="retract", to=version - 2), True
    )
    batch = [{"type": "report", "tricks": [3, *[None] * 63]}] * int(100 * share + 1)
    yield Probe("A batch of reports at 64 seats", f"{game}/events", _json(events=batch), True)

    long = store(hostile.reports(9900 * share))
    mended = hostile.reports(9900 * share).replace("report: A 3", "report: B 3", 1)
    yield Probe(
        "Correcting the first of 9,900 reports at 64 seats",
        *(f"/v1/games/{long['id']}/record", mended, True, "PUT"),
        if_version=long["version"],
    )

    ruling = f'ruling: irregularity A, note="{hostile.LONG_NAMES[0][0] * 2000}"\n'
    wordy = store(hostile.table() + ruling * int(999 * share))["id"]
    yield Probe("A state after long rulings", f"/v1/games/{wordy}")
    yield Probe("A page of long rulings", f"/v1/games/{wordy}/events?limit=1000")
    shown = store(hostile.shows(150 * share, 64))["id"]
    yield Probe("A stored replay at 64 seats", f"/v1/games/{shown}/hands/1")


def _of_the_club(hosted: dict[str, Any], spares: list[str], share: float) -> Iterator[Probe]:
    game, player = f"/v1/games/{hosted['id']}", f"/v1/players/{hosted['seats'][0]['player']['id']}"
    lists = ("games", "players", "leaderboard", "hands", "feed", "disputes")
    for path in (*(f"/v1/{name}" for name in lists), f"{player}/history"):
        name = path.replace(player, "a player's ")
        yield Probe(f"GET {name}", f"{path}?limit={max(int(1000 * share), 1)}", with_key=True)
    for name, path in (("a player", player), ("a player's /stats", f"{player}/stats")):
        yield Probe(f"GET {name}", path, with_key=True)
    for path in ("/v1/exports", "/v1/tags", "/v1/settle-up"):
        yield Probe(f"GET {path}", path, with_key=True)
    spare = f"/v1/players/{spares[0]}"
    for what, method, path, body in (
        ("Opening a game", "", "/v1/games", _json(mode="hosted", players=hostile.LONG_NAMES[:15])),
        ("Replacing a token", "", f"{game}/seats/0/token", "{}"),
        ("Making a player's token", "", f"{player}/token", "{}"),
        ("Ending a player's token", "DELETE", f"{player}/token", ""),
        ("Making a share link", "", f"{game}/shares", "{}"),
        ("Asking after a rematch", "GET", f"{game}/rematch", ""),
        ("Opening a rematch", "", f"{game}/rematch", "{}"),
        ("Making a player", "", "/v1/players", _json(name=hostile.LONG_NAMES[0][1:])),
        ("Renaming a player", "PATCH", spare, _json(name=hostile.LONG_NAMES[1][1:])),
        ("Merging players", "", f"{spare}/merge", _json(into=spares[1])),
        ("Erasing a player", "DELETE", spare, ""),
    ):
        yield Probe(what, path, body.ljust(int(58_000 * share)), True, method)
    forged = _json(name="Club", token="x" * 200).ljust(int(58_000 * share))
    yield Probe("Founding a club with a forged link", "/v1/clubs", forged, refused=403)


def _json(**fields: object) -> str:
    return orjson.dumps(fields).decode()


def _method(probe: Probe) -> str:
    return probe.method or ("GET" if probe.body is None else "POST")


def _check_every_route_is_sent(probes: list[Probe]) -> None:
    listed = [each for routes in ROUTES for each in routes.operations if each.listed]
    rules = [Rule(op.path, endpoint=op.handler.__name__, methods=[op.method]) for op in listed]
    matcher = Map(rules).bind("")
    sent = {matcher.match(each.path.partition("?")[0], _method(each))[0] for each in probes}
    if missing := {rule.endpoint for rule in rules} - sent:
        raise RuntimeError(f"These routes have no worst input: {sorted(missing)}.")


def _cost(rig: Rig, probe: Probe) -> Cost:
    with rig.serving(workers=1) as server:
        headers = {"Authorization": f"Bearer {server.key}"} if probe.with_key else {}
        if probe.if_version:
            headers["If-Match"] = etag_at(probe.if_version)
        with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
            # Opening the worker's first database connection is not the request's cost.
            connection.request("GET", "/readyz")
            connection.getresponse().read()
            began, busy = time.perf_counter(), server.worker_cpu_seconds()
            connection.request(
                _method(probe), probe.path, (probe.body or "").encode() or None, headers
            )
            answer = connection.getresponse()
            if answer.status >= 300 and answer.status != probe.refused:
                raise RuntimeError(f"{probe.what} got {answer.status}: {answer.read()[:300]!r}")
            if probe.until:
                any(line == probe.until for line in answer)
            else:
                answer.read()
            seconds = time.perf_counter() - began
            return Cost(server.worker_cpu_seconds() - busy, seconds, server.worker_peak_megabytes())

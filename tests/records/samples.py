"""Records that several tests send, and ways to compare clubs."""

import json

from lanterloo.service.records.schemas import record_json
from tests.support.clients import Game, succeeded

SHEET = """\
Plough league
Date;Ann;Ben;Cy;Di
06/03/2026;2;-;1;0
;1;1;-;1
13/03/2026;0;-;2;1
"""

VOID = {"type": "ruling", "kind": "void"}


def report(*tricks):
    return {"type": "report", "tricks": list(tricks)}


def record(*moves, players=("Ann", "Ben", "Cy"), **table):
    events = list(moves) or [report(2, 1, 0)]
    return {"players": list(players), "played_on": "2026-03-06", "events": events, **table}


def as_json(domain_record):
    return json.loads(b"".join(record_json(domain_record.table, domain_record.moves)))


def send(client, body, path="/v1/imports", headers=None, **params):
    content = {"json": body} if isinstance(body, dict) else {"content": body}
    return client.request("POST", path, headers, params=params or None, **content)


def download(client, path="/v1/exports", **params):
    response = client.request("GET", path, params=params or None)
    assert response.status_code == 200, response.text
    return response.text


def game_ids(club):
    return [game["id"] for game in club.referee.items("/v1/games")]


def states(club):
    """Each game's state, with players numbered as they first come and no id, time or mode."""
    numbers, found = {}, []
    for game in reversed(game_ids(club)):
        state = club.referee.get(f"/v1/games/{game}")
        for seat in state["seats"]:
            seat["player"]["id"] = numbers.setdefault(seat["player"]["id"], len(numbers))
        if state["turn"]:
            del state["turn"]["since"]
        del state["id"], state["mode"], state["next_commitment"]
        found.append(state)
    return found


def put(game, body, by=None, *, correcting=False, headers=None, **params):
    """Send a record to its game. `correcting` adds the state's ETag as If-Match."""
    client, headers = by or game.club.writer, dict(headers or {})
    if correcting:
        headers["If-Match"] = client.request("GET", game.path).headers["ETag"]
    content = {"json": body} if isinstance(body, dict) else {"content": body}
    return client.request("PUT", f"{game.path}/record", headers, params=params or None, **content)


def imported(club, body, **params):
    return Game(club, succeeded(send(club.referee, body, **params)))


def notices(answer):
    return [notice["code"] for notice in answer["notices"]]


def names(players):
    return [player["name"] for player in players]


def nets(state):
    return {seat["player"]["name"]: seat["net"] for seat in state["seats"]}

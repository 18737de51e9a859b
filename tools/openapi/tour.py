"""Calls every operation of a real service, and keeps the exchanges in examples.jsonl.

`python -m tools.openapi.tour` needs PostgreSQL. Ids and hashes differ each time, so run it only
when a route or a schema has changed.
"""

import json
from typing import Any, Final

from lanterloo.service.access.founding import founding_token
from lanterloo.service.analysis.kept import analyse_game
from lanterloo.service.errors import Problem

from .recorder import Recorder, recording

_PLAYERS: Final = ["Ann", "Ben", "Cy", "Di"]
_TABLE: Final = {"rules": "classic", "players": _PLAYERS, "pool": 9, "played_on": "2026-03-06"}
_DEAL: Final = {"type": "deal", "dealer": 3, "hands": [["AH", "9C", "4D"], None, None, None]}
_NOTATION: Final = """\
rules: classic
players: Ann, Ben, Cy
date: 2026-03-13
pool: 9

deal: Cy
turn-up: 7H
Ann: stand
Ben: pass
Cy: stand
trick: AH 5S
trick: 9C KC
trick: 8H 4D
"""
_SHEET: Final = "Date,Ann,Ben,Cy\n2026-03-20,2,-,1\n2026-03-20,0,3,0\n"


def _declare(seat: int, choice: str) -> dict[str, Any]:
    return {"type": "declare", "seat": seat, "choice": choice}


def _play(seat: int, card: str) -> dict[str, Any]:
    return {"type": "play", "seat": seat, "card": card}


def _play_a_disputed_hand(api: Recorder) -> str:
    """Play a hand with a revoke, and give the game's path. Refused moves give error examples."""
    table = {"mode": "recorded", **_TABLE, "external_id": "week-1"}
    game = f"/v1/games/{api.post('/v1/games', table, 'recorded')['id']}"
    api.post("/v1/games", table)
    moves, key = f"{game}/events", {"Idempotency-Key": "hand-1-deal"}
    api.post(moves, _play(0, "AH"))
    api.post(moves, _DEAL | {"turn_up": "AH"})
    api.post(moves, _DEAL | {"turnup": "7H"})
    api.post(moves, _DEAL | {"turn_up": "7H"}, "deal", key)
    api.post(moves, _DEAL | {"turn_up": "8H"}, headers=key)
    api.post(moves, _declare(1, "stand"))
    api.post(moves, _declare(0, "defend"))
    api.post(moves, _declare(0, "stand") | {"expected_version": 1})
    api.post(moves, _declare(0, "stand"), headers={"If-Match": '"1-5f0c27e1b3a49d68"'})
    api.post(f"{moves}?dry_run=true", _declare(0, "stand"), "declare")
    choices = enumerate(["stand", "pass", "miss", "stand"])
    api.post(moves, {"events": [_declare(*each) for each in choices]}, "batch")
    for refused in ({"type": "settle"}, _play(0, "KS"), _play(0, "9C")):
        api.post(moves, refused)
    api.post(moves, _play(0, "AH") | {"expected_version": 6}, "conditional")
    for seat, card in zip([2, 3, 0, 2, 3, 2], ["2H", "5S", "9C", "KC", "3C", "QD"], strict=True):
        api.post(moves, _play(seat, card), None)
    api.get(game)
    api.post(moves, _play(3, "8H"), "revoke proved")
    api.post(moves, _play(0, "4D"), "last card")
    dispute = api.post(moves, {"type": "dispute", "note": "Di had a heart."}, None)["version"]
    ruling = {"type": "ruling", "kind": "revoke", "hand": 1, "dispute": dispute}
    api.post(moves, ruling | {"seat": 0})
    api.post(moves, ruling | {"seat": 3}, "ruling")
    api.post(moves, {"type": "reseed"})
    api.post(moves, {"type": "close", "winners": [3]})
    api.post(moves, {"type": "close"}, None)
    api.post(moves, _DEAL)
    for route in ("events?limit=2", "hands", "hands/1", "proof", "views", "record"):
        api.get(f"{game}/{route}")
    for route in ("audit?effect=true", "hands/1/analysis", "analysis"):
        api.get(f"{game}/{route}")
    analyse_game(api.service, game.rpartition("/")[2])  # No runner is started here.
    api.get(f"{game}/analysis")
    api.get(f"{game}/record?format=loo")
    api.get(f"{game}/stream?after=18")
    return game


def _host_a_game(api: Recorder) -> None:
    table = {"mode": "hosted", "rules": {"preset": "irish", "loo": "pool"}, "max_hands": 12}
    players = [{"external_id": "u-81", "name": "Eve"}, "Ben", "Cy"]
    opened = api.post("/v1/games", table | {"players": players, "clock": {"seconds": 30}}, "hosted")
    game = f"/v1/games/{opened['id']}"
    seat = {"Authorization": f"Bearer {opened['seat_tokens'][0]}"}
    api.post(f"{game}/events", {"type": "deal", "cut": "Eve's cut"}, "hosted deal", seat)
    api.post(f"{game}/events", _declare(1, "pass"), headers=seat)
    api.post(f"{game}/shares", {"seat": 1, "expires_in": 3600})
    api.post(f"{game}/seats/0/token")
    api.post(f"{game}/events", {"type": "close"}, None)
    for _ in range(2):
        api.post(f"{game}/rematch")
    api.get(f"{game}/rematch")
    computers = ["Ben", {"computer": "expert"}, {"computer": "novice", "name": "Robin"}]
    api.post("/v1/games", {"mode": "hosted", "players": computers}, "against computers")
    ben = opened["seats"][1]["player"]["id"]
    api.get(f"/v1/games?to_move={ben}")
    api.post(f"/v1/players/{ben}/token")
    api.call("DELETE", f"/v1/players/{ben}/token")


def _run_an_app(api: Recorder) -> None:
    key = {"role": "writer", "label": "League app", "expires_at": "2099-01-01T00:00:00Z"}
    # No runner is started here, so nothing is ever sent to it.
    webhook = {"url": "https://app.example.org/loo", "types": ["settle", "close", "player"]}
    for path, body in (("/v1/keys", key), ("/v1/webhooks", webhook)):
        made = f"{path}/{api.post(path, body)['id']}"
        api.get(path)
        api.get(made)
        api.call("DELETE", made)
    players = api.call("GET", "/v1/feed?limit=3", name=None)
    api.get(f"/v1/feed?limit=2&cursor={players['next']}")
    api.get("/v1/disputes")


def _move_records(api: Recorder) -> None:
    record = _TABLE | {"events": [{"type": "report", "tricks": [2, None, 1, 0]}]}
    api.get("/v1/exports?status=closed")
    for path in ("/v1/validations", "/v1/imports"):
        api.post(path, record, "JSON")
        api.post(path, _NOTATION, "notation", {"Content-Type": "text/plain"})
        api.post(f"{path}?rules=three-card", _SHEET, "score sheet", {"Content-Type": "text/csv"})
    api.post("/v1/imports", record, "JSON")
    so_far, passes = [_DEAL | {"turn_up": "7H"}], [_declare(seat, "pass") for seat in range(3)]
    api.post("/v1/advice", _TABLE | {"events": so_far}, "JSON")
    api.post("/v1/analysis", _TABLE | {"events": [*so_far, *passes]}, "JSON")
    api.post("/v1/analysis", _NOTATION, "notation", {"Content-Type": "text/plain"})
    typed = _NOTATION.partition("Cy: stand")[0].replace(
        "Ann: stand", "Cy: holds 8H KC 5S\nAnn: stand"
    )
    api.post("/v1/advice", typed, "notation", {"Content-Type": "text/plain"})


def _correct_a_record(api: Recorder) -> None:
    def record(*tricks: int | None) -> dict[str, Any]:
        hands = [{"type": "report", "tricks": tricks}, {"type": "tally", "delta": [2, 0, -2, 0]}]
        return _TABLE | {"external_id": "week-2", "tags": ["2026-spring"], "events": hands}

    first, mended = record(2, None, 1, 0), record(1, None, 2, 0)
    batch = api.post("/v1/imports/batch", [first, record(3, 3, 3, 3)], "JSON")
    game = f"/v1/games/{batch['games'][0]['game']['id']}"
    api.call("PUT", f"{game}/record", mended)
    api.call("PUT", f"{game}/record", mended | {"pool": 6})
    api.call("PUT", f"{game}/record", mended, "JSON", {"If-Match": api.etag(game)})
    api.post("/v1/imports?update=true&close=true", mended, None)
    plain, lines = {"Content-Type": "text/plain"}, {"Content-Type": "application/x-ndjson"}
    api.post("/v1/imports/batch", f"{json.dumps(mended)}\n", "JSON Lines", lines)
    typed = api.post("/v1/imports/batch", _NOTATION, "notation", plain)["games"][0]["game"]["id"]
    api.call("PUT", f"/v1/games/{typed}/record", f"{_NOTATION}report: 2 1 0\n", "notation", plain)
    sheet = api.post("/v1/imports?rules=three-card", _SHEET, None)["games"][0]["id"]
    longer, csv = f"{_SHEET}2026-03-20,1,1,1\n", {"Content-Type": "text/csv"}
    api.call("PUT", f"/v1/games/{sheet}/record", longer, "score sheet", csv)
    api.get("/v1/tags")
    for form in ("json", "csv"):
        api.get(f"/v1/settle-up?tag=2026-spring&format={form}")


def _keep_a_league(api: Recorder) -> None:
    ann = api.get("/v1/players?name=ann")["items"][0]["id"]
    player = f"/v1/players/{ann}"
    api.get(player)
    api.get(f"{player}/stats")
    for path in (f"{player}/history?by=month", "/v1/leaderboard?by=net", f"/v1/hands?player={ann}"):
        api.get(path)
        api.get(f"{path}&format=csv")
    twin = api.post("/v1/players", {"name": "Ann", "external_id": "u-82"})["id"]
    api.post("/v1/games", {"mode": "hosted", "players": _PLAYERS})
    api.call("PATCH", f"/v1/players/{twin}", {"name": "Ann Lee"})
    api.post(f"/v1/players/{twin}/merge", {"into": ann})
    api.call("DELETE", player)


def _make_mistakes(api: Recorder, game: str) -> None:
    api.get("/v1/rulesets/clasic")
    api.call("GET", game, headers={"Authorization": "Bearer key-0"})
    api.call("DELETE", game)
    api.post("/v1/games", '{"mode": ')
    api.post("/v1/games", " " * 70_000)
    api.post("/v1/games", {"mode": "hosted", "players": _PLAYERS, "rules": {"blaze": True}})
    api.post("/v1/games", "…", None, {"Content-Encoding": "gzip"})
    api.imagine(Problem("range_not_satisfiable", "The file has no such range of bytes."))
    too_many = "The limit for one credential is 600,000 a minute. Wait, then try again."
    api.imagine(Problem("rate_limited", too_many, retry_after=1))
    api.imagine(Problem("unavailable", "The database cannot be reached.", retry_after=1))
    api.imagine(Problem("internal_error", "The service failed. Its log has the cause."))


def tour(api: Recorder) -> None:
    club = {"name": "The Crown", "token": founding_token(api.service)}
    api.sign_in(api.post("/v1/clubs", club)["key"])
    game = _play_a_disputed_hand(api)
    for path in ("games", "me", "rulesets?limit=1", "rulesets/classic", "signing-keys"):
        api.get(f"/v1/{path}")
    for path in ("/healthz", "/readyz", "/metrics", "/openapi.yaml", "/docs"):
        api.get(path)
    _host_a_game(api)
    _run_an_app(api)
    _move_records(api)
    _correct_a_record(api)
    _keep_a_league(api)
    _make_mistakes(api, game)


if __name__ == "__main__":
    with recording() as recorder:
        tour(recorder)

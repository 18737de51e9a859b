"""Reading a club's statistics by a player's name."""

import csv
import io


def id_of(club, name):
    [player] = club.reader.items("/v1/players", name=name)
    return player["id"]


def stats(club, name, **filters):
    return club.reader.get(f"/v1/players/{id_of(club, name)}/stats", **filters)


def totals(club, name, **filters):
    return stats(club, name, **filters)["totals"]


def hands(club, name, **filters):
    return club.reader.items("/v1/hands", player=id_of(club, name), **filters)


def nets(club, **filters):
    return {e["player"]["name"]: e["net"] for e in club.reader.items("/v1/leaderboard", **filters)}


def sheet(club, path, **filters):
    """The rows of a CSV answer."""
    response = club.reader.request("GET", path, params={"format": "csv", **filters})
    assert response.headers["content-type"] == "text/csv; charset=utf-8", response.text
    assert response.content.startswith(b"\xef\xbb\xbf")
    text = io.StringIO(response.content.decode("utf-8-sig"), newline="")
    return list(csv.DictReader(text, restkey="extra", restval="missing"))

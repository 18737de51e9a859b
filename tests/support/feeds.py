"""Reading a club's feed, and checking it against the logs."""

from collections import defaultdict


def read_on(client, cursor=None, **params):
    """Every item after a cursor, and the cursor at the end."""
    items = []
    while True:
        page = client.get("/v1/feed", **params, **({"cursor": cursor} if cursor else {}))
        items, cursor = items + page["items"], page["next"]
        if not page["items"]:
            return items, cursor


def whole_feed(client, **params):
    return read_on(client, **params)[0]


def events_by_game(items):
    games = defaultdict(list)
    for item in items:
        if item["type"] == "event":
            games[item["game"]].append(item["event"])
    return dict(games)


def told(items):
    """Each item in a word: an event's type, or a player's name."""
    return [i["event"]["type"] if i["type"] == "event" else i["player"]["name"] for i in items]


def assert_mirrors(items, client, **view):
    """The items are every event once, as `/events` shows it, each after the players it names."""
    logs = {
        game["id"]: client.items(f"/v1/games/{game['id']}/events", limit=1000, **view)
        for game in client.items("/v1/games")
    }
    assert events_by_game(items) == logs
    assert len({item["cursor"] for item in items}) == len(items)
    known = {None}
    for item in items:
        if item["type"] == "player":
            known.add(item["player"]["id"])
        else:
            assert known >= {*item["event"].get("players", ()), item["event"].get("player")}
